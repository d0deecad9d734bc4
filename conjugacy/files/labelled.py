"""Summary rows that a label points to, and that the rows beside them bear out."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from . import arithmetic
from .cells import Mask, Places
from .tally import Tally
from .verdicts import LIKELY_AVERAGE, Verdict

REACH = 500  # the longest block that is looked for beside each of very many labels


def find_by_label(tally: Tally) -> None:
    """Rows whose label suggests a summary, and which a block beside them bears out."""
    suspects = {*tally.labels.worded, *np.flatnonzero(tally.labels.absent).tolist()}
    if not suspects:
        return
    ordinary = tally.is_kept.copy()
    ordinary[list(suspects)] = False
    alike = defaultdict(list)
    for row in sorted(suspects - tally.found.keys()):
        alike[tally.labels.is_total(row), tally.labels.wording(row)].append(row)

    reach = len(tally.rows) if len(suspects) < REACH else REACH
    for (is_total, _), rows in alike.items():
        kinds: dict[int, str] = {}
        for tried, row in enumerate(rows):
            if tried >= 10 and 4 * len(kinds) < tried:
                break  # the label is an ordinary category
            kind = _kind_beside(tally, row, ordinary, reach)
            if kind:
                kinds[row] = kind
        if is_total:
            tally.closing.update(row for row in rows if row not in kinds and len(rows) == 1)
            kinds = dict.fromkeys(rows, "total")
        # Of many rows with one label, a few will add up by chance.
        if 2 * len(kinds) > len(rows):
            for row, kind in kinds.items():
                tally.leave_out(row, kind)


def _kind_beside(tally: Tally, row: int, ordinary: Mask, reach: int) -> str | None:
    """What the row is of all other rows, or of a block above or below it, if anything."""
    first = max(row - reach, 0)
    above = first + np.flatnonzero(ordinary[first:row])
    below = row + np.flatnonzero(ordinary[row : row + reach])
    others = np.concatenate([above, below])
    says_total = tally.labels.says(row, "total")
    blocks = [others, *_blocks(tally, row, above[::-1], any_length=says_total)]
    blocks += _blocks(tally, row, below, any_length=says_total)
    # Where blocks have averages, one of them stands at an end of the table.
    has_blocks = not (ordinary[0] and ordinary[-1]) and len(tally.labels.worded) > 1

    for block in filter(len, blocks):
        comparisons = tally.compare(row, block)
        verdict, kind = tally.judge(row, comparisons, places=1)
        if says_total and arithmetic.adds_hidden_cells(comparisons):
            verdict, kind = Verdict.SUMMARY, "total"
        if verdict is not Verdict.SUMMARY:
            continue
        if kind == "average" and len(block) < len(others):
            match = arithmetic.as_average(comparisons)
            is_striking = match is not None and match.chance <= LIKELY_AVERAGE
            if not is_striking and not (has_blocks and len(block) > 1):
                continue
        if len(block) == len(above) and block.max() < row:
            tally.closing.add(row)
        return kind
    return None


def _blocks(tally: Tally, row: int, side: Places, any_length: bool) -> Iterator[Places]:
    """The blocks that the row might summarise, given the rows on one side, nearest first."""
    if len(side) == 0:
        return
    breaks = np.flatnonzero(np.abs(np.diff(side)) > 1)
    if len(breaks):
        yield side[: breaks[0] + 1]
    yield side
    if any_length:
        for amounts in tally.amounts[:3]:
            ends = np.flatnonzero(np.isclose(np.cumsum(amounts[side]), amounts[row]))
            # A row that merely repeats its neighbour in one column is no subtotal.
            if len(ends) and amounts[row] != 0 and (ends[-1] > 0 or len(tally.amounts) > 1):
                yield side[: ends[-1] + 1]
