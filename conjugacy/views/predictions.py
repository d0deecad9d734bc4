"""The scene of one or more distributions for a future count or measurement."""

from collections.abc import Mapping
import math
from typing import Protocol, runtime_checkable

import numpy as np

from ..maths import validate
from ..maths.dirichlet import FutureCounts
from ..maths.pairs import Prediction
from ..maths.validate import Array
from .framing import SLIGHT
from .scene import SERIES, Layer, Range, Scene, Style, hull, width
from .words import to_sd

MOST_STEMS = 80  # over more counts than this, a line is clearer


@runtime_checkable
class _Count(Prediction, Protocol):
    args: tuple[float, ...]

    def pmf(self, x: Array) -> Array: ...

    def logpmf(self, x: Array) -> Array: ...


@runtime_checkable
class _Measurement(Prediction, Protocol):
    args: tuple[float, ...]

    def pdf(self, x: Array) -> Array: ...


def scene(predictions: object, x_label: str | None) -> Scene:
    if isinstance(predictions, FutureCounts):
        predictions = dict(zip(predictions.names, predictions.marginals, strict=True))
    given = predictions if isinstance(predictions, Mapping) else {"prediction": predictions}
    counts = {str(label): d for label, d in given.items() if isinstance(d, _Count)}
    measurements = {str(label): d for label, d in given.items() if isinstance(d, _Measurement)}
    if given and len(counts) == len(given):
        return _of_counts(counts, x_label or "count")
    if given and len(measurements) == len(given):
        return _of_measurements(measurements, x_label or "next observation")
    raise TypeError(
        "prediction must be the result of a predict_ function, another frozen SciPy distribution, "
        "or a dict of those by label, all of counts or all of measurements, "
        f"but got {validate.shown(predictions)}."
    )


def _of_counts(named: Mapping[str, _Count], x_label: str) -> Scene:
    start, end = hull([span for distribution in named.values() for span in _spans(distribution)])
    layers = []
    for i, (label, distribution) in enumerate(named.items()):
        own = [np.linspace(*span, 200) for span in _spans(distribution)]
        x = np.unique(np.append(own, np.linspace(start, end, 100)).round())
        y, style = distribution.pmf(x), SERIES[i % len(SERIES)]
        if end - start > MOST_STEMS:
            layers.append(Layer("line", x, y, style, label))
        else:
            sideways = 0.25 * (i - (len(named) - 1) / 2)
            layers.append(stems(x + sideways, y, style))
            layers.append(Layer("rings" if i % 2 else "dots", x + sideways, y, style, label))
    alt = f"Probability of each {x_label}. {_described(named)}."
    x_range = start - 0.6, end + 0.6
    return Scene(x_label, "probability", x_range, _y_range(layers), layers, alt, whole_x=True)


def _spans(distribution: Prediction) -> list[Range]:
    """Where the counts are likely: one range, or for a mixture one for each part."""
    parts = getattr(distribution, "parts", [(1, distribution)])
    return [_likely_counts(part) for weight, part in parts if weight >= SLIGHT]


def _likely_counts(distribution: Prediction) -> Range:
    """From the moments, since SciPy finds some quantiles by adding up every count."""
    least, most = distribution.support()
    reach = 5 * distribution.std()
    start, end = np.floor(distribution.mean() - reach), np.ceil(distribution.mean() + reach)
    return max(least, start), min(most, end)


def stems(x: Array, y: Array, style: Style) -> Layer:
    """An upright line from the axis to each point."""
    pen_lifted = np.full(len(x), np.nan)
    across = np.column_stack([x, x, pen_lifted]).ravel()
    up = np.column_stack([0 * y, y, 0 * y]).ravel()
    return Layer("line", across, up, style)


def _of_measurements(named: Mapping[str, _Measurement], x_label: str) -> Scene:
    window = hull([_likely_values(distribution) for distribution in named.values()])
    layers = []
    for i, (label, distribution) in enumerate(named.items()):
        own = np.linspace(*_likely_values(distribution), 200)
        x = np.unique(np.append(own, np.linspace(*window, 100)))
        y, style = distribution.pdf(x), SERIES[i % len(SERIES)]
        x, y = x[np.isfinite(y)], y[np.isfinite(y)]
        layers += [Layer("area", x, y, style), Layer("line", x, y, style, label)]
    alt = f"Density of {x_label}. {_described(named)}."
    return Scene(x_label, "density", window, _y_range(layers), layers, alt)


def _likely_values(distribution: Prediction) -> Range:
    """Nearly all of the mass; but a very long tail is cut, or it would hide the rest."""
    with np.errstate(over="ignore"):
        lower, first, third, upper = distribution.ppf([0.001, 0.25, 0.75, 0.999])
    if not math.isfinite(third):
        raise ValueError("This prediction is too vague to draw. Give a firmer prior, or some data.")
    reach = 5 * (third - first)
    span = max(lower, first - reach), min(upper, third + reach)
    least = distribution.support()[0]
    return (least, span[1]) if span[0] - least < 0.1 * width(span) else span


def _y_range(layers: list[Layer]) -> Range:
    return 0, 1.08 * max(layer.y.max() for layer in layers)


def _described(named: Mapping[str, Prediction]) -> str:
    return "; ".join(f"{label}: {_centre(distribution)}" for label, distribution in named.items())


def _centre(distribution: Prediction) -> str:
    sd = distribution.std()
    if not math.isfinite(sd):
        return f"median {float(distribution.ppf(0.5)):.4g}"
    return f"mean {to_sd(distribution.mean(), sd or 1)}, sd {sd:.3g}"
