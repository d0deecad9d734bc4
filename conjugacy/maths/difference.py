"""The distribution of A − B for two independent unknowns, of any families."""

from dataclasses import dataclass
from functools import cached_property
import itertools
import math
from typing import cast

import numpy as np
from scipy import special

from . import convolution, peaks
from .convolution import FARTHEST, Function
from .families import Family, Range
from .validate import Array

LEVELS = special.ndtr(np.linspace(-5, 5, 41))  # whose quantiles outline a curve
FLAT = 1e-5  # log densities that differ by less count as equal
TIE = 0.01  # the outline cannot tell which of two peaks is the higher if they differ by less


@dataclass(frozen=True)
class Difference(Family):
    a: Family
    b: Family

    variable = "difference"

    def __post_init__(self) -> None:
        for family in (self.a, self.b):
            if isinstance(family, Difference):  # integrals within integrals would take minutes
                raise ValueError("A difference cannot be compared again. Use its .rvs or its .sf.")
            far = np.clip([-FARTHEST, FARTHEST], *family.support)
            if family.cdf(far[0]) + family.sf(far[1]) > 1e-6:
                raise ValueError(
                    f"{family} is too vague to compare: part of its probability lies beyond 1e100."
                )

    def __str__(self) -> str:
        return f"{self.a} − {self.b}"

    @property
    def support(self) -> Range:
        return self.a.support[0] - self.b.support[1], self.a.support[1] - self.b.support[0]

    @property
    def parameters(self) -> tuple[()]:
        return ()

    @property
    def mean(self) -> float:
        return self.a.mean - self.b.mean

    @property
    def var(self) -> float:
        return self.a.var + self.b.var

    @property
    def spread(self) -> float:
        return math.hypot(self.a.spread, self.b.spread)

    def logpdf[X: (float, Array)](self, x: X) -> X:
        with np.errstate(divide="ignore"):
            return np.log(self._integral("pdf", x))

    def cdf[X: (float, Array)](self, x: X) -> X:
        return self._integral("cdf", x)

    def sf[X: (float, Array)](self, x: X) -> X:
        return self._integral("sf", x)

    def ppf[X: (float, Array)](self, p: X) -> X:
        return np.vectorize(self._quantile, [float])(p)[()]

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return self.a.draw(size, rng) - self.b.draw(size, rng)

    def _integral[X: (float, Array)](self, function: Function, x: X) -> X:
        """Mixtures are taken part by part, so that no narrow part is missed."""
        points = np.asarray(x, dtype=float)
        total = np.zeros(points.size)
        for (weight_a, a), (weight_b, b) in itertools.product(self.a.parts, self.b.parts):
            weight = weight_a * weight_b
            if weight > 0:
                total += weight * convolution.of_difference(function, a, b, points.ravel())
        if function != "pdf":
            total = np.minimum(total, 1)  # which rounding may have passed
        return cast(X, total.reshape(points.shape)[()])

    def _quantile(self, p: float) -> float:
        from scipy.optimize import brentq

        if p in (0, 1):
            return self.support[int(p)]
        if p > 0.5:  # a small tail keeps more digits than its complement
            return -Difference(self.b, self.a)._quantile(1 - p)

        # The search runs over asinh(distance), in which even a heavy tail is short.
        centre = float(self.a.ppf(0.5) - self.b.ppf(0.5))
        unit = self.spread

        def place(stretched: float) -> float:
            return centre + unit * math.sinh(stretched)

        def excess(stretched: float) -> float:
            below = np.clip(self.cdf(place(stretched)), 1e-305, 1 - 1e-16)
            return special.ndtri(below) - special.ndtri(p)

        low, high = -2.0, 1.0
        while excess(low) > 0 and place(low) > -FARTHEST:
            low, high = low - 3, low
        while excess(high) < 0:
            low, high = high, high + 3
        if excess(low) > 0:
            return -math.inf
        return float(np.clip(place(brentq(excess, low, high, xtol=1e-12)), *self.support))

    @cached_property
    def outline(self) -> tuple[Array, Array]:
        """Places that miss no peak and no edge of the density, and its heights there."""
        places = []
        for a, b in itertools.product(_hills(self.a), _hills(self.b)):
            places += _telling_places(a, b)
        x = np.unique(np.concatenate(places))
        x = x[(self.support[0] <= x) & (x <= self.support[1]) & (np.abs(x) < FARTHEST)]
        # At an end of the support, the height that matters is the one just inside.
        inside = np.clip(x, x[0] + 1e-3 * (x[1] - x[0]), x[-1] - 1e-3 * (x[-1] - x[-2]))
        return x, self.pdf(inside)

    @cached_property
    def _log_outline(self) -> tuple[Array, Array]:
        x, heights = self.outline
        return x, np.log(np.clip(heights, 1e-300, 1e300))

    @cached_property
    def mode(self) -> float | None:
        """The highest point, or None if the top is flat or two peaks are about as high."""
        from scipy.optimize import minimize_scalar

        x, logs = self._log_outline
        top = int(logs.argmax())
        plateau = x[logs > logs[top] - FLAT]
        if peaks.is_tie(x, logs, TIE) or np.ptp(plateau) > 0.2 * self.spread:
            return None

        # Search in steps from the best place, since the solver's tolerance grows with its variable.
        hills = peaks.stretches_above(x, logs, logs[top] - 0.5, ends=(x[0], x[-1])) - x[top]
        own_hill = hills[hills[:, 1] >= 0][0]
        left, right = np.clip(own_hill, -0.2 * self.spread, 0.2 * self.spread)
        found = minimize_scalar(
            lambda step: -np.clip(self.logpdf(x[top] + step), -700, 700),
            bounds=(left, right),
            options={"xatol": 1e-5 * self.spread},
        )
        is_higher = -found.fun > logs[top] + 1e-9
        return float(x[top] + found.x if is_higher else x[top])

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        """Lower a level until the pieces above it hold the mass."""
        from scipy.optimize import brentq

        x, logs = self._log_outline
        from_middle = np.abs(x - np.median(x)) / self.spread
        logs = logs - FLAT * np.log1p(from_middle)  # of equal heights, the central ones go first

        def pieces(level: float) -> Array:
            return peaks.stretches_above(x, logs, level, ends=(x[0], x[-1]))

        def surplus(level: float) -> float:
            below = self.cdf(pieces(level))
            return float(np.sum(below[:, 1] - below[:, 0])) - mass

        lowest, highest = logs.min() - 1, logs.max()
        if surplus(lowest) <= 0:  # more mass than the outline reaches
            lower, upper = self.interval(mass)
            return ((float(lower), float(upper)),)
        level = brentq(surplus, lowest, highest, xtol=1e-11)
        return tuple((lower, upper) for lower, upper in pieces(level).tolist())


@dataclass(frozen=True)
class Hill:
    """One peak of a density, or several that stand close together."""

    quantiles: Array  # of its own mass, at LEVELS
    edges: list[float]


def _hills(family: Family) -> list[Hill]:
    hills = []
    for _, part in family.parts:
        borders = [0, *part.cdf(part.valleys), 1]
        for start, end in itertools.pairwise(borders):
            hills.append(Hill(part.ppf(start + (end - start) * LEVELS), _edges(part)))
    return hills


def _telling_places(a: Hill, b: Hill) -> list[Array]:
    """Where the density of A − B changes: across its body, and beside each edge of A or B."""
    middle = len(LEVELS) // 2
    opposite = a.quantiles - b.quantiles[::-1]
    across = np.interp(np.linspace(0, 1, 201), np.linspace(0, 1, len(LEVELS)), opposite)
    places = [across, a.quantiles - b.quantiles[middle], a.quantiles[middle] - b.quantiles]
    places += [edge - b.quantiles for edge in a.edges]
    places += [a.quantiles - edge for edge in b.edges]
    places.append(np.subtract.outer(a.edges, b.edges).ravel())
    return places


def _edges(family: Family) -> list[float]:
    """The ends of the support that the probability comes close to."""
    reach = 8 * family.spread
    ends = filter(math.isfinite, family.support)
    return [end for end in ends if end in family.poles or abs(end - family.ppf(0.5)) < reach]


def sketch(a: Family, span_a: Range, b: Family, span_b: Range) -> tuple[Array, Array]:
    """The density of A − B at evenly spaced places, quickly enough for a slider.

    The spans must hold nearly all of each probability. Both are cut into bins of one width, and
    every bin of A meets every bin of B.
    """
    step = (np.ptp(span_a) + np.ptp(span_b)) / 200

    def binned(family: Family, span: Range) -> Array:
        edges = span[0] + step * np.arange(math.ceil(np.ptp(span) / step) + 1)
        return np.diff(family.cdf(np.minimum(edges, family.support[1])))

    masses = np.pad(np.convolve(binned(a, span_a), binned(b, span_b)[::-1]), 1)
    masses /= masses.sum()
    x = step * np.arange(len(masses))
    x += a.mean - b.mean - masses @ x  # the mean is known exactly, and fixes the position
    return x, masses / step
