"""What an unknown variance leaves for μ alone and for σ alone. Both have heavy tails.

A moment that is infinite is `inf`, and one that is undefined is `nan`. With far less than one
degree of freedom, quantiles pass 1e150, and those count as infinite too.
"""

from dataclasses import dataclass
import math

import numpy as np
from scipy import special

from .families import Family, Gamma, Range
from .validate import Array

FARTHEST = 1e150  # its square is still a float


def _log_half_step(a: float) -> float:
    """log(Γ(a + ½) / (Γ(a) √a)), which nears 0. A series keeps its digits there."""
    if a < 100:
        return math.lgamma(a + 0.5) - math.lgamma(a) - 0.5 * math.log(a)
    return -1 / (8 * a) + 1 / (192 * a**3) - 1 / (640 * a**5)


def _infinite_if_far[X: (float, Array)](x: X) -> X:
    return x * np.where(np.abs(x) > FARTHEST, math.inf, 1)[()]


@dataclass(frozen=True)
class StudentT(Family):
    df: float  # degrees of freedom
    centre: float
    scale: float

    variable = "mean μ"
    parameter_names = ("degrees of freedom", "centre", "scale")
    support = (-math.inf, math.inf)
    heavy_tails = True

    @property
    def parameters(self) -> tuple[float, float, float]:
        return self.df, self.centre, self.scale

    @property
    def mean(self) -> float:
        return self.centre if self.df > 1 else math.nan

    @property
    def var(self) -> float:
        if self.df > 2:
            return self.scale**2 * self.df / (self.df - 2)
        return math.inf if self.df > 1 else math.nan

    @property
    def mode(self) -> float:
        return self.centre

    @property
    def spread(self) -> float:
        return self.scale * math.sqrt(self.df / (self.df + 1))

    def centred(self) -> tuple[Family, float]:
        return StudentT(self.df, 0.0, self.scale), self.centre

    def logpdf[X: (float, Array)](self, x: X) -> X:
        t = (x - self.centre) / self.scale
        log_peak = _log_half_step(self.df / 2) - math.log(self.scale * math.sqrt(2 * math.pi))
        return log_peak - (self.df + 1) / 2 * np.log1p(t * t / self.df)

    def cdf[X: (float, Array)](self, x: X) -> X:
        return special.stdtr(self.df, (x - self.centre) / self.scale)

    def sf[X: (float, Array)](self, x: X) -> X:
        return special.stdtr(self.df, (self.centre - x) / self.scale)

    def ppf[X: (float, Array)](self, p: X) -> X:
        tail = np.minimum(p, 1 - p)
        distance = np.abs(special.stdtrit(self.df, tail))
        if self.df < 1:  # SciPy's search gives up far out, where the tail is a plain power law
            far = self._power_law_quantile(tail)
            distance = np.where(far > 1e9, far, distance)
        return self.centre + self.scale * np.sign(p - 0.5) * _infinite_if_far(distance)

    def _power_law_quantile(self, tail: Array) -> Array:
        half = self.df / 2
        log_constant = math.lgamma(half + 0.5) - math.lgamma(half + 1) - math.lgamma(0.5)
        with np.errstate(divide="ignore", over="ignore"):
            return math.sqrt(self.df) * np.exp((log_constant - np.log(2 * tail)) / self.df)

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        lower, upper = self.interval(mass)
        return ((float(lower), float(upper)),)


@dataclass(frozen=True)
class ScaledInverseChi(Family):
    """The distribution of σ, when 1/σ² is Gamma(df/2, df · scale²/2)."""

    df: float
    scale: float

    variable = "sd σ"
    parameter_names = ("degrees of freedom", "scale")
    support = (0.0, math.inf)
    heavy_tails = True

    @property
    def parameters(self) -> tuple[float, float]:
        return self.df, self.scale

    @property
    def precision(self) -> Gamma:
        return Gamma(self.df / 2, self.df * self.scale**2 / 2)

    @property
    def mean(self) -> float:
        if self.df <= 1:
            return math.inf
        gamma_ratio = math.exp(-_log_half_step((self.df - 1) / 2))
        return self.scale * math.sqrt(self.df / (self.df - 1)) * gamma_ratio

    @property
    def var(self) -> float:
        if self.df <= 2:
            return math.inf if self.df > 1 else math.nan
        mean_square = self.scale**2 * self.df / (self.df - 2)
        return -mean_square * math.expm1(2 * _log_half_step(self.df / 2 - 1))

    @property
    def mode(self) -> float:
        return self.scale * math.sqrt(self.df / (self.df + 1))

    @property
    def spread(self) -> float:
        return self.mode / math.sqrt(2 * (self.df + 1))

    def _precision_at[X: (float, Array)](self, x: X) -> X:
        """1/x², kept finite at x = 0, where the density has long vanished."""
        return np.maximum(x, 1e-50 * self.scale) ** -2.0

    def logpdf[X: (float, Array)](self, x: X) -> X:
        precision = self._precision_at(x)
        return self.precision.logpdf(precision) + math.log(2) + 1.5 * np.log(precision)

    def cdf[X: (float, Array)](self, x: X) -> X:
        return self.precision.sf(self._precision_at(x))

    def sf[X: (float, Array)](self, x: X) -> X:
        return self.precision.cdf(self._precision_at(x))

    def ppf[X: (float, Array)](self, p: X) -> X:
        return self._sd_at(self.precision.ppf(1 - p))

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return self._sd_at(self.precision.draw(size, rng))

    @staticmethod
    def _sd_at[X: (float, Array)](precision: X) -> X:
        with np.errstate(divide="ignore"):
            return _infinite_if_far(1 / np.sqrt(precision))
