"""Refuse a source in which a cell that stays depends on a cell that is taken out."""

from collections.abc import Callable

from nbformat import NotebookNode

from . import CourseError, cells, prose
from .names import Names, parse, with_needs


def check_exercise(content: list[NotebookNode]) -> None:
    """The code, prose and alt texts that students get may use no answer."""
    _refuse(
        content,
        cells.is_secret,
        "goes to students, but uses {}, which comes from an answer, solution or worked cell. "
        "Tag it worked, or use only what setup, story and given cells define.",
    )


def check_lecture(content: list[NotebookNode]) -> None:
    """The reader's code must run without the projected cells."""
    _refuse(
        [cell for cell in content if cell.cell_type == "code"],
        cells.is_projected,
        "uses {}, which comes from a projected cell. The reader's notebook lacks that cell.",
    )


def _refuse(
    content: list[NotebookNode], is_taken_out: Callable[[NotebookNode], bool], fault: str
) -> None:
    lost: set[str] = set()  # names whose value comes from a cell that is taken out
    imported: set[str] = set()  # by cells that stay
    read_by: dict[str, set[str]] = {}

    def refuse_to_read(names: set[str], cell: NotebookNode) -> None:
        if used := with_needs(names, read_by) & lost:
            raise CourseError(f"{cells.named(cell)} {fault.format(min(used))}")

    for cell in content:
        code = Names(parse(cell.source)) if cell.cell_type == "code" else Names()
        if is_taken_out(cell):
            lost |= {*code.defined, *code.changed} - (imported & {*code.imported, *code.changed})
            continue
        refuse_to_read(code.read, cell)
        lost -= set(code.defined)
        imported |= code.imported
        for name in code.defined:
            read_by[name] = code.read_by.get(name, set())
        for expression in prose.expressions(cell):
            refuse_to_read(Names(prose.parse(expression)).read, cell)
