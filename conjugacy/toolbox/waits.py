"""Waiting times with a Gamma prior for their rate.

`times` are the waits that have ended. `censored` are the lengths so far of those that have not, or
else True or False for each of `times`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths import validate
from ..maths.families import Gamma
from ..maths.pairs import GAMMA_EXPONENTIAL, Prediction
from ..views import densities
from ..views.summaries import Summary
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from ..views.live import Explorer


def summarize_gamma_exponential(
    shape: float,
    rate: float,
    times: ArrayLike,
    *,
    censored: ArrayLike | None = None,
    mass: float = 0.95,
) -> Summary:
    """A table of prior and posterior for a rate. `censored` lists the waits not yet ended."""
    return Summary(GAMMA_EXPONENTIAL.learn(shape, rate, times, censored), mass)


def plot_gamma_exponential(
    shape: float,
    rate: float,
    times: ArrayLike,
    *,
    censored: ArrayLike | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw prior, scaled likelihood and posterior. `censored` lists the waits not yet ended."""
    draw(densities.update(GAMMA_EXPONENTIAL.learn(shape, rate, times, censored)), ax)


def predict_gamma_exponential(
    shape: float, rate: float, times: ArrayLike, *, censored: ArrayLike | None = None
) -> Prediction:
    """The next wait, as a frozen SciPy distribution (Lomax)."""
    step = GAMMA_EXPONENTIAL.learn(shape, rate, times, censored)
    return GAMMA_EXPONENTIAL.predict(step.posterior)


def explore_gamma_exponential(
    shape: float = 3,
    rate: float = 2,
    times: ArrayLike = (0.8, 3.1, 1.2, 2.4, 4.5),
    *,
    censored: ArrayLike | None = None,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders for a Gamma prior, the `time` waited in all, and the number of waits `ended`."""
    from ..views.explorers.update import gamma_exponential

    prior, waits = Gamma.checked(shape, rate), validate.waits(times, censored)
    return gamma_exponential(prior, waits, show, presets)
