"""n measurements with mean y_bar and the known error sigma, under a Normal(mean, sd) prior."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths.pairs import NormalNormal, Prediction
from ..views import densities
from ..views.summaries import Summary
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..views.live import Explorer


def summarize_normal_normal(
    mean: float, sd: float, sigma: float, n: int, y_bar: float, *, mass: float = 0.95
) -> Summary:
    """A table of prior and posterior for the mean of n measurements with the known error sigma."""
    return Summary(NormalNormal.checked(sigma).learn(mean, sd, n, y_bar), mass)


def plot_normal_normal(
    mean: float, sd: float, sigma: float, n: int, y_bar: float, *, ax: Axes | None = None
) -> None:
    """Draw prior, scaled likelihood and posterior for n measurements with the known error sigma."""
    draw(densities.update(NormalNormal.checked(sigma).learn(mean, sd, n, y_bar)), ax)


def predict_normal_normal(mean: float, sd: float, sigma: float, n: int, y_bar: float) -> Prediction:
    """The next measurement, as a frozen SciPy distribution (normal)."""
    pair = NormalNormal.checked(sigma)
    return pair.predict(pair.learn(mean, sd, n, y_bar).posterior)


def explore_normal_normal(
    mean: float = 0,
    sd: float = 1,
    sigma: float = 2,
    n: int = 5,
    y_bar: float = 2,
    *,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders for a Normal prior and n measurements with mean y_bar and known error sigma."""
    from ..views.explorers import normal

    return normal.explorer(mean, sd, sigma, n, y_bar, show, presets)
