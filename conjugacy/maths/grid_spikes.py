"""Look between a finished grid's points for spikes: peaks too narrow to leave a trace there.

Each factor is searched on its own, so a slow likelihood does not hold back the search of a prior.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from .families import Range
from .grid_family import Gridded
from .validate import Array

MOST_SPIKES = 20  # in one factor
SURPRISE = 1e-3  # a difference in the log density that the grid's own error does not explain


def missed(
    found: Gridded, factor: Callable[[Array], Array], whole: Callable[[Array], Array], teeth: int
) -> list[Range]:
    """A range of the stretched axis around each peak of the factor that `found` does not have.

    `whole` is the true log density on the stretched axis, on the scale of `found.logs`.
    """
    u = found.axis.snap(_comb(found, teeth))
    peaks = _sharpest_peaks(factor(found.axis.to_x(u)))
    if not peaks.size:
        return []
    surprises = whole(u[peaks]) - np.interp(u[peaks], found.u, found.logs)
    return [(u[spike - 1], u[spike + 1]) for spike in peaks[surprises > SURPRISE]]


def _comb(found: Gridded, teeth: int) -> Array:
    """Places on the stretched axis, closest where the density is high, but far into its tails."""
    weights = np.exp((found.logs - found.logs.max()) / 4)
    cells = np.minimum(weights[:-1], weights[1:]) * np.diff(found.u)
    below = np.concatenate([[0], np.cumsum(cells)])
    levels = (np.arange(teeth) + 0.5) / teeth
    return np.interp(levels * below[-1], below, found.u)


def _sharpest_peaks(logs: Array) -> NDArray[np.intp]:
    """The positions of values that stand clearly above their neighbours."""
    rise, fall = logs[1:-1] - logs[:-2], logs[1:-1] - logs[2:]
    sharpness = rise + fall
    peaks = np.flatnonzero((rise >= 0) & (fall >= 0) & (sharpness > SURPRISE))
    return 1 + peaks[np.argsort(-sharpness[peaks])[:MOST_SPIKES]]
