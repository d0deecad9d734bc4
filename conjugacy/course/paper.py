"""An executed solution as Markdown for paper, with or without its answers."""

import base64
from collections import Counter, defaultdict
import hashlib
from pathlib import Path
import re

from nbformat import NotebookNode

from ..tutor.stored import MIME_TYPE
from . import CourseError, cells, student

FOLDED = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
FUNCTION = re.compile(r"^def .*\n.*", re.MULTILINE)
EXPLORER = re.compile(r"\s*^explore_.*", re.MULTILINE | re.DOTALL)  # the call that ends a cell
MARKUP = re.compile(r"[][\\<*_`$~&]")
EXPLORER_CAPTION = "\\\n*The explorer at its starting values; in the notebook it has sliders.*"


class Hints:
    """The hints of a sheet, each with the part and the task where it stood."""

    def __init__(self) -> None:
        self.part = ""
        self.tasks: Counter[str] = Counter()
        self.by_part: dict[str, list[tuple[int, str, str]]] = defaultdict(list)

    def follow(self, prose: str) -> None:
        for line in prose.split("\n"):
            if line.startswith("## "):
                self.part = line.removeprefix("## ")
            elif line.startswith("**Task.**"):
                self.tasks[self.part] += 1

    def add(self, title: str, hint: str) -> None:
        self.by_part[self.part].append((self.tasks[self.part], title, hint))

    def blocks(self) -> list[str]:
        blocks = ["## Hints"] if self.by_part else []
        for part, hints in self.by_part.items():
            blocks.append(f"### {part}")
            for task, title, hint in hints:
                is_one_of_several = task > 0 and self.tasks[part] > 1
                label = f"Task {task}, {title.lower()}" if is_one_of_several else title
                blocks.append(f"**{label}.** {hint}")
        return blocks


def markdown(notebook: NotebookNode, folder: Path, *, solved: bool) -> str:
    """The sheet's text, with its hints at the end. Pictures are written into `folder`."""
    blocks: list[str] = []
    hints = Hints()
    for cell in notebook.cells:
        if "setup" in cells.tags(cell):
            continue
        if not solved and not cells.is_on_exercise_sheet(cell):
            blocks += _functions_to_write(cell)
        elif cell.cell_type == "code":
            blocks += _code(cell, folder)
        else:
            blocks += _prose(cell.source, hints, solved)
    text = "\n\n".join(blocks + hints.blocks())
    return text.replace("# Exercise ", "# Solution to exercise ", 1) if solved else text


def _functions_to_write(cell: NotebookNode) -> list[str]:
    """A task may speak of the arguments of the function that it asks for."""
    if "answer" not in cells.tags(cell):
        return []
    blanks = FUNCTION.findall(student.blanked(cell.source))
    return [_fenced(blank, "python") for blank in blanks]


def _prose(source: str, hints: Hints, solved: bool) -> list[str]:
    """Folded text is a hint, or else part of the answer."""
    blocks = []
    position = 0
    for fold in FOLDED.finditer(source):
        before = source[position : fold.start()]
        position = fold.end()
        blocks.append(before)
        hints.follow(before)
        title, hidden = fold[1], fold[2].strip()
        if title.startswith("Hint"):
            hints.add(title, hidden)
        elif solved:
            heading = title.split(" (open ")[0]
            blocks.append(f"### {heading}\n\n{hidden}")
    hints.follow(source[position:])
    return [*blocks, source[position:]]


def _code(cell: NotebookNode, folder: Path) -> list[str]:
    code, explorers = EXPLORER.subn("", _without_checks(cell.source))
    is_explorer = explorers > 0
    blocks = [_fenced(code, "python")] if code else []
    for output in cell.outputs:
        if output.output_type == "stream":
            blocks.append(_fenced(output.text.rstrip()))
        elif "image/png" in output.data:
            picture = _picture(output, folder)
            blocks.append(picture + EXPLORER_CAPTION if is_explorer else picture)
        elif MIME_TYPE not in output.data:
            text = output.data.get("text/plain")
            if not text or text.startswith("<"):
                raise CourseError(
                    f"an output of {cells.named(cell)} has no form for paper. Print it, or draw it."
                )
            blocks.append(_fenced(text.rstrip()))
    return blocks


def _fenced(text: str, language: str = "") -> str:
    """Between fences that nothing in the text can close."""
    fence = "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}"


def _without_checks(source: str) -> str:
    lines = source.split("\n")
    for call in reversed(cells.check_calls(source)):
        del lines[call.lineno - 1 : call.end_lineno]
    return "\n".join(lines).strip()


def _picture(output: NotebookNode, folder: Path) -> str:
    """Named by its content, since a source's name may have letters that break a link."""
    content = base64.b64decode(output.data["image/png"])
    path = folder / f"{hashlib.sha256(content).hexdigest()[:16]}.png"
    path.write_bytes(content)
    one_line = " ".join(output.metadata["image/png"]["alt"].split())
    alt = MARKUP.sub(r"\\\g<0>", one_line)
    return f"![{alt}]({path.name})"
