"""The judges for comparisons, losses and Bayes factors, with values from a second route."""

from bisect import bisect_left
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
BELL = stats.norm(GEL.mean(), GEL.std())
FROM_FLAT = stats.beta(1 + STORY.plain_k, 1 + STORY.plain_n - STORY.plain_k)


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


WRONG_DRAWS = {
    "groups swapped": ("wrong group", lambda rng: (draw(PLAIN, rng), draw(GEL, rng))),
    "sorted": ("not independent", lambda rng: np.sort([draw(GEL, rng), draw(PLAIN, rng)])),
    "normal": ("wrong distribution", lambda rng: (draw(BELL, rng), draw(PLAIN, rng))),
    "flat prior": ("wrong distribution", lambda rng: (draw(GEL, rng), draw(FROM_FLAT, rng))),
    "too few": ("wrong length", lambda rng: (GEL.rvs(1000, rng), PLAIN.rvs(1000, rng))),
}


def draw(distribution, rng):
    return distribution.rvs(STORY.draws, rng)


def test_right_draws_pass():
    rng = np.random.default_rng(3)
    runs = [passes(q12.drawn(STORY, draw(GEL, rng), draw(PLAIN, rng))) for _ in range(100)]
    assert np.mean(runs) >= 0.99


@pytest.mark.parametrize("name", WRONG_DRAWS)
def test_wrong_draws_are_named(name):
    mistake, run = WRONG_DRAWS[name]
    rng = np.random.default_rng(4)
    assert {q12.drawn(STORY, *run(rng)).mistake for _ in range(20)} == {mistake}


def gain_above(margin, first=GEL, second=PLAIN):
    return integrate.quad(lambda x: first.pdf(x) * second.cdf(x - margin), 0, 1)[0]


def odds_ratio_above(limit):
    return PLAIN.expect(lambda pi: GEL.sf(limit * pi / (1 - pi + limit * pi)))


def chances(judge):
    """The exact chance that one draw counts: in a right run, and in each named wrong one."""
    if judge is q12.share_of_odds_ratios:
        limit = STORY.claimed_odds_ratio
        of_probabilities = PLAIN.expect(lambda pi: GEL.sf(limit * pi))
        return odds_ratio_above(limit), [of_probabilities, odds_ratio_above(1)]
    margin = STORY.needed_gain if judge is q12.gel_pays else 0
    wrong = [GEL.sf(PLAIN.mean() + margin), PLAIN.cdf(GEL.mean() - margin)]
    wrong.append(gain_above(margin, first=PLAIN, second=GEL))
    if margin:
        wrong.append(gain_above(0))
    return gain_above(margin), wrong


@pytest.mark.parametrize("judge", [q12.share_above_zero, q12.share_of_odds_ratios, q12.gel_pays])
def test_a_share_passes_nearly_all_right_runs_and_few_wrong_ones(judge):
    right, wrong = chances(judge)
    runs, middle = STORY.draws, round(right * STORY.draws)

    def count_passes(count):
        return passes(judge(STORY, count / runs))

    fewest = bisect_left(range(middle), True, key=count_passes)
    too_many = bisect_left(range(runs + 1), True, lo=middle, key=lambda k: not count_passes(k))

    def share_that_passes(chance):
        return stats.binom.cdf(too_many - 1, runs, chance) - stats.binom.cdf(
            fewest - 1, runs, chance
        )

    assert share_that_passes(right) >= 0.99
    assert max(map(share_that_passes, [*wrong, 1 - right])) <= 0.05


def test_the_normal_curve_may_answer_whether_the_gel_pays():
    gain = stats.norm(GEL.mean() - PLAIN.mean(), math.hypot(GEL.std(), PLAIN.std()))
    z_in_a_table = round((STORY.needed_gain - gain.mean()) / gain.std(), 2)
    assert passes(q12.gel_pays(STORY, stats.norm.sf(z_in_a_table)))


def test_the_decision_by_quadrature():
    price, lost = STORY.gel_price, STORY.replacement_price
    with_gel = GEL.expect(lambda pi: price + lost * (1 - pi))
    without = PLAIN.expect(lambda pi: lost * (1 - pi))
    assert passes(q12.needed_gain(STORY, price / lost))
    assert passes(q12.gel_pays(STORY, gain_above(price / lost)))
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
    assert not passes(q12.claim(STORY, point / spread, point / spread))
    assert not passes(q12.claim(STORY, after, after))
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


def test_too_few_decimals_get_no_advice_on_the_method():
    def message(probability):
        return evidence.marginal_likelihood(probability, Beta(1, 1), n=10, k=3).message

    assert "more digits" in message(0.09) and "beta-binomial" not in message(0.09)
    assert "beta-binomial" in message(0.05)
