"""Workbooks (xlsx, xls and ods): from sheets to cells, with calamine."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
import datetime
import io
from typing import TYPE_CHECKING
from zipfile import ZipFile

import numpy as np

from . import workbook_xml
from .cells import TOP_ROWS, UNCALCULATED, Cell, Cells, Grid, Row, check_size, folded
from .workbook_xml import Survey

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

MOST_UNPACKED_BYTES = 200_000_000


def read_sheets(content: bytes, file: str, wanted: str | None) -> list["WorkbookSheet"]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    surveys = _surveys(content, file)
    is_ods = b"opendocument" in content[:200]  # calamine reads all its sheets on opening it
    for name, survey in surveys.items():
        if is_ods or wanted is None or folded(name) == folded(wanted):
            check_size(f"The sheet {name!r} of {file}", survey.height, survey.width)

    with _failures_explained(file):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    chosen = [name for name in names if wanted is None or folded(name) == folded(wanted)]
    if wanted is not None and not chosen:
        listed = ", ".join(map(repr, names))
        raise ValueError(f"{file} has no sheet {wanted!r}. Its sheets: {listed}.")
    return [WorkbookSheet(book, file, name, surveys.get(name, Survey())) for name in chosen]


class WorkbookSheet:
    """One sheet of a workbook. Only its top is kept, until it turns out to hold the table."""

    separator = ""
    well_quoted = True

    def __init__(self, book: "CalamineWorkbook", file: str, name: str, survey: Survey) -> None:
        self.book = book
        self.file = file
        self.name = name
        self.uncalculated = survey.uncalculated
        is_only_sheet = len(book.sheet_names) == 1
        self.rows = self._read() if is_only_sheet else None
        top = self.rows[:TOP_ROWS] if self.rows is not None else self._read(TOP_ROWS)
        self.top: list[Row] = [_cells(row) for row in top]

    def grid(self, header: int, as_text: int | None) -> Grid:
        rows = (self.rows or self._read())[header + 1 :]
        last_formula = max((row for row, _ in self.uncalculated), default=0)
        width = len(self.top[header])
        rows += [[""] * width for _ in range(last_formula - header - len(rows))]
        for row, column in self.uncalculated:
            if row > header and column < width:
                rows[row - header - 1][column] = UNCALCULATED
        columns = [_column([row[place] for row in rows]) for place in range(width)]
        return Grid(list(self.top[header]), columns, named=width)

    def _read(self, height: int | None = None) -> list[list[object]]:
        with _failures_explained(self.file):
            sheet = self.book.get_sheet_by_name(self.name, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        check_size(f"The sheet {self.name!r} of {self.file}", last_row + 1, last_column + 1)
        with _failures_explained(self.file):
            rows = sheet.to_python(skip_empty_area=False, nrows=height, preserve_errors=True)
        return [list(row) for row in rows]


def _surveys(content: bytes, file: str) -> dict[str, Survey]:
    if not content.startswith(b"PK"):
        return {}  # an xls sheet has at most 65,536 rows of 256 cells, and saves every value
    with _failures_explained(file):
        archive = ZipFile(io.BytesIO(content))
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > MOST_UNPACKED_BYTES:
        raise ValueError(
            f"{file} unpacks to {unpacked / 1e6:.0f} MB; "
            f"the limit is {MOST_UNPACKED_BYTES / 1e6:.0f} MB."
        )
    with _failures_explained(file):
        return workbook_xml.survey(archive)


@contextmanager
def _failures_explained(file: str) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise ValueError(
            f"{file} is damaged, locked with a password, or no workbook ({error}). "
            "Open it in a spreadsheet program, and save it again without a password."
        ) from error


def _column(values: Sequence[object]) -> Cells:
    if set(map(type, values)) <= {float, int}:
        return np.array(values, dtype=float)
    return np.array(_cells(values), dtype=object)


def _cells(values: Sequence[object]) -> list[Cell]:
    return [value if isinstance(value, float) else _cell(value) for value in values]


def _cell(value: object) -> Cell:
    """A value as a number, or else as the text that a spreadsheet shows for it."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int):
        return float(value)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(getattr(value, "value", value))  # an error, such as #DIV/0!, or a date or a time
