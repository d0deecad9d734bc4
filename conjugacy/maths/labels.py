"""Columns that belong together, row by row. Lists go by position, and pandas Series by label."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
import reprlib
from typing import TYPE_CHECKING, TypeGuard

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

BY_POSITION = "To pair them by position instead, pass each with .to_numpy()."


@dataclass(frozen=True)
class Rows:
    """Columns in one order, and what their rows are called."""

    columns: dict[str, object]
    names: list[object] | None = None
    index: pd.Index | None = None  # of the Series among the columns

    def entry(self, column: str, position: int) -> str:
        """One value as an error message points to it."""
        if self.names is not None and position < len(self.names):
            return f"{column} of {str(self.names[position])!r}"
        if self.index is not None and position < len(self.index):
            return f"{column}[{self.index[position]}]"
        return f"{column}[{position}]"


def aligned(*, names: object = None, **columns: object) -> Rows:
    """The columns in the order of the first Series. Its labels stand in for missing `names`."""
    given = columns | {"names": names}
    series = {name: values for name, values in given.items() if _is_series(values)}
    if not series:
        return Rows(columns, None if names is None else listed("names", names))

    leader = next(iter(series))
    index = series[leader].index
    labels = None if _numbers_rows(index) else index.tolist()
    if names is not None and "names" not in series:
        given["names"] = name_list = listed("names", names)
        if labels is not None and _repeats_labels(name_list, index):  # such as names=k.index
            given["names"] = series["names"] = _as_series(name_list)

    plain = [name for name in given if name not in series and np.iterable(given[name])]
    for name, values in series.items():
        if values.index.equals(index):
            continue
        _check_same_labels(leader, index, name, values.index)
        if plain:
            raise ValueError(
                f"{leader} and {name} have their labels in different orders, so the order of "
                f"{plain[0]} is not clear. Pass it as a Series with the same labels."
            )
        given[name] = values.iloc[values.index.get_indexer(index)]

    names = given.pop("names")
    return Rows(given, labels if names is None else listed("names", names), index)


def listed(name: str, labels: object) -> list[object]:
    is_flat = getattr(labels, "ndim", 1) == 1 and isinstance(labels, Iterable)
    if not is_flat or isinstance(labels, str | bytes | Mapping | set | frozenset):
        wanted = 'a list with a label for each row, such as ["A", "B", "C"]'
        raise TypeError(f"{name} must be {wanted}, but got {reprlib.repr(labels)}.")
    assert isinstance(labels, Iterable)
    return list(labels)


def _is_series(values: object) -> TypeGuard[pd.Series]:
    if not hasattr(values, "iloc"):  # spares everybody else the import
        return False
    import pandas as pd

    return isinstance(values, pd.Series)


def _numbers_rows(index: pd.Index) -> bool:
    """Whether these are pandas' own row numbers, perhaps filtered or sorted, and so no names."""
    return index.name is None and index.dtype.kind in "iu"


def _as_series(labels: list[object]) -> pd.Series:
    import pandas as pd

    return pd.Series(labels, index=pd.Index(labels))


def _repeats_labels(names: list[object], index: pd.Index) -> bool:
    return len(names) == len(index) and bool(index.to_flat_index().isin(names).all())


def _check_same_labels(name: str, index: pd.Index, other_name: str, other: pd.Index) -> None:
    problem = f"{name} and {other_name} are paired by their labels, but"
    sides = (name, index, other), (other_name, other, index)
    for owner, labels, _ in sides:
        if labels.has_duplicates:
            twice = labels[labels.duplicated()].tolist()[0]
            raise ValueError(
                f"{problem} {owner} has the label {twice!r} more than once. {BY_POSITION}"
            )
    for owner, labels, rival in sides:
        alone = labels[rival.get_indexer(labels) < 0].tolist()
        if alone:
            raise ValueError(
                f"{problem} only {owner} has {reprlib.repr(alone)}. Give both the same labels, "
                f"for example with .reindex(). {BY_POSITION}"
            )
