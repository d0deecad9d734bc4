"""From a file to rows of cells: every way in which it could be read as a table."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
import csv
from dataclasses import dataclass
from functools import partial
import io
import os
from pathlib import Path
from typing import Any
import warnings
import zipfile

from ..maths import validate

MOST_BYTES = 50_000_000
MOST_UNPACKED_BYTES = 200_000_000
MOST_XLSX_ROWS = 2**20  # Excel's own limit


@dataclass(frozen=True)
class Reading:
    """One sheet of a workbook, or a text file split at one separator."""

    rows: Callable[[], Iterator[Sequence[Any]]]
    separator: str = ""
    sheet: str = ""


@contextmanager
def readings(path: Any) -> Iterator[list[Reading]]:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'path must be a file name such as "data.csv", but got {validate.shown(path)}.')
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"There is no file {str(path)!r}. Relative paths start in {Path.cwd()}.")
    if (size := file.stat().st_size) > MOST_BYTES:
        raise ValueError(f"{file.name} has {size / 1e6:.1f} MB; the limit is {MOST_BYTES / 1e6:.0f} MB.")
    if file.suffix.lower() in (".xls", ".xlsb", ".ods", ".numbers"):
        raise ValueError(f"{file.name} is in a format that cannot be read here. Save it as xlsx or CSV.")
    if file.suffix.lower() in (".xlsx", ".xlsm"):
        with warnings.catch_warnings(action="ignore", category=UserWarning), closing(_workbook(file)) as book:
            yield [Reading(partial(_sheet_rows, sheet), sheet=sheet.title) for sheet in book.worksheets]
    else:
        from bs4 import UnicodeDammit

        text = UnicodeDammit(file.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        if "\0" in text:
            raise ValueError(f"{file.name} is not a text file. Save it as CSV, or give a workbook the ending .xlsx.")
        yield [Reading(partial(_text_rows, text, separator), separator) for separator in "\t;,|"]


def _text_rows(text: str, separator: str) -> Iterator[Sequence[Any]]:
    quotes_closed = text.count('"') % 2 == 0
    # An unclosed quotation mark would swallow the rest of the file; `strict` makes that an error.
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=not quotes_closed
    )


def _workbook(file: Path) -> Any:
    import openpyxl

    try:
        with zipfile.ZipFile(file) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked <= MOST_UNPACKED_BYTES:
            return openpyxl.load_workbook(file, read_only=True, data_only=True)
    except Exception as error:  # a damaged workbook fails in many ways
        raise ValueError(f"{file.name} is damaged, locked with a password, or no xlsx workbook ({error}).") from error
    raise ValueError(
        f"{file.name} unpacks to {unpacked / 1e6:.0f} MB; the limit is {MOST_UNPACKED_BYTES / 1e6:.0f} MB."
    )


def _sheet_rows(sheet: Any) -> Iterator[Sequence[Any]]:
    sheet.reset_dimensions()  # some programs store a wrong size, which would cut the table short
    try:
        for _, row in zip(range(MOST_XLSX_ROWS), sheet.iter_rows(values_only=True), strict=False):
            yield ["" if cell is None else cell for cell in row]
    except (SyntaxError, zipfile.BadZipFile) as error:
        raise ValueError(f"The sheet {sheet.title!r} is damaged ({error}).") from error
