"""`course handouts`: the exercises, their solutions and the page of formulas as PDF."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import tempfile
from typing import NamedTuple

import nbformat

from . import CourseError, build, paper, pdf
from .output import OutputFolder
from .pdf import Typesetter

KINDS = ("exercise", "solution")
FORMULAS = "notebooks/09_all_pairs.ipynb"
FORMULA_FILE = "formulas.pdf"

# In points: the usual size first, and those that save a page before those that fill one.
TYPE_SIZES = (10.5, 10.25, 10, 10.75, 11, 9.75, 11.25, 11.5)
WELL_FILLED = 1 / 3


class Sheet(NamedTuple):
    notebook: Path  # the executed solution, from which both kinds are printed
    kind: str

    @property
    def source(self) -> str:
        return f"{self.notebook.stem}.md"


def run(out: Path) -> None:
    pdf.require("handouts", "typst")
    root = build.root_with_sources()
    build.refuse_stale(root)  # or an answer taken out of its source could still be printed
    exercises = sorted(path.stem for path in root.glob("solutions/[0-9]*.ipynb"))
    folder = OutputFolder(out, "handouts")
    folder.check([*_documents(root, exercises, exercises), FORMULA_FILE])
    files = typeset(root, exercises, solutions=exercises)
    folder.write(files)
    print(f"Wrote {len(files)} files into {out}.")
    for name in folder.remove_others(files):
        print(f"Removed {out / name}, whose exercise is gone.")


def typeset(root: Path, exercises: list[str], solutions: list[str]) -> dict[str, bytes]:
    """The PDFs of these exercises, of these solutions and of the formulas, by their names."""
    print("Typesetting the hand-outs...")
    with tempfile.TemporaryDirectory() as pictures:
        typesetter = Typesetter(Path(pictures), "handouts")
        files = _typeset_sheets(_documents(root, exercises, solutions), typesetter)
        if (root / FORMULAS).exists():
            files[FORMULA_FILE] = formula_page(root / FORMULAS, typesetter)
    return files


def formula_page(notebook: Path, typesetter: Typesetter) -> bytes:
    markdown = "\n\n".join(cell.source for cell in nbformat.read(notebook, 4).cells)
    page = "#show: one-page\n" + typesetter.convert(markdown, f"{notebook.stem}.md")
    return typesetter.pdf([page], FORMULA_FILE)


def _documents(root: Path, exercises: list[str], solutions: list[str]) -> dict[str, list[Sheet]]:
    """The sheets in each file: a pair of files for each exercise, and a book of each kind."""
    documents = {}
    for kind, names in zip(KINDS, (exercises, solutions), strict=True):
        sheets = [Sheet(root / "solutions" / f"{name}.ipynb", kind) for name in names]
        for sheet in sheets:
            documents[f"{sheet.notebook.stem}_{kind}.pdf"] = [sheet]
        if sheets:
            documents[f"{kind}s.pdf"] = sheets
    return documents


def _typeset_sheets(documents: dict[str, list[Sheet]], typesetter: Typesetter) -> dict[str, bytes]:
    """The PDF of each document, by its name."""

    distinct = sorted({sheet for sheets in documents.values() for sheet in sheets})
    texts = [_markdown(sheet, typesetter.folder) for sheet in distinct]
    with ThreadPoolExecutor(4) as pool:
        markups = pool.map(typesetter.convert, texts, [sheet.source for sheet in distinct])
        converted = dict(zip(distinct, markups, strict=True))
    fitted = {sheet: _fitted(converted[sheet], sheet, typesetter) for sheet in distinct}

    files = {}
    for done, (name, sheets) in enumerate(documents.items(), 1):
        files[name] = typesetter.pdf([fitted[sheet] for sheet in sheets], name)
        print(f"[{done}/{len(documents)}] {name}")
    return files


def _markdown(sheet: Sheet, pictures: Path) -> str:
    notebook = nbformat.read(sheet.notebook, 4)
    try:
        return paper.markdown(notebook, pictures, solved=sheet.kind == "solution")
    except CourseError as error:
        raise CourseError(f"in {sheet.source}, {error}") from error


def _fitted(markup: str, sheet: Sheet, typesetter: Typesetter) -> str:
    """The sheet in a size of type that leaves its last page well filled, or as full as can be."""
    filled = {}
    for size in TYPE_SIZES:
        sized = f"#set text(size: {size}pt)\n{markup}"
        filled[sized] = typesetter.last_page_filled(sized, sheet.source)
        if filled[sized] >= WELL_FILLED:
            break
    return max(filled, key=lambda sized: filled[sized])
