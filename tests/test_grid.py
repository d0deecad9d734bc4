"""`update_on_grid` against closed forms, quadrature and mpmath."""

import math

import helpers
from helpers import update_on_grid
import matplotlib.pyplot as plt
import mpmath
import numpy as np
import preliz as pz
import pytest
from scipy import special, stats

from conjugacy.tutor import curves

LEVELS = np.array([0.001, 0.025, 0.3, 0.5, 0.8, 0.975, 0.999])
COUNTS = np.array([3, 0, 2, 5, 1, 2, 4])
SIZES = np.array([3.1, 7.4, 5.2, 0.9])
POSITIVE, REAL = (0, np.inf), (-np.inf, np.inf)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def gamma(shape, rate):
    return stats.gamma(shape, scale=1 / rate)


def binomial(k, n):
    return {"log_likelihood": lambda p: special.xlogy(k, p) + special.xlog1py(n - k, -p)}


def plain(function, **more):
    return {"likelihood": function, **more}


def logged(function, **more):
    return {"log_likelihood": function, **more}


CLOSED_FORMS = {
    "kernel": (pz.Beta(2, 3), plain(lambda p: p**4 * (1 - p) ** 9), stats.beta(6, 12)),
    "math": (pz.Gamma(2, 1), plain(lambda x: x**7 * math.exp(-3 * x)), gamma(9, 4)),
    "np.prod": (
        gamma(2, 1),
        plain(lambda x: np.prod(stats.poisson.pmf(COUNTS, x))),
        gamma(19, 8),
    ),
    "np.sum of one": (
        gamma(2, 1),
        logged(lambda x: np.sum(np.array([3]) * np.log(x)) - x),
        gamma(5, 2),
    ),
    "if": (
        pz.Pareto(2, 5),
        plain(lambda x: x**-4 if x >= 7.4 else 0),
        stats.pareto(6, scale=7.4),
    ),
    "uniform pdf": (
        stats.pareto(2, scale=9),
        plain(lambda x: np.prod(stats.uniform.pdf(SIZES, 0, x))),
        stats.pareto(6, scale=9),
    ),
    "np.all": (
        pz.Pareto(2, 5),
        plain(lambda x: np.all(x >= 7.4) / x**4),
        stats.pareto(6, scale=7.4),
    ),
    "steep edge": (
        pz.Pareto(2, 5),
        logged(lambda x: -1e6 * math.log(x) if x >= 7.4 else -math.inf),
        stats.pareto(1e6 + 2, scale=7.4),
    ),
    "two edges": (
        lambda x: 1,
        plain(lambda x: 1.0 if 41.2 < x < 41.3 else 0.0, support=REAL),
        stats.uniform(41.2, 0.1),
    ),
    "n = 1e9": (pz.Beta(2, 2), binomial(3e8, 1e9), stats.beta(3e8 + 2, 7e8 + 2)),
    "n = 1e9, no logs": (
        pz.Beta(2, 2),
        plain(lambda p: stats.binom.pmf(3e8, 1e9, p)),
        stats.beta(3e8 + 2, 7e8 + 2),
    ),
    "none in 1e9": (pz.Beta(1, 1), binomial(0, 1e9), stats.beta(1, 1e9 + 1)),
    "all in 1e9": (pz.Beta(1, 1), binomial(1e9, 1e9), stats.beta(1e9 + 1, 1)),
    "far tail": (
        pz.Normal(0, 1),
        logged(lambda mu: -50 * (mu - 1010) ** 2),
        stats.norm(1000, 101**-0.5),
    ),
    "new style": (
        stats.Normal(mu=1, sigma=2),
        plain(lambda mu: np.exp(-((mu - 3) ** 2) / 8)),
        stats.norm(2, 2**0.5),
    ),
    "pole at 0": (pz.Beta(0.5, 0.5), binomial(0, 10), stats.beta(0.5, 10.5)),
    "pole at 1": (pz.Beta(0.3, 0.3), binomial(4, 4), stats.beta(4.3, 0.3)),
    "vague": (pz.Gamma(0.001, 0.001), plain(lambda x: x**3 * np.exp(-x)), gamma(3.001, 1.001)),
    "vague, no events": (pz.Gamma(0.02, 0.001), plain(lambda x: np.exp(-x)), gamma(0.02, 1.001)),
    "tiny rate": (pz.Gamma(2, 1), logged(lambda x: 5 * np.log(x) - 1e12 * x), gamma(7, 1e12 + 1)),
    "variance": (
        pz.InverseGamma(1, 2),
        plain(lambda v: v**-1.5 * math.exp(-4 / v)),
        stats.invgamma(2.5, scale=6),
    ),
    "no variance": (pz.Pareto(0.5, 1), plain(lambda x: 1 / x), stats.pareto(1.5)),
    "no mean": (pz.Pareto(0.2, 1), plain(lambda x: x**-0.3), stats.pareto(0.5)),
    "Jeffreys": (
        lambda x: x**-0.5,
        plain(lambda x: x**4 * np.exp(-2 * x), support=POSITIVE),
        gamma(4.5, 2),
    ),
    "flat, t": (lambda x: 1, plain(lambda x: stats.t.pdf(50 - x, 3), support=REAL), stats.t(3, 50)),
    "negative": (
        lambda x: 1,
        plain(lambda x: np.exp(2 * x), support=(-np.inf, 3)),
        stats.weibull_max(1, 3, 0.5),
    ),
    "ours": (
        helpers.summarize_beta_binomial(2, 2, 10, 3).posterior,
        binomial(1, 4),
        stats.beta(6, 12),
    ),
}


@pytest.mark.parametrize(("prior", "model", "exact"), CLOSED_FORMS.values(), ids=CLOSED_FORMS)
def test_closed_forms(prior, model, exact):
    found = update_on_grid(prior, **model).posterior
    x = exact.ppf(LEVELS)
    assert found.cdf(x) == pytest.approx(exact.cdf(x), abs=3e-6)
    assert found.sf(x) == pytest.approx(exact.sf(x), abs=3e-6)
    assert exact.cdf(found.ppf(LEVELS)) == pytest.approx(LEVELS, abs=3e-6)
    assert found.pdf(x) == pytest.approx(exact.pdf(x), rel=1e-3)
    assert found.mean == pytest.approx(exact.mean(), rel=2e-5, abs=0)
    assert found.sd == pytest.approx(exact.std(), rel=2e-4, abs=0)
    assert sum(exact.cdf(b) - exact.cdf(a) for a, b in found.hdi) == pytest.approx(0.95, abs=1e-5)


@pytest.mark.parametrize(("prior", "model", "exact"), CLOSED_FORMS.values(), ids=CLOSED_FORMS)
def test_no_right_derivation_is_called_wrong(prior, model, exact):
    assert helpers.check_update(prior, posterior=exact, **model).status == "correct"


@pytest.mark.parametrize(
    ("a", "b", "k", "n"),
    [(2, 3, 4, 13), (1, 1, 0, 9), (1, 1, 9, 9), (0.5, 0.5, 0, 3), (1, 1, 0, 0)],
)
def test_mode_and_region_match_the_pair(a, b, k, n):
    found = update_on_grid(pz.Beta(a, b), **binomial(k, n), mass=0.9).posterior
    exact = helpers.summarize_beta_binomial(a, b, n, k, mass=0.9).posterior
    assert found.mode == pytest.approx(exact.mode, abs=1e-5)
    assert np.array(found.hdi) == pytest.approx(np.array(exact.hdi), abs=1e-5)
    assert found.pdf([0, 1]) == pytest.approx(exact.pdf([0, 1]), rel=1e-4)


def test_a_moving_edge_is_the_mode_and_has_a_density():
    found = update_on_grid(pz.Pareto(2, 5), lambda x: x**-4 if x >= 7.4 else 0).posterior
    assert found.mode == pytest.approx(7.4, rel=1e-8)
    assert found.pdf([7.39, 7.4]) == pytest.approx([0, 6 / 7.4], rel=1e-5)
    assert found.rvs(1000, rng=1).min() >= 7.4


def test_two_peaks_against_mpmath():
    def likelihood(x):
        return 1 / ((1 + (x + 20) ** 2) * (1 + (x - 25) ** 2))

    def integral(weight, end=mpmath.inf):
        cuts = [cut for cut in (-mpmath.inf, -20, 0, 25) if cut < end]
        return mpmath.quad(
            lambda x: weight(x) * mpmath.npdf(x, 0, 30) * likelihood(x), [*cuts, end]
        )

    summary = update_on_grid(pz.Normal(0, 30), likelihood, mass=0.8)
    area = integral(lambda x: 1)
    assert summary.log_evidence == pytest.approx(float(mpmath.log(area)), abs=1e-5)
    assert summary.posterior.mean == pytest.approx(float(integral(lambda x: x) / area), abs=1e-4)
    assert summary.posterior.cdf(0) == pytest.approx(float(integral(lambda x: 1, 0) / area), 1e-5)
    assert len(summary.posterior.hdi) == 2


def test_two_narrow_peaks_are_both_found():
    def log_likelihood(x):
        return -1e8 * (math.fabs(x) - 3) ** 2

    found = update_on_grid(pz.Normal(1, 2), log_likelihood=log_likelihood).posterior
    assert found.sf(0) == pytest.approx(special.expit(1.5), abs=1e-5)


def bell(x, mean, sd):
    return np.exp(-0.5 * ((x - mean) / sd) ** 2) / sd


@pytest.mark.parametrize("centre", [2.5, 37, 100, 500])
@pytest.mark.parametrize(("spike", "exp"), [(0.01, np.exp), (0.01, math.exp), (0.003, math.exp)])
def test_a_spike_in_a_prior_that_is_a_function(centre, spike, exp):
    def prior(mu):
        return bell(mu, centre, spike) + bell(mu, centre, 10)

    def likelihood(mu):
        return exp(-((mu - centre - 4) ** 2) / 50)

    sds = np.array([spike, 10])
    weights = bell(4, 0, np.hypot(sds, 5))
    var = 1 / (sds**-2 + 1 / 25)
    exact = np.average(stats.norm.cdf(0.1, var * 4 / 25, var**0.5), weights=weights)
    found = update_on_grid(prior, likelihood, support=REAL).posterior
    assert found.cdf(centre + 0.1) == pytest.approx(exact, abs=1e-5)

    slab_alone = stats.norm(centre + var[1] * 4 / 25, var[1] ** 0.5)
    assert helpers.check_update(prior, likelihood, slab_alone, support=REAL).status == "not yet"


@pytest.mark.parametrize("readings", [(961, 1012), (983, 1040), (1003, 1077)])
def test_readings_that_may_be_outliers_each_have_their_peak(readings):
    def likelihood(mu):
        y = np.array(readings)
        return np.prod(0.9 * bell(y, mu, 0.3) + 0.1 * bell(y, mu, 50))

    x = np.linspace(700, 1300, 60_001)
    heights = np.prod([0.9 * bell(y, x, 0.3) + 0.1 * bell(y, x, 50) for y in readings], axis=0)
    exact = np.average(x, weights=heights * bell(x, 0, 1000))
    found = update_on_grid(pz.Normal(0, 1000), likelihood).posterior
    assert found.mean == pytest.approx(exact, abs=1e-3)


def test_a_light_and_very_narrow_part_of_our_own_mixture():
    model = [0.05, 0.95], [(3.7e9, 6.3e9), (1, 1)]
    prior = helpers.summarize_beta_mixture(*model, n=0, k=0).prior
    exact = helpers.summarize_beta_mixture(*model, n=30, k=12).posterior
    found = update_on_grid(prior, **binomial(12, 30)).posterior
    assert found.cdf(0.371) == pytest.approx(exact.cdf(0.371), abs=1e-5)


def test_a_fourth_difference_that_vanishes_by_chance_settles_nothing():
    readings = np.array([125.24597325988347, 138.7533143181915])
    found = update_on_grid(
        lambda x: 1, lambda x: np.prod(1 / (1 + (readings - x) ** 2)), support=REAL
    ).posterior
    distances = np.linspace(0, 8, 17)
    below, above = found.cdf(readings.mean() - distances), found.sf(readings.mean() + distances)
    assert below == pytest.approx(above, abs=3e-6)


def test_a_pole_inside_the_range():
    found = update_on_grid(pz.Beta(1, 1), lambda p: abs(p - 0.5) ** -0.5).posterior
    assert found.cdf(0.625) == pytest.approx(0.75, abs=1e-5)


def test_a_posterior_can_be_the_next_prior():
    first = update_on_grid(pz.Beta(2, 2), **binomial(3, 10)).posterior
    second = update_on_grid(first, **binomial(9, 10)).posterior
    assert second.interval == pytest.approx(stats.beta(14, 10).interval(0.95), abs=1e-5)


def test_data_may_not_lead_where_an_earlier_grid_was_coarse():
    first = update_on_grid(pz.Beta(2, 2), **binomial(300, 1000)).posterior
    with pytest.raises(ValueError, match="start from the first prior"):
        update_on_grid(first, **binomial(900, 1000))


def test_rounding_in_the_likelihood_splits_no_peak():
    found = update_on_grid(
        pz.Beta(1, 1), log_likelihood=lambda p: stats.binom.logpmf(3e11, 1e12, p)
    )
    assert found.posterior.mode == pytest.approx(0.3, abs=1e-7)


def test_an_improper_prior_has_no_column_and_no_evidence():
    summary = update_on_grid(lambda x: 1 / x, lambda x: x**3 * np.exp(-x), support=POSITIVE)
    assert (summary.prior, summary.log_evidence) == (None, None)
    assert "improper" in repr(summary)


def test_it_draws_both_curves():
    _, ax = plt.subplots()
    update_on_grid(pz.Beta(2, 3), **binomial(4, 13), ax=ax)
    prior, posterior = ax.lines
    assert (prior.get_label(), posterior.get_label()) == ("prior", "posterior")
    x, y = posterior.get_data()
    assert y == pytest.approx(stats.beta(6, 12).pdf(x), abs=1e-4)


MANY = np.tile(COUNTS, 100)
REFUSED = [
    (pz.Gamma(2, 1), plain(lambda x: np.prod(x**MANY * np.exp(-x) / 9)), "underflows"),
    (pz.Beta(1, 1), plain(lambda p: p**900 * (1 - p) ** 1100), "underflows"),
    (pz.Beta(1, 1), plain(lambda p: p**505 * (1 - p) ** 505), "underflows"),
    (pz.Normal(0, 0.1), plain(lambda x: np.exp(-((x - 50) ** 2))), "underflows"),
    (pz.Gamma(2, 1), plain(lambda x: x**740 * math.exp(-400 * x)), "underflow"),
    (pz.Beta(1, 1), logged(lambda p: np.log(p**535 * (1 - p) ** 535)), "underflow"),
    (pz.Gamma(2, 1), plain(lambda x: x**300 * np.exp(-20 * x)), "overflows"),
    (pz.Beta(1, 1), plain(lambda p: math.comb(4000, 2000) * p), "overflows"),
    (pz.Beta(1, 1), plain(lambda p: 3 * np.log(p)), "log_likelihood="),
    (pz.Gamma(2, 1), plain(lambda x: 90 * np.log(x) - 9 * x), "log_likelihood="),
    (pz.Beta(1, 1), logged(lambda p: p**3 * (1 - p) ** 7), "likelihood itself"),
    (pz.Gamma(2, 1), plain(lambda x: stats.poisson.pmf(COUNTS, x)), "np.prod"),
    (pz.Gamma(2, 1), plain(lambda x: x * math.nan), "missing value"),
    (pz.Normal(0, 1), plain(lambda x: math.sqrt(x + 1) + 1), "ValueError"),
    (pz.Beta(1, 1), plain(lambda p: p ^ 2), r"\*\*"),
    (pz.Beta(1, 1), plain(lambda p: None), "return"),
    (pz.Beta(1, 1), plain(0.3), "must be a function"),
    (pz.Beta(1, 1), {}, "either"),
    (pz.Beta(1, 1), plain(lambda p: 1 / p), "improper"),
    (pz.Beta(1, 1), plain(lambda p: 1 / abs(p - 0.3)), "improper"),
    (lambda p: 1 / (p * (1 - p)), plain(lambda p: p**5, support=(0, 1)), "improper"),
    (lambda x: 1, plain(special.expit, support=REAL), "improper"),
    (lambda x: 1, plain(lambda x: 1 / x if x > 3 else 0, support=POSITIVE), "improper"),
    (lambda x: 1, plain(np.exp), "support="),
    (stats.laplace(), logged(lambda x: -100 * (x - 2000) ** 2), "prior's tail"),
    (pz.Normal(0, 0.001), logged(lambda x: np.log(np.exp(-((x - 50) ** 2)))), "underflows"),
    (helpers.summarize_beta_binomial(1, 1, 3, 2), plain(np.exp), "whole summary"),
    (pz.Poisson(3), plain(np.exp), "discrete"),
    (stats.binom(3, 0.5), plain(np.exp), "discrete"),
    (stats.gamma(-1), plain(np.exp), "impossible"),
    (pz.Beta(), plain(np.exp), "lacks a parameter"),
    ((2, 3), plain(np.exp), "must be a distribution"),
]


@pytest.mark.parametrize(("prior", "model", "cause"), REFUSED)
def test_what_cannot_be_trusted_is_refused(prior, model, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        update_on_grid(prior, **model)


# Each density at one point, by hand, since PreliZ would compile for a minute to give them.
ROOT = math.sqrt(2 * math.pi)
PRELIZ = [
    (pz.BetaPrime(2, 3), 2, 12 * 2 / 3**5),
    (pz.BetaScaled(2, 3, 1, 5), 2, 12 * 0.25 * 0.75**2 / 4),
    (pz.Cauchy(1, 2), 3, 1 / (4 * math.pi)),
    (pz.Gumbel(1, 2), 3, math.exp(-1 - math.exp(-1)) / 2),
    (pz.HalfCauchy(2), 2, 1 / (2 * math.pi)),
    (pz.HalfNormal(tau=0.25), 2, math.exp(-0.5) / ROOT),
    (pz.InverseGamma(3, 2), 2, 4 / 2**4 * math.exp(-1)),
    (pz.Laplace(1, 2), 3, math.exp(-1) / 4),
    (pz.LogLogistic(2, 3), 4, 1.5 * 4 / 81),
    (pz.LogNormal(1, 2), 1, math.exp(-1 / 8) / (2 * ROOT)),
    (pz.Logistic(1, 2), 1, 1 / 8),
    (pz.LogitNormal(1, 2), 0.5, 4 * math.exp(-1 / 8) / (2 * ROOT)),
    (pz.SkewNormal(1, 2, 3), 3, math.exp(-0.5) / ROOT * special.ndtr(3)),
    (pz.StudentT(1, 2, 3), 5, 1 / (6 * math.pi)),
    (pz.Triangular(1, 2, 5), 3.5, 0.25),
    (pz.TruncatedNormal(1, 2, 1, np.inf), 3, math.exp(-0.5) / ROOT),
    (pz.Uniform(1, 5), 2, 0.25),
    (pz.Wald(2, 3), 1, math.sqrt(3) / ROOT * math.exp(-3 / 8)),
    (pz.Weibull(2, 3), 3, 2 / 3 * math.exp(-1)),
    (pz.Truncated(pz.Gamma(1, 2), 1, np.inf), 2, 2 * math.exp(-2)),
    (pz.Mixture([pz.Beta(1, 1), pz.Beta(2, 1)], [0.25, 0.75]), 0.2, 0.55),
]


@pytest.mark.parametrize(("distribution", "x", "density"), PRELIZ, ids=lambda d: type(d).__name__)
def test_preliz_is_read_without_compiling(distribution, x, density, monkeypatch):
    monkeypatch.setattr(type(distribution), "logpdf", None)
    assert curves.read("prior", distribution).distribution().pdf(x) == pytest.approx(density, 1e-4)
