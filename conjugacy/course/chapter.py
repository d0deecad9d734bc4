"""A lecture's notebook: a chapter to read from top to bottom, which holds its slides too."""

import copy
import re

from nbformat import NotebookNode, v4

from . import cells

TITLE = re.compile(r"^#+ (.*)", re.MULTILINE)


def arrange(content: list[NotebookNode]) -> tuple[list[NotebookNode], list[dict[str, object]]]:
    """The reader's cells, and the projected ones with the places that they go back to."""
    if not any("slide" in cells.tags(cell) for cell in content):
        return content, []
    page: list[NotebookNode] = []
    projected: list[dict[str, object]] = []
    for cell in copy.deepcopy(content):
        kind = _slide_type(cell)
        if kind:
            cell.metadata.slideshow = {"slide_type": kind}
        if cells.is_projected(cell):
            if cell.cell_type == "code":  # `course present` runs it
                cell.update(outputs=[], execution_count=None)
            projected.append({"index": len(page) + len(projected), "cell": cell})
        elif not _is_note(cell):
            page.append(cell)
    if any(map(_is_note, content)):
        page.append(_speaker_notes(content))
    _count_again(page)
    return page, projected


def _slide_type(cell: NotebookNode) -> str | None:
    tags = cells.tags(cell)
    if "setup" in tags or "text" in tags or tags == ["story"]:
        return "skip"
    return next((tag for tag in tags if tag in cells.SLIDE_TAGS), None)


def _is_note(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and "notes" in cells.tags(cell)


def _speaker_notes(content: list[NotebookNode]) -> NotebookNode:
    """All of them in one fold, each under the number and title of its slide."""
    blocks = ["<details><summary>Speaker notes</summary>"]
    number, label = 0, ""
    for cell in content:
        if "slide" in cells.tags(cell):
            number += 1
            title = TITLE.search(cell.source) if cell.cell_type == "markdown" else None
            label = f"**Slide {number}: {title[1]}**" if title else f"**Slide {number}**"
        elif _is_note(cell):
            blocks += [label, cell.source]
            label = ""
    text = "\n\n".join(filter(None, [*blocks, "</details>"]))
    metadata = {"tags": ["notes"], "slideshow": {"slide_type": "notes"}}
    return v4.new_markdown_cell(text, id="speaker-notes", metadata=metadata)


def _count_again(page: list[NotebookNode]) -> None:
    """Close the gaps that projected code leaves in the execution counts."""
    executed = [cell for cell in page if cell.get("execution_count")]
    for count, cell in enumerate(executed, start=1):
        for part in (cell, *cell.outputs):
            if "execution_count" in part:
                part.execution_count = count
