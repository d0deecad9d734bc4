"""Refuse a source in which a forgotten or misspelt tag would show students an answer, or hide a task from them."""

import ast
import re

from nbformat import NotebookNode

from . import CourseError, cells

STRAY_TAG = re.compile(r"^\s*(:tags:|:alt:|\+*\s*\{\s*.tags.)", re.MULTILINE)
FOR_STUDENTS = re.compile(r"\s*(\Z|#+ |\*\*(Task|Question|Predict)|<details>)")
PICTURE_FILE = re.compile(r"!\[[^]]*\]\(")


def proofread(content: list[NotebookNode], *, solution: bool) -> None:
    after_secret = False
    for cell in content:
        if fault := _misspelt(cell) or (solution and _misplaced(cell, after_secret)):
            raise CourseError(f"the cell {cell.source.strip()[:50]!r} {fault}")
        after_secret = cells.is_secret(cell)


def _misspelt(cell: NotebookNode) -> str | None:
    tags = cells.tags(cell)
    if not isinstance(tags, list) or not cells.TAGS.issuperset(tags) or cell.metadata.keys() - {"tags", "alt"}:
        return f"has {dict(cell.metadata)}. Allowed: alt, and tags from {sorted(cells.TAGS)}."
    if STRAY_TAG.search(cell.source):
        return (
            'has a tag in its text. Prose begins with +++ {"tags": ["worked"]}; '
            "in code, :tags: comes right after the {code-cell} fence."
        )
    if cell.cell_type == "markdown" and "answer" in tags:
        return "is prose, so tag it solution or worked, not answer."
    if cell.cell_type == "markdown" and PICTURE_FILE.search(cell.source):
        return "links to a picture, which students' copies would lack. Draw it in a code cell."
    return None


def _misplaced(cell: NotebookNode, after_secret: bool) -> str | None:
    tags, unsure = cells.tags(cell), "Tag it given if students should see it, or else worked or solution."
    if cell.cell_type == "code":
        if "answer" in tags:
            try:
                ast.parse(cell.source)
            except SyntaxError as error:
                return f"is not plain Python: {error.msg}, in its line {error.lineno}."
        elif cells.check_calls(cell.source):
            return "calls check, so it needs the tag answer."
        return None if tags else f"has no tag. {unsure}"
    if cells.is_secret(cell):
        return "hides a task from students. Put +++ before the task." if "**Task.**" in cell.source else None
    if "given" in tags:
        return None
    opening, *after_hints = cell.source.split("</details>")
    for text in [opening] * after_secret + after_hints:
        if not FOR_STUDENTS.match(text):
            return f"has {text.strip()[:50]!r} where an answer's explanation usually stands. {unsure}"
    return None
