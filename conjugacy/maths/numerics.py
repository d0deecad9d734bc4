"""What only extreme sizes need. With ordinary numbers, the textbook's formulas would do.

All of it stands on `scipy.special`, which imports in a third of the time of `scipy.stats`.
"""

from collections.abc import Callable
import math
from typing import cast

import numpy as np
from scipy import special

from .validate import Array

type Numbers = float | Array


def stirling_error(x: Numbers) -> Array:
    """log Γ(x) less Stirling's approximation. At large x, subtracting would lose every digit."""
    small = np.minimum(x, 100.0)
    stirling = (small - 0.5) * np.log(small) - small + 0.5 * math.log(2 * math.pi)
    inverse_square = 1 / (x * x)
    series = (1 / 12 - inverse_square * (1 / 360 - inverse_square / 1260)) / x
    return np.where(x < 100, special.gammaln(small) - stirling, series)


def log_gamma_density[X: (float, Array)](shape: Numbers, ratio: X) -> X:
    """The log density of Gamma(shape, 1) at `ratio` times its mean."""
    constant = 0.5 * np.log(2 * math.pi * shape) + stirling_error(shape)
    return special.xlogy(shape - 1, ratio) - shape * (ratio - 1) - constant


def log_beta_density[X: (float, Array)](alpha: Numbers, beta: Numbers, x: X, rest: X) -> X:
    """The log density of a Beta at x. `rest` is 1 − x, which the caller may know more exactly.

    A Beta variable is one Gamma variable's share of the sum of two.
    """
    total = alpha + beta
    first = log_gamma_density(alpha, np.multiply(x, total / alpha))
    second = log_gamma_density(beta, np.multiply(rest, total / beta))
    return np.log(total) + first + second - log_gamma_density(total, 1.0)


def log_beta_binomial(k: Numbers, n: Numbers, a: Numbers, b: Numbers) -> Array:
    """The log probability of k successes in n trials, averaged over a Beta(a, b) for π.

    By Bayes' rule, P(k) = likelihood × prior / posterior at any π. Take the posterior mean.
    """
    after = a + k, b + (n - k)
    at = np.divide(after[0], a + b + n), np.divide(after[1], a + b + n)
    likelihood = log_beta_density(k + 1, n - k + 1, *at) - np.log(n + 1)
    prior = log_beta_density(a, b, *at)
    return likelihood + prior - log_beta_density(*after, *at)


def beta_quantile[X: (float, Array)](alpha: float, beta: float, p: X) -> X:
    """SciPy's inverse is far off for some lopsided pairs, such as (1000, 1e12): check it."""
    x = special.betaincinv(alpha, beta, p)
    if np.all(alpha + beta < 1e4):
        return x

    def cdf(at: Array) -> Array:
        return special.betainc(alpha, beta, np.clip(at, 0, 1))

    not_too_high = cdf(x * (1 - 1e-15) - 1e-300) < p + 1e-7
    not_too_low = cdf(x * (1 + 1e-15)) > p - 1e-7
    if np.all(not_too_high & not_too_low):
        return x
    return quantile_by_halving(cdf, p)


def quantile_by_halving[X: (float, Array)](cdf: Callable[[Array], Array], p: X) -> X:
    """A quantile of any distribution from 0 to 1, right to the last digit."""
    # Positive floats sort like their bit patterns, so 62 halvings reach neighbouring floats.
    bits = np.zeros(np.shape(p), dtype=np.int64)
    for power in range(61, -1, -1):
        trial = np.asarray(bits + (1 << power))
        x = trial.view(float)
        bits = np.where((x <= 1) & (cdf(np.minimum(x, 1)) < p), trial, bits)
    return _like(p, np.asarray(bits).view(float))


def gamma_tails[X: (float, Array)](shape: float, x: X, *, upper: bool) -> X:
    """P(X ≤ x), or P(X > x), for Gamma(shape, 1). At large shapes SciPy's far left tail drifts."""
    usual = special.gammaincc(shape, x) if upper else special.gammainc(shape, x)
    if np.all(shape < 1e5):
        return usual
    # The first two terms of Temme's expansion are all but exact there.
    is_far_left = (shape >= 1e5) & (x < shape - 4 * shape**0.5) & (x > shape / 2)
    shortfall = np.where(is_far_left, (shape - x) / shape, 0.5)
    eta = np.sqrt(-2 * (shortfall + np.log1p(-shortfall)))
    bell = np.exp(-shape * eta**2 / 2) / np.sqrt(2 * math.pi * shape)
    left = special.ndtr(-eta * shape**0.5) + bell * (1 / shortfall - 1 / eta)
    return _like(x, np.where(is_far_left, 1 - left if upper else left, usual))


def gamma_quantile[X: (float, Array)](shape: float, p: X) -> X:
    """A quantile of Gamma(shape, 1). SciPy's far left tail drifts at shapes above a million."""
    usual = special.gammaincinv(shape, p)
    if np.all(shape < 1e6):
        return usual
    # Wilson and Hilferty's formula is all but exact there.
    ninth = 1 / (9 * shape)
    cube_root = np.maximum(1 - ninth + special.ndtri(p) * ninth**0.5, 0)
    return _like(p, np.where(shape < 1e6, usual, shape * cube_root**3))


def _like[X: (float, Array)](_argument: X, result: Array) -> X:
    """A number for a number, and an array for an array."""
    return cast(X, result[()])


def where_level(log_heights: Callable[[float], Array], start: float, end: float) -> float:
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


def beta_exceeds(first: tuple[float, float], second: tuple[float, float]) -> float:
    """P(X > Y) for independent Betas, with its leading digits right however small it is.

    This integrates one density times the other's cdf over the log odds, where that product has
    a single peak. One of the Betas must have no parameter much below 1.
    """
    if _log_odds_variance(*second) < _log_odds_variance(*first):
        first, second = second[::-1], first[::-1]  # the same event: 1 − Y > 1 − X

    def log_integrand(log_odds: Array) -> Array:
        x, rest = special.expit(log_odds), special.expit(-log_odds)
        lower_half = special.betainc(*second, np.minimum(x, 0.5))
        upper_half = special.betaincc(*second[::-1], np.minimum(rest, 0.5))
        with np.errstate(divide="ignore"):
            log_cdf = np.log(np.where(x < 0.5, lower_half, upper_half))
        return log_beta_density(*first, x, rest) + np.log(x * rest) + log_cdf

    return min(_area_of_peak(log_integrand, -200, 200), 1)


def _log_odds_variance(alpha: float, beta: float) -> float:
    return special.polygamma(1, alpha) + special.polygamma(1, beta)


def _area_of_peak(log_function: Callable[[Array], Array], start: float, end: float) -> float:
    """The integral of a smooth function with one peak: zoom in until the peak fills the grid."""
    points = 400
    while True:
        x = np.linspace(start, end, points)
        logs = log_function(x)
        if logs.max() == -np.inf:
            return 0.0
        peak = np.flatnonzero(logs >= logs.max() - 40)
        if len(peak) > points / 2 or end - start < 1e-10:
            return float(np.trapezoid(np.exp(logs), x))
        start, end = x[max(peak[0] - 1, 0)], x[min(peak[-1] + 1, points - 1)]
