"""Stretch a parameter's range over the whole real line, where a grid can reach all of it.

A place on the stretched axis is called u. There a pole or a heavy tail is a straight line in the
log density, so what lies beyond the last point of a grid follows from one slope.
"""

from dataclasses import dataclass
import math

import numpy as np
from scipy import special

from .families import Range
from .validate import Array

FARTHEST = 1e60


@dataclass(frozen=True)
class Axis:
    """Log odds between two ends, a logarithm beside one end, and arsinh where there is none."""

    start: float
    end: float
    centre: float = 0.0  # these two matter only where there is no end
    unit: float = 1.0

    def to_u(self, x: Array) -> Array:
        match math.isfinite(self.start), math.isfinite(self.end):
            case True, True:
                return np.log(x - self.start) - np.log(self.end - x)
            case True, False:
                return np.log(x - self.start)
            case False, True:
                return -np.log(self.end - x)
        return np.arcsinh((x - self.centre) / self.unit)

    def to_x(self, u: Array) -> Array:
        match math.isfinite(self.start), math.isfinite(self.end):
            case True, True:
                from_nearer_end = (self.end - self.start) * special.expit(-np.abs(u))
                return np.where(u < 0, self.start + from_nearer_end, self.end - from_nearer_end)
            case True, False:
                return self.start + np.exp(u)
            case False, True:
                return self.end - np.exp(-u)
        return self.centre + self.unit * np.sinh(u)

    def log_stretch(self, u: Array) -> Array:
        """log(dx/du), which turns a log density of x into one of u."""
        match math.isfinite(self.start), math.isfinite(self.end):
            case True, True:
                log_length = math.log(self.end - self.start)
                return log_length + special.log_expit(u) + special.log_expit(-u)
            case True, False:
                return u
            case False, True:
                return -u
        return math.log(self.unit / 2) + np.logaddexp(u, -u)

    def snap(self, u: Array) -> Array:
        """The nearest places whose x is a float. Floats are coarse beside an end such as 1."""
        return self.to_u(self.to_x(u))

    @property
    def reach(self) -> Range:
        """The outermost places at which a function is called."""
        first = self.start + _margin(self.start) if math.isfinite(self.start) else -FARTHEST
        last = self.end - _margin(self.end) if math.isfinite(self.end) else FARTHEST
        lowest, highest = self.to_u(np.array([first, last]))
        return float(lowest), float(highest)


def _margin(end: float) -> float:
    return max(1e-14 * abs(end), 1 / FARTHEST)
