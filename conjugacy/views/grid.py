"""The table and the scene of an update on a grid."""

from functools import cached_property
import math

import numpy as np

from ..maths.families import Family, Range
from ..maths.grid_family import Gridded
from . import densities
from .framing import Density, TooNarrow
from .scene import POSTERIOR, PRIOR, SERIES, Scene, Style, hull, widened
from .summaries import Description, side_by_side
from .tables import Table

MOST_PEAKS = 12  # that get points of their own in a picture
NO_PRIOR = "The prior is not shown: it is improper, or too wide for the grid."


class GridSummary(Table):
    """Prior and posterior side by side. An improper prior has no summaries, and is None."""

    def __init__(
        self, prior: Family | None, posterior: Family, log_evidence: float | None, mass: object
    ) -> None:
        self.prior = Description(prior, mass) if prior else None
        self.posterior = Description(posterior, mass)
        self.mass = self.posterior.mass
        self.log_evidence = log_evidence

    def content(self) -> tuple[list[list[str]], list[str]]:
        if self.prior is None:
            return side_by_side({"posterior": self.posterior}), [NO_PRIOR]
        return side_by_side({"prior": self.prior, "posterior": self.posterior}), []


class _GridDensity(Density):
    """A curve that may have any shape: long tails, or narrow peaks far apart."""

    @cached_property
    def spans(self) -> tuple[Range, Range]:
        first, lower, upper, last = self.distribution.ppf(np.array([0.001, 0.2, 0.8, 0.999]))
        reach = 3 * (upper - lower)
        body = max(first, lower - reach), min(last, upper + reach)
        if len(self._peaks) > 1:
            body = hull([body, *self._peaks])
        if self.distribution.poles and math.isfinite(self.distribution.sd):
            body = first, last  # nearly all of the mass may sit at the pole; show the tail too
        return body, widened(body, 0.5, self.distribution.support)

    @cached_property
    def part_spans(self) -> list[tuple[Range, Range]]:
        """The curve is drawn in fine steps across each of these."""
        around_peaks = [widened(peak, 0.5, self.distribution.support) for peak in self._peaks]
        return [(span, span) for span in (*self.spans, *around_peaks[:MOST_PEAKS])]

    @cached_property
    def _peaks(self) -> tuple[Range, ...]:
        return () if self.distribution.poles else self.distribution.hdi(0.99)


def _density(
    label: str, distribution: Family, style: Style, *, main: bool = True, filled: bool = True
) -> Density:
    kind = _GridDensity if isinstance(distribution, Gridded) else Density
    return kind(label, distribution, style, main=main, filled=filled)


def fits_in_floats(distribution: Family) -> bool:
    """A very vague distribution has quantiles that no table or picture can hold."""
    return bool(np.all(np.abs(distribution.ppf(np.array([0.001, 0.999]))) < 1e150))


def scene(prior: Family | None, posterior: Family) -> Scene:
    curves = [_density("posterior", posterior, POSTERIOR)]
    if prior is None:
        return densities.scene(curves, posterior.variable, notes=[NO_PRIOR])
    curves.insert(0, _density("prior", prior, PRIOR, main=False))
    return densities.scene(curves, posterior.variable)


def answer_over_truth(answer: Family, truth: Family) -> Scene | None:
    """None if they cannot be drawn."""
    if not (fits_in_floats(answer) and fits_in_floats(truth)):
        return None
    true_curve = _density("true posterior", truth, POSTERIOR)
    her_curve = _density("your posterior", answer, SERIES[1], filled=False)
    try:
        return densities.scene([true_curve, her_curve])
    except TooNarrow:
        return None
