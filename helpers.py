"""Plots, tables, explorers and answer checks for the course's notebooks.

Every helper takes plain numbers. Beta is (alpha, beta), Gamma is always (shape, rate), Normal is (mean, sd).
A missing count (None, NaN, pd.NA) is left out together with its exposure. Plots draw on `ax` if you give one.
Explorers reveal "prior", "data" and "posterior" up to `show`; `presets` maps a name to values of the controls.
"""

from __future__ import annotations

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any
import warnings

from conjugacy.files.columns import read_column as read_column
from conjugacy.files.columns import read_names as read_names
from conjugacy.maths import empirical, simulate, updates, validate
from conjugacy.maths.elicit import elicit
from conjugacy.maths.families import Beta, Gamma
from conjugacy.tutor.checking import check as check
from conjugacy.tutor.stories import use_story as use_story
from conjugacy.views import densities, groups, predictions
from conjugacy.views.scene import Range, Scene, next_style
from conjugacy.views.tables import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from conjugacy.views.live import Explorer

# PreliZ warns on import about an optional package that the course does not use.
warnings.filterwarnings("ignore", "PyMC not installed", UserWarning, "preliz")


def _view(name: str) -> ModuleType:
    """Figures and widgets are loaded on first use, to keep this import quick."""
    return import_module(f"conjugacy.views.{name}")


def _draw(scene: Scene, ax: Axes | None, figsize: Range | None = None) -> None:
    _view("figures").draw(scene, ax, figsize)


def use_course_style() -> None:
    """Give your own matplotlib and PreliZ plots the size and colours of the helpers' plots."""
    _view("figures").use_style()


def plot_beta(
    alpha: float, beta: float, *, ax: Axes | None = None, label: str | None = None, between: Range | None = None
) -> None:
    """Draw a Beta density. `between=(lower, upper)` shades that range and gives its probability."""
    between = validate.span("between", between, Beta.support)
    _draw(densities.single(Beta.checked(alpha, beta), label, between, style=next_style(ax)), ax)


def plot_gamma(
    shape: float, rate: float, *, ax: Axes | None = None, label: str | None = None, between: Range | None = None
) -> None:
    """Draw a Gamma density. `between=(lower, upper)` shades that range and gives its probability."""
    between = validate.span("between", between, Gamma.support)
    _draw(densities.single(Gamma.checked(shape, rate), label, between, style=next_style(ax)), ax)


def plot_beta_binomial(
    alpha: float, beta: float, n: int, k: int, figsize: Range = (13, 3), *, ax: Axes | None = None
) -> None:
    """Draw prior, scaled likelihood and posterior for k successes in n trials."""
    n, k = validate.trials(n, k)
    prior = Beta.checked(alpha, beta)
    likelihood = Beta.likelihood(k, n)  # π^k (1 − π)^(n − k), scaled to area 1: Beta(k + 1, n − k + 1)
    posterior = prior.update(k, n)  # Beta(alpha + k, beta + n − k)
    _draw(densities.update(prior, likelihood, posterior), ax, figsize)


def plot_gamma_poisson(
    shape: float, rate: float, counts: ArrayLike, *, exposure: ArrayLike | None = None, ax: Axes | None = None
) -> None:
    """Draw prior, scaled likelihood and posterior for counts, each seen in its exposure (1 by default)."""
    step = updates.gamma_poisson(shape, rate, counts, exposure)  # Gamma(shape + Σ counts, rate + Σ exposure)
    _draw(densities.update(step.prior, step.likelihood, step.posterior, missing=step.missing), ax)


def plot_normal_normal(mean: float, sd: float, sigma: float, n: int, y_bar: float, *, ax: Axes | None = None) -> None:
    """Draw prior, scaled likelihood and posterior for n measurements with mean y_bar and known error sigma."""
    step = updates.normal_normal(mean, sd, sigma, n, y_bar)  # precisions add: 1/sd² + n/sigma²
    _draw(densities.update(step.prior, step.likelihood, step.posterior), ax)


def plot_prediction(prediction: Any, *, x_label: str = "count", ax: Axes | None = None) -> None:
    """Draw the result of a `predict_` function, or a dict of several by their labels."""
    _draw(predictions.scene(prediction, x_label), ax)


def plot_shrinkage(fit: groups.Fit, *, x_label: str | None = None, ax: Axes | None = None) -> None:
    """Draw each group's raw value, shrunk estimate and interval; of many groups, 25 across the ranking."""
    _draw(groups.scene(groups.checked(fit), 25, x_label=x_label), ax)


def summarize_beta_binomial(alpha: float, beta: float, n: int, k: int, *, mass: float = 0.95) -> Summary:
    """A table of `.prior` and `.posterior`: .parameters, .mean, .median, .mode, .var, .sd, .interval, .hdi."""
    return Summary(updates.beta_binomial(alpha, beta, n, k), mass)


def summarize_gamma_poisson(
    shape: float, rate: float, counts: ArrayLike, *, exposure: ArrayLike | None = None, mass: float = 0.95
) -> Summary:
    """The table of `summarize_beta_binomial`, for a rate."""
    return Summary(updates.gamma_poisson(shape, rate, counts, exposure), mass)


def summarize_normal_normal(
    mean: float, sd: float, sigma: float, n: int, y_bar: float, *, mass: float = 0.95
) -> Summary:
    """The table of `summarize_beta_binomial`, for a mean."""
    return Summary(updates.normal_normal(mean, sd, sigma, n, y_bar), mass)


def predict_beta_binomial(alpha: float, beta: float, n: int, k: int, *, trials: int) -> Any:
    """The successes in `trials` further trials, as a frozen SciPy distribution (beta-binomial)."""
    return updates.beta_binomial(alpha, beta, n, k).posterior.predictive(validate.whole("trials", trials))


def predict_gamma_poisson(
    shape: float, rate: float, counts: ArrayLike, *, exposure: ArrayLike | None = None, next_exposure: float = 1
) -> Any:
    """The count in `next_exposure` further units, as a frozen SciPy distribution (negative binomial)."""
    posterior = updates.gamma_poisson(shape, rate, counts, exposure).posterior
    return posterior.predictive(validate.positive("next_exposure", next_exposure))


def elicit_beta(
    *,
    mean: float | None = None,
    var: float | None = None,
    mode: float | None = None,
    lower: float | None = None,
    upper: float | None = None,
    mass: float | None = None,
    quantiles: dict[float, float] | None = None,
) -> tuple[float, float]:
    """The (alpha, beta) that meet a statement. Of two solutions, the more concentrated.

    Examples
    --------
    >>> elicit_beta(mean=0.3, var=0.01)
    >>> elicit_beta(mean=0.3, lower=0.1, upper=0.5, mass=0.9)  # or mode=
    >>> elicit_beta(quantiles={0.5: 0.3, 0.9: 0.5})  # more than two are met by least squares
    """
    return elicit(Beta, mean=mean, var=var, mode=mode, lower=lower, upper=upper, mass=mass, quantiles=quantiles)


def elicit_gamma(
    *,
    mean: float | None = None,
    var: float | None = None,
    mode: float | None = None,
    lower: float | None = None,
    upper: float | None = None,
    mass: float | None = None,
    quantiles: dict[float, float] | None = None,
) -> tuple[float, float]:
    """The (shape, rate) that meet a statement, given as for `elicit_beta`."""
    return elicit(Gamma, mean=mean, var=var, mode=mode, lower=lower, upper=upper, mass=mass, quantiles=quantiles)


def simulate_posterior(
    shape: float, rate: float, counts: ArrayLike, *, draws: int = 10_000, match: str = "sorted", rng: Any = None
) -> validate.Array:
    """Draw rates from the prior, and return those whose simulated counts equal the real ones (maybe none).

    `match` is "ordered" (count by count), "sorted" (in any order) or "sum". `rng` is a seed or a generator.
    """
    return simulate.kept_rates(Gamma.checked(shape, rate), counts, draws, match, rng)


def fit_beta_binomial(n: ArrayLike, k: ArrayLike, *, names: Any = None) -> groups.Fit:
    """Fit a Beta prior to groups with k successes in n trials each, by marginal maximum likelihood.

    The result has `.parameters` (None if the groups show no spread) and `.estimates` (one a group).
    """
    return groups.Fit(empirical.fit(Beta, validate.grouped_trials(n, k)), names)


def fit_gamma_poisson(counts: ArrayLike, *, exposure: ArrayLike | None = None, names: Any = None) -> groups.Fit:
    """Fit a Gamma prior to groups with one count each; the result is like that of `fit_beta_binomial`."""
    return groups.Fit(empirical.fit(Gamma, validate.counts(counts, exposure)), names)


def explore_beta(alpha: float = 2, beta: float = 5, *, between: Range | None = None, presets: Any = None) -> Explorer:
    """Sliders for a Beta prior."""
    between = validate.span("between", between, Beta.support)
    return _view("explorers").one_prior(Beta.checked(alpha, beta), between, presets)


def explore_gamma(shape: float = 6, rate: float = 2, *, between: Range | None = None, presets: Any = None) -> Explorer:
    """Sliders for a Gamma prior."""
    between = validate.span("between", between, Gamma.support)
    return _view("explorers").one_prior(Gamma.checked(shape, rate), between, presets)


def explore_beta_binomial(
    alpha: float = 4,
    beta: float = 4,
    n: int = 20,
    k: int | None = None,
    *,
    show: str = "posterior",
    presets: Any = None,
) -> Explorer:
    """Sliders for a Beta prior and k successes in n trials. Left out, k is three quarters of n."""
    return _view("explorers").beta_binomial(alpha, beta, n, k, show, presets)


def explore_gamma_poisson(
    shape: float = 6,
    rate: float = 2,
    counts: ArrayLike = (7, 4, 6, 5),
    *,
    exposure: ArrayLike | None = None,
    show: str = "posterior",
    presets: Any = None,
) -> Explorer:
    """Sliders for a Gamma prior, the number of counts `n` (or their exposure) and their `total`."""
    return _view("explorers").gamma_poisson(shape, rate, counts, exposure, show, presets)


def explore_normal_normal(
    mean: float = 0,
    sd: float = 1,
    sigma: float = 2,
    n: int = 5,
    y_bar: float = 2,
    *,
    show: str = "posterior",
    presets: Any = None,
) -> Explorer:
    """Sliders for a Normal prior and n measurements with mean y_bar and known error sigma."""
    return _view("explorers").normal_normal(mean, sd, sigma, n, y_bar, show, presets)


def explore_opinions(
    alpha: float = 4,
    beta: float = 16,
    n: int = 12,
    k: int | None = None,
    *,
    other_alpha: float = 12,
    other_beta: float = 6,
    names: tuple[str, str] = ("Ada", "Ben"),
    show: str = "posterior",
    presets: Any = None,
) -> Explorer:
    """Two people with different Beta priors see the same k successes in n trials."""
    other = Beta(validate.positive("other_alpha", other_alpha), validate.positive("other_beta", other_beta))
    return _view("explorers").opinions(Beta.checked(alpha, beta), other, n, k, names, show, presets)


def explore_coin(pi: float = 0.7, n: int = 0, *, seed: int = 1) -> Explorer:
    """Toss a coin whose chance of heads is pi, and watch four priors race towards the truth."""
    return _view("explorers").coin(pi, n, seed)


def explore_shrinkage(fit: groups.Fit | None = None) -> Explorer:
    """Sliders for the prior that the groups of a fit share; without a fit, simulated groups."""
    return _view("explorers").shrinkage(fit)
