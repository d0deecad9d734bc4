"""What a cell's tags mean: for the student's copy, and for slides."""

import ast
import copy

from nbformat import NotebookNode, v4

from . import CourseError

SLIDE_TAGS = ("slide", "fragment", "notes")
SECRET_TAGS = ("answer", "solution", "worked")
TAGS = {*SLIDE_TAGS, *SECRET_TAGS, "given", "setup", "show-code"}
PROMPTS = {"code": "# Your code here", "markdown": "*Your answer: double-click to write here.*"}


def tags(cell: NotebookNode) -> list[str]:
    return cell.metadata.get("tags", [])


def is_secret(cell: NotebookNode) -> bool:
    return any(tag in SECRET_TAGS for tag in tags(cell))


def as_slide(cell: NotebookNode) -> None:
    """Turn a cell's tags for slides into the metadata that Jupyter knows."""
    kind = "skip" if "setup" in tags(cell) else next((tag for tag in tags(cell) if tag in SLIDE_TAGS), None)
    if kind:
        cell.metadata.slideshow = {"slide_type": kind}
    if kind == "notes":
        cell.source = f"<details><summary>Speaker notes</summary>\n\n{cell.source}\n\n</details>"


def student_copy(cells: list[NotebookNode]) -> list[NotebookNode]:
    """`answer` cells keep their checks, `solution` cells become prompts, and `worked` cells go."""
    kept = []
    for cell in cells:
        if "worked" in tags(cell):
            continue
        if "solution" in tags(cell) or "answer" in tags(cell):
            new = v4.new_code_cell if cell.cell_type == "code" else v4.new_markdown_cell
            text = PROMPTS[cell.cell_type] if "solution" in tags(cell) else blanked(cell.source)
            kept.append(new(text, id=cell.id, metadata={"tags": ["your-turn"]}))
        else:
            kept.append(copy.deepcopy(cell))
    return kept


def check_calls(source: str) -> list[ast.Expr]:
    try:
        return [
            node
            for node in ast.parse(source).body
            if isinstance(node, ast.Expr) and ast.unparse(node).startswith("check(")
        ]
    except SyntaxError:  # IPython's own syntax; running the cell finds real errors
        return []


def blanked(source: str) -> str:
    """Only the checks, and a blank for each name that they use. A comment at the end of an assignment stays."""
    lines, checks = source.split("\n"), check_calls(source)
    if not checks:
        raise CourseError(f"the answer cell {source[:50]!r} has no check. Tag it solution instead.")
    wanted = set()
    for call in checks:
        for keyword in call.value.keywords:  # type: ignore[attr-defined]
            if not isinstance(keyword.value, ast.Name):
                raise CourseError(f"{ast.unparse(call)} would show its answer to students. Pass it a variable.")
            wanted.add(keyword.value.id)

    blanks: dict[str, str] = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name in wanted:
            blanks[node.name] = f"def {node.name}({ast.unparse(node.args)}):\n    return ...\n\n"
        elif isinstance(node, ast.Assign):
            comment = lines[(node.end_lineno or 1) - 1].encode()[node.end_col_offset :].decode().strip()
            for name in (n.id for target in node.targets for n in ast.walk(target) if isinstance(n, ast.Name)):
                if name in wanted:
                    blanks.setdefault(name, f"{name} = ..." + (f"  {comment}" if comment.startswith("#") else ""))
    return "\n".join([*blanks.values(), *(ast.get_source_segment(source, call) or "" for call in checks)])
