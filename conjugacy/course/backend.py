"""The build backend that pyproject.toml names: setuptools, but never with stale notebooks.

It runs where only setuptools is installed. An editable install is not checked, since it is what
provides `course build`.
"""

import os
from pathlib import Path
import tempfile

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403  (the other hooks, as setuptools' manual advises)

from . import freshness

Settings = dict[str, str | list[str] | None] | None


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    _refuse_stale()
    return build_meta.build_sdist(sdist_directory, config_settings)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    _refuse_stale()
    # In its usual build/, setuptools would find and pack exercises that have since been deleted.
    with tempfile.TemporaryDirectory() as empty:
        configuration = Path(empty, "setup.cfg")
        build_base = Path(empty, "build").as_posix().replace("%", "%%")
        configuration.write_text(f"[build]\nbuild_base = {build_base}\n", "utf-8")
        os.environ["DIST_EXTRA_CONFIG"] = str(configuration)
        return build_meta.build_wheel(wheel_directory, config_settings, metadata_directory)


def _refuse_stale() -> None:
    """An unpacked sdist passes: it has no sources, and was checked when it was made."""
    stale = freshness.stale(Path.cwd())
    if stale:
        listed = "".join(f"\n  {line}" for line in stale)
        raise SystemExit(f"No package was built, because{listed}\nFirst run: uv run course build")
