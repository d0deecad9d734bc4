"""Find the summary rows of a table: totals, subtotals and averages, wherever they stand."""

import math

import numpy as np

from . import arithmetic
from .body import Body
from .cells import Places
from .labelled import find_by_label
from .labels import Label
from .subtotals import find_subtotals
from .tally import Tally
from .verdicts import Verdict

EDGE = 4  # the most summary rows that stand together at the top or the foot
TOP = 3  # how much rarer a summary is in the first row than in the last
LONGEST_RANKING = 2000  # rows; among more, some row is always close to the mean


@np.errstate(over="ignore", invalid="ignore")  # absurdly large numbers simply match nothing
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
    find_total_in_the_middle(tally)
    find_average_in_the_middle(tally)
    check_rows_after_the_end(tally)
    return dict(sorted(tally.found.items()))


def find_set_apart(tally: Tally) -> None:
    """A few statistics, such as the minimum and the maximum, below a table's only empty row."""
    gaps = tally.gaps()
    if len(gaps) != 1 or gaps[0] < 3 or len(tally.rows) - gaps[0] > min(EDGE, gaps[0] - 1):
        return
    rows = tally.kept()
    block, foot = rows[rows < gaps[0]], rows[rows >= gaps[0]].tolist()
    if len(np.unique(tally.amounts[:, block])) <= 2:
        return  # among noughts and ones, every row is a minimum or a maximum
    has_own_names = all(tally.labels.is_unique(row) for row in foot)
    if not has_own_names or not all(tally.is_statistic(row, block) for row in foot):
        return
    is_one_number = np.count_nonzero(~np.isnan(tally.numbers[gaps[0] :])) == 1
    for row in foot:
        verdict, kind = tally.judge(row, tally.compare(row, block), places=1)
        if is_one_number and verdict is not Verdict.SUMMARY:
            raise ValueError(
                f"{tally.body.file} is ambiguous: row {tally.number(row)} stands apart, and could "
                "be a summary of the other rows. Delete it if it is one. If it is a group, delete "
                "the empty row above it."
            )
        tally.leave_out(row, kind)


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
        if unsure != edge and all(tally.is_statistic(row, block) for row in unsure):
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


def find_total_in_the_middle(tally: Tally) -> None:
    """A total of all other rows that sorting has moved among them."""
    for amounts, half in zip(tally.amounts, tally.sums / 2, strict=True):
        is_half = (amounts > half * (1 - 1e-9)) & (amounts < half * (1 + 1e-9))
        for row in np.flatnonzero(is_half & tally.is_kept)[:2].tolist():
            rows = tally.kept()
            comparisons = tally.compare(row, rows[rows != row])
            verdict, kind = tally.judge(row, comparisons, places=3 * len(rows))
            if verdict is Verdict.SUMMARY:
                tally.leave_out(row, kind)
                return


def find_average_in_the_middle(tally: Tally) -> None:
    """An average of all other rows, which sorting always moves among them."""
    rows = tally.kept()
    if not 4 < len(rows) <= LONGEST_RANKING:
        return
    means = tally.sums / np.maximum(tally.counts, 1)
    distances = np.abs(tally.amounts[:3, rows] - means[:3, np.newaxis])
    for row in np.unique(rows[distances.argmin(axis=1)]).tolist():
        if tally.labels.of(row) in (Label.SERIAL, Label.WORD, Label.ABSENT):
            continue  # these labels have had their say
        comparisons = tally.compare(row, rows[rows != row])
        verdict, kind = tally.judge(row, comparisons, places=3 * len(rows))
        if verdict is Verdict.SUMMARY:
            tally.leave_out(row, kind)
            return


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
        if not tally.is_statistic(row, above):
            raise ValueError(
                f"{tally.body.file} is ambiguous: row {tally.number(last)} looks like a total "
                "or an average, but more rows follow. Delete that row if they are groups, "
                "or delete them if they are not."
            )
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
        raise ValueError(
            f"{tally.body.file} is ambiguous: row {tally.number(row)} is labelled like a total, "
            "but it is more than the sum of the other rows. Call it just Total if it is one, "
            "or give it another name if it is a group."
        )


def _doubt(tally: Tally, row: int, kind: str) -> ValueError:
    operation = "sum" if kind == "total" else "mean"
    if tally.labels.of(row) is Label.ABSENT:
        finding = f"has no label, and it is the {operation} of the other rows"
        remedy = "name it and move it between two other rows"
    else:
        finding = f"is the {operation} of the other rows, perhaps by chance"
        remedy = "move it between two other rows"
    return ValueError(
        f"{tally.body.file} is ambiguous: row {tally.number(row)} {finding}. "
        f"If it is their {kind}, delete it or call it {kind.title()}. "
        f"If it is a group, {remedy}."
    )
