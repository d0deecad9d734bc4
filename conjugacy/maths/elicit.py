"""From a statement of belief to the prior that meets it.

`pz.maxent` is right for an interval alone. With a fixed mean or mode it can miss the mass, and it answers
impossible statements too, so those are solved here by root search.
"""

from collections.abc import Callable, Mapping
import math
from typing import Any

import numpy as np
from scipy import special

from . import validate
from .families import Beta, Gamma
from .numerics import Numbers

Kind = type[Beta] | type[Gamma]
LOG_STRENGTHS = np.linspace(math.log(1e-11), math.log(validate.LARGEST), 240)
FORMS = (
    "Give one of: mean= and var=; mean= (or mode=) with lower=, upper= and mass=; "
    "or quantiles={0.5: ..., 0.9: ...}. For an interval alone, use pz.maxent."
)


def elicit(kind: Kind, **statement: Any) -> tuple[float, float]:
    given = {name: value for name, value in statement.items() if value is not None}
    if given.keys() == {"mean", "var"}:
        prior = _from_moments(kind, **given)
    elif given.keys() == {"quantiles"}:
        prior = _from_quantiles(kind, **given)
    elif given.keys() ^ {"lower", "upper", "mass"} in ({"mean"}, {"mode"}):
        prior = _from_interval(kind, **given)
    else:
        got = ", ".join(f"{name}=" for name in given) or "nothing"
        raise ValueError(f"No single prior follows from {got}. {FORMS}")
    if not all(validate.SMALLEST <= p <= validate.LARGEST for p in prior.parameters):
        raise ValueError(f"That statement needs {prior}, but parameters must lie from 1e-12 to 1e12.")
    first, second = prior.parameters
    return float(first), float(second)


def _value(kind: Kind, name: str, value: Any, *, ends: bool = False) -> float:
    """A value that the unknown proportion or rate can take."""
    if kind is Beta:
        return validate.proportion(name, value, ends=ends)
    if ends and isinstance(value, int | float | np.number) and value in (0, math.inf):
        return float(value)
    return validate.positive(name, value)


def _from_moments(kind: Kind, mean: Any, var: Any) -> Beta | Gamma:
    mean = _value(kind, "mean", mean)
    if validate.number("var", var, "a positive number up to 1e12") <= 0:
        raise ValueError(f"var must be a positive number, but got {validate.shown(var)}.")
    if kind is Beta and var >= mean * (1 - mean) * (1 - 1e-12):
        raise ValueError(
            f"No Beta has mean = {mean:g} and var = {var:g}. With that mean, var must be "
            f"below mean × (1 − mean) = {mean * (1 - mean):g}. Is your number an sd?"
        )
    return kind.from_moments(mean, float(var))


def _from_interval(kind: Kind, lower: Any, upper: Any, mass: Any, **centre: Any) -> Beta | Gamma:
    from scipy.optimize import brentq, minimize_scalar

    ((name, value),) = centre.items()
    value = _value(kind, name, value, ends=name == "mode")
    lower, upper = _value(kind, "lower", lower, ends=True), _value(kind, "upper", upper, ends=True)
    mass = validate.proportion("mass", mass)
    if lower >= upper:
        raise ValueError(f"lower must be below upper, but got lower = {lower:g} and upper = {upper:g}.")
    if not lower <= value <= upper or value == math.inf:
        raise ValueError(f"{name} must lie from lower = {lower:g} to upper = {upper:g}, but got {value:g}.")
    unit = 1 if kind is Beta else value or (upper if upper < math.inf else 1)

    def prior(log_strength: Numbers) -> Beta | Gamma:
        worth = np.exp(log_strength) / unit
        if name == "mean":
            return kind.from_mean(value, worth)
        return Beta(1 + value * worth, 1 + (1 - value) * worth) if kind is Beta else Gamma(1 + value * worth, worth)

    def excess(log_strength: Numbers) -> Numbers:
        return prior(log_strength).mass(lower, upper) - mass

    # The mass need not rise steadily with the strength. Of several roots, the last is the most concentrated.
    grid, values = LOG_STRENGTHS, excess(LOG_STRENGTHS)
    side = np.sign(values[-1])
    if np.all(values * side > 0):  # two roots may still hide in a dip between grid points
        i = int(np.argmin(values * side))
        around = grid[max(i - 1, 0)], grid[min(i + 1, len(grid) - 1)]
        dip = minimize_scalar(lambda t: side * excess(t), bounds=around, options={"xatol": 1e-9}).x
        grid = np.sort(np.append(grid, dip))
        values = excess(grid)
    crossings = np.flatnonzero(values[:-1] * values[1:] < 0)
    constant = np.ptp(values) < 1e-9  # then any crossing is rounding error
    if crossings.size and not constant:
        return prior(brentq(excess, *grid[crossings[-1] : crossings[-1] + 2], xtol=1e-13))
    if constant:
        possible = f"Every one puts {values[0] + mass:.2%} there: choose another interval."
    else:
        possible = f"The mass there can be from {values.min() + mass:.2%} to {values.max() + mass:.2%}."
    raise ValueError(
        f"No single {kind.__name__} with {name} = {value:g} has mass = {mass:g} "
        f"between {lower:g} and {upper:g}. {possible}"
    )


def _from_quantiles(kind: Kind, quantiles: Any) -> Beta | Gamma:
    from scipy.optimize import least_squares

    if not isinstance(quantiles, Mapping):
        raise TypeError(f"quantiles must be a dict like {{0.5: 0.3, 0.9: 0.5}}, but got {validate.shown(quantiles)}.")
    if len(quantiles) < 2:
        raise ValueError(f"quantiles must have at least two entries, but got {quantiles}.")
    pairs = sorted(
        (validate.proportion("each key of quantiles", p), _value(kind, f"quantiles[{p}]", x))
        for p, x in quantiles.items()
    )
    p, x = np.array(pairs).T
    if np.any(np.diff(x) <= 0):
        raise ValueError(f"quantiles must rise with their probabilities, but got {quantiles}.")
    if len(pairs) == 2:
        return _through(kind, *pairs)

    def misses(logs: Numbers) -> Numbers:
        return kind(*np.exp(np.clip(logs, -40, 40))).cdf(x) - p

    # Statements at odds with each other give several local minima, each near a fit to two of them.
    starts = [(pairs[0], pairs[-1]), *zip(pairs, pairs[1:], strict=False)]
    logs = sorted((np.log(_through(kind, *two).parameters) for two in starts), key=lambda t: sum(misses(t) ** 2))
    fits = [least_squares(misses, start, method="lm", xtol=1e-13, ftol=1e-13) for start in logs[:3]]
    return kind(*np.exp(min(fits, key=lambda fit: fit.cost).x))


def _through(kind: Kind, first: tuple[float, float], second: tuple[float, float]) -> Beta | Gamma:
    """The member of the family whose cdf passes through two points (probability, value)."""
    (p1, x1), (p2, x2) = first, second

    def prior(log_first: float) -> Beta | Gamma:
        a = math.exp(log_first)
        if kind is Beta:
            return Beta(a, special.btdtrib(a, p1, x1))
        return Gamma(a, special.gammaincinv(a, p1) / x1)

    result = prior(_rising_root(lambda t: prior(t).cdf(x2) - p2))
    if not (abs(result.cdf(x1) - p1) < 1e-8 and abs(result.cdf(x2) - p2) < 1e-8):
        raise ValueError(
            f"No {kind.__name__} with parameters from 1e-12 to 1e12 has the quantiles {x1:.15g} at {p1:g} and "
            f"{x2:.15g} at {p2:g}. They are too close together or too far apart."
        )
    return result


def _rising_root(function: Callable[[float], float]) -> float:
    """The root of a rising function of a log parameter, found by walking from 0; NaN if there is none."""
    from scipy.optimize import brentq

    step = 1 if function(0) < 0 else -1
    for t in range(step, 29 * step, step):
        if function(t) * step >= 0:
            return brentq(function, t - step, t, xtol=1e-14)
    return math.nan
