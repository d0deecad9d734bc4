"""Turn what a user passed into plain numbers, or say what is allowed instead."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
import math
import numbers
import reprlib

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Beyond these sizes a posterior is too narrow for double precision to draw.
LARGEST = 1e12
SMALLEST = 1e-12


def shown(value: object) -> str:
    """A value as an error message quotes it: short, and without NumPy's wrapping."""
    return reprlib.repr(value.item() if isinstance(value, np.generic) else value)


def number(name: str, value: object, allowed: str = "a number between -1e12 and 1e12") -> float:
    plain = value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
    if isinstance(plain, bool) or not isinstance(plain, numbers.Real):
        got = f"the {type(value).__name__} {shown(value)}"
        raise TypeError(f"{name} must be {allowed}, but got {got}.")
    if not abs(plain) <= LARGEST:  # type: ignore[operator]  # NaN fails this too
        raise ValueError(f"{name} must be {allowed}, but got {shown(plain)}.")
    return float(plain)


def positive(name: str, value: object) -> float:
    allowed = "a positive number (from 1e-12 to 1e12)"
    result = number(name, value, allowed)
    if result < SMALLEST:
        raise ValueError(f"{name} must be {allowed}, but got {shown(value)}.")
    return result


def whole(name: str, value: object, least: int = 0, most: float = LARGEST) -> int:
    allowed = f"a whole number from {least} to " + ("1e12" if most == LARGEST else f"{most:,.0f}")
    result = number(name, value, allowed)
    if not (least <= result <= most and result.is_integer()):
        raise ValueError(f"{name} must be {allowed}, but got {shown(value)}.")
    return int(result)


def proportion(name: str, value: object, *, ends: bool = False) -> float:
    allowed = "a proportion from 0 to 1" if ends else "a proportion strictly between 0 and 1"
    result = number(name, value, allowed)
    if not (0 < result < 1 or (ends and result in (0, 1))):
        tip = f" For {result:g}%, write {result / 100:g}." if 1 < result <= 100 else ""
        raise ValueError(f"{name} must be {allowed}, but got {shown(value)}.{tip}")
    return result


def trials(n: object, k: object) -> tuple[int, int]:
    n, k = whole("n", n), whole("k", k)
    if k > n:
        got = f"k = {k} and n = {n}"
        raise ValueError(f"k (the successes) must be at most n (the trials), but got {got}.")
    return n, k


def generator(rng: object) -> np.random.Generator:
    if rng is None or isinstance(rng, np.random.Generator):
        return np.random.default_rng(rng)
    return np.random.default_rng(whole("rng (a seed, or a NumPy generator)", rng))


def column(name: str, values: object) -> Array:
    """A flat sequence as floats, with NaN for None, `pd.NA` and masked entries."""
    is_sequence = isinstance(values, Iterable) and np.iterable(values)
    if not is_sequence or isinstance(values, str | bytes | Mapping | Set):
        wanted = "a list of numbers, such as [0, 2, 1]"
        raise TypeError(f"{name} must be {wanted}, but got {shown(values)}.")
    if getattr(values, "ndim", 1) != 1:
        shape = np.asarray(values).shape
        raise ValueError(f"{name} must be one flat list of numbers, but has the shape {shape}.")
    if isinstance(values, np.ma.MaskedArray):
        values = values.tolist()
    number_kind = getattr(getattr(values, "dtype", None), "kind", "O")
    if number_kind in "iuf":
        return np.asarray(values, dtype=float)
    assert isinstance(values, Iterable)
    return _from_items(name, list(values))


def _from_items(name: str, items: list[object]) -> Array:
    kinds = set(map(type, items))
    missing = set(filter(_marks_missing, kinds))
    strange = {kind for kind in kinds - missing if not _is_number(kind)}
    if strange:
        place = next(i for i, item in enumerate(items) if type(item) in strange)
        wanted = "a number, or None if it is missing"
        raise TypeError(f"{name}[{place}] must be {wanted}, but got {shown(items[place])}.")
    if missing:
        items = [math.nan if type(item) in missing else item for item in items]
    try:
        return np.array(items, dtype=float)
    except OverflowError:
        raise ValueError(f"{name} must hold numbers up to 1e12, but got {shown(items)}.") from None


def _is_number(kind: type) -> bool:
    return issubclass(kind, numbers.Real) and kind is not bool


def _marks_missing(kind: type) -> bool:
    if kind.__module__.startswith("pandas"):  # then pandas is loaded, and this import is free
        from pandas.api.typing import NAType

        return kind is NAType
    return kind is type(None)


def _refuse(name: str, values: Array, bad: Flags, allowed: str) -> None:
    if bad.any():
        i = int(bad.argmax())
        raise ValueError(f"{name}[{i}] must be {allowed}, but got {values[i]:.15g}.")


def _whole_column(name: str, values: object) -> Array:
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
        largest = max(events, size)
        if largest > LARGEST:
            raise ValueError(f"The data may add up to 1e12 at most, but got {largest:g}.")
        return events, size


def _paired(event_name: str, events: Array, size_name: str, sizes: Array) -> Observations:
    if len(sizes) != len(events):
        raise ValueError(
            f"{size_name} must have one value for each of the {len(events)} in {event_name}, "
            f"missing ones included, but has {len(sizes)}."
        )
    absent = np.isnan(events)
    half_missing = np.isnan(sizes) & ~absent
    _refuse(size_name, sizes, half_missing, f"a number, since {event_name} has one there")
    return Observations(np.where(absent, 0, events), np.where(absent, 0, sizes), int(absent.sum()))


def counts(values: object, exposure: object = None) -> Observations:
    events = _whole_column("counts", values)
    sizes = np.ones(len(events)) if exposure is None else column("exposure", exposure)
    data = _paired("counts", events, "exposure", sizes)
    bad = ((sizes < SMALLEST) | (sizes > LARGEST)) & ~np.isnan(events)
    _refuse("exposure", sizes, bad, "a positive number (from 1e-12 to 1e12)")
    return data


def grouped_trials(n: object, k: object) -> Observations:
    data = _paired("k", _whole_column("k", k), "n", _whole_column("n", n))
    _refuse("k", data.events, data.events > data.sizes, "at most that group's n (its trials)")
    return data


def waits(times: object, censored: object = None) -> Observations:
    """Each wait's length, with 1 event if it has ended and 0 if it has not.

    `censored` lists the further waits that are still going on, or has True or False for each time.
    """
    lengths = _lengths("times", times)
    if censored is None:
        ended = np.ones(len(lengths))
    elif _are_flags(censored):
        ended = 1 - np.asarray(censored, dtype=float)
        if len(ended) != len(lengths):
            wanted = f"True or False for each of the {len(lengths)} times"
            raise ValueError(f"censored must have {wanted}, but has {len(ended)}.")
    else:
        unended = _lengths("censored", censored)
        if len(unended) == len(lengths) and 0 in unended and set(unended) <= {0, 1}:
            raise ValueError(
                "censored must list the waits not yet ended, but looks like a 0 or 1 for each "
                "time. If 1 means censored, pass np.array(censored) == 1."
            )
        ended = np.concatenate([np.ones(len(lengths)), np.zeros(len(unended))])
        lengths = np.concatenate([lengths, unended])
    data = _paired("times", np.where(np.isnan(lengths), np.nan, ended), "times", lengths)
    if data.events.any() and data.sizes.sum() < SMALLEST:
        raise ValueError("times must add up to 1e-12 or more, but all of the waits took no time.")
    return data


def _lengths(name: str, values: object) -> Array:
    result = column(name, values)
    _refuse(name, result, (result < 0) | (result > LARGEST), "a time from 0 to 1e12")
    return result


def _are_flags(values: object) -> bool:
    items = np.asarray(values, dtype=object)
    return items.ndim == 1 and bool(items.size) and set(map(type, items)) <= {bool, np.bool_}


def span(name: str, ends: object, support: tuple[float, float]) -> tuple[float, float] | None:
    """An optional pair (lower, upper) inside `support`."""
    if ends is None:
        return None
    pair = column(name, ends)
    if len(pair) != 2 or not support[0] <= pair[0] < pair[1] <= support[1]:
        allowed = f"a pair (lower, upper) from {support[0]:g} to {support[1]:g}"
        raise ValueError(f"{name} must be {allowed}, but got {shown(ends)}.")
    return float(pair[0]), float(pair[1])
