"""The numerics of a fit across groups: marginal likelihoods, and the search for their peak.

With unequal groups the likelihood can have several peaks, or rise for ever towards "no spread".
So the search scans the prior's worth over its whole range, solves for the best mean at each
worth, and zooms in on every peak. The data are read once, into short weighted sums.
"""

from collections.abc import Callable
import math
from typing import Protocol

import numpy as np
from scipy import special

from .numerics import stirling_error
from .validate import Array

SCAN_STEP = 0.5  # in the logarithm of the worth
MOST_PEAKS = 3


class Profile(Protocol):
    """The marginal likelihood, with the prior's mean at its best for each worth.

    A mean is held as its shift from the pooled value, on a scale that has no ends.
    """

    rounding: float  # a gain below this may be rounding error

    def __init__(self, events: Array, sizes: Array) -> None: ...

    def best(self, worths: Array, guesses: Array) -> tuple[Array, Array]:
        """The best shift at each worth, and the gain in log likelihood over pooling."""

    def mean(self, shift: float) -> float: ...


class BetaBinomialProfile:
    def __init__(self, k: Array, n: Array) -> None:
        self.successes, self.failures, self.trials = _Sum(k), _Sum(n - k), _Sum(n)
        self.won, self.lost = k.sum(), (n - k).sum()
        self.pooled_log_odds = math.log(self.won / self.lost)
        self.rounding = 1e-9 + 2e-14 * (self.won + self.lost)

    def best(self, worths: Array, guesses: Array) -> tuple[Array, Array]:
        def parameters(log_odds: Array) -> tuple[Array, Array]:
            return worths * special.expit(log_odds), worths * special.expit(-log_odds)

        def score(log_odds: Array) -> Array:
            alpha, beta = parameters(log_odds)
            return np.log(self.successes(_rising_slope, alpha) / self.failures(_rising_slope, beta))

        pooled = self.pooled_log_odds
        log_odds = _falling_root(score, pooled + guesses)
        alpha, beta = parameters(log_odds)
        gain = self.won * (special.log_expit(log_odds) - special.log_expit(pooled))
        gain += self.lost * (special.log_expit(-log_odds) - special.log_expit(-pooled))
        gain += self.successes(_rising, alpha) + self.failures(_rising, beta)
        gain -= self.trials(_rising, worths)
        return log_odds - pooled, gain

    def mean(self, shift: float) -> float:
        return float(special.expit(self.pooled_log_odds + shift))


class GammaPoissonProfile:
    def __init__(self, counts: Array, exposure: Array) -> None:
        self.counts, self.exposures = _Sum(counts), _Sum(exposure)
        self.exposures_by_event = _Sum(exposure, counts)
        self.total = counts.sum()
        self.pooled = self.total / exposure.sum()
        self.rounding = 1e-9 + 2e-14 * self.total

    def best(self, worths: Array, guesses: Array) -> tuple[Array, Array]:
        diluted = self.exposures(_dilution, worths)

        def shapes(shifts: Array) -> Array:
            return self.pooled * worths * np.exp(shifts)

        def score(shifts: Array) -> Array:
            return np.log(self.counts(_rising_slope, shapes(shifts)) / diluted)

        shifts = _falling_root(score, guesses)
        shape = shapes(shifts)
        gain = self.total * (1 + shifts) - shape * diluted
        gain -= self.exposures_by_event(_dilution, worths)
        gain += self.counts(_rising, shape)
        return shifts, gain

    def mean(self, shift: float) -> float:
        return float(self.pooled * math.exp(shift))


def highest_peak(profile: Profile, least: float, most: float) -> tuple[float, float] | None:
    """The mean and worth at the highest peak, or None if none is higher than pooling."""
    log_worths = np.arange(math.log(least), math.log(most) + SCAN_STEP, SCAN_STEP, dtype=float)
    shifts, gains = profile.best(np.exp(log_worths), np.zeros(len(log_worths)))
    padded = np.concatenate([[-np.inf], gains, [np.inf]])
    peaks = np.flatnonzero((gains >= padded[:-2]) & (gains > padded[2:]))

    best, best_gain = None, profile.rounding
    for peak in sorted(peaks, key=lambda place: -gains[place])[:MOST_PEAKS]:
        gain, mean, worth = _climb(profile, log_worths[peak], log_worths, shifts)
        if gain > best_gain:
            best, best_gain = (mean, worth), gain
    return best


def _climb(
    profile: Profile, centre: float, log_worths: Array, shifts: Array
) -> tuple[float, float, float]:
    """The gain, mean and worth at the peak near `centre`. Each grid's shifts start the next."""
    step = SCAN_STEP
    for finer in (10, 6):
        step /= finer
        points = centre + step * np.arange(-finer, finer + 1)
        shifts, gains = profile.best(np.exp(points), np.interp(points, log_worths, shifts))
        log_worths = points
        top = 1 + int(gains[1:-1].argmax())
        centre = points[top]

    left, middle, right = gains[top - 1 : top + 2]
    if middle > max(left, right):  # finish at the vertex of a parabola
        centre += step * (right - left) / (2 * (2 * middle - left - right))
    (shift,), (gain,) = profile.best(np.exp([centre]), np.interp([centre], log_worths, shifts))
    return gain, profile.mean(shift), math.exp(centre)


def _dilution(rate: Array, exposure: Array) -> Array:
    return np.log1p(exposure / rate)


def _rising(a: Array, k: Array) -> Array:
    """log Γ(a + k) − log Γ(a) − k log a, which stays accurate as it falls to 0 for large a."""
    errors = stirling_error(np.hstack([a, a + k]))  # one call costs half as much as two
    before, after = errors[:, :1], errors[:, 1:]
    return (a + k - 0.5) * np.log1p(k / a) - k + after - before


def _rising_slope(a: Array, k: Array) -> Array:
    """ψ(a + k) − ψ(a); by its series where the difference would cancel."""
    direct = special.digamma(a + k) - special.digamma(a)
    if a.max() < 1e5:
        return direct
    series = np.log1p(k / a) + k / (2 * a * (a + k))
    return np.where(a < 1e5, direct, series)


def _falling_root(score: Callable[[Array], Array], x: Array) -> Array:
    """Secant steps on many problems at once. Each score's slope is from −1 to about −0.02.

    SciPy's `newton` takes arrays too, but cannot bound its steps, which flat scores need.
    """
    value, slope = score(x), np.full(len(x), -1.0)
    for _ in range(60):
        step = (-value / slope).clip(-3, 3)
        x = x + step
        lengths = np.abs(step)
        if lengths.max() < 1e-5:  # what is left after this step is far smaller
            break
        previous, value = value, score(x)
        slope = np.divide(value - previous, step, out=slope, where=lengths > 1e-8)
        slope = slope.clip(-2, -0.01)
    return x


class _Sum:
    """Σ weight × term(parameter, value) over the groups, at a cost that does not grow with them.

    Values within 1% of each other share a bin (less for large values). Two points with the bin's
    first three moments stand in for it: exact for up to two distinct values, and within 1e-7 a
    group otherwise.
    """

    def __init__(self, values: Array, weights: Array | None = None) -> None:
        weights = np.ones(len(values)) if weights is None else weights
        used = (values > 0) & (weights > 0)  # the other terms are 0
        self.values, self.weights = values[used], weights[used]
        if len(self.values) > 50:
            self._merge(self.values, self.weights)

    def _merge(self, values: Array, weights: Array) -> None:
        width = min(0.01, 0.1 * max(values.max(), weights.max()) ** -0.25)
        bins = (np.log(values / values.min()) / width).astype(np.intp)
        weight = np.bincount(bins, weights)
        filled = weight > 0

        def average(of: Array) -> Array:
            return np.bincount(bins, weights * of) / np.where(filled, weight, 1)

        mean = average(values)
        gaps = values - mean[bins]
        var, third = average(gaps * gaps), average(gaps * gaps * gaps)
        split = var > (1e-9 * mean) ** 2
        single = filled & ~split
        lean = third[split] / (2 * var[split])
        middle, reach = mean[split] + lean, np.sqrt(var[split] + lean**2)
        upper = weight[split] * (1 - lean / reach) / 2
        self.values = np.concatenate([mean[single], middle + reach, middle - reach])
        self.weights = np.concatenate([weight[single], upper, weight[split] - upper])

    def __call__(self, term: Callable[[Array, Array], Array], parameters: Array) -> Array:
        return term(parameters[:, None], self.values) @ self.weights
