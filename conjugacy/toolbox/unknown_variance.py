"""n measurements with mean y_bar and sd s, when both μ and σ are unknown. s divides by n − 1.

The prior guesses `mean` for μ, with the worth of `kappa` observations, and `var` for σ², with the
worth of `nu`. That is, μ given σ² is normal with variance σ²/kappa, and 1/σ² is
Gamma(nu/2, nu · var/2).
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths.mean_and_spread import NormalInverseGamma
from ..maths.pairs import NORMAL_UNKNOWN_VARIANCE, Prediction, Sample
from ..views.mean_and_spread import JointSummary, checked_view, scene
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..views.live import Explorer


def summarize_normal_inverse_gamma(
    mean: float,
    kappa: float,
    var: float,
    nu: float,
    n: int,
    y_bar: float,
    s: float,
    *,
    mass: float = 0.95,
) -> JointSummary:
    """A table of `.prior` and `.posterior` for an unknown μ and σ. s divides by n − 1.

    The prior's `mean` is worth `kappa` observations, and its `var` is worth `nu`. Prior and
    posterior each have `.parameters` (mean, kappa, var, nu), the usual summaries under `.mu` and
    `.sigma`, and `.rvs(size, rng)` for rows of (μ, σ).
    """
    prior = NormalInverseGamma.checked(mean, kappa, var, nu)
    return JointSummary(prior, Sample.checked(n, y_bar, s), mass)


def plot_normal_inverse_gamma(
    mean: float,
    kappa: float,
    var: float,
    nu: float,
    n: int,
    y_bar: float,
    s: float,
    *,
    view: str = "joint",
    ax: Axes | None = None,
) -> None:
    """Draw prior, data and posterior. `view` is "joint", or "mu" or "sigma" for one alone."""
    prior = NormalInverseGamma.checked(mean, kappa, var, nu)
    draw(scene(prior, Sample.checked(n, y_bar, s), checked_view(view)), ax)


def predict_normal_inverse_gamma(
    mean: float, kappa: float, var: float, nu: float, n: int, y_bar: float, s: float
) -> Prediction:
    """The next measurement, as a frozen SciPy distribution (Student's t)."""
    prior = NormalInverseGamma.checked(mean, kappa, var, nu)
    posterior = NORMAL_UNKNOWN_VARIANCE.update(prior, Sample.checked(n, y_bar, s))
    return NORMAL_UNKNOWN_VARIANCE.predict(posterior)


def explore_normal_inverse_gamma(
    mean: float = 10,
    kappa: float = 1,
    var: float = 4,
    nu: float = 3,
    n: int = 5,
    y_bar: float = 13,
    s: float = 1.5,
    *,
    view: str = "joint",
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders for the prior and the data. `view` begins at "joint", "mu" or "sigma"."""
    from ..views.explorers import unknown_variance

    prior, data = NormalInverseGamma.checked(mean, kappa, var, nu), Sample.checked(n, y_bar, s)
    return unknown_variance.explorer(prior, data, checked_view(view), show, presets)
