"""Read a Markdown source into proofread cells, with its story's facts."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
import re

import jupytext
from nbformat import NotebookNode

from . import CourseError, cells, freshness, leaks, story
from .proofread import proofread


@dataclass
class Source:
    path: Path
    cells: list[NotebookNode]
    fingerprints: dict[str, str]  # of this file and of those that it continues, as they were read
    facts: list[story.Fact] = field(default_factory=list)

    @property
    def is_exercise(self) -> bool:
        return self.path.parent.name == "solutions"


def facts(path: Path) -> dict[str, object]:
    """The facts of a source's story, as `use_story` gets them."""
    return {fact.name: fact.value for fact in read(path).facts}


def read(path: Path, continued_by: tuple[Path, ...] = ()) -> Source:
    try:
        return _read(path.absolute(), continued_by)
    except CourseError as error:
        raise CourseError(f"in {path.name}, {error}") from error


def _read(path: Path, continued_by: tuple[Path, ...]) -> Source:
    number = re.match("[0-9]+", path.name)
    if not number:
        raise CourseError(f"the file's name needs a number, as in 51_{path.name}.")
    content = path.read_bytes()
    fingerprints = {f"{path.parent.name}/{path.name}": freshness.fingerprint(content)}
    source = Source(path, _cells(content), fingerprints)
    proofread(source.cells, solution=source.is_exercise)

    for index, cell in enumerate(source.cells):
        cell.id = f"cell-{index}"  # Jupytext draws new ones on each read
        if "continues" in cell.metadata:
            _continue(source, cell, continued_by)
        if "story" in cells.tags(cell):
            source.facts += story.facts_in(cell)
    for name, count in Counter(fact.name for fact in source.facts).items():
        if count > 1:
            raise CourseError(f"the story states {name} more than once.")
    if not source.is_exercise:
        leaks.check_lecture(source.cells)
        return source
    leaks.check_exercise(source.cells)
    _refuse_hidden_tables(source)
    if source.facts:
        story.hand_to_checks(source.cells, int(number[0]), source.facts)
    return source


def _cells(content: bytes) -> list[NotebookNode]:
    try:
        text = content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise CourseError(
            'the text is not in UTF-8. In your editor, choose "Save as" with that encoding.'
        ) from error
    try:
        return jupytext.reads(text, "md:myst").cells
    except Exception as error:  # Jupytext passes on the errors of YAML and of nbformat
        cause = str(error).partition("\n")[0]
        raise CourseError(
            f"the tags or the front matter cannot be read: {cause}. Tags are written "
            'exactly so: +++ {"tags": ["worked"]} before prose, and :tags: [answer] in code.'
        ) from error


def _refuse_hidden_tables(source: Source) -> None:
    """The solution runs in solutions/, and the student's copy in exercises/."""
    code = [cell for cell in source.cells if cell.cell_type == "code"]
    shown = "\n".join(cell.source for cell in code if not cells.is_secret(cell))
    for table in source.path.parent.glob("*.csv"):
        is_read = f'"{table.name}"' in shown or f"'{table.name}'" in shown
        if is_read and not (source.path.parents[1] / "exercises" / table.name).exists():
            raise CourseError(f"students' code reads {table.name}. Copy it into exercises/ too.")


def _continue(source: Source, cell: NotebookNode, continued_by: tuple[Path, ...]) -> None:
    """Begin a story cell with the facts of the source that it continues."""
    name = str(cell.metadata.pop("continues"))
    root = source.path.parents[1]
    found = [path for path in freshness.sources(root) if name in (path.stem, path.name)]
    if not found:
        raise CourseError(f"the story continues {name}, but there is no such source.")
    path = found[-1]  # of a lecture and an exercise with one name, the exercise
    chain = (*continued_by, source.path)
    if path in chain:
        raise CourseError(f"the story continues {name}, which leads back to itself.")
    earlier = read(path, chain)
    known = {fact.name: fact.assignment for fact in earlier.facts}
    if not known:
        raise CourseError(f"the story continues {name}, which has no story cell.")
    wanted = cell.metadata.pop("only", list(known))
    if not isinstance(wanted, list) or not all(str(fact) in known for fact in wanted):
        raise CourseError(f":only: takes a list from the facts of {name}: [{', '.join(known)}].")
    cell.source = "\n".join([*(known[fact] for fact in wanted), cell.source]).strip()
    source.fingerprints |= earlier.fingerprints
