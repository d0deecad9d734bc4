import ctypes
import os
from pathlib import Path
import shutil
import sys

import matplotlib
import pytest

matplotlib.use("agg")
ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def browser():
    from .browser import HAS_BROWSER

    if not HAS_BROWSER:
        assert not os.environ.get("CI"), "CI must have Playwright and Chromium"
        pytest.skip("needs `--group browser`, and chromium on the PATH or its path in CHROMIUM")


def skip_where_calamine_cannot_load():
    """Only Wine's gap is excused. Any other failure to import the workbook reader fails."""
    if sys.platform != "win32":
        return
    try:
        ctypes.WinDLL("bcryptprimitives.dll")
    except OSError:
        pytest.skip("Wine 8 lacks bcryptprimitives.dll, which is part of Windows")


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A throw-away checkout as the working directory."""
    folder = tmp_path / "clone"
    for part in ("conjugacy", "exercises", "notebooks", "solutions"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("conftest.py", "helpers.py", "pyproject.toml"):
        shutil.copy(ROOT / file, folder)
    monkeypatch.chdir(folder)
    return folder
