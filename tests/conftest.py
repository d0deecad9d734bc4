import os
from pathlib import Path
import shutil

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
