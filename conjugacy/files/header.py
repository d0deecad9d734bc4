"""Find the header: the sheet, the row and the place that hold a column's name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
import unicodedata

from .cells import HEADER_WITHIN, Row, Sheet, filled, folded, text
from .numerals import has_number


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    row: int  # counted from 0

    @property
    def cells(self) -> Row:
        return self.sheet.top[self.row]

    @property
    def width(self) -> int:
        return len(filled(self.cells))

    @property
    def next_row(self) -> Row:
        return next(filter(filled, self.sheet.top[self.row + 1 :]), [])


def find_header(sheets: Sequence[Sheet], name: str, file: str) -> Header:
    best = [_likeliest(list(_rows_with(name, sheet))) for sheet in sheets]
    found = [header for header in best if header]
    if not found:
        raise ValueError(f"{file} has no column {name!r}. {_headings(sheets)}")
    names = list(dict.fromkeys(header.sheet.name for header in found))
    if len(names) > 1:
        raise ValueError(
            f"{file} is ambiguous: the sheets {names} each have a column {name!r}. Pass sheet=."
        )
    return max(found, key=_fit_of_separator)


def find_place(header: Header, name: str, file: str) -> int:
    places = [i for i, cell in enumerate(header.cells) if folded(cell) == folded(name)]
    if len(places) > 1:
        places = [i for i in places if header.cells[i] == name]
    if len(places) != 1:
        raise ValueError(
            f"{file} is ambiguous: it has several columns called {name!r}. Rename one."
        )
    return places[0]


def _rows_with(name: str, sheet: Sheet) -> Iterator[Header]:
    wanted = folded(name)
    first_word = wanted.split()[0]
    for number, row in enumerate(sheet.top[:HEADER_WITHIN]):
        if first_word not in unicodedata.normalize("NFKC", " ".join(map(str, row))).casefold():
            continue  # the quick way to rule most rows out
        header = Header(sheet, number)
        if wanted in map(folded, row) and not _is_data(header) and not _is_sentence(header):
            yield header


def _is_data(header: Header) -> bool:
    """Whether the row has numbers and goes on from a row above that is as wide."""
    if header.row == 0 or not has_number(header.cells):
        return False
    above = filled(header.sheet.top[header.row - 1])
    return len(set(above)) >= max(header.width, 2)


def _is_sentence(header: Header) -> bool:
    """Whether spaces have merely cut a line into words."""
    if header.sheet.separator != " ":
        return False
    has_other_separator = any(sign in text(cell) for cell in header.cells for sign in ",;|")
    rows_fit = len(filled(header.next_row)) - header.width in (0, 1)
    return has_other_separator or not rows_fit or not has_number(header.next_row)


def _likeliest(candidates: list[Header]) -> Header | None:
    """The first row that heads a table, or else the widest: a title may repeat a column's name."""
    in_words = [header for header in candidates if not has_number(header.cells)]
    for header in in_words or candidates:
        rows_fit = len(filled(header.next_row)) <= header.width + 1
        is_title = header.width == 1 and header.next_row[:1] != ["1"]  # R numbers its rows
        if not is_title and rows_fit and has_number(header.next_row):
            return header
    return max(candidates, key=lambda header: header.width, default=None)


def _fit_of_separator(header: Header) -> tuple[int, bool, int]:
    return header.width, header.sheet.well_quoted, len(header.cells)


def _headings(sheets: Sequence[Sheet]) -> str:
    """Name the columns that exist, for an error message."""
    best: dict[str, Row] = {}
    splitting = set()  # the separators that give several headings
    for sheet in sheets:
        headings = _guess_headings(sheet)
        if len(headings) > 1:
            splitting.add(sheet.separator)
        if len(headings) > len(best.get(sheet.name, [])):
            best[sheet.name] = headings
    lists = []
    for name, headings in best.items():
        listed = ", ".join(repr(text(cell)) for cell in headings[:50])
        lists.append(f"{listed} (sheet {name!r})" if name else listed)
    if not lists:
        return "It has no row of headings."
    advice = " If a heading or a name has spaces, put semicolons between the cells."
    return f"Its columns: {'; '.join(lists)}.{advice if splitting == {' '} else ''}"


def _guess_headings(sheet: Sheet) -> Row:
    """Of the rows above the numbers, the widest, and among those the lowest."""
    best: Row = []
    for number, row in enumerate(sheet.top[:HEADER_WITHIN]):
        cells = filled(row)
        if best and has_number(cells) and len(cells) <= len(best) + 1:
            break
        if len(cells) >= len(best) and not _is_sentence(Header(sheet, number)):
            best = cells
    return best
