"""A grid that grows finer wherever a density has mass that is not yet known well.

Five neighbouring points make a panel, and the log density on it is taken to be the polynomial
through them. One rule finds peaks, edges and jumps alike: halve the steps of each panel that may
hold mass and does not look like a polynomial.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
import math
from typing import Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .families import Range
from .grid_axis import Axis
from .validate import Array, Flags

STEPS = 4  # in a panel
NEGLIGIBLE = 1e-10  # a share of the mass
TOLERANCE = 2e-6  # for a panel's share of the mass times its roughness
SMOOTH = 0.02  # the roughness up to which a panel's polynomial is believed
STEEPEST = 20  # the change of log density across a panel
_OUTWARDS = np.array([*np.arange(0, 4, 0.5), 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 80])


def first_points(axis: Axis, landmarks: Array, fineness: int) -> Array:
    """Places over the whole axis, the landmarks among them. `fineness` multiplies their number."""
    lowest, highest = axis.reach
    inner = _subdivided(np.concatenate([-_OUTWARDS[:0:-1], _OUTWARDS]), fineness)
    inner = np.concatenate([inner, axis.to_u(landmarks)])
    inner = inner[(inner > lowest + 1) & (inner < highest - 1)]
    borders = np.unique(axis.snap(np.concatenate([[lowest], inner, [highest]])))

    x = axis.to_x(borders)
    has_room = (np.diff(x) > 32 * np.spacing(np.abs(x[1:]))) & (np.diff(borders) > 1e-12)
    return axis.snap(_subdivided(borders[np.append(True, has_room)], STEPS))


def _subdivided(points: Array, parts: int) -> Array:
    positions = np.arange((len(points) - 1) * parts + 1) / parts
    return np.interp(positions, np.arange(len(points)), points)


def _by_panel(values: Array) -> Array:
    """A table with one column for each panel."""
    return np.ascontiguousarray(sliding_window_view(values, STEPS + 1)[::STEPS].T)


@dataclass(frozen=True)
class Panels:
    axis: Axis
    u: Array
    logs: Array  # of the density of u, with any constant; NaN where it is not known

    @cached_property
    def known(self) -> Array:
        """The logs, with no mass where nothing is known, and 0 at the highest."""
        return np.where(np.isnan(self.logs), -math.inf, self.logs - self.top)

    @cached_property
    def top(self) -> float:
        return float(np.nanmax(self.logs))

    @cached_property
    def places(self) -> Array:
        return _by_panel(self.u)

    @cached_property
    def heights(self) -> Array:
        return _by_panel(self.known)

    @cached_property
    def widths(self) -> Array:
        return self.places[-1] - self.places[0]

    @cached_property
    def coefficients(self) -> Array:
        """Newton's divided differences, with each panel's width as the unit."""
        table = self.heights.copy()
        for order in range(1, STEPS + 1):
            spans = (self.places[order:] - self.places[:-order]) / self.widths
            table[order:] = np.diff(table[order - 1 :], axis=0) / spans
        return table

    @cached_property
    def roughness(self) -> Array:
        """The size of the fourth difference, less what rounding explains. Infinite at an edge.

        It can be 0 by chance on a curve that is no polynomial, so a large third one counts too.
        """
        size = np.maximum(self._difference(4), self._difference(3) ** 2)
        return np.where(np.isfinite(size), np.maximum(size - 16 * self.rounding, 0), math.inf)

    def _difference(self, order: int) -> Array:
        return np.abs(self.coefficients[order]) * math.factorial(order) / STEPS**order

    @property
    def rounding(self) -> float:
        return float(np.spacing(abs(self.top)))

    @cached_property
    def area(self) -> float:
        """Roughly, in the units of `known`."""
        return float(np.trapezoid(np.exp(self.known), self.u))

    @cached_property
    def shares(self) -> Array:
        """The share of the mass that each panel may hold, at most about 1."""
        ceilings = _by_panel(self.known + self._hidden_rise()).max(axis=0)
        return np.minimum(np.exp(ceilings) * self.widths / self.area, 1)

    def _hidden_rise(self) -> Array:
        """A point above both of its neighbours may stand on the flank of a far higher peak."""
        padded = np.concatenate([[-math.inf], self.known, [-math.inf]])
        drops = np.array([self.known - padded[:-2], self.known - padded[2:]])
        is_peak = (drops >= 0).all(axis=0)
        largest_drop = np.where(np.isfinite(drops), drops, 0).max(axis=0)
        stands_alone = np.isposinf(drops).all(axis=0)
        rise = np.where(stands_alone, -self.known, 4 * largest_drop)
        return np.where(is_peak, rise, 0)

    @cached_property
    def unsettled(self) -> Flags:
        is_steep = np.ptp(self.heights, axis=0) > STEEPEST
        is_unknown = (self.shares > NEGLIGIBLE) & (is_steep | (self.roughness > SMOOTH))
        return is_unknown | (self.shares * np.minimum(self.roughness, 1) > TOLERANCE)

    def _too_wide_for(self, spikes: Sequence[Range]) -> Flags:
        flags = np.zeros(len(self.widths), dtype=bool)
        for start, end in spikes:
            overlaps = (self.places[0] < end) & (start < self.places[-1])
            flags |= overlaps & (self.widths > (end - start) / 2)
        return flags

    def finer(self, log_density: Callable[[Array], Array], spikes: Sequence[Range]) -> Self | None:
        """With each panel halved that is unsettled, or could hide a spike in one of these ranges.

        None if no such panel is left that floats can halve.
        """
        chosen = np.flatnonzero(self.unsettled | self._too_wide_for(spikes))
        left, right = self.places[:-1, chosen], self.places[1:, chosen]
        middles = self.axis.snap((left + right) / 2)
        has_room = ((left < middles) & (middles < right)).all(axis=0)
        new = middles[:, has_room].T.ravel()
        if not new.size:
            return None
        slots = np.searchsorted(self.u, new)
        logs = np.insert(self.logs, slots, log_density(new))
        return type(self)(self.axis, np.insert(self.u, slots, new), logs)

    def polyline(self) -> tuple[Array, Array]:
        """Places and logs, so many that straight lines between them follow the polynomials."""
        peaks = self.heights.max(axis=0)
        is_believed = (self.roughness <= SMOOTH) & (peaks > -600)
        bend = STEPS**2 * np.abs(np.diff(self.heights, 2, axis=0)).max(axis=0)
        allowed_gap = np.minimum(5e-7 * np.exp(-peaks / 3), 1e-2)
        for_bend = np.sqrt(bend / (8 * allowed_gap))
        for_slope = np.minimum(np.ptp(self.heights, axis=0), 2 * STEEPEST)
        wanted = np.maximum(for_bend, 2 * np.maximum(for_slope, self.widths))
        counts = np.where(is_believed, np.minimum(wanted, 2000), 0).astype(int)

        panel = np.repeat(np.arange(len(counts)), counts)
        rank = np.arange(len(panel)) - np.repeat(np.cumsum(counts) - counts, counts)
        u = self.places[0, panel] + self.widths[panel] * (rank + 0.5) / counts[panel]
        logs = self.coefficients[-1, panel]
        for order in reversed(range(STEPS)):
            distance = (u - self.places[order, panel]) / self.widths[panel]
            logs = self.coefficients[order, panel] + distance * logs

        places, first = np.unique(np.concatenate([self.u, u]), return_index=True)
        return places, np.concatenate([self.known, logs])[first]
