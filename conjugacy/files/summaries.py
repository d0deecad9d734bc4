"""Find the summary rows of a table: totals, subtotals and averages, wherever they stand."""

import math

import numpy as np

from . import arithmetic
from .body import Body
from .cells import Places
from .foot import find_at_foot, find_set_apart
from .labelled import find_by_label
from .labels import Label
from .subtotals import find_subtotals
from .tally import Tally
from .verdicts import Verdict

EDGE = 4  # the most summary rows that stand together at the top or the foot
TOP = 3  # how much rarer a summary is in the first row than in the last
LONGEST_RANKING = 2000  # rows; among more, some row is always close to the mean


@np.errstate(all="ignore")  # constant columns and absurdly large numbers simply match nothing
def find_summaries(body: Body, rows: Places) -> dict[int, str]:
    """What each summary row is (a "total", an "average" and so on), by its place in `rows`."""
    if len(rows) < 2:
        return {}
    tally = Tally(body, rows)
    for row in find_subtotals(tally.numbers, tally.amounts, tally.labels):
        tally.leave_out(row, "total")
    find_by_label(tally)
    find_set_apart(tally)
    find_at_edge(tally, tally.kept(), places=1)
    find_at_edge(tally, tally.kept()[::-1], places=TOP)
    find_at_edge(tally, np.roll(tally.kept(), -1), places=TOP)  # one at each end
    find_in_the_middle(tally, _halves(tally))
    if 4 < len(tally.kept()) <= LONGEST_RANKING:
        find_in_the_middle(tally, _nearest_to_the_mean(tally))
    check_rows_after_the_end(tally)
    if len(rows) <= LONGEST_RANKING:
        find_at_foot(tally)
    return dict(sorted(tally.found.items()))


def find_at_edge(tally: Tally, order: Places, places: float) -> None:
    """The last few rows of `order`, if they summarise all the others."""
    for size in _promising_edges(tally, order):
        block, edge = order[:-size], order[-size:].tolist()
        verdicts, kinds = {}, {}
        for row in edge:
            comparisons = tally.compare(row, block)
            verdicts[row], kinds[row] = tally.judge(row, comparisons, places * size)
        unsure = [row for row in edge if verdicts[row] is not Verdict.SUMMARY]
        if len(unsure) == 1 and _is_in_the_average(tally, unsure[0], edge, block):
            continue
        if unsure != edge and all(tally.statistics(row, block) for row in unsure):
            for row in edge:
                tally.leave_out(row, kinds[row])
            return
        first = edge[0]
        if first not in unsure and kinds[first] == "total":
            tally.leave_out(first, "total")
            if first > block[0]:
                tally.closing.add(first)
            return
        if size == 1 and verdicts[first] is Verdict.DOUBT:
            raise _doubt(tally, first, kinds[first])
    if len(order) > 2 and order[-1] in tally.labels.worded:
        _check_unproven_total(tally, int(order[-1]), order[:-1])


def find_in_the_middle(tally: Tally, suspects: list[int]) -> None:
    """A total or an average of all other rows, which sorting has moved among them."""
    for row in suspects:
        if tally.labels.of(row) is Label.SERIAL:
            continue
        rows = tally.kept()
        comparisons = tally.compare(row, rows[rows != row])
        verdict, kind = tally.judge(row, comparisons, places=3 * len(rows))
        if verdict is Verdict.SUMMARY:
            tally.leave_out(row, kind)
            return


def _halves(tally: Tally) -> list[int]:
    """The rows that hold half of a column's sum, as a total does."""
    suspects = []
    for amounts, half in zip(tally.amounts, tally.sums / 2, strict=True):
        is_half = (amounts > half * (1 - 1e-9)) & (amounts < half * (1 + 1e-9))
        suspects += np.flatnonzero(is_half & tally.is_kept)[:2].tolist()
    return suspects


def _nearest_to_the_mean(tally: Tally) -> list[int]:
    rows = tally.kept()
    means = tally.sums / np.maximum(tally.counts, 1)
    distances = np.abs(tally.amounts[:3, rows] - means[:3, np.newaxis])
    nearest = sorted(set(rows[distances.argmin(axis=1)].tolist()))
    # Rows with a word for a summary, or with no label, have had their turn.
    return [row for row in nearest if tally.labels.of(row) not in (Label.WORD, Label.ABSENT)]


def check_rows_after_the_end(tally: Tally) -> None:
    """Rows below a closing total are notes or further statistics, or else nobody can tell."""
    last = max(tally.found, default=None)
    if last is None or not tally.is_kept[:last].any():
        return
    rows = tally.kept()
    above, below = rows[rows < last], rows[rows > last]
    is_bare = np.isnan(tally.numbers[below]).all(axis=1)
    if last not in tally.closing and not is_bare.all():
        return
    for row in below[is_bare].tolist():
        tally.leave_out(row, "note")
    for row in below[~is_bare].tolist():
        if not tally.statistics(row, above):
            remedy = "Delete that row if they are groups, or delete them if they are not."
            finding = "looks like a total or an average, but more rows follow."
            raise tally.doubt(last, f"{finding} {remedy}")
        tally.leave_out(row, "summary")


def _promising_edges(tally: Tally, order: Places) -> list[int]:
    """The sizes of edge in which some number is near the sum or the mean of the other rows."""
    edge = order[::-1][: max(min(EDGE, len(order) - 2), 0)]
    promising = set()
    columns = zip(tally.numbers[edge].T.tolist(), tally.sums, tally.counts, strict=True)
    for values, total, count in columns:
        for size, innermost in enumerate(values, 1):
            if not math.isnan(innermost):
                total -= innermost
                count -= 1
            for row, value in zip(edge[:size].tolist(), values, strict=False):
                is_sum = abs(value - total) <= 0.01 * abs(total)
                is_mean = count > 0 and abs(value - total / count) <= 0.5001
                if (is_sum or is_mean) and tally.labels.of(row) is not Label.SERIAL:
                    promising.add(size)
    return sorted(promising)


def _is_in_the_average(tally: Tally, row: int, edge: list[int], block: Places) -> bool:
    """Whether a row of one number may be a group, since the average beside it also fits then."""
    if len(edge) != 2 or tally.numbers.shape[1] > 1:
        return False
    (average,) = set(edge) - {row}
    return arithmetic.as_average(tally.compare(average, np.append(block, row))) is not None


def _check_unproven_total(tally: Tally, row: int, others: Places) -> None:
    """A "Total 2024" that is more than the sum: whole rows may be hidden, or it may be a group."""
    if tally.labels.says(row, "total") and arithmetic.exceeds_sum(tally.compare(row, others)):
        finding = "is labelled like a total, but it is more than the sum of the other rows."
        remedy = "Call it just Total if it is one, or give it another name if it is a group."
        raise tally.doubt(row, f"{finding} {remedy}")


def _doubt(tally: Tally, row: int, kind: str) -> ValueError:
    operation = "sum" if kind == "total" else "mean"
    if tally.labels.of(row) is Label.ABSENT:
        finding = f"has no label, and it is the {operation} of the other rows"
        remedy = "name it and move it between two other rows"
    else:
        finding = f"is the {operation} of the other rows, perhaps by chance"
        remedy = "move it between two other rows"
    if_summary = f"If it is their {kind}, delete it or call it {kind.title()}."
    return tally.doubt(row, f"{finding}. {if_summary} If it is a group, {remedy}.")
