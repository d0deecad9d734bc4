"""One column of a student's table, as numbers or as names."""

from dataclasses import replace
from pathlib import Path
import sys

import numpy as np

from ..maths import validate
from . import numerals
from .cells import UNCALCULATED, Cell, Numbers, text
from .table import Table, read_table


def read_column(
    path: str | Path, name: str, *, sheet: str | None = None, decimal: str | None = None
) -> Numbers:
    """The numbers under the heading `name` in a text file or a workbook; NaN where one is missing.

    TRUE and yes are 1, and FALSE and no are 0. Totals, averages and notes are left out, and a
    printed line says which. Every column of a table loses the same rows, so columns stay aligned.
    `sheet` and `decimal` ("." or ",") are needed only where the file is ambiguous; an error says
    when.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", but got {validate.shown(decimal)}.')
    table = read_table(path, name, sheet)
    if table.column.is_typed:
        numbers = table.column.numbers[table.rows]
    else:
        numbers = _read_numbers(table, decimal)
    if np.isnan(numbers).all():
        raise ValueError(f"The column {name!r} of {table.body.file} holds no numbers.")
    _say_what_was_left_out(table)
    return numbers


def read_names(path: str | Path, name: str, *, sheet: str | None = None) -> list[str]:
    """The texts under the heading `name`, aligned with what `read_column` gives for the file."""
    table = read_table(path, name, sheet, as_text=True)
    cells = table.column.cells[table.rows].tolist()
    _check_calculated(table, cells)
    _say_what_was_left_out(table)
    return [text(cell) for cell in cells]


def read_rows(path: str | Path, name: str, *, sheet: str | None = None) -> list[str]:
    """Names for rows that have none: "row 2", "row 3" and so on, as the sheet numbers them."""
    table = read_table(path, name, sheet)
    return [f"row {table.body.row_number(index)}" for index in table.rows]


def _say_what_was_left_out(table: Table) -> None:
    if table.left_out:
        line = f"Left out of {table.body.file}: {'; '.join(table.left_out)}."
        encoding = sys.stdout.encoding or "utf-8"  # a terminal may lack the letters of a label
        print(line.encode(encoding, "replace").decode(encoding))


def _read_numbers(table: Table, decimal: str | None) -> Numbers:
    column = table.column
    cells = column.distinct_in(table.rows)
    _check_calculated(table, cells)
    mark = decimal or _decimal_mark(table, cells)
    if mark != column.mark and numerals.marked(cells):
        column = replace(column, known_mark=mark)

    for cell in cells:
        if column.readings[cell] is None:
            raise _problem(table, cell, _what_is_wrong(cell, cells))
    answers = [cell for cell in column.answers if cell in cells]
    if answers and numerals.has_number(cells):
        what = "which is not a number, though other cells are. Write 1 or 0."
        raise _problem(table, answers[0], what)
    return column.numbers[table.rows]


def _what_is_wrong(cell: Cell, cells: list[Cell]) -> str:
    if numerals.is_number(cell):
        return "whose decimal mark is not the one in use. Write all numbers in the same way."
    if text(cell).isalpha() and not numerals.has_number(cells):
        return (
            "which is not a number. If the column says yes or no, replace each yes with 1 and "
            "each no with 0. For a column of names, use read_names."
        )
    return (
        "which is not a number. Correct it, or write NA if the value is missing. "
        "If notes or another table begin there, delete them."
    )


def _decimal_mark(table: Table, cells: list[Cell]) -> str:
    """The mark that the column proves, or else the rest of the table, or else the separator."""
    if not numerals.marked(cells):
        return table.column.mark
    mark = numerals.proven_mark(cells)
    if mark is None:
        mark = numerals.mark_of_table(column.written() for column in table.body.numeric)
    if mark is not None:
        return mark
    cell = numerals.doubtful(cells, table.column.separator)
    if cell is not None:
        point, comma = (text(numerals.value(cell, mark) or 0) for mark in ".,")
        remedy = f'Pass decimal="." if it means {point}, or decimal="," if it means {comma}.'
        raise _problem(table, cell, f"which is ambiguous. {remedy}")
    return numerals.usual_mark(table.column.separator) or "."


def _check_calculated(table: Table, cells: list[Cell]) -> None:
    if UNCALCULATED in cells:
        raise ValueError(
            f"Row {_row_of(table, UNCALCULATED)} of {table.body.file} has a formula with no saved "
            f"value in the column {text(table.column.heading)!r}. Open the file in a spreadsheet "
            "program, let it calculate, and save it."
        )


def _problem(table: Table, cell: Cell, what: str) -> ValueError:
    return ValueError(
        f"Row {_row_of(table, cell)} of {table.body.file} has {validate.shown(cell)} "
        f"in the column {text(table.column.heading)!r}, {what}"
    )


def _row_of(table: Table, cell: Cell) -> int:
    place = table.column.cells[table.rows].tolist().index(cell)
    return table.body.row_number(table.rows[place])
