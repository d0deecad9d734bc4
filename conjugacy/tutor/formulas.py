"""What to say when a student's formula may be right on paper, and still fails in Python."""

from collections.abc import Iterable

CHECK_THE_TYPING = (
    "If your formula is right on paper, look at its brackets. A whole numerator, denominator or "
    "exponent needs them, as in (a + b) / (c + d) and a ** (b + c). The check tries several values "
    "of each argument, so do not replace an argument by a number from the story."
)

_AREA = "Simplify on paper, until no B, Z or Γ is left."
_LOGARITHM = "The natural logarithm of x is np.log(x)."
_EXPONENTIAL = "e to the power x is np.exp(x)."
FOR_UNKNOWN_NAME = {
    "np": "First run this line: import numpy as np",
    "math": "First run this line: import math",
    "e": _EXPONENTIAL,
    "exp": _EXPONENTIAL,
    "log": _LOGARITHM,
    "ln": _LOGARITHM,
    "sqrt": "The square root of x is x ** 0.5.",
    **dict.fromkeys(["B", "Z", "Γ", "gamma", "Gamma"], _AREA),
}


def advice_on(error: BaseException, arguments: Iterable[str]) -> str:
    """How to mend a function that has raised this error. Empty if the cause is not a usual one."""
    if isinstance(error, NameError):
        own_arguments = f"Write your formula in terms of {', '.join(arguments)}."
        return FOR_UNKNOWN_NAME.get(error.name or "", own_arguments)
    if "for ^" in str(error):
        return "In Python, a power is written **."
    if "object is not callable" in str(error):
        return "To multiply by a bracket, write * before it."
    return ""
