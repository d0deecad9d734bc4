"""`explain`, in a clone and without the solutions."""

import json
import re

from helpers import check, explain
import pytest

from conjugacy.course import material
from conjugacy.tutor import checking, steps, stored, stories

from .conftest import ROOT

SOLUTIONS = sorted(ROOT.glob("solutions/*.ipynb"))


def questions(path):
    return re.findall(r'check\(\s*"([\w-]+)"', path.with_suffix(".md").read_text("utf-8"))


@pytest.fixture(autouse=True)
def a_fresh_kernel(monkeypatch):
    monkeypatch.setattr(stories, "ON_THE_PAGE", {})
    checking.MISSES.clear()


def test_one_step_with_its_figure_and_nothing_of_the_next():
    assert "Gamma(16, 10)" in repr(explain("5B")) and "mode" not in repr(explain("5b"))
    outputs = explain("5b-summary").outputs
    assert any("image/png" in output for output in outputs)
    assert not any(stored.MIME_TYPE in output for output in outputs)


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_every_question_has_worked_prose_of_its_own(path):
    places = {name: steps.find(name, [path]) for name in questions(path)}
    bare = [name for name, place in places.items() if all(cell.is_code for cell in place.step())]
    shared = [name for name, place in places.items() if len(place.answer.questions) > 1]
    assert (bare, shared) == ([], [])


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_every_question_points_to_a_section_that_exists(path):
    for name in questions(path):
        _, target = steps.find(name, [ROOT / "exercises" / path.name]).reading()
        chapter, _, anchor = target.partition("#")
        cells = json.loads((ROOT / "notebooks" / chapter).read_bytes())["cells"]
        text = "\n".join("".join(cell["source"]) for cell in cells)
        headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [heading.replace(" ", "-") for heading in headings], name


def test_without_the_solution_it_points_to_the_chapter(clone):
    (clone / "solutions/05_exam_absence.ipynb").unlink()
    assert material.root() == clone
    said = repr(explain("5b"))
    assert "not been released" in said and "03_gamma_poisson.ipynb#" in said and "16" not in said
    assert "Worked step" in repr(explain("6a"))


def test_other_numbers_on_the_page_are_mentioned():
    assert "other numbers" not in repr(explain("5b"))
    stories.use_story(5, absences=[9, 9])
    assert "other numbers" in repr(explain("5b"))


def test_unknown_and_retired_names():
    with pytest.raises(ValueError, match="Did you mean '5b"):
        explain("5bb")
    assert "no worked step" in repr(explain("2a-family"))


def test_the_third_miss_mentions_it():
    def mentions(posterior):
        return "explain(" in check("5b", prior=(2, 1), posterior=posterior).message

    tries = [(3, 3), ..., (4, 4), (5, 5), (6, 6), (16, 10), (3, 3)]
    assert list(map(mentions, tries)) == [False, False, False, True, True, False, False]
