"""Scenes of density curves that are right at every size."""

from collections.abc import Sequence
from dataclasses import dataclass
import math

import numpy as np

from ..maths.families import Beta, Family, Gamma, Normal, Numbers
from .scene import (
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    REFERENCE,
    SERIES,
    Layer,
    Range,
    Scene,
    Steady,
    Style,
    hull,
    left_out,
    percent,
    to_sd,
    widened,
)

X_LABELS = {Beta: "proportion π", Gamma: "rate λ", Normal: "mean μ"}
HAIRLINE = 0.025  # of the picture's width; three times that where the axis has no natural ends
TALLEST = 8  # times the height of the main curves
TAILS = np.array([1e-5, 1e-3, 1 - 1e-3, 1 - 1e-5])
_NEAR_END = np.geomspace(1e-7, 0.015, 14)
_ACROSS_CURVE = np.concatenate([np.linspace(0, 1, 161), _NEAR_END, 1 - _NEAR_END])
_BEYOND = np.array([-4, -0.3, 1.3, 5])  # brings a line down to 0 before it runs on to a far window
_ACROSS_WINDOW = np.linspace(0, 1, 41)


@dataclass(frozen=True)
class Density:
    label: str
    distribution: Family
    style: Style
    main: bool = True  # the picture is fitted to its main curves, and to the others as far as possible
    filled: bool = True
    hidden: bool = False  # keeps its room on the axes, to be revealed later


def single(
    distribution: Family,
    label: str | None = None,
    between: Range | None = None,
    *,
    style: Style = SERIES[0],
    x_label: str | None = None,
    steady: Steady | None = None,
) -> Scene:
    curve = Density(label or str(distribution), distribution, style, filled=between is None)
    return scene([curve], x_label, steady, between=between)


def update(
    prior: Family,
    likelihood: Family | None,
    posterior: Family,
    *,
    missing: int = 0,
    revealed: int = 3,
    x_label: str | None = None,
    steady: Steady | None = None,
) -> Scene:
    """Prior, likelihood and posterior, or the first `revealed` of them."""
    curves, notes = [Density("prior", prior, PRIOR, main=revealed < 3)], left_out(missing)
    if likelihood:
        curves.append(Density("scaled likelihood", likelihood, LIKELIHOOD, revealed == 2, hidden=revealed < 2))
    else:
        notes.append("No data, so no likelihood to draw.")
    curves.append(Density("posterior", posterior, POSTERIOR, revealed == 3, hidden=revealed < 3))
    return scene(curves, x_label, steady, notes=notes)


def scene(
    curves: Sequence[Density],
    x_label: str | None = None,
    steady: Steady | None = None,
    *,
    between: Range | None = None,
    mark: tuple[str, float] | None = None,
    notes: Sequence[str] = (),
) -> Scene:
    """Densities on shared axes. `between` shades a range under the first; `mark` is a labelled upright line."""
    first, notes = curves[0].distribution, list(notes)
    quantiles = [_quantiles(curve.distribution) for curve in curves]
    anchors = [x for x in (*(between or ()), *(mark or ())[1:]) if math.isfinite(x)]
    window, zoomed = _window(curves, [(q[1], q[2]) for q in quantiles], anchors)
    if steady:
        window = steady("x", window, first.support)
    if zoomed:
        notes.append("Zoomed in.")

    points = [_points(c.distribution, (q[0], q[3]), window) for c, q in zip(curves, quantiles, strict=True)]
    heights = [_height(c.distribution, *xy, window) for c, xy in zip(curves, points, strict=True)]
    main_height = max(height for height, curve in zip(heights, curves, strict=True) if curve.main)
    top = 1.06 * min(max(heights), TALLEST * main_height) or 1.0
    if steady:
        top = steady("y", (0, top), (0, math.inf))[1]

    layers, cut, faint = [], [], []
    for curve, (x, y), height in zip(curves, points, heights, strict=True):
        if curve.hidden:
            continue
        if curve.filled:
            layers.append(Layer("area", x, np.minimum(y, top), curve.style))
        layers.append(Layer("line", x, y, curve.style, curve.label))
        tips = [pole for pole in curve.distribution.poles if window[0] <= pole <= window[1]]
        if tips:
            cut.append(f"{curve.label} rises without bound")
        elif height > top:
            tips = [np.clip(x[y.argmax()], *window)]
            cut.append(f"{curve.label} peaks at {height:.3g}")
        elif height < top / 200:
            faint.append(f"{curve.label} (mean {curve.distribution.mean:.3g})")
        if tips:
            layers.append(Layer("arrows", np.array(tips), np.full(len(tips), top), curve.style))
    if cut:
        notes.append(f"▲ Axis capped: {'; '.join(cut)}.")
    if faint:
        notes.append(f"Out of sight: {', '.join(faint)}.")
    if between:
        layers.insert(0, _shade(curves[0], *points[0], between, window, top))
    if mark:
        layers.append(Layer("line", np.full(2, mark[1]), np.array([0, top]), REFERENCE, mark[0]))

    x_label = x_label or X_LABELS[type(first)]
    described = "; ".join(_described(curve) for curve in curves if not curve.hidden)
    alt = " ".join([f"Density of {x_label}. {described}.", *notes])
    return Scene(x_label, "density", window, (0, top), layers, alt, notes)


def _described(curve: Density) -> str:
    d = curve.distribution
    name = str(d) if curve.label == str(d) else f"{curve.label}: {d}"
    return f"{name}, mean {to_sd(d.mean, d.sd)}, sd {d.sd:.3g}"


def _quantiles(distribution: Family) -> list[float]:
    if isinstance(distribution, Normal) and distribution.sd < 1e-13 * abs(distribution.mean):
        raise ValueError(
            f"{distribution} is too narrow to draw: its sd must be at least 1e-13 times its mean. "
            "Subtract a round number from the mean and from y_bar."
        )
    quantiles = distribution.ppf(TAILS).tolist()
    if distribution.poles:  # nearly all of the mass may sit at the pole itself; show the tail too
        reach = 3 * distribution.sd
        low, high = widened((distribution.mean - reach, distribution.mean + reach), 0, distribution.support)
        return [min(q, low) for q in quantiles[:2]] + [max(q, high) for q in quantiles[2:]]
    return quantiles


def _width(span: Range) -> float:
    return span[1] - span[0]


def _window(curves: Sequence[Density], spans: list[Range], anchors: list[float]) -> tuple[Range, bool]:
    """The range of x to show, and whether that is a zoom into the natural one."""
    support = curves[0].distribution.support
    main = [span for span, curve in zip(spans, curves, strict=True) if curve.main]
    spans = spans + [(x, x) for x in anchors]
    natural = support if support[1] == 1 else widened(hull(spans), 0.04, support)
    if support[0] == 0 and natural[0] < 0.5 * natural[1]:
        natural = (0, natural[1])
    window, thinnest = hull(main), min(map(_width, main))
    hairline = HAIRLINE if support[1] == 1 else 3 * HAIRLINE
    if thinnest > hairline * _width(natural) or _width(window) > 0.5 * _width(natural):
        return natural, False
    for span in sorted(spans, key=lambda span: _width(hull([window, span]))):
        if thinnest > 5 * HAIRLINE * _width(hull([window, span])):
            window = hull([window, span])
    return widened(window, 0.25, support), True


def _points(distribution: Family, span: Range, window: Range) -> tuple[Numbers, Numbers]:
    """Points between the curve's own far quantiles, so that no peak is missed, and across the window."""
    peak = [] if distribution.mode is None else [distribution.mode]
    own = span[0] + _width(span) * np.append(_ACROSS_CURVE, _BEYOND)
    x = np.concatenate([own, window[0] + _width(window) * _ACROSS_WINDOW, peak])
    x = np.clip(x, *hull([span, window]))
    if distribution.poles:
        x = np.append(x, window[0] + _width(window) * _ACROSS_CURVE[161:])
    x = np.unique(np.clip(x, *distribution.support))
    y = distribution.pdf(x)
    return x[y < 1e100], y[y < 1e100]


def _height(distribution: Family, x: Numbers, y: Numbers, window: Range) -> float:
    """The height that a curve needs in the window: its peak, or a little more than it has near a pole."""
    inside = (x >= window[0]) & (x <= window[1])
    for pole in distribution.poles:
        inside &= np.abs(x - pole) > 0.01 * _width(window)
    return float(y[inside].max(initial=0))


def _shade(curve: Density, x: Numbers, y: Numbers, between: Range, window: Range, top: float) -> Layer:
    lower, upper = between
    ends = np.clip(between, *window)
    inner = np.concatenate([ends[:1], x[(x > ends[0]) & (x < ends[1])], ends[1:]])
    label = f"{percent(curve.distribution.mass(lower, upper))} from {lower:.4g} to {upper:.4g}"
    return Layer("area", inner, np.minimum(np.interp(inner, x, y), top), curve.style, label)
