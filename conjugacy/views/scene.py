"""A picture as data. Ranges, ticks, colours and words are settled here, so that renderers only draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
import math
from typing import Literal, Self

from matplotlib.ticker import MaxNLocator

from ..maths.families import Numbers

Range = tuple[float, float]
Ticks = tuple[tuple[float, str], ...]


@dataclass(frozen=True)
class Style:
    colour: str
    dashes: tuple[float, ...] = ()  # on and off, in line widths
    width: float = 2.2


# Okabe and Ito's colours for colour-blind readers; each keeps 3:1 contrast on white and on black.
BLUE, VERMILION, GREEN, PURPLE, GREY = "#0072B2", "#D55E00", "#009E73", "#C26A9B", "#808080"
PRIOR = Style(BLUE, (4, 2))
LIKELIHOOD = Style(VERMILION, (1, 1.5))
POSTERIOR = Style(GREEN, width=2.8)
REFERENCE = Style(GREY, width=1.3)
SERIES = (Style(BLUE), Style(VERMILION, (4, 2)), Style(GREEN, (1, 1.5)), Style(PURPLE, (5, 1.5, 1, 1.5)))


def next_style(ax: object) -> Style:
    """The style for one more curve on matplotlib axes that may hold some already."""
    return SERIES[len(getattr(ax, "lines", ())) % len(SERIES)]


@dataclass(frozen=True)
class Layer:
    kind: Literal["line", "area", "dots", "rings", "arrows"]
    x: Numbers  # a NaN here lifts the pen
    y: Numbers
    style: Style
    label: str = ""  # for the legend

    @property
    def opacity(self) -> float:
        """Of an area: one that the legend names is the point of the picture, the rest are a tint."""
        return 0.3 if self.label else 0.1


@dataclass(frozen=True)
class Scene:
    x_label: str
    y_label: str
    x_range: Range
    y_range: Range
    layers: list[Layer]
    alt: str  # the picture in words
    notes: list[str] = field(default_factory=list)
    rows: tuple[str, ...] = ()  # names for y = 0, 1, …, in place of numbers
    whole_x: bool = False

    def including(self, x_range: Range, y_range: Range) -> Self:
        return replace(self, x_range=hull([self.x_range, x_range]), y_range=hull([self.y_range, y_range]))

    def x_ticks(self, room: int, most: int = 10) -> Ticks:
        """Ticks, `most` steps at most, whose labels fit in about `room` characters."""
        wide = max(len(text) for _, text in _ticks(*self.x_range, 5, self.whole_x))
        return _ticks(*self.x_range, max(2, min(most, room // (wide + 5))), self.whole_x)

    def y_ticks(self) -> Ticks:
        return tuple(enumerate(self.rows)) or _ticks(*self.y_range, 4, False)


@lru_cache(maxsize=64)
def _ticks(start: float, end: float, most: int, whole: bool) -> Ticks:
    values = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole).tick_values(start, end)
    step = float(values[1] - values[0])
    decimals = -math.floor(math.log10(step * 1.01))
    inside = [float(v) for v in values if start - step / 1e3 <= v <= end + step / 1e3]
    if decimals < -3 and start == 0:
        return tuple((v, _short_exponent(f"{v:.1e}") if v else "0") for v in inside)
    return tuple((v, "1" if v == 1 and decimals > 3 else fixed(v, decimals)) for v in inside)


def _short_exponent(text: str) -> str:
    mantissa, exponent = text.split("e")
    return f"{mantissa}e{int(exponent)}"


def fixed(value: float, decimals: int) -> str:
    """`value` to so many decimal places, with an exponent where zeros would pile up."""
    value = round(float(value), decimals)
    if value == 0:
        return "0"
    size = math.floor(math.log10(abs(value)))
    digits = min(size + decimals, 15)
    if size < -4 or (size > 4 and decimals < -3):
        return _short_exponent(f"{value:.{max(digits, 0)}e}")
    return f"{value:.{max(digits - size, 0)}f}"


def to_sd(value: float, sd: float) -> str:
    """`value` to the place of the third significant digit of `sd`."""
    return fixed(value, 2 - math.floor(math.log10(sd * 1.0005)))


def percent(share: float) -> str:
    """A whole percentage that never rounds to "none" or "all" when it is not."""
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.02 else f"{share:.0%}"


def counted(number: float, noun: str, plural: str = "") -> str:
    text = f"{number:,.0f}" if number >= 1000 else f"{number:.4g}"
    return f"{text} {noun if text == '1' else plural or noun + 's'}"


def left_out(missing: int) -> list[str]:
    return [f"{counted(missing, 'missing value')} left out."] if missing else []


class Steady:
    """Axis limits for a live picture: they stay put until the content outgrows them or gets lost in them."""

    def __init__(self) -> None:
        self.kept: dict[str, Range] = {}

    def __call__(self, axis: str, wanted: Range, bounds: Range) -> Range:
        (start, end), kept = wanted, self.kept.get(axis)
        if not (kept and kept[0] <= start and end <= kept[1] and end - start > 0.25 * (kept[1] - kept[0])):
            self.kept[axis] = widened(wanted, 0.35 if kept or axis == "y" else 0.1, bounds)
        return self.kept[axis]


def widened(span: Range, by: float, bounds: Range) -> Range:
    start, end = span
    margin = max(by * (end - start), 1e-13 * abs(end), 1e-200)
    return max(start - margin, bounds[0]), min(end + margin, bounds[1])


def hull(spans: Sequence[Range]) -> Range:
    return min(start for start, _ in spans), max(end for _, end in spans)
