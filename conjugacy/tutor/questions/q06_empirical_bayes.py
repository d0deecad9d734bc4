"""Exercise 6 (a) to (c): a prior with the mean and the variance of the data."""

import numpy as np

from ...maths.families import Gamma
from ...maths.validate import Array
from ..answers import function_at, gamma
from ..comparing import Slip, all_of, compare
from ..moments import gamma_slips
from ..registry import question
from ..verdict import Verdict, correct
from .q05_exam_absence import Absences

MEAN, VAR = np.random.default_rng(6).uniform(0.3, 9, (2, 40)).round(2)
DIVISORS = {0: "n", 1: "n − 1"}  # of a variance, by NumPy's ddof; either is right
SD_FOR_VARIANCE = "The sd stands where the variance belongs."
SWAPPED = "Shape and rate are swapped. Test them: s/r must give back the mean."


def by_moments(counts: Array, ddof: int) -> Gamma:
    return Gamma.from_moments(counts.mean(), counts.var(ddof=ddof))


def without_noise(counts: Array) -> list[Gamma]:
    """The fits by moments with the Poisson noise taken out, where any variance is left."""
    mean = counts.mean()
    variances_left = [counts.var(ddof=ddof) - mean for ddof in DIVISORS]
    return [Gamma.from_moments(mean, var) for var in variances_left if var > 1e-9]


def with_zeros(story: Absences) -> Array:
    """The counts of a student who reads each NA as 0."""
    return np.array([count or 0 for count in story.absences], dtype=float)


@question("6a", shape=function_at(mean=MEAN, var=VAR), rate=function_at(mean=MEAN, var=VAR))
def moments(shape: Array, rate: Array) -> Verdict:
    right = Gamma.from_moments(MEAN, VAR)
    slips = gamma_slips(MEAN, VAR)
    reason = f"Both formulas hold at all {len(MEAN)} test points."
    reread = "Divide μ = s/r by σ² = s/r² to find r first."
    both = compare(np.array([shape, rate]), right, slips, reason=reason, reread=reread, exact=True)
    if both.mistake:
        return both

    about_rate = f"That is your rate function. {reread}"
    about_shape = "That is your shape function; the rate is right. Put r into μ = s/r."
    return all_of(
        compare(rate, right.rate, [], reason="", reread=about_rate, exact=True),
        compare(shape, right.shape, [], reason=reason, reread=about_shape, exact=True),
    )


def _slips_in_moments(story: Absences, ddof: int) -> list[Slip]:
    mean, var = story.observed.mean(), story.observed.var(ddof=ddof)
    again = "The variance has been divided once too often. .var() is already an average."
    slips = gamma_slips(mean, var)
    for divisor in (story.n, story.n - 1):
        slips.append(Slip("divided twice", Gamma.from_moments(mean, var / divisor), again))
    if None in story.absences:
        why = "The NA went in as a 0. There was no exam, so leave it out."
        slips.append(Slip("NA as 0", by_moments(with_zeros(story), ddof), why))
    return slips


@question("6b", prior=gamma)
def from_the_data(story: Absences, prior: Gamma) -> Verdict:
    rights = {ddof: by_moments(story.observed, ddof) for ddof in DIVISORS}
    hers = min(rights, key=lambda ddof: abs(prior.shape - rights[ddof].shape))
    reason = (
        "It has the counts' mean and variance. Your variance divides the sum of squares by "
        f"{DIVISORS[hers]}; {DIVISORS[1 - hers]} is just as right."
    )
    # Moments that were rounded to three digits move the parameters by this much.
    if np.allclose(prior.parameters, rights[hers].parameters, rtol=0.015):
        return correct(reason)

    noise_removed = (
        "You took the Poisson noise out of the variance. Keep that thought for (e); "
        "here, use the counts' variance as it is."
    )
    slips = [Slip("noise removed", fit, noise_removed) for fit in without_noise(story.observed)]
    for ddof in DIVISORS:
        slips += _slips_in_moments(story, ddof)
    reread = f"Take the mean and variance of the {story.n} counts, and put them into (a)."
    return compare(prior, rights[hers], slips, reason=reason, reread=reread)
