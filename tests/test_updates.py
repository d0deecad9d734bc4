"""What `course start` does to a folder that a student has used, and which commands it prints."""

import hashlib
import os
from pathlib import Path
import shutil
import subprocess
import sys
import sysconfig

from filelock import FileLock
from helpers import check
import nbformat
import pytest

from conjugacy.course import cli, freshness, invocation, start

NAME = "exercises/01_priors.ipynb"
SECOND, THIRD = "exercises/01_v2_priors.ipynb", "exercises/01_v3_priors.ipynb"


def edition(task):
    """An exercise as the build writes it."""
    blank = 'share = ...\ncheck("1a", share=share)'
    cells = [
        nbformat.v4.new_markdown_cell(task, id="task"),
        nbformat.v4.new_code_cell(blank, id="blank", metadata={"tags": ["your-turn"]}),
    ]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.conjugacy = {"built": freshness.digest(notebook)}
    return nbformat.writes(notebook).encode()


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A clone with one exercise and one table, already copied into my_work."""
    for folder in "conjugacy", "notebooks", "exercises":
        (tmp_path / folder).mkdir()
    for file in "helpers.py", "pyproject.toml":
        (tmp_path / file).touch()
    (tmp_path / NAME).write_bytes(edition("First"))
    (tmp_path / "notebooks/table.csv").write_text("1")
    monkeypatch.chdir(tmp_path)
    begin()
    return tmp_path


def begin(*options):
    assert cli.main(["start", "--no-launch", *options]) == 0


def release(task):
    Path(NAME).write_bytes(edition(task))
    begin()


def save(change, name=NAME):
    path = Path("my_work", name)
    notebook = nbformat.read(path, 4)
    notebook.metadata.language_info = {"name": "python", "version": "3.12.3"}
    change(notebook.cells)
    nbformat.write(notebook, path)
    return path.read_bytes()


def held():
    files = Path("my_work/exercises").iterdir()
    return {f"exercises/{path.name}": path.read_bytes() for path in files}


def show(cell, verdict):
    bundle = verdict._repr_mimebundle_()
    cell.execution_count = 1
    cell.outputs = [nbformat.v4.new_output("display_data", data=bundle)]


def only_open(cells):
    pass


def run_blank(cells):
    show(cells[1], check("1a", prior=...))
    cells.append(nbformat.v4.new_code_cell(""))  # as Shift+Enter does at the end


def answer(cells):
    cells[1].source = cells[1].source.replace("...", "0.25")


def write_a_note(cells):
    cells.append(nbformat.v4.new_markdown_cell("Ask about this."))


def delete_a_cell(cells):
    del cells[0]


def answer_and_put_the_blank_back(cells):
    show(cells[1], check("1a", prior=(1, 1)))


def use_format_1(original):
    """The ledger of version 0.1: each name with the SHA-256 of an original's bytes."""
    digest = hashlib.sha256(original).hexdigest()
    Path("my_work/.originals.json").write_text(f'{{\n "{NAME}": "{digest}"\n}}')


LEDGERS = {
    "today's": lambda: None,
    "format 1": lambda: use_format_1(edition("First")),
    "damaged": lambda: Path("my_work/.originals.json").write_text("{"),
}


@pytest.mark.parametrize("ledger", LEDGERS)
@pytest.mark.parametrize("use", [only_open, run_blank])
def test_a_copy_that_she_never_changed_is_updated(course, use, ledger, capsys):
    save(use)
    LEDGERS[ledger]()
    release("Second")
    assert held() == {NAME: edition("Second")}
    assert NAME in capsys.readouterr().out


@pytest.mark.parametrize("ledger", LEDGERS)
@pytest.mark.parametrize(
    "work", [answer, write_a_note, delete_a_cell, answer_and_put_the_blank_back]
)
def test_a_changed_copy_stays_and_the_new_version_comes_beside_it(course, work, ledger):
    mine = save(work)
    LEDGERS[ledger]()
    release("Second")
    begin("--newer")
    assert held() == {NAME: mine, SECOND: edition("Second")}
    Path("my_work", SECOND).unlink()
    begin()
    assert held() == {NAME: mine, SECOND: edition("Second")}


@pytest.mark.parametrize("ledger", ["today's", "format 1"])
@pytest.mark.parametrize("use", [run_blank, answer])
def test_without_an_update_nothing_is_touched(course, use, ledger):
    mine = save(use)
    LEDGERS[ledger]()
    begin()
    assert held() == {NAME: mine}


def test_a_later_version_is_treated_like_any_copy(course):
    first = save(answer)
    release("Second")
    release("Third")
    assert held() == {NAME: first, SECOND: edition("Third")}
    second = save(answer, SECOND)
    release("Fourth")
    assert held() == {NAME: first, SECOND: second, THIRD: edition("Fourth")}
    assert start.lay_out(Path("my_work")).newer == {NAME: THIRD, SECOND: THIRD}


def test_format_1_after_newer_does_not_take_her_old_copy_for_the_new_one(course):
    mine = save(answer)
    beside = "exercises/01_priors_v2.ipynb"
    Path("my_work", beside).write_bytes(edition("Second"))
    use_format_1(edition("Second"))
    release("Second")
    assert held() == {NAME: mine, beside: edition("Second")}
    Path("my_work", beside).unlink()
    begin()
    assert held() == {NAME: mine, SECOND: edition("Second")}


def test_tables_and_damaged_notebooks_are_kept_too(course):
    original, copy = Path("notebooks/table.csv"), Path("my_work/notebooks/table.csv")
    original.write_text("2")
    begin()
    assert copy.read_text() == "2"
    copy.write_text("mine")
    original.write_text("3")
    Path("my_work", NAME).write_text("half a notebo")
    release("Second")
    assert [copy.read_text(), copy.with_stem("table_v2").read_text()] == ["mine", "3"]
    assert held() == {NAME: b"half a notebo", SECOND: edition("Second")}


def test_nothing_is_replaced_under_a_running_jupyterlab(course, capsys):
    with FileLock(Path("my_work", start.IN_USE)):
        release("Second")
    assert held() == {NAME: edition("First")}
    assert "stop JupyterLab and start again" in capsys.readouterr().out


def test_solutions_are_offered_only_where_some_are_released(course, capsys):
    Path("solutions").mkdir()
    begin()
    assert "solutions" not in capsys.readouterr().out
    assert cli.main(["start", "--no-launch", "--solutions"]) == 1
    solution = Path("solutions/01_priors.ipynb")
    solution.write_bytes(edition("Worked"))
    begin()
    assert "--solutions --no-launch" in capsys.readouterr().out
    assert not Path("my_work/solutions").exists()
    begin("--solutions")
    solution.write_bytes(edition("Mended"))
    begin()
    assert "--solutions" not in capsys.readouterr().out
    assert Path("my_work", solution).read_bytes() == edition("Mended")


@pytest.mark.parametrize("is_activated", [True, False])
def test_the_printed_command_works_as_typed(course, is_activated, monkeypatch, capsys):
    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") if is_activated else "")
    Path("solutions").mkdir()
    Path("solutions/01_priors.ipynb").write_bytes(edition("Worked"))
    shutil.rmtree("conjugacy")
    shutil.copytree(Path(cli.__file__).parents[1], "conjugacy")
    begin("Anna's work")
    command = capsys.readouterr().out.splitlines()[-1].split(": ", 1)[1]
    subprocess.run(command, shell=True, check=True)
    assert Path("Anna's work/solutions/01_priors.ipynb").exists()


def test_uv_is_named_only_if_her_terminal_finds_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv"))
    uv = Path("tools", "uv.exe" if sys.platform == "win32" else "uv")
    monkeypatch.setenv("UV", str(uv))
    monkeypatch.setenv("PATH", os.pathsep.join([sysconfig.get_path("scripts"), "tools"]))
    assert invocation.command("start").endswith(" -m conjugacy.course start")  # python -m uv
    uv.parent.mkdir()
    uv.touch(mode=0o755)
    assert invocation.command("start") == "uv run course start"


def test_a_command_for_windows_never_begins_with_a_quotation_mark(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(invocation, "WINDOWS", True)
    monkeypatch.setattr(sys, "executable", r"C:\Program Files\Python\python.exe")
    wanted = r'C:\"Program Files"\Python\python.exe -m conjugacy.course start "D:\my work"'
    assert invocation.command("start", r"D:\my work") == wanted


@pytest.mark.parametrize("words", ["start", "publish", "overview", "handouts --out", "exam --out"])
def test_a_tilde_is_the_home_folder(words):
    options = vars(cli._parser().parse_args([*words.split(), "~/x"]))
    assert Path.home() / "x" in options.values()
