"""Find the summary rows of a table: totals, subtotals and averages, wherever they stand."""

from collections import defaultdict
from collections.abc import Iterator
import math

import numpy as np

from . import arithmetic
from .arithmetic import Comparison, Match
from .body import Body
from .cells import Mask, Places, pick
from .labels import Label, Labels
from .subtotals import find_subtotals
from .verdicts import LIKELY_AVERAGE, Verdict, weigh

EDGE = 4  # the most summary rows that stand together at the top or the foot
TOP = 3  # how much rarer a summary is in the first row than in the last
REACH = 500  # the longest block that is looked for beside each of very many labels


@np.errstate(over="ignore", invalid="ignore")  # absurdly large numbers simply match nothing
def find_summaries(body: Body, rows: Places) -> dict[int, str]:
    """What each summary row is (a "total", an "average" and so on), by its place in `rows`."""
    if len(rows) < 2:
        return {}
    search = Search(body, rows)
    search.find_unlabelled_subtotals()
    search.find_by_label()
    search.find_at_edge(search.kept(), places=1)
    search.find_at_edge(search.kept()[::-1], places=TOP)
    search.find_at_edge(np.roll(search.kept(), -1), places=TOP)  # one at each end
    search.find_total_in_the_middle()
    search.check_rows_after_the_end()
    return dict(sorted(search.found.items()))


class Search:
    """The search in one table. Here a row is a place in `rows`."""

    def __init__(self, body: Body, rows: Places) -> None:
        self.body = body
        self.rows = rows
        self.labels = Labels(body, rows)
        columns = [column for column in body.numeric if column is not self.labels.counter]
        by_column = np.empty((len(columns), len(rows)))
        for column, numbers in zip(columns, by_column, strict=True):
            numbers[:] = pick(column.numbers, rows)
        is_missing = np.isnan(by_column)
        self.numbers = by_column.T
        self.amounts = np.where(is_missing, 0, by_column) if is_missing.any() else by_column
        self.sums = self.amounts.sum(axis=1)  # of the rows that are kept, like the counts
        self.counts = np.array([len(rows) - np.count_nonzero(each) for each in is_missing], int)
        self.is_kept = np.ones(len(rows), dtype=bool)
        self.found: dict[int, str] = {}
        self.closing: set[int] = set()  # summaries of all the rows above them

    def kept(self) -> Places:
        return np.flatnonzero(self.is_kept)

    def find_unlabelled_subtotals(self) -> None:
        for row in find_subtotals(self.numbers, self.amounts, self.labels):
            self._leave_out(row, "total")

    def find_by_label(self) -> None:
        """Rows whose label suggests a summary, and which a block beside them bears out."""
        suspects = {*self.labels.worded, *np.flatnonzero(self.labels.absent).tolist()}
        if not suspects:
            return
        ordinary = self.is_kept.copy()
        ordinary[list(suspects)] = False
        alike = defaultdict(list)
        for row in sorted(suspects - self.found.keys()):
            alike[self.labels.is_total(row), self.labels.wording(row)].append(row)

        reach = len(self.rows) if len(suspects) < REACH else REACH
        for (is_total, _), rows in alike.items():
            kinds: dict[int, str] = {}
            for tried, row in enumerate(rows):
                if tried >= 10 and 4 * len(kinds) < tried:
                    break  # the label is an ordinary category
                if kind := self._kind_beside(row, ordinary, reach):
                    kinds[row] = kind
            if is_total:
                self.closing.update(row for row in rows if row not in kinds and len(rows) == 1)
                kinds = dict.fromkeys(rows, "total")
            # Of many rows with one label, a few will add up by chance.
            if 2 * len(kinds) > len(rows):
                for row, kind in kinds.items():
                    self._leave_out(row, kind)

    def find_at_edge(self, order: Places, places: float) -> None:
        """The last few rows of `order`, if they summarise all the others."""
        for size in self._promising_edges(order):
            block, edge = order[:-size], order[-size:].tolist()
            verdicts, kinds = {}, {}
            for row in edge:
                comparisons = self._compare(row, block)
                verdicts[row], kinds[row] = self._judge(row, comparisons, places * size)
            unsure = [row for row in edge if verdicts[row] is not Verdict.SUMMARY]
            if unsure != edge and all(self._is_statistic(row, block) for row in unsure):
                for row in edge:
                    self._leave_out(row, kinds[row])
                return
            first = edge[0]
            if first not in unsure and kinds[first] == "total":
                self._leave_out(first, "total")
                if first > block[0]:
                    self.closing.add(first)
                return
            if size == 1 and verdicts[first] is Verdict.DOUBT:
                raise self._doubt(first, kinds[first])
        if len(order) > 2 and order[-1] in self.labels.worded:
            self._check_unproven_total(int(order[-1]), order[:-1])

    def find_total_in_the_middle(self) -> None:
        """A total of all other rows that sorting has moved among them."""
        for amounts, half in zip(self.amounts, self.sums / 2, strict=True):
            is_half = (amounts > half * (1 - 1e-9)) & (amounts < half * (1 + 1e-9))
            for row in np.flatnonzero(is_half & self.is_kept)[:2].tolist():
                rows = self.kept()
                comparisons = self._compare(row, rows[rows != row])
                verdict, kind = self._judge(row, comparisons, places=3 * len(rows))
                if verdict is Verdict.SUMMARY:
                    self._leave_out(row, kind)
                    return

    def check_rows_after_the_end(self) -> None:
        """Rows below a closing total are notes or further statistics, or else nobody can tell."""
        last = max(self.found, default=None)
        if last is None or not self.is_kept[:last].any():
            return
        rows = self.kept()
        above, below = rows[rows < last], rows[rows > last]
        is_bare = np.isnan(self.numbers[below]).all(axis=1)
        if last not in self.closing and not is_bare.all():
            return
        for row in below[is_bare].tolist():
            self._leave_out(row, "note")
        for row in below[~is_bare].tolist():
            if not self._is_statistic(row, above):
                raise ValueError(
                    f"{self.body.file} is ambiguous: row {self._number(last)} looks like a "
                    f"{self.found[last]}, but more rows follow. Delete that row if they are "
                    "groups, or delete them if they are not."
                )
            self._leave_out(row, "summary")

    def _kind_beside(self, row: int, ordinary: Mask, reach: int) -> str | None:
        """What the row is of all other rows, or of a block above or below it, if anything."""
        first = max(row - reach, 0)
        above = first + np.flatnonzero(ordinary[first:row])
        below = row + np.flatnonzero(ordinary[row : row + reach])
        others = np.concatenate([above, below])
        any_length = self.labels.says(row, "total")
        blocks = [others, *self._blocks(row, above[::-1], any_length)]
        blocks += self._blocks(row, below, any_length)
        # Where blocks have averages, one of them stands at an end of the table.
        has_blocks = not (ordinary[0] and ordinary[-1]) and len(self.labels.worded) > 1

        for block in filter(len, blocks):
            comparisons = self._compare(row, block)
            verdict, kind = self._judge(row, comparisons, places=1)
            if verdict is not Verdict.SUMMARY:
                continue
            if kind == "average" and len(block) < len(others):
                match = arithmetic.as_average(comparisons)
                is_striking = match is not None and match.chance <= LIKELY_AVERAGE
                if not is_striking and not (has_blocks and len(block) > 1):
                    continue
            if len(block) == len(above) and block.max() < row:
                self.closing.add(row)
            return kind
        return None

    def _blocks(self, row: int, side: Places, any_length: bool) -> Iterator[Places]:
        """The blocks that the row might summarise, given the rows on one side, nearest first."""
        if len(side) == 0:
            return
        breaks = np.flatnonzero(np.abs(np.diff(side)) > 1)
        if len(breaks):
            yield side[: breaks[0] + 1]
        yield side
        if any_length:
            for amounts in self.amounts[:3]:
                ends = np.flatnonzero(np.isclose(np.cumsum(amounts[side]), amounts[row]))
                # A row that merely repeats its neighbour in one column is no subtotal.
                if len(ends) and amounts[row] != 0 and (ends[-1] > 0 or len(self.amounts) > 1):
                    yield side[: ends[-1] + 1]

    def _promising_edges(self, order: Places) -> list[int]:
        """The sizes of edge in which some number is near the sum or the mean of the other rows."""
        edge = order[::-1][: max(min(EDGE, len(order) - 2), 0)]
        promising = set()
        columns = zip(self.numbers[edge].T.tolist(), self.sums, self.counts, strict=True)
        for values, total, count in columns:
            for size, innermost in enumerate(values, 1):
                if not math.isnan(innermost):
                    total -= innermost
                    count -= 1
                for row, value in zip(edge[:size].tolist(), values, strict=False):
                    is_sum = abs(value - total) <= 0.01 * abs(total)
                    is_mean = count > 0 and abs(value - total / count) <= 0.5001
                    if (is_sum or is_mean) and self.labels.of(row) is not Label.SERIAL:
                        promising.add(size)
        return sorted(promising)

    def _is_statistic(self, row: int, block: Places) -> bool:
        if self.labels.of(row) is Label.SERIAL or len(block) < 2:
            return False
        return arithmetic.is_statistic(self._compare(row, block))

    def _check_unproven_total(self, row: int, others: Places) -> None:
        """A "Total 2024" that is more than the sum: cells or whole rows may be hidden."""
        comparisons = self._compare(row, others)
        if (
            self.is_kept[row]
            and self.labels.says(row, "total")
            and arithmetic.exceeds_sum(comparisons)
        ):
            if not any(each.has_hidden_cells for each in comparisons):
                raise ValueError(
                    f"{self.body.file} is ambiguous: row {self._number(row)} is labelled like a "
                    "total, but it is more than the sum of the other rows. Call it just Total if "
                    "it is one, or give it another name if it is a group."
                )
            self._leave_out(row, "total")

    def _compare(self, row: int, block: Places) -> list[Comparison]:
        return arithmetic.compare(self.numbers[row], self.numbers[block])

    def _judge(self, row: int, comparisons: list[Comparison], places: float) -> tuple[Verdict, str]:
        matches: list[Match | None] = [
            arithmetic.as_total(comparisons),
            arithmetic.as_average(comparisons),
        ]
        for match in filter(None, matches):
            label = self.labels.of(row)
            if label in (Label.TOTAL, Label.WORD) and not self.labels.says(row, match.kind):
                label = Label.NAME  # a group called "Average" that happens to be a sum
            verdict = weigh(match, label, places)
            if verdict is not Verdict.GROUP:
                return verdict, match.kind
        return Verdict.GROUP, "summary"

    def _doubt(self, row: int, kind: str) -> ValueError:
        operation = "sum" if kind == "total" else "mean"
        if self.labels.of(row) is Label.ABSENT:
            finding = f"has no label, and it is the {operation} of the other rows"
            remedy = "name it and move it between two other rows"
        else:
            finding = f"is the {operation} of the other rows, perhaps by chance"
            remedy = "move it between two other rows"
        return ValueError(
            f"{self.body.file} is ambiguous: row {self._number(row)} {finding}. "
            f"If it is their {kind}, delete it or call it {kind.title()}. "
            f"If it is a group, {remedy}."
        )

    def _leave_out(self, row: int, kind: str) -> None:
        self.found[row] = kind
        if self.is_kept[row]:
            self.is_kept[row] = False
            self.sums -= self.amounts[:, row]
            self.counts -= ~np.isnan(self.numbers[row])

    def _number(self, row: int) -> int:
        return self.body.row_number(self.rows[row])
