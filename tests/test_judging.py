"""The means that judges share: readers, precision, simulations and the verdict's display."""

from fractions import Fraction
from itertools import product
import subprocess
import sys

import numpy as np
import preliz as pz
import pytest
from scipy import stats
import sympy

from conjugacy.maths.families import Beta, Gamma
from conjugacy.tutor import answers, priors, updating
from conjugacy.tutor.checking import judge
from conjugacy.tutor.comparing import Slip, compare
from conjugacy.tutor.simulations import simulated_share

NewBeta = stats.make_distribution(stats.beta)
NewGamma = stats.make_distribution(stats.gamma)


def three(value):
    return float(f"{value:.3g}")


@pytest.mark.parametrize(
    ("read", "answer", "parameters"),
    [
        (answers.gamma, pz.Exponential(2), (1, 2)),
        (answers.gamma, pz.Exponential(scale=2), (1, 0.5)),
        (answers.gamma, stats.expon(scale=4), (1, 0.25)),
        (answers.gamma, pz.ChiSquared(3), (1.5, 0.5)),
        (answers.gamma, stats.chi2(3), (1.5, 0.5)),
        (answers.gamma, stats.erlang(2, scale=0.2), (2, 5)),
        (answers.gamma, NewGamma(a=2) / 3, (2, 3)),
        (answers.beta, pz.Uniform(0, 1), (1, 1)),
        (answers.beta, stats.uniform(), (1, 1)),
        (answers.beta, stats.Uniform(a=0, b=1), (1, 1)),
        (answers.beta, stats.arcsine(), (0.5, 0.5)),
        (answers.beta, NewBeta(a=500, b=510), (500, 510)),
        (answers.beta, pz.Truncated(pz.Beta(2, 3), 0, 1), (2, 3)),
        (answers.beta, (sympy.Rational(5, 2), Fraction(7, 2)), (2.5, 3.5)),
        (answers.normal, stats.Normal(mu=14, sigma=2), (14, 2)),
        (answers.normal, 2 * stats.Normal() + 14, (14, 2)),
    ],
)
def test_a_distribution_is_read_under_any_name(read, answer, parameters):
    assert read(answer).parameters == parameters


@pytest.mark.parametrize(
    ("read", "answer", "mistake"),
    [
        (answers.beta, pz.Uniform(0, 2), "wrong family"),
        (answers.beta, stats.triang(0.5), "wrong family"),
        (answers.beta, pz.Truncated(pz.Beta(2, 3), 0, 0.5), "wrong family"),
        (answers.beta, Gamma(2, 3), "wrong family"),
        (answers.gamma, stats.lognorm(0.3), "wrong family"),
        (answers.gamma, stats.poisson(2), "wrong family"),
        (answers.gamma, stats.expon(2), "loc for rate"),
        (answers.normal, stats.Logistic(), "wrong family"),
        (answers.number, sympy.Symbol("n") + 1, "symbols left"),
        (answers.number, sympy.Symbol("n"), "symbols left"),
        (answers.number, sympy.sqrt(-2), "not a number"),
    ],
)
def test_a_lookalike_is_refused(read, answer, mistake):
    with pytest.raises(answers.Unreadable) as refusal:
        read(answer)
    assert refusal.value.mistake == mistake


@pytest.mark.parametrize(
    "answer",
    [
        pz.Truncated(pz.Normal(0.8, 0.2), 0, 1),
        stats.truncate(stats.Normal(mu=0.8, sigma=0.2), 0, 1),
    ],
)
def test_a_truncated_normal_is_read(answer):
    assert answers.beta_or_truncated(answer) == answers.Truncated(0.8, 0.2, 0, 1)


def test_sympy_numbers_and_formulas():
    alpha, beta, x = sympy.symbols("alpha β x")
    assert answers.number(sympy.sqrt(16) / 10) == answers.number(Fraction(2, 5)) == 0.4
    assert answers.number(sympy.Integral(x, (x, 0, 1))) == 0.5
    assert judge("3a", mean=alpha / (alpha + beta)).status == "correct"
    assert judge("3a", mean=sympy.Lambda((alpha, x), alpha / (alpha + x))).status == "correct"
    assert judge("3a", mean=alpha / beta).mistake == "mean as ratio"
    assert judge("3a", mean=alpha / (alpha + x)).mistake == "unknown symbol"


@pytest.mark.parametrize("size", [100, 1000, 10**5, 10**9])
def test_an_update_is_judged_by_what_was_added(size):
    for more_alpha, more_beta in product(range(11), repeat=2):
        posterior = Beta(size + more_alpha, size + more_beta)
        verdict = updating.beta_update(Beta(size, size), posterior, n=10, k=0)
        assert (verdict.status == "correct") == ((more_alpha, more_beta) == (0, 10))
    assert updating.gamma_update(Gamma(size, size), Gamma(size + 4, size + 3), [1, 3]).status == (
        "not yet"
    )


def test_a_large_prior_is_not_accused_of_a_slip_that_only_three_digits_suggest():
    verdict = judge("7b-own", prior=(1000, 1000), posterior=(1005, 1005))
    assert (verdict.status, verdict.mistake) == ("not yet", None)


def test_three_digits_are_enough_for_priors_below_a_thousand():
    for alpha, beta in np.random.default_rng(0).uniform(50, 980, (100, 2)):
        posterior = Beta(three(alpha + 1), three(beta + 5))
        assert updating.beta_update(Beta(alpha, beta), posterior, n=6, k=1).status == "correct"


@pytest.mark.parametrize("var", [0.005, 0.02, 0.05])
def test_a_prior_nearer_to_the_moments_never_fails_where_a_farther_one_passes(var):
    right = np.array(Beta.from_moments(0.8, var).parameters)
    for direction in [(1, 1), (-1, -1), (1, 0), (0, 1), (1, -1), (-1, 1), (0.3, -1)]:
        line = [right * (1 + np.multiply(direction, far)) for far in np.linspace(0, 0.6, 32)]
        line += [right * (1 + np.multiply(direction, 1 / right.sum()))]  # as far as "−1 dropped"
        line.sort(key=lambda point: np.abs(point - right).sum())
        passes = [priors.from_moments(Beta(*p), 0.8, var, "").status == "correct" for p in line]
        assert passes[0] and not passes[-1]
        assert passes == sorted(passes, reverse=True)


def test_the_scientists_prior():
    assert judge("1b", prior=(25, 6)).status == "correct"
    assert judge("1b", prior=(25.6, 6.4)).mistake == "−1 dropped"
    assert judge("1b", prior=(28, 7)).mistake == "too sure"


@pytest.mark.parametrize(("alpha", "beta"), [(1, 9), (2, 18), (1, 1), (1.5, 7)])
def test_a_bayes_factor_from_rounded_steps(alpha, beta):
    before, after = stats.beta.cdf(0.1, [alpha, alpha + 1], [beta, beta + 29])
    for first, second in product((float, three), repeat=2):
        odds = [second(first(p) / (1 - first(p))) for p in (before, after)]
        factor = three(odds[1] / odds[0])
        assert judge("8c-factor", prior=(alpha, beta), factor=factor).status == "correct"
    assert judge("8c-factor", prior=(alpha, beta), factor=1.05 * factor).status == "not yet"


@pytest.mark.parametrize("sd", [1.7, 1.9, 2, 2.04, 2.3, 2.5])
def test_a_normal_posterior_from_rounded_steps(sd):
    prior_precision, data_precision = three(1 / sd**2), three(6 / 9)
    precision = three(prior_precision + data_precision)
    var = three(1 / precision)
    weights = three(prior_precision / precision), three(data_precision / precision)
    means = [
        weights[0] * 14 + weights[1] * 11,
        (prior_precision * 14 + data_precision * 11) / precision,
        var * three(three(prior_precision * 14) + three(data_precision * 11)),
    ]
    for mean, final in product(means, (float, three)):
        posterior = (final(mean), final(var**0.5))
        verdict = judge("9c", prior=(14, sd), posterior=posterior)
        assert verdict.status == "correct", (posterior, verdict)
    assert judge("9c", prior=(14, sd), posterior=(mean + 0.25, var**0.5)).status == "not yet"


def test_slack_lets_no_named_slip_through():
    def verdict(answer):
        slips = [Slip("near", 6.61, "That is the slip.")]
        return compare(answer, 6.56, slips, reason="", reread="", slack=0.1)

    assert verdict(6.61).mistake == "near"
    assert [verdict(x).status for x in (6.64, 6.68)] == ["correct", "not yet"]


@pytest.mark.parametrize(("right", "wrong", "runs"), [(0.3, 0.322, 10_000), (0.02, 0.05, 1000)])
def test_a_simulated_share(right, wrong, runs):
    def chance(truth, mistake):
        """How often a run at this truth, rounded to three digits, gets this mistake or None."""
        counts = np.arange(*stats.binom.interval(0.99999, runs, truth))
        slips = [Slip("wrong model", wrong, "That is the other model.")]
        verdicts = [
            simulated_share(three(count / runs), right, slips, runs=runs, reason="", reread="")
            for count in counts
        ]
        gets_it = [(verdict.status, verdict.mistake) == mistake for verdict in verdicts]
        return stats.binom.pmf(counts, runs, truth) @ gets_it

    assert chance(right, ("correct", None)) >= 0.99
    assert chance(wrong, ("correct", None)) <= 0.05
    assert chance(wrong, ("not yet", "wrong model")) >= 0.94


def test_a_simulated_share_knows_the_usual_slips_and_its_own_limits():
    def verdict(share, *slips):
        return simulated_share(share, [0.3, 0.31], slips, runs=10_000, reason="", reread="")

    assert [verdict(x).mistake for x in (30.4, 0.7, 0.5)] == ["percentage", "wrong side", None]
    with pytest.raises(ValueError, match="cannot tell “a third”"):
        verdict(0.3, Slip("a third", 0.325, ""))


def test_a_picture_of_several_curves_has_a_legend():
    after_picture = judge("2a", heidi=(3, 35), peter=(20, 20)).html().partition("base64,")[2]
    assert "Heidi</span>" in after_picture and "Peter</span>" in after_picture


IN_IPYTHON = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in ["from helpers import check", "check('0a', share=0.25)",
             "kept = check('0a', share=0.25); kept", "kept", "check('0a', share=0.25); 1"]:
    print("CELL")
    shell.run_cell(cell, store_history=True).raise_error()
"""


def test_ipython_shows_a_verdict_once_in_each_cell():
    command = [sys.executable, "-X", "utf8", "-c", IN_IPYTHON]
    output = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    assert [cell.count("0a: correct") for cell in output.split("CELL")[1:]] == [0, 1, 1, 1, 1]
