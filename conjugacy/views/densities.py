"""Scenes of density curves that are right at every size."""

from collections.abc import Sequence
import math

import numpy as np

from ..maths.families import Family
from ..maths.pairs import Update
from .framing import Density, Trace, trace, window_for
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
)
from .words import left_out, percent, to_sd

TALLEST = 8  # times the height of the main curves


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


def update[F: Family](
    step: Update[F],
    *,
    revealed: int = 3,
    x_label: str | None = None,
    steady: Steady | None = None,
) -> Scene:
    """Prior, likelihood and posterior, or the first `revealed` of them."""
    notes = left_out(step.missing)
    curves = [Density("prior", step.prior, PRIOR, main=revealed < 3)]
    if step.likelihood:
        newest, hidden = revealed == 2, revealed < 2
        curves.append(Density("scaled likelihood", step.likelihood, LIKELIHOOD, newest, hidden))
    elif not step.size:
        notes.append("No data, so no likelihood to draw.")
    newest, hidden = revealed == 3, revealed < 3
    curves.append(Density("posterior", step.posterior, POSTERIOR, newest, hidden))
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
    """Densities on shared axes.

    `between` shades a range under the first curve, and `mark` is a labelled upright line.
    """
    notes = list(notes)
    in_view = [end for end in between or () if math.isfinite(end)]
    if mark:
        in_view.append(mark[1])
    window, zoomed = window_for(curves, in_view, steady)
    if zoomed:
        notes.append("Zoomed in.")

    traces = [trace(curve, window) for curve in curves]
    top = _top(traces, steady)
    shown = [line for line in traces if not line.curve.hidden]
    layers = [layer for line in shown for layer in _layers(line, window, top)]
    notes += _out_of_view(shown, window, top)
    if between:
        layers.insert(0, _shade(traces[0], between, window, top))
    if mark:
        layers.append(Layer("line", np.full(2, mark[1]), np.array([0, top]), REFERENCE, mark[0]))

    x_label = x_label or curves[0].distribution.variable
    described = "; ".join(_described(line.curve) for line in shown)
    alt = " ".join([f"Density of {x_label}. {described}.", *notes])
    return Scene(x_label, "density", window, (0, top), layers, alt, notes)


def _top(traces: Sequence[Trace], steady: Steady | None) -> float:
    tallest = max(line.height for line in traces)
    tallest_main = max(line.bulk_height for line in traces if line.curve.main)
    top = 1.06 * min(tallest, TALLEST * tallest_main) or 1.0
    return steady("y", (0, top), (0, math.inf))[1] if steady else top


def _poles_in(window: Range, line: Trace) -> list[float]:
    return [pole for pole in line.curve.distribution.poles if window[0] <= pole <= window[1]]


def _layers(line: Trace, window: Range, top: float) -> list[Layer]:
    """A curve's tint, its line, and an arrow wherever it leaves the picture at the top."""
    curve, layers = line.curve, []
    if curve.filled:
        layers.append(Layer("area", line.x, np.minimum(line.y, top), curve.style))
    layers.append(Layer("line", line.x, line.y, curve.style, curve.label))
    tips = _poles_in(window, line)
    if not tips and line.height > top:
        tips = [np.clip(line.x[line.y.argmax()], *window)]
    if tips:
        layers.append(Layer("arrows", np.array(tips), np.full(len(tips), top), curve.style))
    return layers


def _out_of_view(traces: Sequence[Trace], window: Range, top: float) -> list[str]:
    """Notes on the curves that are too tall, or too flat, for the picture."""
    cut, faint = [], []
    for line in traces:
        label = line.curve.label
        if _poles_in(window, line):
            cut.append(f"{label} rises without bound")
        elif line.height > top:
            cut.append(f"{label} peaks at {line.height:.3g}")
        elif line.height < top / 200:
            faint.append(f"{label} ({_place(line.curve.distribution)})")
    notes = []
    if cut:
        notes.append(f"▲ Axis capped: {'; '.join(cut)}.")
    if faint:
        notes.append(f"Out of sight: {', '.join(faint)}.")
    return notes


def _place(distribution: Family) -> str:
    if distribution.heavy_tails:
        return f"peak at {distribution.mode:.3g}"
    return f"mean {distribution.mean:.3g}"


def _described(curve: Density) -> str:
    distribution = curve.distribution
    name = str(distribution)
    if curve.label != name:
        name = f"{curve.label}: {name}"
    if not math.isfinite(distribution.sd):
        return f"{name}, median {to_sd(distribution.ppf(0.5), distribution.spread)}"
    return f"{name}, mean {to_sd(distribution.mean, distribution.sd)}, sd {distribution.sd:.3g}"


def _shade(line: Trace, between: Range, window: Range, top: float) -> Layer:
    lower, upper = between
    start, end = np.clip(between, *window)
    x = np.concatenate([[start], line.x[(line.x > start) & (line.x < end)], [end]])
    y = np.minimum(np.interp(x, line.x, line.y), top)
    mass = line.curve.distribution.mass(lower, upper)
    label = f"{percent(mass)} from {lower:.4g} to {upper:.4g}"
    return Layer("area", x, y, line.curve.style, label)
