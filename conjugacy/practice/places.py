"""The student's folder, and the route through the course."""

from dataclasses import dataclass
import json
import os
from pathlib import Path
import re
from urllib.parse import quote

from ..course import material
from ..views.tables import inert

START = Path("notebooks/00_start_here.ipynb")
START_SOURCE = START.with_suffix(".md")
LINK = re.compile(r"\[(?P<title>[^]]+)\]\((?P<folder>\.\./exercises/)?(?P<name>[^/)]+)\.ipynb\)")


def own_folder() -> Path:
    """The folder that `course start` laid out around this notebook, or else the notebook's own."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if os.path.isfile(folder / ".originals.json") or os.path.isfile(folder / START):
            return folder
    return here


def practice_folder() -> Path:
    """Never among a clone's originals, where the build would put a record on the start page."""
    folder = own_folder()
    return folder / "my_work" if (folder / START_SOURCE).is_file() else folder


@dataclass(frozen=True)
class Route:
    """Notebooks go by their file names, without the suffix."""

    chapters: dict[str, str]  # the titles of all that the start page links to
    exercises: dict[str, str]  # their titles, in the order of the route
    chapter_before: dict[str, str]  # for each exercise

    def chapter_title(self, name: str) -> str:
        return self.chapters.get(name, name)

    def chapter_link(self, name: str, folder: Path) -> str:
        """A link, or only the title if the folder lacks that chapter."""
        path = folder / "notebooks" / f"{name}.ipynb"
        title = self.chapter_title(name)
        return link(title, path) if path.is_file() else inert(title)


def route() -> Route:
    """The route stands once, as the links in the tables of the course's start page."""
    page = _start_page()
    chapters = {stop["name"]: stop["title"] for stop in LINK.finditer(page) if not stop["folder"]}
    found = Route(chapters, {}, {})
    rows = [line for line in page.splitlines() if line.startswith("|")]
    chapter = ""
    for stop in LINK.finditer("\n".join(rows)):
        if stop["folder"]:
            found.exercises[stop["name"]] = stop["title"]
            found.chapter_before[stop["name"]] = chapter
        else:
            chapter = stop["name"]
    return found


def _start_page() -> str:
    """From its source where there is one, since the build may be about to replace the notebook."""
    source = material.root() / START_SOURCE
    if source.is_file():
        return source.read_text("utf-8")
    cells = json.loads((material.root() / START).read_bytes())["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells)


def link(text: str, path: Path) -> str:
    """Relative to the running notebook, which is how JupyterLab opens it in a tab of its own."""
    relative = Path(os.path.relpath(path)).as_posix()
    return f'<a href="{quote(os.fsencode(relative))}">{inert(text)}</a>'
