"""The rows below a header, column by column, with a first reading of their numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import numerals
from .cells import TOP_ROWS, UNCALCULATED, Cell, Cells, Grid, Mask, Numbers, Places, Row, pick

LONG_COLUMN = 50_000  # cells; from here on, pandas is worth its import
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
    def _coded(self) -> tuple[list[Cell], Places]:
        """The distinct cells, which are often few, and each cell's place among them."""
        if len(self.cells) > LONG_COLUMN:
            import pandas as pd

            codes, distinct = pd.factorize(self.cells)
            return distinct.tolist(), codes
        places: dict[Cell, int] = {}
        codes = [places.setdefault(cell, len(places)) for cell in self.cells.tolist()]
        return list(places), np.array(codes, dtype=np.intp)

    @property
    def distinct(self) -> list[Cell]:
        return self._coded[0]

    def distinct_in(self, rows: Places) -> list[Cell]:
        distinct, codes = self._coded
        return [distinct[code] for code in np.flatnonzero(np.bincount(pick(codes, rows)))]

    @cached_property
    def empty(self) -> Mask:
        if self.is_typed:
            return np.zeros(len(self.cells), dtype=bool)
        return self.cells == ""

    @cached_property
    def is_numeric(self) -> bool:
        if self.is_typed:
            return True
        first = self.cells[:SAMPLE]
        if self.empty[:SAMPLE].any():
            first = self.cells[~self.empty][:SAMPLE]
        sample = [cell for cell in first if not numerals.is_missing(cell)]
        numbers = [cell for cell in sample if _stands_for_number(cell)]
        return len(first) > 0 and 2 * len(numbers) >= len(sample)

    @cached_property
    def numbers(self) -> Numbers:
        """The likely number in each cell, and NaN where there is none."""
        if self.is_typed:
            return self.cells.astype(float)
        distinct, codes = self._coded
        return np.array([self.readings[cell] for cell in distinct], dtype=float)[codes]

    @property
    def has_numbers(self) -> bool:
        return not np.isnan(self.numbers).all()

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

    def doubt(self, index: int, reason: str) -> ValueError:
        return ValueError(f"{self.file} is ambiguous: row {self.row_number(index)} {reason}")


def _stands_for_number(cell: Cell) -> bool:
    return numerals.is_number(cell) or numerals.answer(cell) is not None or cell == UNCALCULATED
