"""Copies of an edition's notebooks for Google Colab, whose first cell installs the edition."""

from collections.abc import Iterable, Mapping
import copy
from pathlib import PurePosixPath
import posixpath
from urllib.parse import quote

from nbformat import NotebookNode, v4

from . import edition, links
from .repository import Repository

INSTALL = """\
# Run this cell first, in each new session: it installs the course.
# To keep your work, choose File > Save a copy in Drive.
import subprocess
import sys

edition = {requirement!r}
pip = [sys.executable, "-m", "pip", "install", "--no-deps", edition]
installed = subprocess.run(pip, capture_output=True, text=True)
if installed.returncode:
    raise RuntimeError(installed.stderr)

from conjugacy.course.hosted import prepare

prepare()"""
WHAT_DIFFERS = (
    "**On Colab** there is no folder of your own and no `course` command. `progress()` cannot see "
    "the notebooks in your Drive, and the trainer forgets your results when a session ends."
)


def names_for(originals: Iterable[str]) -> dict[str, str]:
    """Where each notebook's copy goes. All share one folder, so a name may be taken already."""
    names: dict[str, str] = {}
    for original in map(PurePosixPath, originals):
        name = f"colab/{original.name}"
        if name in names.values():
            kind = original.parent.name.removesuffix("s")
            name = f"colab/{original.stem}_{kind}.ipynb"
        names[str(original)] = name
    return names


def copies(notebooks: Mapping[str, NotebookNode], repository: Repository) -> dict[str, bytes]:
    names = names_for(notebooks)

    def address_of(original: str) -> str:
        if not repository.on_github:
            return quote(posixpath.relpath(names.get(original, original), "colab"))
        if original in names:
            return repository.on_colab(names[original])  # Colab follows no relative link
        return repository.page_of(original)

    install = INSTALL.format(requirement=f"git+{repository.url}")
    files = {}
    for original, name in names.items():
        notebook = copy.deepcopy(notebooks[original])
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = links.redirected(address_of, cell.source, original)
        opening = [v4.new_code_cell(install, id="install")]
        if original == edition.START:
            opening.append(v4.new_markdown_cell(WHAT_DIFFERS, id="on-colab"))
        notebook.cells = [*opening, *notebook.cells]
        files[name] = edition.as_file(notebook)
    return files
