"""Empirical Bayes: the prior under which many groups' data are most probable.

With unequal groups the marginal likelihood can have several peaks, or rise for ever towards "no spread".
So the search scans the prior's worth over its whole range, solves for the best mean at each worth, and
zooms in on every peak. The data are read once, into short weighted sums.
"""

from collections.abc import Callable
from dataclasses import dataclass
import math

import numpy as np
from scipy import special

from .families import Beta, Gamma
from .numerics import Numbers, stirling_error
from .pairs import BETA_BINOMIAL, GAMMA_POISSON, RatioPair
from .validate import Array, Observations

# Log worths in; out come, for each, the best mean and its log likelihood above that of pooling.
Profile = Callable[[Array], tuple[Array, Array]]


@dataclass(frozen=True)
class GroupFit:
    kind: type[Beta] | type[Gamma]
    data: Observations
    prior: Beta | Gamma | None  # None when the groups differ no more than chance would make them

    @property
    def pair(self) -> RatioPair:
        return BETA_BINOMIAL if self.kind is Beta else GAMMA_POISSON

    @property
    def pooled(self) -> float:
        return float(self.data.events.sum() / self.data.sizes.sum())

    @property
    def all_or_nothing(self) -> bool:
        """No group has both successes and failures, so that the best worth is as small as can be."""
        return self.kind is Beta and not np.any((self.data.events > 0) & (self.data.events < self.data.sizes))

    def estimates(self) -> Array:
        if self.prior is None:
            return np.full(len(self.data.events), self.pooled)
        return self.pair.update_each(self.prior, self.data.events, self.data.sizes).mean


def fit(kind: type[Beta] | type[Gamma], data: Observations) -> GroupFit:
    seen = data.sizes > 0
    events, sizes = data.events[seen], data.sizes[seen]
    if len(sizes) < 2:
        raise ValueError(f"A fit across groups needs at least two groups with data, but got {len(sizes)}.")
    if not events.any() or (kind is Beta and (events == sizes).all()):
        return GroupFit(kind, data, None)

    profile = (_beta_profile if kind is Beta else _gamma_profile)(events, sizes)
    # Beyond these worths, every estimate is its group's own or the pooled one, to several digits.
    least, most = 1e-4 / (len(sizes) * np.max(events / sizes)), 1e5 * sizes.max()
    rounding = 1e-9 + 2e-14 * (sizes if kind is Beta else events).sum()
    best = _highest_peak(profile, math.log(least), math.log(most), rounding)
    return GroupFit(kind, data, kind.from_mean(*best) if best else None)


def _highest_peak(profile: Profile, start: float, end: float, floor: float) -> tuple[float, float] | None:
    """The mean and worth at the highest peak, if its gain over pooling exceeds `floor`."""
    step, best = 0.5, None
    grid = np.arange(start, end + step, step, dtype=np.float64)
    _, gains = profile(grid)
    padded = np.concatenate([[-np.inf], gains, [np.inf]])
    peaks = np.flatnonzero((gains >= padded[:-2]) & (gains > padded[2:]))
    for peak in sorted(peaks, key=lambda i: -gains[i])[:3]:
        centre, width = grid[peak], step
        for side in (10, 6):
            points = centre + np.arange(-side, side + 1) * (width / side)
            values = profile(points)[1]
            i = 1 + int(values[1:-1].argmax())
            centre, width = points[i], width / side
        left, top, right = values[i - 1 : i + 2]
        if top > max(left, right):  # finish at the vertex of a parabola
            centre += width * (right - left) / (2 * (2 * top - left - right))
        (mean,), (gain,) = profile(np.array([centre]))
        if gain > floor:
            floor, best = gain, (float(mean), math.exp(centre))
    return best


def _beta_profile(k: Array, n: Array) -> Profile:
    successes, failures, trials = _Sum(k), _Sum(n - k), _Sum(n)
    won, lost = k.sum(), (n - k).sum()
    pooled = math.log(won / lost)

    def profile(log_worth: Array) -> tuple[Array, Array]:
        worth = np.exp(log_worth)

        def pair(log_odds: Array) -> tuple[Array, Array]:
            return worth * special.expit(log_odds), worth * special.expit(-log_odds)

        def score(log_odds: Array) -> Array:
            alpha, beta = pair(log_odds)
            return np.log(successes(_rising_slope, alpha) / failures(_rising_slope, beta))

        log_odds = _falling_root(score, np.full(len(worth), pooled))
        alpha, beta = pair(log_odds)
        gain = won * (special.log_expit(log_odds) - special.log_expit(pooled))
        gain += lost * (special.log_expit(-log_odds) - special.log_expit(-pooled))
        return alpha / worth, gain + successes(_rising, alpha) + failures(_rising, beta) - trials(_rising, worth)

    return profile


def _gamma_profile(y: Array, exposure: Array) -> Profile:
    events, exposures, exposures_by_event = _Sum(y), _Sum(exposure), _Sum(exposure, y)
    total, pooled = y.sum(), y.sum() / exposure.sum()

    def dilution(rate: Array, exposure: Array) -> Array:
        return np.log1p(exposure / rate)

    def profile(log_worth: Array) -> tuple[Array, Array]:
        rate = np.exp(log_worth)
        diluted = exposures(dilution, rate)

        def score(log_ratio: Array) -> Array:
            return np.log(events(_rising_slope, pooled * rate * np.exp(log_ratio)) / diluted)

        log_ratio = _falling_root(score, np.zeros(len(rate)))
        shape = pooled * rate * np.exp(log_ratio)
        gain = total * (1 + log_ratio) - shape * diluted - exposures_by_event(dilution, rate)
        return shape / rate, gain + events(_rising, shape)

    return profile


def _rising(a: Array, k: Array) -> Array:
    """log Γ(a + k) − log Γ(a) − k log a, which stays accurate as it falls to 0 for large a."""
    return (a + k - 0.5) * np.log1p(k / a) - k + stirling_error(a + k) - stirling_error(a)


def _rising_slope(a: Array, k: Array) -> Array:
    """ψ(a + k) − ψ(a); by its series where the difference would cancel."""
    direct = special.digamma(a + k) - special.digamma(a)
    return direct if a.max() < 1e5 else np.where(a < 1e5, direct, np.log1p(k / a) + k / (2 * a * (a + k)))


def _falling_root(score: Callable[[Array], Array], x: Array) -> Array:
    """Secant steps on many problems at once. Each score falls, with a slope between −1 and about −0.02."""
    value, slope = score(x), np.full(len(x), -1.0)
    for _ in range(60):
        step = (-value / slope).clip(-3, 3)
        x = x + step
        if np.abs(step).max() < 1e-5:  # what is left after this step is far smaller
            break
        previous, value = value, score(x)
        slope = np.divide(value - previous, step, out=slope, where=np.abs(step) > 1e-8).clip(-2, -0.01)
    return x


class _Sum:
    """Σ weight × f(parameter, value) over the groups, at a cost that does not grow with their number.

    Values within 1% of each other share a bin (less for large values). Two points with the bin's first three
    moments stand in for it: exact for up to two distinct values, and within 1e-7 a group otherwise.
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
        lean = third[split] / (2 * var[split])
        reach = np.sqrt(var[split] + lean**2)
        single, middle = filled & ~split, mean[split] + lean
        upper = weight[split] * (1 - lean / reach) / 2
        self.values = np.concatenate([mean[single], middle + reach, middle - reach])
        self.weights = np.concatenate([weight[single], upper, weight[split] - upper])

    def __call__(self, term: Callable[[Array, Array], Numbers], parameters: Array) -> Array:
        return term(parameters[:, None], self.values) @ self.weights
