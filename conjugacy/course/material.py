"""Where the notebooks are, and how to write one safely."""

import json
import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
CLONE_PARTS = ("pyproject.toml", "helpers.py", "conjugacy", "notebooks")


def checkout() -> Path | None:
    """The clone that the user is in, or else the one that holds this package."""
    for folder in (Path.cwd(), *Path.cwd().parents, PACKAGE.parent):
        if all((folder / part).exists() for part in CLONE_PARTS):
            return folder
    return None


def root() -> Path:
    """The folder that holds exercises/ and notebooks/. A wheel has them inside the package."""
    return checkout() or PACKAGE


def work_folder() -> Path:
    clone = checkout()
    return clone / "my_work" if clone and clone in Path.cwd().parents else Path("my_work")


def write_whole(path: Path, content: bytes) -> None:
    """Write under another name first, so that an interruption leaves no half-written file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, value: object) -> None:
    write_whole(path, json.dumps(value, indent=1).encode())


def beside(path: Path) -> Path:
    """The first of name_v2.ipynb, name_v3.ipynb, … that is free."""
    version = 2
    while os.path.lexists(free := path.with_stem(f"{path.stem}_v{version}")):
        version += 1
    return free
