"""The normal-inverse-gamma distribution: a joint belief about a normal's μ and σ."""

from dataclasses import dataclass
from functools import lru_cache
import math
from typing import Self

import numpy as np
from scipy import special

from . import validate
from .families import parameter_text
from .heavy_tails import ScaledInverseChi, StudentT
from .validate import Array


@dataclass(frozen=True)
class NormalInverseGamma:
    """μ given σ² is Normal with variance σ²/kappa, and 1/σ² is Gamma(nu/2, nu · var/2)."""

    mean: float
    kappa: float  # the observations that `mean` is worth
    var: float
    nu: float  # the observations that `var` is worth

    @classmethod
    def checked(cls, mean: object, kappa: object, var: object, nu: object) -> Self:
        return cls(
            validate.number("mean", mean),
            validate.positive("kappa", kappa),
            validate.positive("var", var),
            validate.positive("nu", nu),
        )

    @property
    def parameters(self) -> tuple[float, float, float, float]:
        return self.mean, self.kappa, self.var, self.nu

    @property
    def mu(self) -> StudentT:
        return StudentT(self.nu, self.mean, math.sqrt(self.var / self.kappa))

    @property
    def sigma(self) -> ScaledInverseChi:
        return ScaledInverseChi(self.nu, math.sqrt(self.var))

    def draw(self, size: tuple[int, ...], rng: np.random.Generator) -> Array:
        """First σ, then μ given that σ. The last axis holds (μ, σ)."""
        sigma = self.sigma.draw(size, rng)
        mu = self.mean + sigma / math.sqrt(self.kappa) * rng.standard_normal(size)
        return np.stack([mu, sigma], axis=-1)

    def outline(self, mass: float, highest_sigma: float) -> tuple[Array, Array]:
        """μ and σ around the highest-density region of (μ, σ), as far up as `highest_sigma`."""
        depth, bottom, top = _contour(self.nu, mass)
        peak = math.sqrt(self.var * self.nu / (self.nu + 2))
        top = max(min(top, math.log(highest_sigma / peak)), bottom)
        log_ratio = bottom + (top - bottom) * _DENSE_AT_ENDS
        sigma = peak * np.exp(log_ratio)
        room = np.maximum(depth - _fall(self.nu, log_ratio), 0)
        reach = sigma * np.sqrt(2 * room / self.kappa)
        return self.mean + np.append(-reach[::-1], reach), np.append(sigma[::-1], sigma)

    def __str__(self) -> str:
        return f"NormalInverseGamma({', '.join(map(parameter_text, self.parameters))})"


_DENSE_AT_ENDS = (1 - np.cos(np.linspace(0, math.pi, 48))) / 2
_LEVELS = (np.arange(200) + 0.5) / 200


def _fall[X: (float, Array)](nu: float, log_ratio: X) -> X:
    """How far the log density at the best μ lies below its peak, at σ = peak · e^log_ratio."""
    return (nu + 2) * (log_ratio + np.expm1(-2 * log_ratio) / 2)


@lru_cache(maxsize=256)
def _contour(nu: float, mass: float) -> tuple[float, float, float]:
    """The fall of the log density that encloses `mass`, to 0.1%, and its two ends in log σ."""
    from scipy.optimize import brentq

    sigmas = ScaledInverseChi(nu, math.sqrt((nu + 2) / nu)).ppf(_LEVELS)  # so the peak is at 1
    falls = _fall(nu, np.log(np.minimum(sigmas, 1e100)))

    def excess_mass(depth: float) -> float:
        """Given σ, the rest of the fall is half the square of a standard normal."""
        return special.erf(np.sqrt(np.maximum(depth - falls, 0))).sum() / len(falls) - mass

    depth = brentq(excess_mass, 0, falls.max() + 20, xtol=1e-4)

    def excess_fall(log_ratio: float) -> float:
        return _fall(nu, log_ratio) - depth

    near = math.sqrt(depth / (nu + 2))  # where a parabola would fall so far
    bottom = brentq(excess_fall, -near, 0, xtol=1e-9 * near)
    top = brentq(excess_fall, 0, 2 * near + near**2, xtol=1e-9 * near)
    return depth, bottom, top
