"""A picture as data. Ranges, colours and words are settled here, so that renderers only draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from ..maths.families import Range
from ..maths.validate import Array
from . import ticks
from .ticks import Ticks


@dataclass(frozen=True)
class Style:
    colour: str
    dashes: tuple[float, ...] = ()  # on and off, in line widths
    width: float = 2.2


# Okabe and Ito's colours for colour-blind readers. Each keeps 3:1 contrast on white and on black.
BLUE, VERMILION, GREEN, PURPLE, GREY = "#0072B2", "#D55E00", "#009E73", "#C26A9B", "#808080"
PRIOR = Style(BLUE, (4, 2))
LIKELIHOOD = Style(VERMILION, (1, 1.5))
POSTERIOR = Style(GREEN, width=2.8)
REFERENCE = Style(GREY, width=1.3)
SERIES = (
    Style(BLUE),
    Style(VERMILION, (4, 2)),
    Style(GREEN, (1, 1.5)),
    Style(PURPLE, (5, 1.5, 1, 1.5)),
)


def next_style(ax: object) -> Style:
    """The style for one more curve on matplotlib axes that may hold some already."""
    return SERIES[len(getattr(ax, "lines", ())) % len(SERIES)]


@dataclass(frozen=True)
class Layer:
    kind: Literal["line", "area", "region", "dots", "rings", "arrows"]  # an area reaches down to 0
    x: Array  # a NaN here lifts the pen
    y: Array
    style: Style
    label: str = ""  # for the legend

    @property
    def opacity(self) -> float:
        """An area that the legend names is the point of the picture. The rest are a tint."""
        return 0.3 if self.label else 0.1


@dataclass(frozen=True)
class Label:
    """Words that are centred on a point of the picture."""

    x: float
    y: float
    text: str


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
    is_map: bool = False  # a map has the same scale across and up, and labels in place of axes
    labels: tuple[Label, ...] = ()

    def including(self, x_range: Range, y_range: Range) -> Self:
        across, up = hull([self.x_range, x_range]), hull([self.y_range, y_range])
        return replace(self, x_range=across, y_range=up)

    def x_ticks(self, room: int) -> Ticks:
        """Ticks whose labels fit in about `room` characters."""
        return ticks.fitting(self.x_range, room, whole=self.whole_x)

    def y_ticks(self) -> Ticks:
        return tuple(enumerate(self.rows)) or ticks.upright(self.y_range)


class Steady:
    """Axis limits for a live picture. They stay put until the content outgrows them or is lost."""

    def __init__(self) -> None:
        self.kept: dict[str, Range] = {}

    def __call__(self, axis: str, wanted: Range, bounds: Range) -> Range:
        kept = self.kept.get(axis)
        if kept and hull([kept, wanted]) == kept and width(wanted) > 0.25 * width(kept):
            return kept
        margin = 0.35 if kept or axis == "y" else 0.1
        self.kept[axis] = widened(wanted, margin, bounds)
        return self.kept[axis]


def width(span: Range) -> float:
    return span[1] - span[0]


def widened(span: Range, by: float, bounds: Range) -> Range:
    start, end = span
    margin = max(by * (end - start), 1e-13 * abs(end), 1e-200)
    return max(start - margin, bounds[0]), min(end + margin, bounds[1])


def hull(spans: Sequence[Range]) -> Range:
    return min(start for start, _ in spans), max(end for _, end in spans)
