"""The explorers: for each, its controls, its presets, and the picture and words for a setting."""

from collections.abc import Callable
from functools import lru_cache
import math
from typing import Any

import numpy as np

from ..maths import empirical, updates, validate
from ..maths.families import Beta, Family, Gamma, Normal
from . import densities, groups
from .controls import Control
from .densities import Density
from .live import STAGES, Explorer, Frame, Values
from .scene import BLUE, SERIES, VERMILION, Steady, Style, counted, percent, to_sd


def _parameter(name: str, label: str) -> Control:
    return Control(name, label, "log", 0.1, 1e4)


BETA = [_parameter("alpha", "prior α"), _parameter("beta", "prior β")]
GAMMA = [_parameter("shape", "prior shape s"), _parameter("rate", "prior rate r")]
TRIALS = [Control("n", "trials n", "whole", 0, 300), Control("k", "successes k", "whole", 0, 300, at_most="n")]
BETA_PRESETS = {
    name: {"alpha": alpha, "beta": beta}
    for name, (alpha, beta) in {
        "flat": (1, 1),
        "weak hump": (2, 2),
        "leaning low": (2, 8),
        "U shape": (0.5, 0.5),
        "very sure of ½": (1000, 1000),
    }.items()
}
GAMMA_PRESETS = {
    name: {"shape": shape, "rate": rate}
    for name, (shape, rate) in {"vague": (1, 0.1), "near 3, weak": (3, 1), "near 3, very sure": (3000, 1000)}.items()
}
COIN_PRIORS = {"flat": Beta(1, 1), "weak": Beta(10, 4.5), "strong": Beta(184, 80), "strong, far off": Beta(80, 184)}
MOST_TOSSES = 100_000


def _estimate(distribution: Family) -> str:
    mean, lower, upper = (to_sd(x, 10 * distribution.sd) for x in (distribution.mean, *distribution.interval()))
    return f"mean {mean}, 95% equal-tailed interval {lower} to {upper}"


def _code(distribution: Family) -> str:
    first, second = distribution.parameters
    if isinstance(distribution, Normal):  # to the fourth significant digit of the sd
        places = 3 - math.floor(math.log10(second))
        first, second = (round(p, places) + 0.0 for p in (first, second))  # adding 0 turns -0 into 0
        return f"pz.Normal({first:.15g}, {second:.15g})"
    return f"pz.{type(distribution).__name__}({first:.12g}, {second:.12g})"


def _trials(n: Any, k: Any) -> tuple[int, int]:
    return validate.trials(n, 3 * validate.whole("n", n) // 4 if k is None else k)


def _or(presets: Any, default: dict[str, Any]) -> Any:
    return default if presets is None else presets


def one_prior(prior: Beta | Gamma, between: Any, presets: Any) -> Explorer:
    controls, usual = (BETA, BETA_PRESETS) if isinstance(prior, Beta) else (GAMMA, GAMMA_PRESETS)
    names = [control.name for control in controls]

    def frame(values: Values, steady: Steady) -> Frame:
        now = type(prior)(*(values[name] for name in names))
        words = [f"Worth {counted(now.worth, 'observation')}; {_estimate(now)}; sd {now.sd:.3g}."]
        return Frame(densities.single(now, between=between, steady=steady), words, _code(now))

    return Explorer(frame, controls, dict(zip(names, prior.parameters, strict=True)), presets=_or(presets, usual))


def _updating(
    update: Callable[[Values], updates.Update], data: Callable[[Values], str], unit: tuple[str, ...] = ("observation",)
) -> Callable[[Values, Steady], Frame]:
    """The frame of any conjugate pair, given its update and its data in words."""

    def frame(values: Values, steady: Steady) -> Frame:
        now, revealed = update(values), 1 + STAGES.index(values["show"])
        scene = densities.update(
            now.prior, now.likelihood, now.posterior, missing=now.missing, revealed=revealed, steady=steady
        )
        words = [
            f"The prior has mean {now.prior.mean:.4g} and is worth {counted(now.worth, *unit)}.",
            f"The data, {data(values)}, get {percent(now.data_weight)} of the weight.",
            f"Posterior: {_estimate(now.posterior)}.",
        ]
        return Frame(scene, words[:revealed], _code(now.posterior if revealed == 3 else now.prior))

    return frame


def beta_binomial(alpha: Any, beta: Any, n: Any, k: Any, show: str, presets: Any) -> Explorer:
    prior, (n, k) = Beta.checked(alpha, beta), _trials(n, k)
    frame = _updating(
        lambda v: updates.beta_binomial(v["alpha"], v["beta"], v["n"], v["k"]),
        lambda v: f"{v['k']:,} out of {v['n']:,}",
    )
    start = {"alpha": prior.alpha, "beta": prior.beta, "n": n, "k": k, "show": show}
    return Explorer(frame, BETA + TRIALS, start, presets=_or(presets, BETA_PRESETS))


def gamma_poisson(shape: Any, rate: Any, counts: Any, exposure: Any, show: str, presets: Any) -> Explorer:
    prior, data = Gamma.checked(shape, rate), validate.counts(counts, exposure)
    total, size = data.totals()
    if exposure is None or not size:
        amount, size, unit = Control("n", "sample size n", "whole", 0, 100), int(size), ("observation", "")
    else:
        amount, unit = (
            Control("n", "exposure", "log", size / 100, min(size * 100, 1e12)),
            ("unit of exposure", "units of exposure"),
        )
    start = {"shape": prior.shape, "rate": prior.rate, "n": size, "total": int(total), "show": show}

    def update(v: Values) -> updates.Update:
        missing = data.missing if (v["total"], v["n"]) == (total, size) else 0
        return updates.from_totals(Gamma(v["shape"], v["rate"]), v["total"], v["n"], missing)

    def mend(values: Values, changed: str) -> None:
        if values["total"] and not values["n"]:  # events need an observation to happen in
            values.update({"total": 0} if changed == "n" else {"n": 1})

    frame = _updating(update, lambda v: f"{counted(v['total'], 'event')} in {counted(v['n'], *unit)}", unit)
    controls = [*GAMMA, amount, Control("total", "total count", "whole", 0, min(max(300, 3 * int(total)), 10**12))]
    return Explorer(frame, controls, start, presets=_or(presets, GAMMA_PRESETS), mend=mend)


def normal_normal(mean: Any, sd: Any, sigma: Any, n: Any, y_bar: Any, show: str, presets: Any) -> Explorer:
    n = int(updates.normal_normal(mean, sd, sigma, n, y_bar).size)
    start = {"mean": float(mean), "sd": float(sd), "sigma": float(sigma), "n": n, "y_bar": float(y_bar)}
    reach = 3 * max(sd, sigma, abs(y_bar - mean))
    places = max(min(mean, y_bar) - reach, -1e12), min(max(mean, y_bar) + reach, 1e12)
    step = 10 ** math.floor(math.log10(reach / 20))

    def mend(values: Values, _: str) -> None:
        """Keep every curve wide enough for double precision to draw."""
        least = 2e-13 * max(abs(values["mean"]), abs(values["y_bar"]))
        for name, floor in (("sd", least), ("sigma", least * values["n"] ** 0.5)):
            if values[name] < floor:
                values[name] = 10.0 ** math.ceil(math.log10(floor))

    def spread(name: str, label: str) -> Control:
        low, high = 10 ** math.ceil(math.log10(max(start[name] / 300, 1e-12))), min(start[name] * 30, 1e12)
        return Control(name, label, "log", low, max(high, 10 * low), limits=(1e-12, 1e12))

    controls = [
        Control("mean", "prior mean", "linear", *places, step), spread("sd", "prior sd"),
        Control("y_bar", "data mean ȳ", "linear", *places, step), spread("sigma", "error σ"),
        Control("n", "sample size n", "whole", 0, 100),
    ]  # fmt: skip
    frame = _updating(
        lambda v: updates.normal_normal(*(v[name] for name in start)),
        lambda v: f"{v['n']:,} with mean {v['y_bar']:.12g}",
    )
    usual = {"vague prior": {"sd": controls[1].high}, "very sure prior": {"sd": controls[1].low}, "no data": {"n": 0}}
    return Explorer(frame, controls, start | {"show": show}, presets=_or(presets, usual), mend=mend)


def opinions(first: Beta, second: Beta, n: Any, k: Any, names: Any, show: str, presets: Any) -> Explorer:
    n, k = _trials(n, k)
    if isinstance(names, str) or np.shape(names) != (2,):
        raise TypeError(f'names must be a pair, such as ("Ada", "Ben"), but got {validate.shown(names)}.')
    keys = [("alpha", "beta"), ("other_alpha", "other_beta")]
    styles = [
        (Style(BLUE, (4, 2), 1.5), Style(BLUE, width=2.8)),
        (Style(VERMILION, (1, 1.5), 1.8), Style(VERMILION, (6, 1, 1, 1), 2.8)),
    ]

    def frame(values: Values, steady: Steady) -> Frame:
        revealed, curves, words = 1 + STAGES.index(values["show"]), [], []
        both = [updates.beta_binomial(values[a], values[b], values["n"], values["k"]) for a, b in keys]
        for name, now, (before, after) in zip(names, both, styles, strict=True):
            curves.append(Density(f"{name} before", now.prior, before, revealed < 3, filled=False))
            curves.append(Density(f"{name} after", now.posterior, after, revealed == 3, hidden=revealed < 3))
            said = f"{name}: prior mean {now.prior.mean:.3g}, worth {counted(now.worth, 'observation')}"
            if revealed == 3:
                said += f"; data weight {percent(now.data_weight)}; posterior {_estimate(now.posterior)}"
            words.append(said + ".")
        mark = ("k/n", values["k"] / values["n"]) if values["n"] and revealed > 1 else None
        code = ", ".join(_code(now.posterior if revealed == 3 else now.prior) for now in both)
        return Frame(densities.scene(curves, steady=steady, mark=mark), words, code)

    controls = [
        _parameter(key, f"{name}: {letter}")
        for name, pair in zip(names, keys, strict=True)
        for key, letter in zip(pair, "αβ", strict=True)
    ]
    start = dict(zip(keys[0] + keys[1], first.parameters + second.parameters, strict=True))
    usual = {"no data": {"n": 0, "k": 0}, "3 out of 10": {"n": 10, "k": 3}, "90 out of 300": {"n": 300, "k": 90}}
    return Explorer(frame, controls + TRIALS, start | {"n": n, "k": k, "show": show}, presets=_or(presets, usual))


@lru_cache(maxsize=4)
def _luck(seed: int) -> validate.Array:
    """One uniform number for each toss, which is heads if that number is below π."""
    return np.random.default_rng(seed).random(MOST_TOSSES)


def coin(pi: Any, n: Any, seed: Any) -> Explorer:
    def frame(values: Values, steady: Steady) -> Frame:
        n, pi = values["n"], values["pi"]
        k = int(np.count_nonzero(_luck(values["seed"])[:n] < pi))
        curves, words = [], [f"{counted(k, 'head')} in {counted(n, 'toss', 'tosses')}."]
        for (name, prior), style in zip(COIN_PRIORS.items(), SERIES, strict=True):
            now = updates.from_totals(prior, k, n)
            curves.append(Density(name, now.posterior, style, filled=False))
            words.append(
                f"{name.capitalize()} (worth {now.worth:g}): mean {now.posterior.mean:.3f}, "
                f"data weight {percent(now.data_weight)}."
            )
        flat = curves[0].distribution
        words.append(f"From the flat prior: {_estimate(flat)}.")
        return Frame(densities.scene(curves, steady=steady, mark=("true π", pi)), words, _code(flat))

    def toss(times: int) -> Callable[[Values], Values]:
        return lambda values: {"n": min(values["n"] + times, MOST_TOSSES)}

    start = {"pi": validate.proportion("pi", pi, ends=True), "n": validate.whole("n", n, 0, MOST_TOSSES)}
    controls = [
        Control("pi", "true π", "linear", 0, 1, 0.01, limits=(0, 1)),
        Control("n", "tosses n", "whole", 0, 2000, limits=(0, MOST_TOSSES)),
    ]
    buttons = {f"Toss {times}": toss(times) for times in (1, 10, 100)}
    buttons["Another run"] = lambda values: {"seed": values["seed"] + 1}
    return Explorer(frame, controls, start | {"seed": validate.whole("seed", seed)}, buttons=buttons)


def _simulated_groups() -> groups.Fit:
    rng = np.random.default_rng(5)
    n = np.array([3, 5, 8, 12, 20, 40, 80, 150])
    data = validate.grouped_trials(n, rng.binomial(n, rng.beta(4, 6, len(n))))
    return groups.Fit(empirical.fit(Beta, data), [f"simulated, n = {size}" for size in n])


def _allowed(value: float, top: float = validate.LARGEST) -> float:
    return min(max(value, validate.SMALLEST), top)


def shrinkage(given: Any) -> Explorer:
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
    start = {"worth": float(f"{best.worth:.4g}") if best else most, "mean": best.mean if best else typical}
    rounded = float(to_sd(start["mean"], min(start["mean"], abs(1 - start["mean"]) or 1)))
    start = {"worth": _allowed(start["worth"]), "mean": _allowed(rounded, top)}

    def frame(values: Values, _: Steady) -> Frame:
        prior = kind.from_mean(values["mean"], values["worth"])
        low, high = (percent(updates.data_weight(prior.worth, size)) for size in (sizes.min(), sizes.max()))
        share = f"from {low} of the weight (the smallest shown) to {high} (the largest)"
        words = [
            f"The prior is worth {groups.worth_text(prior)}; {_estimate(prior)}.",
            f"A group's own data get {f'{low} of the weight' if low == high else share}.",
        ]
        return Frame(groups.scene(fit, 10, prior), words, _code(kind(*(float(f"{p:.4g}") for p in prior.parameters))))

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
