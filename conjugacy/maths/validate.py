"""Turn what a user passed into plain numbers, or say what is allowed instead."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
import math
import numbers
import reprlib

import numpy as np
from numpy.typing import NDArray

from .labels import Rows, aligned, listed

Array = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Beyond these sizes a posterior is too narrow for double precision to draw.
LARGEST = 1e12
SMALLEST = 1e-12
UNNAMED = Rows({})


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


def two_names(names: object) -> tuple[str, str]:
    pair = np.asarray(names, dtype=object)
    if pair.shape != (2,):
        raise TypeError(f'names must be a pair, such as ("Ada", "Ben"), but got {shown(names)}.')
    first, second = map(str, pair)
    return first, second


def generator(rng: object) -> np.random.Generator:
    if rng is None or isinstance(rng, np.random.Generator):
        return np.random.default_rng(rng)
    return np.random.default_rng(whole("rng (a seed, or a NumPy generator)", rng))


def column(name: str, values: object, rows: Rows = UNNAMED, *, flags: bool = False) -> Array:
    """A flat sequence as floats, with NaN for None, `pd.NA` and masked entries.

    With `flags`, True and False count as 1 and 0.
    """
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
    return _from_items(name, list(values), rows, flags)


def _from_items(name: str, items: list[object], rows: Rows, flags: bool) -> Array:
    kinds = set(map(type, items))
    if flags:
        kinds -= {bool, np.bool_}
    missing = set(filter(_marks_missing, kinds))
    strange = {kind for kind in kinds - missing if not _is_number(kind)}
    if strange:
        place = next(i for i, item in enumerate(items) if type(item) in strange)
        wanted = "a number, or None if it is missing"
        got = shown(items[place])
        raise TypeError(f"{rows.entry(name, place)} must be {wanted}, but got {got}.")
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


def _refuse(name: str, values: Array, bad: Flags, allowed: str, rows: Rows = UNNAMED) -> None:
    if bad.any():
        place = int(bad.argmax())
        got = f"{values[place]:.15g}"
        raise ValueError(f"{rows.entry(name, place)} must be {allowed}, but got {got}.")


def _whole_column(name: str, rows: Rows, *, flags: bool = False) -> Array:
    result = column(name, rows.columns[name], rows, flags=flags)
    bad = (result < 0) | (result > LARGEST) | (np.floor(result) < result)
    _refuse(name, result, bad, "a whole number from 0 to 1e12", rows)
    return result


@dataclass(frozen=True)
class Observations:
    """Events and the size (trials or exposure) that they happened in. A missing one is 0 in 0."""

    events: Array
    sizes: Array
    missing: int  # values that were left out
    empty: int = 0  # groups whose size was given as 0
    names: list[object] | None = None

    def totals(self) -> tuple[float, float]:
        events, size = float(self.events.sum()), float(self.sizes.sum())
        largest = max(events, size)
        if largest > LARGEST:
            raise ValueError(f"The data may add up to 1e12 at most, but got {largest:g}.")
        return events, size

    def seen(self) -> tuple[Array, Array]:
        """The events and sizes of the groups that have data."""
        has_data = self.sizes > 0
        return self.events[has_data], self.sizes[has_data]


def _paired(
    event_name: str, events: Array, size_name: str, sizes: Array, rows: Rows = UNNAMED
) -> Observations:
    _check_length(size_name, len(sizes), event_name, len(events))
    if rows.names is not None:
        _check_length("names", len(rows.names), event_name, len(events))
    absent = np.isnan(events)
    half_missing = np.isnan(sizes) & ~absent
    _refuse(size_name, sizes, half_missing, f"a number, since {event_name} has one there", rows)
    return Observations(
        events=np.where(absent, 0, events),
        sizes=np.where(absent, 0, sizes),
        missing=int(absent.sum()),
        empty=int(np.sum((sizes == 0) & ~absent)),
        names=rows.names,
    )


def _check_length(name: str, length: int, other_name: str, wanted: int) -> None:
    if length != wanted:
        raise ValueError(
            f"{name} must have one value for each of the {wanted} in {other_name}, "
            f"missing ones included, but has {length}."
        )


def counts(
    values: object, exposure: object = None, *, names: object = None, by: object = None
) -> Observations:
    rows = _rows(names, by, counts=values, exposure=exposure)
    events = _whole_column("counts", rows, flags=by is not None)
    if exposure is None:
        sizes = np.ones(len(events))
    else:
        sizes = column("exposure", rows.columns["exposure"], rows)
    data = _paired("counts", events, "exposure", sizes, rows)
    bad = ((sizes < SMALLEST) | (sizes > LARGEST)) & ~np.isnan(events)
    _refuse("exposure", sizes, bad, "a positive number (from 1e-12 to 1e12)", rows)
    return data if by is None else _added_up(data, "counts", rows)


def grouped_trials(
    n: object, k: object, *, names: object = None, by: object = None
) -> Observations:
    rows = _rows(names, by, n=n, k=k)
    successes = _whole_column("k", rows, flags=True)
    if isinstance(n, numbers.Real):
        sizes = np.full(len(successes), float(whole("n", n)))
    else:
        sizes = _whole_column("n", rows)
    data = _paired("k", successes, "n", sizes, rows)
    _refuse("k", data.events, data.events > data.sizes, "at most that row's n (its trials)", rows)
    return data if by is None else _added_up(data, "k", rows)


def _rows(names: object, by: object, **columns: object) -> Rows:
    if names is not None and by is not None:
        raise ValueError("Give names= or by=, but not both: the labels in by= name the groups.")
    return aligned(names=names, **columns, by=by)


def _added_up(data: Observations, event_name: str, rows: Rows) -> Observations:
    """One group for each label in the column `by`, in the order of their first rows."""
    labels = listed("by", rows.columns["by"])
    _check_length("by", len(labels), event_name, len(data.events))
    places: dict[object, int] = {}
    try:
        groups = np.array([places.setdefault(label, len(places)) for label in labels], dtype=int)
    except TypeError:
        raise TypeError(f"by must hold texts or numbers, but got {shown(labels)}.") from None
    for label, place in places.items():
        if _is_blank(label):
            entry = rows.entry("by", int(np.argmax(groups == place)))
            raise ValueError(f"{entry} must name a group, but got {shown(label)}.")

    events = np.bincount(groups, data.events).astype(float)
    sizes = np.bincount(groups, data.sizes).astype(float)
    if np.any(np.maximum(events, sizes) > LARGEST):
        raise ValueError("The rows of one group may add up to 1e12 at most.")
    return Observations(events, sizes, data.missing, int(np.sum(sizes == 0)), list(places))


def _is_blank(label: object) -> bool:
    if isinstance(label, str):
        return not label.strip()
    return _marks_missing(type(label)) or label != label  # only NaN differs from itself


def waits(times: object, censored: object = None) -> Observations:
    """Each wait's length, with 1 event if it has ended and 0 if it has not.

    `censored` lists the further waits that are still going on, or has True or False for each time.
    """
    flags = censored if _are_flags(censored) else None
    rows = aligned(times=times, censored=flags)
    lengths = _lengths("times", times, rows)
    if censored is None:
        ended = np.ones(len(lengths))
    elif flags is not None:
        ended = 1 - np.asarray(rows.columns["censored"], dtype=float)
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


def _lengths(name: str, values: object, rows: Rows = UNNAMED) -> Array:
    result = column(name, values, rows)
    _refuse(name, result, (result < 0) | (result > LARGEST), "a time from 0 to 1e12", rows)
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
