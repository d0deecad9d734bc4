"""A story's facts: read from its `story` cells, and handed to the checks by the `setup` cell."""

import ast
from dataclasses import dataclass
import json

from nbformat import NotebookNode

from . import CourseError, cells, names

WIDTH = 100
COMMENT = "# The checks judge your answers by these numbers, which are the ones on this page."


@dataclass(frozen=True)
class Fact:
    name: str
    value: object  # an array is a list here
    assignment: str  # as the author wrote it


def facts_in(cell: NotebookNode) -> list[Fact]:
    rule = "A story cell holds only lines such as n = 6 or times = np.array([1.5, 2])"
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError as error:
        raise CourseError(f"{cells.named(cell)} is not plain Python: {error.msg}.") from error
    facts = []
    for statement in statements:
        try:
            for name, value in _assigned(statement):
                written = ast.get_source_segment(cell.source, value)
                comment = cells.comment_after(statement, cell.source)
                facts.append(Fact(name, _literal(value), f"{name} = {written}{comment}"))
        except (ValueError, TypeError) as error:
            raise CourseError(f"{ast.unparse(statement)!r} is no plain fact. {rule}.") from error
    return facts


def _assigned(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            return [(name, value)]
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            plain = [target.id for target in targets if isinstance(target, ast.Name)]
            return list(zip(plain, values, strict=True))
    raise ValueError("not an assignment to names")


def _literal(node: ast.expr) -> object:
    match node:
        case ast.Call(args=[entries], keywords=[]) if ast.unparse(node.func) == "np.array":
            node = entries
    value = ast.literal_eval(node)
    json.dumps(value, allow_nan=False)  # refuses sets, bytes and the like
    return value


def hand_to_checks(content: list[NotebookNode], exercise: int, facts: list[Fact]) -> None:
    """End the setup cell with a call of use_story."""
    setup = [cell for cell in content if cell.cell_type == "code" and "setup" in cells.tags(cell)]
    if not setup:
        raise CourseError(
            "a story needs a code cell tagged setup, to hand its facts to the checks."
        )
    cell = setup[0]
    arguments: list[tuple[str, object]] = [("", exercise)]
    arguments += [(f"{fact.name}=", fact.value) for fact in facts]
    lines = ["from helpers import use_story", "", COMMENT, _laid_out("use_story(", arguments, ")")]
    statements = names.parse(cell.source).body
    if statements and isinstance(statements[-1], ast.Import | ast.ImportFrom):
        lines.insert(0, "# isort: split")
    cell.source = "\n".join([cell.source.rstrip(), "", *lines]).lstrip()


def _laid_out(
    opening: str, entries: list[tuple[str, object]], closing: str, indent: str | None = ""
) -> str:
    """As ruff formats it: on one line, or else an entry a line. With no indent, on one line."""
    inside = ", ".join(_code(label, value, None) for label, value in entries)
    if indent is None or len(f"{indent}{opening}{inside}{closing},") <= WIDTH:
        return f"{opening}{inside}{closing}"
    deeper = indent + "    "
    lines = [f"{deeper}{_code(label, value, deeper)}," for label, value in entries]
    return "\n".join([opening, *lines, indent + closing.lstrip(",")])


def _code(label: str, value: object, indent: str | None) -> str:
    """A literal, after a label such as `n=`."""
    if isinstance(value, dict):
        entries = [(f"{_code('', key, None)}: ", entry) for key, entry in value.items()]
        return _laid_out(label + "{", entries, "}", indent)
    if isinstance(value, list):
        return _laid_out(label + "[", [("", entry) for entry in value], "]", indent)
    if isinstance(value, tuple):
        closing = ",)" if len(value) == 1 else ")"
        return _laid_out(label + "(", [("", entry) for entry in value], closing, indent)
    if isinstance(value, str):
        return label + (repr(value) if '"' in value else json.dumps(value, ensure_ascii=False))
    return label + repr(value).replace("e+", "e")
