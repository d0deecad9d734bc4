"""From a statement of belief to the prior that meets it.

`pz.maxent` is right for an interval alone. With a fixed mean or mode it can miss the mass, and it
answers impossible statements too, so those are solved here by root search.
"""

from collections.abc import Callable, Mapping
from itertools import pairwise
import math

import numpy as np

from . import roots, validate
from .families import Beta, Gamma, many
from .validate import LARGEST, SMALLEST, Array

type Prior = Beta | Gamma
type Quantile = tuple[float, float]  # a probability, and the value below which it lies

LOG_STRENGTHS = np.linspace(math.log(1e-11), math.log(LARGEST), 240)
WORST_MISS = 5  # a fitted tail may be so many times more, or less, probable than was stated
FORMS = (
    "Give one of: mean= and var=; mean= (or mode=) with lower=, upper= and mass=; "
    "or quantiles={0.5: ..., 0.9: ...}. For an interval alone, use pz.maxent."
)


def elicit(family: type[Prior], **statement: object) -> tuple[float, float]:
    given = {name: value for name, value in statement.items() if value is not None}
    if given.keys() == {"mean", "var"}:
        prior = _from_moments(family, **given)
    elif given.keys() == {"quantiles"}:
        prior = _from_quantiles(family, **given)
    elif given.keys() == {"mean", "lower", "upper", "mass"}:
        mean = family.checked_value("mean", given.pop("mean"))
        prior = _from_interval(family, family.from_mean, "mean", mean, **given)
    elif given.keys() == {"mode", "lower", "upper", "mass"}:
        mode = family.checked_value("mode", given.pop("mode"), ends=True)
        prior = _from_interval(family, family.from_mode, "mode", mode, **given)
    else:
        got = ", ".join(f"{name}=" for name in given) or "nothing"
        raise ValueError(f"No single prior follows from {got}. {FORMS}")

    if not all(SMALLEST <= parameter <= LARGEST for parameter in prior.parameters):
        raise ValueError(
            f"That statement needs {prior}, but parameters must lie from 1e-12 to 1e12."
        )
    first, second = prior.parameters
    return float(first), float(second)


def _from_moments(family: type[Prior], mean: object, var: object) -> Prior:
    centre = family.checked_value("mean", mean)
    variance = validate.number("var", var, "a positive number up to 1e12")
    if variance <= 0:
        raise ValueError(f"var must be a positive number, but got {validate.shown(var)}.")
    top = family.support[1]
    widest = centre * (top - centre)  # with all of the mass at the two ends
    if variance >= widest * (1 - 1e-12):
        raise ValueError(
            f"No {family.__name__} has mean = {centre:g} and var = {variance:g}. With that mean, "
            f"var must be below mean × ({top:g} − mean) = {widest:g}. Is your number an sd?"
        )
    return family.from_moments(centre, variance)


def _from_interval(
    family: type[Prior],
    around: Callable[[float, float], Prior],
    name: str,
    centre: float,
    lower: object,
    upper: object,
    mass: object,
) -> Prior:
    """Keep the mean or mode at `centre`, and strengthen the prior until the mass is right."""
    start = family.checked_value("lower", lower, ends=True)
    end = family.checked_value("upper", upper, ends=True)
    wanted = validate.proportion("mass", mass)
    if start >= end:
        raise ValueError(
            f"lower must be below upper, but got lower = {start:g} and upper = {end:g}."
        )
    if not start <= centre <= end or centre == math.inf:
        raise ValueError(
            f"{name} must lie from lower = {start:g} to upper = {end:g}, but got {centre:g}."
        )
    # A rate can have any scale, so the search takes its unit from the statement.
    unit = next(size for size in (family.support[1], centre, end, 1) if 0 < size < math.inf)

    def excess(log_strength: Array) -> Array:
        priors = many(around, centre, np.exp(log_strength) / unit)
        return priors.mass(start, end) - wanted

    # The mass need not rise steadily. Of several roots, the last is the most concentrated.
    root, (least, most) = roots.last(excess, LOG_STRENGTHS)
    if root is not None:
        return around(centre, math.exp(root) / unit)
    if most - least < roots.FLAT:
        possible = f"Every one puts {wanted + least:.2%} there: choose another interval."
    else:
        possible = f"The mass there can be from {wanted + least:.2%} to {wanted + most:.2%}."
    raise ValueError(
        f"No single {family.__name__} with {name} = {centre:g} has mass = {wanted:g} "
        f"between {start:g} and {end:g}. {possible}"
    )


def _from_quantiles(family: type[Prior], quantiles: object) -> Prior:
    stated = _checked_quantiles(family, quantiles)
    if len(stated) == 2:
        return _through(family, *stated)
    prior = _nearest(family, stated)
    if any(_misses_by_far(prior, quantile) for quantile in stated):
        points = ", ".join(f"{p:g}: {prior.ppf(p):.3g}" for p, _ in stated)
        raise ValueError(
            f"No {family.__name__} comes near all of these quantiles. The best fit, {prior}, "
            f"would give {{{points}}}. Change a value, or give only the two that matter most, "
            "which are then met exactly."
        )
    return prior


def _checked_quantiles(family: type[Prior], quantiles: object) -> list[Quantile]:
    if not isinstance(quantiles, Mapping):
        wanted = "a dict like {0.5: 0.3, 0.9: 0.5}"
        raise TypeError(f"quantiles must be {wanted}, but got {validate.shown(quantiles)}.")
    if len(quantiles) < 2:
        raise ValueError(f"quantiles must have at least two entries, but got {quantiles}.")
    stated = []
    for key, value in quantiles.items():
        p = validate.proportion("each key of quantiles", key)
        stated.append((p, family.checked_value(f"quantiles[{key}]", value)))
    stated.sort()
    if any(left >= right for (_, left), (_, right) in pairwise(stated)):
        raise ValueError(f"quantiles must rise with their probabilities, but got {quantiles}.")
    return stated


def _through(family: type[Prior], first: Quantile, second: Quantile) -> Prior:
    """The member of the family that has two given quantiles."""
    (p1, x1), (p2, x2) = first, second

    def through_first(log_parameter: float) -> Prior:
        return family.from_quantile(math.exp(log_parameter), p1, x1)

    def miss_at_second(log_parameter: float) -> float:
        return through_first(log_parameter).cdf(x2) - p2

    prior = through_first(roots.rising(miss_at_second))
    if not (abs(prior.cdf(x1) - p1) < 1e-8 and abs(prior.cdf(x2) - p2) < 1e-8):
        raise ValueError(
            f"No {family.__name__} with parameters from 1e-12 to 1e12 has the quantiles "
            f"{x1:.15g} at {p1:g} and {x2:.15g} at {p2:g}. "
            "They are too close together or too far apart."
        )
    return prior


def _nearest(family: type[Prior], stated: list[Quantile]) -> Prior:
    """The member whose cdf has the least squared distance from the stated probabilities."""
    from scipy.optimize import least_squares

    probabilities, values = np.array(stated).T

    def member(log_parameters: Array) -> Prior:
        return family(*np.exp(np.clip(log_parameters, -40, 40)))

    def misses(log_parameters: Array) -> Array:
        return member(log_parameters).cdf(values) - probabilities

    # Statements at odds with each other give several minima, each near a fit to two of them.
    twos = [(stated[0], stated[-1]), *pairwise(stated)]
    starts = [np.log(_through(family, *two).parameters) for two in twos]
    starts.sort(key=lambda start: np.sum(misses(start) ** 2))
    fits = [least_squares(misses, x, method="lm", xtol=1e-13, ftol=1e-13) for x in starts[:3]]
    return member(min(fits, key=lambda fit: fit.cost).x)


def _misses_by_far(prior: Prior, quantile: Quantile) -> bool:
    p, x = quantile
    ratios = prior.cdf(x) / p, prior.sf(x) / (1 - p)  # of the tail on each side
    return not all(1 / WORST_MISS <= ratio <= WORST_MISS for ratio in ratios)
