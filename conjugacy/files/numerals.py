"""From cells to numbers, whichever way the decimal mark and the thousands are written."""

from collections.abc import Iterable
import math
import re
from typing import Any
import unicodedata

MISSING = {"", "na", "n/a", "n.a.", "#n/a", "#nv", "<na>", "nan", "null", "none", "-", "–", "—"}
NUMERAL = {
    mark: re.compile(rf"[+-]?(\d+|[1-9]\d?\d?([{other} '’]\d\d\d)+|(?=[{mark}]\d))([{mark}]\d*)?(e[+-]?\d+)?")
    for mark, other in (".,", ",.")
}


def value(cell: Any, mark: str) -> float | None:
    """The cell's number with `mark` as the decimal mark; NaN if it is missing, None if it is no number."""
    if not isinstance(cell, str):
        return float(cell) if type(cell) in (int, float) else None
    text = unicodedata.normalize("NFKC", cell).strip().lower().replace("−", "-")
    if text in MISSING:
        return math.nan
    if not NUMERAL[mark].fullmatch(text):
        return None
    number = float(re.sub(rf"[^\de+\-{mark}]", "", text).replace(",", "."))
    return number if math.isfinite(number) else None


def proven_mark(cells: Iterable[Any]) -> str | None:
    """The decimal mark of the cells that can be read in one way only, such as 0,5 or 12.25, if they agree."""
    proven = set()
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            marks = [mark for mark in NUMERAL if value(cell, mark) is not None]
            if len(marks) == 1:
                proven.add(marks[0])
    return proven.pop() if len(proven) == 1 else None
