from importlib.util import find_spec
from pathlib import Path
import re
import subprocess
import sys
from unittest.mock import Mock

from conjugacy.course import warm
from conjugacy.course.cli import main

from .conftest import ROOT

FIRST = "exercises/01_prior_elicitation.ipynb"


def test_an_interrupted_start_leaves_no_half_file(clone, monkeypatch):
    write = Path.write_bytes

    def interrupted(path, content):
        if "03_beta" in path.name:
            write(path, content[:100])
            raise KeyboardInterrupt
        return write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", interrupted)
        assert main(["start", "--no-launch"]) == 130
    (clone / "my_work" / FIRST).write_text("my work")
    assert main(["start", "--no-launch"]) == 0
    changed = [
        p.name
        for p in (clone / "my_work/exercises").iterdir()
        if p.read_bytes() != (clone / "exercises" / p.name).read_bytes()
    ]
    assert changed == [Path(FIRST).name]


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "conjugacy.course", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "handouts" in result.stdout
    assert not any(name in result.stderr for name in ("numpy", "jupyter", "nbformat"))


def test_preliz_is_compiled_once_for_each_set_of_versions(tmp_path, monkeypatch):
    runs = []
    monkeypatch.setattr(warm, "HEAD_START", 0)
    monkeypatch.setattr(warm, "compile_all", lambda: runs.append(warm.version("preliz")))
    warm.main(tmp_path)
    warm.main(tmp_path)
    monkeypatch.setattr(warm, "version", lambda _: "newer")
    warm.main(tmp_path)
    assert len(runs) == 2 and runs[1] == "newer"


def test_the_conda_file_names_only_locked_packages():
    environment = (ROOT / "environment.yml").read_text("utf-8")
    requirements = (ROOT / "requirements.txt").read_text("utf-8")
    listed = re.findall(r"^      - (\w+)$", environment, re.MULTILINE)
    locked = re.findall(r"^([\w-]+)==", requirements, re.MULTILINE)
    assert "preliz" in listed and set(listed) <= set(locked)


def test_jupyter_loads_without_the_slow_optional_import():
    code = """
import sys
from conjugacy.course import cli
cli._skip_slow_optional_import()
import jsonschema, jupyterlab.labapp, nbformat
nbformat.validate(nbformat.v4.new_notebook())
print(*jsonschema.FormatChecker().checkers)
"""
    formats = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "uri" in formats and "iri" not in formats


def test_no_schema_of_jupyter_needs_the_skipped_import():
    packages = ("nbformat", "jupyter_events", "jupyter_server", "jupyterlab_server", "jupyterlab")
    folders = [Path(find_spec(name).origin).parent for name in packages]
    files = [path for folder in folders for path in folder.rglob("*")]
    schemas = [path for path in files if path.suffix in (".json", ".yml", ".yaml")]
    formats = set()
    for path in schemas:
        formats.update(re.findall(r"""format"?: *["']?([\w-]+)""", path.read_text("utf-8")))
    assert "uri" in formats and not formats & {"iri", "iri-reference"}


def test_the_warm_up_has_the_lowest_priority_on_windows_too(tmp_path, monkeypatch):
    launch = Mock()
    monkeypatch.setattr(subprocess, "Popen", launch)
    monkeypatch.setattr(subprocess, "IDLE_PRIORITY_CLASS", 0x40, raising=False)
    with warm.in_background(tmp_path):
        assert launch.call_args.kwargs["creationflags"] == 0x40
    launch.return_value.kill.assert_called_once()
