from functools import cache

import numpy as np

from ...maths import empirical, validate
from ...maths.families import Gamma
from ...maths.pairs import GAMMA_POISSON
from ...maths.validate import Array
from .. import updating
from ..answers import function_at, gamma, number, numbers_of
from ..comparing import Slip, agrees, all_of, compare
from ..registry import choice, question
from ..verdict import Verdict, correct, not_yet
from .q05_exam_absence import ABSENCES, OBSERVED

MEAN, VAR = np.random.default_rng(6).uniform(0.3, 9, (2, 40)).round(2)
WITHOUT_NOISE = [Gamma.from_moments(OBSERVED.mean(), OBSERVED.var(ddof=d) - OBSERVED.mean()) for d in (0, 1)]
TRUE_RATE = 1.6
SD_FOR_VARIANCE = "The sd stands where the variance belongs."
SWAPPED = "Shape and rate are swapped. Test them: s/r must give back the mean."


@question("6a", shape=function_at(mean=MEAN, var=VAR), rate=function_at(mean=MEAN, var=VAR))
def moments(shape: Array, rate: Array) -> Verdict:
    right = Gamma.from_moments(MEAN, VAR)
    slips = [
        Slip("shape and rate swapped", Gamma(right.rate, right.shape), SWAPPED),
        Slip("sd for variance", Gamma.from_moments(MEAN, VAR**0.5), SD_FOR_VARIANCE),
        Slip("variance for sd", Gamma.from_moments(MEAN, VAR**2), "You square the argument var, but it is σ² already."),
        Slip(
            "scale for rate", Gamma(right.shape, 1 / right.rate), "Your rate is the scale, 1/r. Here the mean is s/r."
        ),
    ]
    reason = f"Both formulas hold at all {len(MEAN)} test points."
    reread = "Divide μ = s/r by σ² = s/r² to find r first."
    both = compare(Gamma(shape, rate), right, slips, reason=reason, reread=reread, exact=True)
    if both.mistake:
        return both
    return all_of(
        compare(rate, right.rate, [], reason="", reread=f"That is your rate function. {reread}", exact=True),
        compare(
            shape,
            right.shape,
            [],
            reason=reason,
            reread="That is your shape function; the rate is right. Put r into μ = s/r.",
            exact=True,
        ),
    )


@question("6b", prior=gamma)
def from_the_data(prior: Gamma) -> Verdict:
    mean, with_zero = OBSERVED.mean(), np.append(OBSERVED, 0)
    rights, slips = (
        [],
        [
            Slip(
                "noise removed",
                value,
                "You took the Poisson noise out of the variance. Keep that thought for (e); "
                "here, use the counts' variance as it is.",
            )
            for value in WITHOUT_NOISE
        ],
    )
    for ddof in (0, 1):
        rights.append(right := Gamma.from_moments(mean, OBSERVED.var(ddof=ddof)))
        slips += [
            Slip("sd for variance", Gamma.from_moments(mean, OBSERVED.std(ddof=ddof)), SD_FOR_VARIANCE),
            Slip(
                "variance for sd",
                Gamma.from_moments(mean, OBSERVED.var(ddof=ddof) ** 2),
                "The variance was used as an sd. PreliZ's sigma is its square root.",
            ),
            Slip(
                "NA as 0",
                Gamma.from_moments(with_zero.mean(), with_zero.var(ddof=ddof)),
                "The NA went in as a 0. There was no exam, so leave it out.",
            ),
            Slip("shape and rate swapped", right.parameters[::-1], SWAPPED),
            Slip(
                "scale for rate",
                (right.shape, 1 / right.rate),
                "The second parameter is the scale, 1/r. PreliZ takes the rate.",
            ),
        ]
    ddof = int(abs(prior.shape - rights[1].shape) < abs(prior.shape - rights[0].shape))
    reason = (
        f"It has the counts' mean and variance, the latter divided by {('n', 'n − 1')[ddof]}; "
        f"{('n − 1', 'n')[ddof]} is just as right."
    )
    if np.allclose(prior.parameters, rights[ddof].parameters, rtol=0.015):  # from moments rounded to three digits
        return correct(reason)
    return compare(
        prior,
        rights[ddof],
        slips,
        reason=reason,
        reread="Take the mean and variance of the nine counts, and put them into (a).",
    )


choice(
    "6d",
    a=(
        "agreement as confirmation",
        "The prior was made from these very counts, so it cannot fail to agree with them. That confirms nothing.",
    ),
    b=("bias", "Work out the posterior mean, and set it beside the mean of the counts. Has it been pushed?"),
    c=(
        None,
        "The prior adds to the rate parameter as further exams would, but there were no further exams. "
        "The interval narrows with no new information.",
    ),
)


@cache
def _coverage() -> float:
    """How often the recipe's 95% interval holds a true rate of 1.6, by a simulation of our own."""
    counts = np.random.default_rng(0).poisson(TRUE_RATE, (10_000, len(OBSERVED)))
    counts = counts[counts.var(axis=1) > 0]
    prior = Gamma.from_moments(counts.mean(axis=1), counts.var(axis=1))
    below = GAMMA_POISSON.update(prior, counts.sum(axis=1), len(OBSERVED)).cdf(TRUE_RATE)
    return float(np.mean(np.abs(below - 0.5) < 0.475))


@question("6d-coverage", coverage=number)
def price(coverage: float) -> Verdict:
    right, slack = _coverage(), 0.017  # covers any seed, and either divisor of the variance
    if abs(coverage - right) < slack:
        return correct("That is short of the 95% promised: the intervals are too narrow.")
    if abs(coverage / 100 - right) < slack:
        return not_yet("percentage", "That is in per cent. Give the share as a number from 0 to 1.")
    if abs(1 - coverage - right) < slack:
        return not_yet("wrong side", "That is how often the interval misses.")
    side = "large" if coverage > right else "small"
    advice = "Give each set its own prior, update it with that same set, and mind SciPy's scale."
    return not_yet(None, f"Your coverage is too {side} for any seed. {advice}")


@question("6e", prior=gamma)
def one_rate_each(prior: Gamma) -> Verdict:
    if any(agrees(prior, value).all() for value in WITHOUT_NOISE):
        return correct(
            "This is the fit by moments, with the Poisson noise taken out: a fair one. "
            "Maximum likelihood gives a similar prior."
        )
    if any(agrees(prior, Gamma.from_moments(OBSERVED.mean(), OBSERVED.var(ddof=ddof))).all() for ddof in (0, 1)):
        return not_yet(
            "noise left in",
            "This is the prior of (b), which takes all the scatter of the counts for differences between rates. "
            "Fit the counts as groups.",
        )
    right, with_zero = (empirical.fit(GAMMA_POISSON, validate.counts(counts)).prior for counts in (ABSENCES, [*OBSERVED, 0]))
    assert right
    slips = [
        Slip("NA as 0", with_zero, "The NA went in as a 0. Pass it as None, or leave it out."),
        Slip("shape and rate swapped", right.parameters[::-1], SWAPPED),
    ]
    reason = "It is much narrower than the prior of (b), because most of the counts' scatter is Poisson noise."
    return compare(
        prior, right, slips, reason=reason, reread="Pass the counts to fit_gamma_poisson, and read its .parameters."
    )


@question("6e-estimates", given={"prior": gamma}, estimates=numbers_of(4))
def each_exam(prior: Gamma, estimates: Array) -> Verdict:
    reason = (
        f"Each count is drawn towards {prior.mean:.3g}, and keeps {1 / (1 + prior.rate):.0%} of its distance from it."
    )
    counts, why = np.unique(OBSERVED), "You added the number of groups. A group has only its own data."
    all_groups = Slip("all groups for n", GAMMA_POISSON.update(prior, counts, len(OBSERVED)).mean, why)
    return updating.shrunk(GAMMA_POISSON, prior, counts, np.ones(4), estimates, reason, [all_groups])
