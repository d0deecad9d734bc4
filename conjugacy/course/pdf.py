"""Markdown to PDF, through pandoc and Typst, with no network and no TeX."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
import json
from pathlib import Path
import subprocess
from types import ModuleType

from . import CourseError

HERE = Path(__file__).parent
DIALECT = "gfm-tex_math_gfm-autolink_bare_uris-gfm_auto_identifiers+smart"


def require(command: str, library: str) -> ModuleType:
    """A library of the "handouts" extra, which a plain install leaves out."""
    try:
        return import_module(library)
    except ImportError as error:
        raise CourseError(
            'this needs the "handouts" extra. In the clone, run: uv run --extra handouts '
            f'course {command} (or: pip install ".[handouts]")'
        ) from error


def is_available() -> bool:
    return all(find_spec(library) for library in ("pypandoc", "typst"))


class Typesetter:
    """Two steps, so that a text which stands in several documents is converted once.

    Pictures are looked for in `folder`. `convert` may be called from several threads.
    """

    def __init__(self, folder: Path, command: str) -> None:
        self.folder = folder
        self._pandoc = require(command, "pypandoc").get_pandoc_path()
        self._typst = require(command, "typst")
        self._style = (HERE / "paper.typ").read_text("utf-8")

    def convert(self, markdown: str, name: str) -> str:
        """Markdown as Typst markup. What paper would lose is an error, which cites `name`."""
        command = [
            self._pandoc,
            f"--from={DIALECT}",
            "--to=typst",
            "--fail-if-warnings",
            f"--lua-filter={HERE / 'paper.lua'}",
        ]
        done = subprocess.run(
            command, input=markdown, cwd=self.folder, capture_output=True, encoding="utf-8"
        )
        if done.returncode:
            raise CourseError(f"{name} cannot be typeset whole: {done.stderr.strip()}")
        return done.stdout

    def pdf(self, parts: Sequence[str], name: str) -> bytes:
        """One document from converted parts, each of which begins on a new page."""
        return self._run(self._typst.compile, "\n#pagebreak()\n".join(parts), name)

    def last_page_filled(self, part: str, name: str) -> float:
        """How much of its last page a converted part fills, from 0 to 1."""
        query = partial(self._typst.query, selector="<filled>", field="value", one=True)
        return json.loads(self._run(query, f"{part}\n#end-mark", name))

    def _run[T](self, action: Callable[..., T], markup: str, name: str) -> T:
        source = self.folder / "sheet.typ"
        source.write_text(self._style + markup, "utf-8")
        try:
            return action(source, root=self.folder, ignore_system_fonts=True)
        except self._typst.TypstError as error:
            raise CourseError(f"{name} cannot be typeset: {error}") from error
