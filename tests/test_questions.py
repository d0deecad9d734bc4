"""Every question, tried with the answers of its built solution. `-k 05` takes one exercise."""

from dataclasses import replace
from functools import cache

import pytest

from conjugacy.tutor.comparing import Slip, compare
from conjugacy.tutor.registry import QUESTIONS
from conjugacy.tutor.verdict import correct, not_yet

from . import tutor_harness as harness
from .conftest import ROOT
from .first_edition_answers import EXERCISES

SOLUTIONS = sorted(path.stem for path in (ROOT / "solutions").glob("*.md"))


@cache
def solution(name):
    return harness.checks_of_notebook(ROOT / "solutions" / f"{name}.ipynb")


def first_edition(number):
    return harness.checks_of_function(EXERCISES[number])


@pytest.mark.parametrize("name", SOLUTIONS)
def test_solution(name):
    faults = harness.faults(solution(name))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("number", EXERCISES)
def test_copy_from_the_first_edition(number):
    """It calls no `use_story`, and its answers are as right as they were."""
    faults = harness.faults(first_edition(number))
    assert not faults, "\n".join(faults)


def test_every_question_is_tried():
    pages = [*map(solution, SOLUTIONS), *map(first_edition, EXERCISES)]
    tried = {check.name for checks in pages for check in checks}
    assert set(QUESTIONS) - tried == set()


def faults_with(monkeypatch, name, judge):
    """What the harness finds in an exercise after one of its judges has been replaced."""
    monkeypatch.setitem(QUESTIONS, name, replace(QUESTIONS[name], judge=judge, story=None))
    return "\n".join(harness.faults(first_edition(f"0{name[0]}")))


@pytest.mark.parametrize("name", ["2a", "7c", "7a"])
def test_the_harness_finds_a_judge_that_accepts_anything(monkeypatch, name):
    assert f"{name}: " in faults_with(monkeypatch, name, lambda **_: correct("Well done."))


def test_the_harness_finds_a_keyword_that_is_ignored(monkeypatch):
    def only_flat(flat, fair):
        return compare(flat, 1 / 11, [], reason="", reread="")

    assert "7d: fair=" in faults_with(monkeypatch, "7d", only_flat)


def test_the_harness_finds_a_slip_that_is_never_named(monkeypatch):
    def forgetful(prior, mean):
        slips = [Slip("k/n", 1, "That ignores the prior.")]
        return compare(mean, 9 / 44, slips[1:], reason="", reread="")

    assert "the slip “k/n”" in faults_with(monkeypatch, "2c-mean", forgetful)


def test_the_harness_finds_answers_that_are_given_away(monkeypatch):
    def talkative(prior, posterior):
        if posterior.parameters == (9, 35):
            return correct("The mean is now 20.5%.")
        return not_yet(None, "It should be Beta(9, 35).")

    faults = faults_with(monkeypatch, "2c", talkative)
    assert "2c prints 2c-mean's mean" in faults
    assert "2c prints 2c's posterior" in faults
