"""The two predictive distributions of a count, with their digits kept at every size.

SciPy's beta-binomial takes an upper tail as 1 − cdf, which leaves rounding noise below 1e-12, and
lists every possible count to find a quantile. Import this module late: it loads `scipy.stats`.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy import stats

from . import numerics
from .numerics import log_beta_binomial
from .pairs.pair import Prediction
from .validate import Array

MOST_LISTED = 100_000  # with more trials, a tail is an integral and not a sum


@lru_cache(maxsize=8)
def _running_sums(n: int, a: float, b: float) -> Array:
    sums = np.exp(log_beta_binomial(np.arange(n + 1, dtype=np.float64), n, a, b)).cumsum()
    return sums / sums[-1]


def _at_most(k: float, n: float, a: float, b: float) -> float:
    if not 0 <= k < n:
        return float(k >= n)
    if n <= MOST_LISTED:
        return _running_sums(int(n), a, b)[int(k)]
    # At most k of n uniform numbers lie below π when the next smallest lies above it.
    return numerics.beta_exceeds((int(k) + 1, n - int(k)), (a, b))


def _more_than(k: float, n: float, a: float, b: float) -> float:
    return _at_most(n - int(k) - 1, n, b, a)  # the same event, counted in failures


def count_quantile(cdf: Callable[[int], float], p: float, most: float) -> int:
    """The first count up to `most` whose cdf reaches p, apart from rounding."""
    return bisect_left(range(int(most)), True, key=lambda k: cdf(k) >= p * (1 - 1e-14))


def upper_count_quantile(sf: Callable[[int], float], p: float, most: float) -> int:
    """The first count that is exceeded with a probability of at most p."""
    return bisect_left(range(int(most)), True, key=lambda k: sf(k) <= p * (1 + 1e-14))


def _quantile(p: float, n: float, a: float, b: float) -> float:
    return count_quantile(lambda k: _at_most(k, n, a, b), p, n)


def _upper_quantile(p: float, n: float, a: float, b: float) -> float:
    return upper_count_quantile(lambda k: _more_than(k, n, a, b), p, n)


class _BetaBinomial(type(stats.betabinom)):  # type: ignore[misc]
    """The methods with an underscore are those that SciPy's docs offer to subclasses."""

    def _logpmf(self, k: Array, n: Array, a: Array, b: Array) -> Array:
        return log_beta_binomial(k, n, a, b)

    def _cdf(self, k: Array, n: Array, a: Array, b: Array) -> Array:
        return np.vectorize(_at_most, [float])(k, n, a, b)

    def _sf(self, k: Array, n: Array, a: Array, b: Array) -> Array:
        return np.vectorize(_more_than, [float])(k, n, a, b)

    def _ppf(self, p: Array, n: Array, a: Array, b: Array) -> Array:
        return np.vectorize(_quantile, [float])(p, n, a, b)

    def _isf(self, p: Array, n: Array, a: Array, b: Array) -> Array:
        return np.vectorize(_upper_quantile, [float])(p, n, a, b)


betabinom = _BetaBinomial(name="betabinom")


def negative_binomial(shape: float, rate: float, exposure: float) -> Prediction:
    """A Poisson count in `exposure`, averaged over a Gamma for its rate."""
    if rate > 1e8 * exposure and shape > 1e6:
        # SciPy's parameter p would be rounded to 1, and the Poisson limit is the more exact.
        return stats.poisson(shape / rate * exposure)
    return stats.nbinom(shape, rate / (rate + exposure))
