"""Read a file once into one table: the header, the table's end, and then its summary rows."""

from dataclasses import dataclass
import reprlib

import numpy as np

from ..maths import validate
from .body import Body, Column
from .cells import Grid, Places, filled, text
from .extent import check_one_table, find_extent
from .header import find_header, find_place
from .numerals import has_number
from .sheets import existing_file, read_sheets
from .side_by_side import columns_of_table
from .summaries import find_summaries

MOST_LISTED = 6  # summary rows named in the line that says what was left out


@dataclass(frozen=True)
class Table:
    """The rows are the same for every column, so that columns of one file stay aligned."""

    body: Body
    rows: Places
    column: Column  # the one asked for
    left_out: list[str]


def read_table(path: object, name: object, sheet: str | None, *, as_text: bool = False) -> Table:
    """The table that has a column called `name`. With `as_text`, 007 in that column stays 007."""
    if not isinstance(name, str) or not name.strip():
        raise TypeError(
            f'name must be a column\'s heading, such as "count", but got {validate.shown(name)}.'
        )
    file = existing_file(path)
    header = find_header(read_sheets(file, sheet), name, file.name)
    place = find_place(header, name, file.name)
    grid = header.sheet.grid(header.row, place if as_text else None)
    separator = header.sheet.separator if grid.named > 1 else ""
    body = Body(grid, separator, header.row + 2, file.name)
    column = body.columns[place + grid.shift]
    own = columns_of_table(body, place + grid.shift)
    if own is not None:
        grid = Grid(grid.headings[own], grid.columns[own], max(grid.named - own.start, 0))
        body = Body(grid, separator, header.row + 2, file.name)

    extent = find_extent(body)
    summaries = find_summaries(body, extent.rows)
    rows = np.delete(extent.rows, list(summaries)) if summaries else extent.rows
    if len(rows) == 0:
        raise ValueError(f"{file.name} has no rows below its header in row {header.row + 1}.")
    _check_width(body, rows, grid.named, header.sheet.separator)
    check_one_table(body, rows)

    left_out = [
        f"row {body.row_number(extent.rows[row])} ({_described(body, extent.rows[row], kind)})"
        for row, kind in list(summaries.items())[:MOST_LISTED]
    ]
    if len(summaries) > MOST_LISTED:
        left_out.append(f"{len(summaries) - MOST_LISTED:,} more summary rows")
    if extent.first_below is not None:
        first = body.row_number(extent.first_below)
        left_out.append(f"everything from row {first} on (notes, or another table)")
    return Table(body, rows, column, left_out)


def _check_width(body: Body, rows: Places, named: int, separator: str) -> None:
    for column in body.columns[named:]:
        for index in rows[~column.empty[rows]][:1]:
            width = max(i for i, cell in enumerate(body.row(index), 1) if cell != "")
            raise ValueError(
                f"Row {body.row_number(index)} of {body.file} has {width} cells, but the header "
                f"has {named}. Is {separator!r} used inside a cell as well as between cells, "
                "or is a heading missing?"
            )
    last = [column for column in body.columns if column.heading != ""][-1]
    if separator != " " or not last.is_numeric:
        return
    for index in rows[last.empty[rows]]:
        if has_number(body.row(index)):
            raise ValueError(
                f"Row {body.row_number(index)} of {body.file} has fewer cells than the header, and "
                "spaces do not show which is missing. Put semicolons between all the cells."
            )


def _described(body: Body, index: int, kind: str) -> str:
    what = "an average" if kind == "average" else f"a {kind}"
    labels = filled([column.cells.item(index) for column in body.columns if not column.is_numeric])
    return f"{reprlib.repr(text(labels[0]))}, {what}" if labels else what
