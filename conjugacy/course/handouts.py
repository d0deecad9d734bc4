"""`course handouts`: the exercises, their solutions and the page of formulas as PDF."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import tempfile
from typing import NamedTuple

import nbformat

from . import build, material, paper
from .output import OutputFolder
from .pdf import Typesetter

KINDS = ("exercise", "solution")
FORMULAS = "notebooks/09_all_pairs.ipynb"

# In points: the usual size first, and those that save a page before those that fill one.
TYPE_SIZES = (10.5, 10.25, 10, 10.75, 11, 9.75, 11.25, 11.5)
WELL_FILLED = 1 / 3


class Sheet(NamedTuple):
    notebook: Path  # the executed solution, from which both kinds are printed
    kind: str


def run(out: Path) -> None:
    with tempfile.TemporaryDirectory() as pictures:
        typesetter = Typesetter(Path(pictures), "handouts")
        root = material.root_with_solutions()
        build.refuse_stale(root)  # or an answer taken out of its source could still be printed
        notebooks = sorted(root.glob("solutions/[0-9]*.ipynb"))
        documents = _documents(notebooks, notebooks)
        folder = OutputFolder(out, "handouts")
        has_formulas = (root / FORMULAS).exists()
        folder.check([*documents, "formulas.pdf"] if has_formulas else documents)
        print(f"Converting {len(notebooks)} exercises...")
        files = typeset(documents, typesetter)
        if has_formulas:
            files["formulas.pdf"] = formula_page(root / FORMULAS, typesetter)
    folder.write(files)
    print(f"Wrote {len(files)} files into {out}.")
    for name in folder.remove_others(files):
        print(f"Removed {out / name}, whose exercise is gone.")


def for_students(root: Path, exercises: list[str], solutions: list[str]) -> dict[str, bytes]:
    """The PDFs of an edition with these exercises and these released solutions, by their names."""

    def built(names: list[str]) -> list[Path]:
        return [root / "solutions" / f"{name}.ipynb" for name in names]

    with tempfile.TemporaryDirectory() as pictures:
        typesetter = Typesetter(Path(pictures), "publish")
        files = typeset(_documents(built(exercises), built(solutions)), typesetter)
        if (root / FORMULAS).exists():
            files["formulas.pdf"] = formula_page(root / FORMULAS, typesetter)
    return files


def formula_page(notebook: Path, typesetter: Typesetter) -> bytes:
    markdown = "\n\n".join(cell.source for cell in nbformat.read(notebook, 4).cells)
    page = "#show: one-page\n" + typesetter.convert(markdown, f"{notebook.stem}.md")
    return typesetter.pdf([page], "formulas.pdf")


def _documents(exercises: list[Path], solutions: list[Path]) -> dict[str, list[Sheet]]:
    """The sheets in each file: a pair of files for each exercise, and a book of each kind."""
    documents = {}
    for kind, notebooks in zip(KINDS, (exercises, solutions), strict=True):
        sheets = [Sheet(notebook, kind) for notebook in notebooks]
        for sheet in sheets:
            documents[f"{sheet.notebook.stem}_{kind}.pdf"] = [sheet]
        if sheets:
            documents[f"{kind}s.pdf"] = sheets
    return documents


def typeset(documents: dict[str, list[Sheet]], typesetter: Typesetter) -> dict[str, bytes]:
    """The PDF of each document, by its name."""

    def convert(sheet: Sheet) -> str:
        notebook = nbformat.read(sheet.notebook, 4)
        stem = sheet.notebook.stem
        solved = sheet.kind == "solution"
        markdown = paper.markdown(notebook, typesetter.folder, stem, solved=solved)
        return typesetter.convert(markdown, f"{stem}.md")

    distinct = sorted({sheet for sheets in documents.values() for sheet in sheets})
    with ThreadPoolExecutor(4) as pool:
        converted = dict(zip(distinct, pool.map(convert, distinct), strict=True))
    fitted = {sheet: _fitted(converted[sheet], sheet, typesetter) for sheet in distinct}

    files = {}
    for done, (name, sheets) in enumerate(documents.items(), 1):
        files[name] = typesetter.pdf([fitted[sheet] for sheet in sheets], name)
        print(f"[{done}/{len(documents)}] {name}")
    return files


def _fitted(markup: str, sheet: Sheet, typesetter: Typesetter) -> str:
    """The sheet in a size of type that leaves its last page well filled, or as full as can be."""
    filled = {}
    for size in TYPE_SIZES:
        sized = f"#set text(size: {size}pt)\n{markup}"
        filled[sized] = typesetter.last_page_filled(sized, f"{sheet.notebook.stem}.md")
        if filled[sized] >= WELL_FILLED:
            break
    return max(filled, key=lambda sized: filled[sized])
