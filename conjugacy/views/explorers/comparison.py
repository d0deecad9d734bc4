"""Two groups with one prior: their posteriors, and the posterior of their difference."""

from functools import partial

import numpy as np

from ...maths.difference import Difference, sketch
from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import LARGEST
from .. import comparisons, densities
from ..controls import Control
from ..framing import Density
from ..live import Explorer, Frame, Values
from ..scene import SERIES, Steady
from ..words import to_sd
from .parts import code

PRESETS = {
    "small groups": {"n_a": 10, "k_a": 7, "n_b": 10, "k_b": 5},
    "one small group": {"n_a": 4, "k_a": 3, "n_b": 300, "k_b": 180},
    "large groups, small gap": {"n_a": 50_000, "k_a": 25_400, "n_b": 50_000, "k_b": 25_000},
}


def explorer(prior: Beta, start: Values, names: tuple[str, str], presets: object) -> Explorer:
    controls = []
    for group, name in zip("ab", names, strict=True):
        trials = Control.counting(f"n_{group}", f"{name}: n", start[f"n_{group}"], at_least=300)
        successes = Control(
            f"k_{group}", f"{name}: k", "whole", 0, trials.high, at_most=trials.name
        )
        controls += [trials, successes]
    return Explorer(
        partial(_frame, prior, names),
        controls,
        start,
        presets=PRESETS if presets is None else presets,
        buttons={"Double the data": _doubled},
    )


def _doubled(values: Values) -> Values:
    if 2 * max(values.values()) > LARGEST:
        return values
    return {name: 2 * count for name, count in values.items()}


def _frame(prior: Beta, names: tuple[str, str], values: Values, steady: Steady) -> Frame:
    first, second = names
    a = BETA_BINOMIAL.update(prior, values["k_a"], values["n_a"])
    b = BETA_BINOMIAL.update(prior, values["k_b"], values["n_b"])
    curve_a, curve_b = Density(first, a, SERIES[0]), Density(second, b, SERIES[1])
    groups = densities.scene([curve_a, curve_b], steady=steady)

    difference = Difference(a, b)
    probability = float(difference.sf(0.0))
    x, y = sketch(a, curve_a.spans[1], b, curve_b.spans[1])
    below = (y.cumsum() - y / 2) / y.sum()
    start, lower, upper, end = np.interp([0.001, 0.025, 0.975, 0.999], below, x)
    if a.poles or b.poles:  # the sketch's bins are too coarse beside a pole
        lower, upper = difference.interval()
    gap = comparisons.scene(difference, (x, y), (start, end), y.max(), probability, names, steady)

    numbers = a.mean, b.mean, difference.mean, lower, upper
    mean_a, mean_b, mean, lower, upper = (to_sd(value, 10 * difference.sd) for value in numbers)
    words = [
        f"From the prior {prior}, {first} has mean {mean_a} and {second} has mean {mean_b}.",
        f"Their difference has mean {mean}, and the 95% equal-tailed interval {lower} to {upper}.",
    ]
    return Frame(groups, words, f"compare_posteriors({code(a)}, {code(b)})", beside=gap)
