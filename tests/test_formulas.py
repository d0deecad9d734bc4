"""A formula that is right on paper must not send the student back to her algebra."""

from helpers import summarize_beta_binomial
import pytest

from conjugacy.tutor.checking import judge


def on_leftover(formula):
    return judge("13c-gap", leftover=eval(f"lambda kappa, n, gap: {formula}", {}))


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("kappa * n / kappa_n * gap**2", "in terms of kappa, n, gap"),
        ("Z(kappa + 1, n) / Z(kappa, n)", "Simplify on paper"),
        ("e**gap", "np.exp(x)"),
        ("np.square(gap)", "import numpy as np"),
        ("gap^2", "written **"),
        ("kappa * n / kappa + n * gap**2", "look at its brackets"),
        ("kappa * n / (kappa + n) * (52 - 58) ** 2", "do not replace an argument"),
    ],
)
def test_a_fault_in_the_typing_gets_advice_on_python(formula, words):
    verdict = on_leftover(formula)
    assert verdict.status == "not yet" and words in verdict.message


@pytest.mark.parametrize("formula", ["kappa * n / (kappa + n) * gap**2", "n * gap**2"])
def test_a_hit_or_a_named_mistake_gets_none(formula):
    assert "brackets" not in on_leftover(formula).message


def test_a_summary_is_no_number():
    summary = summarize_beta_binomial(1, 1, 2, 1)
    assert ".posterior.mean" in judge("11f-grid", mean=summary).message
