"""Toss a coin, and watch several priors race towards the truth."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

import numpy as np

from ...maths import validate
from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL, data_weight
from .. import densities
from ..controls import Control
from ..framing import Density
from ..live import Explorer, Frame, Values
from ..scene import SERIES, Steady
from ..words import counted, estimate, percent
from .parts import code

PRIORS = {
    "flat": (1, 1),
    "weak": (10, 4.5),
    "strong": (184, 80),
    "strong, far off": (80, 184),
}
MOST_TOSSES = 100_000
CONTROLS = [
    Control("pi", "true π", "linear", 0, 1, 0.01, limits=(0, 1)),
    Control("n", "tosses n", "whole", 0, 2000, limits=(0, MOST_TOSSES)),
]


def explorer(pi: object, n: object, seed: object, priors: object) -> Explorer:
    start = {
        "pi": validate.proportion("pi", pi, ends=True),
        "n": validate.whole("n", n, 0, MOST_TOSSES),
        "seed": validate.whole("seed", seed),
    }
    buttons = {f"Toss {times}": _toss(times) for times in (1, 10, 100)}
    buttons["Another run"] = lambda values: {"seed": values["seed"] + 1}
    return Explorer(partial(_frame, _checked(priors)), CONTROLS, start, buttons=buttons)


def _checked(priors: object) -> dict[str, Beta]:
    named = priors if isinstance(priors, Mapping) else {}
    are_pairs = all(np.shape(pair) == (2,) for pair in named.values())
    if not (1 <= len(named) <= len(SERIES) and are_pairs):
        wanted = 'a dict of one to four pairs, such as {"flat": (1, 1)}'
        raise TypeError(f"priors must be {wanted}, but got {validate.shown(priors)}.")
    return {str(name): Beta.checked(*pair) for name, pair in named.items()}


def _toss(times: int) -> Callable[[Values], Values]:
    return lambda values: {"n": min(values["n"] + times, MOST_TOSSES)}


@lru_cache(maxsize=4)
def _luck(seed: int) -> validate.Array:
    """One uniform number for each toss, which is heads if that number is below π."""
    return np.random.default_rng(seed).random(MOST_TOSSES)


def _frame(priors: dict[str, Beta], values: Values, steady: Steady) -> Frame:
    n, pi = int(values["n"]), values["pi"]
    heads = _luck(int(values["seed"]))[:n] < pi
    k = int(np.count_nonzero(heads))
    curves, words = [], [f"{counted(k, 'head')} in {counted(n, 'toss', 'tosses')}."]
    for (name, prior), style in zip(priors.items(), SERIES, strict=False):
        posterior, worth = BETA_BINOMIAL.update(prior, k, n), BETA_BINOMIAL.worth(prior)
        curves.append(Density(name, posterior, style, filled=False))
        result = f"mean {posterior.mean:.3f}, data weight {percent(data_weight(worth, n))}"
        words.append(f"{name.capitalize()} (worth {worth:g}): {result}.")
    first = curves[0].distribution
    words.append(f"From the {curves[0].label} prior: {estimate(first)}.")
    return Frame(densities.scene(curves, steady=steady, mark=("true π", pi)), words, code(first))
