"""From a file to its sheets: every way in which it could be read as a table."""

from collections.abc import Sequence
import os
from pathlib import Path

from ..maths import validate
from . import text_files, workbooks
from .cells import Sheet

MOST_BYTES = 50_000_000
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
OTHER_FORMATS = (".xlsb", ".numbers")


def existing_file(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            f'path must be a file name such as "data.csv", but got {validate.shown(path)}.'
        )
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file {str(path)!r}. Relative paths start in {Path.cwd()}."
        )
    return file


def read_sheets(file: Path, sheet: str | None) -> Sequence[Sheet]:
    """The workbook's sheets, or only the one asked for; or the text, split at each separator."""
    ending = file.suffix.lower()
    if ending in OTHER_FORMATS:
        raise ValueError(
            f"{file.name} is in a format that cannot be read here. Save it as xlsx or CSV."
        )
    content = _content(file)
    if ending in WORKBOOKS:
        return workbooks.read_sheets(content, file.name, sheet)
    if sheet is not None:
        raise ValueError(f"{file.name} has no sheet {sheet!r}. Its sheets: none.")
    return text_files.read_sheets(content, file.name)


def _content(file: Path) -> bytes:
    size = file.stat().st_size
    if size > MOST_BYTES:
        raise ValueError(
            f"{file.name} has {size / 1e6:.1f} MB; the limit is {MOST_BYTES / 1e6:.0f} MB."
        )
    try:
        return file.read_bytes()
    except OSError as error:
        raise type(error)(
            f"{file.name} cannot be opened ({error.strerror}). "
            "Close it in any other program, and check that you may read it."
        ) from error
