"""How long a student or a lecturer waits for each command."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
import os
from pathlib import Path
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from unittest.mock import patch

import nbformat

from tests import browser

from . import report
from .timing import ROOT, warm_up


def run(quick: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        report.table(_commands(Path(folder), quick), ("command", "cold", "warm"))


def _commands(folder: Path, quick: bool) -> Iterator[report.Row]:
    commands = {
        "`course --help`": ["--help"],
        "`course start DIR --no-launch`": ["start", folder / "copied", "--no-launch"],
        "`course build --check`": ["build", "--check", "00"] if quick else ["build", "--check"],
    }
    for copies in (30,) if quick else (300, 3000):
        handed_in = _handed_in(folder / str(copies), copies)
        commands[f"`course overview`, {copies} notebooks"] = ["overview", handed_in]
    commands["`course handouts --out DIR`"] = ["handouts", "--out", folder / "handouts"]
    for variants in (1,) if quick else (1, 120):
        options = ["--seed=1", f"--variants={variants}", f"--out={folder / f'exam{variants}'}"]
        commands[f"`course exam --variants {variants}`"] = ["exam", *options]
    commands["`course publish DIR`"] = ["publish", folder / "edition"]
    for what, arguments in commands.items():
        with caches():
            yield what, _course(*arguments), _course(*arguments)
    with caches():
        live = partial(_until_live, folder / "served")
        cold = live()
        warm_up(folder / "served")
        yield "`course start` until an explorer is live", cold, live()
    with caches():
        yield "`course present 2` until the first slide", _until_presented(), _until_presented()


@contextmanager
def caches(start: Path | None = None) -> Iterator[Path]:
    """Give PreliZ and matplotlib a new folder for their caches: empty, or a copy of `start`."""
    with tempfile.TemporaryDirectory() as folder:
        if start:
            shutil.copytree(start, folder, dirs_exist_ok=True)
        flags = f"base_compiledir={shlex.quote(folder)}"  # PyTensor would drop bare backslashes
        caches = {"PYTENSOR_FLAGS": flags, "MPLCONFIGDIR": folder}
        with patch.dict(os.environ, caches):
            yield Path(folder)


def _course(*arguments: str | Path) -> str:
    start = time.perf_counter()
    command = [sys.executable, "-m", "conjugacy.course", *arguments]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL)
    if done.returncode:
        return f"FAILED (exit {done.returncode})"
    return report.duration(time.perf_counter() - start)


def _handed_in(folder: Path, copies: int) -> Path:
    """Copies of a finished exercise: a solution, with a student's tags."""
    notebook = nbformat.read(ROOT / "solutions/05_exam_absence.ipynb", 4)
    for cell in notebook.cells:
        cell.metadata.tags = ["your-turn"]
    folder.mkdir()
    first = folder / "student_0.ipynb"
    nbformat.write(notebook, first)
    for student in range(1, copies):
        os.link(first, folder / f"student_{student}.ipynb")
    return folder


def _until_live(folder: Path) -> str:
    """From the command to the first explorer's picture after Run All, in an open browser."""
    with browser.chromium() as page:
        start = time.perf_counter()
        with browser.course("start", folder) as (address, _):
            page.goto(address)
            page.wait_for_selector(".jp-Notebook .jp-Cell")
            browser.open_notebook(page, "notebooks/00_start_here.ipynb")
            browser.run_all(page)
            page.wait_for_selector(browser.PICTURE)
            return report.duration(time.perf_counter() - start)


def _until_presented() -> str:
    with browser.chromium() as page:
        start = time.perf_counter()
        with browser.course("present", "2") as (address, _):
            page.goto(address)
            page.wait_for_selector("body[data-lecture=ready]", state="attached")
            return report.duration(time.perf_counter() - start)
