"""Numbers as a reader sees them."""

import math

from ..maths.families import Family


def short_exponent(value: float, decimals: int) -> str:
    """1.5e-7, where Python would write 1.5e-07."""
    mantissa, exponent = f"{value:.{decimals}e}".split("e")
    return f"{mantissa}e{int(exponent)}"


def fixed(value: float, decimals: int) -> str:
    """`value` to so many decimal places, with an exponent where zeros would pile up."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "unbounded"
    value = round(float(value), decimals)
    if value == 0:
        return "0"
    size = math.floor(math.log10(abs(value)))
    digits = min(size + decimals, 15)
    if size > 15 and decimals >= -3:  # far out in a heavy tail
        return short_exponent(value, 2)
    if size < -4 or (size > 4 and decimals < -3):
        return short_exponent(value, max(digits, 0))
    return f"{value:.{max(digits - size, 0)}f}"


def to_sd(value: float, sd: float) -> str:
    """`value` to the place of the third significant digit of `sd`."""
    return fixed(value, 2 - math.floor(math.log10(sd * 1.0005)))


def percent(share: float) -> str:
    """A whole percentage that never rounds to "none" or "all" when it is not."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.02 else f"{share:.0%}"


def counted(number: float, noun: str, plural: str = "") -> str:
    text = f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"
    if text == "1":
        return f"1 {noun}"
    return f"{text} {plural or noun + 's'}"


def left_out(missing: int) -> list[str]:
    return [f"{counted(missing, 'missing value')} left out."] if missing else []


def estimate(distribution: Family) -> str:
    values = distribution.mean, *distribution.interval()
    mean, lower, upper = (to_sd(value, 10 * distribution.spread) for value in values)
    return f"mean {mean}, 95% equal-tailed interval {lower} to {upper}"
