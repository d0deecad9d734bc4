"""Judges for a prior's worth and weight, and for how many data are needed."""

from collections.abc import Sequence
import math

from ..maths.families import Normal
from ..maths.pairs import NormalNormal
from .comparing import Slip, compare, compare_probability
from .precision import Step, agrees, rounding_slack
from .verdict import Verdict, not_yet

NO_SQUARES = "A precision is one over the variance, not one over the sd."


def prior_weight(worth: float, size: float, weight: float, extra: Sequence[Slip] = ()) -> Verdict:
    """The prior mean's weight in the posterior mean, after data of this size."""
    right = worth / (worth + size)
    ratio = "That compares the prior with the data. A weight is a share of both together."
    slips = [
        Slip("weights swapped", 1 - right, "That is the data's share. The prior has the rest."),
        Slip("ratio for weight", worth / size, ratio),
        *extra,
    ]

    def by_hand(step: Step) -> float:
        own = step(worth)
        return own / step(own + size)

    return compare_probability(
        weight,
        right,
        slips,
        reason=f"The prior is worth {worth:.4g}, and the size of the data is {size:g}.",
        reread="Divide the prior's worth by the worth of prior and data together.",
        slack=rounding_slack(by_hand),
    )


def normal_worth(prior: Normal, sigma: float, worth: float) -> Verdict:
    right = NormalNormal(sigma).worth(prior)
    upside_down = "That is upside down. A narrower prior must be worth more readings."
    slips = [
        Slip("upside down", 1 / right, upside_down),
        Slip("sd for variance", right**0.5, NO_SQUARES),
    ]
    return compare(
        worth,
        right,
        slips,
        reason="So many readings together have the prior's precision.",
        reread="Divide the prior's precision by the precision of one reading.",
        slack=rounding_slack(lambda step: step(1 / prior.var) / step(1 / sigma**2)),
    )


def weighted_mean(
    prior_mean: float, estimate: float, weight: float, mean: float, *, reread: str = ""
) -> Verdict:
    """The posterior mean, where the prior has this weight and the data's estimate the rest."""

    def average(weight: float) -> float:
        return weight * prior_mean + (1 - weight) * estimate

    def by_hand(step: Step) -> float:
        w = step(weight)
        return step(w * prior_mean) + step((1 - w) * step(estimate))

    swapped = "The weights are swapped. Whichever is worth more should pull harder."
    halfway = "That is halfway between prior and data. Weigh each by what it is worth."
    slips = [
        Slip("not updated", prior_mean, "That is the prior's mean. Use the data too."),
        Slip("prior left out", estimate, "That is what the data say alone. Use the prior too."),
        Slip("weights swapped", average(1 - weight), swapped),
        Slip("equal weights", average(0.5), halfway),
    ]
    return compare(
        mean,
        average(weight),
        slips,
        reason=f"It lies between the prior's {prior_mean:.3g} and the data's {estimate:.3g}.",
        reread=reread or "Multiply the prior's mean and the data's estimate each by its weight.",
        slack=rounding_slack(by_hand),
    )


def size_for_weight(worth: float, wanted: float, size: float) -> Verdict:
    """The least whole size of the data that gives them at least the wanted weight."""
    odds = wanted / (1 - wanted)
    boundary = round(worth * odds, 9)  # the data have exactly the wanted weight here
    swapped = f"That gives {wanted:.0%} of the weight to the prior, and not to the data."
    together = "That is the worth of prior and data together. Subtract the prior's worth."
    slips = [
        Slip("weights swapped", worth / odds, swapped),
        Slip("weights swapped", math.ceil(worth / odds), swapped),
        Slip("prior not subtracted", worth + boundary, together),
    ]
    if boundary == math.floor(boundary):
        why = f"The question says at least {wanted:.0%}, and equality counts."
        tip = "Python may show 7 as 7.000000000000001. Ignore such an error before you round up."
        slips.append(Slip("more than for at least", boundary + 1, why, tip))
    else:
        why = "That leaves the data's weight just too small. Round up."
        slips.append(Slip("rounded down", math.floor(boundary), why))
    reason = f"For {wanted:.0%} of the weight, n must be {odds:.3g} times the prior's worth."
    reread = f"Set the data's weight to {wanted:g}, solve for n, and round up if you must."
    return compare(size, math.ceil(boundary), slips, reason=reason, reread=reread, exact=True)


def readings_for_sd(
    prior: Normal, sigma: float, wanted_sd: float, readings: float, taken: int = 0
) -> Verdict:
    """How many readings in all bring the posterior's sd down to the wanted one."""
    with_no_prior = round(sigma**2 / wanted_sd**2, 9)
    needed = round(with_no_prior - NormalNormal(sigma).worth(prior), 9)
    right = max(0, math.ceil(needed))
    is_whole = readings == round(readings)
    if not is_whole and agrees(readings, needed).all():
        why = "The algebra is right. Readings come in whole numbers: which way must you round?"
        return not_yet("not whole", why)

    no_prior = "That many are needed with no prior. The prior brings some precision of its own."
    slips = [Slip("prior left out", math.ceil(with_no_prior), no_prior)]
    if needed < right:
        why = "That leaves the sd just above the aim. Round up."
        slips.append(Slip("rounded down", math.floor(needed), why))
    if taken:
        why = "That is how many more are needed. Count the readings that were already taken too."
        slips.append(Slip("started from the posterior", right - taken, why))
    reason = (
        "The posterior's sd does not depend on what the readings say, "
        "so this can be planned beforehand."
    )
    reread = f"Set the total precision to at least 1/{wanted_sd:g}², and solve for n."
    return compare(readings, right, slips, reason=reason, reread=reread, exact=True)
