"""What is done, what is open and what comes next, from the notebooks saved in a folder."""

from dataclasses import dataclass
from html import unescape
from pathlib import Path
import re

from ..course import material
from ..tutor import saved
from ..tutor.saved import SavedNotebook
from ..tutor.stored import CORRECT, NOT_ATTEMPTED
from ..views.tables import inert
from . import places, standing
from .record import Record

MOST_LISTED = 4  # open questions of one exercise
TRAINER = "notebooks/10_practice.ipynb"


@dataclass(frozen=True)
class Copy:
    """One saved notebook of the student's."""

    path: Path
    notebook: SavedNotebook

    @property
    def open(self) -> list[str]:
        outcomes = self.notebook.outcomes.items()
        return [question for question, outcome in outcomes if outcome.status != CORRECT]

    @property
    def right(self) -> int:
        return len(self.notebook.outcomes) - len(self.open)

    @property
    def tried(self) -> int:
        return sum(outcome.status != NOT_ATTEMPTED for outcome in self.notebook.outcomes.values())


@dataclass(frozen=True)
class Exercise:
    title: str
    chapter: str  # the one to read first, if the route has one
    copy: Copy | None  # the one in which she has come furthest
    lacking: int = 0  # checks that the course's version has, and her copy has not

    @property
    def is_begun(self) -> bool:
        return self.copy is not None and self.copy.tried > 0

    @property
    def is_open(self) -> bool:
        return self.copy is not None and bool(self.copy.open)

    def link(self) -> str:
        return places.link(self.title, self.copy.path) if self.copy else inert(self.title)

    def row(self) -> list[str]:
        if self.copy is None:
            return [self.link(), "", "not in your folder"]
        score = f"{self.copy.right} of {len(self.copy.notebook.outcomes)}"
        if not self.is_begun:
            return [self.link(), score, "not begun"]
        state = f"open: {_some(self.copy.open)}" if self.is_open else "✓ done"
        if self.lacking:
            state += f" (a fresh copy has {self.lacking} more)"
        return [self.link(), score, inert(state)]


def _some(questions: list[str]) -> str:
    listed = ", ".join(questions[:MOST_LISTED])
    return f"{listed}, …" if len(questions) > MOST_LISTED else listed


class Progress:
    def __init__(self, folder: Path) -> None:
        self._folder, self._route = folder, places.route()
        copies, self.unreadable = _read_all(folder)
        self.exercises = _exercises(copies, self._route)
        record = Record(folder)
        self.standings = standing.standings(record.results())
        self._note = record.note

    def _repr_html_(self) -> str:
        blocks = [f"<p><strong>Next:</strong> {self._next_step()}</p>"]
        if any(exercise.is_begun for exercise in self.exercises):
            rows = [exercise.row() for exercise in self.exercises]
            blocks.append(standing.html_table(["Exercise", "Checks correct", "State"], rows))
        else:
            blocks.append("<p>No answer to an exercise has been saved yet.</p>")
        if self.standings:
            blocks.append(standing.standings_html(self.standings, self._route, self._folder))
        if self.unreadable:
            names = ", ".join(str(path.relative_to(self._folder)) for path in self.unreadable)
            blocks.append(f"<p>These cannot be read, and are left out: {inert(names)}.</p>")
        if self._note:
            blocks.append(f"<p>{inert(self._note)}</p>")
        return "".join(blocks)

    def __repr__(self) -> str:
        lines = re.sub("</p>|</tr>", "\n", self._repr_html_())
        columns = re.sub("</t[dh]><t[dh][^>]*>", " | ", lines)
        return unescape(re.sub("<[^>]*>", "", columns)).strip()

    def _next_step(self) -> str:
        exercise = next((exercise for exercise in self.exercises if exercise.is_open), None)
        if exercise is None:
            return self._after_the_exercises()
        if exercise.is_begun:
            return f"go on with exercise {exercise.link()}"
        begun_chapters = {other.chapter for other in self.exercises if other.is_begun}
        if exercise.chapter and exercise.chapter not in begun_chapters:
            chapter = self._route.chapter_link(exercise.chapter, self._folder)
            return f"read chapter {chapter}, and then work exercise {exercise.link()}"
        return f"work exercise {exercise.link()}"

    def _after_the_exercises(self) -> str:
        if not any(exercise.copy for exercise in self.exercises):
            return "get the exercises with <code>course start</code>, since this folder has none."
        path = self._folder / TRAINER
        trainer = places.link("the trainer", path) if path.is_file() else "<code>practice()</code>"
        weak = [found.topic for found in self.standings if found.needs_work]
        topic = f" the topic “{inert(weak[0])}”" if weak else ""
        return f"practise{topic} with {trainer}. Every exercise in your folder is done."


def _read_all(folder: Path) -> tuple[list[Copy], list[Path]]:
    """Her notebooks with checks, in the folder and one level down; and the unreadable files."""
    copies, unreadable = [], []
    for path in sorted([*folder.glob("[!.]*.ipynb"), *folder.glob("[!.]*/[!.]*.ipynb")]):
        try:
            notebook = saved.read(path.read_bytes())
        except (OSError, ValueError):
            unreadable.append(path)
            continue
        if notebook.outcomes and not notebook.is_reading:
            copies.append(Copy(path, notebook))
    return copies, unreadable


def _exercises(copies: list[Copy], route: places.Route) -> list[Exercise]:
    """Those of the route in its order, and then any others that she has, such as a lecturer's."""
    in_course = saved.read_folder(material.root() / "exercises")
    originals = {path.stem: notebook for path, notebook in in_course.items()}
    exercises, others = [], copies
    for name, title in route.exercises.items():
        original = originals.get(name)
        own = [copy for copy in others if _is_copy(copy, name, original)]
        others = [copy for copy in others if copy not in own]
        best = _furthest(own, name)
        lacking = original.outcomes.keys() - best.notebook.outcomes if original and best else ()
        exercises.append(Exercise(title, route.chapter_before[name], best, len(lacking)))

    others = [copy for copy in others if copy.notebook.is_exercise]
    while others:
        name, notebook = others[0].path.stem, others[0].notebook
        own = [copy for copy in others if _is_copy(copy, name, notebook)]
        others = [copy for copy in others if copy not in own]
        title = notebook.title.removeprefix("Exercise ") or name
        exercises.append(Exercise(title, "", _furthest(own, name)))
    return exercises


def _is_copy(copy: Copy, name: str, original: SavedNotebook | None) -> bool:
    if re.sub(r"_v\d+(?=_|$)", "", copy.path.stem) == name or copy.path.stem == name:
        return True
    return original is not None and copy.notebook.is_copy_of(original)


def _furthest(copies: list[Copy], name: str) -> Copy | None:
    """Among equals, the one with most checks, and then the one that has kept its name."""

    def reach(copy: Copy) -> tuple[int, int, int, bool]:
        return copy.right, copy.tried, len(copy.notebook.outcomes), copy.path.stem == name

    return max(copies, key=reach, default=None)
