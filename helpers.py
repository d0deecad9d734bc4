"""Plots, tables, explorers and answer checks for the course's notebooks.

Every helper takes plain numbers. Beta is (alpha, beta), Gamma is always (shape, rate), and Normal
is (mean, sd). A missing count (None, NaN, pd.NA) is left out together with its exposure. Plots
draw on `ax` if you give one. Explorers reveal "prior", "data" and "posterior" up to `show`, and
`presets` maps a name to values of the controls.

The helpers of the two main pairs are written out here, and the rest are in conjugacy/toolbox/.
The update rules are in conjugacy/maths/pairs/, one page each.
"""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING
import warnings

from conjugacy.files.columns import read_column, read_names, read_rows
from conjugacy.maths import validate
from conjugacy.maths.families import Beta, Gamma, Range
from conjugacy.maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, Prediction
from conjugacy.practice.problems import problem
from conjugacy.toolbox import draw
from conjugacy.toolbox.any_model import check_update, update_on_grid
from conjugacy.toolbox.categories import (
    explore_dirichlet_multinomial,
    plot_dirichlet_multinomial,
    predict_dirichlet_multinomial,
    summarize_dirichlet_multinomial,
)
from conjugacy.toolbox.demonstrations import (
    explore_bayes_rule,
    explore_coin,
    explore_hypotheses,
    explore_opinions,
    explore_roulette,
    simulate_posterior,
)
from conjugacy.toolbox.elicitation import elicit_beta, elicit_gamma
from conjugacy.toolbox.explaining import explain
from conjugacy.toolbox.groups import (
    explore_shrinkage,
    fit_beta_binomial,
    fit_gamma_poisson,
    plot_shrinkage,
)
from conjugacy.toolbox.measurements import (
    explore_normal_normal,
    plot_normal_normal,
    predict_normal_normal,
    summarize_normal_normal,
)
from conjugacy.toolbox.mixtures import (
    explore_beta_mixture,
    plot_beta_mixture,
    predict_beta_mixture,
    summarize_beta_mixture,
)
from conjugacy.toolbox.studying import practice, progress
from conjugacy.toolbox.two_groups import compare_posteriors, explore_comparison, plot_comparison
from conjugacy.toolbox.unknown_variance import (
    explore_normal_inverse_gamma,
    plot_normal_inverse_gamma,
    predict_normal_inverse_gamma,
    summarize_normal_inverse_gamma,
)
from conjugacy.toolbox.waits import (
    explore_gamma_exponential,
    plot_gamma_exponential,
    predict_gamma_exponential,
    summarize_gamma_exponential,
)
from conjugacy.tutor.checking import check
from conjugacy.tutor.stories import use_story
from conjugacy.views import densities, predictions
from conjugacy.views.scene import next_style
from conjugacy.views.summaries import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from conjugacy.views.live import Explorer

# PreliZ warns on import about an optional package that the course does not use.
warnings.filterwarnings("ignore", "PyMC not installed", UserWarning, "preliz")
# On Windows it also misses a C++ compiler, which it does not need: it computes with numba.
logging.getLogger("pytensor.configdefaults").addFilter(
    lambda record: not record.getMessage().startswith("g++ not available")
)


# A proportion: Beta prior, and k successes in n trials.


def plot_beta(
    alpha: float,
    beta: float,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    between: Range | None = None,
) -> None:
    """Draw a Beta density. `between=(lower, upper)` shades that range, with its probability."""
    between = validate.span("between", between, Beta.support)
    draw(densities.single(Beta.checked(alpha, beta), label, between, style=next_style(ax)), ax)


def plot_beta_binomial(
    alpha: float, beta: float, n: int, k: int, figsize: Range = (13, 3), *, ax: Axes | None = None
) -> None:
    """Draw prior, scaled likelihood and posterior for k successes in n trials."""
    step = BETA_BINOMIAL.learn(alpha, beta, n, k)  # Beta(alpha + k, beta + n − k)
    draw(densities.update(step), ax, figsize)


def summarize_beta_binomial(
    alpha: float, beta: float, n: int, k: int, *, mass: float = 0.95
) -> Summary:
    """A table of `.prior` and `.posterior`.

    Each has .parameters, .mean, .median, .mode, .var, .sd, .interval and .hdi, and the functions
    .pdf(x), .cdf(x), .sf(x), .ppf(p) and .rvs(size, rng).
    """
    return Summary(BETA_BINOMIAL.learn(alpha, beta, n, k), mass)


def predict_beta_binomial(alpha: float, beta: float, n: int, k: int, *, trials: int) -> Prediction:
    """The successes in `trials` further trials, as a frozen SciPy distribution (beta-binomial)."""
    posterior = BETA_BINOMIAL.learn(alpha, beta, n, k).posterior
    return BETA_BINOMIAL.predict(posterior, validate.whole("trials", trials))


def explore_beta(
    alpha: float = 2, beta: float = 5, *, between: Range | None = None, presets: object = None
) -> Explorer:
    """Sliders for a Beta prior."""
    from conjugacy.views.explorers import prior

    between = validate.span("between", between, Beta.support)
    return prior.explorer(BETA_BINOMIAL, Beta.checked(alpha, beta), between, presets)


def explore_beta_binomial(
    alpha: float = 4,
    beta: float = 4,
    n: int = 20,
    k: int | None = None,
    *,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders for a Beta prior and k successes in n trials. Left out, k is three quarters of n."""
    from conjugacy.views.explorers import update

    return update.beta_binomial(Beta.checked(alpha, beta), n, k, show, presets)


# A rate: Gamma prior, and counts that were each seen in an exposure (1 by default).


def plot_gamma(
    shape: float,
    rate: float,
    *,
    ax: Axes | None = None,
    label: str | None = None,
    between: Range | None = None,
) -> None:
    """Draw a Gamma density. `between=(lower, upper)` shades that range, with its probability."""
    between = validate.span("between", between, Gamma.support)
    draw(densities.single(Gamma.checked(shape, rate), label, between, style=next_style(ax)), ax)


def plot_gamma_poisson(
    shape: float,
    rate: float,
    counts: ArrayLike,
    *,
    exposure: ArrayLike | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw prior, scaled likelihood and posterior for counts."""
    step = GAMMA_POISSON.learn(shape, rate, counts, exposure)  # Gamma(s + Σ counts, r + Σ exposure)
    draw(densities.update(step), ax)


def summarize_gamma_poisson(
    shape: float,
    rate: float,
    counts: ArrayLike,
    *,
    exposure: ArrayLike | None = None,
    mass: float = 0.95,
) -> Summary:
    """The table of `summarize_beta_binomial`, for a rate."""
    return Summary(GAMMA_POISSON.learn(shape, rate, counts, exposure), mass)


def predict_gamma_poisson(
    shape: float,
    rate: float,
    counts: ArrayLike,
    *,
    exposure: ArrayLike | None = None,
    next_exposure: float = 1,
) -> Prediction:
    """The count in `next_exposure` further units, as a frozen SciPy negative binomial."""
    posterior = GAMMA_POISSON.learn(shape, rate, counts, exposure).posterior
    return GAMMA_POISSON.predict(posterior, validate.positive("next_exposure", next_exposure))


def explore_gamma(
    shape: float = 6, rate: float = 2, *, between: Range | None = None, presets: object = None
) -> Explorer:
    """Sliders for a Gamma prior."""
    from conjugacy.views.explorers import prior

    between = validate.span("between", between, Gamma.support)
    return prior.explorer(GAMMA_POISSON, Gamma.checked(shape, rate), between, presets)


def explore_gamma_poisson(
    shape: float = 6,
    rate: float = 2,
    counts: ArrayLike = (7, 4, 6, 5),
    *,
    exposure: ArrayLike | None = None,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders for a Gamma prior, the number of counts `n` (or their exposure) and their `total`."""
    from conjugacy.views.explorers import update

    prior, data = Gamma.checked(shape, rate), validate.counts(counts, exposure)
    return update.gamma_poisson(prior, data, exposure is not None, show, presets)


# For every pair.


def plot_prediction(
    prediction: Prediction | dict[str, Prediction],
    *,
    x_label: str | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw the result of a `predict_` function, or a dict of several by their labels."""
    draw(predictions.scene(prediction, x_label), ax)


def use_course_style() -> None:
    """Give your own matplotlib and PreliZ plots the size and colours of the helpers' plots."""
    from conjugacy.views import figures

    figures.use_style()
