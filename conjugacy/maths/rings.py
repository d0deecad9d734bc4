"""Credible regions for three shares, as rings around the mean of their Dirichlet.

A ring joins the shares x with the same deviance Σ αᵢ log(meanᵢ / xᵢ). Inside it lies the
highest-density region of the shares' log ratios. Unlike that of the shares themselves, it exists
for a flat prior, and is one convex piece also where the density has poles.
"""

from collections.abc import Sequence
import math

import numpy as np
from scipy import special

from . import numerics
from .dirichlet import Dirichlet
from .validate import Array

_ANGLES = np.linspace(0, 2 * math.pi, 97)
_STEPS = np.sinh(np.linspace(-6, 6, 401))  # fine near 0, and reaching out to ±200
_DEVIANCES = np.linspace(0.5, 5.5, 11)  # enough for masses from 50% to 95%, whatever the alphas


def rings(belief: Dirichlet, masses: Sequence[float]) -> Array:
    """The three shares at points around each ring, with the shape (3, masses, points).

    The first share, and the second's part of the rest, are independent Betas. Their deviances
    add up, so the roots of these lie on a circle.
    """
    a, b, c = belief.alphas
    radii = np.sqrt(_deviance_holding(belief, masses))
    first, rest = _split(a, b + c, np.outer(radii, np.cos(_ANGLES)))
    second, third = _split(b, c, np.outer(radii, np.sin(_ANGLES)))
    return np.array([first, rest * second, rest * third])


def _split(a: float, b: float, roots: Array) -> tuple[Array, Array]:
    """The x and 1 − x at which the deviance of Beta(a, b) has these signed square roots."""
    if a > b:  # floats are finer near 0, so work with the smaller share
        rest, x = _split(b, a, -roots)
        return x, rest
    shifts = min(1, math.sqrt(1 / a + 1 / b)) * _STEPS  # of the log odds, from those of the mean
    deviances = (a + b) * np.log1p(a / (a + b) * np.expm1(shifts)) - a * shifts
    signed_roots = np.sign(shifts) * np.sqrt(np.abs(deviances))
    log_odds = math.log(a / b) + np.interp(roots, signed_roots, shifts)
    return special.expit(log_odds), special.expit(-log_odds)


def _stehfest_weights(half: int) -> Array:
    """With these, a cdf at t is a weighted sum of its Laplace transform at k log(2) / t.

    See Stehfest (1970), "Numerical inversion of Laplace transforms", Communications of the ACM.
    """
    weights = []
    for k in range(1, 2 * half + 1):
        terms = [
            j ** (half + 1) * math.comb(half, j) * math.comb(2 * j, j) * math.comb(j, k - j)
            for j in range((k + 1) // 2, min(k, half) + 1)
        ]
        weights.append((-1) ** (half + k) * sum(terms) / (k * math.factorial(half)))
    return np.array(weights)


_WEIGHTS = _stehfest_weights(7)
_POINTS = np.outer(math.log(2) / _DEVIANCES, np.arange(1, len(_WEIGHTS) + 1))


def _deviance_holding(belief: Dirichlet, masses: Sequence[float]) -> Array:
    """Quantiles of the deviance D, whose transform E[exp(−sD)] is a ratio of Gamma functions."""
    sizes = np.array([*belief.alphas, belief.concentration])
    scaled = np.multiply.outer(1 + _POINTS, sizes)
    errors = numerics.stirling_error(scaled) - numerics.stirling_error(sizes)
    transform = np.exp(errors @ [1, 1, 1, -1]) / (1 + _POINTS)
    tails = 1 - transform @ _WEIGHTS
    # The log of the tail is close to a straight line.
    return np.interp(-np.log1p(np.negative(masses)), -np.log(tails), _DEVIANCES)
