"""The integrals behind the difference of two independent unknowns A and B:

    P(A − B ≤ d) = ∫ f_A(x) P(B ≥ x − d) dx        density at d = ∫ f_A(x) f_B(x − d) dx

Poles and edges can lie only at the two ends of the range that both supports allow. So each half
of that range is integrated from its own end, over the logarithm of the distance from that end.
There a pole is a smooth slope, and a curve at any scale is as easy as any other.
"""

from collections.abc import Callable
from dataclasses import dataclass
import math
from typing import Literal

import numpy as np
from numpy.polynomial import legendre
from numpy.typing import NDArray

from .families import Family, Range
from .validate import Array

type Function = Literal["cdf", "sf", "pdf"]
type Rows = NDArray[np.intp]

OPPOSITE: dict[Function, Function] = {"cdf": "sf", "sf": "cdf", "pdf": "pdf"}
NEAREST, FARTHEST = 1e-280, 1e100  # distances from an end, between which floats can do the work

_OUTWARDS = np.array([2, 4, 7, 13, 24, 40, 200, 1000])
LANDMARKS = np.concatenate([-_OUTWARDS, [0], _OUTWARDS])  # in sds from the mean
LADDER = np.array([1, 3, 7, 15, 40, 150])  # beyond the last landmark, in powers of e

NODES, WEIGHTS = legendre.leggauss(14)
# What a panel's values hold of the two highest Legendre polynomials: the part that is unresolved.
ROUGHNESS = legendre.legvander(NODES, len(NODES) - 1)[:, -2:] * WEIGHTS[:, None]
TOLERANCE = 1e-7  # of the roughness. A smooth integrand's error is far smaller.
MOST_ROUNDS, MOST_PANELS = 12, 300  # rounding errors are rough, however finely they are cut


@dataclass(frozen=True)
class Curve:
    """What the integrals need of a distribution."""

    logpdf: Callable[[Array], Array]
    cdf: Callable[[Array], Array]
    sf: Callable[[Array], Array]
    support: Range
    starts_with_pole: bool
    landmarks: Array


def _landmarks(family: Family) -> Array:
    """Places between which the density has no surprises."""
    centre = family.mean if math.isfinite(family.sd) else family.ppf(0.5)
    return np.concatenate([centre + family.spread * LANDMARKS, family.landmarks])


def _curve(family: Family) -> Curve:
    has_pole = family.support[0] in family.poles
    return Curve(family.logpdf, family.cdf, family.sf, family.support, has_pole, _landmarks(family))


def _mirrored(family: Family) -> tuple[Curve, float]:
    """The distribution of c − X, and c."""
    if family.mirror:
        return _curve(family.mirror), 1
    start, end = family.support
    negated = Curve(
        logpdf=lambda x: family.logpdf(-x),
        cdf=lambda x: family.sf(-x),
        sf=lambda x: family.cdf(-x),
        support=(-end, -start),
        starts_with_pole=end in family.poles,
        landmarks=-_landmarks(family),
    )
    return negated, 0


def of_difference(function: Function, a: Family, b: Family, d: Array) -> Array:
    """The cdf, sf or pdf of A − B at each d."""
    if b.spread < a.spread:  # the narrower density, times a function that changes slowly
        return of_difference(OPPOSITE[function], b, a, -d)

    (a, shift_a), (b, shift_b) = a.centred(), b.centred()
    d = d - (shift_a - shift_b)
    (mirror_a, turn_a), (mirror_b, turn_b) = _mirrored(a), _mirrored(b)
    upwards = Half(function, _curve(a), _curve(b), d)
    downwards = Half(OPPOSITE[function], mirror_a, mirror_b, turn_a - turn_b - d)
    halves = [half for half in (upwards, downwards) if half.has_end]
    with np.errstate(all="ignore"):  # the far ends underflow and overflow
        if not halves:  # no end on either side: go outwards from the centre
            centre = np.full_like(d, a.ppf(0.5))
            above = upwards.starting_at(centre, centre - d)
            below = downwards.starting_at(-centre, d - centre)
            return above + below
        return np.sum([half.from_its_end() for half in halves], axis=0)


@dataclass(frozen=True)
class Half:
    """The integral from a starting place upwards, halfway to the other end if there is one."""

    function: Function
    a: Curve
    b: Curve
    d: Array

    @property
    def has_end(self) -> bool:
        return math.isfinite(max(self.a.support[0], self.b.support[0]))

    def from_its_end(self) -> Array:
        # Each start is computed on its own, so that the one that is a pole is exactly that.
        start_a = np.maximum(self.a.support[0], self.b.support[0] + self.d)
        start_b = np.maximum(self.a.support[0] - self.d, self.b.support[0])
        integral = self.starting_at(start_a, start_b)
        if self.function == "cdf":  # where A is lower still, A − B ≤ d whatever B is
            return integral + self.a.cdf(np.minimum(start_a, self.a.support[1]))
        return integral

    def starting_at(self, start_a: Array, start_b: Array) -> Array:
        room = np.minimum(self.a.support[1] - start_a, self.b.support[1] - start_b)
        overlap = room > 4 * NEAREST
        result = np.zeros_like(self.d)
        if overlap.any():
            lengths = np.minimum(room[overlap] / 2, FARTHEST)
            result[overlap] = self._integral(start_a[overlap], start_b[overlap], lengths)
        return result

    def _integral(self, start_a: Array, start_b: Array, lengths: Array) -> Array:
        def integrand(rows: Rows, log_distance: Array) -> Array:
            distance = np.exp(log_distance)
            x, y = start_a[rows, None] + distance, start_b[rows, None] + distance
            log_weight = self.a.logpdf(x) + log_distance
            if self.function == "pdf":
                return np.exp(log_weight + self.b.logpdf(y))
            values = np.exp(log_weight)
            matters = values > 0
            values[matters] *= self._tail_of_b(y[matters])
            return values

        first = np.minimum(self._first_distance(start_a, start_b), lengths)
        marks = np.hstack(
            [self.a.landmarks - start_a[:, None], self.b.landmarks - start_b[:, None]]
        )
        integral = _integrate(integrand, _edges(marks, first, lengths))
        if self.a.starts_with_pole or self.b.starts_with_pole:
            return integral + self._sliver(start_a, start_b, first)
        return integral

    def _tail_of_b(self, y: Array) -> Array:
        return self.b.sf(y) if self.function == "cdf" else self.b.cdf(y)

    def _first_distance(self, start_a: Array, start_b: Array) -> Array:
        """As near to the start as floats allow. They tell less beside a pole that is not at 0."""
        first = np.full_like(start_a, NEAREST)
        for curve, start in ((self.a, start_a), (self.b, start_b)):
            if curve.starts_with_pole:
                pole = curve.support[0]
                first[start == pole] = max(NEAREST, 1e-10 * abs(pole))
        return first

    def _sliver(self, start_a: Array, start_b: Array, width: Array) -> Array:
        """The part before the first distance, where a pole can hold most of the probability.

        Over so short a way, the mass within a distance t is a constant times a power of t.
        """
        x, y = start_a + width, start_b + width
        mass_a, mass_b = self.a.cdf(x) - self.a.cdf(start_a), self.b.cdf(y) - self.b.cdf(start_b)
        height_a, height_b = np.exp(self.a.logpdf(x)), np.exp(self.b.logpdf(y))
        power_a, power_b = width * height_a / mass_a, width * height_b / mass_b
        both = (mass_a > 0) & (mass_b > 0)
        if self.function == "pdf":
            excess = np.maximum(power_a + power_b - 1, 0)  # 0 where two poles meet to make a third
            shared = height_a * (height_b * width) / np.where(excess < 1e-9, 0, excess)
            return np.where(both, shared, mass_a * height_b + mass_b * height_a)
        if self.function == "sf":
            share, tail = power_a / (power_a + power_b), self.b.cdf(start_b)
        else:
            share, tail = power_b / (power_a + power_b), self.b.sf(y)
        return mass_a * (tail + np.where(both, mass_b * share, 0))


def _edges(marks: Array, first: Array, last: Array) -> Array:
    """For each row, the log distances that cut its integral into panels. Some may coincide."""
    low, high = np.log(first)[:, None], np.log(last)[:, None]
    logs = np.log(np.where(marks > 0, marks, np.nan))
    lowest = np.fmin(np.fmin.reduce(logs, axis=1, keepdims=True), high)
    highest = np.fmax(np.fmax.reduce(logs, axis=1, keepdims=True), lowest)
    edges = np.hstack([low, lowest - LADDER, np.fmax(logs, low), highest + LADDER, high])
    return np.sort(np.clip(edges, low, high), axis=1)


def _integrate(integrand: Callable[[Rows, Array], Array], edges: Array) -> Array:
    """One integral for each row of edges, by Gauss's rule. A panel that is rough is halved.

    SciPy's adaptive rules would take one integral, or one panel, at a time.
    """
    count = len(edges)
    rows, columns = np.nonzero(np.diff(edges) > 0)
    radius = (edges[rows, columns + 1] - edges[rows, columns]) / 2
    middle = edges[rows, columns] + radius
    settled = np.zeros(count)
    for _ in range(MOST_ROUNDS):
        values = integrand(rows, middle[:, None] + radius[:, None] * NODES)
        areas = radius * (values @ WEIGHTS)
        totals = settled + np.bincount(rows, areas, count)
        roughness = radius * np.abs(values @ ROUGHNESS).sum(axis=1)
        rough = roughness > TOLERANCE * totals[rows] + 1e-305
        if not rough.any() or rough.sum() > MOST_PANELS * count:
            break
        settled += np.bincount(rows[~rough], areas[~rough], count)
        rows, middle, radius = rows[rough], middle[rough], radius[rough] / 2
        middle = np.concatenate([middle - radius, middle + radius])
        rows, radius = np.tile(rows, 2), np.tile(radius, 2)
    return totals
