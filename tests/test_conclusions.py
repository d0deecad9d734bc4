"""The judges for comparisons, losses and Bayes factors, with values from a second route."""

import math

import numpy as np
import pytest
from scipy import integrate, optimize, stats

from conjugacy.course.sources import facts
from conjugacy.maths.families import Beta, Gamma
from conjugacy.tutor import evidence, losses, two_groups
from conjugacy.tutor.questions import q12_which_is_better as q12

from .conftest import ROOT

STORY = q12.Trees(facts(ROOT / "solutions" / "12_which_is_better.md"))
GEL, PLAIN = stats.beta(*STORY.gel.parameters), stats.beta(*STORY.plain.parameters)


def passes(verdict):
    return verdict.status == "correct"


def least_loss(distribution, loss):
    """The best estimate by brute force."""
    theta = distribution.ppf((np.arange(20_000) + 0.5) / 20_000)
    bounds = distribution.interval(0.999)
    return optimize.minimize_scalar(lambda t: loss(theta, t).mean(), bounds=bounds).x


def lopsided(too_low, too_high):
    return lambda theta, t: np.where(t < theta, too_low * (theta - t), too_high * (t - theta))


def test_the_comparison_by_pen_and_a_printed_table():
    a, b = Gamma(30, 10), Gamma(42, 20)  # means 3 and 2.1; variances 0.3 and 0.105
    assert passes(two_groups.difference_mean(a, b, 0.9))
    assert passes(two_groups.difference_sd(a, b, 0.636))
    assert passes(two_groups.normal_probability(a, b, 0.9207))  # the table's entry for z = 1.41
    assert two_groups.difference_sd(a, b, 0.872).mistake == "sds added"
    assert two_groups.normal_probability(a, b, 0.979).mistake == "variances subtracted"
    assert not passes(two_groups.normal_probability(a, b, 0.93))


def test_the_exercise_by_simulation():
    rng = np.random.default_rng(3)
    for _ in range(10):
        gel, plain = GEL.rvs(STORY.draws, rng), PLAIN.rvs(STORY.draws, rng)
        odds_ratios = gel / (1 - gel) / (plain / (1 - plain))
        as_claimed = np.mean(odds_ratios > STORY.claimed_odds_ratio)
        assert passes(q12.drawn(STORY, gel - plain))
        assert passes(q12.share_above_zero(STORY, np.mean(gel > plain)))
        assert passes(q12.share_of_odds_ratios(STORY, as_claimed))
    assert q12.drawn(STORY, plain - gel).mistake == "wrong order"
    assert q12.drawn(STORY, np.sort(gel) - np.sort(plain)).mistake == "wrong spread"


def test_the_decision_by_quadrature():
    price, lost = STORY.gel_price, STORY.replacement_price
    pays, _ = integrate.quad(lambda x: GEL.pdf(x) * PLAIN.cdf(x - price / lost), 0, 1)
    with_gel = GEL.expect(lambda pi: price + lost * (1 - pi))
    without = PLAIN.expect(lambda pi: lost * (1 - pi))
    assert passes(q12.gel_pays(STORY, pays))
    assert passes(q12.costs(STORY, with_gel, without))
    assert q12.costs(STORY, with_gel - price, without).mistake == "fixed cost left out"


def test_the_story_bears_out_the_choices():
    assert GEL.ppf(0.025) < PLAIN.ppf(0.975)
    assert GEL.expect(PLAIN.cdf) > 0.95
    assert STORY.replacement_price * (GEL.mean() - PLAIN.mean()) < STORY.gel_price
    assert min(STORY.gel.parameters + STORY.plain.parameters) > 10


def test_the_estimates_by_brute_force():
    squared = least_loss(PLAIN, lambda theta, t: (theta - t) ** 2)
    absolute = least_loss(PLAIN, lopsided(1, 1))
    cautious = least_loss(PLAIN, lopsided(STORY.cost_too_low, STORY.cost_too_high))
    assert passes(q12.estimates(STORY, squared, absolute, cautious))
    assert q12.estimates(STORY, squared, squared, cautious).mistake == "mean for the median"


def test_a_lopsided_loss_for_a_rate():
    best = least_loss(stats.gamma(5, scale=1 / 2), lopsided(7, 2))
    assert passes(losses.lopsided_loss(Gamma(5, 2), best, too_low=7, too_high=2))
    assert losses.lopsided_loss(Gamma(5, 2), best, too_low=2, too_high=7).mistake == "costs swapped"


def test_the_weighted_loss_by_quadrature():
    def best(alpha, beta):
        def expected(t):
            return stats.beta(alpha, beta).expect(lambda pi: (pi - t) ** 2 / pi)

        curvature, slope, _ = np.polyfit([0, 0.5, 1], [expected(t) for t in (0, 0.5, 1)], 2)
        return -slope / (2 * curvature)

    assert passes(q12.weighted_loss(np.array(list(map(best, q12.ALPHAS, q12.BETAS)))))


def test_the_bayes_factors_by_quadrature():
    def likelihood(pi):
        return stats.binom.pmf(STORY.plain_k, STORY.plain_n, pi)

    point = likelihood(STORY.claimed_survival)
    spread = stats.beta(*STORY.prior.parameters).expect(likelihood)
    vague = stats.beta(STORY.vague, STORY.vague).expect(likelihood)
    after = STORY.trust * point / (STORY.trust * point + (1 - STORY.trust) * spread)
    assert passes(q12.likelihoods(STORY, point, spread))
    assert passes(q12.claim(STORY, point / spread, after))
    assert passes(q12.vague_factor(STORY, point / vague))
    assert q12.claim(STORY, spread / point, after).mistake == "upside down"
    assert point / spread < 1 < point / vague


def test_a_point_hypothesis_about_a_rate():
    """Seven events in two units of time, for λ = 3 against a Gamma(2, 1)."""
    factor = stats.poisson.pmf(7, 2 * 3) / stats.nbinom.pmf(7, 2, 1 / 3)
    assert evidence.point_factor(Gamma(2, 1), Gamma(9, 3), 3) == pytest.approx(factor)


def test_marginals_and_ranges():
    assert evidence.marginal(Beta(1, 1), n=10, k=3) == pytest.approx(1 / 11)
    one_order = 1 / 11 / math.comb(10, 3)
    verdict = evidence.marginal_likelihood(one_order, Beta(1, 1), n=10, k=3)
    assert verdict.mistake == "coefficient left out"
    assert passes(evidence.factor_for_range(0.2, 0.75, 12))
    assert evidence.factor_for_range(0.2, 0.75, 3.75).mistake == "probabilities for odds"
