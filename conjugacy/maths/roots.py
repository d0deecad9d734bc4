"""Brackets for SciPy's root finder, which needs to be told where a root lies."""

from collections.abc import Callable
import math

import numpy as np

from .validate import Array

FLAT = 1e-9  # a function that varies less is constant, and any root is rounding error


def last(
    function: Callable[[Array], Array], grid: Array
) -> tuple[float | None, tuple[float, float]]:
    """The last root along `grid` or None, and the function's least and greatest value there."""
    from scipy.optimize import brentq, minimize_scalar

    values = function(grid)
    side = np.sign(values[-1])
    if np.all(side * values > 0):  # two roots may still hide in a dip between grid points
        nearest = int(np.argmin(side * values))
        bounds = grid[max(nearest - 1, 0)], grid[min(nearest + 1, len(grid) - 1)]
        dip = minimize_scalar(lambda x: side * function(x), bounds=bounds, options={"xatol": 1e-9})
        grid = np.sort(np.append(grid, dip.x))
        values = function(grid)

    least, most = values.min(), values.max()
    crossings = np.flatnonzero(values[:-1] * values[1:] < 0)
    if crossings.size == 0 or most - least < FLAT:
        return None, (least, most)
    before = crossings[-1]
    return brentq(function, grid[before], grid[before + 1], xtol=1e-13), (least, most)


def rising(function: Callable[[float], float]) -> float:
    """The root of a rising function of a log parameter, by walking from 0; NaN if there is none."""
    from scipy.optimize import brentq

    step = 1 if function(0) < 0 else -1
    for x in range(step, 29 * step, step):
        if function(x) * step >= 0:
            return brentq(function, x - step, x, xtol=1e-14)
    return math.nan
