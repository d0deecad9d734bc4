"""Shrinkage as a scene: each group's raw value, and where a shared prior moves it."""

from dataclasses import replace
from functools import cached_property
import math

import numpy as np

from ..maths.families import Beta, Gamma, Range
from ..maths.validate import Array
from .groups import Fit
from .names import shortened
from .scene import (
    GREEN,
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    REFERENCE,
    Layer,
    Scene,
    Style,
    hull,
    widened,
)

CENTRE = replace(PRIOR, width=1.5)
BAND = Style(GREEN + "50", width=7)


class Shown:
    """The groups of a fit that one picture has room for."""

    def __init__(self, fit: Fit, most: int) -> None:
        places, self.notes = fit.sample(most)
        self.pair, self.pooled = fit.fitted.pair, fit.fitted.pooled
        self.events, self.sizes = fit.fitted.data.events[places], fit.fitted.data.sizes[places]
        self.raw = fit.raw[places]
        self.names = tuple(shortened([fit.name(place) for place in places]))

    @cached_property
    def own_range(self) -> Range:
        """An axis with room for all that each group's data allow, whatever the prior."""
        likelihoods = map(self.pair.likelihood, self.events, self.sizes)
        return self._axis([curve.interval() for curve in likelihoods if curve])

    def _axis(self, spans: list[Range]) -> Range:
        content = hull([(self.raw[0], self.raw[-1]), *spans])
        return widened(content, 0.03, (-math.inf, math.inf))

    def scene(self, prior: Beta | Gamma | None, x_label: str | None = None) -> Scene:
        """The groups under `prior`, or pooled if there is none."""
        rows = np.arange(len(self.raw), dtype=float)
        y_range = (-0.6, len(rows) - 0.4)
        if prior:
            centre, centre_label = prior.mean, "prior mean"
            posteriors = self.pair.update_each(prior, self.events, self.sizes)
            shrunk, (lower, upper) = posteriors.mean, posteriors.interval()
            bands = [_segments(lower, upper, BAND, "95% equal-tailed interval")]
            x_range = self._axis([(lower.min(), upper.max()), (centre, centre)])
        else:
            centre, centre_label = self.pooled, "pooled"
            shrunk, bands, x_range = np.full(len(rows), centre), [], self.own_range
        layers = [
            Layer("line", np.full(2, centre), np.array(y_range), CENTRE, centre_label),
            *bands,
            _segments(self.raw, shrunk, REFERENCE),
            Layer("rings", self.raw, rows, LIKELIHOOD, "raw"),
            Layer("dots", shrunk, rows, POSTERIOR, "shrunk"),
        ]
        x_label = x_label or self.pair.family.variable
        alt = (
            f"Shrinkage of {x_label} in {len(rows)} groups. "
            f"Raw values run from {self.raw[0]:.3g} to {self.raw[-1]:.3g}, "
            f"shrunk ones from {shrunk.min():.3g} to {shrunk.max():.3g}, around {centre:.3g}."
        )
        alt = " ".join([alt, *self.notes])
        return Scene(x_label, "group", x_range, y_range, layers, alt, self.notes, self.names)


def fitted(fit: Fit, most: int, x_label: str | None = None) -> Scene:
    """The groups under their fitted prior, with a word where the picture alone would mislead."""
    shown = Shown(fit, most)
    if not fit.differ:
        shown.notes = [*fit.evidence(), *shown.notes]
    if fit.shared_prior is None:
        shown.notes = [fit.finding(), *shown.notes]
    return shown.scene(fit.fitted.prior, x_label)


def _segments(starts: Array, ends: Array, style: Style, label: str = "") -> Layer:
    """One level line in each row."""
    pen_up = np.full(len(starts), np.nan)
    x = np.column_stack([starts, ends, pen_up]).ravel()
    y = np.repeat(np.arange(len(starts), dtype=float), 3)
    return Layer("line", x, y, style, label)
