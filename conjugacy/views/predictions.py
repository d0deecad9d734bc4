"""The scene of one or more distributions for a future count."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..maths import validate
from .scene import SERIES, Layer, Scene, hull, to_sd


def scene(predictions: Any, x_label: str) -> Scene:
    named = predictions if isinstance(predictions, Mapping) else {"prediction": predictions}
    if not named or not all(hasattr(d, "pmf") and hasattr(d, "args") for d in named.values()):
        raise TypeError(
            "prediction must be the result of a predict_ function, another frozen SciPy distribution of "
            f"counts, or a dict of those by label, but got {validate.shown(predictions)}."
        )
    # From the moments: SciPy finds a beta-binomial's quantiles by adding up every count.
    spans = [
        (max(d.support()[0], np.floor(d.mean() - 5 * d.std())), min(d.support()[1], np.ceil(d.mean() + 5 * d.std())))
        for d in named.values()
    ]
    start, end = hull(spans)
    layers = []
    for i, ((label, distribution), span) in enumerate(zip(named.items(), spans, strict=True)):
        x = np.unique(np.append(np.linspace(*span, 200), np.linspace(start, end, 100)).round())
        y, style = distribution.pmf(x), SERIES[i % len(SERIES)]
        if end - start > 80:
            layers.append(Layer("line", x, y, style, str(label)))
            continue
        x += 0.25 * (i - (len(named) - 1) / 2)
        layers.append(Layer("line", np.outer(x, [1, 1, np.nan]).ravel(), np.outer(y, [0, 1, 0]).ravel(), style))
        layers.append(Layer("rings" if i % 2 else "dots", x, y, style, str(label)))
    top = 1.08 * max(layer.y.max() for layer in layers)
    described = "; ".join(
        f"{label}: mean {to_sd(d.mean(), d.std() or 1)}, sd {d.std():.3g}" for label, d in named.items()
    )
    alt = f"Probability of each {x_label}. {described}."
    return Scene(x_label, "probability", (start - 0.6, end + 0.6), (0, top), layers, alt, whole_x=True)
