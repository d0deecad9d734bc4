"""The checks of the simulations pass 99% of right runs, and at most 5% of each wrong one.

Each run is made here as a student would make it, with a seed of its own.
"""

import numpy as np
import pytest
from scipy import special, stats

from conjugacy.course import sources
from conjugacy.tutor.checking import verdict_on
from conjugacy.tutor.registry import QUESTIONS

from .conftest import ROOT

FACTS = {
    "5": sources.facts(ROOT / "solutions/05_exam_absence.md"),
    "6": sources.facts(ROOT / "solutions/06_empirical_bayes.md"),
}
OBSERVED = [count for count in FACTS["5"]["absences"] if count is not None]
N = len(OBSERVED)
TRUE_RATE = round(sum(OBSERVED) / N, 1)
RIGHT_RUNS = 100
WRONG_RUNS = 20


def judged(name, **answers):
    return verdict_on(QUESTIONS[name], answers, FACTS[name[0]])


def passes(verdicts):
    return np.mean([verdict.status == "correct" for verdict in verdicts])


def names(verdicts, mistake):
    return np.mean([verdict.mistake == mistake for verdict in verdicts])


# Rejection sampling


def rejection_run(seed, mistake=None):
    rng = np.random.default_rng(seed)
    shape, rate = [(3, 2), (2, 2), (1, 1.5), (10, 10)][seed % 4]
    draws = FACTS["5"]["n_draws"]

    rates = rng.gamma(shape, 1 / rate, draws)
    if mistake == "scale for rate":
        rates = rng.gamma(shape, rate, draws)
    if mistake == "not the prior":
        rates = rng.gamma(shape + sum(OBSERVED), 1 / (rate + N), draws)

    simulated = rng.poisson(rates[:, None], (draws, N))
    if mistake == "NA counted":
        simulated = rng.poisson(rates[:, None], (draws, N + 1))
    if mistake == "not Poisson":  # each count has another row's rate
        simulated = rng.poisson(rates, (N, draws)).reshape(draws, N)

    matches = (np.sort(simulated[:, :N]) == sorted(OBSERVED)).all(axis=1)
    if mistake == "sum matched":
        matches = simulated.sum(axis=1) == sum(OBSERVED)
    if mistake == "too few kept":  # the order must match too
        matches = (simulated == OBSERVED).all(axis=1)
    return judged("5c", prior=(shape, rate), rates=rates, simulated=simulated, kept=rates[matches])


def test_right_rejection_sampling_passes():
    assert passes(map(rejection_run, range(RIGHT_RUNS))) >= 0.99


@pytest.mark.parametrize(
    "mistake",
    ["scale for rate", "not the prior", "NA counted", "not Poisson", "sum matched", "too few kept"],
)
def test_wrong_rejection_sampling_is_named(mistake):
    assert names([rejection_run(seed, mistake) for seed in range(WRONG_RUNS)], mistake) >= 0.95


# Coverage


def with_variance(sets):
    return sets[sets.var(axis=1) > 0]


def sets_at_the_fixed_rate(seed):
    size = (FACTS["6"]["n_sets"], N)
    return with_variance(np.random.default_rng(seed).poisson(TRUE_RATE, size))


def recipe(sets, ddof=0, mistake=None):
    means, variances = sets.mean(axis=1), sets.var(axis=1, ddof=ddof)
    if mistake == "sd for variance":
        variances = np.sqrt(variances)
    if mistake == "one variance for all":
        variances = sets.var(ddof=ddof)
    shapes, rates = means**2 / variances, means / variances
    if mistake == "not updated":
        return shapes, rates
    if mistake == "scale for rate":
        return shapes + sets.sum(axis=1), 1 / (rates + N)
    return shapes + sets.sum(axis=1), rates + N


def coverage(shapes, rates, truth, mistake=None):
    """By the intervals' ends, where the judge uses the probability below the truth."""
    tail = 0.05 if mistake == "5% in each tail" else 0.025
    distinct, places = np.unique(shapes.round(9), return_inverse=True)
    lower = special.gammaincinv(distinct, tail)[places] / rates
    upper = special.gammaincinv(distinct, 1 - tail)[places] / rates
    return np.mean((lower < truth) & (truth < upper))


def coverage_run(seed, mistake=None):
    posteriors = recipe(sets_at_the_fixed_rate(seed), seed % 2, mistake)
    return judged("6d-coverage", coverage=round(coverage(*posteriors, TRUE_RATE, mistake), 3))


def test_a_right_coverage_passes():
    assert passes(map(coverage_run, range(RIGHT_RUNS))) >= 0.99


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("5% in each tail", "leaves 5%"),
        ("scale for rate", "wants the scale"),
        ("not updated", "from the priors"),
    ],
)
def test_a_wrong_coverage_is_explained(mistake, words):
    verdicts = [coverage_run(seed, mistake) for seed in range(WRONG_RUNS)]
    assert passes(verdicts) <= 0.05
    assert np.mean([words in verdict.message for verdict in verdicts]) >= 0.95


@pytest.mark.parametrize("ddof", [0, 1])
@pytest.mark.parametrize("mistake", [None, "sd for variance", "one variance for all"])
def test_the_step_before_catches_what_the_coverage_cannot(mistake, ddof):
    for seed in range(3):
        sets = sets_at_the_fixed_rate(seed)
        shapes, rates = recipe(sets, ddof, mistake)
        verdict = judged("6d-posteriors", sets=sets, shapes=shapes, rates=rates)
        assert (verdict.status, verdict.mistake) == ("not yet" if mistake else "correct", mistake)


def test_wrong_posteriors_hear_which_array_is_wrong():
    sets = sets_at_the_fixed_rate(0)
    shapes, rates = recipe(sets)
    all_rows = judged("6d-posteriors", sets=sets, shapes=shapes, rates=rates - N + len(sets))
    all_counts = judged("6d-posteriors", sets=sets, shapes=shapes + sets.sum(), rates=rates)
    assert "shapes are right" in all_rows.message and "shapes are not right" in all_counts.message


def test_the_colleagues_coverage_is_that_of_the_exact_sum():
    shape, rate = FACTS["6"]["colleague_prior"]
    sets = sets_at_the_fixed_rate(0)
    hers = coverage(shape + sets.sum(axis=1), rate + N, TRUE_RATE)
    assert judged("6d-colleague", sets=sets, coverage=hers).status == "correct"
    of_recipe = coverage(*recipe(sets), TRUE_RATE)
    assert judged("6d-colleague", sets=sets, coverage=of_recipe).mistake == "recipe again"

    totals = np.arange(100)
    lower, upper = stats.gamma.interval(0.95, shape + totals, scale=1 / (rate + N))
    covering = totals[(lower < TRUE_RATE) & (upper > TRUE_RATE)]
    assert hers == pytest.approx(stats.poisson.pmf(covering, N * TRUE_RATE).sum(), abs=0.008)


@pytest.mark.parametrize("ddof", [0, 1])
def test_on_average_only_the_fair_prior_keeps_the_promise(ddof):
    rng = np.random.default_rng(ddof)
    shape, rate = FACTS["6"]["colleague_prior"]
    truths = rng.gamma(shape, 1 / rate, FACTS["6"]["n_sets"])
    sets = rng.poisson(truths[:, None], (len(truths), N))
    truths, sets = truths[sets.var(axis=1) > 0], with_variance(sets)
    hers = coverage(shape + sets.sum(axis=1), rate + N, truths)
    posteriors = recipe(sets, ddof)
    assert hers == pytest.approx(0.95, abs=0.006) and coverage(*posteriors, truths) < 0.935

    def verdict(share):
        return judged("6d-average", truths=truths, sets=sets, colleague=hers, recipe=share)

    assert verdict(coverage(*posteriors, truths)).status == "correct"
    assert verdict(coverage(*posteriors, TRUE_RATE)).mistake == "one truth for all"
    narrow = verdict(coverage(*posteriors, truths, "5% in each tail"))
    assert narrow.mistake == "5% in each tail" and "recipe's" in narrow.message
    assert verdict(coverage(*recipe(sets, ddof, "sd for variance"), truths)).status == "not yet"
