"""A miss must send the student towards her real mistake, in words that she knows."""

from helpers import predict_beta_binomial, summarize_beta_binomial
import numpy as np
import pytest

from conjugacy.tutor.checking import judge
from conjugacy.tutor.comparing import compare
from conjugacy.tutor.simulations import simulated_share


@pytest.mark.parametrize(
    ("answer", "is_rounding"),
    [([0.006, 0.063], True), ([0.01, 0.06], True), ([0.008, 0.06], False)],
)
def test_too_few_decimals_are_recognised(answer, is_rounding):
    verdict = compare(answer, [0.0064, 0.0625], [], reason="", reread="")
    assert verdict.status == "not yet"
    assert ("Zeros at the front" in verdict.message) == is_rounding


def test_another_seed_is_advised_only_where_it_could_help():
    def on(share):
        return simulated_share(share, 0.36, [], runs=10_000, reason="", reread="")

    assert "seed" in on(0.38).message
    assert on(0.8).status == "not yet" and "seed" not in on(0.8).message
    assert on(3600).mistake == "count for share"


@pytest.mark.parametrize(
    ("name", "answers", "words"),
    [
        ("4c-weight", {"weight": np.ones(3)}, "an array of 3 numbers"),
        (
            "4c-weight",
            {"weight": predict_beta_binomial(1, 1, 0, 0, trials=5)},
            "a whole distribution",
        ),
        ("1a", {"prior": (np.ones(3), 2)}, "has a parameter that should be one number"),
        ("1a", {"prior": summarize_beta_binomial(1, 1, 2, 1)}, "Add .posterior"),
        ("3a", {"mean": lambda alpha, beta: alpha(1 - beta)}, "write * before it"),
        ("3a", {"mean": lambda alpha, beta: eval("m")}, "in terms of alpha, beta"),
    ],
)
def test_an_unreadable_answer_is_described_plainly(name, answers, words):
    assert words in judge(name, **answers).message
