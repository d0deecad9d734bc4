"""Sliders for the prior that many groups share."""

import math
from typing import Any

import numpy as np

from ...maths import empirical, validate
from ...maths.families import Beta
from ...maths.pairs import data_weight
from .. import groups
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import Steady
from ..words import estimate, percent, to_sd
from .parts import code


def _simulated_groups() -> groups.Fit:
    rng = np.random.default_rng(5)
    n = np.array([3, 5, 8, 12, 20, 40, 80, 150])
    data = validate.grouped_trials(n, rng.binomial(n, rng.beta(4, 6, len(n))))
    return groups.Fit(empirical.fit(Beta, data), [f"simulated, n = {size}" for size in n])


def _allowed(value: float, top: float = validate.LARGEST) -> float:
    return min(max(value, validate.SMALLEST), top)


def explorer(given: Any) -> Explorer:
    fit = _simulated_groups() if given is None else groups.checked(given)
    kind, data, best = fit.fitted.kind, fit.fitted.data, fit.fitted.prior
    sizes = data.sizes[fit.sample(10)[0]]
    top = 1 - 1e-12 if kind is Beta else 1e12
    least, most = (10.0 ** round(math.log10(_allowed(x))) for x in (sizes.min() / 100, sizes.max() * 1000))
    typical = _allowed(fit.fitted.pooled or 0.5 / data.sizes.sum(), top)
    if kind is Beta:
        typical = min(typical, 1 - 0.5 / data.sizes.sum())
    if kind is Beta and 0.02 < typical < 0.98:
        centre = Control("mean", "prior mean", "linear", 0.01, 0.99, 0.01, limits=(1e-6, 1 - 1e-6))
    else:
        centre = Control("mean", "prior mean", "log", typical / 10, min(typical * 10, top), limits=(1e-12, top))
    start = {"worth": float(f"{fit.fitted.pair.worth(best):.4g}") if best else most, "mean": best.mean if best else typical}
    rounded = float(to_sd(start["mean"], min(start["mean"], abs(1 - start["mean"]) or 1)))
    start = {"worth": _allowed(start["worth"]), "mean": _allowed(rounded, top)}

    def frame(values: Values, _: Steady) -> Frame:
        prior = kind.from_mean(values["mean"], values["worth"])
        low, high = (percent(data_weight(values["worth"], size)) for size in (sizes.min(), sizes.max()))
        share = f"from {low} of the weight (the smallest shown) to {high} (the largest)"
        words = [
            f"The prior is worth {groups.worth_text(prior)}; {estimate(prior)}.",
            f"A group's own data get {f'{low} of the weight' if low == high else share}.",
        ]
        return Frame(groups.scene(fit, 10, prior), words, code(kind(*(float(f"{p:.4g}") for p in prior.parameters))))

    controls = [
        Control("worth", "prior's worth", "log", least, most, limits=(min(least, start["worth"], 1e-6), 1e12)),
        centre,
    ]
    presets = {
        "fitted": start,
        "each on its own": {"worth": least},
        "all pooled": {"worth": most, "mean": start["mean"]},
    }
    return Explorer(frame, controls, start, presets=presets)
