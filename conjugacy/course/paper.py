"""An executed solution as Markdown for paper, with or without its answers."""

import base64
from pathlib import Path
import re

from nbformat import NotebookNode

from ..tutor.stored import MIME_TYPE
from . import CourseError, cells

FOLDED = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
PART = re.compile(r"^## (.+)$", re.MULTILINE)


def markdown(notebook: NotebookNode, folder: Path, stem: str, *, solved: bool) -> str:
    """Pictures are written into `folder`. Hints move to the end; other folded text is part of the answer."""
    blocks, hints, part = [], [], ""
    for cell in notebook.cells:
        if "setup" in cells.tags(cell) or (not solved and set(cells.tags(cell)) & set(cells.SECRET_TAGS)):
            continue
        if cell.cell_type == "code":
            blocks += _code(cell, folder / f"{stem}-{cell.id}-{solved:d}")
            continue
        pieces = FOLDED.split(cell.source) + ["", ""]
        for prose, title, hidden in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            blocks.append(prose)
            part = [part, *PART.findall(prose)][-1]
            if title.startswith("Hint"):
                hints += [f"### {part}"] * (f"### {part}" not in hints) + [f"**{title}.** {hidden.strip()}"]
            elif title and solved:
                blocks.append(f"**{title}**\n\n{hidden.strip()}")
    text = "\n\n".join([*blocks, *(["## Hints", *hints] if hints else [])])
    return re.sub(r"^# .*", r"\g<0>: solution", text, count=1, flags=re.MULTILINE) if solved else text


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
            blocks.append(f"![{alt}]({picture.name})")
            if explorer:
                blocks.append("*The explorer at its starting values. In the notebook it has sliders.*")
        elif MIME_TYPE not in data:
            if not data.get("text/plain") or data["text/plain"].startswith("<"):
                raise CourseError(f"an output of {cell.source[:50]!r} has no form for paper. Print it, or draw it.")
            blocks.append(f"```\n{data['text/plain'].rstrip()}\n```")
    return blocks
