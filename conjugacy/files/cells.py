"""What a cell and a sheet are, whichever kind of file they come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol
import unicodedata

import numpy as np
from numpy.typing import NDArray

Cell = str | float  # an empty cell is ""
Row = Sequence[Cell]
Cells = NDArray[np.generic]  # one column: an array of numbers if it holds nothing else
Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]
Places = NDArray[np.intp]

HEADER_WITHIN = 100  # rows from the top
TOP_ROWS = HEADER_WITHIN + 20  # so that a few rows can be seen below any header
MOST_CELLS = 25_000_000
UNCALCULATED = "#UNCALCULATED"  # stands for a formula with no saved value


@dataclass(frozen=True)
class Grid:
    """A header and everything below it. There is one heading, perhaps empty, for each column."""

    headings: list[Cell]
    columns: list[Cells]
    named: int  # a text file's cells must lie within this many columns
    shift: int = 0  # 1 if R has put row names before the first heading


class Sheet(Protocol):
    """One sheet of a workbook, or a text file split at one separator."""

    name: str
    separator: str
    top: list[Row]
    well_quoted: bool

    def grid(self, header: int, as_text: int | None) -> Grid:
        """The cells from row `header` down. Those below the heading `as_text` stay as written."""


def text(cell: Cell) -> str:
    """The cell as a person reads it: 2024 and not 2024.0, with plain single spaces."""
    if isinstance(cell, str):
        return " ".join(unicodedata.normalize("NFC", cell).split())
    return str(cell).removesuffix(".0")


def folded(cell: Cell) -> str:
    """The cell's text, for a comparison that ignores case and spacing."""
    return unicodedata.normalize("NFKC", text(cell)).casefold()


def filled(row: Row) -> list[Cell]:
    return [cell for cell in row if cell != ""]


def pick[T: np.generic](column: NDArray[T], rows: Places) -> NDArray[T]:
    """`column[rows]` for rising rows, with no copy if they are simply the first ones."""
    are_first = len(rows) > 0 and rows[-1] == len(rows) - 1
    return column[: len(rows)] if are_first else column[rows]


def check_size(what: str, height: int, width: int) -> None:
    if height * width > MOST_CELLS:
        raise ValueError(
            f"{what} reaches to row {height:,} and column {width:,}; the limit is "
            f"{MOST_CELLS:,} cells, empty ones included. Delete any stray cell far from the table."
        )
