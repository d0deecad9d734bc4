"""Tell the family and parameters of a PreliZ or SciPy distribution, without importing either."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
import math
from typing import Protocol, cast

import numpy as np

from ..maths.families import Beta, Family, Gamma, Normal
from ..maths.validate import Array
from .unreadable import Unreadable

PRELIZ_PARAMETERS = {
    "Beta": ("alpha", "beta"),
    "Gamma": ("alpha", "beta"),
    "Normal": ("mu", "sigma"),
    "TruncatedNormal": ("mu", "sigma", "lower", "upper"),
}
LEVELS = np.array([0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99])  # where two cdfs are compared


@dataclass(frozen=True)
class Named:
    """A family's name, and its parameters in our order. The parameters are not checked yet."""

    family: str
    parameters: tuple[object, ...] = ()


class Generator(Protocol):
    """`scipy.stats.beta` and its like, before they are given parameters."""

    name: str
    shapes: str | None


class SciPyDistribution(Protocol):
    """What SciPy's two styles of distribution share."""

    support: Callable[[], tuple[float, float]]
    mean: Callable[[], float]
    cdf: Callable[[Array], Array]


class Frozen(SciPyDistribution, Protocol):
    """The older style: `scipy.stats.beta(2, 3)`."""

    dist: Generator
    args: tuple[float, ...]
    kwds: Mapping[str, float]
    var: Callable[[], float]


class RandomVariable(SciPyDistribution, Protocol):
    """The newer style: `scipy.stats.Normal(mu=0, sigma=1)`."""

    variance: Callable[[], float]


def recognise(answer: object) -> Named | None:
    """What distribution this is, or None if it is none of PreliZ's or SciPy's."""
    if callable(answer):
        return None
    if type(answer).__module__.startswith("preliz."):
        return _from_preliz(answer)
    if hasattr(answer, "dist") and hasattr(answer, "kwds"):
        return _from_frozen(cast(Frozen, answer))
    if hasattr(answer, "icdf") and hasattr(answer, "variance"):
        return _from_random_variable(cast(RandomVariable, answer))
    return None


def _attributes(distribution: object, *names: str) -> tuple[float, ...]:
    return tuple(getattr(distribution, name) for name in names)


def _from_preliz(distribution: object) -> Named:
    """By name, because PreliZ compiles for seconds before it first gives a moment."""
    name = type(distribution).__name__
    if not getattr(distribution, "is_frozen", True):
        cause = f"lacks a parameter. Give each of them; for a pair, write pz.{name}(*pair)."
        raise Unreadable("no parameters", cause)

    if name in PRELIZ_PARAMETERS:
        return Named(name, _attributes(distribution, *PRELIZ_PARAMETERS[name]))
    if name == "Truncated":
        return _from_preliz_truncated(distribution)
    if name == "Exponential":
        return Named("Gamma", (1, *_attributes(distribution, "lam")))
    if name == "ChiSquared":
        (degrees,) = _attributes(distribution, "nu")
        return Named("Gamma", (degrees / 2, 1 / 2))
    if name == "Uniform" and _attributes(distribution, "lower", "upper") == (0, 1):
        return Named("Beta", (1, 1))
    if name == "BetaScaled" and _attributes(distribution, "lower", "upper") == (0, 1):
        return Named("Beta", _attributes(distribution, "alpha", "beta"))
    return Named(name)


def _from_preliz_truncated(distribution: object) -> Named:
    (uncut,) = _attributes(distribution, "dist")
    whole = _from_preliz(uncut)
    lower, upper = _attributes(distribution, "lower", "upper")
    if whole.family == "Normal":
        return Named("TruncatedNormal", (*whole.parameters, lower, upper))
    support = {"Beta": Beta.support, "Gamma": Gamma.support}.get(whole.family)
    if support and lower <= support[0] and support[1] <= upper:  # nothing is cut off
        return whole
    return Named(f"truncated {whole.family}")


def shape_names(distribution: Frozen) -> list[str]:
    return (distribution.dist.shapes or "").replace(",", " ").split()


def arguments(distribution: Frozen) -> dict[str, float]:
    """Those that were given, by position or by keyword, under SciPy's names."""
    names = [*shape_names(distribution), "loc", "scale"]
    return dict(zip(names, distribution.args, strict=False)) | dict(distribution.kwds)


def _from_frozen(distribution: Frozen) -> Named:
    name = distribution.dist.name
    given = {"loc": 0, "scale": 1, **arguments(distribution)}
    shapes = [given[key] for key in shape_names(distribution)]
    loc, scale = given["loc"], given["scale"]

    if name == "norm":
        return Named("Normal", (loc, scale))
    if name == "truncnorm":
        ends = [loc + scale * end for end in shapes]
        return Named("TruncatedNormal", (loc, scale, *ends))
    if name == "beta":
        if (loc, scale) != (0, 1):
            cause = (
                "is shifted or stretched by loc or scale. "
                "A proportion lies from 0 to 1: leave both out."
            )
            raise Unreadable("shifted", cause)
        return Named("Beta", tuple(shapes))
    if name in ("gamma", "expon") and loc != 0:
        cause = (
            f"is shifted sideways: SciPy's {name} took your number as loc, not as the rate. "
            "Write stats.gamma(shape, scale=1 / rate), or pz.Gamma(shape, rate)."
        )
        raise Unreadable("loc for rate", cause)
    if name == "gamma":
        rate = 1 / scale if scale else 0
        return Named("Gamma", (*shapes, rate))
    return _by_its_curve(distribution, distribution.var()) or Named(name)


def _from_random_variable(variable: RandomVariable) -> Named:
    is_cut_normal = all(hasattr(variable, name) for name in ("mu", "sigma", "lb", "ub"))
    is_moved = hasattr(variable, "loc")  # then mu and sigma belong to the curve before the move
    if is_cut_normal and not is_moved:
        return Named("TruncatedNormal", _attributes(variable, "mu", "sigma", "lb", "ub"))
    return _by_its_curve(variable, variable.variance()) or Named(str(variable).partition("(")[0])


def _by_its_curve(distribution: SciPyDistribution, var: float) -> Named | None:
    """One of our families under another name: a uniform is a Beta, and a chi-squared a Gamma.

    The range and two moments leave one candidate, and the cdf tells whether that is the one.
    """
    mean, var = float(distribution.mean()), float(var)
    if not (math.isfinite(mean) and 0 < var < math.inf):
        return None

    support = tuple(distribution.support())
    candidate: Family
    if support == Beta.support:
        candidate = Beta.from_moments(mean, var)
    elif support == Gamma.support:
        candidate = Gamma.from_moments(mean, var)
    elif support == Normal.support:
        candidate = Normal(mean, var**0.5)
    else:
        return None

    levels = distribution.cdf(np.asarray(candidate.ppf(LEVELS)))
    if not np.allclose(levels, LEVELS, rtol=0, atol=1e-7):
        return None
    tidy = tuple(float(f"{value:.12g}") for value in candidate.parameters)
    return Named(type(candidate).__name__, tidy)
