"""An edition's Colab copies, in the environment that `.ci/colab` builds. Only that runs these."""

import os
from pathlib import Path
import subprocess

import helpers
import nbformat
import pytest

from conjugacy.course import pdf
from conjugacy.course.cli import main
from conjugacy.practice.problems import problem
from conjugacy.tutor import stored

from .browser import PICTURE, PYTHON, chromium, classic_notebook, expect, write_notebook
from .conftest import ROOT

SOLUTIONS = sorted(path.stem for path in ROOT.glob("solutions/[0-9]*.ipynb"))
CHAPTERS = sorted(path.stem for path in ROOT.glob("notebooks/[0-9]*.ipynb"))
EXPLORERS = {name: f"{name}()" for name in dir(helpers) if name.startswith("explore_")}
EXPLORERS["explore_shrinkage"] = "explore_shrinkage(fit_gamma_poisson([0, 3, 9, 20]))"
KEPT = """
from importlib.metadata import version
names = "numpy scipy matplotlib pandas pillow ipywidgets ipython ipykernel traitlets".split()
print({name: version(name) for name in names})
"""


def run(path):
    """The cells of a notebook, after the stand-in has run it."""
    command = [Path(PYTHON).with_name("jupyter-execute"), "--inplace", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    return nbformat.read(path, 4).cells


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    numbers = ",".join(name.split("_")[0] for name in SOLUTIONS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pdf, "is_available", lambda: False)
        assert main(["publish", str(folder), "--url", str(folder), "--solutions", numbers]) == 0
        git = ["git", "-C", folder, "-c", "user.name=CI", "-c", "user.email=ci@example.org"]
        for step in ["init"], ["add", "--all"], ["commit", "--message", "Publish"]:
            subprocess.run([*git, *step], check=True, capture_output=True)
        patch.delenv("PYTHONPATH", raising=False)
        patch.setenv("PATH", str(Path(PYTHON).parent), prepend=os.pathsep)
        yield folder / "colab"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The session's working folder, which is empty at first."""
    return tmp_path_factory.mktemp("content")


@pytest.fixture(scope="module")
def first_session(copies, folder):
    """What is printed before the install, by the install, after it, and by `explain`."""
    install = nbformat.read(copies / "00_start_here.ipynb", 4).cells[0].source
    explain = "from helpers import explain; print(explain('2a'))"
    write_notebook(folder / "first.ipynb", KEPT, install, KEPT, explain)
    return [cell.outputs[0].text for cell in run(folder / "first.ipynb")]


def test_the_first_cell_installs_the_course_and_replaces_nothing_loaded(first_session):
    before, said, after, explained = first_session
    assert "'ipywidgets': '7." in before and after == before
    assert said == "The course is ready.\n"
    assert "Worked step" in explained


@pytest.mark.parametrize("name", [*CHAPTERS, *(f"{name}_solution" for name in SOLUTIONS)])
def test_a_notebook_runs(name, copies, first_session, folder):
    notebook = nbformat.read(copies / f"{name}.ipynb", 4)
    del notebook.cells[0]  # the first session has run it
    nbformat.write(notebook, folder / f"{name}.ipynb")
    cells = run(folder / f"{name}.ipynb")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    if name.endswith("_solution"):
        verdicts = [output.get("data", {}).get(stored.MIME_TYPE) for output in outputs]
        assert {verdict["status"] for verdict in verdicts if verdict} == {stored.CORRECT}


@pytest.fixture(scope="module")
def show(browser, first_session, folder):
    """Runs a line in the classic Notebook, and gives the widget that it shows."""
    write_notebook(folder / "page.ipynb", "")
    expect.set_options(timeout=90_000)
    with classic_notebook(folder) as address, chromium() as page:
        page.goto(address.replace("/?", "/notebooks/page.ipynb?"))
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")

        def widget_of(line):
            page.evaluate(
                """code => {
                    const cell = Jupyter.notebook.insert_cell_at_bottom('code');
                    cell.set_text(code);
                    cell.execute();
                }""",
                f"from helpers import *\n{line}",
            )
            return page.locator(".code_cell").last.locator(".conjugacy-widget")

        # The page first asks the kernel for its widgets, and then draws all outputs anew.
        widget_of("print('imported')")
        expect(page.locator(".output_stdout")).to_contain_text("imported")
        page.wait_for_timeout(10_000)
        yield widget_of


@pytest.mark.parametrize("name", EXPLORERS)
def test_an_explorer_follows_a_drag_a_typed_number_and_a_button(name, show, tmp_path):
    explorer = show(EXPLORERS[name])
    page, picture = explorer.page, explorer.locator(".conjugacy-picture")
    expect(explorer.locator(PICTURE).first).to_be_visible()
    box = explorer.locator(".conjugacy-dials input").first
    number, at_first = box.input_value(), picture.inner_html()

    explorer.locator(".ui-slider-handle").first.hover()
    grip = explorer.locator(".ui-slider-handle").first.bounding_box()
    page.mouse.down()
    page.mouse.move(grip["x"] + 50, grip["y"] - 30, steps=8)
    page.mouse.up()
    expect(box).not_to_have_value(number)
    expect(picture).not_to_have_js_property("innerHTML", at_first)
    explorer.screenshot(path=tmp_path / f"{name}.png")

    box.fill("many")
    box.press("Enter")
    expect(explorer.get_by_role("alert")).to_contain_text("Nothing was changed")
    explorer.get_by_role("button", name="Reset").click()
    expect(box).to_have_value(number)
    expect(picture).to_have_js_property("innerHTML", at_first)


def test_the_trainer_judges_hints_and_goes_on(show, tmp_path):
    trainer = show("practice('update_proportion', seed=3)")
    right = problem("update_proportion", seed=3).answers
    alpha = trainer.get_by_label("posterior α")
    alpha.fill("1")
    trainer.get_by_label("posterior β").fill("1")
    trainer.get_by_label("posterior β").press("Enter")
    expect(trainer).to_contain_text("(a): not yet")
    trainer.get_by_role("button", name="Hint").click()
    expect(trainer.get_by_role("alert").filter(has_text="Hint")).to_be_visible()
    for name, label in ("alpha", "α"), ("beta", "β"), ("mean", "mean"):
        trainer.get_by_label(f"posterior {label}").fill(f"{right[name]:.4f}")
    trainer.get_by_role("button", name="Check").click()
    expect(trainer).to_contain_text("All is right now")
    expect(trainer).to_contain_text("0 of 1")
    trainer.screenshot(path=tmp_path / "trainer.png")
    trainer.get_by_role("button", name="Next problem").click()
    expect(alpha).to_have_value("")
