"""A distribution that is known on a fine grid, with all the summaries of a named family."""

from collections.abc import Callable
from functools import cached_property
import math
from typing import cast

import numpy as np
from numpy.typing import NDArray
from scipy import special

from . import peaks
from .families import Family, Range
from .grid_axis import Axis
from .grid_panels import NEGLIGIBLE
from .validate import Array, Flags

FLOOR = -1e4  # stands for the logarithm of 0, where sums need a number
LEVEL = 1e-4  # log densities that differ by less count as equal
MOST_VALLEYS = 3


class Gridded(Family):
    """On the stretched axis, its log density runs straight from each point to the next.

    Beyond the first and the last point it goes on falling at the rates `decays`. A rate is
    infinite where nothing lies beyond.
    """

    variable = "parameter θ"
    parameters = ()

    def __init__(
        self, name: str, axis: Axis, u: Array, logs: Array, decays: Range, support: Range
    ) -> None:
        self.name, self.axis, self.u, self.decays, self._support = name, axis, u, decays, support
        logs = np.maximum(logs, FLOOR)
        higher, fall = np.maximum(logs[:-1], logs[1:]), np.abs(np.diff(logs))
        cells = np.exp(higher) * np.diff(u) * special.exprel(-fall)
        tails = np.exp(logs[[0, -1]]) / decays
        masses = np.concatenate([tails[:1], cells, tails[1:]])

        self.log_area = math.log(masses.sum())
        self.logs = logs - self.log_area
        self.masses = masses / masses.sum()
        self._below = np.cumsum(self.masses)[:-1]  # the mass on either side of each point
        self._above = np.cumsum(self.masses[::-1])[::-1][1:]

    def __str__(self) -> str:
        return self.name

    @property
    def support(self) -> Range:
        return self._support

    # Density, probabilities and quantiles

    def logpdf[X: (float, Array)](self, x: X) -> X:
        def log_density(u: Array) -> Array:
            u = np.clip(u, -1e4, 1e4)  # an end of the support is infinitely far away
            logs = self._log_at(u)
            heights = np.where(logs > FLOOR / 2, logs - self.axis.log_stretch(u), -math.inf)
            return np.select([u == -1e4, u == 1e4], self._at_ends, heights)

        return self._of_x(log_density, x)

    def cdf[X: (float, Array)](self, x: X) -> X:
        return self._of_x(lambda u: self._sides(u)[0], x)

    def sf[X: (float, Array)](self, x: X) -> X:
        return self._of_x(lambda u: self._sides(u)[1], x)

    def ppf[X: (float, Array)](self, p: X) -> X:
        levels = np.asarray(p, dtype=float)
        cell = np.clip(np.searchsorted(self._below, levels) - 1, 0, len(self.u) - 2)
        with np.errstate(all="ignore"):
            share = np.clip((levels - self._below[cell]) / self.masses[cell + 1], 0, 1)
            rise = np.clip(self.logs[cell + 1] - self.logs[cell], -700, 700)
            along = np.where(rise == 0, share, np.log1p(share * np.expm1(rise)) / rise)
            along = np.clip(np.nan_to_num(along), 0, 1)
            inside = self.u[cell] + along * (self.u[cell + 1] - self.u[cell])
            before = self.u[0] + np.log(levels / self.masses[0]) / self.decays[0]
            after = self.u[-1] - np.log((1 - levels) / self.masses[-1]) / self.decays[1]
            in_tails = [levels < self.masses[0], 1 - levels < self.masses[-1]]
            x = self.axis.to_x(np.select(in_tails, [before, after], inside))
        return cast(X, np.clip(x, *self.support)[()])

    def is_known_well(self, x: Array) -> Flags:
        """Far out in the tails, the grid's points are too few to give the density's digits."""
        return self._of_x(self._log_at, x) > self.logs.max() + math.log(NEGLIGIBLE) - 5

    def _of_x[X: (float, Array)](self, function: Callable[[Array], Array], x: X) -> X:
        points = np.asarray(x, dtype=float)
        with np.errstate(all="ignore"):
            u = self.axis.to_u(np.clip(points, self.axis.start, self.axis.end))
            return cast(X, function(u)[()])

    def _log_at(self, u: Array) -> Array:
        before = np.where(u < self.u[0], (self.u[0] - u) * self.decays[0], 0)
        after = np.where(u > self.u[-1], (u - self.u[-1]) * self.decays[1], 0)
        return np.interp(u, self.u, self.logs) - before - after

    def _sides(self, u: Array) -> tuple[Array, Array]:
        """The mass below u and the mass above it, each with its digits kept where it is small."""
        cell = np.clip(np.searchsorted(self.u, u) - 1, 0, len(self.u) - 2)
        here = self._log_at(u)

        def mass_to(point: NDArray[np.intp]) -> Array:
            there = self.logs[point]
            mean_height = np.exp(np.maximum(here, there)) * special.exprel(-np.abs(here - there))
            return mean_height * np.abs(u - self.u[point])

        before, after = np.exp(here) / self.decays[0], np.exp(here) / self.decays[1]
        in_tails = [u < self.u[0], u > self.u[-1]]
        below = np.select(in_tails, [before, 1 - after], self._below[cell] + mass_to(cell))
        above = np.select(in_tails, [1 - before, after], self._above[cell + 1] + mass_to(cell + 1))
        return np.minimum(below, 1), np.minimum(above, 1)

    # Moments

    @cached_property
    def mean(self) -> float:
        median = float(self.ppf(0.5))
        return median + self._moment(1, about=median)

    @cached_property
    def var(self) -> float:
        return self._moment(2, about=self.mean) if math.isfinite(self.mean) else math.inf

    def _moment(self, power: int, about: float) -> float:
        """By Gauss's rule in each cell, and by a formula in each tail."""
        nodes, weights = np.polynomial.legendre.leggauss(3)
        along, steps = (nodes[:, None] + 1) / 2, np.diff(self.u)
        rises = np.diff(self.logs)
        heights = weights[:, None] * np.exp(along * rises - np.maximum(rises, 0))
        distances = self.axis.to_x(self.u[:-1] + along * steps) - about
        totals = np.maximum(heights.sum(axis=0), 1e-300)
        moment = float(self.masses[1:-1] @ ((heights * distances**power).sum(axis=0) / totals))

        for side, end in (0, self.axis.start), (-1, self.axis.end):
            mass, decay = float(self.masses[side]), self.decays[side]
            distance = float(self.axis.to_x(self.u[side])) - about
            if math.isfinite(end) or mass == 0:
                moment += mass * distance**power
            elif decay > power + 1e-6:
                moment += mass * distance**power * decay / (decay - power)
            else:
                moment += end**power
        return moment

    # Peaks

    @cached_property
    def _heights(self) -> Array:
        """The log density of x at each point."""
        return self.logs - self.axis.log_stretch(self.u)

    @cached_property
    def _at_ends(self) -> list[float]:
        """The log density of x at the two ends of the axis."""
        heights = []
        for side, end in (0, self.axis.start), (-1, self.axis.end):
            if math.isinf(end) or self.decays[side] > 1 + LEVEL:
                heights.append(-math.inf)
            elif self.decays[side] < 1 - LEVEL:
                heights.append(math.inf)
            else:
                heights.append(float(self._heights[side]))
        return heights

    @property
    def poles(self) -> tuple[float, ...]:
        ends = zip(self.support, self._at_ends, strict=True)
        return tuple(end for end, height in ends if height == math.inf)

    @property
    def landmarks(self) -> Array:
        """Some of the grid's points, which crowd at each peak."""
        return self.axis.to_x(self.u[:: 1 + len(self.u) // 120])

    @cached_property
    def valleys(self) -> Array:
        """The middles of the widest gaps in a region that holds nearly all of the mass."""
        gaps = np.ravel(self.hdi(0.999))[1:-1].reshape(-1, 2)
        widest_first = np.argsort(gaps[:, 0] - gaps[:, 1])
        return np.sort(gaps[widest_first[:MOST_VALLEYS]].mean(axis=1))

    @cached_property
    def _is_flat(self) -> bool:
        heights = self.logpdf(self.ppf(np.linspace(0.001, 0.999, 200)))
        return bool(np.isfinite(heights).all() and np.ptp(heights) < LEVEL)

    @cached_property
    def mode(self) -> float | None:
        if self.poles:
            return self.poles[0] if len(self.poles) == 1 else None
        heights, top = self._heights, int(self._heights.argmax())
        if self._is_flat or peaks.is_tie(self.u, heights, LEVEL):
            return None
        for side in 0, -1:
            if heights[side] > heights[top] - LEVEL:
                return self.support[side]

        # The top of a parabola through the highest point and its neighbours.
        u = self.u[top - 1 : top + 2]
        slopes = np.diff(heights[top - 1 : top + 2]) / np.diff(u)
        middles = (u[:-1] + u[1:]) / 2
        return float(self.axis.to_x(np.asarray(np.interp(0, -slopes, middles))))

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        """Lower a level line until the stretches above it hold the mass."""
        from scipy.optimize import brentq

        if self._is_flat:
            lower, upper = self.interval(mass)
            return ((float(lower), float(upper)),)

        def excess(level: float) -> float:
            with np.errstate(all="ignore"):
                below, _ = self._sides(self._stretches_above(level))
            return float(np.sum(below[:, 1] - below[:, 0])) - mass

        highest = self._heights.max()
        lowest = max(self._heights.min() - 1, highest - 700)
        level = brentq(excess, lowest, highest, xtol=1e-9)
        if abs(excess(level)) > 1e-6 and self.mode in self.support:
            return super().hdi(mass)  # it all lies nearer to a pole than the grid reaches
        stretches = np.clip(self.axis.to_x(self._stretches_above(level)), *self.support)
        return tuple((lower, upper) for lower, upper in stretches.tolist())

    def _stretches_above(self, level: float) -> Array:
        """Where the log density of x is above a level: a row of two places for each stretch."""
        return peaks.stretches_above(self.u, self._heights, level, ends=(-math.inf, math.inf))
