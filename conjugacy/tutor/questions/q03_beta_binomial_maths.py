import numpy as np

from ...maths.families import Beta
from ...maths.validate import Array
from ..answers import function_at, number
from ..comparing import Slip, compare
from ..registry import choice, question
from ..verdict import Verdict

_rng = np.random.default_rng(3)
ALPHA, BETA = _rng.uniform(1.2, 25, (2, 40)).round(2)
N = _rng.integers(1, 100, 40)
PRIOR = Beta(ALPHA, BETA)


@question("3a", mean=function_at(alpha=ALPHA, beta=BETA))
def beta_mean(mean: Array) -> Verdict:
    slips = [
        Slip(
            "swapped", 1 - PRIOR.mean, "This is the mean of 1 − π. The extra factor π raises the exponent that holds α."
        ),
        Slip(
            "mode for the mean",
            (ALPHA - 1) / (PRIOR.concentration - 2),
            "This is the mode. Did you read the exponents as parameters? Each parameter is one more.",
        ),
        Slip(
            "mean as ratio",
            ALPHA / BETA,
            "This is the odds, and can exceed 1. Apply Γ(z + 1) = zΓ(z) to Γ(α + β + 1) as well.",
        ),
        Slip(
            "Γ shifted by one",
            (ALPHA + 1) / (PRIOR.concentration + 1),
            "Both factors are one too large: Γ(z + 1) is z times Γ(z), not z + 1 times.",
        ),
        Slip(
            "Γ shifted by one",
            ALPHA / (PRIOR.concentration + 1),
            "The denominator is one too large: Γ(z + 1) is z times Γ(z), not z + 1 times.",
        ),
        Slip(
            "upside down",
            1 / PRIOR.mean,
            "This is upside down. The density divides by B(α, β); the integral gives B(α + 1, β).",
        ),
    ]
    reason = f"Your formula gives the mean at all {len(N)} test points."
    reread = "Write the integral as a ratio of two B functions, then simplify each Γ. Mind the brackets in your code."
    return compare(mean, PRIOR.mean, slips, reason=reason, reread=reread, exact=True)


@question("3b", weight=function_at(alpha=ALPHA, beta=BETA, n=N))
def prior_weight(weight: Array) -> Verdict:
    total = PRIOR.concentration + N
    slips = [
        Slip(
            "weights swapped",
            N / total,
            "This is the weight on k/n. w belongs to the prior mean, so it must fall as n grows.",
        ),
        Slip("prior mean left in", ALPHA / total, "This is w times the prior mean. Divide the prior mean out."),
        Slip(
            "ratio for weight",
            PRIOR.concentration / N,
            "This compares the prior with the data. A weight is a share of both together.",
        ),
    ]
    reason = f"Your weight is right at all {len(N)} test points, and it does not depend on k."
    reread = (
        "Split (α + k)/(α + β + n) into two fractions, and make α/(α + β) appear in the "
        "first. Mind the brackets in your code."
    )
    return compare(weight, PRIOR.concentration / total, slips, reason=reason, reread=reread, exact=True)


@question("3c-trials", trials=number)
def overtaken(trials: float) -> Verdict:
    prior, data_share = Beta(30, 10), 0.9
    slips = [
        Slip(
            "weights swapped",
            prior.concentration * (1 - data_share) / data_share,
            "That gives the prior 90% of the weight, not the data.",
        ),
        Slip(
            "prior not subtracted",
            prior.concentration / (1 - data_share),
            "That is α + β + n. Take the prior's share out of it.",
        ),
        Slip(
            "more than for at least",
            round(prior.concentration * data_share / (1 - data_share)) + 1,
            "The question says at least 90%, and equality counts.",
        ),
    ]
    right = prior.concentration * data_share / (1 - data_share)
    reason = "To hold nine tenths of the weight, the data must be nine times the prior's worth."
    return compare(trials, right, slips, reason=reason, reread="Set 1 − w = 0.9 and solve for n.", exact=True)


choice(
    "3c",
    a=("mean for worth", "The prior's mean decides where it pulls, not how hard. Which quantities appear in w?"),
    b=("α alone", "A large α helps, but w depends on α and β only through their sum."),
    c=(
        None,
        "w depends on the prior through α + β alone. "
        "Scaling both up keeps the mean, and makes the prior worth more data.",
    ),
    d=("shape for worth", "A U looks opinionated, but is worth a single observation here. Work out w at n = 10."),
)
