"""Prose tagged `folded` stays closed until the reader opens it."""

import copy
import re

from nbformat import NotebookNode

from . import cells

HEADING = re.compile(r"(#+ .*\n+)*")


def closed(content: list[NotebookNode]) -> list[NotebookNode]:
    """A copy of these cells, with each `folded` one inside a fold."""
    page = copy.deepcopy(content)
    for index, cell in enumerate(page):
        if "folded" in cells.tags(cell):
            cell.source = _folded(cell.source, page[:index])
    return page


def _folded(text: str, above: list[NotebookNode]) -> str:
    body = HEADING.sub("", text, count=1)
    heading = text.removesuffix(body)
    prose_above = [cell.source for cell in above if cell.cell_type == "markdown"]
    requests = re.findall(r"\*\*(Task|Question|Predict)", "\n".join(prose_above))
    if heading:
        summary = "Open this when you have finished the tasks above"
    elif requests and requests[-1] == "Predict":
        summary = "Open this after you have made your prediction and tested it"
    else:
        summary = "Open this after you have found your own answer"
    return f"{heading}<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
