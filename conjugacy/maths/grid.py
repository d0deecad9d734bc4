"""Bayes' rule by brute force: multiply prior and likelihood on a grid, and divide by the area.

Where the result could not be trusted, this raises GridError with the cause.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
import math

import numpy as np

from . import grid_spikes
from .families import Range
from .grid_axis import FARTHEST, Axis
from .grid_family import Gridded
from .grid_functions import USE_LOGS, GridError, UserFunction
from .grid_panels import Panels, first_points
from .validate import Array

MOST_POINTS = 40_000
TEETH = 200  # places at which each factor is searched for spikes
FINENESS = 12  # so many times as many first points and teeth, where functions take arrays
LOST = 1e-6  # the share of the mass that may lie where the grid cannot know it


class Improper(GridError):
    """The area under the curve is infinite."""


@dataclass(frozen=True)
class Kernel:
    """A density of one number, up to a constant."""

    log_density: Callable[[Array], Array]
    support: Range
    landmarks: Array = field(default_factory=lambda: np.empty(0))  # where its mass is, if known


@dataclass(frozen=True)
class Result:
    distribution: Gridded
    log_area: float  # under the product, before it was scaled to 1
    error: float  # a generous estimate, for any probability


def normalise(
    name: str,
    kernel: Kernel,
    likelihood: UserFunction | None = None,
    also_try: Sequence[float] = (),
) -> Result:
    """The kernel times the likelihood, scaled to area 1. `also_try` are places to look at."""
    with np.errstate(all="ignore"):
        product = _Product(kernel, likelihood)
        first_look = _scan(product, np.concatenate([kernel.landmarks, also_try]))
        panels = _refined(first_look, product)
        result = _result(name, panels, product)
        if spikes := _missed_spikes(product, result):
            return _result(name, _refined(panels, product, spikes), product)
    return result


class _Product:
    """Prior times likelihood, on the stretched axis."""

    def __init__(self, kernel: Kernel, likelihood: UserFunction | None) -> None:
        self.factors = [kernel.log_density]
        if likelihood:
            self.factors.append(likelihood)
        self.functions = [factor for factor in self.factors if isinstance(factor, UserFunction)]
        self.likelihood = likelihood

        centre, unit = 0.0, 1.0
        if kernel.landmarks.size:
            lower, centre, upper = np.quantile(kernel.landmarks, [0.3, 0.5, 0.7], method="nearest")
            unit = float(upper - lower) or 1.0
        self.axis = Axis(*kernel.support, float(centre), unit)

        probes = np.clip([-9, -2.2, -0.7, 0.1, 0.9, 2.5, 11], *self.axis.reach)
        for function in self.functions:
            function.try_arrays(self.axis.to_x(probes))

    @property
    def is_quick(self) -> bool:
        return all(function.takes_arrays for function in self.functions)

    def log_density(self, u: Array) -> Array:
        x = self.axis.to_x(u)
        logs = np.array([factor(x) for factor in self.factors])
        is_impossible = np.isneginf(logs).any(axis=0)
        total = logs.sum(axis=0) + self.axis.log_stretch(u)
        return np.select([is_impossible, total == math.inf], [-math.inf, math.nan], total)

    def trouble_at(self, u: float) -> str:
        x = float(self.axis.to_x(np.asarray(u)))
        causes = filter(None, (function.trouble_at(x) for function in self.functions))
        too_far = (
            f"The data lead to {x:.6g}, so far into the prior's tail that its density is not known "
            "there. If that prior came from a grid, start from the first prior with all the data."
        )
        return next(causes, too_far)


def _refined(panels: Panels, product: _Product, spikes: Sequence[Range] = ()) -> Panels:
    while len(panels.u) < MOST_POINTS and (finer := panels.finer(product.log_density, spikes)):
        panels = finer
    return panels


def _result(name: str, panels: Panels, product: _Product) -> Result:
    decays = _decay(panels, side=0), _decay(panels, side=-1)
    _refuse_unknown_mass(panels, product)
    _refuse_unsettled(panels)
    u, logs = panels.polyline()
    support, logs = _edges(panels, u, logs)
    distribution = Gridded(name, product.axis, u, logs, decays, support)
    roughness = np.sum(panels.shares * np.minimum(panels.roughness, 1))
    error = 2e-6 + roughness / 20 + 4 * panels.rounding
    return Result(distribution, panels.top + distribution.log_area, float(error))


def _missed_spikes(product: _Product, result: Result) -> list[Range]:
    def scaled(u: Array) -> Array:
        return product.log_density(u) - result.log_area

    spikes = []
    for factor in product.factors:
        is_slow = isinstance(factor, UserFunction) and not factor.takes_arrays
        teeth = TEETH if is_slow else TEETH * FINENESS
        spikes += grid_spikes.missed(result.distribution, factor, scaled, teeth)
    return spikes


def _scan(product: _Product, landmarks: Array) -> Panels:
    """A first look at the whole axis. While it finds no mass, it looks more closely."""
    fineness = FINENESS if product.is_quick else 1
    for closer in 1, 7, 40:
        u = first_points(product.axis, landmarks, closer * fineness)
        logs = product.log_density(u)
        if np.isfinite(logs).any():
            _refuse_missing_logarithm(product, u)
            return Panels(product.axis, u, logs)
        if np.isnan(logs).all():
            break

    unknown = u[np.isnan(logs)]
    if unknown.size:
        raise GridError(product.trouble_at(unknown[len(unknown) // 2]))
    if not product.likelihood:
        raise GridError("The density is 0 everywhere on the grid. If it underflows, rescale it.")
    raise GridError(
        "The likelihood is 0 everywhere on the grid. Either the prior rules out these data, or "
        f"the likelihood underflows: it is too small for a float. {USE_LOGS} If the data allow "
        "only a very short range of values, use a narrower prior or support."
    )


def _refuse_missing_logarithm(product: _Product, u: Array) -> None:
    """A hill that comes down to 0 on both sides is a likelihood, and not its logarithm."""
    likelihood = product.likelihood
    if not (likelihood and likelihood.is_log):
        return
    x = product.axis.to_x(u)
    at_ends = likelihood(x[[0, -1]])
    if np.all((at_ends >= 0) & (at_ends < 1e-12)):
        values = likelihood(x)
        if np.nanmin(values) >= 0 and np.nanmax(values) > 1e9 * at_ends.max():
            raise GridError(
                "The log likelihood is never negative, and falls to 0 on both sides, so it seems "
                "to be the likelihood itself. Take its logarithm, or pass it as likelihood=."
            )


def _decay(panels: Panels, side: int) -> float:
    """How fast the log density falls beyond the first point (side 0) or the last (side -1)."""
    outermost = [0, 2, 4] if side == 0 else [-1, -3, -5]
    u, logs = panels.u[outermost], panels.known[outermost]
    if not np.all(logs > -700):
        return math.inf
    decay, further_in = np.diff(logs) / np.abs(np.diff(u))
    end = (panels.axis.start, panels.axis.end)[side]
    if decay < 1e-9:
        raise Improper(
            "The posterior is improper: the area under prior × likelihood grows without bound "
            f"towards {end:g}, so no constant scales it to 1. Check the likelihood. An improper "
            "prior may need more data."
        )
    share = math.exp(logs[0]) / decay / panels.area
    if min(share, 1) * abs(further_in / decay - 1) > 100 * LOST:
        limit = f"beyond {FARTHEST:g}" if math.isinf(end) else f"too near to {end:g} for floats"
        raise GridError(f"The posterior is improper, or it has mass {limit}.")
    return float(decay)


def _refuse_unknown_mass(panels: Panels, product: _Product) -> None:
    """A function may fail at a single point, or where the density has died away. Nowhere else."""
    is_unknown = np.isnan(panels.logs)
    padded = np.concatenate([[-math.inf], panels.known, [-math.inf]])
    neighbours = np.array([padded[:-2], padded[2:]])
    is_single = np.isfinite(neighbours).all(axis=0)
    beside = np.where(is_unknown & ~is_single, neighbours.max(axis=0), -math.inf)
    if beside.max() > math.log(LOST):
        raise GridError(product.trouble_at(panels.u[beside.argmax()]))

    # The smallest floats are 1, 2, 3, … times 5e-324. A factor among them climbs in those steps.
    steps = np.sort(np.abs(np.diff(panels.heights, axis=0)), axis=0)
    jumps = steps[-1, steps[-1] > 20 * steps[-2]]
    has_steps = all(np.any(np.abs(jumps - math.log(ratio)) < 0.02) for ratio in (2, 3 / 2, 4 / 3))
    if has_steps and np.isneginf(panels.logs).any():
        raise GridError(f"A part of the likelihood underflows: it is too small. {USE_LOGS}")


def _refuse_unsettled(panels: Panels) -> None:
    doubts = np.where(panels.unsettled, panels.shares * np.minimum(panels.roughness, 1), 0)
    if doubts.sum() < 1000 * LOST:
        return
    place = float(panels.axis.to_x(panels.places[0, doubts.argmax()]))
    if len(panels.u) >= MOST_POINTS:
        raise GridError(
            f"The likelihood is too ragged for a grid near {place:.6g}. It must give the same "
            "value on each call, with no random draws, and no part of it may underflow."
        )
    raise GridError(
        f"The posterior is improper at {place:.6g}, or too narrow there for the digits of a float."
    )


def _edges(panels: Panels, u: Array, logs: Array) -> tuple[Range, Array]:
    """The support, and the logs carried on to its ends, so that an end itself has a density.

    An edge that the grid has not closed in on is only where the density became too small to matter.
    """
    support, logs = [panels.axis.start, panels.axis.end], logs.copy()
    first, last = np.flatnonzero(np.isfinite(logs))[[0, -1]]
    for side, inside, outside in (0, first, first - 1), (1, last, last + 1):
        if 0 <= outside < len(u) and abs(u[outside] - u[inside]) < 1e-3 * panels.area:
            support[side] = float(panels.axis.to_x(u[outside]))
            logs[outside] = logs[inside]
    return (support[0], support[1]), logs
