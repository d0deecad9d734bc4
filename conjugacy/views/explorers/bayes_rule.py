"""Bayes' rule for a test, as two areas: the true positives and the false ones."""

import numpy as np

from ...maths import validate
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import GREEN, PRIOR, PURPLE, Layer, Scene, Steady, Style
from ..words import counted, percent

RAREST = 1e-6
CONTROLS = [
    Control("prior", "share with it", "log", 1e-3, 0.99, limits=(RAREST, 1 - RAREST)),
    Control("sensitivity", "sensitivity", "linear", 0, 1, 0.01, limits=(0, 1)),
    Control("false_positive", "false positives", "linear", 0, 1, 0.01, limits=(0, 1)),
]
PRESETS = {
    "very rare": {"prior": 0.001},
    "as likely as not": {"prior": 0.5},
    "a very good test": {"sensitivity": 0.99, "false_positive": 0.01},
    "a useless test": {"sensitivity": 0.5, "false_positive": 0.5},
}


def explorer(
    prior: object, sensitivity: object, false_positive: object, show: str, presets: object
) -> Explorer:
    start = {
        "prior": validate.proportion("prior", prior),
        "sensitivity": validate.proportion("sensitivity", sensitivity, ends=True),
        "false_positive": validate.proportion("false_positive", false_positive, ends=True),
    }
    presets = PRESETS if presets is None else presets
    return Explorer(_frame, CONTROLS, start, show=show, presets=presets)


def _frame(values: Values, _: Steady) -> Frame:
    prior, revealed = values["prior"], values["revealed"]
    people = 10_000 if prior >= 0.001 else 1_000_000
    with_it = people * prior
    true = with_it * values["sensitivity"]
    false = (people - with_it) * values["false_positive"]

    words = [f"Of {people:,} people, we expect {_people(with_it)} to have the condition."]
    border = Layer("line", np.full(2, prior), np.array([0, 1]), PRIOR, "left of this: they have it")
    layers = [border]
    if revealed >= 2:
        layers += _block(0, prior, values["sensitivity"], Style(GREEN), "true positives")
        layers += _block(prior, 1, values["false_positive"], Style(PURPLE), "false positives")
        words.append(
            f"The test is positive for {_people(true)} with it, and {_people(false)} without it."
        )
    if revealed == 3:
        words.append(_posterior(true, false))

    alt = "Two blocks, whose areas are the mean numbers of true and of false positives."
    x_label, y_label = "share of all people", "share who test positive"
    return Frame(Scene(x_label, y_label, (-0.01, 1), (0, 1.02), layers, alt), words)


def _people(number: float) -> str:
    return counted(number, "person", "people")


def _posterior(true: float, false: float) -> str:
    if not true + false:
        return "Nobody tests positive, so there is nothing to learn from."
    fraction = f"{true:.6g} / ({true:.6g} + {false:.6g})"
    return f"Posterior: P(has it | positive) = {fraction}, or {percent(true / (true + false))}."


def _block(left: float, right: float, height: float, style: Style, label: str) -> list[Layer]:
    x, y = np.array([left, left, right, right]), np.array([0, height, height, 0])
    return [Layer("area", x, y, style, label), Layer("line", x, y, style)]
