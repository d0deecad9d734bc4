"""What a row's labels say about it. They settle what its arithmetic leaves open."""

from enum import Enum, auto
from functools import cached_property
import re

import numpy as np

from . import numerals
from .body import Body, Column
from .cells import Places, filled, pick, text

TOTAL = r"(?:grand |sub-?)?totals?|sum|summe|gesamt"
MEAN = r"mean|average|mittelwert|durchschnitt"
PLAIN_TOTAL = re.compile(rf"(?:{TOTAL})(?: \(.*\))?:?", re.IGNORECASE)
SUMMARY_WORD = re.compile(rf"\b(?:{TOTAL}|{MEAN})\b", re.IGNORECASE)
TOTAL_WORD = re.compile(rf"\b(?:{TOTAL})\b", re.IGNORECASE)
MEAN_WORD = re.compile(rf"\b(?:{MEAN})\b", re.IGNORECASE)
COUNTER = re.compile(r"\d+|\b[A-Za-z]\b")
STEMS = ("total", "sum", "gesamt", *MEAN.split("|"))
ENDS = 1000  # rows
NEIGHBOURS = 8  # the rows with which a label is compared


class Label(Enum):
    TOTAL = auto()  # "Total", and nothing more
    WORD = auto()  # "North total", "Average"
    ABSENT = auto()  # none, though most rows have one
    ODD = auto()  # "Yhteensä" after "ward 1", "ward 2" and "ward 3"
    NAME = auto()  # "Yhteensä" after "Harbour", "Market" and "Park"
    SERIAL = auto()  # "ward 4" after "ward 1", "ward 2" and "ward 3"


class Labels:
    """The labels of a table's rows. Here a row is a place in `rows`."""

    def __init__(self, body: Body, rows: Places) -> None:
        self.body = body
        self.rows = rows
        self._labels: dict[int, Label] = {}
        used = [column for column in body.columns if not pick(column.empty, rows).all()]
        texts = [column for column in used if not column.is_numeric]
        self.counter = used[0] if _counts_rows(used[0], rows) else None
        self.naming, *self.describing = texts or used[:1]
        # A first column of numbers, such as years, may hold the label of a summary.
        self.columns = [column for column in used if column is used[0] or not column.is_numeric]
        self.worded = sorted({row for column in self.columns for row in self._worded(column)})
        self.absent = np.zeros(len(rows), dtype=bool)
        for column in self.columns[:3]:
            empty = pick(column.empty, rows)
            if 2 * np.count_nonzero(empty) < len(rows):
                self.absent |= empty

    def of(self, row: int) -> Label:
        if row not in self._labels:
            self._labels[row] = self._classify(row)
        return self._labels[row]

    def _classify(self, row: int) -> Label:
        texts = self.texts(row)
        if self.is_total(row):
            return Label.TOTAL
        if any(map(SUMMARY_WORD.search, texts)) and not self._is_rating(row):
            return Label.WORD
        if self.absent[row]:
            return Label.ABSENT
        if self.naming.is_numeric and not texts:
            return Label.SERIAL if self.counter else Label.NAME
        label = self._beside_neighbours(row, self.naming)
        if label is Label.SERIAL:
            # A code or a region may go on as before, while the name beside it does not.
            others = [self._beside_neighbours(row, column) for column in self.describing]
            return Label.SERIAL if set(others) <= {Label.SERIAL} else Label.NAME
        return label

    def _beside_neighbours(self, row: int, column: Column) -> Label:
        """Compare names without what counts up: "ward 7" is "ward #", and "B" is "#"."""
        first = max(row - NEIGHBOURS, 0)
        names = column.cells[self.rows[first : row + NEIGHBOURS + 1]].tolist()
        others = COUNTER.sub("#", "\n".join(map(text, names))).split("\n")
        own = others.pop(row - first)
        if 2 * others.count(own) >= len(others):
            return Label.SERIAL
        commonest = max(map(others.count, others))
        return Label.ODD if commonest >= max(2, 0.7 * len(others)) else Label.NAME

    def is_total(self, row: int) -> bool:
        return any(map(PLAIN_TOTAL.fullmatch, self.texts(row)[:1]))

    def is_unique(self, row: int) -> bool:
        """Whether the row has a name in words, and no other row has the same."""
        names = pick(self.naming.cells, self.rows)
        return bool(self.texts(row)) and np.count_nonzero(names == names[row]) == 1

    def wording(self, row: int) -> str:
        """The label that has a summary's word, without any numbers; empty if there is none."""
        label = next(filter(SUMMARY_WORD.search, self.texts(row)), "")
        return re.sub(r"\d+", "", label)

    def _is_rating(self, row: int) -> bool:
        """Whether "average" merely describes a row that has a name of its own."""
        name = self.texts(row)[0]
        if SUMMARY_WORD.search(name) or self.says(row, "total"):
            return False
        neighbours = [other for other in (row - 1, row + 1) if 0 <= other < len(self.rows)]
        return all(self.texts(other)[:1] != [name] for other in neighbours)

    def says(self, row: int, kind: str) -> bool:
        """Whether the row's labels have a word for a "total", or for an "average"."""
        word = TOTAL_WORD if kind == "total" else MEAN_WORD
        return any(map(word.search, self.texts(row)))

    def texts(self, row: int) -> list[str]:
        cells = filled([column.cells.item(self.rows[row]) for column in self.columns])
        return [text(cell) for cell in cells if not numerals.is_number(cell)]

    @cached_property
    def _telling_rows(self) -> Places:
        """The rows that show whether a table has summaries: its two ends, and its largest rows."""
        if len(self.rows) <= 2 * ENDS:
            return self.rows
        largest = [np.nanargmax(c.numbers) for c in self.body.numeric if c.has_numbers]
        return np.concatenate([self.rows[:ENDS], self.rows[-ENDS:], np.array(largest, int)])

    def _worded(self, column: Column) -> list[int]:
        if column.is_typed:
            return []
        sample = " ".join(map(str, column.cells[self._telling_rows].tolist())).lower()
        if not any(stem in sample for stem in STEMS):
            return []
        worded = {cell for cell in column.distinct if SUMMARY_WORD.search(str(cell))}
        return [row for row, cell in enumerate(column.cells[self.rows]) if cell in worded]


def _counts_rows(column: Column, rows: Places) -> bool:
    """Whether the column holds row numbers, which are not data."""
    if not column.is_numeric:
        return False
    if column.heading == "":
        return True
    return len(rows) > 2 and bool(np.all(np.diff(column.numbers[rows]) == 1))
