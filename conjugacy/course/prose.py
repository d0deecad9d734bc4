"""Results in the prose: {eval}`expression` in a Markdown cell or in a figure's alt text."""

import ast
from collections.abc import Callable, Mapping
import copy
import re
import warnings

from nbformat import NotebookNode
import numpy as np

from . import CourseError, formats

EVAL = re.compile(r"\{eval\}`([^`]+)`")
NO_MATHS = re.compile(r"```.*?```|`[^`]*`|\\.", re.DOTALL)  # code, and escapes such as \$
MATHS = re.compile(r"\$\$.+?\$\$|\$(?:(?!\n\n)[^$])+\$", re.DOTALL)
MUTABLE = (list, dict, set, np.ndarray, np.random.Generator)


def text_of(cell: NotebookNode) -> str:
    return cell.metadata.get("alt", "") if cell.cell_type == "code" else cell.source


def expressions(cell: NotebookNode) -> list[str]:
    return EVAL.findall(text_of(cell))


def parse(expression: str) -> ast.Expression:
    """A call such as table(rows) always means our format, even if the notebook has a `table`."""
    try:
        tree = ast.parse(f"({expression})", mode="eval")
    except SyntaxError as error:
        raise CourseError(f"{{eval}}`{expression}` is no expression: {error.msg}.") from error
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name() as called) if called.id in formats.NAMES:
                called.id = f"_format_{called.id}"
    return tree


def fill_in(cell: NotebookNode, result_of: Callable[[str], str]) -> None:
    """Replace each expression of a cell by its result."""
    text = text_of(cell)
    masked = NO_MATHS.sub(lambda found: "x" * len(found[0]), text)
    formulas = [range(*found.span()) for found in MATHS.finditer(masked)]

    def replacement(found: re.Match[str]) -> str:
        result = result_of(found[1])
        if not any(found.start() in formula for formula in formulas):
            return result
        result = formats.as_maths(result)
        is_index = text[found.start() - 1] in "^_"
        return f"{{{result}}}" if is_index else result

    if cell.cell_type != "code":
        cell.source = EVAL.sub(replacement, text)
    elif text:
        cell.metadata["alt"] = EVAL.sub(replacement, text)


def evaluate(expression: str, story: str, variables: Mapping[str, object]) -> str:
    """Runs in the notebook's kernel, and leaves its variables as they are."""
    scope: dict[str, object] = {"np": np, **formats.NAMES}
    exec(story, scope)
    scope |= variables
    scope |= {f"_format_{name}": function for name, function in formats.NAMES.items()}
    tree = parse(expression)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(scope.get(node.id), MUTABLE):
            scope[node.id] = copy.deepcopy(scope[node.id])
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        return formats.show(eval(compile(tree, "<prose>", "eval"), scope))
