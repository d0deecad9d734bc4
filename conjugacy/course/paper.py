"""An executed solution as Markdown for paper, with or without its answers."""

import base64
from collections import Counter
from pathlib import Path
import re

from nbformat import NotebookNode

from ..tutor.stored import MIME_TYPE
from . import CourseError, cells, student

FOLDED = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
FUNCTION = re.compile(r"^def .*\n.*", re.MULTILINE)


def markdown(notebook: NotebookNode, folder: Path, stem: str, *, solved: bool) -> str:
    """Pictures are written into `folder`. Hints move to the end; other folded text is part of the answer."""
    blocks: list[str] = []
    hints: dict[str, list[tuple[int, str, str]]] = {}
    tasks: Counter[str] = Counter()
    part = ""
    for cell in notebook.cells:
        if "setup" in cells.tags(cell):
            continue
        if not solved and not cells.is_on_exercise_sheet(cell):
            if "answer" in cells.tags(cell):  # a task may speak of the arguments of the function that it asks for
                blocks += [f"```python\n{blank}\n```" for blank in FUNCTION.findall(student.blanked(cell.source))]
            continue
        if cell.cell_type == "code":
            blocks += _code(cell, folder / f"{stem}-{cell.id}-{solved:d}")
            continue
        pieces = FOLDED.split(cell.source) + ["", ""]
        for prose, title, hidden in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            blocks.append(prose)
            for line in prose.split("\n"):
                part = line[3:] if line.startswith("## ") else part
                tasks[part] += line.startswith("**Task.**")
            if title.startswith("Hint"):
                hints.setdefault(part, []).append((tasks[part], title, hidden.strip()))
            elif title and solved:
                blocks.append(f"### {title.split(' (open ')[0]}\n\n{hidden.strip()}")
    blocks += ["## Hints"] if hints else []
    for part, entries in hints.items():
        blocks.append(f"### {part}")
        for task, title, hint in entries:
            label = f"Task {task}, {title.lower()}" if task and tasks[part] > 1 else title
            blocks.append(f"**{label}.** {hint}")
    text = "\n\n".join(blocks)
    return text.replace("# Exercise ", "# Solution to exercise ", 1) if solved else text


def _code(cell: NotebookNode, prefix: Path) -> list[str]:
    lines = cell.source.split("\n")
    for call in reversed(cells.check_calls(cell.source)):
        del lines[call.lineno - 1 : call.end_lineno]
    code = "\n".join(lines).strip()
    explorer = code.startswith("explore_")
    blocks = [f"```python\n{code}\n```"] if code and not explorer else []
    for i, output in enumerate(cell.outputs):
        data = output.get("data", {"text/plain": output.get("text")})
        if "image/png" in data:
            picture = prefix.with_name(f"{prefix.name}-{i}.png")
            picture.write_bytes(base64.b64decode(data["image/png"]))
            alt = re.sub(r"[][\\<*_`$~&]", r"\\\g<0>", " ".join(output.metadata["image/png"]["alt"].split()))
            caption = "\\\n*The explorer at its starting values; in the notebook it has sliders.*"
            blocks.append(f"![{alt}]({picture.name}){caption if explorer else ''}")
        elif MIME_TYPE not in data:
            if not data.get("text/plain") or data["text/plain"].startswith("<"):
                raise CourseError(f"an output of {cell.source[:50]!r} has no form for paper. Print it, or draw it.")
            blocks.append(f"```\n{data['text/plain'].rstrip()}\n```")
    return blocks
