"""Where an axis has its ticks, and what they say."""

from collections.abc import Sequence
from functools import lru_cache
import math

from matplotlib.ticker import MaxNLocator

from ..maths.families import Range
from .words import fixed, short_exponent

type Ticks = tuple[tuple[float, str], ...]


def fitting(span: Range, room: int, *, most: int = 10, whole: bool = False) -> Ticks:
    """Ticks for a level axis, `most` steps at most, whose labels fit in about `room` characters."""
    widest = max((len(text) for _, text in _ticks(span, 5, whole)), default=1)
    steps = max(2, min(most, room // (widest + 5)))
    return _ticks(span, steps, whole)


def upright(span: Range) -> Ticks:
    return _ticks(span, 4, False)


@lru_cache(maxsize=64)
def _ticks(span: Range, steps: int, whole: bool) -> Ticks:
    start, end = sorted(span)
    values = MaxNLocator(steps, steps=[1, 2, 5, 10], integer=whole).tick_values(start, end)
    step = float(values[1] - values[0])
    inside = [float(value) for value in values if start - step / 1e3 <= value <= end + step / 1e3]
    return tuple(zip(inside, _labels(inside, step), strict=True))


def _labels(values: Sequence[float], step: float) -> list[str]:
    decimals = -math.floor(math.log10(step * 1.01))
    if decimals < -3 and 0 in values:
        return [short_exponent(value, 1) if value else "0" for value in values]
    return ["1" if value == 1 and decimals > 3 else fixed(value, decimals) for value in values]
