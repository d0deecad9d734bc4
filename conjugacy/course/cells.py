"""The tags of a cell, and who gets to see it."""

import ast
import copy

from nbformat import NotebookNode

SLIDE_TAGS = ("slide", "fragment", "notes")
SECRET_TAGS = ("answer", "solution", "worked")
SHOWN_TAGS = ("given", "setup", "story", "folded")
TAGS = {*SLIDE_TAGS, *SECRET_TAGS, *SHOWN_TAGS, "show-code", "text", "projected"}


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def is_secret(cell: NotebookNode) -> bool:
    """Is its content kept out of the student's copy?"""
    return any(tag in SECRET_TAGS for tag in tags(cell))


def is_on_exercise_sheet(cell: NotebookNode) -> bool:
    """Paper cannot fold, so folded prose is printed only with the solution."""
    return not is_secret(cell) and "folded" not in tags(cell)


def is_projected(cell: NotebookNode) -> bool:
    """Is it for the projector alone?"""
    return "projected" in tags(cell)


def is_for_lecturer(cell: NotebookNode) -> bool:
    return is_projected(cell) or "notes" in tags(cell)


def with_projected(notebook: dict) -> dict:
    """A built lecture, as read from JSON, with its `projected` cells back in their places."""
    whole = copy.deepcopy(notebook)
    for entry in whole["metadata"].get("conjugacy", {}).pop("projected", []):
        whole["cells"].insert(entry["index"], entry["cell"])
    return whole


def named(cell: NotebookNode) -> str:
    """How a message points to a cell."""
    return f"the cell {cell.source.strip()[:50]!r}"


def check_calls(source: str) -> list[ast.Expr]:
    try:
        return [
            node
            for node in ast.parse(source).body
            if isinstance(node, ast.Expr) and ast.unparse(node).startswith("check(")
        ]
    except SyntaxError:  # IPython's own syntax; running the cell finds real errors
        return []


def comment_after(statement: ast.stmt, source: str) -> str:
    """The comment that ends a statement's last line, with its two spaces, or else nothing."""
    line = source.split("\n")[(statement.end_lineno or 1) - 1]
    rest = line.encode()[statement.end_col_offset :].decode().strip()  # ast counts bytes
    return f"  {rest}" if rest.startswith("#") else ""
