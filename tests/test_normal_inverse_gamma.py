"""Unknown mean and variance, against a grid, mpmath and simulation."""

import itertools
import math
import re

import helpers as h
import ipywidgets as widgets
from matplotlib.figure import Figure
from matplotlib.path import Path
import mpmath as mp
import numpy as np
import pytest
from scipy import stats

from conjugacy.maths.heavy_tails import ScaledInverseChi, StudentT
from conjugacy.maths.mean_and_spread import NormalInverseGamma

from .test_explorers import assert_sound, click, dials, parts, picture

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
summarize = h.summarize_normal_inverse_gamma
PRIOR = (10, 2, 4, 7)


def on_a_grid(prior, readings):
    """μ, σ and the posterior mass of each cell, from the raw readings and no update rule."""
    mean, kappa, var, nu = prior
    mu = np.linspace(-40, 60, 1201)[:, None]
    sigma = np.geomspace(0.2, 60, 500)
    precision = sigma**-2
    logs = stats.gamma.logpdf(precision, nu / 2, scale=2 / (nu * var)) + np.log(precision)
    logs = logs + stats.norm.logpdf(mu, mean, sigma / kappa**0.5)
    logs = logs + sum(stats.norm.logpdf(y, mu, sigma) for y in readings)
    return mu, sigma, np.exp(logs) / np.exp(logs).sum()


@pytest.mark.parametrize("readings", [[], [15.0], [12.1, 16.3, 13.2, 14.9], [3.0, 3.0]])
def test_the_posterior_and_the_prediction_are_those_of_a_grid(readings):
    n = len(readings)
    data = n, np.mean(readings) if n else None, np.std(readings, ddof=1) if n > 1 else math.nan
    posterior = summarize(*PRIOR, *data).posterior
    mu, sigma, mass = on_a_grid(PRIOR, readings)
    for values, described in ((mu, posterior.mu), (sigma, posterior.sigma)):
        mean = (values * mass).sum()
        assert described.mean == pytest.approx(mean, rel=1e-4)
        assert described.var == pytest.approx(((values - mean) ** 2 * mass).sum(), rel=1e-3)
    next_below_9 = (stats.norm.cdf(9, mu, sigma) * mass).sum()
    prediction = h.predict_normal_inverse_gamma(*PRIOR, *data)
    assert prediction.cdf(9) == pytest.approx(next_below_9, rel=1e-4)


def test_one_reading_at_a_time_gives_the_same():
    readings = np.random.default_rng(1).normal(3, 2, 9)
    belief = PRIOR
    for y in readings:
        belief = summarize(*belief, 1, y, None).posterior.parameters
    at_once = summarize(*PRIOR, 9, readings.mean(), readings.std(ddof=1))
    assert belief == pytest.approx(at_once.posterior.parameters)


def t_below(df, t):
    """For a negative t."""
    return mp.betainc(df / 2, 0.5, 0, df / (df + mp.mpf(t) ** 2), regularized=True) / 2


@pytest.mark.parametrize("df", [0.02, 0.1, 0.5, 1, 2, 2.5, 30, 400])
def test_the_marginals_against_mpmath(df):
    mu, sigma = StudentT(df, 3, 2), ScaledInverseChi(df, 2)

    def sigma_below(x):
        return mp.gammainc(df / 2, 2 * df / mp.mpf(x) ** 2, regularized=True)

    with mp.workdps(40):
        for p in (0.025, 0.3, 0.49):
            assert float(t_below(df, (mu.ppf(p) - 3) / 2)) == pytest.approx(p, rel=1e-8)
            assert mu.sf(mu.ppf(1 - p)) == pytest.approx(p, rel=1e-8)
            assert float(sigma_below(sigma.ppf(1 - p))) == pytest.approx(1 - p, rel=1e-8)
        assert mu.pdf(1.0) == pytest.approx(float(mp.diff(lambda t: t_below(df, t), -1)) / 2)
        assert sigma.pdf(2.1) == pytest.approx(float(mp.diff(sigma_below, 2.1)))
    ((lower, upper),) = sigma.hdi(0.9)
    assert sigma.mass(lower, upper) == pytest.approx(0.9)
    assert sigma.pdf(lower) == pytest.approx(sigma.pdf(upper), rel=1e-5, abs=1e-10)
    assert sigma.pdf(sigma.mode) > sigma.pdf(sigma.mode * np.array([0.999, 1.001])).max()


@pytest.mark.parametrize("df", [2.01, 7, 201, 203, 1e6, 1e12])
def test_the_moments_of_sigma_keep_their_digits(df):
    with mp.workdps(60):
        nu = mp.mpf(df)
        mean = mp.sqrt(nu / 2) * mp.gamma((nu - 1) / 2) / mp.gamma(nu / 2)
        exact = float(mean), float(nu / (nu - 2) - mean**2)
    sigma = ScaledInverseChi(df, 1)
    assert (sigma.mean, sigma.var) == pytest.approx(exact, rel=1e-9, abs=0)


def test_a_trillion_readings():
    posterior = summarize(*PRIOR, 10**12, 13, 2).posterior
    z = stats.norm.ppf([0.025, 0.975])
    assert (np.array(posterior.mu.interval) - 13) / 2e-6 == pytest.approx(z, rel=1e-4)
    for ends in (posterior.sigma.interval, posterior.sigma.hdi[0]):
        assert (np.array(ends) - 2) / (2e-6 / 2**0.5) == pytest.approx(z, rel=1e-3)


@pytest.mark.parametrize("nu", [1e-12, 0.002, 0.05, 1, 2])
def test_missing_moments_are_said_in_words(nu):
    summary = summarize(0, 1, 1, nu, 0, None, None)
    assert "too heavy" in repr(summary) and not re.search(r"\b(nan|inf)\b|\d{17}", repr(summary))
    assert summary.prior.mu.median == 0 and not math.isfinite(summary.prior.mu.sd)
    assert math.isnan(summary.prior.mu.mean) == (nu <= 1)
    assert summary.prior.sigma.pdf(0) == summary.prior.sigma.cdf(0) == 0


@pytest.mark.parametrize("nu", [0.3, 3, 40, 1e12])
@pytest.mark.parametrize("mass", [0.5, 0.95])
def test_an_outline_holds_its_share_of_the_joint_draws(nu, mass):
    draws = summarize(1, 3, 2, nu, 0, 0, 0).prior.rvs(40_000, rng=2)
    mu, sigma = NormalInverseGamma(1, 3, 2, nu).outline(mass, highest_sigma=1e100)
    inside = Path(np.column_stack([mu, sigma])).contains_points(draws)
    assert inside.mean() == pytest.approx(mass, abs=0.008)


@pytest.mark.parametrize("view", ["joint", "mu", "sigma"])
def test_heavy_tails_and_huge_samples_leave_the_peak_in_sight(view):
    for nu, n in itertools.product([1e-12, 0.002, 0.5, 2.001], [0, 1, 2, 10**12]):
        scene = h.explore_normal_inverse_gamma(10, 1, 4, nu, n, 13, 1.5, view=view).frame.scene
        line = next(layer for layer in scene.layers if layer.label.startswith("posterior"))
        high = line.x if view == "joint" else line.x[line.y > line.y.max() / 2]
        assert np.ptp(high) > 0.02 * np.ptp(scene.x_range), (nu, n)
    ax = Figure().add_subplot()
    h.plot_normal_inverse_gamma(*PRIOR, 4, 13, 1.5, view=view, ax=ax)
    assert ax.get_xlabel() == ("sd σ" if view == "sigma" else "mean μ")


def test_the_explorer_shows_both_traps_and_resets_its_view():
    explorer = h.explore_normal_inverse_gamma(0, 1, 1, 1, n=3, y_bar=0, s=1)
    first = picture(explorer)
    assert "0% from the gap" in first
    dials(explorer)["mean"].box.value = "2"  # the squares are 1, 2 and 3
    assert "50% from the gap" in picture(explorer)
    stages, views = parts(explorer, widgets.ToggleButtons)
    views.value = "μ"
    held = 1 - 2 * stats.t.sf(1.96 / 1.5**0.5, 4)
    assert f"holds {held:.0%} of" in picture(explorer)
    for stages.value, views.index in itertools.product(["prior", "data"], range(3)):
        assert_sound(explorer)
        assert "osterior" not in picture(explorer)
    click(explorer, "Reset")
    assert picture(explorer) == first and views.index == 0


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
        ((0, 0, 1, 1, 3, 0, 1), "kappa"),
        ((0, 1, 1, -1, 3, 0, 1), "nu"),
        ((0, 1, 1, 1, 3, 0, -1), "s"),
        ((0, 1, 1, 1, 2, 0, math.nan), "s"),
        ((0, 1, 1, 1, 1, math.nan, 0), "y_bar"),
    ],
)
def test_bad_input_is_named(arguments, culprit):
    with pytest.raises(ValueError, match=f"^{culprit} must"):
        summarize(*arguments)
