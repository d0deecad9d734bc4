"""The Pareto distribution: a belief about an upper limit."""

from dataclasses import dataclass
import math
from typing import Self, cast

import numpy as np

from . import validate
from .families import Family, Range
from .validate import Array


@dataclass(frozen=True)
class Pareto(Family):
    """θ is at least `minimum`, and exceeds x with probability (minimum / x)^shape."""

    shape: float
    minimum: float

    variable = "upper limit θ"
    parameter_names = ("shape", "minimum")
    heavy_tails = True

    @classmethod
    def checked(cls, shape: object, minimum: object) -> Self:
        return cls(validate.positive("shape", shape), validate.positive("minimum", minimum))

    @property
    def support(self) -> Range:
        return self.minimum, math.inf

    @property
    def parameters(self) -> tuple[float, float]:
        return self.shape, self.minimum

    @property
    def mean(self) -> float:
        return self.shape * self.minimum / (self.shape - 1) if self.shape > 1 else math.inf

    @property
    def var(self) -> float:
        return self.mean**2 / (self.shape * (self.shape - 2)) if self.shape > 2 else math.inf

    @property
    def mode(self) -> float:
        return self.minimum

    @property
    def spread(self) -> float:
        """The width of the peak: 1 over its height."""
        return self.minimum / self.shape

    def logpdf[X: (float, Array)](self, x: X) -> X:
        above = math.log(self.shape / self.minimum) - (self.shape + 1) * self._log_ratio(x)
        return cast(X, np.where(x < self.minimum, -math.inf, above)[()])

    def cdf[X: (float, Array)](self, x: X) -> X:
        return -np.expm1(-self.shape * self._log_ratio(x))

    def sf[X: (float, Array)](self, x: X) -> X:
        return np.exp(-self.shape * self._log_ratio(x))

    def ppf[X: (float, Array)](self, p: X) -> X:
        with np.errstate(divide="ignore", over="ignore"):  # the last quantile is infinite
            return self.minimum * np.exp(-np.log1p(-p) / self.shape)

    def _log_ratio[X: (float, Array)](self, x: X) -> X:
        """log(x / minimum), and 0 below the minimum."""
        return np.log1p(np.maximum(x - self.minimum, 0) / self.minimum)
