"""Mixtures of Betas against quadrature and mpmath, and their pictures."""

import itertools
import re
from xml.etree import ElementTree

import helpers as h
from matplotlib.figure import Figure
import mpmath
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

from conjugacy.views import svg

from .test_explorers import assert_sound, dials, picture

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
WEIGHTS, PRIORS = [0.7, 0.2, 0.1], [(60, 60), (2, 9), (1, 1)]


def density(weights, priors, x):
    return sum(w * stats.beta.pdf(x, *prior) for w, prior in zip(weights, priors, strict=True))


def prior_of(weights, priors, mass=0.95):
    return h.summarize_beta_mixture(weights, priors, 0, 0, mass=mass).prior


def integral(function, end=1):
    """Of a function times the prior and the likelihood of 2 successes in 12 trials."""

    def integrand(x):
        return function(x) * density(WEIGHTS, PRIORS, x) * stats.binom.pmf(2, 12, x)

    return integrate.fixed_quad(integrand, 0, end, n=200)[0]


def test_the_posterior_agrees_with_quadrature():
    posterior = h.summarize_beta_mixture(WEIGHTS, PRIORS, 12, 2).posterior
    evidence = integral(np.ones_like)
    assert posterior.parameters == ((62, 70), (4, 19), (3, 11))
    assert posterior.mean == approx(integral(lambda x: x) / evidence)
    assert posterior.var == approx(integral(lambda x: (x - posterior.mean) ** 2) / evidence)
    assert integral(np.ones_like, posterior.interval[1]) / evidence == approx(0.975)
    assert posterior.sf(posterior.median) == approx(0.5)
    x = np.linspace(0, 1, 100_001)
    assert posterior.mode == approx(
        x[density(posterior.weights, posterior.parameters, x).argmax()], abs=1e-5
    )
    assert stats.kstest(posterior.rvs(20_000, rng=1), posterior.cdf).pvalue > 0.001


def test_the_prediction_agrees_with_quadrature():
    prediction = h.predict_beta_mixture(WEIGHTS, PRIORS, 12, 2, trials=9)
    joint = [integral(lambda x, k=k: stats.binom.pmf(k, 9, x)) for k in range(10)]
    exact = stats.rv_discrete(values=(range(10), joint / np.sum(joint)))
    for method in ("pmf", "logpmf", "cdf", "sf"):
        assert getattr(prediction, method)(range(10)) == approx(getattr(exact, method)(range(10)))
    assert (prediction.mean(), prediction.var()) == approx((exact.mean(), exact.var()))
    assert prediction.interval(0.8) == exact.interval(0.8)
    assert prediction.isf(0.2) == exact.ppf(0.8)
    assert prediction.rvs(20_000, random_state=1).mean() == approx(exact.mean(), abs=0.05)
    assert prediction.rvs(random_state=1) in range(10)


@pytest.mark.parametrize(
    ("n", "k"), [(10, 0), (10**6, 480_000), (10**12, 48 * 10**10), (10**12, 0)]
)
def test_the_weights_agree_with_mpmath(n, k):
    with mpmath.workdps(50):
        evidence = [mpmath.beta(a + k, b + n - k) / mpmath.beta(a, b) for a, b in PRIORS]
        products = np.multiply(WEIGHTS, evidence)
        exact = (products / products.sum()).astype(float)
    assert h.summarize_beta_mixture(WEIGHTS, PRIORS, n, k).weights == approx(exact, rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("weights", "priors", "pieces"),
    [
        ([0.5, 0.5], [(20, 80), (80, 30)], 2),
        ([0.3, 0.3, 0.4], [(10, 190), (300, 300), (190, 10)], 3),
        ([0.99, 0.01], [(20, 80), (80, 30)], 1),
        ([0.99, 0.01], [(20, 80), (8e9, 2e9)], 2),
        ([0.5, 0.5], [(5, 9), (7, 7)], 1),
    ],
)
def test_the_densest_region_holds_its_mass_between_ends_of_one_height(weights, priors, pieces):
    prior = prior_of(weights, priors)
    ends = np.array(prior.hdi)
    assert len(ends) == pieces
    assert np.diff(prior.cdf(ends)).sum() == approx(0.95, abs=1e-9)
    heights = density(weights, priors, ends.ravel())
    assert heights == approx(heights[0], rel=1e-3)
    assert density(weights, priors, ends.mean(axis=1)).min() > heights[0]


def test_flat_stretches_poles_and_equal_peaks():
    spike_on_flat = prior_of([0.5, 0.5], [(500, 500), (1, 1)])
    assert np.ravel(spike_on_flat.hdi) == approx([0.05, 0.95])
    with_poles = prior_of([0.5, 0.5], [(500, 500), (0.5, 0.5)], mass=0.7)
    assert len(with_poles.hdi) == 3
    assert np.diff(with_poles.cdf(with_poles.hdi)).sum() == approx(0.7)
    assert with_poles.mode is None
    assert prior_of([0.5, 0.5], [(2, 8), (8, 2)]).mode is None
    flat_in_sum = prior_of([0.5, 0.5], [(2, 1), (1, 2)])
    assert flat_in_sum.mode is None
    assert np.ravel(flat_in_sum.hdi) == approx([0.025, 0.975])


def test_extreme_components_are_summarised():
    for alpha, beta in itertools.product([1e-12, 1, 1e12], repeat=2):
        summary = h.summarize_beta_mixture([0.5, 0.5], [(alpha, beta), (3, 2)], 1e12, 7)
        assert not re.search("nan|inf|undefined", repr(summary))
        assert sum(summary.weights) == approx(1)


@pytest.mark.parametrize("size", [1e3, 1e7, 1e12])
def test_a_narrow_component_is_never_missed(size):
    weights, priors = [0.9, 0.1], [(2, 2), (0.3137 * size, 0.6863 * size)]
    ax = Figure().add_subplot()
    h.plot_beta_mixture(weights, priors, 0, 0, ax=ax)
    x, y = ax.lines[-1].get_data()
    assert np.trapezoid(y, x) == approx(1, abs=2e-3)
    assert ax.get_ylim()[1] < 50  # so the broad component is in sight too

    page = ElementTree.fromstring(
        f"<div>{picture(h.explore_beta_mixture(weights, priors, 0))}</div>"
    )
    plot = page.find("{*}svg/{*}svg")
    across, down = np.array(plot[-1].get("d")[1:].split(), dtype=float).reshape(-1, 2).T
    assert across[down.argmin()] / svg.ACROSS == approx(0.3137, abs=0.002)

    ax = Figure().add_subplot()
    h.plot_prediction(h.predict_beta_mixture(weights, priors, 0, 0, trials=10**9), ax=ax)
    x, y = ax.lines[0].get_data()
    assert np.trapezoid(y, x) == approx(1, abs=2e-3)


def test_the_weight_sliders_keep_their_sum():
    explorer = h.explore_beta_mixture(WEIGHTS, PRIORS, show="prior")
    dials(explorer)["weight_2"].slider.value = 0.6
    assert_sound(explorer)
    assert "40% on Beta(60, 60) and 60% on Beta(2, 9) and 0% on" in picture(explorer)
    assert "osterior" not in picture(explorer)


@pytest.mark.parametrize(
    ("weights", "priors", "cause"),
    [
        ([0.9, 0.2], [(1, 1), (2, 2)], "add up to 1.1"),
        ([1.5, -0.5], [(1, 1), (2, 2)], r"weights\[0\]"),
        ([1], [(1, 1), (2, 2)], "each of the 2 priors"),
        ([0.5, 0.5], (1, 1), "pairs"),
        ([0.5, 0.5], [(1, 1), (2, 0)], r"beta in priors\[1\]"),
    ],
)
def test_bad_input_names_its_cause(weights, priors, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        h.summarize_beta_mixture(weights, priors, 10, 3)
