"""Refuse a source in which a forgotten or misspelt tag would show an answer, or hide a task."""

import ast
import re

from nbformat import NotebookNode

from . import CourseError, cells, prose

STRAY_TAG = re.compile(r"^\s*(:tags:|:alt:|:continues:|:only:|\+*\s*\{\s*.tags.)", re.MULTILINE)
FOR_STUDENTS = re.compile(r"\s*(\Z|#+ |\*\*(Task|Question|Predict)|<details>)")
PICTURE_FILE = re.compile(r"!\[[^]]*\]\(")
UNSURE = "Tag it given if students should see it, or else worked or solution."
# A cell with the tag on the left cannot have any of those on the right.
CLASHES = {
    "story": (*cells.SECRET_TAGS, "projected"),
    "folded": cells.SECRET_TAGS,
    "text": (*cells.SLIDE_TAGS, "projected"),
    "projected": ("notes", "setup"),
}


def proofread(content: list[NotebookNode], *, solution: bool) -> None:
    after_secret = False
    for cell in content:
        fault = _misspelt(cell) or _misused(cell, solution)
        if solution and not fault:
            is_code = cell.cell_type == "code"
            fault = _misplaced_code(cell) if is_code else _misplaced_prose(cell, after_secret)
        if fault:
            raise CourseError(f"{cells.named(cell)} {fault}")
        for expression in prose.expressions(cell):
            prose.parse(expression)
        after_secret = cells.is_secret(cell)


def _misspelt(cell: NotebookNode) -> str | None:
    tags = cells.tags(cell)
    known_tags = isinstance(tags, list) and all(str(tag) in cells.TAGS for tag in tags)
    options = {"tags", "alt"}
    if known_tags and "story" in tags and "continues" in cell.metadata:
        options |= {"continues", "only"}
    if not known_tags or cell.metadata.keys() - options:
        return (
            f"has {dict(cell.metadata)}. Allowed: alt, tags from {sorted(cells.TAGS)}, "
            "and in a story cell continues, with or without only."
        )
    if not isinstance(prose.text_of(cell), str):
        return "needs quotation marks around its alt text."
    if STRAY_TAG.search(cell.source):
        return (
            'has a tag in its text. Prose begins with +++ {"tags": ["worked"]}; '
            "in code, :tags: comes right after the {code-cell} fence."
        )
    if "{eval}" in prose.EVAL.sub("", prose.text_of(cell)):
        return "has an {eval} that is not followed at once by an `expression` in backticks."
    return None


def _misused(cell: NotebookNode, solution: bool) -> str | None:
    tags = cells.tags(cell)
    for tag in tags:
        for other in CLASHES.get(tag, ()):
            if other in tags:
                return f"cannot be both {tag} and {other}."
    if solution and cells.is_for_lecturer(cell):
        return f"is in an exercise, and only a lecture has notes or projected cells. {UNSURE}"
    if not solution and cells.is_secret(cell):
        return (
            "is in notebooks/, where students get every answer, solution and worked cell. "
            "Move an exercise to solutions/. In a lecture, tag the cell notes or projected."
        )
    if not solution and "folded" in tags and "text" not in tags:
        return "is folded in a lecture, so it needs the tag text too."
    if cell.cell_type == "code":
        if "folded" in tags:
            return "is code, and only prose can be folded."
        if prose.EVAL.search(cell.source):
            return "has {eval} in its code. That works only in prose and in :alt:."
        return None
    if "answer" in tags:
        return "is prose, so tag it solution or worked, not answer."
    if "story" in tags:
        return "is prose, and a story's facts stand in a code cell."
    if PICTURE_FILE.search(cell.source):
        return "links to a picture, which students' copies would lack. Draw it in a code cell."
    return None


def _misplaced_code(cell: NotebookNode) -> str | None:
    tags = cells.tags(cell)
    if "answer" in tags:
        try:
            ast.parse(cell.source)
        except SyntaxError as error:
            return f"is not plain Python: {error.msg}, in its line {error.lineno}."
    elif cells.check_calls(cell.source):
        return "calls check, so it needs the tag answer."
    if set(tags).isdisjoint(cells.SECRET_TAGS + cells.SHOWN_TAGS):
        return f"has no tag that says who gets it. {UNSURE}"
    return None


def _misplaced_prose(cell: NotebookNode, after_secret: bool) -> str | None:
    tags = cells.tags(cell)
    if not cells.is_on_exercise_sheet(cell):
        if "**Task.**" in cell.source:
            return "hides a task from students. Put +++ before the task."
        return None
    if "given" in tags:
        return None
    opening, *after_hints = cell.source.split("</details>")
    suspects = [opening, *after_hints] if after_secret else after_hints
    for text in suspects:
        if not FOR_STUDENTS.match(text):
            start = text.strip()[:50]
            return f"has {start!r} where an answer's explanation usually stands. {UNSURE}"
    return None
