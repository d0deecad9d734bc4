"""Compare an answer with the right value, and with the values that known mistakes lead to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..maths.families import Family
from ..maths.validate import Array
from .precision import Flags, Precision, Value, flat, rounded
from .precision import agrees as agrees
from .precision import rounding_slack as rounding_slack
from .stored import CORRECT, NOT_YET
from .verdict import Verdict, correct, not_yet


@dataclass(frozen=True)
class Slip:
    """A named mistake: the value it gives for this student's numbers, and what to say about it."""

    name: str
    value: Value | None
    why: str
    tip: str = ""  # about the code: it follows `why` in a notebook, and is left out on paper


def _distance(answer: Value, target: Value | None) -> float:
    """The sum of the relative errors."""
    given = flat(answer)
    return float(np.sum(np.abs(given - flat(target)) / (np.abs(given) + 1e-300)))


def _is_rounding_of(answer: Value, right: Value) -> bool:
    return any(np.array_equal(flat(answer), rounded(right, digits)) for digits in (3, 4, 5))


def named(
    answer: Value, right: Value, slips: Iterable[Slip], exact: bool = False, *, counts: bool = False
) -> Verdict | None:
    """The verdict for the slips that explain the answer better than the right value, if any do."""
    precision = Precision(exact, counts)

    def explains(slip: Slip) -> bool:
        if not precision.agrees(answer, slip.value).all():
            return False
        is_harmless = np.allclose(flat(slip.value), flat(right), rtol=1e-13, atol=0)
        return not is_harmless

    suspects = [slip for slip in slips if explains(slip)]
    if not suspects:
        return None
    nearest = min(_distance(answer, slip.value) for slip in suspects)

    if precision.agrees(answer, right).all():
        if _distance(answer, right) <= nearest:
            return None
        # 0.495 is the mean of Beta(500, 510), rounded, although the mode is nearer still. So a
        # rounded right answer stands, unless a slip gives that very number.
        if _is_rounding_of(answer, right) and nearest > 1e-12:
            return None

    as_near = nearest * (1 + 1e-9) + 1e-15
    return explained([slip for slip in suspects if _distance(answer, slip.value) <= as_near])


def explained(slips: Sequence[Slip]) -> Verdict:
    """Where several slips give the same number, the student hears of each."""
    reasons = list(dict.fromkeys(slip.why for slip in slips))
    message = reasons[0]
    if len(reasons) > 1:
        numbered = " ".join(f"({i}) {reason}" for i, reason in enumerate(reasons, 1))
        message = f"There is more than one possible reason. {numbered}"
    tips = dict.fromkeys(slip.tip for slip in slips if slip.tip)
    return Verdict(NOT_YET, message, slips[0].name, tip=" ".join(tips))


def compare(
    answer: Value,
    right: Value,
    slips: Iterable[Slip],
    *,
    reason: str,
    reread: str,
    names: Sequence[str] = (),
    exact: bool = False,
    counts: bool = False,
    slack: ArrayLike = 0,
) -> Verdict:
    """Judge a number, an array or a distribution, to three significant digits.

    Parameters
    ----------
    reason, reread
        What follows a hit, and what follows a miss that no slip explains.
    names
        Of the entries, so that a miss can say which of them is off.
    exact
        Ask for six digits: of a formula's values, or of a whole number.
    counts
        The entries are a prior's parameters plus data. However large, they may lose no observation.
    slack
        How much further each entry may be off; see `rounding_slack`. A slip is named all the same.
    """
    given, wanted = flat(answer), flat(right)
    if given.shape != wanted.shape:
        message = f"Your answer should hold {wanted.size} numbers, not {given.size}."
        return not_yet("wrong length", message)

    slips = tuple(slips)
    slip = named(answer, right, slips, exact, counts=counts)
    if slip:
        return slip

    nearest_right = np.clip(given, wanted - flat(slack), wanted + flat(slack))
    good = Precision(exact, counts).agrees(given, nearest_right)
    if good.all():
        return Verdict(CORRECT, reason, slips=slips, slack=slack)

    if not names and isinstance(right, Family):
        names = right.parameter_names
    where = _where_off(given - wanted, good, names)
    advice = "" if exact else _advice_on_digits(given, wanted)
    if advice and _has_too_few_decimals(given, wanted):
        reread = ""  # the method is probably right, so do not send her back to it
    return not_yet(None, " ".join(part for part in (where, advice, reread) if part))


def _side(gaps: Array) -> str:
    if np.all(gaps > 0):
        return "too large"
    if np.all(gaps < 0):
        return "too small"
    return "off"


def _where_off(gaps: Array, good: Flags, names: Sequence[str]) -> str:
    """Which entries are off, and in which direction, but never by how much."""
    if gaps.shape == (len(names),):
        findings = [
            f"{name} is {'right' if is_good else _side(gap)}"
            for name, is_good, gap in zip(names, good, gaps, strict=True)
        ]
        return f"Your {'; your '.join(findings)}."
    misses = gaps[~good]
    if good.size == 1:
        return f"Your answer is {_side(misses)}."
    return f"Your answer is {_side(misses)} at {misses.size} of the {good.size} values checked."


def _advice_on_digits(given: Array, wanted: Array) -> str:
    if agrees(given, wanted).all():
        return "With numbers this large, three digits would hide the data: give every digit."
    is_close = np.allclose(given, wanted, rtol=0.04, atol=0)
    is_whole = np.array_equal(wanted, wanted.round())
    if (is_close or _has_too_few_decimals(given, wanted)) and not is_whole:
        return (
            "If you rounded, keep more digits along the way, and at least three in the end. "
            "Zeros at the front do not count. You may also type the calculation itself."
        )
    return ""


def _has_too_few_decimals(given: Array, wanted: Array) -> bool:
    """0.006 is right to three decimals for 0.0064, but has only one significant digit."""
    return any(
        np.array_equal(given, given.round(decimals))
        and np.allclose(given, wanted, rtol=0, atol=0.501 / 10**decimals)
        for decimals in (2, 3)
    )


def probability_slips(right: float) -> list[Slip]:
    """What can go wrong with any probability."""
    percentage = "That is in per cent. Give it as a number from 0 to 1."
    opposite = "That belongs to the opposite outcome. Check which side you need."
    return [Slip("percentage", 100 * right, percentage), Slip("wrong side", 1 - right, opposite)]


def compare_probability(
    answer: float,
    right: float,
    slips: Iterable[Slip],
    *,
    reason: str,
    reread: str,
    slack: ArrayLike = 0,
) -> Verdict:
    """As `compare`, and it knows a percentage and the opposite outcome."""
    own = list(slips)

    def is_new(usual: Slip) -> bool:  # a judge may have better words for the same value
        return not any(agrees(flat(slip.value), usual.value, exact=True).all() for slip in own)

    every_slip = [*own, *filter(is_new, probability_slips(right))]
    return compare(answer, right, every_slip, reason=reason, reread=reread, slack=slack)


def all_of(*verdicts: Verdict) -> Verdict:
    """The first miss, or else every reason."""
    for verdict in verdicts:
        if verdict.status != CORRECT:
            return verdict
    return correct(" ".join(verdict.message for verdict in verdicts if verdict.message))
