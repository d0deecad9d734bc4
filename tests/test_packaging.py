"""The build backend, called in a new process as uv and pip call it."""

import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from .conftest import ROOT

EXERCISE = "09_normal_normal"


@pytest.fixture
def project(clone):
    for file in ("README.md", "MANIFEST.in"):
        shutil.copy(ROOT / file, clone)
    shutil.copytree(ROOT / "tests", clone / "tests")
    return clone


def build(kind, project):
    backend = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))["build-system"]
    code = f"import {backend['build-backend']} as backend; backend.build_{kind}('dist')"
    return subprocess.run([sys.executable, "-c", code], cwd=project, capture_output=True, text=True)


def packed(project):
    [wheel] = project.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        return archive.namelist()


def test_stale_notebooks_stop_a_package_but_not_an_editable_install(project):
    with (project / f"solutions/{EXERCISE}.md").open("a") as source:
        source.write("\nMore.\n")
    for kind in ("wheel", "sdist"):
        done = build(kind, project)
        assert done.returncode and f"exercises/{EXERCISE}.ipynb" in done.stderr
    assert not list(project.glob("dist/*"))
    assert build("editable", project).returncode == 0


def test_a_wheel_is_built_from_the_sdist(project, tmp_path):
    assert build("sdist", project).returncode == 0
    shutil.unpack_archive(next(project.glob("dist/*.tar.gz")), tmp_path / "sdist", filter="data")
    [unpacked] = (tmp_path / "sdist").iterdir()
    assert not (unpacked / "solutions").exists() and not (unpacked / "tests").exists()
    assert build("wheel", unpacked).returncode == 0
    wanted = {f"conjugacy/exercises/{EXERCISE}.ipynb", "conjugacy/course/overrides.json"}
    assert wanted <= set(packed(unpacked))


def test_a_wheel_holds_nothing_left_over_from_an_earlier_one(project):
    leftover = project / "build/lib/conjugacy/exercises/99_deleted.ipynb"
    leftover.parent.mkdir(parents=True)
    leftover.write_text("{}")
    assert build("wheel", project).returncode == 0
    assert not [name for name in packed(project) if "99_deleted" in name]
