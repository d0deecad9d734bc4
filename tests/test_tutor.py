from functools import cache
from itertools import product
import subprocess
import sys

from helpers import check
import numpy as np
import preliz as pz
import pytest
from scipy import stats

from conjugacy.course import sources
from conjugacy.tutor import stories
from conjugacy.tutor.checking import judge, verdict_on
from conjugacy.tutor.registry import QUESTIONS

from .conftest import ROOT

EXPLAINS = {
    "failures not added": "β has not moved",
    "exponents as parameters": "exponents",
    "prior left out": "prior is missing",
    "mode for the mean": "That is the mode",
}


def names(verdict, mistake):
    """The verdict names this mistake, alone or as one of several that give the same number."""
    return verdict.status == "not yet" and (
        verdict.mistake == mistake or EXPLAINS[mistake] in verdict.message
    )


@pytest.mark.parametrize(
    ("question", "priors"),
    [
        ("1a", [(6, 9), (10, 15), (12, 18), (8, 11), (8.58, 12.87)]),
        ("1b", [(24.8, 6.2), (25, 6), pz.Beta(mu=0.8, sigma=0.005**0.5)]),
        ("1c", [(1.76, 0.44), pz.TruncatedNormal(0.8, 0.05**0.5, 0, 1)]),
        ("1d", [(45, 5), (101.4, 11.27), (27, 3)]),
        ("1e", [(0.8, 0.8), (0.2, 0.2), (0.5, 0.5)]),
        ("5a", [(2, 1), (2, 2), (1, 1), stats.gamma(3, scale=0.5)]),
        ("6b", [(1.195, 0.7683), (1.062, 0.6829), (1.2, 0.768)]),
        ("6e", [(5.907, 3.797), (5.158, 3.316)]),
    ],
)
def test_the_worked_priors_pass(question, priors):
    assert [judge(question, prior=prior).status for prior in priors] == ["correct"] * len(priors)


@pytest.mark.parametrize(
    ("question", "prior", "mistake"),
    [
        ("1a", (2, 3), "too vague"),
        ("1a", (40, 60), "too sure"),
        ("1a", (15, 10), "swapped"),
        ("1a", (4, 10), "mean as ratio"),
        ("1a", (20, 60), "percentages as parameters"),
        ("1a", (0.4, 0.6), "probabilities as parameters"),
        ("1b", (25.6, 6.4), "−1 dropped"),
        ("1b", pz.Beta(mu=0.8, sigma=0.005), "variance for sd"),
        ("1b", (1.01, 0.2525), "sd for variance"),
        ("1e", (1, 1), "flat for U"),
        ("1e", (5, 5), "hump for U"),
        ("5a", stats.gamma(2, 1), "loc for rate"),
        ("6b", (1.70, 1.093), "sd for variance"),
        ("6b", (0.9608, 0.6863), "NA as 0"),
        ("6b", (0.7683, 1.195), "shape and rate swapped"),
        ("1a", "Beta(6, 9)", "text"),
        ("1a", pz.Beta, "not called"),
        ("1a", pz.Gamma(2, 1), "wrong family"),
        ("1a", pz.Beta(), "no parameters"),
        ("1a", (np.nan, 2), "not a number"),
        ("1a", (-1, 2), "invalid parameter"),
    ],
)
def test_mistaken_priors_are_named(question, prior, mistake):
    assert judge(question, prior=prior).mistake == mistake


@pytest.mark.parametrize(("a", "b"), [(3, 35), (3, 57), (20, 20), (2.5, 41.25), (500, 500)])
def test_beta_binomial_mistakes(a, b):
    for mistake, posterior in {
        "n for failures": (a + 1, b + 6),
        "successes and failures swapped": (a + 5, b + 1),
        "failures not added": (a + 1, b),
        "exponents as parameters": (a, b + 4),
        "prior left out": (1, 5),
        "updated twice": (a + 2, b + 10),
    }.items():
        assert names(judge("2b", prior=(a, b), posterior=posterior), mistake), mistake
    assert names(judge("2c", prior=(a, b), posterior=(a + 1, b + 5)), "earlier k reused")
    assert names(judge("2c-mean", prior=(a, b), mean=1), "k/n for the mean")
    if a < b:
        assert names(
            judge("2c-mean", prior=(a, b), mean=(a + 5) / (a + b + 4)), "mode for the mean"
        )
    if float(b - a).is_integer():
        assert names(judge("2c-guests", prior=(a, b), guests=b - a + 1), "more than for at least")


@pytest.mark.parametrize(("s", "r"), [(2, 1), (2, 2), (1.195, 0.7683), (4, 3)])
def test_gamma_poisson_mistakes(s, r):
    for mistake, posterior in {
        "NA counted": (s + 14, r + 10),
        "zeros dropped": (s + 14, r + 7),
        "scale for rate": stats.gamma(s + 14, scale=r + 9),
        "loc for rate": stats.gamma(s + 14, r + 9),
        "sum and n swapped": (s + 9, r + 14),
        "mean for sum": (s + 14 / 9, r + 9),
        "rate raised by 1": (s + 14, r + 1),
    }.items():
        assert judge("5b", prior=(s, r), posterior=posterior).mistake == mistake
    rate = stats.gamma(s, scale=1 / r)
    right = {"posterior": rate, "mean": s / r, "mode": (s - 1) / r, "sd": rate.std()}
    assert judge("5b-summary", **right | {"mode": rate.median()}).mistake == "median for mode"
    assert judge("5b-summary", **right | {"sd": rate.var()}).mistake == "variance for sd"
    assert (
        judge("5b-next", posterior=rate, probability=rate.sf(5)).mistake
        == "rate's tail for the count's"
    )
    assert (
        judge("5b-next", posterior=rate, probability=stats.poisson.sf(4, s / r)).mistake
        == "mean plugged in"
    )


def test_right_answers_pass_under_random_priors_also_when_rounded():
    rng = np.random.default_rng(0)
    for a, b in rng.uniform(1.1, 40, (200, 2)):
        for given in (float, lambda x: float(f"{x:.3g}")):
            verdicts = [
                judge("2b", prior=(a, b), posterior=[given(a + 1), given(b + 5)]),
                judge("5b", prior=(a, b), posterior=np.array([given(a + 14), given(b + 9)])),
                judge("5b-next", posterior=(a, 9), probability=given(stats.nbinom.sf(4, a, 0.9))),
                judge("2c-mean", prior=(a, b), mean=np.array((a + 6) / (a + b + 6))),
            ]
            assert {verdict.status for verdict in verdicts} == {"correct"}, verdicts


def test_rounding_lets_no_mistake_through():
    assert judge("7b", prior=(500, 500), posterior=(500, 510)).status == "correct"
    assert judge("7b", prior=(500, 500), posterior=(500, 509)).status == "not yet"
    assert judge("7b", prior=(5000, 5000), posterior=(5000, 5000)).status == "not yet"


def test_a_rounded_right_answer_stands_beside_a_near_slip():
    assert judge("7b-means", flat=0.0833, fair=0.495).status == "correct"
    assert judge("7b-means", flat=0.0833, fair=499 / 1008).mistake == "mode for the mean"
    table = {"equal_tailed": (0.0063, 0.1348), "highest_density": np.array([[0.0012, 0.1166]])}
    assert judge("8b", posterior=(2, 38), **table).status == "correct"


def test_an_unknown_miss_gives_the_direction_and_not_the_value():
    message = judge("2b", prior=(3, 35), posterior=(4, 77)).message
    assert "β is too large" in message and "40" not in message


@pytest.mark.parametrize(
    ("question", "answers", "mistake"),
    [
        ("2c-mean", {"prior": (3, 35), "mean": 4 / 44}, "earlier k reused"),
        (
            "6e-estimates",
            {"prior": (6, 4), "estimates": [6 / 13, 7 / 13, 8 / 13, 11 / 13]},
            "all groups for n",
        ),
        ("7d", {"flat": 0.00102, "fair": 1 / 11}, "swapped"),
        (
            "8d",
            {"posterior": (2, 38), "probability": stats.betabinom.sf(20, 200, 3, 67)},
            "updated twice",
        ),
        (
            "8d",
            {"posterior": (2, 38), "probability": stats.betabinom.sf(19, 200, 2, 38)},
            "at least for more than",
        ),
        (
            "8d",
            {"posterior": (2, 38), "probability": stats.binom.sf(20, 200, 0.05)},
            "mean plugged in",
        ),
        ("8c-factor", {"prior": (1, 9), "factor": 0.912 / 0.613}, "probabilities for odds"),
        ("9c", {"prior": (14, 2), "posterior": (11.82, 1.091)}, "variance for sd"),
        ("9d", {"prior": (14, 2), "readings": 36}, "prior left out"),
        ("9e", {"posterior": (11.82, 1.044), "sd": 4.044}, "sds added"),
        ("10d-pump", {"prior": (0.822, 1.259), "rate": 1.94}, "off by one"),
        ("10d-pump", {"prior": (0.822, 1.259), "rate": 4 / 2.096}, "not shrunk"),
    ],
)
def test_mistakes_in_later_parts(question, answers, mistake):
    assert judge(question, **answers).mistake == mistake


def test_derivations():
    assert judge("3a", mean=lambda a, b: 1 / (1 + b / a)).status == "correct"
    assert judge("3b", weight=lambda a, b, n: n / (a + b + n)).mistake == "weights swapped"
    assert judge("3a", mean=lambda a, b: None).mistake == "returns None"
    assert "ZeroDivisionError" in judge("3a", mean=lambda a, b: 1 / 0).message
    assert (
        judge("6a", shape=lambda m, v: m / v, rate=lambda m, v: m * m / v).mistake
        == "shape and rate swapped"
    )


@pytest.mark.parametrize("seed", range(20))
def test_simulations_pass_with_any_seed(seed):
    rng = np.random.default_rng(seed)
    tosses = [rng.random(n) < 0.7 for n in (10, 30, 100)]
    assert judge("4a", tosses=tosses, shares=[t.mean() for t in tosses]).status == "correct"
    shape, rate = rng.uniform(0.5, 20), rng.uniform(1.5, 12)
    rates = rng.gamma(shape, 1 / rate, 10_000)
    counts = rng.poisson(rates[:, None], (10_000, 9))
    kept = rates[(np.sort(counts) == [0, 0, 1, 1, 1, 2, 2, 2, 5]).all(1)]
    right = {
        "prior": (shape, rate),
        "rates": rates.tolist(),
        "simulated": list(counts),
        "kept": kept,
    }
    assert judge("5c", **right).status == "correct"


def test_each_wrong_step_of_rejection_sampling_is_named():
    rng = np.random.default_rng(1)
    rates = rng.gamma(3, 1 / 2, 10_000)
    counts = rng.poisson(rates[:, None], (10_000, 9))
    for mistake, wrong in {
        "too few kept": {},
        "sum matched": {"kept": rates[counts.sum(1) == 14]},
        "wrong rates kept": {"kept": rates[:50]},
        "counts for rates": {"kept": [4, 17]},
        "scale for rate": {"rates": 4 * rates},
        "not the prior": {"rates": rng.gamma(17, 1 / 11, 10_000)},
        "NA counted": {"simulated": rng.poisson(rates[:, None], (10_000, 10))},
        "not Poisson": {"simulated": rng.poisson(1.5, (10_000, 9))},
    }.items():
        answers = {"prior": (3, 2), "rates": rates, "simulated": counts, "kept": []} | wrong
        assert judge("5c", **answers).mistake == mistake


@pytest.mark.parametrize("probability", [0.431, 0.424])
def test_a_later_part_may_follow_from_the_rounded_posterior_or_the_exact_one(probability):
    assert (
        judge("9c-thick", prior=(14, 2), posterior=(11.8, 1.04), probability=probability).status
        == "correct"
    )


@cache
def facts_of(name):
    """The facts in the source of a question's exercise, or else those of the first edition."""
    for source in ROOT.glob(f"solutions/{stories.exercise_of(name):02}_*.md"):
        return {**stories.facts_for(name), **sources.facts(source)}
    return stories.facts_for(name)


ODD_ANSWERS = [
    *["<b>", np.nan, -1, 0, 0.5, 1e300, 10**400],
    *[[], {}, object(), np.ones((2, 2)), len, [1, 2, 3]],
    *[(1e-12, 1e12), (1e12, 1e-12), (0.001, 5000), (5000, 0.001), (0, 0), (2, 3)],
]
ODD_EARLIER_ANSWERS = [
    (2, 3),
    (0.5, 0.5),
    (1e-12, 1e12),
    (1e12, 1e-12),
    (0.001, 5000),
    (5000, 0.001),
]


@pytest.mark.parametrize("name", QUESTIONS)
def test_any_answer_gets_a_verdict(name):
    question = QUESTIONS[name]
    assert judge(name).status == "not attempted"
    for earlier, answer in product(ODD_EARLIER_ANSWERS, ODD_ANSWERS):
        answers = dict.fromkeys(question.given, earlier) | dict.fromkeys(question.asked, answer)
        verdict = verdict_on(question, answers, facts_of(name))
        assert verdict.status in ("correct", "not yet"), (answers, verdict)
        assert verdict.message and "<b>" not in verdict.html()


def test_an_unknown_question_suggests_the_nearest():
    with pytest.raises(ValueError, match="2c-guests"):
        check("2c-guest", guests=1)


def test_checking_imports_no_preliz():
    code = (
        "import sys, helpers; helpers.check('1a', prior=(6, 9)); assert 'preliz' not in sys.modules"
    )
    assert (
        b"correct"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    )
