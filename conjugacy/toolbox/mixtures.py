"""A proportion with a mixture prior: `priors` are (alpha, beta) pairs, and `weights` add to 1."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths import validate
from ..maths.mixture import BetaMixture
from ..maths.pairs import BETA_MIXTURE, Prediction
from ..views import densities
from ..views.mixtures import MixtureSummary
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from ..views.live import Explorer


def summarize_beta_mixture(
    weights: ArrayLike, priors: ArrayLike, n: int, k: int, *, mass: float = 0.95
) -> MixtureSummary:
    """The table of `summarize_beta_binomial`, for a mixture.

    `.prior` and `.posterior` also have .weights, and their .parameters are (alpha, beta) pairs.
    The .mode is the highest peak, and the .hdi may have several pieces.
    """
    return MixtureSummary(BETA_MIXTURE.learn(weights, priors, n, k), mass)


def plot_beta_mixture(
    weights: ArrayLike, priors: ArrayLike, n: int, k: int, *, ax: Axes | None = None
) -> None:
    """Draw prior, scaled likelihood and posterior for k successes in n trials."""
    draw(densities.update(BETA_MIXTURE.learn(weights, priors, n, k)), ax)


def predict_beta_mixture(
    weights: ArrayLike, priors: ArrayLike, n: int, k: int, *, trials: int = 1
) -> Prediction:
    """The successes in `trials` further trials, as a frozen SciPy distribution."""
    posterior = BETA_MIXTURE.learn(weights, priors, n, k).posterior
    return BETA_MIXTURE.predict(posterior, validate.whole("trials", trials))


def explore_beta_mixture(
    weights: ArrayLike = (0.8, 0.2),
    priors: ArrayLike = ((40, 40), (2, 2)),
    n: int = 20,
    k: int | None = None,
    *,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders `alpha_1`, `beta_1`, `weight_1` and so on. Left out, k is three quarters of n."""
    from ..views.explorers.mixture import explorer

    return explorer(BetaMixture.checked(weights, priors), n, k, show, presets)
