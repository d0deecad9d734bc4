"""Beta, Gamma and Normal: densities and summaries. What data do to them is in `pairs/`.

Calling a class checks nothing; `checked` is the door for users' values.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
import math
from typing import ClassVar, Protocol, Self, cast

import numpy as np
from scipy import special

from . import numerics, validate
from .numerics import Numbers
from .validate import Array

type Range = tuple[float, float]


class Family(ABC):
    """A distribution of one number. A new family gives the abstract parts, and gets the rest."""

    variable: ClassVar[str]  # what it usually describes
    parameter_names: ClassVar[tuple[str, ...]] = ()
    heavy_tails: ClassVar[bool] = False  # if so, it has a mode, and `spread` is that peak's width

    @property
    @abstractmethod
    def support(self) -> Range: ...

    @property
    @abstractmethod
    def parameters(self) -> tuple[float, ...]: ...

    @property
    @abstractmethod
    def mean(self) -> float: ...

    @property
    @abstractmethod
    def var(self) -> float: ...

    @property
    @abstractmethod
    def mode(self) -> float | None:
        """The density's peak, or None if it has no single one."""

    @abstractmethod
    def logpdf[X: (float, Array)](self, x: X) -> X: ...

    @abstractmethod
    def cdf[X: (float, Array)](self, x: X) -> X: ...

    @abstractmethod
    def sf[X: (float, Array)](self, x: X) -> X:
        """1 − cdf(x), with its digits kept where it is small."""

    @abstractmethod
    def ppf[X: (float, Array)](self, p: X) -> X: ...

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return self.ppf(rng.random(size))

    @property
    def poles(self) -> tuple[float, ...]:
        """The ends of the support at which the density is unbounded."""
        return ()

    @property
    def parts(self) -> "tuple[tuple[float, Family], ...]":
        """Weights and distributions that add up to this one. A picture must miss none of them."""
        return ((1.0, self),)

    @property
    def landmarks(self) -> Array:
        """Places that outline the density, if its centre and spread do not."""
        return np.empty(0)

    @property
    def valleys(self) -> Array:
        """Places between peaks of one part that stand far apart, in rising order."""
        return np.empty(0)

    @property
    def mirror(self) -> "Family | None":
        """The distribution of 1 − X, if the family has it. Floats are coarse near 1, not near 0."""
        return None

    def centred(self) -> "tuple[Family, float]":
        """The distribution of X − c, and c. Far from 0, floats are too coarse for a thin curve."""
        return self, 0

    @property
    def sd(self) -> float:
        return self.var**0.5

    @property
    def spread(self) -> float:
        """The sd; or if that is infinite, the distance between the quartiles."""
        return self.sd if math.isfinite(self.sd) else self.ppf(0.75) - self.ppf(0.25)

    def pdf[X: (float, Array)](self, x: X) -> X:
        with np.errstate(over="ignore"):  # beside a pole
            return np.exp(self.logpdf(x))

    def mass(self, lower: float, upper: float) -> float:
        return self.cdf(upper) - self.cdf(lower)

    def interval(self, mass: float = 0.95) -> Range:
        """The equal-tailed interval."""
        return self.ppf((1 - mass) / 2), self.ppf((1 + mass) / 2)

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        """The highest-density region, as its pieces. With one peak, that is one interval."""
        start, end = self.support
        if self.mode == start:
            return ((start, float(self.ppf(mass))),)
        if self.mode == end:
            return ((float(self.ppf(1 - mass)), end),)

        def ends(left_tail: float) -> Array:
            return self.ppf(np.array([left_tail, min(left_tail + mass, 1)]))

        def heights(left_tail: float) -> Array:
            return self.logpdf(np.clip(ends(left_tail), -1e150, 1e150))

        left, right = ends(numerics.where_level(heights, 0, 1 - mass))
        return ((float(left), float(right)),)

    def __str__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(parameter_text, self.parameters))})"


def parameter_text(value: float) -> str:
    """Four significant digits, and more where a count would lose its units."""
    if 100 <= abs(value) < 1e15:
        return f"{value:.2f}".rstrip("0").rstrip(".")
    return f"{value:.4g}"


@dataclass(frozen=True)
class Beta(Family):
    alpha: float
    beta: float

    variable = "proportion π"
    parameter_names = ("α", "β")
    support = (0.0, 1.0)

    @classmethod
    def checked(cls, alpha: object, beta: object) -> Self:
        return cls(validate.positive("alpha", alpha), validate.positive("beta", beta))

    @classmethod
    def from_mean(cls, mean: float, concentration: float) -> Self:
        return cls(mean * concentration, (1 - mean) * concentration)

    @classmethod
    def from_moments(cls, mean: float, var: float) -> Self:
        return cls.from_mean(mean, mean * (1 - mean) / var - 1)

    @classmethod
    def from_mode(cls, mode: float, trials: float) -> Self:
        """A flat density, sharpened around `mode` as by so many trials."""
        return cls(1 + mode * trials, 1 + (1 - mode) * trials)

    @classmethod
    def from_quantile(cls, alpha: float, p: float, x: float) -> Self:
        return cls(alpha, special.btdtrib(alpha, p, x))

    @staticmethod
    def checked_value(name: str, value: object, *, ends: bool = False) -> float:
        return validate.proportion(name, value, ends=ends)

    @property
    def parameters(self) -> tuple[float, float]:
        return self.alpha, self.beta

    @property
    def concentration(self) -> float:
        return self.alpha + self.beta

    @property
    def mean(self) -> float:
        return self.alpha / self.concentration

    @property
    def var(self) -> float:
        rest = self.beta / self.concentration
        return self.mean * rest / (self.concentration + 1)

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
        ends = zip(self.support, self.parameters, strict=True)
        return tuple(end for end, parameter in ends if parameter < 1)

    @property
    def mirror(self) -> "Beta":
        return Beta(self.beta, self.alpha)

    def logpdf[X: (float, Array)](self, x: X) -> X:
        return numerics.log_beta_density(self.alpha, self.beta, x, 1 - x)

    def cdf[X: (float, Array)](self, x: X) -> X:
        return special.betainc(self.alpha, self.beta, x)

    def sf[X: (float, Array)](self, x: X) -> X:
        return special.betaincc(self.alpha, self.beta, x)

    def ppf[X: (float, Array)](self, p: X) -> X:
        return numerics.beta_quantile(self.alpha, self.beta, p)

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return rng.beta(self.alpha, self.beta, size)

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        """One interval, or for a U shape a piece at each end."""
        if len(self.poles) < 2:
            return super().hdi(mass)
        mirror = self.mirror  # on which the right-hand piece is measured
        left_of_dip = self.cdf((1 - self.alpha) / (2 - self.concentration))

        def heights(left_mass: float) -> Array:
            left = self.logpdf(self.ppf(left_mass))
            right = mirror.logpdf(mirror.ppf(mass - left_mass))
            return np.array([left, right])

        least, most = max(0, mass - (1 - left_of_dip)), min(mass, left_of_dip)
        left_mass = numerics.where_level(heights, least, most)
        left_piece = (0.0, float(self.ppf(left_mass)))
        right_piece = (float(1 - mirror.ppf(mass - left_mass)), 1.0)
        return left_piece, right_piece


@dataclass(frozen=True)
class Gamma(Family):
    shape: float
    rate: float

    variable = "rate λ"
    parameter_names = ("shape", "rate")
    support = (0.0, math.inf)

    @classmethod
    def checked(cls, shape: object, rate: object) -> Self:
        return cls(validate.positive("shape", shape), validate.positive("rate", rate))

    @classmethod
    def from_mean(cls, mean: float, rate: float) -> Self:
        return cls(mean * rate, rate)

    @classmethod
    def from_moments(cls, mean: float, var: float) -> Self:
        return cls.from_mean(mean, mean / var)

    @classmethod
    def from_mode(cls, mode: float, rate: float) -> Self:
        return cls(1 + mode * rate, rate)

    @classmethod
    def from_quantile(cls, shape: float, p: float, x: float) -> Self:
        return cls(shape, special.gammaincinv(shape, p) / x)

    @staticmethod
    def checked_value(name: str, value: object, *, ends: bool = False) -> float:
        if ends and isinstance(value, int | float | np.number) and value in (0, math.inf):
            return float(value)
        return validate.positive(name, value)

    @property
    def parameters(self) -> tuple[float, float]:
        return self.shape, self.rate

    @property
    def mean(self) -> float:
        return self.shape / self.rate

    @property
    def var(self) -> float:
        return self.mean / self.rate

    @property
    def mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate

    @property
    def poles(self) -> tuple[float, ...]:
        return (0.0,) if self.shape < 1 else ()

    def logpdf[X: (float, Array)](self, x: X) -> X:
        return numerics.log_gamma_density(self.shape, x / self.mean) + np.log(self.rate)

    def cdf[X: (float, Array)](self, x: X) -> X:
        return numerics.gamma_tails(self.shape, x * self.rate, upper=False)

    def sf[X: (float, Array)](self, x: X) -> X:
        return numerics.gamma_tails(self.shape, x * self.rate, upper=True)

    def ppf[X: (float, Array)](self, p: X) -> X:
        return numerics.gamma_quantile(self.shape, p) / self.rate

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return rng.gamma(self.shape, 1 / self.rate, size)

    def count_tail(self, count: int) -> float:
        """P(next Poisson count ≥ count). Lecturers' judges that are modelled on 5a call this."""
        from .pairs import GAMMA_POISSON

        return GAMMA_POISSON.at_least(self, count)


@dataclass(frozen=True)
class Normal(Family):
    centre: float
    scale: float

    variable = "mean μ"
    parameter_names = ("mean", "sd")
    support = (-math.inf, math.inf)

    @classmethod
    def checked(cls, mean: object, sd: object) -> Self:
        return cls(validate.number("mean", mean), validate.positive("sd", sd))

    @property
    def parameters(self) -> tuple[float, float]:
        return self.centre, self.scale

    @property
    def mean(self) -> float:
        return self.centre

    @property
    def var(self) -> float:
        return self.scale**2

    @property
    def mode(self) -> float:
        return self.centre

    def centred(self) -> tuple[Family, float]:
        return Normal(0.0, self.scale), self.centre

    def logpdf[X: (float, Array)](self, x: X) -> X:
        return -0.5 * ((x - self.mean) ** 2 / self.var + np.log(2 * math.pi * self.var))

    def cdf[X: (float, Array)](self, x: X) -> X:
        return special.ndtr((x - self.mean) / self.sd)

    def sf[X: (float, Array)](self, x: X) -> X:
        return special.ndtr((self.mean - x) / self.sd)

    def ppf[X: (float, Array)](self, p: X) -> X:
        return self.mean + self.sd * special.ndtri(p)

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return rng.normal(self.mean, self.sd, size)

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        lower, upper = self.interval(mass)
        return ((float(lower), float(upper)),)


class Many(Protocol):
    """Many distributions of one family at once: the formulas above work on arrays too."""

    parameters: tuple[Array, Array]
    mean: Array
    sd: Array

    def cdf(self, x: Numbers) -> Array: ...

    def mass(self, lower: float, upper: float) -> Array: ...

    def interval(self, mass: float = 0.95) -> tuple[Array, Array]: ...


def many(make: Callable[..., Family], *arguments: Family | Numbers) -> Many:
    """Call `make` with arrays for numbers, as in `many(Gamma.from_moments, means, variances)`."""
    return cast(Many, make(*arguments))
