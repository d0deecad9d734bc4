"""Find a named column in a table, below any title and without its empty rows."""

from collections.abc import Sequence
from contextlib import suppress
import csv
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
import re
from typing import Any
import unicodedata

import numpy as np

from ..maths import validate
from . import numerals
from .sheets import Reading, readings

HEADER_WITHIN = 100  # rows from the top
TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|summe|gesamt|mittelwert|durchschnitt)( \(.*\))?:?", re.IGNORECASE
)
DECORATION = re.compile(r"# .*|[-=_]{3,}|```\w*")  # a comment, a ruled line, or the fence around pasted text
UNIT = re.compile(r"[-–—]|\(\D+\)|\[\D+\]")  # as in a row of units below the header
UNUSUAL = re.compile(rf"[\W_]|$|{TOTAL.pattern}", re.IGNORECASE)  # how any of those rows, or an empty one, begins

Row = Sequence[Any]


@dataclass(frozen=True)
class Column:
    cells: list[Any]
    rows: list[int]  # as a spreadsheet numbers them
    ends_unlabelled: bool
    separator: str
    neighbours: list[Any]  # the table's first cells, from every column


def read_column(path: str | Path, name: str, *, sheet: str | None = None, decimal: str | None = None) -> validate.Array:
    """The numbers under the heading `name` in a CSV or xlsx file, with NaN where one is missing.

    Wholly empty rows and closing "Total" or "Mean" rows are left out, so columns of one file stay aligned.
    `sheet` and `decimal` ("." or ",") are needed only where the file is ambiguous; an error says when.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", but got {validate.shown(decimal)}.')
    column = _column(path, name, sheet)

    def problem(cell: Any, what: str) -> ValueError:
        row = column.rows[column.cells.index(cell)]
        return ValueError(f"Row {row} of {Path(path).name} has {validate.shown(cell)} in the column {name!r}, {what}")

    distinct = dict.fromkeys(column.cells)
    mark = decimal or numerals.proven_mark(distinct) or numerals.proven_mark(column.neighbours)
    for cell in distinct:
        distinct[cell] = number = numerals.value(cell, mark or ("," if column.separator == ";" else "."))
        if number is None:
            if any(numerals.value(cell, other) is not None for other in ".,"):
                raise problem(cell, "whose decimal mark is not the one in use. Write all numbers in the same way.")
            raise problem(cell, "which is not a number. Correct it, or write NA if the value is missing.")
        # Commas between cells go with decimal points, and semicolons with decimal commas; other pairs prove nothing.
        doubtful = {",": ",", ";": "."}.get(column.separator, ".,")
        if not mark and isinstance(cell, str) and number == number and any(sign in cell for sign in doubtful):
            raise problem(cell, 'which is ambiguous: a decimal mark, or thousands? Pass decimal="." or decimal=",".')
    result = np.fromiter(map(distinct.get, column.cells), float)
    if np.isnan(result).all():
        raise ValueError(
            f"The column {name!r} of {Path(path).name} holds no numbers (or only formulas never calculated)."
        )
    above = result[:-1]
    if column.ends_unlabelled and np.count_nonzero(above > 0) > 1 and np.isclose(result[-1], np.nansum(above)):
        raise ValueError(
            f"{Path(path).name} is ambiguous: row {column.rows[-1]} has no label, and its {name!r} is the sum of the "
            "rows above. Write Total in its first cell, or a name if it is a group."
        )
    return result


def read_names(path: str | Path, name: str, *, sheet: str | None = None) -> list[str]:
    """The texts under the heading `name`, aligned with what `read_column` gives for the same file."""
    return [" ".join(unicodedata.normalize("NFC", str(cell)).split()) for cell in _column(path, name, sheet).cells]


def _folded(cell: Any) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(cell)).casefold().split())


def _filled(row: Row) -> list[str]:
    return [text for cell in row if (text := str(cell).strip())]


def _top(reading: Reading) -> list[Row]:
    rows: list[Row] = []
    with suppress(csv.Error):  # a wrong separator may trip over quotes; the right one is judged when read in full
        rows.extend(islice(reading.rows(), HEADER_WITHIN))
    return rows


def _column(path: Any, name: Any, sheet: str | None) -> Column:
    if not isinstance(name, str) or not name.strip():
        raise TypeError(f'name must be a column\'s heading, such as "count", but got {validate.shown(name)}.')
    with readings(path) as options:
        file, wanted = Path(path).name, _folded(name)
        if sheet is not None:
            sheets = [option.sheet for option in options if option.sheet]
            if not (options := [option for option in options if _folded(option.sheet) == _folded(sheet)]):
                raise ValueError(
                    f"{file} has no sheet {sheet!r}. Its sheets: {', '.join(map(repr, sheets)) or 'none'}."
                )
        tops = [(option, _top(option)) for option in options]
        found = [(o, top, i) for o, top in tops for i, row in enumerate(top) if wanted in map(_folded, row)]
        if not found:
            raise ValueError(f"{file} has no column {name!r}. {_headings(tops)}")
        if len(sheets := list(dict.fromkeys(option.sheet for option, _, _ in found))) > 1:
            raise ValueError(f"{file} is ambiguous: the sheets {sheets} each have a column {name!r}. Pass sheet=.")
        # A title may repeat a column's name, but the header is wider.
        reading, top, at = max(found, key=lambda hit: (len(_filled(row := hit[1][hit[2]])), len(row)))
        places = [i for i, cell in enumerate(top[at]) if _folded(cell) == wanted]
        if len(places) > 1 and len(places := [i for i in places if top[at][i] == name]) != 1:
            raise ValueError(f"{file} is ambiguous: it has several columns called {name!r}. Rename one.")
        try:
            cells, rows, ends_unlabelled = _below(reading, at, top[at], places[0], file)
        except csv.Error as error:
            raise ValueError(f"{file} has an unclosed quotation mark or an overlong cell ({error}).") from error
        separator = reading.separator if len(top[at]) > 1 else ""
        return Column(cells, rows, ends_unlabelled, separator, [cell for row in top[at + 1 :] for cell in row])


def _below(reading: Reading, at: int, header: Row, place: int, file: str) -> tuple[list[Any], list[int], bool]:
    """The column's cells, their rows, and whether the last row alone has no label."""
    cells: list[Any] = []
    rows: list[int] = []
    total, width, unlabelled = 0, len(header), []
    label = next(i for i, cell in enumerate(header) if i == place or str(cell).strip())
    for number, row in enumerate(islice(reading.rows(), at + 1, None), at + 2):
        if total or len(row) != width or UNUSUAL.match(str(row[0])) or row == header:
            first = next(iter(_filled(row)), "")
            if not first or row == header or (DECORATION.fullmatch(first) and not _has_number(row)):
                continue
            if number == at + 2 and width > 1 and all(UNIT.fullmatch(cell) for cell in _filled(row)):
                continue
            if TOTAL.fullmatch(first):
                total = total or number
                continue
            if total:
                raise ValueError(
                    f"{file} is ambiguous: row {total} looks like a total, but more rows follow. Delete or rename it."
                )
            if reading.separator and _filled(row[width:]):
                raise ValueError(
                    f"Row {number} of {file} has {len(row)} cells, but the header has {width}. "
                    f"Is {reading.separator!r} used inside a cell as well as between cells?"
                )
            row = [*row, *[""] * (place + 1 - len(row))]
            if not str(row[label]).strip():
                unlabelled.append(number)
        cell = row[place]
        cells.append(str(cell) if type(cell) is bool else cell)  # True would pass for 1
        rows.append(number)
    if not cells:
        raise ValueError(f"{file} has no rows below its header in row {at + 1}.")
    return cells, rows, unlabelled == rows[-1:]


def _has_number(row: Row) -> bool:
    return any(numerals.value(cell, mark) is not None for cell in _filled(row) for mark in ".,")


def _headings(tops: list[tuple[Reading, list[Row]]]) -> str:
    """Name the columns that exist: of the rows of words, the widest, and among those the nearest to the numbers."""
    best: dict[str, list[str]] = {}
    for reading, top in tops:
        for row in top:
            if _has_number(row) and len(_filled(row)) <= len(best.get(reading.sheet, [])):
                break
            if not _has_number(row) and len(_filled(row)) >= max(1, len(best.get(reading.sheet, []))):
                best[reading.sheet] = _filled(row)
    lists = [
        ", ".join(map(repr, names[:50])) + (f" (sheet {sheet!r})" if sheet else "") for sheet, names in best.items()
    ]
    return f"Its columns: {'; '.join(lists)}." if lists else "It has no row of headings."
