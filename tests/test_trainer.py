from collections import Counter
from dataclasses import replace
import random

from helpers import practice, problem
import ipywidgets as widgets
import pytest

from conjugacy.practice import places, standing
from conjugacy.practice.problems import all_kinds, kinds_of
from conjugacy.practice.record import Record

KIND = "update_proportion"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def inside(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from inside(child)


def control(trainer, label):
    return next(one for one in inside(trainer) if getattr(one, "description", "") == label)


def shown(trainer):
    return " ".join(one.value for one in inside(trainer) if isinstance(one, widgets.HTML))


def fill(trainer, **changes):
    answers = trainer.attempt.problem.answers | changes
    for part in trainer.sheet.parts.values():
        for name, box in part.boxes.items():
            box.value = str(answers[name])


def check(trainer, **changes):
    fill(trainer, **changes)
    control(trainer, "Check").click()


def test_showing_skipping_and_checking_blanks_write_nothing(folder):
    trainer = practice()
    trainer._repr_mimebundle_()
    for label in "Check", "Next problem", "Hint":
        control(trainer, label).click()
    assert list(folder.iterdir()) == []


def test_the_still_is_fixed_while_problems_are_fresh():
    trainers = [practice() for _ in range(3)]
    assert len({trainer._repr_mimebundle_()["text/html"] for trainer in trainers}) == 1
    assert len({trainer.attempt.problem.text for trainer in trainers}) > 1
    assert practice(seed=4).attempt.problem.text == problem(seed=4).text


@pytest.mark.parametrize("kind", all_kinds())
def test_every_kind_can_be_solved_in_the_boxes(folder, kind):
    check(practice(kind, seed=1))
    assert Record(folder).results() == {kind: ["right"]}


@pytest.mark.parametrize(
    ("button", "result"), [("Check", "right"), ("Hint", "hinted"), ("Solution", "missed")]
)
def test_help_counts_and_a_problem_counts_once(folder, button, result):
    trainer = practice(KIND, seed=1)
    control(trainer, button).click()
    check(trainer)
    check(trainer)
    control(trainer, "Solution").click()
    assert Record(folder).results() == {KIND: [result]}


def test_a_mistake_is_named_and_mending_it_is_no_success(folder):
    trainer = practice(KIND, seed=1)
    posed = trainer.attempt.problem
    alpha, beta = posed.answers["alpha"], posed.answers["beta"]
    check(trainer, alpha=beta, beta=alpha)
    assert trainer.attempt.verdicts["a"].mistake
    assert "(a): not yet" in shown(trainer) and "(b): correct" in shown(trainer)
    check(trainer)
    assert "not yet" not in shown(trainer)
    assert Record(folder).results() == {KIND: ["missed"]}


@pytest.mark.parametrize("entry", ["<b>four", "1/0", "2+2", ""])
def test_an_unreadable_entry_is_no_mistake(folder, entry):
    trainer = practice(KIND, seed=1)
    check(trainer, alpha=entry)
    assert "(a): not checked" in shown(trainer) and "<b>" not in shown(trainer)
    check(trainer)
    assert Record(folder).results() == {KIND: ["right"]}


def test_keystrokes_that_arrive_after_the_click_are_judged(folder):
    trainer = practice(KIND, seed=1)
    echo = trainer._echo
    echo.reply.value = echo.call.value  # as a browser does
    check(trainer, mean="0")
    fill(trainer)
    echo.reply.value = echo.call.value
    assert Record(folder).results() == {KIND: ["right"]}


def test_with_no_echo_the_text_that_follows_an_enter_is_judged(folder):
    trainer = practice(KIND, seed=1)
    fill(trainer, mean="")
    box = control(trainer, "posterior mean")
    box._handle_custom_msg({"event": "submit"}, [])
    box.value = str(trainer.attempt.problem.answers["mean"])
    assert Record(folder).results() == {KIND: ["right"]}


def test_misses_come_more_often_but_never_twice_in_a_row():
    kinds = [replace(kinds_of(KIND)[0], name=name) for name in ("missed", "new", "known", "last")]
    results = {"missed": ["right", "missed"], "known": ["missed", "right", "right"]}
    results["last"] = ["missed"]
    rng = random.Random(1)
    drawn = Counter(standing.next_kind(kinds, results, "last", rng).name for _ in range(2000))
    assert drawn["missed"] > 2 * drawn["new"] > 2 * drawn["known"] > 0 == drawn["last"]


def test_choices_limit_the_problems_and_keep_what_is_typed():
    trainer = practice(KIND, seed=1)
    fill(trainer)
    typed = trainer.sheet.typed()
    first = min(kinds_of(None), key=lambda kind: kind.chapter)
    control(trainer, "update").value = False
    control(trainer, first.topic).value = True
    control(trainer, "Chapters, up to").value = first.chapter
    assert trainer.sheet.typed() == typed
    for _ in range(5):
        control(trainer, "Next problem").click()
        posed = trainer.attempt.problem
        assert (posed.topic, posed.chapter) == (first.topic, first.chapter)


def test_every_chapter_that_a_problem_names_has_a_title():
    assert {kind.chapter for kind in kinds_of(None)} <= places.route().chapters.keys()


def test_all_notebooks_of_a_folder_share_a_record_but_no_original_does(folder, monkeypatch):
    (folder / "notebooks/deep").mkdir(parents=True)
    (folder / ".originals.json").touch()
    monkeypatch.chdir(folder / "notebooks/deep")
    assert places.practice_folder() == folder
    (folder / places.START_SOURCE).touch()
    assert places.practice_folder() == folder / "my_work"
