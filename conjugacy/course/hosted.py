"""Finish an install in a running kernel, such as Colab's, and replace nothing that it has loaded.

The first cell of a Colab copy has installed the course without its dependencies. Their bounds are
for our own JupyterLab; `.ci/colab` tries the course with Colab's older versions.
"""

import importlib
from importlib import metadata
from pathlib import Path
import shutil
import subprocess
import sys
import tempfile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from . import CourseError, material

# The host's page and its other packages were made for its own versions of these.
THE_HOSTS = {"ipywidgets", "matplotlib", "numpy", "pandas", "pillow", "scipy"}
FOR_THE_COMMAND = {
    "jupyter-core",
    "jupyterlab",
    "jupyterlab-deck",
    "jupytext",
    "nbclient",
    "nbformat",
}


def prepare() -> None:
    """Install what the notebooks need, and put their data files into the working folder."""
    kept = versions_to_keep()
    _install(still_needed(metadata.requires("conjugacy") or [], kept), kept)
    for table in material.PACKAGE.glob("*/*.csv"):
        if not Path(table.name).exists():
            shutil.copyfile(table, table.name)
    print("The course is ready.")


def versions_to_keep() -> dict[str, str]:
    providers = metadata.packages_distributions()
    modules = providers.keys() & sys.modules.keys()
    loaded = {name for module in modules for name in providers[module]}
    hosts = {name for names in providers.values() for name in names if name.lower() in THE_HOSTS}
    return {canonicalize_name(name): metadata.version(name) for name in loaded | hosts}


def still_needed(dependencies: list[str], kept: dict[str, str]) -> list[str]:
    settled = kept.keys() | FOR_THE_COMMAND
    return [
        str(requirement)
        for requirement in map(Requirement, dependencies)
        if canonicalize_name(requirement.name) not in settled
        and (requirement.marker is None or requirement.marker.evaluate())
    ]


def _install(requirements: list[str], kept: dict[str, str]) -> None:
    if not requirements:
        return
    with tempfile.TemporaryDirectory() as folder:
        pins = Path(folder, "kept.txt")
        pins.write_text("".join(f"{name}=={version}\n" for name, version in kept.items()), "utf-8")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--constraint", str(pins)]
        done = subprocess.run([*pip, *requirements], capture_output=True, text=True)
    if done.returncode:
        raise CourseError(
            f"{done.stderr}\nThe course's packages could not be installed beside those that this "
            "session has loaded. Restart the session, and run this cell before any other."
        )
    importlib.invalidate_caches()
