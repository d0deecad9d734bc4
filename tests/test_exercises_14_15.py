"""The judges of exercises 14 and 15, given answers that were found by a second route."""

import mpmath
import numpy as np
import pytest
from scipy import integrate, stats

from conjugacy.course.sources import facts
from conjugacy.tutor import stories
from conjugacy.tutor.checking import judge

from .conftest import ROOT

POLL = stories.Facts(facts(ROOT / "solutions" / "14_three_ways.md"))
COIN = stories.Facts(facts(ROOT / "solutions" / "15_when_priors_fail.md"))


@pytest.fixture(autouse=True)
def pages(monkeypatch):
    monkeypatch.setitem(stories.ON_THE_PAGE, 14, vars(POLL))
    monkeypatch.setitem(stories.ON_THE_PAGE, 15, vars(COIN))


def assert_correct(question, **answers):
    verdict = judge(question, **answers)
    assert verdict.status == "correct", verdict


def posterior_mean_of(function):
    """By the midpoint rule on the triangle, from prior times likelihood."""
    steps = (np.arange(700) + 0.5) / 700
    first, part_of_rest = (side.ravel() for side in np.meshgrid(steps, steps))
    shares = np.array([first, (1 - first) * part_of_rest, (1 - first) * (1 - part_of_rest)])
    log_kernel = (np.array(POLL.alphas) - 1) @ np.log(shares) + POLL.counts @ np.log(shares)
    return np.average(function(shares), weights=np.exp(log_kernel) * (1 - first), axis=-1)


def beta_with_moments_of(function):
    mean = posterior_mean_of(function)
    var = posterior_mean_of(lambda shares: (function(shares) - mean) ** 2)
    worth = mean * (1 - mean) / var - 1
    return mean * worth, (1 - mean) * worth


def test_the_poll_by_quadrature():
    posterior = stats.dirichlet(np.add(POLL.alphas, POLL.counts))
    assert_correct("14a-update", posterior=posterior)
    assert_correct("14a-means", means=posterior_mean_of(lambda shares: shares))
    park = beta_with_moments_of(lambda shares: shares[0])
    assert_correct("14c-marginal", posterior=posterior, marginal=park)
    public = beta_with_moments_of(lambda shares: shares[0] + shares[2])
    assert_correct("14c-merged", posterior=posterior, merged=public)

    lead = posterior_mean_of(lambda shares: shares[0] - shares[1])
    var = posterior_mean_of(lambda shares: (shares[0] - shares[1] - lead) ** 2)
    assert_correct("14d-spread", posterior=posterior, sd=var**0.5)
    assert_correct("14d-lead", probability=posterior_mean_of(lambda shares: shares[0] > shares[1]))
    both = posterior_mean_of(lambda shares: shares[2] ** 2)
    assert_correct("14e-both", posterior=posterior, probability=both)


def test_the_plan_that_nobody_chose_by_quadrature():
    prior, n = stats.beta(POLL.car_park_alpha, sum(POLL.alphas)), sum(POLL.counts)
    mean = prior.expect(lambda x: x * (1 - x) ** n) / prior.expect(lambda x: (1 - x) ** n)
    assert_correct("14f-unseen", probability=mean)


def test_separate_draws_of_the_shares_are_named():
    after, rng = np.add(POLL.alphas, POLL.counts), np.random.default_rng(1)
    park, housing = (rng.beta(own, after.sum() - own, POLL.draws) for own in after[:2])
    assert judge("14d-lead", probability=np.mean(park > housing)).mistake == "shares as independent"


def evidence(density, n, k):
    def integrand(x):
        return density(x) * x**k * (1 - x) ** (n - k)

    return integrate.quad(integrand, 0, 1, points=[0.3, 0.5], epsabs=0)[0]


def test_the_coin_by_quadrature():
    fair, flat = stats.beta(COIN.fair_parameter, COIN.fair_parameter).pdf, stats.uniform().pdf

    def mixture(x):
        return COIN.fair_weight * fair(x) + (1 - COIN.fair_weight) * flat(x)

    def next_heads(density, n, k):
        return evidence(density, n + 1, k + 1) / evidence(density, n, k)

    tails = evidence(fair, COIN.flips, 0)
    assert_correct("15a-before", probability=tails)
    assert_correct("15a-again", probability=evidence(fair, 2 * COIN.flips, 0) / tails)
    assert_correct("15b-evidence", probability=evidence(flat, COIN.flips, 0))
    weight = COIN.fair_weight * tails / evidence(mixture, COIN.flips, 0)
    assert_correct("15b-weights", weights=[weight, 1 - weight])
    assert_correct("15b-mean", mean=next_heads(mixture, COIN.flips, 0))
    priors = flat, stats.arcsine().pdf, fair, mixture
    assert_correct("15f-early", means=[next_heads(f, COIN.flips, 0) for f in priors])
    assert_correct(
        "15f-table", means=[next_heads(f, COIN.all_flips, COIN.all_heads) for f in priors]
    )


def test_the_prior_weights_get_one_reason():
    verdict = judge("15b-weights", weights=[COIN.fair_weight, 1 - COIN.fair_weight])
    assert verdict.message.startswith("These are still the prior weights")


def test_the_change_of_scale_on_a_grid():
    squares = np.linspace(0, 1, 100_001) ** 2
    assert_correct("15c-square", probability=np.mean(squares <= COIN.small_chance))
    assert_correct("15c-density", density=lambda x: float(mpmath.diff(mpmath.sqrt, x)))


def information(family, outcomes):
    """As the variance of the score, which is differentiated numerically."""

    def at(theta):
        score = (
            family.logpmf(outcomes, theta + 1e-6) - family.logpmf(outcomes, theta - 1e-6)
        ) / 2e-6
        return family.pmf(outcomes, theta) @ score**2

    return at


def test_jeffreys_priors_from_the_variance_of_the_score():
    assert_correct("15d-information", information=information(stats.bernoulli, [0, 1]))
    of_a_count = information(stats.poisson, np.arange(80))
    assert_correct("15e-information", information=of_a_count)

    rates = np.linspace(0.01, 12, 300)
    density = [
        of_a_count(rate) ** 0.5 * stats.poisson.pmf(COIN.jams, rate).prod() for rate in rates
    ]
    mean = np.average(rates, weights=density)
    var = np.average((rates - mean) ** 2, weights=density)
    assert_correct("15e-posterior", posterior=(mean**2 / var, mean / var))


def test_a_miss_names_the_weights_that_are_off():
    verdict = judge("15b-weights", weights=[0.321, 0.679])
    assert verdict.status == "not yet" and "weight 1" in verdict.message
