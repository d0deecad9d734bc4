"""The student's copy of a solution."""

import ast
from collections import defaultdict
import copy

from nbformat import NotebookNode, v4

from . import CourseError, cells, folding
from .names import Names, parse

CODE_PROMPT = "# Your code here"
PROSE_PROMPT = "*Your answer: double-click to write here.*"


def student_copy(content: list[NotebookNode]) -> list[NotebookNode]:
    """`answer` cells keep their checks, `solution` cells become prompts, and `worked` cells go."""
    blanks = _places_of_blanks(content)
    kept: list[NotebookNode] = []
    for cell in content:
        tags = cells.tags(cell)
        if "worked" in tags:
            continue
        if cells.is_secret(cell):
            kept.append(_your_turn(cell, blanks[cell.id]))
            continue
        own = copy.deepcopy(cell)
        if own.cell_type == "code":
            own.update(outputs=[], execution_count=None)
        kept.append(own)
    return folding.closed(kept)


def _your_turn(cell: NotebookNode, blanks: list[str]) -> NotebookNode:
    fields = {"id": cell.id, "metadata": {"tags": ["your-turn"]}}
    if cell.cell_type != "code":
        return v4.new_markdown_cell(PROSE_PROMPT, **fields)
    if "solution" in cells.tags(cell):
        lines = [CODE_PROMPT, *_blanks(cell.source, blanks, comments=False)]
        return v4.new_code_cell("\n".join(lines).strip(), **fields)
    return v4.new_code_cell(blanked(cell.source, blanks), **fields)


def _places_of_blanks(content: list[NotebookNode]) -> dict[str, list[str]]:
    """Each checked name gets its blank in the cell that defines it, by that cell's id."""
    blanks: dict[str, list[str]] = defaultdict(list)
    origin: dict[str, NotebookNode] = {}
    for cell in content:
        if cell.cell_type != "code":
            continue
        origin |= dict.fromkeys(Names(parse(cell.source)).defined, cell)
        if "answer" not in cells.tags(cell):
            continue
        for name in _checked(cell.source):
            if name not in origin or "worked" in cells.tags(origin[name]):
                origin[name] = cell  # students get no other cell that could hold the blank
            blanks[origin[name].id].append(name)
    return blanks


def _checked(source: str) -> list[str]:
    """The names that an answer cell hands to its checks."""
    checks = cells.check_calls(source)
    if not checks:
        raise CourseError(f"the answer cell {source[:50]!r} has no check. Tag it solution instead.")
    names = []
    for check in checks:
        assert isinstance(check.value, ast.Call)
        for keyword in check.value.keywords:
            if not isinstance(keyword.value, ast.Name):
                call = ast.unparse(check)
                raise CourseError(f"{call} would show its answer to students. Pass it a variable.")
            names.append(keyword.value.id)
    return names


def blanked(source: str, names: list[str] | None = None) -> str:
    """Only blanks and checks. The blanks are by default for the checked names that it defines."""
    if names is None:
        defined = Names(parse(source)).defined
        names = [name for name in _checked(source) if name in defined]
    checks = [ast.get_source_segment(source, call) or "" for call in cells.check_calls(source)]
    return "\n".join([*_blanks(source, names, comments=True), *checks])


def _blanks(source: str, names: list[str], *, comments: bool) -> list[str]:
    """In the order in which the code defines them."""
    own: dict[str, str] = {}
    for statement in (ast.parse(source) if comments else parse(source)).body:
        if isinstance(statement, ast.FunctionDef):
            signature = f"def {statement.name}({ast.unparse(statement.args)})"
            own[statement.name] = f"{signature}:\n    return ...\n\n"
            continue
        keeps_comment = comments and isinstance(statement, ast.Assign | ast.AnnAssign)
        comment = cells.comment_after(statement, source) if keeps_comment else ""
        for name in Names(statement).defined:
            own.setdefault(name, f"{name} = ...{comment}")
    from_elsewhere = {name: f"{name} = ..." for name in names if name not in own}
    return [blank for name, blank in (from_elsewhere | own).items() if name in names]
