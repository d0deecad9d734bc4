"""What holds for every kind of problem. PROBLEM_SEEDS=2000 tries that many seeds of each kind."""

from collections import Counter
from importlib import import_module
from importlib.util import find_spec
import os
from pathlib import Path
import re
import subprocess
import sys

import numpy as np
import pytest

from conjugacy.practice import drafts, stories
from conjugacy.practice.drafts import Box, Draft, Part
from conjugacy.practice.fairness import is_fair, slips_of
from conjugacy.practice.problems import all_kinds, draw, kinds_of, problem
from conjugacy.tutor.checking import judge
from conjugacy.tutor.comparing import Slip, compare
from conjugacy.tutor.precision import flat

from .routes import numbers

ROOT = Path(__file__).parent.parent
SEEDS = int(os.environ.get("PROBLEM_SEEDS", "100"))
SETTINGS = [*stories.PROPORTIONS, *stories.RATES, *stories.WAITS, *stories.MEASUREMENTS]
OF_A_NOTEBOOK = re.compile(r"\b(cell|the table|PreliZ|SciPy|NumPy|pz\.|Python)")
UNTIDY = re.compile(r"[{}$\\]|  | [.,]|\d\.\d{9}|\de[-+]\d|\d\.0\b(?!%)|\b(nan|inf|None)\b|[ (]-\d")


@pytest.fixture(scope="module", params=all_kinds().values(), ids=all_kinds())
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def problems(kind):
    return [draw(kind, seed) for seed in range(SEEDS)]


def three_digits(value):
    return float(f"{value:.3g}")


def verdict_with(drawn, letter, values):
    names = [box.name for box in drawn.parts[letter].boxes]
    return drawn.verdicts(dict(zip(names, values, strict=True)))[letter]


def prose_of(drawn):
    hints = [part.hint for part in drawn.parts.values()]
    return "\n".join([drawn.text, *hints, drawn.solution])


def test_the_answers_follow_from_the_text_by_another_route(kind, problems):
    routes = "tests.routes." + kind.draft.__module__.rpartition(".")[2]
    if find_spec(routes) is None:
        pytest.skip("A lecturer's own file of problems needs no routes.")
    route = getattr(import_module(routes), kind.name)
    for drawn in problems:
        expected = pytest.approx(list(route(drawn.text)), rel=1e-4)
        assert list(drawn.answers.values()) == expected, drawn.text


def test_three_digits_pass(problems):
    for drawn in problems:
        typed = {name: f"{value:.3g}" for name, value in drawn.answers.items()}
        verdict = drawn.check(**typed)
        assert verdict.status == "correct", (drawn.text, verdict)
        assert not OF_A_NOTEBOOK.search(verdict.message), verdict


def test_an_answer_that_is_8_per_cent_off_fails(problems):
    """The boxes, and too much and too little, take turns."""
    for drawn in problems:
        turn, side = divmod(drawn.seed, 2)
        for letter, part in drawn.parts.items():
            values = [box.value for box in part.boxes]
            values[turn % len(values)] *= (0.92, 1.08)[side]
            verdict = verdict_with(drawn, letter, values)
            assert verdict.status == "not yet", (drawn.text, verdict)
            assert not OF_A_NOTEBOOK.search(verdict.message), verdict


def test_each_mistake_is_recognised(problems):
    for drawn in problems[::10]:
        for letter, part in drawn.parts.items():
            slips = slips_of(part)
            assert slips, f"{part.task} knows no mistake."
            for slip in slips:
                verdict = verdict_with(drawn, letter, flat(slip.value))
                assert verdict.status == "not yet", (drawn.text, slip)
                assert slip.why in verdict.message, (drawn.text, slip)
                assert not OF_A_NOTEBOOK.search(verdict.message), verdict


def test_nothing_before_the_solution_shows_an_answer(problems):
    for drawn in problems:
        on_view = [drawn.text]
        for part in drawn.parts.values():
            on_view += [part.hint, *(box.label for box in part.boxes)]
        shown = set(map(three_digits, numbers(" ".join(on_view))))
        assert shown.isdisjoint(map(three_digits, drawn.answers.values())), drawn.text


def test_no_verdict_makes_a_habit_of_showing_a_later_answer(problems):
    shown = Counter()
    for drawn in problems[:20]:
        said = set()
        for letter, part in drawn.parts.items():
            values = [box.value for box in part.boxes]
            shown.update(box.name for box in part.boxes if three_digits(box.value) in said)
            said.update(map(three_digits, numbers(verdict_with(drawn, letter, values).message)))
    assert max(shown.values(), default=0) < 10, shown


def test_the_worked_steps_reach_each_answer(problems):
    for drawn in problems:
        for part in drawn.parts.values():
            worked = np.array(numbers(" ".join(part.steps)))
            for box in part.boxes:
                assert np.isclose(worked, box.value, rtol=1e-3, atol=0).any(), drawn.solution


def wrong_grammar():
    """What the settings' nouns and verbs would look like after the wrong number."""
    nouns = [(story.item, story.items) for story in stories.PROPORTIONS]
    nouns += [(story.event, story.events) for story in stories.RATES]
    regular = [story.unit for story in (*stories.RATES, *stories.WAITS)]
    regular += [story.item for story in stories.WAITS]
    regular += [story.reading for story in stories.MEASUREMENTS]
    regular += ["trial", "failure", "event", "observation", "count", "wait"]
    nouns += [(noun, f"{noun}s") for noun in regular] + [("success", "successes")]
    verbs = [(story.singular, story.plural) for story in stories.PROPORTIONS]
    singulars = "|".join(singular for singular, _ in nouns)
    plurals = "|".join(plural for _, plural in nouns + verbs)
    after_one = rf"(?<![\d.])1 (more |further )?({plurals})\b"
    after_others = rf"(?<![\d.])([02-9]|[\d.]+\d) (more |further )?({singulars})\b"
    return re.compile(f"{after_one}|{after_others}")


def test_the_prose_is_tidy_and_grammatical(problems):
    wrong = wrong_grammar()
    for drawn in problems:
        prose = prose_of(drawn)
        assert not wrong.search(prose), prose
        assert not UNTIDY.search(prose), prose


def test_stories_and_numbers_vary_while_marks_and_boxes_stay(problems):
    some = problems[:60]
    assert len({drawn.text for drawn in some}) >= 0.7 * len(some)
    assert len({tuple(drawn.answers.values()) for drawn in some}) >= 0.4 * len(some)
    assert len({re.sub(r"[\d.,]+", "", drawn.story) for drawn in some}) >= 3
    assert len({tuple(part.marks for part in drawn.parts.values()) for drawn in problems}) == 1
    for drawn in problems:
        assert len(drawn.answers) == sum(len(part.boxes) for part in drawn.parts.values())


def test_a_seed_gives_the_same_problem_again(kind, problems):
    assert problem(kind.name, seed=3).text == problems[3].text


def test_the_settings_hold_no_numbers_of_their_own():
    for setting in SETTINGS:
        words = [value for value in vars(setting).values() if isinstance(value, str)]
        assert not numbers(" ".join(words)), setting


def test_a_group_takes_a_plain_s_in_the_plural():
    for setting in (*stories.PROPORTIONS, *stories.RATES):
        assert not setting.group.endswith(("y", "s", "x", "ch", "sh")), setting


@pytest.mark.parametrize(
    ("story", "wrong", "slack", "fair"),
    [
        ("Nothing.", 0.5, 0, True),
        ("It is 41.2%.", 0.5, 0, False),
        ("Nothing.", 0.4121, 0, False),
        ("Nothing.", 0.415, 0, True),
        ("Nothing.", 0.415, 0.004, False),
    ],
)
def test_a_shown_answer_or_a_mistake_that_would_pass_is_unfair(story, wrong, slack, fair):
    def judge_x(x):
        return compare(x, 0.4123, [Slip("slip", wrong, "")], reason="", reread="", slack=slack)

    part = Part("Find x.", [Box("x", "x", 0.4123)], judge_x, hint="", steps=[])
    assert is_fair(Draft(story, [part])) == fair


def test_advice_about_code_is_for_the_notebook_alone():
    in_notebook = judge("1b", prior=(0.8 * 6399, 0.2 * 6399))
    assert in_notebook.mistake == "variance for sd"
    assert "PreliZ" in in_notebook.message


def test_the_kind_in_the_docs_gives_a_problem_that_can_be_checked(monkeypatch):
    monkeypatch.setattr(drafts, "KINDS", {})
    page = (ROOT / "docs/authoring.md").read_text("utf-8").partition("## Adding a kind of problem")
    names = {"__package__": "conjugacy.practice.topics", "__name__": "own"}
    exec(re.search("```python\n(.*?)```", page[2], re.DOTALL)[1], names)
    for seed in range(10):
        drawn = draw(names["peak_share"], seed)
        a, b, n, k = numbers(drawn.story)
        assert drawn.check(mode=(a + k - 1) / (a + b + n - 2)).status == "correct"
        assert drawn.check(mode=(a + k) / (a + b + n)).mistake == "mean for mode"


def test_the_settings_read_well_at_0_and_1():
    seeds, calls, snow = stories.PROPORTIONS[0], stories.RATES[0], stories.MEASUREMENTS[0]
    assert seeds.result(0, 5) == "Of 5 seeds, none sprouts."
    assert seeds.result(1, 5) == "Of 5 seeds, 1 sprouts."
    assert seeds.result(2, 5) == "Of 5 seeds, 2 sprout."
    assert calls.result(0, 1) == "In 1 hour, you count no calls."
    assert calls.result(1, 1.5) == "In 1.5 hours, you count 1 call."
    assert snow.result(40, 1) == "You have 1 reading, of 40 cm."


def test_a_check_says_what_is_missing_or_unreadable():
    drawn = problem("update_proportion", seed=1)
    alpha, beta, _ = drawn.answers.values()
    assert drawn.check().status == "not attempted"
    assert drawn.check(gamma=1).mistake == "wrong keyword"
    assert drawn.check(alpha="two", beta=1).mistake == "unreadable"
    assert "needs 2 numbers" in drawn.check(alpha=alpha).message
    assert "Part (b) is still open" in drawn.check(alpha=alpha, beta=beta).message


def test_an_unknown_topic_is_refused():
    with pytest.raises(ValueError, match=r"topic must be one of .*update"):
        problem("astrology")


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("shrink_shares", [", none ", ", 1 "]),
        ("shrink_rates", ["count no ", "count 1 ", "In 1 "]),
        ("predict_reading", ["have 1 "]),
    ],
)
def test_0_and_1_do_occur(name, phrases):
    stories = " ".join(problem(name, seed=seed).story for seed in range(40))
    assert [phrase for phrase in phrases if phrase not in stories] == []


@pytest.mark.parametrize("mixed", kinds_of("mixed"), ids=lambda kind: kind.name)
def test_a_mixed_problem_does_not_give_its_model_away(mixed):
    model = re.compile("beta|gamma|normal|binomial|poisson|exponential|[πλμσαβ]", re.IGNORECASE)
    boxes, models = set(), set()
    for drawn in (draw(mixed, seed) for seed in range(40)):
        parts = drawn.parts.values()
        assert not model.search(" ".join([drawn.text, *(part.hint for part in parts)]))
        boxes.add(tuple((box.name, box.label) for part in parts for box in part.boxes))
        models.add(drawn.parts["a"].steps[0])
    assert len(boxes) == 1
    assert len(models) >= 3


def test_no_problem_waits_for_scipy_stats():
    code = (
        "import sys; from conjugacy.practice.problems import all_kinds, draw\n"
        "drawn = [draw(kind, seed) for kind in all_kinds().values() for seed in range(5)]\n"
        "assert 'scipy.stats' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
