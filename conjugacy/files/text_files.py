"""CSV and its relatives: from text to cells."""

from collections.abc import Iterator
import csv
import io
from itertools import islice, zip_longest
import re

import numpy as np

from . import numerals
from .cells import TOP_ROWS, Cells, Grid, Row, check_size, filled

SEPARATORS = "\t;,| "
LONG_TEXT = 100_000  # characters; shorter texts are read before pandas could be imported
START = 1_000_000  # characters in which the header is looked for


def read_sheets(content: bytes, file: str) -> list["TextSheet"]:
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(
            f"{file} is not a text file. Save it as CSV, or give a workbook the ending .xlsx."
        )
    text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
    lines = [line + "\n" for line in text[:START].split("\n", TOP_ROWS)[:TOP_ROWS]]
    start = "".join(lines)
    separators = [separator for separator in SEPARATORS if separator in start]
    if "\t" not in separators:
        separators.insert(0, "\t")  # which reads a single column
    return [TextSheet(file, text, lines, separator) for separator in separators]


class TextSheet:
    """A text file split at one separator."""

    name = ""

    def __init__(self, file: str, text: str, lines: list[str], separator: str) -> None:
        self.file = file
        self.text = text
        self.lines = lines
        self.separator = separator
        self.top: list[Row] = []
        self.ends: list[int] = []  # the line on which each of the top rows ends
        self.well_quoted = self._read_top(strict=True)
        if not self.well_quoted:
            self._read_top(strict=False)

    def grid(self, header: int, as_text: int | None) -> Grid:
        headings = list(self.top[header])
        shift = 1 if self._has_row_names(header) else 0
        headings = [""] * shift + headings
        named = len(headings)
        start = sum(map(len, self.lines[: self.ends[header]]))
        body = _quote_ditto_marks(self.text[start:], self.separator, named)

        columns = None
        place = None if as_text is None else as_text + shift
        if len(body) > LONG_TEXT:
            columns = self._split_quickly(body, header, named, place)
        if columns is None:
            columns = self._split(body, header, named, place)
        headings += [""] * (len(columns) - named)
        return Grid(headings, columns, named, shift)

    def _read_top(self, strict: bool) -> bool:
        self.top, self.ends = [], []
        reader = csv.reader(
            self.lines, delimiter=self.separator, skipinitialspace=True, strict=strict
        )
        try:
            for row in reader:
                self.top.append(list(map(str.strip, row)))
                self.ends.append(reader.line_num)
        except csv.Error:  # a wrong separator may trip over quotes; the right one is judged later
            return False
        return True

    def _rows(self, body: str, strict: bool) -> Iterator[list[str]]:
        lines = io.StringIO(body)
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=strict)

    def _split(self, body: str, header: int, width: int, as_text: int | None) -> list[Cells]:
        """Split any text, however uneven its rows are."""
        try:
            rows = list(self._rows(body, strict=True))
        except csv.Error:
            rows = self._rows_with_stray_quotes(body, header)
        check_size(self.file, len(rows), max(width, max(map(len, rows), default=0)))
        columns = [list(map(str.strip, cells)) for cells in zip_longest(*rows, fillvalue="")]
        columns += [[""] * len(rows)] * (width - len(columns))
        return [_column(cells, is_text=place == as_text) for place, cells in enumerate(columns)]

    def _rows_with_stray_quotes(self, body: str, header: int) -> list[list[str]]:
        """A stray quotation mark does no harm, unless it swallows the lines below it."""
        rows: list[list[str]] = []
        try:
            for row in self._rows(body, strict=False):
                if any("\n" in cell for cell in row):
                    raise csv.Error
                rows.append(row)
        except csv.Error:
            raise ValueError(
                f"Row {header + 2 + len(rows)} of {self.file} has an unclosed quotation mark "
                "or an overlong cell. Close the quotation, or delete the mark."
            ) from None
        return rows

    def _split_quickly(
        self, body: str, header: int, width: int, as_text: int | None
    ) -> list[Cells] | None:
        """Split a long text with pandas. None unless each line is one row within the header."""
        import pandas as pd

        top = self.top[header + 1 :]
        if not top or len(top[0]) > width:
            return None
        height = body.count("\n") + (0 if body.endswith("\n") else 1)
        check_size(self.file, height, width)
        samples = list(zip_longest(*top, fillvalue=""))
        samples += [()] * (width - len(samples))
        content = body.encode()

        def read(texts: list[int]) -> list[Cells]:
            frame = pd.read_csv(
                io.BytesIO(content),
                sep=self.separator,
                names=range(width),
                dtype=dict.fromkeys(texts, object),
                na_filter=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
            )
            return [np.asarray(frame[place]) for place in range(width)]

        # pandas may turn a column into numbers only where that cannot hide how they were written.
        texts = [i for i in range(width) if i == as_text or not _starts_plainly(samples[i])]
        try:
            columns = read(texts)
        except pd.errors.ParserError:
            return None
        if len(columns[0]) != height:
            return None
        spoilt = [i for i in range(width) if not _is_faithful(columns[i], samples[i])]
        return read(texts + spoilt) if spoilt else columns

    def _has_row_names(self, header: int) -> bool:
        """Whether each row starts with a name that has no heading, as R's write.table has it."""
        headings = self.top[header]
        below = (i for i in range(header + 1, len(self.top)) if filled(self.top[i]))
        places = list(islice(below, 20))
        rows = [self.top[i] for i in places]
        if not rows or any(len(row) != len(headings) + 1 for row in rows):
            return False
        names = [row[0] for row in rows]
        if len(set(names)) < len(names):
            return False

        header_line = self.lines[self.ends[header] - 1]
        lines = [self.lines[self.ends[i] - 1].rstrip("\n ") for i in places]
        quoted = all(line.startswith('"') for line in [header_line, *lines])
        counting = [str(number) for number in range(len(names) + 1)]
        numbered = names in (counting[1:], counting[:-1])  # from 1 in R, and from 0 in pandas
        if all(line.endswith(self.separator) for line in lines):
            # Most such lines merely end with a separator. R quotes its row numbers, but no others.
            return quoted and numbered and self.separator + '"' not in lines[0]
        if quoted:
            return True
        if self.separator == ",":
            return False  # the extra cell may come from a decimal comma
        is_cross_table = all(numerals.is_number(cell) for row in rows for cell in row[1:])
        return numbered or (is_cross_table and not numerals.has_number(names))


def _column(cells: list[str], is_text: bool) -> Cells:
    """A column of plain counts becomes numbers at once, as it does in a long text."""
    if not is_text and all(map(str.isdecimal, cells)) and 0 < max(map(len, cells), default=0) < 16:
        return np.array(list(map(int, cells)))
    return np.array(cells, dtype=object)


def _starts_plainly(sample: Row) -> bool:
    if numerals.marked(sample):
        return numerals.has_number(sample) and numerals.proven_mark(sample) == "."
    return numerals.has_number(sample)


def _is_faithful(column: Cells, sample: Row) -> bool:
    if column.dtype.kind == "f":
        return numerals.mark_of_table([sample]) == "." and bool(np.isfinite(column).all())
    if column.dtype.kind == "O":
        return isinstance(column[0], str)
    return column.dtype.kind == "i"


def _quote_ditto_marks(body: str, separator: str, width: int) -> str:
    """Put quotes around each lone " that means "as above", so that it opens no quotation."""
    edge = re.escape(separator) + r"\n"
    lone = rf'"(?<![^{edge}]")(?![^{edge}])'
    if '"' not in body or not re.search(lone, body):
        return body

    def mended(found: re.Match[str]) -> str:
        if found[0] != '"':
            return found[0]
        line_start = body.rfind("\n", 0, found.start()) + 1
        line_end = body.find("\n", found.start())
        line = body[line_start:line_end] if line_end >= 0 else body[line_start:]
        following = body.find('"', found.end())
        is_closed = following >= 0 and body[following - 1] not in separator + "\n"
        is_ditto = line.count(separator) == width - 1 and not is_closed
        return '""""' if is_ditto else '"'

    quotation = rf'"(?<![^{edge}]")(?=[^{edge}])(?:[^"]|"")*+"'
    return re.sub(f"{quotation}|{lone}", mended, body)
