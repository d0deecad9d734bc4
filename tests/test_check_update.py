"""What `check_update` says of right, rounded and wrong derivations."""

import math

from helpers import check_update
import numpy as np
import preliz as pz
import pytest
from scipy import special, stats

from conjugacy.tutor.stored import MIME_TYPE

PRIOR = pz.Beta(2.5, 1.5)


def ten_in_forty(p):
    return p**10 * (1 - p) ** 30


def uniform(limit):
    return limit**-4 if limit >= 7.437 else 0


@pytest.mark.parametrize(
    ("answer", "mistake", "words"),
    [
        (pz.Beta(12.5, 31.5), None, "lie on each other"),
        (lambda p: p**11.5 * (1 - p) ** 30.5, None, "lie on each other"),
        (pz.Beta(12.5, 32.5), "shifted", "to the left.*your β is too large"),
        (stats.beta(13.5, 31.5), "shifted", "to the right.*your α is too large"),
        (pz.Beta(12.5, 31.6), "shifted", "give more digits"),
        (lambda p: p**12.5 * (1 - p) ** 30.5, "shifted", "to the right"),
        (pz.Beta(125, 315), "too narrow", "0.317 times"),
        (pz.Beta(4.3, 10.5), "too wide", "times the true width"),
        (PRIOR, "not updated", "still the prior"),
        (pz.Beta(11, 31), "prior left out", "likelihood alone"),
        (pz.Beta(22.5, 61.5), "updated twice", "too narrow"),
        (pz.Normal(0.3, 0.3), "wrong support", "impossible values"),
        (pz.Truncated(pz.Laplace(0.2808, 0.0592), 0, 1), "wrong shape", "wrong shape"),
        (stats.gamma(12, 44), "wrong support", "as loc"),
        (lambda p: 1 / p, "improper", "infinite"),
        ((12.5, 31.5), "unreadable", "must be a distribution"),
    ],
)
def test_it_says_how_they_differ(answer, mistake, words):
    verdict = check_update(PRIOR, ten_in_forty, answer)
    assert (verdict.status, verdict.mistake) == ("not yet" if mistake else "correct", mistake)
    assert all(part in verdict.message for part in words.split(".*"))


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (pz.Pareto(6, 7.44), None),
        (stats.pareto(6, scale=7.44), None),
        (pz.Pareto(6, 5), "wrong support"),
        (pz.Pareto(6, 7.5), "wrong support"),
        (pz.Pareto(2, 5), "not updated"),
        (pz.Pareto(2, 7.437), "too wide"),
    ],
)
def test_a_moving_support(answer, mistake):
    assert check_update(pz.Pareto(2, 5), uniform, answer).mistake == mistake


def test_scipys_parameters_get_the_names_of_the_course():
    def counts(lam):
        return lam**9 * np.exp(-3 * lam)

    gamma = check_update(pz.Gamma(4, 2), counts, stats.gamma(14, scale=1 / 5))
    assert "your shape is too large" in gamma.message
    pareto = check_update(pz.Pareto(2, 5), uniform, stats.pareto(5, scale=7.437))
    assert "your shape is too small" in pareto.message


def three(value):
    return float(f"{value:.3g}")


@pytest.mark.parametrize("seed", range(25))
def test_rounding_passes_and_one_observation_more_does_not(seed):
    rng = np.random.default_rng(seed)
    shape, rate = 10 ** rng.uniform(-1, 1, 2)
    events, time = int(10 ** rng.uniform(-0.5, 2.8)), 10 ** rng.uniform(-1, 2.8)

    def status(answer):
        def log_likelihood(lam):
            return events * math.log(lam) - time * lam

        prior = pz.Gamma(shape, rate)
        return check_update(prior, posterior=answer, log_likelihood=log_likelihood).status

    s, r = shape + events, rate + time
    assert status(pz.Gamma(s, r)) == "correct"
    assert status(pz.Gamma(three(s), three(r))) == "correct"
    assert status(stats.gamma(three(s), scale=1 / three(r))) == "correct"
    assert status(pz.Gamma(three(s + 1), three(r))) == "not yet"
    assert status(pz.Gamma(three(s), three(r + 1))) == "not yet"


@pytest.mark.parametrize("n", [1000, 100_000])
def test_three_digits_may_not_hide_an_observation(n):
    def status(alpha, beta):
        def log_likelihood(p):
            return (n - 1) * np.log(p) + (n - 2) * np.log1p(-p)

        answer = pz.Beta(alpha, beta)
        return check_update(pz.Beta(2, 2), posterior=answer, log_likelihood=log_likelihood).status

    assert (status(n + 1, n), status(n, n)) == ("correct", "not yet")


def test_a_normal_with_a_rounded_variance_or_sd():
    mean, var = (170 / 25 + 7 * 173.3 / 9) / (1 / 25 + 7 / 9), 1 / (1 / 25 + 7 / 9)

    def status(answer):
        return check_update(
            pz.Normal(170, 5), lambda mu: stats.norm.pdf(173.3, mu, 3 / 7**0.5), answer
        ).status

    assert status(pz.Normal(three(mean), three(var**0.5))) == "correct"
    assert status(stats.Normal(mu=round(mean, 2), sigma=three(var) ** 0.5)) == "correct"
    assert status(pz.Normal(mean, var)) == "not yet"


def test_a_mixture_needs_its_new_weights():
    prior = pz.Mixture([pz.Beta(20, 20), pz.Beta(1, 1)], [0.5, 0.5])
    evidence = np.exp([special.betaln(30, 50) - special.betaln(20, 20), special.betaln(11, 31)])
    weight = three(evidence[0] / evidence.sum())
    parts = [pz.Beta(30, 50), pz.Beta(11, 31)]
    right, wrong = pz.Mixture(parts, [weight, 1 - weight]), pz.Mixture(parts, [0.5, 0.5])
    assert check_update(prior, ten_in_forty, right).status == "correct"
    assert check_update(prior, ten_in_forty, wrong).status == "not yet"


def test_where_the_model_is_at_fault_the_answer_is_not_blamed():
    answer = pz.Beta(2, 2)
    for likelihood, cause in (np.log, "log_likelihood="), (lambda p: p**2000 * 1e-300, "underflow"):
        verdict = check_update(PRIOR, likelihood, answer)
        assert verdict.status == "not checked" and cause in verdict.message
    assert check_update(PRIOR, ten_in_forty, ...).status == "not attempted"
    assert check_update(PRIOR, lambda p: p**-3, answer).mistake == "improper"


def test_the_verdict_has_both_curves_and_is_not_saved_as_a_question():
    verdict = check_update(PRIOR, ten_in_forty, pz.Beta(20, 30))
    curves = {layer.label: layer for layer in verdict.picture.layers if layer.label}
    for label, exact in ("true", stats.beta(12.5, 31.5)), ("your", stats.beta(20, 30)):
        curve = curves[f"{label} posterior"]
        assert curve.y == pytest.approx(exact.pdf(curve.x), abs=1e-4)
    bundle = verdict._repr_mimebundle_()
    assert "true posterior</span>" in bundle["text/html"]
    assert MIME_TYPE not in bundle


@pytest.mark.parametrize(
    ("posterior", "is_trapped"),
    [
        (stats.pareto(6, 7.437), True),
        (stats.pareto(6, scale=5), False),
        (stats.pareto(6, 0, 5), False),
        (stats.norm(8), False),
    ],
)
def test_a_scale_that_scipy_took_as_loc_is_named(posterior, is_trapped):
    verdict = check_update(pz.Pareto(2, 5), uniform, posterior)
    assert verdict.mistake == "wrong support"
    assert ("write scale=" in verdict.message) == is_trapped
