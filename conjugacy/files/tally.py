"""A table's numbers and labels, and the summary rows found in it so far."""

from dataclasses import replace

import numpy as np

from . import arithmetic, numerals
from .arithmetic import Comparison
from .body import Body
from .cells import Places, pick, text
from .labels import Label, Labels
from .verdicts import Verdict, weigh


class Tally:
    """Here a row is a place in `rows`."""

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

    def gaps(self) -> list[int]:
        """The rows that follow an empty row."""
        if self.rows[-1] - self.rows[0] < len(self.rows):
            return []
        above = self.rows[1:] - 1
        is_empty = np.logical_and.reduce([column.empty[above] for column in self.body.columns])
        return (np.flatnonzero(is_empty) + 1).tolist()

    def adds_up(self) -> bool:
        """Whether a closing total needs every row that is kept, so that none of them is a total."""
        totals = [row for row in self.closing if self.found.get(row) == "total"]
        return any(np.array_equal(self.numbers[row], self.sums) for row in totals)

    def compare(self, row: int, block: Places) -> list[Comparison]:
        return arithmetic.compare(self.numbers[row], self.numbers[block])

    def judge(self, row: int, comparisons: list[Comparison], places: float) -> tuple[Verdict, str]:
        """The verdict on the row, and whether it would be a "total" or an "average"."""
        total = None if self.adds_up() else arithmetic.as_total(comparisons)
        average = arithmetic.as_average(comparisons)
        if average and self._has_padded_number(row):
            average = replace(average, stands_out=True)
        for match in filter(None, [total, average]):
            label = self.labels.of(row)
            if label in (Label.TOTAL, Label.WORD) and not self.labels.says(row, match.kind):
                label = Label.NAME  # a group called "Average" that happens to be a sum
            verdict = weigh(match, label, places)
            if verdict is not Verdict.GROUP:
                return verdict, match.kind
        return Verdict.GROUP, "summary"

    def _has_padded_number(self, row: int) -> bool:
        """Whether the row has a 5.0, as a program writes an average, among rows that write 5."""
        others = np.setdiff1d(self.rows[: arithmetic.SAMPLE], self.rows[row])
        for column in self.body.numeric:
            is_whole = column.numbers[self.rows[row]] % 1 == 0
            if is_whole and numerals.marked([column.cells[self.rows[row]]]):
                return not numerals.marked(map(text, column.cells[others].tolist()))
        return False

    def statistics(self, row: int, block: Places) -> dict[str, float]:
        """What the row could be of the block, such as its "median", each with its chance."""
        if self.labels.of(row) is Label.SERIAL or len(block) < 2:
            return {}
        return arithmetic.as_statistics(self.compare(row, block))

    def leave_out(self, row: int, kind: str) -> None:
        self.found[row] = kind
        if self.is_kept[row]:
            self.is_kept[row] = False
            self.sums -= self.amounts[:, row]
            self.counts -= ~np.isnan(self.numbers[row])

    def doubt(self, row: int, reason: str) -> ValueError:
        return self.body.doubt(self.rows[row], reason)
