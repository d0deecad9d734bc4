"""The three conjugate priors, each with its update rule.

Calling a class checks nothing, so that parameters may be arrays; `checked` is the door for users' values.
These stand on `scipy.special`, which imports in a third of the time of `scipy.stats`.
"""

from collections.abc import Callable
from dataclasses import astuple, dataclass
import math
from typing import Any, Self

import numpy as np
from scipy import special

from . import validate

Numbers = Any  # a float, or an array of them


def stirling_error(x: Numbers) -> Numbers:
    """log Γ(x) less Stirling's approximation. Subtracting the two would lose every digit at large x."""
    small = np.minimum(x, 100.0)
    direct = special.gammaln(small) - (small - 0.5) * np.log(small) + small - 0.5 * math.log(2 * math.pi)
    square = 1 / (x * x)
    return np.where(x < 100, direct, (1 / 12 - square * (1 / 360 - square / 1260)) / x)


def _log_gamma_density(shape: Numbers, ratio: Numbers) -> Numbers:
    """Log density of Gamma(shape, 1) at `ratio` times its mean, accurate up to shapes of 1e12."""
    constant = 0.5 * np.log(2 * math.pi * shape) + stirling_error(shape)
    return special.xlogy(shape - 1, ratio) - shape * (ratio - 1) - constant


def _level(log_heights: Callable[[float], Numbers], start: float, end: float) -> float:
    """Where from start to end two heights are equal; the middle if they are equal everywhere."""
    from scipy.optimize import brentq

    def imbalance(at: float) -> float:
        left, right = map(float, np.nan_to_num(log_heights(at)))
        return math.tanh(left - right)

    middle = (start + end) / 2
    if abs(imbalance(middle)) < 1e-12:
        return middle
    if imbalance(start) * imbalance(end) > 0:  # the root is within rounding of an end
        return min(start, end, key=lambda at: abs(imbalance(at)))
    return brentq(imbalance, start, end, xtol=1e-14)


class Family:
    """What the three distributions share."""

    support: tuple[float, float]
    var: Numbers
    mean: Numbers

    def logpdf(self, x: Numbers) -> Numbers:
        raise NotImplementedError

    def cdf(self, x: Numbers) -> Numbers:
        raise NotImplementedError

    def ppf(self, p: Numbers) -> Numbers:
        raise NotImplementedError

    @property
    def mode(self) -> float | None:
        raise NotImplementedError

    @property
    def poles(self) -> tuple[float, ...]:
        """The ends of the range at which the density is unbounded."""
        return ()

    @property
    def parameters(self) -> tuple[Numbers, Numbers]:
        return astuple(self)  # type: ignore[call-overload]

    @property
    def sd(self) -> Numbers:
        return self.var**0.5

    def pdf(self, x: Numbers) -> Numbers:
        with np.errstate(over="ignore"):  # beside a pole
            return np.exp(self.logpdf(x))

    def mass(self, lower: Numbers, upper: Numbers) -> Numbers:
        return self.cdf(upper) - self.cdf(lower)

    def interval(self, mass: float = 0.95) -> tuple[Numbers, Numbers]:
        """The equal-tailed interval."""
        return self.ppf((1 - mass) / 2), self.ppf((1 + mass) / 2)

    def hdi(self, mass: float = 0.95) -> tuple[tuple[float, float], ...]:
        """The highest-density region: one interval, or two for a U shape."""
        start, end = self.support
        if self.mode == start:
            return ((start, float(self.ppf(mass))),)
        if self.mode == end:
            return ((float(self.ppf(1 - mass)), end),)

        def ends(below: float) -> Numbers:
            return self.ppf(np.array([below, min(below + mass, 1)]))

        below = _level(lambda p: self.logpdf(np.minimum(ends(p), 1e200)), 0, 1 - mass)
        left, right = map(float, ends(below))
        return ((left, right),)

    def __str__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(parameter_text, self.parameters))})"


def parameter_text(value: float) -> str:
    """Four significant digits, and more where a count would lose its units."""
    return f"{value:.4g}" if not 100 <= abs(value) < 1e15 else f"{value:.2f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Beta(Family):
    alpha: Numbers
    beta: Numbers
    support = (0.0, 1.0)

    @classmethod
    def checked(cls, alpha: Any, beta: Any) -> Self:
        return cls(validate.positive("alpha", alpha), validate.positive("beta", beta))

    @classmethod
    def from_mean(cls, mean: Numbers, worth: Numbers) -> Self:
        return cls(mean * worth, (1 - mean) * worth)

    @classmethod
    def from_moments(cls, mean: float, var: float) -> Self:
        return cls.from_mean(mean, mean * (1 - mean) / var - 1)

    @classmethod
    def likelihood(cls, k: float, n: float) -> Self:
        """The likelihood scaled to area 1, which is the posterior of a flat prior."""
        return cls(1, 1).update(k, n)

    def update(self, k: Numbers, n: Numbers) -> Self:
        """The posterior after k successes in n trials."""
        return type(self)(self.alpha + k, self.beta + (n - k))

    def predictive(self, trials: int) -> Any:
        from scipy import stats

        # At such sizes SciPy's beta-binomial has lost more digits than tell it from its limit.
        if min(self.alpha, self.beta) > 1e8 * trials**0.5:
            return stats.binom(trials, self.mean)
        return stats.betabinom(trials, self.alpha, self.beta)

    @property
    def worth(self) -> Numbers:
        """How many observations weigh as much as this distribution."""
        return self.alpha + self.beta

    @property
    def mean(self) -> Numbers:
        return self.alpha / self.worth

    @property
    def var(self) -> Numbers:
        return self.mean * (self.beta / self.worth) / (self.worth + 1)

    @property
    def mode(self) -> float | None:
        rise, fall = self.alpha - 1, self.beta - 1
        if rise > 0 and fall > 0:
            return rise / (rise + fall)
        if rise == fall == 0 or len(self.poles) == 2:
            return None
        return 0.0 if rise < fall else 1.0

    @property
    def poles(self) -> tuple[float, ...]:
        return tuple(end for end, p in zip(self.support, (self.alpha, self.beta), strict=True) if p < 1)

    def hdi(self, mass: float = 0.95) -> tuple[tuple[float, float], ...]:
        if len(self.poles) < 2:
            return super().hdi(mass)
        # Floats are coarse near 1, so the right-hand piece is measured on the mirror image.
        mirror = Beta(self.beta, self.alpha)
        dip = self.cdf((1 - self.alpha) / (2 - self.worth))

        def heights(left: float) -> Numbers:
            return [self.logpdf(self.ppf(left)), mirror.logpdf(mirror.ppf(mass - left))]

        left = _level(heights, max(0, mass - (1 - dip)), min(mass, dip))
        return (0.0, float(self.ppf(left))), (float(1 - mirror.ppf(mass - left)), 1.0)

    def logpdf(self, x: Numbers) -> Numbers:
        # A Beta is one Gamma variable's share of the sum of two.
        a, b, total = self.alpha, self.beta, self.worth
        parts = _log_gamma_density(a, x * total / a) + _log_gamma_density(b, (1 - x) * total / b)
        return parts - _log_gamma_density(total, 1.0) + np.log(total)

    def cdf(self, x: Numbers) -> Numbers:
        return special.betainc(self.alpha, self.beta, x)

    def ppf(self, p: Numbers) -> Numbers:
        # SciPy's inverse is far off for some lopsided pairs, such as (1000, 1e12), so the cdf has the
        # last word. Positive floats sort like their bit patterns: 62 halvings reach neighbouring floats.
        x = special.betaincinv(self.alpha, self.beta, p)
        if np.all(self.worth < 1e4):
            return x
        below, above = (self.cdf(np.maximum(x * (1 - 1e-15) - 1e-300, 0)), self.cdf(np.minimum(x * (1 + 1e-15), 1)))
        if np.all((below < p + 1e-7) & (above > p - 1e-7)):
            return x
        bits = np.zeros(np.shape(x), dtype=np.int64)
        for power in range(61, -1, -1):
            trial = np.asarray(bits + (1 << power))
            bits = np.where(self.cdf(np.minimum(trial.view(float), 1)) < p, trial, bits)
        return bits.view(float)[()]


@dataclass(frozen=True)
class Gamma(Family):
    shape: Numbers
    rate: Numbers
    support = (0.0, math.inf)

    @classmethod
    def checked(cls, shape: Any, rate: Any) -> Self:
        return cls(validate.positive("shape", shape), validate.positive("rate", rate))

    @classmethod
    def from_mean(cls, mean: Numbers, worth: Numbers) -> Self:
        return cls(mean * worth, worth)

    @classmethod
    def from_moments(cls, mean: float, var: float) -> Self:
        return cls.from_mean(mean, mean / var)

    @classmethod
    def likelihood(cls, total: float, exposure: float) -> Self | None:
        """The likelihood scaled to area 1. With no data it is flat for ever, and cannot be scaled."""
        return cls(1, 0).update(total, exposure) if exposure else None

    def update(self, total: Numbers, exposure: Numbers) -> Self:
        """The posterior after `total` events in `exposure` units of observation."""
        return type(self)(self.shape + total, self.rate + exposure)

    def predictive(self, exposure: float = 1) -> Any:
        from scipy import stats

        if self.rate > 1e8 * exposure and self.shape > 1e6:  # as for the Beta
            return stats.poisson(self.mean * exposure)
        return stats.nbinom(self.shape, self.rate / (self.rate + exposure))

    def count_tail(self, count: int) -> float:
        """P(next count ≥ count), without the wait for `scipy.stats` that `predictive` has."""
        return float(special.betainc(count, self.shape, 1 / (self.rate + 1)))

    @property
    def worth(self) -> Numbers:
        return self.rate

    @property
    def mean(self) -> Numbers:
        return self.shape / self.rate

    @property
    def var(self) -> Numbers:
        return self.mean / self.rate

    @property
    def mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate

    @property
    def poles(self) -> tuple[float, ...]:
        return (0.0,) if self.shape < 1 else ()

    def logpdf(self, x: Numbers) -> Numbers:
        return _log_gamma_density(self.shape, x / self.mean) + np.log(self.rate)

    def cdf(self, x: Numbers) -> Numbers:
        return special.gammainc(self.shape, x * self.rate)

    def ppf(self, p: Numbers) -> Numbers:
        if np.all(self.shape < 1e6):
            return special.gammaincinv(self.shape, p) / self.rate
        # SciPy's far left tail drifts at such shapes, where Wilson and Hilferty's formula is all but exact.
        ninth = 1 / (9 * self.shape)
        cube = np.maximum(1 - ninth + special.ndtri(p) * ninth**0.5, 0) ** 3 * self.shape
        return np.where(self.shape < 1e6, special.gammaincinv(self.shape, p), cube)[()] / self.rate


@dataclass(frozen=True)
class Normal(Family):
    centre: Numbers
    scale: Numbers
    support = (-math.inf, math.inf)

    @classmethod
    def checked(cls, mean: Any, sd: Any) -> Self:
        return cls(validate.number("mean", mean), validate.positive("sd", sd))

    @classmethod
    def likelihood(cls, y_bar: float, n: float, sigma: float) -> Self | None:
        return cls(y_bar, sigma / n**0.5) if n else None

    def update(self, y_bar: Numbers, n: Numbers, sigma: Numbers) -> Self:
        """The posterior after n measurements with mean y_bar, each with the known error sigma."""
        prior, data = 1 / self.var, n / sigma**2
        return type(self)((prior * self.mean + data * y_bar) / (prior + data), (prior + data) ** -0.5)

    @property
    def mean(self) -> Numbers:
        return self.centre

    @property
    def var(self) -> Numbers:
        return self.scale**2

    @property
    def mode(self) -> float:
        return self.centre

    def hdi(self, mass: float = 0.95) -> tuple[tuple[float, float], ...]:
        lower, upper = self.interval(mass)
        return ((float(lower), float(upper)),)

    def logpdf(self, x: Numbers) -> Numbers:
        return -0.5 * ((x - self.mean) ** 2 / self.var + np.log(2 * math.pi * self.var))

    def cdf(self, x: Numbers) -> Numbers:
        return special.ndtr((x - self.mean) / self.sd)

    def ppf(self, p: Numbers) -> Numbers:
        return self.mean + self.sd * special.ndtri(p)
