"""What every question must stand up to. Nothing here knows any particular question.

A solution is run once, and its checks are recorded. Each right answer is then spoilt in several
ways, and the functions named `faults_…` say where the judge does not respond as it should.
"""

from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
import io
from itertools import pairwise
import json
import re
from unittest import mock

import helpers
from IPython.core.inputtransformer2 import TransformerManager
import matplotlib.pyplot as plt
import numpy as np

from conjugacy.maths.families import Family, Normal
from conjugacy.tutor import answers, stories
from conjugacy.tutor.checking import verdict_on
from conjugacy.tutor.comparing import Slip, agrees
from conjugacy.tutor.precision import flat
from conjugacy.tutor.registry import CHOICES, QUESTIONS, plain_name

NUMBER = re.compile(r"(?<![\w.])(\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)(%?)")
READERS = {"Beta": answers.beta, "Gamma": answers.gamma, "Normal": answers.normal}
FEW = 4  # an array with more entries than this is a formula's values or a sample
SAMPLE = 1000


@dataclass
class Check:
    """One call of `check`: its answers as the readers read them, and the facts of its page."""

    name: str
    values: dict
    facts: dict

    @property
    def asked(self):
        return {key: self.values[key] for key in QUESTIONS[self.name].asked}

    def verdict(self, **changes):
        question = QUESTIONS[self.name]
        unchanged = dict.fromkeys(question.readers, lambda value: value)
        already_read = replace(question, given={}, asked=unchanged)
        return verdict_on(already_read, self.values | changes, self.facts)

    @cached_property
    def slips(self):
        """Every slip that the judge thinks of while it judges the right answer."""
        with mock.patch.object(Slip, "__init__", autospec=True, side_effect=Slip.__init__) as made:
            self.verdict()
        return [call.args[0] for call in made.call_args_list]


# Recording


@contextmanager
def recording():
    """Gives a stand-in for `check`, and the list that it fills. No story outlives the block."""
    checks = []

    def check(question, **typed):
        name = plain_name(question)
        values = {key: read(typed[key]) for key, read in QUESTIONS[name].readers.items()}
        checks.append(Check(name, deepcopy(values), dict(stories.facts_for(name))))

    with mock.patch.dict(stories.ON_THE_PAGE, clear=True):
        yield check, checks


def _skipped(draw):
    """Draw only on the solution's own axes, which its next lines may work on."""

    def perhaps_draw(*arguments, **keywords):
        if keywords.get("ax") is not None:
            draw(*arguments, **keywords)

    return perhaps_draw


def checks_of_notebook(path):
    """Run a built solution in this process, without most of its plots and explorers."""
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    drawing = [name for name in dir(helpers) if name.startswith(("plot_", "explore_"))]
    stand_ins = {name: _skipped(getattr(helpers, name)) for name in drawing}

    with ExitStack() as stack:
        check, checks = stack.enter_context(recording())
        stack.enter_context(mock.patch.object(helpers, "check", check))
        stack.enter_context(mock.patch.multiple(helpers, **stand_ins))
        stack.enter_context(mock.patch.object(plt, "show"))
        stack.enter_context(plt.rc_context())
        stack.enter_context(redirect_stdout(io.StringIO()))
        stack.enter_context(chdir(path.parent))
        stack.callback(plt.close, "all")
        namespace = {"display": mock.Mock(), "get_ipython": mock.Mock()}
        for source in sources:
            exec(TransformerManager().transform_cell(source), namespace)
    return checks


def checks_of_function(exercise):
    with recording() as (check, checks):
        exercise(check)
    return checks


# Wrong answers


def spoilt(check, value):
    """Versions of a right value that no judge may pass."""
    if check.name in CHOICES:
        return [letter for letter in CHOICES[check.name] if letter != value]
    is_prior = not QUESTIONS[check.name].given
    if isinstance(value, Normal) and is_prior:
        far = [Normal(value.mean + shift * value.sd, value.sd) for shift in (-3, 3)]
        return [*far, Normal(value.mean, 10 * value.sd)]
    if is_dataclass(value):  # many priors fit a story, so a wrong one must be far off
        return _each_field_scaled(value, (0.1, 10) if is_prior else (0.92, 1.08))
    if isinstance(value, list):
        return [[2 * part + 1 for part in value]]
    if not isinstance(value, float | int | np.ndarray):
        raise TypeError(f"{check.name}: teach `spoilt` to make a wrong {type(value).__name__}.")
    if np.size(value) == 0:
        return [np.ones(1)]
    if np.size(value) >= SAMPLE or not np.any(value):
        return [2 * value + 1]
    return [0.92 * value, 1.08 * value, *_each_entry_scaled(value)]


def _each_field_scaled(value, factors):
    numbers = {field.name: getattr(value, field.name) for field in fields(value)}
    return [
        replace(value, **{name: number * factor})
        for name, number in numbers.items()
        if np.any(number)
        for factor in factors
    ]


def _each_entry_scaled(value):
    if not 1 < np.size(value) <= FEW:
        return []
    places = np.arange(value.size).reshape(value.shape)
    return [np.where(places == i, 1.08 * value, value) for i in np.flatnonzero(value)]


def wrong_answers(check):
    return [{key: wrong} for key, value in check.asked.items() for wrong in spoilt(check, value)]


def _like(value, numbers):
    """These numbers in the form of `value`, or None if no student could hand that in."""
    if isinstance(value, str | list) or np.size(numbers) != flat(value).size:
        return None
    if not np.isfinite(numbers).all():
        return None
    if isinstance(value, Family):
        read = READERS.get(type(value).__name__, lambda numbers: type(value)(*numbers))
        try:
            return read(numbers.tolist())
        except answers.Unreadable:
            return None
    if isinstance(value, np.ndarray):
        return numbers.reshape(value.shape)
    return numbers.item()


def ways_to_make(check, slip):
    """The slip's value as one keyword's answer, or as those of all keywords together."""
    numbers = flat(slip.value)
    asked = {key: value for key, value in check.asked.items() if not _is_opaque(value)}
    ways = [{key: _like(value, numbers)} for key, value in asked.items()]
    if 1 < len(asked) == len(numbers):
        parts = zip(asked.items(), numbers, strict=True)
        ways.append({key: _like(value, part) for (key, value), part in parts})
    return [way for way in ways if all(value is not None for value in way.values())]


def _is_opaque(value):
    return not isinstance(value, float | int | np.ndarray | Family)


# Numbers in messages


def printed_numbers(message):
    numbers = []
    for digits, percent in NUMBER.findall(message):
        value = float(digits.replace(",", ""))
        numbers.append(value / 100 if percent else value)
    return numbers


def numbers_in(value):
    """Every number in some answers or facts, but for those of long arrays."""
    if isinstance(value, Family):
        return numbers_in(value.parameters)
    if isinstance(value, dict):
        return numbers_in(list(value.values()))
    if isinstance(value, np.ndarray):
        return value.ravel().tolist() if value.size <= FEW else []
    if isinstance(value, list | tuple):
        return [number for item in value for number in numbers_in(item)]
    return [float(value)] if isinstance(value, int | float | np.number) else []


def gives_away(message, answer, known):
    """Whether the message has the answer, to the digits that pass. She has `known` already."""

    def is_known(number):
        return any(agrees(number, other).all() for other in known)

    printed = printed_numbers(message)
    secrets = numbers_in(answer)
    if isinstance(answer, Family) and len(secrets) == 2:
        is_new = not all(map(is_known, secrets))
        return is_new and any(agrees(pair, answer).all() for pair in pairwise(printed))

    def is_telling(number):  # any sentence may hold a 1 or a 2
        return not is_known(number) and number not in (0, 1, 2)

    telling = filter(is_telling, secrets)
    return any(agrees(number, abs(secret)).all() for secret in telling for number in printed)


# Faults


def _brief(changes):
    return ", ".join(f"{key}={str(value)[:60]}" for key, value in changes.items())


def faults_with_right_answers(checks):
    verdicts = [(check, check.verdict()) for check in checks]
    return [
        f"{check.name}: {v.status}. {v.message}" for check, v in verdicts if v.status != "correct"
    ]


def faults_with_wrong_answers(checks):
    faults = []
    for check in checks:
        for changes in wrong_answers(check):
            verdict = check.verdict(**changes)
            if verdict.status != "not yet":
                faults.append(f"{check.name}: {_brief(changes)} is {verdict.status}")
    return faults


def _is_named(check, slip, verdict):
    """By its own name or words, or by the name of another slip with the very same value."""
    value = flat(slip.value).tolist()
    names = [other.name for other in check.slips if flat(other.value).tolist() == value]
    return verdict.mistake in names or slip.why in verdict.message


def _is_harmless(check, way, verdict):
    """With these numbers, the slip gives the right answer."""
    is_the_same = all(agrees(way[key], check.values[key]).all() for key in way)
    return is_the_same and verdict.status == "correct"


def faults_with_slips(checks):
    faults = []
    for check in checks:
        for slip in check.slips:
            tries = [(way, check.verdict(**way)) for way in ways_to_make(check, slip)]
            if not tries or any(_is_harmless(check, way, verdict) for way, verdict in tries):
                continue
            if not any(_is_named(check, slip, verdict) for _, verdict in tries):
                heard = " / ".join(f"{verdict.status}: {verdict.message}" for _, verdict in tries)
                faults.append(f"{check.name}: the slip “{slip.name}” hears “{heard}”")
    return faults


def faults_of_giving_away(checks):
    """No verdict may print a later answer, and no miss its own."""
    faults = []
    for index, check in enumerate(checks):
        slips = [way for slip in check.slips for way in ways_to_make(check, slip)]
        earlier = [other.values for other in checks[:index]]
        for changes in [{}, *wrong_answers(check), *slips]:
            verdict = check.verdict(**changes)
            known = numbers_in([check.facts, earlier, check.values | changes])
            secret = checks[index + 1 :] if verdict.status == "correct" else checks[index:]
            for other in secret:
                for key, answer in other.asked.items():
                    if gives_away(verdict.message, answer, known):
                        faults.append(
                            f"{check.name} prints {other.name}'s {key}: {verdict.message}"
                        )
    return list(dict.fromkeys(faults))


FAULT_FINDERS = [
    faults_with_right_answers,
    faults_with_wrong_answers,
    faults_with_slips,
    faults_of_giving_away,
]


def faults(checks):
    return [fault for find in FAULT_FINDERS for fault in find(checks)]
