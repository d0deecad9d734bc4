"""Call a user's function of one parameter at many values, however it was written."""

from collections.abc import Callable
import math
import warnings

import numpy as np

from .validate import Array, shown

SMALLEST = 1e-307  # below this, floats lose digits
LAST_LOG = math.log(math.ulp(0))  # of the smallest float: a product underflowed before its log
BATCH = 512  # values in one call, since the function may make a table of them against its data
USE_LOGS = (
    "Add up logarithms in place of multiplying, as in np.sum(stats.poisson.logpmf(data, lam)), "
    "and pass that function as log_likelihood=."
)


class GridError(ValueError):
    """Why a grid cannot give the posterior."""


class UserFunction:
    """Gives the logarithm of a likelihood or a kernel, and NaN where that cannot be known.

    A failure far from the posterior's mass is harmless, so it is for the grid to decide whether a
    NaN matters. A call with one number is what the function means. Arrays are used for speed only,
    and only while they give the same values.
    """

    def __init__(self, name: str, function: object, *, is_log: bool = False) -> None:
        if not callable(function):
            wanted = "a function of the parameter, such as lambda p: p**3 * (1 - p)**7"
            raise TypeError(f"{name} must be {wanted}, but got {shown(function)}.")
        self.name, self.is_log = name, is_log
        self.function: Callable[[object], object] = function
        self.takes_arrays = False

    def try_arrays(self, x: Array) -> None:
        """Find out, at these few values, whether the function can take many at once."""
        singly = np.array([self._one(value) for value in x])
        together = self._many(x)
        self.takes_arrays = together is not None and _same(together, singly)

    def __call__(self, x: Array) -> Array:
        batches = [self._values(x[i : i + BATCH]) for i in range(0, len(x), BATCH)]
        values = np.concatenate(batches)
        if self.is_log:
            return np.where((values == math.inf) | (values == LAST_LOG), math.nan, values)
        self._refuse_negative(x, values)
        is_lost = (values == math.inf) | ((values > 0) & (values < SMALLEST))
        return np.where(is_lost, math.nan, np.log(np.maximum(values, 0)))

    def trouble_at(self, x: float) -> str | None:
        """Why the value at x cannot be known, if it cannot."""
        place = f"at {x:.6g}"
        advice = USE_LOGS if "likelihood" in self.name else "Give it as a distribution."
        try:
            value = self._number(self.function(np.float64(x)))
        except OverflowError:
            value = math.inf
        except (ArithmeticError, ValueError) as error:
            return self._raised(error, x)
        if value == math.inf:
            return f"The {self.name} overflows {place}: it is too large for a float. {advice}"
        if math.isnan(value):
            causes = "a missing value in the data, an impossible parameter, or an overflow"
            return f"The {self.name} is NaN {place}. Look for {causes}. Against overflow: {advice}"
        underflows = value == LAST_LOG if self.is_log else 0 < value < SMALLEST
        if underflows:
            return f"The {self.name} underflows {place}: it is too small for a float. {advice}"
        return None

    def _values(self, x: Array) -> Array:
        if self.takes_arrays:
            together = self._many(x)
            if together is not None:
                top = np.argmax(np.where(np.isnan(together), -math.inf, together))
                if _same(together[top], self._one(x[top])):
                    return together
            self.takes_arrays = False
        return np.array([self._one(value) for value in x])

    def _many(self, x: Array) -> Array | None:
        try:
            with warnings.catch_warnings(action="ignore"):
                values = np.asarray(self.function(x.copy()), dtype=float)
        except Exception:  # written with `math` or `if`, or with an array of data
            return None
        return values if values.shape == x.shape else None

    def _one(self, x: float) -> float:
        try:
            result = self.function(x)
        except (ArithmeticError, ValueError):
            return math.nan
        except Exception as error:
            raise GridError(self._raised(error, x)) from error
        return self._number(result)

    def _number(self, result: object) -> float:
        if isinstance(result, float):
            return result
        if result is None:
            raise GridError(f"The {self.name} returns None. Does its last line begin with return?")
        values = np.asarray(result)
        if values.size != 1:
            remedy = "Add them up with np.sum" if self.is_log else "Multiply them with np.prod"
            got = f"{values.size} numbers for one value of the parameter"
            raise GridError(f"The {self.name} returns {got}, but must return one. {remedy}.")
        try:
            return float(values.item())
        except OverflowError:
            return math.inf
        except (TypeError, ValueError):
            message = f"The {self.name} must return a number, but returns {shown(result)}."
            raise GridError(message) from None

    def _raised(self, error: Exception, x: float) -> str:
        message = f"The {self.name} raised {type(error).__name__} at {x:.6g}: {str(error)[:200]}."
        if "bitwise_xor" in str(error) or "for ^" in str(error):
            return f"{message} In Python, a power is written **."
        return message

    def _refuse_negative(self, x: Array, values: Array) -> None:
        rounding = 1e-15  # a difference of two probabilities may fall this far below 0
        negative = np.flatnonzero(values < -rounding)
        if negative.size:
            place = x[negative[len(negative) // 2]]
            advice = "Where the parameter is impossible, return 0."
            if self.name == "likelihood":
                advice = f"If it is a log likelihood, pass it as log_likelihood=. {advice}"
            raise GridError(f"The {self.name} is negative at {place:.6g}. {advice}")


def _same(first: Array | float, second: Array | float) -> bool:
    """`math` raises where NumPy gives an infinity, so all values that are not finite are alike."""
    both_fail = ~np.isfinite(first) & ~np.isfinite(second)
    return bool(np.all(both_fail | (np.abs(first - second) <= 1e-9 * np.abs(second))))
