"""The README of a student edition."""

from collections.abc import Collection
from pathlib import PurePosixPath
import re
import string
from urllib.parse import quote

from . import colab, edition
from .repository import Repository

OPENING = """\
# Conjugacy

Jupyter notebooks that teach Bayesian conjugate families, with hints, live sliders, and checks that
name your mistake. This is your class's edition.
"""
AT_HOME = """\
## On your computer

{first_step}

```sh
{clone}pip install uv
uv run course start
```

This installs the course, copies the notebooks into `my_work/`, and opens JupyterLab. Work in those
copies; the last command always takes you back to them. If `uv` is not found, write `python -m uv`.
Without uv, and with Python 3.12 to 3.14, run `pip install .` and then `course start`.

**For a new edition,** {update}, and start as before. (Without uv,
repeat `pip install .` first.) A copy that you have not changed is updated. One that you have
changed stays as it is, and the new version comes beside it.
"""
SOLUTIONS = """\
## Solutions

`explain("5b")` shows the worked step for one question, once its solution has been released.
`uv run course start --solutions` copies the released solutions into your folder.
"""
PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
HEADINGS = {"notebooks": "Chapters", "exercises": "Exercises", "solutions": "Released solutions"}


def text(notebooks: Collection[str], repository: Repository | None, has_handouts: bool) -> str:
    sections = [OPENING, _at_home(repository)]
    if repository:
        sections.append(_in_a_browser(repository))
    sections.append(SOLUTIONS)
    if has_handouts:
        sections.append("The exercise sheets to print are in [handouts](handouts).\n")
    sections += [_listed(folder, notebooks, repository) for folder in HEADINGS]
    return "\n".join(filter(None, sections))


def _at_home(repository: Repository | None) -> str:
    if repository:
        clone = f"git clone {repository.url} conjugacy\ncd conjugacy\n"
        return AT_HOME.format(first_step="In a terminal:", clone=clone, update="run `git pull`")
    update = "run `git pull`, or unpack it and move `my_work/` into it"
    return AT_HOME.format(first_step="In a terminal, in this folder:", clone="", update=update)


def _in_a_browser(repository: Repository) -> str:
    how = "Upload a notebook from [colab](colab) to Google Colab, and run its first cell."
    if repository.on_github:
        binder = repository.on_binder(edition.START)
        how = (
            'Follow an "Open in Colab" link below, and run the first cell. '
            f"Or [open the course on Binder]({binder}), which forgets your work when it stops."
        )
    return f"## With no install\n\n{how}\n"


def _listed(folder: str, notebooks: Collection[str], repository: Repository | None) -> str:
    lines = []
    for name, copy in colab.names_for(notebooks).items():
        if not name.startswith(f"{folder}/"):
            continue
        words = PUNCTUATION.sub(r"\\\g<0>", PurePosixPath(name).stem.replace("_", " "))
        line = f"- [{words}]({quote(name)})"
        if repository and repository.on_github:
            line += f" · [Open in Colab]({repository.on_colab(copy)})"
        lines.append(f"{line}\n")
    return f"## {HEADINGS[folder]}\n\n{''.join(lines)}" if lines else ""
