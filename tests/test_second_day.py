"""A student comes back, in a real browser. The tests share one server."""

from pathlib import Path
import signal
import subprocess
import sys

import nbformat
import pytest

from conjugacy.course.start import lay_out

from .browser import PYTHON, chromium, evaluated, expect, finished, open_notebook, serving

pytestmark = pytest.mark.usefixtures("browser")

OLD, NEW = "exercises/01_prior_elicitation.ipynb", "exercises/01_v2_prior_elicitation.ipynb"
# Nothing in it is of the course's making, so it stands for a copy of any version.
YESTERDAY = [
    "from helpers import check",
    "open('ran', 'a').write('x')\nheads = 3",
    "1 / 0",
    "share = heads / 12",
    "check('0a', share=share)",
    "chekc('0a', share=0.25)",
    "print(heads)",
]
# The tests' usual settings would hide the question about news. Nothing is fetched until a yes.
ASK_ABOUT_NEWS = """
import pathlib, shutil
shutil.rmtree(pathlib.Path(__file__).parent / "lab/user-settings", ignore_errors=True)
c.LabApp.news_url = "unused"
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    lay_out(folder)
    older = nbformat.read(folder / OLD, 4)
    older.metadata.conjugacy.built = "an earlier version"
    older.cells[0].source = "My own note"
    nbformat.write(older, folder / OLD)
    (folder / ".originals.json").write_text(f'{{"{OLD}": "{"0" * 64}"}}')
    return folder


@pytest.fixture(scope="module")
def server(browser, folder):
    with serving("start", folder, config=ASK_ABOUT_NEWS) as server:
        yield server


@pytest.fixture(scope="module")
def page(server):
    expect.set_options(timeout=30_000)
    with chromium() as page:
        page.goto(server.address)
        yield page


def open_new(page, path, folder, sources, *, has_run):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    for count, cell in enumerate(cells, 1):
        cell.execution_count = count if has_run else None
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (folder / path).parent.mkdir(exist_ok=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / path)
    open_notebook(page, path)


def run_cell(page, index):
    page.evaluate("index => { panel.content.activeCellIndex = index }", index)
    finished(page, "() => jupyterapp.commands.execute('notebook:run-cell')")
    return page.locator(f"[id='{page.evaluate('panel.id')}'] .jp-Cell").nth(index)


def comes_to_load(page, module):
    for _ in range(400):
        if evaluated(page, f"{module!r} in __import__('sys').modules") == "True":
            return True
        page.wait_for_timeout(100)
    return False


def test_she_learns_of_a_new_version_and_sees_no_news(page):
    bar = page.locator(".conjugacy-news:visible")
    expect(bar).to_contain_text("The course has been updated")
    bar.get_by_role("button", name=Path(NEW).name).click()
    page.wait_for_function("path => jupyterapp.shell.currentWidget.context.path === path", arg=NEW)
    expect(bar).to_have_count(0)
    open_notebook(page, OLD)
    expect(bar).to_contain_text("This is your own copy")
    bar.get_by_role("button", name="Close").click()
    expect(bar).to_have_count(0)
    assert page.get_by_text("Jupyter news").count() == 0


def test_a_forgotten_name_is_explained_and_one_click_catches_up(page, folder):
    open_new(page, "day_two.ipynb", folder, YESTERDAY, has_run=True)
    typo = run_cell(page, 5)
    expect(typo).to_contain_text("NameError")
    cell = run_cell(page, 4)
    expect(cell.get_by_role("alert")).to_contain_text("restarted")
    expect(typo.get_by_role("alert")).to_have_count(0)

    run_cell(page, 0)
    expect(run_cell(page, 4).get_by_role("alert")).to_contain_text("no longer knows share")
    assert not (folder / "ran").exists()
    cell.get_by_role("button", name="Run the cells above").click()
    expect(cell).to_contain_text("Correct", ignore_case=True)  # beyond the cell that fails
    expect(cell.get_by_role("alert")).to_have_count(0)
    assert (folder / "ran").read_text() == "x"
    assert page.evaluate("panel.content.widgets[6].model.outputs.length") == 0

    finished(page, "() => panel.sessionContext.restartKernel()")
    expect(run_cell(page, 6).get_by_role("alert")).to_contain_text("no longer knows heads")


def test_a_skipped_or_failed_cell_is_not_called_a_restart(page, folder):
    open_new(page, "day_one.ipynb", folder, ["a = 1 / 0", "b = 2", "a", "b"], has_run=False)
    run_cell(page, 0)
    after_failure = run_cell(page, 2)
    expect(run_cell(page, 3).get_by_role("alert")).to_contain_text("has not been run")
    expect(after_failure.get_by_role("alert")).to_have_count(0)


def test_libraries_load_while_she_reads_and_her_names_stay_her_own(page, folder):
    code = "from helpers import check\nopen('unasked', 'w')"
    open_new(page, "reading.ipynb", folder, [code], has_run=False)
    assert comes_to_load(page, "matplotlib.pyplot")
    finished(page, "() => panel.sessionContext.restartKernel()")
    assert comes_to_load(page, "matplotlib.pyplot")
    assert evaluated(page, "'preliz' in __import__('sys').modules") == "False"
    names = "[name for name in globals() if name not in get_ipython().user_ns_hidden]"
    assert evaluated(page, f"{names}, In") == "([], [''])"
    assert not (folder / "unasked").exists()


def test_a_module_of_her_own_is_not_imported_unasked(page, folder):
    (folder / "own").mkdir()
    (folder / "own/numpy.py").write_text("open('unasked', 'w')")
    open_new(page, "own/reading.ipynb", folder, ["import helpers"], has_run=False)
    asked = "__import__('conjugacy.course.kernel').course.kernel"
    evaluated(page, f"{asked}.preload('import helpers')")
    assert evaluated(page, f"{asked}._preloader.cache_info().currsize") == "0"
    assert not (folder / "own/unasked").exists()


def test_starting_again_opens_no_second_server(server, folder, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(server.home / "data"))
    command = [PYTHON, "-m", "conjugacy.course", "start", folder, "--no-browser"]
    said = subprocess.check_output(command, text=True, timeout=60)
    assert "already running" in said and server.address.split("token=")[1] in said


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C would reach the tests too")
def test_ctrl_c_in_a_terminal_stops_without_a_question(tmp_path):
    import pty

    keyboard, terminal = pty.openpty()
    with open(keyboard), open(terminal), serving("start", tmp_path, stdin=terminal) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "y/[n]" not in (server.home / "log").read_text("latin-1")
