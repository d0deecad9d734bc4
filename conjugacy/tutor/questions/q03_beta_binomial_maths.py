from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ...maths.families import Beta
from ...maths.validate import Array
from .. import weights
from ..answers import function_at, number
from ..comparing import Slip, all_of, compare
from ..registry import choice, question, reordered
from ..stored import NOT_YET
from ..stories import Facts
from ..verdict import Verdict, correct

# The points at which a student's formula is tried.
_rng = np.random.default_rng(3)
ALPHA, BETA = _rng.uniform(1.2, 25, (2, 40)).round(2)
N = _rng.integers(1, 100, 40)
K = _rng.integers(0, N, endpoint=True)
WORTH = ALPHA + BETA
PARAMETER = function_at(alpha=ALPHA, beta=BETA, n=N, k=K)

SIMPLIFY = "Write the integral as a ratio of two B functions, and simplify each Γ."


class Contest(Facts):
    firm_prior: tuple[float, float]
    wanted_data_weight: float


@question("3a", mean=function_at(alpha=ALPHA, beta=BETA))
def beta_mean(mean: Array) -> Verdict:
    slips = [
        Slip(
            "swapped",
            BETA / WORTH,
            "This is the mean of 1 − π. The extra factor π raises the exponent that holds α.",
        ),
        Slip(
            "mode for the mean",
            (ALPHA - 1) / (WORTH - 2),
            "This is the mode. Did you read the exponents as parameters? "
            "Each parameter is one more than its exponent.",
        ),
        Slip(
            "mean as ratio",
            ALPHA / BETA,
            "This is α/β, which can exceed 1. Apply Γ(z + 1) = zΓ(z) to Γ(α + β + 1) as well.",
        ),
        Slip(
            "Γ shifted by one",
            (ALPHA + 1) / (WORTH + 1),
            "Both factors are one too large: Γ(z + 1) is z times Γ(z), not z + 1 times.",
        ),
        Slip(
            "Γ shifted by one",
            ALPHA / (WORTH + 1),
            "The denominator is one too large: Γ(z + 1) is z times Γ(z), not z + 1 times.",
        ),
        Slip(
            "upside down",
            WORTH / ALPHA,
            "This is upside down. The density divides by B(α, β); the integral gives B(α + 1, β).",
        ),
    ]
    reason = f"Your formula gives the mean at all {len(N)} test points."
    return compare(mean, ALPHA / WORTH, slips, reason=reason, reread=SIMPLIFY, exact=True)


@question("3a-product", mean=function_at(alpha=ALPHA, beta=BETA))
def success_then_failure(mean: Array) -> Verdict:
    product = ALPHA * BETA
    right = product / (WORTH * (WORTH + 1))
    slips = [
        Slip(
            "mean plugged in",
            product / WORTH**2,
            "This is E[π] times E[1 − π]. The mean of a product need not be the product of the "
            "means: work out the integral.",
        ),
        Slip(
            "Γ applied once",
            product / WORTH,
            "Both parameters grow by 1, so their sum grows by 2. Apply the rule for Γ to it twice.",
        ),
        Slip(
            "Γ shifted by one",
            product / ((WORTH + 1) * (WORTH + 2)),
            "Both factors of the denominator are one too large: Γ(z + 1) is z times Γ(z).",
        ),
        Slip("variance", right / WORTH, "This is the variance. Work out the integral instead."),
        Slip("any order", 2 * right, "This counts both orders. The success must come first."),
    ]
    reason = f"Your formula is right at all {len(N)} test points."
    return compare(mean, right, slips, reason=reason, reread=SIMPLIFY, exact=True)


def _parameter(
    name: str, answer: Array, before: Array, added: NDArray[np.int64], extra: list[Slip]
) -> Verdict:
    """One of the posterior's parameters, which is the prior's plus a count."""
    slips = [
        Slip(
            "exponents as parameters",
            before + added - 1,
            f"Your new {name} is an exponent of the kernel. A parameter is one more than that.",
        ),
        Slip(
            "successes and failures swapped",
            before + N - added,
            f"Your new {name} has the wrong count. Each success brings a factor π, "
            "and each failure a factor 1 − π.",
        ),
        Slip("not updated", before, f"Your new {name} is the prior's. Multiply by the likelihood."),
        Slip("prior left out", added + 1, f"Your new {name} comes from the likelihood alone."),
        *extra,
    ]
    reread = "When you multiply two powers of one base, add the exponents."
    verdict = compare(answer, before + added, slips, reason="", reread=reread, exact=True)
    if verdict.status == NOT_YET and verdict.mistake is None:
        return replace(verdict, message=f"New {name}: {verdict.message}")
    return verdict


@question("3b-update", alpha=PARAMETER, beta=PARAMETER)
def update(alpha: Array, beta: Array) -> Verdict:
    why = "Your new β has grown by all the trials. Only a failure brings a factor 1 − π."
    all_trials = Slip("n for failures", BETA + N, why)
    return all_of(
        _parameter("α", alpha, ALPHA, K, []),
        _parameter("β", beta, BETA, N - K, [all_trials]),
        correct("The product has the kernel of a Beta, so the posterior is that Beta."),
    )


@question("3b", weight=function_at(alpha=ALPHA, beta=BETA, n=N))
def prior_weight(weight: Array) -> Verdict:
    total = WORTH + N
    slips = [
        Slip(
            "weights swapped",
            N / total,
            "This is the weight on k/n. w belongs to the prior mean, so it must fall as n grows.",
        ),
        Slip(
            "prior mean left in",
            ALPHA / total,
            "This is w times the prior mean. Divide it by the prior mean.",
        ),
        Slip(
            "ratio for weight",
            WORTH / N,
            "This compares the prior with the data. A weight is a share of both together.",
        ),
    ]
    reason = f"Your weight is right at all {len(N)} test points, and it does not depend on k."
    reread = "Split the posterior mean into two fractions. Make the prior mean appear in the first."
    return compare(weight, WORTH / total, slips, reason=reason, reread=reread, exact=True)


@question("3c-trials", trials=number)
def overtaken(story: Contest, trials: float) -> Verdict:
    worth = Beta(*story.firm_prior).concentration
    return weights.size_for_weight(worth, story.wanted_data_weight, trials)


choice(
    "3c",
    a=(
        "mean for worth",
        "The prior's mean decides where it pulls, not how hard. Which quantities appear in w?",
    ),
    b=("α alone", "A large α helps, but w depends on α and β only through their sum."),
    c=(
        None,
        "w depends on the prior through α + β alone. "
        "Scaling both up keeps the mean, and makes the prior worth more data.",
    ),
    d=(
        "shape for worth",
        "A U looks like a strong opinion, but this one is worth a single observation. "
        "Work out w at n = 10.",
    ),
)
reordered("3c-longest", like="3c", order="abdc")
