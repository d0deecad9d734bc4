"""Compare an answer with the right value, and with the values that known mistakes lead to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..maths.families import Beta, Family, Gamma, Normal
from ..maths.validate import Array
from .stored import CORRECT
from .verdict import Verdict, correct, not_yet

PARAMETERS = {Beta: ("α", "β"), Gamma: ("shape", "rate"), Normal: ("mean", "sd")}


@dataclass(frozen=True)
class Slip:
    """A named mistake: the value it gives for this student's numbers, and what to say about it."""

    name: str
    value: Any
    why: str


def _flat(value: Any) -> Array:
    return np.atleast_1d(np.asarray(value.parameters if isinstance(value, Family) else value, dtype=float))


def agrees(answer: Any, target: Any, exact: bool = False) -> Any:
    """For each entry, whether three significant digits are right, be they rounded or cut off."""
    answer, target = _flat(answer), _flat(target)
    if exact:
        return np.isclose(answer, target, rtol=1e-6, atol=1e-9)
    unit = 10.0 ** (np.floor(np.log10(np.maximum(np.abs(target), 1e-300))) - 2)
    cut_off = np.trunc(target / unit) * unit
    return (np.abs(answer - target) <= 0.501 * unit) | (np.abs(answer - cut_off) <= 1e-6 * unit)


def _rounded(value: Any, digits: int) -> Array:
    return np.array([float(f"{x:.{digits}g}") for x in _flat(value).flat])


def _distance(answer: Any, target: Any) -> float:
    answer, target = _flat(answer), _flat(target)
    return float(np.sum(np.abs(answer - target) / (np.abs(answer) + 1e-300)))


def named(answer: Any, right: Any, slips: Iterable[Slip], exact: bool = False) -> Verdict | None:
    """The verdict for the slips that explain the answer better than the right value does, if any do."""
    to_right = _distance(answer, right) if agrees(answer, right, exact).all() else np.inf
    matches = [
        (_distance(answer, slip.value), slip)
        for slip in slips
        if agrees(answer, slip.value, exact).all() and not np.allclose(_flat(slip.value), _flat(right), 1e-13, 0)
    ]
    nearest = min((distance for distance, _ in matches), default=np.inf)
    # A rounded right answer stands unless it is the slip's own value: 0.495 is the mean of Beta(500, 510), rounded,
    # although the mode is nearer still. A whole number that a slip gives exactly is not a rounding.
    rounded = np.isfinite(to_right) and any(np.array_equal(_flat(answer).flat, _rounded(right, d)) for d in (3, 4, 5))
    if nearest >= to_right or (rounded and nearest > 1e-12):
        return None
    return explained([slip for distance, slip in matches if distance <= nearest * (1 + 1e-9) + 1e-15])


def explained(slips: Sequence[Slip]) -> Verdict:
    """Where several slips give the same number, the student hears of each."""
    if len(slips) == 1:
        return not_yet(slips[0].name, slips[0].why)
    reasons = " ".join(f"({i}) {slip.why}" for i, slip in enumerate(slips, 1))
    return not_yet(slips[0].name, f"More than one slip leads to this answer. {reasons}")


def compare(
    answer: Any,
    right: Any,
    slips: Iterable[Slip],
    *,
    reason: str,
    reread: str,
    names: Sequence[str] = (),
    exact: bool = False,
) -> Verdict:
    """Judge a number, an array or a distribution. `reason` follows a hit, and `reread` an unexplained miss."""
    if _flat(answer).shape != _flat(right).shape:
        return not_yet(
            "wrong length", f"Your answer should hold {_flat(right).size} numbers, not {_flat(answer).size}."
        )
    if verdict := named(answer, right, slips, exact):
        return verdict
    good = agrees(answer, right, exact)
    if good.all():
        return correct(reason)
    gaps, names = _flat(answer) - _flat(right), names or PARAMETERS.get(type(right), ())
    if len(names) == len(gaps):
        parts = [
            f"your {name} is {'right' if ok else 'too large' if gap > 0 else 'too small'}"
            for name, ok, gap in zip(names, good, gaps, strict=True)
        ]
        where = "; ".join(parts)
    else:
        side = "too large" if (gaps[~good] > 0).all() else "too small" if (gaps[~good] < 0).all() else "off"
        where = f"your answer is {side}" + (f" in {(~good).sum()} of {len(good)} cases" if len(good) > 1 else "")
    close = not exact and np.allclose(_flat(answer), _flat(right), rtol=0.04, atol=0)
    close = close and not np.array_equal(_flat(right), _flat(right).round())
    rounding = " If you rounded, keep more digits along the way, and at least three in the end." if close else ""
    return not_yet(None, f"{where[0].upper()}{where[1:]}.{rounding} {reread}")


def compare_probability(answer: float, right: float, slips: Iterable[Slip], *, reason: str, reread: str) -> Verdict:
    usual = [
        Slip("percentage", 100 * right, "That is in per cent. Give it as a number from 0 to 1."),
        Slip("wrong side", 1 - right, "That belongs to the opposite outcome. Check which side you need."),
    ]
    return compare(answer, right, [*slips, *usual], reason=reason, reread=reread)


def all_of(*verdicts: Verdict) -> Verdict:
    """The first miss, or else every reason."""
    return next((v for v in verdicts if v.status != CORRECT), correct(" ".join(v.message for v in verdicts).strip()))
