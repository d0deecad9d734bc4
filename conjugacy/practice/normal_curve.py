"""The part that asks for an interval from a normal curve."""

from ..maths.families import Normal
from ..tutor import intervals
from .drafts import Box, Part, num

Z_VALUES = {0.9: 1.645, 0.95: 1.96, 0.99: 2.576}  # by the mass of an interval


def normal_interval(curve: Normal, mass: float, task: str) -> Part:
    """The task follows parts that have asked for the curve's mean and sd."""
    z = Z_VALUES[mass]
    reach = z * curve.sd
    lower, upper = curve.mean - reach, curve.mean + reach
    return Part(
        task=f"{task} The {num(50 + 50 * mass)}% quantile of the standard normal is {z}.",
        boxes=[Box("lower", "lower end", lower), Box("upper", "upper end", upper)],
        judge=lambda *ends: intervals.around_the_mean(curve, ends, z),
        hint="The quantile says how many sds the interval reaches to each side.",
        steps=[
            f"A normal curve holds {mass:.0%} within {z} sds of its mean. Here that is "
            f"{z} × {num(curve.sd)} = {num(reach)}.",
            f"The interval is {num(curve.mean)} ± {num(reach)}: from {num(lower)} to {num(upper)}.",
        ],
        marks=1,
    )
