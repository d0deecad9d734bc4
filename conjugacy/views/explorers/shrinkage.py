"""Sliders for the prior that many groups share."""

from dataclasses import replace
import math

import numpy as np

from ...maths import empirical, validate
from ...maths.families import Beta, Gamma, Range
from ...maths.pairs import BETA_BINOMIAL, data_weight
from ...maths.validate import LARGEST, SMALLEST
from .. import groups
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import Steady, hull
from ..shrinkage import Shown
from ..words import estimate, percent, to_sd
from .parts import code

MOST_SHOWN = 10


def explorer(given: object) -> Explorer:
    fit = _simulated_groups() if given is None else groups.checked(given)
    pair, best = fit.fitted.pair, fit.fitted.prior
    shown = Shown(fit, MOST_SHOWN)
    smallest, largest = shown.sizes.min(), shown.sizes.max()

    def frame(values: Values, steady: Steady) -> Frame:
        prior = pair.prior_worth(values["mean"], values["worth"])
        scene = shown.scene(prior)
        axis = _axis(shown.own_range, scene.x_range, prior.support, steady)
        words = [
            f"The prior is worth {fit.worth_text(prior)}; {estimate(prior)}.",
            _weights_text(values["worth"], smallest, largest),
        ]
        return Frame(replace(scene, x_range=axis), words, code(_to_four_digits(prior)))

    worth = _worth_control(next_to_nothing=smallest / 100, overwhelming=1000 * largest)
    pooled_mean = _pooled_mean(fit)
    mean = _mean_control(pooled_mean, top=pair.family.support[1])

    pooled = {"worth": worth.high, "mean": _setting(mean, pooled_mean)}
    fitted = pooled
    if best:
        fitted = {"worth": _setting(worth, pair.worth(best)), "mean": _setting(mean, best.mean)}
    presets = {"fitted": fitted, "each on its own": {"worth": worth.low}, "all pooled": pooled}
    return Explorer(frame, [worth, mean], fitted, presets=presets)


def _simulated_groups() -> groups.Fit:
    rng = np.random.default_rng(5)
    n = np.array([3, 5, 8, 12, 20, 40, 80, 150])
    k = rng.binomial(n, rng.beta(4, 6, len(n)))
    data = validate.grouped_trials(n, k, names=[f"simulated, n = {size}" for size in n])
    return groups.Fit(empirical.fit(BETA_BINOMIAL, data))


def _weights_text(worth: float, smallest: float, largest: float) -> str:
    low, high = percent(data_weight(worth, smallest)), percent(data_weight(worth, largest))
    if low == high:
        return f"A group's own data get {low} of the weight."
    return (
        f"A group's own data get from {low} of the weight (the smallest shown) "
        f"to {high} (the largest)."
    )


def _axis(usual: Range, needed: Range, support: Range, steady: Steady) -> Range:
    """The data's own axis, unless the prior pulls the estimates beyond it."""
    both = hull([usual, needed])
    overshoot = (both[1] - both[0]) / (usual[1] - usual[0])
    if overshoot < 1.025:  # this much lies within the margins
        return usual
    return steady("x", both, hull([both, support]))


def _to_four_digits(prior: Beta | Gamma) -> Beta | Gamma:
    return type(prior)(*(float(f"{value:.4g}") for value in prior.parameters))


# The rest keeps the controls within what a prior can be.


def _pooled_mean(fit: groups.Fit) -> float:
    """The pooled value. No prior has its mean at an end, so that moves in by half an event."""
    pair, data = fit.fitted.pair, fit.fitted.data
    size = data.sizes.sum()
    return float(np.clip(data.events.sum(), 0.5, pair.most_events(size) - 0.5) / size)


def _worth_control(next_to_nothing: float, overwhelming: float) -> Control:
    ends = np.clip([next_to_nothing, overwhelming], SMALLEST, LARGEST)
    low, high = (10.0 ** round(math.log10(end)) for end in ends)
    return Control("worth", "prior's worth", "log", low, high, limits=(SMALLEST, LARGEST))


def _mean_control(typical: float, top: float) -> Control:
    if 0.02 < typical / top < 0.98:  # well inside a range that has two ends
        return Control("mean", "prior mean", "linear", 0.01, 0.99, 0.01, limits=(1e-6, 1 - 1e-6))
    limits = SMALLEST, min(top - SMALLEST, LARGEST)
    low, high = np.clip([typical / 10, typical * 10], *limits)
    return Control("mean", "prior mean", "log", low, high, limits=limits)


def _setting(control: Control, value: float) -> float:
    """A value as a control can hold it: four digits of its distance from the nearer limit."""
    low, high = control.allowed()
    room = max(min(value, high - value), SMALLEST)
    return float(np.clip(float(to_sd(value, room / 10)), low, high))
