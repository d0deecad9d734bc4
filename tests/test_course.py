import json
from pathlib import Path
import re
import subprocess
import sys
from unittest.mock import Mock

from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
import pytest

from conjugacy.course import present, warm
from conjugacy.course.cli import main
from conjugacy.course.connection import Prompt

from .conftest import ROOT

FIRST = "exercises/01_prior_elicitation.ipynb"


def test_work_survives_a_second_start_and_an_update(clone, capsys):
    assert main(["start", "--no-launch"]) == 0
    assert not (clone / "my_work/solutions").exists()
    mine = clone / "my_work" / FIRST
    mine.write_text("my work")
    main(["start", "--no-launch"])
    assert "newer" not in capsys.readouterr().out
    (clone / FIRST).write_text("an update")
    main(["start", "--no-launch"])
    assert FIRST in (said := capsys.readouterr().out) and "--newer" in said
    for _ in range(2):
        main(["start", "--no-launch", "--newer"])
    assert [path.read_text() for path in sorted(mine.parent.glob("01_*"))] == ["my work", "an update"]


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


def handed_in(path, status, mistake=None):
    """A notebook in stored format 1, spelt out so that a change of format fails here."""
    record = {"format": 1, "question": "2b", "status": status, "mistake": mistake}
    output = {"output_type": "display_data", "data": {"application/vnd.conjugacy.verdict+json": record}}
    cells = [{"cell_type": "code", "source": ["open('ran', 'w')\n", 'check("10a")'], "outputs": [output]}]
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"cells": cells}))


def test_overview(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    handed_in(tmp_path / "a.ipynb", "correct")
    handed_in(tmp_path / ".ipynb_checkpoints/a.ipynb", "correct")
    handed_in(tmp_path / "group/renamed.txt", "not yet", "swapped")
    handed_in(tmp_path / "b.ipynb", "not yet", "\x1b[2Jgone")
    (tmp_path / "broken.ipynb").write_text('{"cells": [')
    assert main(["overview", "."]) == 0
    said = capsys.readouterr().out
    rows = [line.split() for line in said.splitlines() if line[:2] in ("2b", "10")]
    assert [row[:4] for row in rows] == [["2b", "1", "2", "0"], ["10a", "0", "0", "3"]]
    assert "swapped (1)" in said and "Skipped broken.ipynb" in said and "not for marks" in said
    assert "\x1b" not in said and not (tmp_path / "ran").exists()


def test_overview_of_an_untouched_copy_and_a_failed_cell(tmp_path, capsys):
    notebook = json.loads((ROOT / FIRST).read_bytes())
    (tmp_path / "untouched.ipynb").write_text(json.dumps(notebook))
    next(c for c in notebook["cells"] if 'check("1a"' in "".join(c["source"]))["outputs"] = [{"output_type": "error"}]
    (tmp_path / "failed.ipynb").write_text(json.dumps(notebook))
    handed_in(tmp_path / "puzzling.ipynb", "not yet")
    assert main(["overview", str(tmp_path)]) == 0
    rows = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert {"1a 0 1 1 Python error (1)", "1b 0 0 2", "2b 0 1 0 unexplained (1)"} <= rows


def test_an_unknown_lecture_lists_the_others(capsys):
    assert main(["present", "nothing"]) == 1
    assert "03_gamma_poisson" in capsys.readouterr().err


@pytest.mark.parametrize("typed", [False, True])
def test_present_keeps_only_what_was_typed(clone, monkeypatch, typed):
    def lecture(folder, notebook, **_):
        file = folder / notebook
        file.write_text(file.read_text().replace("A drawing pin", "A thumb tack" if typed else "A drawing pin"))

    monkeypatch.setattr(present.lab, "serve", lecture)
    monkeypatch.setattr(present.os, "environ", {})
    assert main(["present", "1"]) == 0
    assert ["thumb tack" in path.read_text() for path in clone.glob("my_work/presented/*")] == [True] * typed


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "conjugacy.course", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "handouts" in result.stdout and not any(name in result.stderr for name in ("numpy", "jupyter", "nbformat"))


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
    listed = re.findall(r"^      - (\w+)$", (ROOT / "environment.yml").read_text("utf-8"), re.MULTILINE)
    locked = re.findall(r"^([\w-]+)==", (ROOT / "requirements.txt").read_text("utf-8"), re.MULTILINE)
    assert "preliz" in listed and set(listed) <= set(locked)


def test_the_server_sends_small_messages_at_once(monkeypatch):
    monkeypatch.setattr(Prompt.__base__, "connect", lambda _: "connected")
    handler = Mock(spec=KernelWebsocketHandler)
    assert Prompt(websocket_handler=handler).connect() == "connected"
    handler.set_nodelay.assert_called_once_with(True)
