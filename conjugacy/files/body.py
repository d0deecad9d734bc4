"""The rows below a header, column by column, with a first reading of their numbers."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from . import numerals
from .cells import TOP_ROWS, UNCALCULATED, Cell, Cells, Grid, Mask, Numbers, Row

SAMPLE = 12  # the first filled cells, which show whether a column holds numbers or labels


@dataclass
class Column:
    heading: Cell
    cells: Cells
    separator: str
    known_mark: str | None = None

    @property
    def is_typed(self) -> bool:
        """Whether the parser found nothing but numbers."""
        return self.cells.dtype != object

    @cached_property
    def values(self) -> list[Cell]:
        return self.cells.tolist()

    @cached_property
    def distinct(self) -> list[Cell]:
        return list(dict.fromkeys(self.values))

    @cached_property
    def empty(self) -> Mask:
        if self.is_typed:
            return np.zeros(len(self.cells), dtype=bool)
        return self.cells == ""

    @cached_property
    def is_numeric(self) -> bool:
        if self.is_typed:
            return True
        first = self.cells[np.flatnonzero(~self.empty)[:SAMPLE]]
        sample = [cell for cell in first if not numerals.is_missing(cell)]
        numbers = [cell for cell in sample if _stands_for_number(cell)]
        return len(first) > 0 and 2 * len(numbers) >= len(sample)

    @cached_property
    def numbers(self) -> Numbers:
        """The likely number in each cell, and NaN where there is none."""
        if self.is_typed:
            return self.cells.astype(float)
        return np.array(list(map(self.readings.get, self.values)), dtype=float)

    @cached_property
    def mark(self) -> str:
        return self.known_mark or numerals.likely_mark(self.distinct, self.separator)

    @cached_property
    def readings(self) -> dict[Cell, float | None]:
        """The likely number for each distinct cell; NaN if it is missing, None if it is text."""
        mark = self.mark
        readings = {cell: numerals.value(cell, mark) for cell in self.distinct}
        answers = {cell: numerals.answer(cell) for cell in readings if readings[cell] is None}
        return readings | answers

    @property
    def answers(self) -> list[Cell]:
        """The distinct cells that say yes or no."""
        ones_and_zeros = [cell for cell, number in self.readings.items() if number in (0, 1)]
        return [cell for cell in ones_and_zeros if numerals.answer(cell) is not None]

    def with_mark(self, mark: str) -> "Column":
        return replace(self, known_mark=mark)

    def written(self) -> list[Cell]:
        """The distinct cells that a text file has; a workbook's numbers have no decimal mark."""
        if not self.is_typed:
            return self.distinct
        return list(map(str, self.cells[:TOP_ROWS].tolist())) if self.separator else []


class Body:
    """Everything below a header. Its rows are counted from 0."""

    def __init__(self, grid: Grid, separator: str, first_row: int, file: str) -> None:
        self.file = file
        self.first_row = first_row  # as a spreadsheet numbers it
        self.headings = grid.headings
        self.height = len(grid.columns[0])
        pairs = zip(grid.headings, grid.columns, strict=True)
        self.columns = [Column(heading, cells, separator) for heading, cells in pairs]
        self.numeric = [c for c in self.columns if c.heading != "" and c.is_numeric]

    def row(self, index: int) -> Row:
        return [column.cells.item(index) for column in self.columns]

    def row_number(self, index: int) -> int:
        return self.first_row + int(index)


def _stands_for_number(cell: Cell) -> bool:
    return numerals.is_number(cell) or numerals.answer(cell) is not None or cell == UNCALCULATED
