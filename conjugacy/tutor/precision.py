"""How near an answer must be to a value, to count as that value."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..maths.families import Family
from ..maths.validate import Array

Value = ArrayLike | Family  # a distribution counts as its parameters
Flags = NDArray[np.bool_]
Step = Callable[[float], float]  # marks a value that a student would write down, and so round

MOST_SLACK = 0.03  # of the right value; where rounding does more harm, keep more digits


def flat(value: Value | None) -> Array:
    """The numbers in a value. None, such as a mode that does not exist, agrees with nothing."""
    numbers = value.parameters if isinstance(value, Family) else value
    return np.atleast_1d(np.asarray(numbers, dtype=float))


def third_digit(value: ArrayLike) -> Array:
    """What one step of the third significant digit is worth: 0.01 for 3.14."""
    size = np.maximum(np.abs(value), 1e-300)
    return 10.0 ** (np.floor(np.log10(size)) - 2)


def rounded(value: Value, digits: int) -> Array:
    numbers = flat(value)
    return np.reshape([float(f"{x:.{digits}g}") for x in numbers.flat], numbers.shape)


def agrees(answer: Value, target: Value | None, exact: bool = False) -> Flags:
    """For each entry, whether three significant digits are right, be they rounded or cut off."""
    given, wanted = flat(answer), flat(target)
    if exact:
        return np.isclose(given, wanted, rtol=1e-6, atol=1e-9)
    unit = third_digit(wanted)
    cut_off = np.trunc(wanted / unit) * unit
    is_rounded = np.abs(given - wanted) <= 0.501 * unit
    is_cut_off = np.abs(given - cut_off) <= 1e-6 * unit
    return is_rounded | is_cut_off


@dataclass(frozen=True)
class Precision:
    """Three significant digits, unless a field says otherwise."""

    exact: bool = False
    counts: bool = False  # the entries have data added to them, and no observation may get lost

    def agrees(self, answer: Value, target: Value | None) -> Flags:
        good = agrees(answer, target, self.exact)
        if self.counts:
            return good & _same_count(flat(answer), flat(target))
        return good


def _same_count(given: Array, wanted: Array) -> Flags:
    """Three digits of 1,005 would hide five observations. Rounding may drop only a fraction."""
    error = np.abs(given - wanted)
    is_whole = given == np.round(given)
    return (error <= 0.1) | (is_whole & (error < 1 - 1e-9))


def rounding_slack(work: Callable[[Step], Value]) -> Array:
    """How far a result can drift when each step on the way is rounded to three digits.

    `work` does the sum as a student would, and passes each value that she writes down through
    its argument:

        rounding_slack(lambda step: step(after / (1 - after)) / step(before / (1 - before)))
    """
    steps: list[float] = []

    def note(value: float) -> float:
        steps.append(value)
        return value

    right = flat(work(note))
    slack = np.zeros_like(right)
    for index, value in enumerate(steps):
        if np.isclose(rounded(value, 3), value, rtol=1e-12, atol=0).all():
            continue  # rounding leaves this one as it is
        # Towards zero, so that a probability stays below 1.
        error = -np.sign(value) * float(third_digit(value)) / 2
        slack += np.abs(flat(work(_moving(index, error))) - right)
    return np.fmin(slack, MOST_SLACK * np.abs(right))


def _moving(index: int, error: float) -> Step:
    """A step that adds an error to the value at this index, and leaves the others alone."""
    seen: list[float] = []

    def step(value: float) -> float:
        is_chosen = len(seen) == index
        seen.append(value)
        return value + error if is_chosen else value

    return step
