"""From cells to numbers, whichever way the decimal mark and the thousands are written."""

from collections.abc import Collection, Iterable
import math
import re
import unicodedata

from .cells import Cell, Row

MISSING = {"", "na", "n/a", "n.a", "#n/a", "#nv", "<na>", "nan", "null", "none"}
NO_VALUE = "-–—.:…"  # registers put such signs where they have no number
ANSWERS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
OTHER_MARK = {".": ",", ",": "."}
NUMERAL = {
    mark: re.compile(
        rf"[+-]?(\d+|[1-9]\d?\d?([{other} '’]\d\d\d)+|(?=[{mark}]\d))([{mark}]\d*)?(e[+-]?\d+)?"
    )
    for mark, other in OTHER_MARK.items()
}
PLAIN_NUMERAL = {mark: re.compile(rf"-?\d{{1,20}}(?:[{mark}]\d+)?") for mark in OTHER_MARK}
WITHOUT_THOUSANDS = {
    mark: str.maketrans(mark, ".", f"{other} '’") for mark, other in OTHER_MARK.items()
}
MONTH = r"(0?[1-9]|1[0-2])"
YEAR = r"(19|20)\d\d"
DATE = re.compile(rf"([0-2]?\d|3[01]|{YEAR})\.{MONTH}|{MONTH}\.([0-3]\d|{YEAR})")
ROW_NUMBER = re.compile(r"\d+[.,]")


def value(cell: Cell, mark: str) -> float | None:
    """The cell's number, given the decimal mark; NaN if it is missing, None if it is no number."""
    if not isinstance(cell, str):
        return float(cell)
    if PLAIN_NUMERAL[mark].fullmatch(cell):
        return float(cell.replace(",", "."))
    text = cell.strip().lower()
    if not text.isascii():
        if any(unicodedata.category(sign) == "No" for sign in text):
            return None  # a footnote's ² or a ½, which the next line would turn into digits
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if is_missing(text):
        return math.nan
    if not NUMERAL[mark].fullmatch(text):
        return None
    number = float(text.translate(WITHOUT_THOUSANDS[mark]))
    return number if math.isfinite(number) else None


def answer(cell: Cell) -> float | None:
    """1 for TRUE or yes, 0 for FALSE or no, and None for anything else."""
    return ANSWERS.get(cell.strip().lower()) if isinstance(cell, str) else None


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().strip(NO_VALUE).lower() in MISSING


def is_number(cell: Cell) -> bool:
    if not isinstance(cell, str) or cell.isdecimal():
        return True
    if cell[:1].isalpha() or is_missing(cell):
        return False
    return value(cell, ".") is not None or value(cell, ",") is not None


def has_number(row: Row) -> bool:
    return any(map(is_number, row))


def marked(cells: Iterable[Cell]) -> list[str]:
    """The cells that have a point or a comma."""
    return [cell for cell in cells if isinstance(cell, str) and ("." in cell or "," in cell)]


def proven_mark(cells: Iterable[Cell]) -> str | None:
    """The decimal mark of the first cell that can be read in one way only, such as 0,5 or 12.25."""
    for cell in marked(cells):
        marks = [mark for mark in NUMERAL if value(cell, mark) is not None]
        if len(marks) == 1 and not ROW_NUMBER.fullmatch(cell):
            return marks[0]
    return None


def mark_of_table(columns: Iterable[Collection[Cell]]) -> str | None:
    """The decimal mark that the columns prove, if they agree. Dates such as 12.03 prove nothing."""
    proven = {proven_mark(cells) for cells in columns if not _could_be_dates(cells)} - {None}
    return proven.pop() if len(proven) == 1 else None


def usual_mark(separator: str) -> str | None:
    """Commas between cells go with decimal points, and semicolons with decimal commas."""
    return {",": ".", ";": ","}.get(separator)


def doubtful(cells: Collection[Cell], separator: str) -> str | None:
    """The first cell that could have either decimals or thousands, where no mark is proven."""
    mark = usual_mark(separator)
    numbers = [cell for cell in marked(cells) if is_number(cell)]
    for cell in numbers:
        if ROW_NUMBER.fullmatch(cell):
            continue
        if mark is None or mark not in cell:
            return cell
    # A format with decimals writes 12 beside 980, or 12.000 beside 980.000, but never a mixture.
    padded = [cell for cell in numbers if cell.endswith("0")]
    if padded and sum(map(is_number, cells)) > len(numbers):
        return padded[0]
    return None


def likely_mark(cells: Collection[Cell], separator: str) -> str:
    """The best guess at a column's mark: good enough to add rows up, but never for a result."""
    proven = proven_mark(cells)
    if proven:
        return proven
    cell = doubtful(cells, separator)
    if cell is None:
        return usual_mark(separator) or "."
    return "," if "." in cell else "."


def _could_be_dates(cells: Collection[Cell]) -> bool:
    return all(DATE.fullmatch(str(cell)) for cell in cells if is_number(cell))
