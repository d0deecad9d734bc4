"""The mode and the highest-density region of a density that may have several peaks.

All start from a grid over the whole support that misses no peak. `highest` and `densest_region`
refine it where it matters, which takes many values of the density. Where those are costly, or are
known only on the grid, the other two join the grid's points by straight lines.
"""

from collections.abc import Callable

import numpy as np

from .families import Range
from .validate import Array, Flags

type Function = Callable[[Array], Array]

DECIMALS = 11  # log densities that agree this far are equally high
MOST_ROUNDS = 40
LEAST_DIP = 0.05  # in the log density between two hills, so that rounding splits no peak


def highest(logpdf: Function, grid: Array) -> float | None:
    """Where the density is highest, or None if that is in several places."""
    heights = logpdf(grid)
    if np.ptp(heights) < 10.0**-DECIMALS:
        return None
    padded = np.pad(heights, 1, constant_values=-np.inf)
    is_peak = (heights > padded[:-2]) & (heights >= padded[2:])
    may_be_highest = heights > heights.max() - 0.1
    tops = np.array([_climb(logpdf, grid, i) for i in np.flatnonzero(is_peak & may_be_highest)])
    top_heights = logpdf(tops)
    best = tops[top_heights > top_heights.max() - 1e-9]
    between = logpdf(np.linspace(best.min(), best.max(), 50))
    has_a_dip = between.min() < top_heights.max() - 1e-8
    return None if has_a_dip else float(tops[top_heights.argmax()])


def _climb(logpdf: Function, x: Array, best: int) -> float:
    """Look ever closer between the two neighbours of the best point."""
    for _ in range(8):
        x = np.linspace(x[max(best - 1, 0)], x[min(best + 1, len(x) - 1)], 21)
        best = int(logpdf(x).argmax())
    return float(x[best])


def stretches_above(x: Array, heights: Array, level: float, ends: Range) -> Array:
    """Where the broken line through the points is above a level: two places for each stretch.

    A stretch that reaches the first or the last point goes on to that one of `ends`.
    """
    is_above = heights > level
    cell = np.flatnonzero(is_above[:-1] != is_above[1:])
    along = (level - heights[cell]) / (heights[cell + 1] - heights[cell])
    crossings = x[cell] + along * (x[cell + 1] - x[cell])
    first = [ends[0]] if is_above[0] else []
    last = [ends[1]] if is_above[-1] else []
    return np.concatenate([first, crossings, last]).reshape(-1, 2)


def is_tie(x: Array, heights: Array, margin: float) -> bool:
    """Whether the log heights come within `margin` of their top on more than one hill."""
    top = heights.max()
    summits = x[heights > top - margin]
    hills = stretches_above(x, heights, top - LEAST_DIP, ends=(x[0], x[-1]))
    hill_of_each = np.searchsorted(hills[:, 0], summits, side="right")
    return len(np.unique(hill_of_each)) > 1


def densest_region(logpdf: Function, cdf: Function, grid: Array, mass: float) -> tuple[Range, ...]:
    """Take the grid's cells, highest first, until they hold `mass`.

    Then split the cells on both sides of each border of that region, and take them anew.
    """
    edges, below = grid, cdf(grid)
    for _ in range(MOST_ROUNDS):
        masses = np.diff(below)
        taken = _highest_cells(logpdf, edges, masses, mass)
        borders = np.flatnonzero(np.diff(taken, prepend=False, append=False))
        ends = edges[borders]
        beside = np.concatenate([borders - 1, borders]).clip(0, len(masses) - 1)
        coarse = beside[masses[beside] > 1e-11]
        new = np.setdiff1d(np.linspace(edges[coarse], edges[coarse + 1], 9), edges)
        if not len(new):
            break
        places = np.searchsorted(edges, new)
        edges, below = np.insert(edges, places, new), np.insert(below, places, cdf(new))
    return tuple((float(start), float(end)) for start, end in ends.reshape(-1, 2))


def _highest_cells(logpdf: Function, edges: Array, masses: Array, mass: float) -> Flags:
    middles = (edges[:-1] + edges[1:]) / 2
    heights = logpdf(middles).round(DECIMALS)
    off_centre = np.abs(middles - masses @ middles)  # decides among cells of equal height
    order = np.lexsort([off_centre, -heights])
    needed = np.searchsorted(masses[order].cumsum(), mass) + 1
    taken = np.zeros(len(masses), dtype=bool)
    taken[order[:needed]] = True
    return taken
