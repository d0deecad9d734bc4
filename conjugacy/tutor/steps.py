"""Find one question's worked step in a built solution, and its reading in a built exercise."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
import json
from pathlib import Path
import re

from .saved import CHECK

CHAPTER_LINK = re.compile(r"\[([^]]+)\]\(\.\./notebooks/((?!09_all_pairs)[^)]+)\)")
REQUEST = re.compile(r"\*\*(Task|Question|Predict)")


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    tags: list[str]
    outputs: list[dict]

    @property
    def questions(self) -> list[str]:
        return [name.lower() for name, _ in CHECK.findall(self.source)] if self.is_code else []

    @property
    def is_worked(self) -> bool:
        return "worked" in self.tags or "solution" in self.tags


@dataclass(frozen=True)
class Place:
    """Where a notebook checks a question."""

    above: list[Cell]  # nearest first
    answer: Cell
    below: list[Cell]

    def step(self) -> list[Cell]:
        """A derivation that leads up to the answer, the answer, and the working that follows it."""
        lead_in = list(takewhile(lambda cell: cell.is_worked, self.above))
        if any(cell.questions for cell in self.above[len(lead_in) :][:1]):
            lead_in = []  # they follow the answer before this one, and belong to that
        return [*reversed(lead_in), self.answer, *self._working()]

    def _working(self) -> Iterator[Cell]:
        """Up to the next request. Text and code that students have anyway are passed over."""
        for cell in self.below:
            if cell.questions or "folded" in cell.tags:
                return
            if cell.is_worked:
                yield cell
            elif REQUEST.search(cell.source) or re.search("^## ", cell.source, re.MULTILINE):
                return

    def reading(self) -> tuple[str, str] | None:
        """The words and the target of the nearest link to a chapter."""
        for cell in self.above:
            links = CHAPTER_LINK.findall(cell.source)
            to_sections = [link for link in links if "#" in link[1]]
            if links:
                return (to_sections or links)[-1]
        return None

    def facts(self) -> dict[str, object]:
        """The numbers that the notebook hands to `use_story`."""
        setup = "\n".join(cell.source for cell in self.above if "setup" in cell.tags)
        call = re.search(r"^use_story\(.*", setup, re.MULTILINE | re.DOTALL)
        if not call:
            return {}
        match ast.parse(call[0]).body[0]:
            case ast.Expr(ast.Call(keywords=keywords)):
                return {str(fact.arg): ast.literal_eval(fact.value) for fact in keywords}
        return {}


def find(question: str, notebooks: Iterable[Path]) -> Place | None:
    for path in sorted(notebooks):
        content = path.read_bytes()
        if question.encode() not in content.lower():
            continue
        cells = [_cell(cell) for cell in json.loads(content)["cells"]]
        for index, cell in enumerate(cells):
            if question in cell.questions:
                return Place(cells[:index][::-1], cell, cells[index + 1 :])
    return None


def _cell(cell: dict) -> Cell:
    tags = cell["metadata"].get("tags", [])
    return Cell(cell["cell_type"] == "code", "".join(cell["source"]), tags, cell.get("outputs", []))
