"""Judges for credible intervals, exact or from a normal curve."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..maths.families import Family, Normal
from .comparing import Slip, compare
from .precision import Step, rounding_slack
from .verdict import Verdict

ENDS = ["lower end", "upper end"]


def equal_tailed(
    posterior: Family, ends: ArrayLike, mass: float = 0.95, extra: Sequence[Slip] = ()
) -> Verdict:
    rest = 1 - mass
    slips = [
        Slip(
            "intervals swapped",
            posterior.hdi(mass)[0],
            "Your equal-tailed interval is the highest-density one. Its ends are two quantiles.",
        ),
        Slip(
            f"{rest:.0%} in each tail",
            posterior.interval(mass - rest),
            f"That leaves {rest:.0%} in each tail, and so holds {mass - rest:.0%}. "
            f"Share the {rest:.0%} between the tails.",
        ),
        Slip(
            "normal approximation",
            Normal(posterior.mean, posterior.sd).interval(mass),
            "Mean ± a multiple of the sd suits a symmetric bell. "
            "Take this posterior's own quantiles.",
        ),
        *extra,
    ]
    each_side = f"The equal-tailed interval leaves {100 * rest / 2:.3g}% on each side."
    right = posterior.interval(mass)
    return compare(ends, right, slips, reason=each_side, reread=each_side, names=ENDS)


def highest_density_from_zero(posterior: Family, end: float, mass: float) -> Verdict:
    """The upper end, for a density that falls all the way from 0."""
    slips = [
        Slip(
            "intervals swapped",
            posterior.interval(mass)[1],
            "That is the end of the equal-tailed interval. This one leaves out only one tail.",
        ),
        Slip(
            "wrong side",
            posterior.ppf(1 - mass),
            "That has the mass above it. The interval must hold the mass below its upper end.",
        ),
    ]
    reason = "The density is highest at 0, so the shortest interval starts there."
    reread = "Sketch the density, and keep the values at which it is highest."
    return compare(end, posterior.ppf(mass), slips, reason=reason, reread=reread)


def around_the_mean(curve: Normal, ends: ArrayLike, z: float) -> Verdict:
    """Mean ± z sd, for a z that the student was given."""

    def reaching(reach: float) -> tuple[float, float]:
        return curve.mean - reach, curve.mean + reach

    def by_hand(step: Step) -> ArrayLike:
        reach = step(z * step(curve.sd))
        return step(curve.mean) + np.array([-reach, reach])

    right = reaching(z * curve.sd)
    slips = [
        Slip("variance for sd", reaching(z * curve.var), "Multiply by the sd, not the variance."),
        Slip("one sd", reaching(curve.sd), "That is mean ± sd. Multiply the sd by the quantile."),
        Slip("half the reach", reaching(z * curve.sd / 2), "Go the whole way to each side."),
        Slip("swapped", right[::-1], "The lower end comes first."),
    ]
    return compare(
        ends,
        right,
        slips,
        reason="A normal curve is symmetric, so the interval reaches equally far to each side.",
        reread="Go from the mean to each side by the quantile times the sd.",
        names=ENDS,
        slack=rounding_slack(by_hand),
    )
