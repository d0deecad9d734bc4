"""Turn what a user passed into plain numbers, or say what is allowed instead."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
import math
import numbers
import reprlib
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# Beyond these sizes a posterior is too narrow for double precision to draw.
LARGEST = 1e12
SMALLEST = 1e-12


def shown(value: Any) -> str:
    """A value as an error message quotes it: short, and without NumPy's wrapping."""
    return reprlib.repr(value.item() if isinstance(value, np.generic) else value)


def number(name: str, value: Any, allowed: str = "a number between -1e12 and 1e12") -> float:
    plain: Any = value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
    if isinstance(plain, bool) or not issubclass(type(plain), numbers.Real):
        raise TypeError(f"{name} must be {allowed}, but got the {type(value).__name__} {shown(value)}.")
    if not abs(plain) <= LARGEST:  # NaN fails this too
        raise ValueError(f"{name} must be {allowed}, but got {shown(plain)}.")
    return float(plain)


def positive(name: str, value: Any) -> float:
    allowed = "a positive number (from 1e-12 to 1e12)"
    result = number(name, value, allowed)
    if result < SMALLEST:
        raise ValueError(f"{name} must be {allowed}, but got {shown(value)}.")
    return result


def whole(name: str, value: Any, least: int = 0, most: float = LARGEST) -> int:
    allowed = f"a whole number from {least} to " + ("1e12" if most == LARGEST else f"{most:,.0f}")
    result = number(name, value, allowed)
    if not (least <= result <= most and result.is_integer()):
        raise ValueError(f"{name} must be {allowed}, but got {shown(value)}.")
    return int(result)


def proportion(name: str, value: Any, *, ends: bool = False) -> float:
    allowed = "a proportion from 0 to 1" if ends else "a proportion strictly between 0 and 1"
    result = number(name, value, allowed)
    if not (0 <= result <= 1 if ends else 0 < result < 1):
        tip = f" For {result:g}%, write {result / 100:g}." if 1 < result <= 100 else ""
        raise ValueError(f"{name} must be {allowed}, but got {shown(value)}.{tip}")
    return result


def trials(n: Any, k: Any) -> tuple[int, int]:
    n, k = whole("n", n), whole("k", k)
    if k > n:
        raise ValueError(f"k (the successes) must be at most n (the trials), but got k = {k} and n = {n}.")
    return n, k


def column(name: str, values: Any) -> Array:
    """A flat sequence as floats, with NaN for None, `pd.NA` and masked entries."""
    if isinstance(values, str | bytes | Mapping | Set) or not np.iterable(values):
        raise TypeError(f"{name} must be a list of numbers, such as [0, 2, 1], but got {shown(values)}.")
    if np.ma.isMaskedArray(values):
        values = np.ma.asarray(values).tolist()
    if getattr(values, "ndim", 1) != 1:
        raise ValueError(f"{name} must be one flat list of numbers, but has the shape {values.shape}.")
    if getattr(getattr(values, "dtype", None), "kind", "O") in "iuf":
        return np.asarray(values, dtype=float)
    items = list(values)
    missing = {type(None), type(getattr(sys.modules.get("pandas"), "NA", None))}
    kinds = set(map(type, items))
    if strange := {k for k in kinds - missing if k is bool or not issubclass(k, numbers.Real)}:
        i = next(i for i, item in enumerate(items) if type(item) in strange)
        raise TypeError(f"{name}[{i}] must be a number, or None if it is missing, but got {shown(items[i])}.")
    if kinds & missing:
        items = [math.nan if type(item) in missing else item for item in items]
    try:
        return np.array(items, dtype=float)
    except OverflowError:
        raise ValueError(f"{name} must hold numbers up to 1e12, but got {shown(values)}.") from None


def _refuse(name: str, values: Array, bad: NDArray[np.bool_], allowed: str) -> None:
    if bad.any():
        i = int(bad.argmax())
        raise ValueError(f"{name}[{i}] must be {allowed}, but got {values[i]:.15g}.")


def _whole_column(name: str, values: Any) -> Array:
    result = column(name, values)
    bad = (result < 0) | (result > LARGEST) | (np.floor(result) < result)
    _refuse(name, result, bad, "a whole number from 0 to 1e12")
    return result


@dataclass(frozen=True)
class Observations:
    """Events and the size (trials or exposure) that they happened in. A missing one is 0 in 0."""

    events: Array
    sizes: Array
    missing: int

    def totals(self) -> tuple[float, float]:
        events, size = float(self.events.sum()), float(self.sizes.sum())
        if max(events, size) > LARGEST:
            raise ValueError(
                f"The counts and the exposure may each add up to 1e12 at most, but got {max(events, size):g}."
            )
        return events, size


def _paired(event_name: str, events: Array, size_name: str, sizes: Array) -> Observations:
    if len(sizes) != len(events):
        raise ValueError(
            f"{size_name} must have one value for each of the {len(events)} in {event_name}, "
            f"missing ones included, but has {len(sizes)}."
        )
    absent = np.isnan(events)
    _refuse(size_name, sizes, np.isnan(sizes) & ~absent, f"a number, since {event_name} has one there")
    return Observations(np.where(absent, 0, events), np.where(absent, 0, sizes), int(absent.sum()))


def counts(values: Any, exposure: Any = None) -> Observations:
    events = _whole_column("counts", values)
    sizes = np.ones(len(events)) if exposure is None else column("exposure", exposure)
    data = _paired("counts", events, "exposure", sizes)
    bad = ((sizes < SMALLEST) | (sizes > LARGEST)) & ~np.isnan(events)
    _refuse("exposure", sizes, bad, "a positive number (from 1e-12 to 1e12)")
    return data


def grouped_trials(n: Any, k: Any) -> Observations:
    data = _paired("k", _whole_column("k", k), "n", _whole_column("n", n))
    _refuse("k", data.events, data.events > data.sizes, "at most that group's n (its trials)")
    return data


def span(name: str, ends: Any, support: tuple[float, float]) -> tuple[float, float] | None:
    """An optional pair (lower, upper) inside `support`."""
    if ends is None:
        return None
    pair = column(name, ends)
    if len(pair) != 2 or not support[0] <= pair[0] < pair[1] <= support[1]:
        allowed = f"a pair (lower, upper) from {support[0]:g} to {support[1]:g}"
        raise ValueError(f"{name} must be {allowed}, but got {shown(ends)}.")
    return float(pair[0]), float(pair[1])
