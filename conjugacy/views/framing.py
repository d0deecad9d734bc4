"""Which range of x shows some densities best, and at which points to draw each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
import math

import numpy as np

from ..maths.families import Family
from ..maths.validate import Array
from .scene import Range, Steady, Style, hull, widened, width

HAIRLINE = 0.025  # of the picture's width; three times that where the axis has no natural ends
TAILS = np.array([1e-5, 1e-3, 1 - 1e-3, 1 - 1e-5])
SLIGHT = 1e-4  # a part of a mixture with less weight may be out of view
_NEAR_START = np.geomspace(1e-7, 0.015, 14)
_NEAR_ENDS = np.concatenate([_NEAR_START, 1 - _NEAR_START])
_BEYOND = [-4, -0.3, 1.3, 5]  # brings a line down to 0 before it runs on to a far window
_ACROSS_CURVE = np.concatenate([np.linspace(0, 1, 161), _NEAR_ENDS, _BEYOND])
_ACROSS_WINDOW = np.linspace(0, 1, 41)
_ALONG_TAILS = np.outer([-1, 1], np.geomspace(14, 1400, 16)).ravel()  # in widths of the peak


class TooNarrow(ValueError):
    """Floats cannot tell the points of this curve apart."""


@dataclass(frozen=True)
class Density:
    label: str
    distribution: Family
    style: Style
    main: bool = True  # the picture is fitted to its main curves, and to the rest if possible
    hidden: bool = False  # keeps its room on the axes, to be revealed later
    filled: bool = True

    @cached_property
    def part_spans(self) -> list[tuple[Range, Range]]:
        return [_spans(part) for _, part in self.distribution.parts]

    @cached_property
    def spans(self) -> tuple[Range, Range]:
        """The range that should be in view, and the wider one over which the curve is drawn."""
        weights = [weight for weight, _ in self.distribution.parts]
        bodies, wholes = zip(*self.part_spans, strict=True)
        in_view = [body for body, weight in zip(bodies, weights, strict=True) if weight >= SLIGHT]
        return hull(in_view), hull(wholes)


def _spans(distribution: Family) -> tuple[Range, Range]:
    _refuse_too_narrow(distribution)
    first, start, end, last = distribution.ppf(TAILS).tolist()
    body, whole = (start, end), (first, last)
    if distribution.heavy_tails:  # far quantiles would leave the peak a hairline
        return _near_peak(distribution, body, 6), _near_peak(distribution, whole, 14)
    if distribution.poles:  # nearly all of the mass may sit at the pole; show the tail too
        reach = 3 * distribution.sd
        around_mean = distribution.mean - reach, distribution.mean + reach
        tail = widened(around_mean, 0, distribution.support)
        return hull([body, tail]), hull([whole, tail])
    return body, whole


def _near_peak(distribution: Family, span: Range, reach: float) -> Range:
    """The part of `span` within `reach` widths of the peak, and the peak itself in any case."""
    peak, spread = distribution.mode, distribution.spread
    assert peak is not None
    start = min(max(span[0], peak - reach * spread), peak - spread)
    end = max(min(span[1], peak + reach * spread), peak + spread)
    return start, end


@dataclass(frozen=True)
class Trace:
    """A density as points."""

    curve: Density
    x: Array
    y: Array
    height: float  # that it needs in the window: its peak, or a little more than it has near a pole

    @property
    def bulk_height(self) -> float:
        """The height to scale the picture by, lest a spike flatten the other parts of a mixture."""
        parts = self.curve.distribution.parts
        if len(parts) == 1:
            return self.height
        rough_heights = [weight / part.spread for weight, part in parts if weight >= 0.2]
        return min([self.height, *rough_heights])


def _refuse_too_narrow(distribution: Family) -> None:
    can_be_shifted = distribution.support[0] == -math.inf
    if can_be_shifted and distribution.spread < 1e-13 * abs(distribution.mode or 0):
        raise TooNarrow(
            f"{distribution} is too narrow to draw: its sd must be at least 1e-13 times its mean. "
            "Subtract a round number from the mean and from y_bar."
        )


def window_for(
    curves: Sequence[Density], in_view: list[float], steady: Steady | None
) -> tuple[Range, bool]:
    """The range of x to show, and whether that is a zoom into the natural one."""
    support = hull([curve.distribution.support for curve in curves])
    main = [curve.spans[0] for curve in curves if curve.main]
    everything = [curve.spans[0] for curve in curves] + [(x, x) for x in in_view]
    window = _natural(everything, support)

    hairline = HAIRLINE if math.isfinite(width(support)) else 3 * HAIRLINE
    too_thin = min(map(width, main)) <= hairline * width(window)
    zoomed = too_thin and width(hull(main)) <= 0.5 * width(window)
    if zoomed:
        window = widened(_zoom(main, everything), 0.25, support)
    if steady:
        window = steady("x", window, support)
    return window, zoomed


def _natural(spans: list[Range], support: Range) -> Range:
    if math.isfinite(width(support)):
        return support
    start, end = widened(hull(spans), 0.04, support)
    if support[0] == 0 and start < 0.5 * end:
        return 0, end
    return start, end


def _zoom(main: list[Range], others: list[Range]) -> Range:
    """The main curves, and as many of the others, nearest first, as leave them wide enough."""
    window, thinnest = hull(main), min(map(width, main))
    for span in sorted(others, key=lambda span: width(hull([window, span]))):
        wider = hull([window, span])
        if thinnest > 5 * HAIRLINE * width(wider):
            window = wider
    return window


def trace(curve: Density, window: Range) -> Trace:
    """Points between the curve's far quantiles, so as to miss no peak, and across the window."""
    distribution, span = curve.distribution, curve.spans[1]
    parts = [whole[0] + width(whole) * _ACROSS_CURVE for _, whole in curve.part_spans]
    parts.append(window[0] + width(window) * _ACROSS_WINDOW)
    parts.append(np.array([part.mode for _, part in distribution.parts if part.mode is not None]))
    if distribution.heavy_tails:
        parts.append(distribution.mode + distribution.spread * _ALONG_TAILS)
    if distribution.poles:
        parts.append(window[0] + width(window) * _NEAR_ENDS)
    x = np.clip(np.concatenate(parts), *hull([span, window]))
    x = np.unique(np.clip(x, *distribution.support))
    y = distribution.pdf(x)
    drawable = y < 1e100
    x, y = x[drawable], y[drawable]

    counts = (x >= window[0]) & (x <= window[1])
    for pole in distribution.poles:
        counts &= np.abs(x - pole) > 0.01 * width(window)
    return Trace(curve, x, y, float(y[counts].max(initial=0)))
