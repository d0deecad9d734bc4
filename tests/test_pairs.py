"""Each pair against Bayes' rule by quadrature, and what a summary's distributions can do."""

import math
import re

import helpers as h
import mpmath as mp
import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

from conjugacy.maths import predictive_counts
from conjugacy.maths.families import Gamma
from conjugacy.views import densities
from conjugacy.views.summaries import Summary

from .conftest import ROOT

TIMES, UNENDED = [0.8, 3.1, 1.2], [2.5, 4]
MODELS = {
    "beta-binomial": (
        h.summarize_beta_binomial(2.5, 4, 12, 9),
        stats.beta(2.5, 4),
        lambda p: stats.binom.pmf(9, 12, p),
    ),
    "gamma-Poisson": (
        h.summarize_gamma_poisson(3, 2, [4, 0], exposure=[1.5, 2]),
        stats.gamma(3, scale=1 / 2),
        lambda rate: stats.poisson.pmf([4, 0], [1.5 * rate, 2 * rate]).prod(),
    ),
    "gamma-exponential": (
        h.summarize_gamma_exponential(3, 2, TIMES, censored=UNENDED),
        stats.gamma(3, scale=1 / 2),
        lambda rate: (
            stats.expon.pdf(TIMES, scale=1 / rate).prod()
            * stats.expon.sf(UNENDED, scale=1 / rate).prod()
        ),
    ),
    "normal-normal": (
        h.summarize_normal_normal(1, 2, 3, 2, 5),
        stats.norm(1, 2),
        lambda mu: stats.norm.pdf([4, 6], mu, 3).prod(),
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_update_is_bayes_rule(name):
    summary, prior, likelihood = MODELS[name]
    start, end = prior.ppf([1e-14, 1 - 1e-14])

    def area(up_to):
        return integrate.quad(lambda x: prior.pdf(x) * likelihood(x), start, up_to, epsabs=0)[0]

    evidence, x = area(end), summary.posterior.ppf(0.3)
    assert area(x) / evidence == approx(0.3)
    assert summary.posterior.pdf(x) == approx(prior.pdf(x) * likelihood(x) / evidence)
    assert (summary.posterior.cdf(x), summary.posterior.sf(x)) == approx((0.3, 0.7))


@pytest.mark.parametrize("name", MODELS)
def test_a_summary_works_like_scipy_also_outside_its_support(name):
    summary, prior, _ = MODELS[name]
    x = [[-math.inf, -1, 0, 0.4], [1, 1.5, 30, 1e3]]
    for function in ("pdf", "cdf", "sf"):
        assert getattr(summary.prior, function)(x) == approx(getattr(prior, function)(x), 1e-9, 0)
    assert summary.prior.ppf([0, 0.2, 1]) == approx(prior.ppf([0, 0.2, 1]))
    assert type(summary.prior.cdf(0.5)) is float and summary.prior.pdf(math.inf) == 0
    draws = summary.prior.rvs(5000, rng=1)
    assert stats.kstest(draws, prior.cdf).pvalue > 0.001
    assert np.array_equal(draws, summary.prior.rvs(5000, np.random.default_rng(1)))


@pytest.mark.parametrize(
    ("function", "argument", "words"),
    [("ppf", 95, "write 0.95"), ("cdf", "a", "must be a number"), ("rvs", 1e9, "size must be")],
)
def test_a_summary_refuses_bad_arguments(function, argument, words):
    with pytest.raises((ValueError, TypeError), match=words):
        getattr(MODELS["beta-binomial"][0].posterior, function)(argument)


def test_censored_waits_are_lengths_or_flags():
    flags = np.array([False, False, False, True, True])
    for censored in (flags, flags.tolist()):
        summary = h.summarize_gamma_exponential(3, 2, TIMES + UNENDED, censored=censored)
        assert summary.posterior.parameters == approx((6, 13.6))
    with pytest.raises(ValueError, match="looks like a 0 or 1 for each"):
        h.summarize_gamma_exponential(3, 2, TIMES, censored=[0, 0, 1])
    with pytest.raises(ValueError, match="for each of the 3 times"):
        h.summarize_gamma_exponential(3, 2, TIMES, censored=[True])
    with pytest.raises(ValueError, match=r"times\[1\] must be"):
        h.summarize_gamma_exponential(3, 2, [1, -1])
    assert "1 missing value" in repr(h.summarize_gamma_exponential(3, 2, [1, None], censored=[2]))


def test_the_next_wait_and_the_next_measurement():
    wait = h.predict_gamma_exponential(3, 2, TIMES, censored=UNENDED)
    rate = stats.gamma(6, scale=1 / 13.6)
    assert wait.sf(5) == approx(rate.expect(lambda r: np.exp(-5 * r)))
    mean = stats.norm(*h.summarize_normal_normal(1, 2, 3, 2, 5).posterior.parameters)
    reading = h.predict_normal_normal(1, 2, 3, 2, 5)
    assert reading.cdf(7) == approx(mean.expect(lambda mu: stats.norm.cdf(7, mu, 3)))


def exact_probability(counts, trials, a, b):
    with mp.workdps(60):
        a, b = mp.mpf(a), mp.mpf(b)
        terms = (mp.binomial(trials, k) * mp.beta(a + k, b + trials - k) for k in counts)
        return float(mp.fsum(terms) / mp.beta(a, b))


@pytest.mark.parametrize("listed", [100_000, 0], ids=["by sums", "by integrals"])
@pytest.mark.parametrize(
    ("a", "b"), [(544, 3034), (0.01, 0.3), (1, 1), (3e11, 7e11), (2, 1e6), (1e9, 1e8), (40, 0.5)]
)
def test_both_tails_of_a_predicted_count_keep_their_digits(a, b, listed, monkeypatch):
    monkeypatch.setattr(predictive_counts, "MOST_LISTED", listed)
    count = h.predict_beta_binomial(a, b, 0, 0, trials=50)
    for k in (0, 7, 35, 49):
        below, above = range(k + 1), range(k + 1, 51)
        assert count.cdf(k) == approx(exact_probability(below, 50, a, b), rel=1e-6, abs=0)
        assert count.sf(k) == approx(exact_probability(above, 50, a, b), rel=1e-6, abs=0)


def test_a_small_tail_and_its_inverse():
    count = h.predict_beta_binomial(1, 1, 3576, 543, trials=50)
    assert count.sf(35) == approx(8.1e-19, rel=0.01, abs=0)
    assert count.isf(1e-18) == 35


@pytest.mark.parametrize("trials", [100_001, 10**8, 10**12])
def test_intervals_of_very_many_trials(trials):
    flat = h.predict_beta_binomial(1, 1, 0, 0, trials=trials)
    assert flat.interval(0.9) == approx((0.05 * trials, 0.95 * trials), 1e-10, 1.5)
    share = h.predict_beta_binomial(2, 3, 40, 9, trials=trials).interval(0.95)
    assert np.divide(share, trials) == approx(stats.beta.interval(0.95, 11, 34), rel=1e-3)
    sure = h.predict_beta_binomial(3e11, 7e11, 0, 0, trials=trials)
    assert np.ptp(sure.interval(0.95)) == approx(2 * 1.96 * sure.std(), rel=0.01)


def test_the_pair_in_the_docs_gives_a_table_and_a_picture():
    page = (ROOT / "docs/authoring.md").read_text("utf-8").partition("## Adding a pair")[2]
    names = {"__package__": "conjugacy.maths.pairs", "__name__": "conjugacy.maths.pairs.erlang"}
    exec(re.search("```python\n(.*?)```", page, re.DOTALL)[1], names)
    step = names["GammaErlang"]().learn(3, 2, [1, 4])
    assert "Gamma(7, 7)" in repr(Summary(step, 0.95))
    assert "scaled likelihood: Gamma(5, 5)" in densities.update(step).alt


def test_a_gamma_gives_the_tail_of_the_next_count():
    assert Gamma(3, 2).count_tail(5) == approx(stats.nbinom(3, 2 / 3).sf(4))
