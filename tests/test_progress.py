import json
import shutil

from helpers import progress
import pytest

from conjugacy.course import material
from conjugacy.course.start import lay_out
from conjugacy.practice import places
from conjugacy.practice.record import Record
from conjugacy.tutor import saved, stored

from .conftest import ROOT

FIRST, SECOND = "exercises/00_bayes_rule.ipynb", "exercises/01_prior_elicitation.ipynb"


def answer(path, right=None):
    """Save a correct verdict for the first questions of a notebook; by default, for all."""
    notebook = json.loads(path.read_bytes())
    questions = list(saved.read(path.read_bytes()).outcomes)[:right]
    records = [stored.record(question, stored.CORRECT, None) for question in questions]
    outputs = [
        {"output_type": "display_data", "data": {stored.MIME_TYPE: record}, "metadata": {}}
        for record in records
    ]
    next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")["outputs"] = outputs
    path.write_text(json.dumps(notebook))


def write_exercise(path, title, *questions):
    cells = [{"cell_type": "markdown", "source": f"# {title}"}]
    for question in questions:
        tags = {"tags": ["your-turn"]}
        cells.append({"cell_type": "code", "source": f'check("{question}")', "metadata": tags})
    path.write_text(json.dumps({"cells": cells}))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    lay_out(tmp_path, solutions=True)
    monkeypatch.chdir(tmp_path / "notebooks")
    return tmp_path


def next_step():
    return repr(progress()).splitlines()[0]


def row(title):
    return next(line for line in repr(progress()).splitlines() if line.startswith(title))


def test_the_next_step_follows_the_route_with_each_chapter_first(folder):
    assert next_step().startswith("Next: read chapter 1.")
    assert "No answer" in repr(progress())  # although the solutions are there
    answer(folder / FIRST, right=1)
    assert next_step().startswith("Next: go on with exercise 0.")
    assert "| 1 of " in row("0.") and "open: " in row("0.")
    answer(folder / FIRST)
    assert next_step().startswith("Next: work exercise 1.")
    assert row("0.").endswith("done")
    answer(folder / SECOND)
    assert next_step().startswith("Next: read chapter 2.")
    assert 'href="02_beta_binomial.ipynb"' in progress()._repr_html_()


def test_after_the_last_exercise_comes_the_weakest_topic(folder):
    for path in folder.glob("exercises/*.ipynb"):
        answer(path)
    Record(folder).add("update_proportion", "missed")
    assert "practise the topic “update”" in next_step()
    assert "0 of 1 | needs work" in row("update")


@pytest.mark.parametrize("name", ["exercises/00_bayes_rule_v2.ipynb", "mine.ipynb", "old/a.ipynb"])
def test_the_furthest_copy_counts_and_is_linked(folder, name):
    (folder / "old").mkdir()
    shutil.copy(folder / FIRST, folder / name)
    answer(folder / FIRST, right=1)
    answer(folder / name, right=2)
    assert "| 2 of " in row("0.")
    assert f'href="../{name}"' in progress()._repr_html_()
    assert len(progress().exercises) == len(places.route().exercises)


def test_an_older_copy_is_judged_by_its_own_checks(folder):
    write_exercise(folder / SECOND, "An older title", "1a", "1b")
    answer(folder / SECOND)
    assert "2 of 2 | ✓ done (a fresh copy has" in row("1.")


def test_a_lecturers_exercise_comes_last_and_once(folder):
    for name in "11_seeds", "seeds again":
        write_exercise(folder / f"exercises/{name}.ipynb", "Exercise 11: <b>Seeds", "11a", "11b")
    answer(folder / "exercises/seeds again.ipynb", right=1)
    assert repr(progress()).count("Seeds") == 1
    assert repr(progress()).endswith("11: <b>Seeds | 1 of 2 | open: 11b")
    assert "<b>" not in progress()._repr_html_()


def test_missing_and_damaged_files_are_named_as_text_and_skipped(folder):
    (folder / FIRST).unlink()
    (folder / "exercises/$x$ &amp; y.ipynb").write_text("{")
    answer(folder / SECOND, right=1)
    assert row("0.").endswith("not in your folder")
    assert "exercise 1." in next_step()
    assert "$x$ &amp; y.ipynb" in row("These cannot be read")
    assert "$x$" not in progress()._repr_html_()


def test_an_empty_folder_stays_empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "course start" in next_step()
    assert list(tmp_path.iterdir()) == []


def test_the_built_start_page_gives_the_same_route_as_its_source(folder, monkeypatch):
    from_source = places.route()
    assert {path.stem for path in ROOT.glob("exercises/*.ipynb")} <= from_source.exercises.keys()
    monkeypatch.setattr(material, "root", lambda: folder)
    assert places.route() == from_source
