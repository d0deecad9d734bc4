"""Find which rows below a header belong to its table, and where that table ends."""

from dataclasses import dataclass
import re

import numpy as np

from . import numerals
from .body import Body
from .cells import UNCALCULATED, Cell, Mask, Places, Row, filled, pick, text

# A comment, a ruled line, or the fence around pasted text.
DECORATION = re.compile(r"# .*|[-=_+:]{3,}|```\w*")
UNIT = re.compile(r"[-–—]|\(\D+\)|\[\D+\]")  # as in a row of units below the header
CAPTION = re.compile(r"[^\W\d][^:]*: .*|[^\W\d]+:")  # "Source: a register"
SENTENCE = re.compile(r"[*†©¹²³].*|\(.*\)|(\S+ ){4,}\S+")
LONGEST_FIRST_TABLE = 2000  # rows, if a second one follows with nothing between them
SMALL = 1000  # numbers below this cannot be taken for years
WORD = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Extent:
    rows: Places
    first_below: int | None  # where the notes or the next table begin


def find_extent(body: Body) -> Extent:
    if body.height == 0:
        return Extent(np.arange(0), None)
    blank = np.logical_and.reduce([column.empty for column in body.columns])
    bare = _without_numbers(body)
    layout = blank.copy()
    for index in np.flatnonzero((bare | _starts_like_header(body)) & ~blank):
        layout[index] = _is_layout(body, index)

    rows = np.flatnonzero(~layout)
    follows_layout = np.concatenate([[False], layout[:-1]])
    after_gap = follows_layout[~layout]
    after_gap[:1] = False
    if 2 * np.count_nonzero(after_gap) > len(rows) + 1:
        after_gap[:] = False  # the whole file is double-spaced
    end = _start_of_next_table(body, rows, after_gap, bare)
    if body.numeric:
        end = _start_of_years(body, rows[:end], after_gap, bare)
        end = _start_of_notes(body, rows[:end], after_gap, bare)
    return Extent(rows[:end], int(rows[end]) if end < len(rows) else None)


def check_one_table(body: Body, rows: Places) -> None:
    """Refuse a row that may be a second table's header, with numbers for headings and no gap.

    It needs a name of its own, and two of three signs: that name is the first heading again, its
    numbers count up, and the names start afresh below it.
    """
    first = body.columns[0]
    if first.is_numeric:
        return
    names = first.cells[rows[:LONGEST_FIRST_TABLE]].tolist()
    suspects = [place for place, name in enumerate(names) if name == first.heading][:1]
    if names[0] in names[1:]:
        suspects.append(names.index(names[0], 1) - 1)
    for place in suspects:
        if not 2 <= place < len(names) - 1 or names.count(names[place]) > 1:
            continue
        signs = [
            names[place] == first.heading,
            _counts_up([column.numbers[rows[place]] for column in body.numeric]),
            names[place + 1 : place + 3] == names[:2],
        ]
        if sum(signs) >= 2:
            remedy = (
                "Move that table to a file of its own. If it is a group, make it the first row."
            )
            raise body.doubt(rows[place], f"looks like the header of a second table. {remedy}")


def _counts_up(numbers: list[float]) -> bool:
    """Whether the numbers could be headings, as 1 and 2 are, or 10 and 20, or 5, 7 and 9."""
    steps = set(np.diff(numbers).tolist())
    if len(steps) != 1 or not min(steps) > 0:
        return False
    return len(numbers) > 2 or min(steps) in (1, numbers[0])


def _without_numbers(body: Body) -> Mask:
    bare = np.ones(body.height, dtype=bool)
    for column in body.numeric:
        bare &= np.isnan(column.numbers)
    return bare


def _starts_like_header(body: Body) -> Mask:
    column = next(column for column in body.columns if column.heading != "")
    if any(column.is_typed and isinstance(column.heading, str) for column in body.numeric):
        return np.zeros(body.height, dtype=bool)
    return column.cells.astype(object) == column.heading


def _is_layout(body: Body, index: int) -> bool:
    """Whether the row is the header again, a line of units, a comment or a ruled line."""
    row = body.row(index)
    cells = [text(cell) for cell in filled(row)]
    if row == body.headings:
        return not all(map(numerals.is_number, cells))
    if index == 0 and len(row) > 1 and all(map(UNIT.fullmatch, cells)):
        return True
    return bool(DECORATION.fullmatch(cells[0])) and not numerals.has_number(cells)


def _start_of_next_table(body: Body, rows: Places, after_gap: Mask, bare: Mask) -> int:
    """The place in `rows` of the first title or header that follows an empty row."""
    for start in np.flatnonzero(after_gap):
        for place in range(start, min(start + 4, len(rows) - 1)):
            if _heads_a_table(body, rows[place], rows[place + 1], rows[0]):
                return int(start)
            if not bare[rows[place]]:
                break
    return len(rows)


def _start_of_years(body: Body, rows: Places, after_gap: Mask, bare: Mask) -> int:
    """The place in `rows` of a header or a note that has years in columns of small numbers."""
    is_large = pick(body.numeric[0].numbers, rows) >= SMALL
    place = int(is_large.argmax())
    years = _years(filled([column.cells.item(rows[place]) for column in body.numeric]))
    if place < 2 or not years:
        return len(rows)
    neighbours = np.delete(rows[: place + 2], place)
    if any((column.numbers[neighbours] >= SMALL).any() for column in body.numeric):
        return len(rows)

    start = place - 1 if bare[rows[place - 1]] else place  # a title may come first
    has_rows = place < len(rows) - 1
    # After an empty row, a lone 2024 may still be a total, or a large group among large groups.
    is_far_above = np.nansum(body.numeric[0].numbers[neighbours]) < SMALL
    if (_is_series(years) and has_rows) or (after_gap[start] and is_far_above):
        return start
    return len(rows)


def _heads_a_table(body: Body, index: int, following: int, first: int) -> bool:
    row = body.row(index)
    if len(filled(row)) < 2:
        return False
    if _is_word(row[0]) and row[0] == body.headings[0] != body.row(following)[0]:
        return True  # unless it goes on, as the group "treatment" does under "treatment"
    cells = filled([column.cells.item(index) for column in body.numeric])
    if _is_series(_years(cells)) and not _years(body.row(following)[-len(cells) :]):
        return True
    if not cells or not all(map(_is_word, cells)):
        return False
    # One word among the numbers may be a remark such as "closed", unless the layout changes too.
    return len(set(cells)) > 1 or _shape(body.row(following)) != _shape(body.row(first))


def _years(cells: Row) -> list[int]:
    """The cells as years, or nothing unless all of them could be."""
    are_years = all(re.fullmatch(numerals.YEAR, text(cell)) for cell in cells)
    return [int(text(cell)) for cell in cells] if are_years else []


def _is_series(years: list[int]) -> bool:
    steps = set(np.diff(years).tolist())
    return len(steps) == 1 and 0 < abs(steps.pop()) <= 10


def _is_word(cell: Cell) -> bool:
    if cell == UNCALCULATED or numerals.is_missing(cell) or numerals.is_number(cell):
        return False
    return numerals.answer(cell) is None and bool(WORD.search(text(cell)))


def _shape(row: Row) -> list[bool]:
    return [cell != "" for cell in row]


def _start_of_notes(body: Body, rows: Places, after_gap: Mask, bare: Mask) -> int:
    """The place in `rows` from which there is nothing but notes."""
    start = len(rows)
    for place in range(len(rows) - 1, 0, -1):
        cells = filled(body.row(rows[place]))
        first_row = body.row(rows[0])
        is_caption = _has_caption(cells) and not _has_caption(first_row)
        if bare[rows[place]]:
            if UNCALCULATED in cells or any(map(numerals.is_missing, cells[1:])):
                break
            is_note = is_caption or _is_remark(body, rows[place], after_gap[place])
        elif is_caption:
            # "Source: a register, 2024" is cut at its comma, and so seems to have a number.
            is_note = after_gap[place] or len(cells) < len(filled(first_row))
        else:
            break
        if is_note:
            start = place
    return start


def _is_remark(body: Body, index: int, after_gap: bool) -> bool:
    """Whether a last row without numbers is prose, and not a group whose values are missing."""
    cells = filled(body.row(index))
    if SENTENCE.fullmatch(text(cells[0])):
        return after_gap or len(cells) == 1
    return after_gap and all(column.empty[index] for column in body.numeric)


def _has_caption(row: Row) -> bool:
    return any(CAPTION.fullmatch(text(cell)) for cell in filled(row)[:1])
