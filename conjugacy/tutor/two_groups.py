"""Judges for the difference A − B of two independent unknowns, of any families."""

import math

from ..maths.difference import Difference
from ..maths.families import Beta, Family, Normal
from .comparing import Slip, compare, compare_probability
from .precision import Step, rounding_slack
from .verdict import Verdict

Z_TABLE = 0.005  # a printed table takes z to two decimals


def approximation(a: Family, b: Family) -> Normal:
    """The normal curve with the mean and the variance of A − B."""
    return Normal(a.mean - b.mean, math.sqrt(a.var + b.var))


def _wrong_sds(a: Family, b: Family) -> list[tuple[str, float, str]]:
    """Each mistake's name, the sd that it gives, and what to say about it."""
    return [
        (
            "sds added",
            a.sd + b.sd,
            "You have added the two sds. Add the variances, and then take the square root.",
        ),
        (
            "variances subtracted",
            math.sqrt(abs(a.var - b.var)),
            "You have subtracted the variances. "
            "Each group adds uncertainty to the difference, so the variances add.",
        ),
        (
            "one group taken as known",
            a.sd,
            "You have used the first group's sd alone. The second group is uncertain too.",
        ),
        (
            "one group taken as known",
            b.sd,
            "You have used the second group's sd alone. The first group is uncertain too.",
        ),
    ]


def difference_mean(a: Family, b: Family, mean: float) -> Verdict:
    right = a.mean - b.mean
    slips = [
        Slip("wrong order", -right, "The sign is wrong: take the first group minus the second."),
        Slip("percentage", 100 * right, "That is 100 times too large. Do not use per cent."),
    ]
    return compare(
        mean,
        right,
        slips,
        reason="The mean of a difference is the difference of the means.",
        reread="You need the mean of each posterior, to four digits, and then their difference.",
        names=["mean"],
        slack=rounding_slack(lambda step: step(a.mean) - step(b.mean)),
    )


def difference_sd(a: Family, b: Family, sd: float) -> Verdict:
    variance = a.var + b.var
    slips = [Slip(*wrong) for wrong in _wrong_sds(a, b)]
    slips.append(Slip("variance for sd", variance, "That is the variance. Take its square root."))

    def by_hand(step: Step) -> float:
        return math.sqrt(step(step(a.var) + step(b.var)))

    return compare(
        sd,
        math.sqrt(variance),
        slips,
        reason="The groups are independent, so their variances add.",
        reread="Find the variance of each posterior first.",
        names=["sd"],
        slack=rounding_slack(by_hand),
    )


def z_value(a: Family, b: Family, z: float) -> Verdict:
    """The z for which P(A > B) is about Φ(z)."""
    curve = approximation(a, b)
    right = curve.mean / curve.sd
    slips = [Slip(name, curve.mean / sd, why) for name, sd, why in _wrong_sds(a, b) if sd > 0]
    slips += [
        Slip(
            "wrong side", -right, "With this sign, Φ(z) is the probability of the opposite order."
        ),
        Slip("variance for sd", curve.mean / curve.var, "Divide by the sd, not by the variance."),
    ]
    return compare(
        z,
        right,
        slips,
        reason=f"The {'first' if right > 0 else 'second'} group probably has the larger value.",
        reread="Divide the mean of the difference by its sd.",
        slack=rounding_slack(lambda step: step(step(a.mean) - step(b.mean)) / step(curve.sd)),
    )


def normal_probability(a: Family, b: Family, probability: float, margin: float = 0) -> Verdict:
    """P(A − B > margin) by the normal approximation, from a computer or from a printed table."""
    curve = approximation(a, b)
    standard = Normal(0, 1)
    z = (curve.mean - margin) / curve.sd
    slips = [
        Slip(name, Normal(curve.mean, sd).sf(margin), why)
        for name, sd, why in _wrong_sds(a, b)
        if sd > 0
    ]
    slips.append(Slip("z for probability", z, "That is z. Look up the area that belongs to it."))

    def by_hand(step: Step) -> float:
        mean = step(step(a.mean) - step(b.mean))
        return standard.cdf((mean - margin) / step(curve.sd))

    return compare_probability(
        probability,
        curve.sf(margin),
        slips,
        reason=f"The mean of the difference lies {abs(z):.2f} sds from {margin:g}.",
        reread=f"Take the area above {margin:g} under a normal curve with your mean and sd.",
        slack=rounding_slack(by_hand) + Z_TABLE * standard.pdf(z),
    )


def exceeding_slips(a: Family, b: Family, margin: float = 0) -> list[Slip]:
    """What can go wrong with P(A − B > margin), be it integrated or simulated."""
    why = "That treats the {} group's mean as its true value. Both groups are uncertain."
    slips = [
        Slip("one group taken as known", _above(a, b.mean + margin), why.format("second")),
        Slip("one group taken as known", 1 - _above(b, a.mean - margin), why.format("first")),
    ]
    if margin:
        why = "That is the probability of any gain, however small. Use the gain that is needed."
        slips.append(Slip("margin left out", Difference(a, b).sf(0.0), why))
    return slips


def _above(family: Family, x: float) -> float:
    start, end = family.support
    return family.sf(min(max(x, start), end))


def beats_a_run(a: Beta, power: int) -> float:
    """P(A > B) if B is Beta(power, 1), as after a run of successes. It is the mean of A^power."""
    return math.prod((a.alpha + i) / (a.concentration + i) for i in range(power))


def probability_against_a_run(a: Beta, power: int, probability: float) -> Verdict:
    b = Beta(power, 1)
    slips = [
        *exceeding_slips(a, b),
        Slip(
            "power not raised",
            beats_a_run(a, power - 1),
            "Your power is one too small. The cdf has a higher power than the density.",
        ),
        Slip(
            "normal approximation",
            approximation(a, b).sf(0.0),
            "That is the normal approximation, which is poor for so skewed a posterior.",
        ),
    ]
    right = beats_a_run(a, power)
    return compare_probability(
        probability,
        right,
        slips,
        reason="It is the second group's cdf, averaged over the first group's posterior.",
        reread="Find the second group's cdf, and average it over the first group's posterior.",
        slack=0.005 * right,  # each factor may have been rounded
    )
