"""Tables that stand side by side on one sheet, with an empty column between them."""

from itertools import groupby

import numpy as np

from .body import Body, Column


def columns_of_table(body: Body, place: int) -> slice | None:
    """The table that has the column at `place`, or None if the sheet has only one table.

    An empty column may merely be for the eye. It parts two tables if each side has its own names
    and numbers, and their numbers end in different rows.
    """
    blocks = _blocks(body.columns)
    if len(blocks) < 2 or not all(_is_table(body.columns[block]) for block in blocks):
        return None
    if len({_end(body.columns[block]) for block in blocks}) == 1:
        return None
    return next(block for block in blocks if block.start <= place < block.stop)


def _blocks(columns: list[Column]) -> list[slice]:
    is_used = [column.heading != "" or not column.empty.all() for column in columns]
    runs = [list(run) for used, run in groupby(range(len(columns)), is_used.__getitem__) if used]
    return [slice(run[0], run[-1] + 1) for run in runs]


def _is_table(columns: list[Column]) -> bool:
    names, *others = columns
    numeric = [column for column in others if column.heading != "" and column.is_numeric]
    if names.is_numeric or not numeric:
        return False
    has_number = ~np.isnan(numeric[0].numbers)
    return bool(has_number.any()) and not names.empty[has_number][:-1].any()


def _end(columns: list[Column]) -> int:
    """The last row that has a number."""
    has_number = [~np.isnan(column.numbers) for column in columns if column.is_numeric]
    return int(np.flatnonzero(np.any(has_number, axis=0))[-1])
