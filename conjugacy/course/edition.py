"""Which notebooks a student edition has, and what is taken out of them."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
import re

import nbformat
from nbformat import NotebookNode

from . import CourseError, cells, freshness, links

START = "notebooks/00_start_here.ipynb"
# In a row of the route: a link, its minutes, and the comma before the next one.
STOP = re.compile(links.LINK.pattern + r"(?: \(\d+\))?(?:, )?")


@dataclass(frozen=True)
class Choice:
    """Exercises go by their file names, without the suffix."""

    exercises: list[str]
    brought: list[str]  # those among them that were not asked for, but are continued
    solutions: list[str]


def exercises_of(root: Path) -> list[str]:
    return sorted(path.stem for path in root.glob("exercises/[0-9]*.ipynb"))


def choose(root: Path, only: str | None, solutions: str | None) -> Choice:
    everything = exercises_of(root)
    asked = everything if only is None else _picked("--only", only, everything)
    exercises = sorted({earlier for name in asked for earlier in _with_continued(root, name)})
    released = _picked("--solutions", solutions, exercises) if solutions else []
    return Choice(exercises, [name for name in exercises if name not in asked], released)


def _picked(option: str, listed: str, names: list[str]) -> list[str]:
    """The names that a list such as "1,2,11_seeds" picks."""
    return sorted({_meant(option, word.strip(), names) for word in listed.split(",")})


def _meant(option: str, word: str, names: list[str]) -> str:
    """A lecturer's exercise may share its number with one of ours, and then needs its name."""
    if word in names:
        return word
    meant = [name for name in names if _number(name) == _plain(word)]
    if not meant:
        known = ",".join(map(_number, names))
        raise CourseError(f"{option} has {word!r}, but takes some of these numbers: {known}")
    if len(meant) > 1:
        raise CourseError(f"{option} has {word!r}, which is ambiguous. Write {' or '.join(meant)}.")
    return meant[0]


def _number(name: str) -> str:
    return _plain(re.split(r"\D", name)[0])


def _plain(number: str) -> str:
    return re.sub(r"^0+(?=\d)", "", number)


def _with_continued(root: Path, name: str) -> list[str]:
    """The build has recorded every source that this exercise takes its story from."""
    notebook = nbformat.read(root / "exercises" / f"{name}.ipynb", 4)
    sources = map(Path, notebook.metadata.conjugacy.sources)
    return [source.stem for source in sources if source.parent.name == "solutions"]


def data_files(root: Path, choice: Choice) -> dict[str, bytes]:
    """A table among the solutions goes out only with a released solution that names it."""
    tables = [*root.glob("notebooks/[!.]*.csv"), *root.glob("exercises/[!.]*.csv")]
    sources = [(root / "solutions" / f"{name}.md").read_text("utf-8") for name in choice.solutions]
    words = set(re.findall(r"[\w.-]+\.csv", "\n".join(sources)))
    tables += [path for path in root.glob("solutions/*.csv") if path.name in words]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(tables)}


def notebooks(root: Path, choice: Choice) -> dict[str, NotebookNode]:
    names = [f"notebooks/{path.name}" for path in sorted(root.glob("notebooks/[0-9]*.ipynb"))]
    names += [f"exercises/{name}.ipynb" for name in choice.exercises]
    names += [f"solutions/{name}.ipynb" for name in choice.solutions]
    present = {*names, *data_files(root, choice)}
    return {name: _for_students(nbformat.read(root / name, 4), name, present) for name in names}


def as_file(notebook: NotebookNode) -> bytes:
    return (nbformat.writes(notebook) + "\n").encode()


def _for_students(notebook: NotebookNode, name: str, present: Container[str]) -> NotebookNode:
    # Speaker notes and projected cells are the lecturer's, and may give answers away.
    notebook.cells = [cell for cell in notebook.cells if not cells.is_for_lecturer(cell)]
    if name == START:
        _shorten_route(notebook, present)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = links.only_to(present, cell.source, name)
    # A solution's fingerprint is left out too, so that mending it makes no exercise look newer.
    notebook.metadata.conjugacy = {}
    notebook.metadata.conjugacy.built = freshness.digest(notebook)
    return notebook


def _shorten_route(start: NotebookNode, present: Container[str]) -> None:
    for cell in start.cells:
        if cell.cell_type == "markdown":
            lines = cell.source.splitlines(keepends=True)
            cell.source = "".join(_shortened(line, present) for line in lines)
        elif cell.source.strip() == "progress()":  # its saved advice follows the whole route
            cell.update(outputs=[], execution_count=None)


def _shortened(line: str, present: Container[str]) -> str:
    """A row of the route without its absent exercises, or nothing if the day is then empty."""
    if not line.startswith("|") or not STOP.search(line):
        return line

    def kept(stop: re.Match[str]) -> str:
        [destination] = links.destinations(stop[0], START)
        return stop[0] if destination in present else ""

    row = re.sub(r",\s*\|", " |", STOP.sub(kept, line))
    return row if STOP.search(row) else ""
