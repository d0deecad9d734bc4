"""Draw a scene with matplotlib."""

from collections.abc import Callable
import io
import textwrap

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FuncFormatter, Locator
from matplotlib.transforms import Bbox, Transform, TransformedBbox, offset_copy
import numpy as np

from ..maths import validate
from . import showing, ticks
from .scene import SERIES, Layer, Range, Scene
from .ticks import Ticks

MARKERS = {"dots": "o", "rings": "o", "arrows": "^"}
WITH_EDGES = Bbox([[-0.02, -0.06], [1.02, 1.06]])  # of the axes: a mark on an edge stays whole
MOST_TICKS = 8  # each costs matplotlib over a millisecond


class DescribedFigure(Figure):
    """A figure whose plain-text form in a notebook says what it shows."""

    def __repr__(self) -> str:
        return str(self.get_label()) or super().__repr__()


class _Ticker(Locator):
    """The scene's ticks, chosen anew for whatever range the axis shows."""

    def __init__(self, axis: Axis, choose: Callable[[Range], Ticks]) -> None:
        self._axis, self._choose = axis, choose
        axis.set_major_locator(self)
        axis.set_major_formatter(FuncFormatter(self._label))

    def __call__(self) -> list[float]:
        return list(self._labels())

    def _labels(self) -> dict[float, str]:
        start, end = self._axis.get_view_interval()
        return dict(self._choose((float(start), float(end))))

    def _label(self, value: float, _position: int | None) -> str:
        placed_by_user = self._axis.get_major_locator() is not self
        ours = None if placed_by_user else self._labels().get(value)
        return ours or f"{value:.12g}"


def use_style() -> None:
    colours = [style.colour for style in SERIES]
    matplotlib.rc("axes", prop_cycle=cycler(color=colours))
    matplotlib.rc("axes.spines", top=False, right=False)
    matplotlib.rc("figure", figsize=(9, 3))
    matplotlib.rc("legend", frameon=False)
    showing.describe_figures()


def draw(scene: Scene, ax: object = None, figsize: object = None) -> None:
    """Draw on `ax`, or on a new pyplot figure."""
    if ax is None:
        import matplotlib.pyplot as plt

        figure = plt.figure(figsize=_size(scene, figsize), FigureClass=DescribedFigure)
        ax = _axes(figure, scene)
    if not isinstance(ax, Axes):
        got = validate.shown(ax)
        raise TypeError(f"ax must be one matplotlib Axes, such as axes[0], but got {got}.")
    _paint(scene, ax)
    ax.add_artist(showing.Description(scene.alt))
    showing.describe_figures()


def png(scene: Scene, beside: Scene | None = None) -> bytes:
    """The scene as a still picture, unknown to pyplot."""
    figure = Figure(figsize=_size(scene, None))
    ax = _axes(figure, scene)
    if beside:
        halves = figure.add_gridspec(1, 2, wspace=0.25)
        ax.set_subplotspec(halves[0])
        _paint(beside, figure.add_subplot(halves[1]))
    _paint(scene, ax)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=90)
    return file.getvalue()


def _size(scene: Scene, figsize: object) -> Range:
    if figsize is None and scene.is_map:
        return 9, 4.4
    if figsize is None:
        return 9, max(3.2, 1.4 + 0.24 * len(scene.rows))
    sides = np.asarray(figsize, dtype=object)
    if sides.shape != (2,):
        got = validate.shown(figsize)
        raise TypeError(f"figsize must be (width, height) in inches, but got {got}.")
    return validate.positive("figsize[0]", sides[0]), validate.positive("figsize[1]", sides[1])


def _axes(figure: Figure, scene: Scene) -> Axes:
    """Axes with margins for this scene's text. A layout engine would draw everything twice."""
    width, height = figure.get_size_inches()
    longest_tick = max(len(text) for _, text in scene.y_ticks())
    left = 0.03 if scene.is_map else min(0.5, (0.5 + 0.085 * longest_tick) / width)
    note_lines = len(_note_lines(scene, (1 - left) * width))
    below = 0.6 if scene.is_map else 0.9
    bottom = min(0.6, (below + 0.17 * note_lines) / height)
    figure.set_label(scene.alt)
    figure.subplots_adjust(left=left, bottom=bottom, right=0.97, top=0.94)
    return figure.add_subplot()


def _note_lines(scene: Scene, inches: float) -> list[str]:
    return textwrap.wrap(" ".join(scene.notes), max(20, int(14 * inches)))


def _paint(scene: Scene, ax: Axes) -> None:
    scene = _with_earlier_picture(scene, ax)
    ax.set(xlim=scene.x_range, ylim=scene.y_range)
    for layer in scene.layers:
        _layer(layer, ax)
    inches = ax.bbox.width / ax.figure.dpi
    for label in scene.labels:
        ax.text(label.x, label.y, label.text, ha="center", va="center", parse_math=False)
    if scene.is_map:
        ax.set_aspect("equal")
        ax.set_axis_off()
    else:
        _label_axes(scene, ax, inches)
    _legend(scene, ax, inches)


def _with_earlier_picture(scene: Scene, ax: Axes) -> Scene:
    """Keep in view what the axes already hold. A line from edge to edge counts in one direction."""
    has_width, has_height = np.isfinite(ax.dataLim.min)
    across = ax.get_xlim() if has_width else scene.x_range
    up = ax.get_ylim() if has_height else scene.y_range
    return scene.including(across, up)


def _label_axes(scene: Scene, ax: Axes, inches: float) -> None:
    def x_ticks(span: Range) -> Ticks:
        return ticks.fitting(span, int(12 * inches), most=MOST_TICKS, whole=scene.whole_x)

    _Ticker(ax.xaxis, x_ticks)
    if scene.rows:
        ax.set_yticks(range(len(scene.rows)), scene.rows, parse_math=False)
    else:
        _Ticker(ax.yaxis, ticks.upright)
    ax.set_xlabel(scene.x_label, parse_math=False)
    ax.set_ylabel(scene.y_label, parse_math=False)
    ax.xaxis.set_label_coords(0.5, 0, _below(ax, 21))
    ax.spines[["top", "right"]].set_visible(False)


def _legend(scene: Scene, ax: Axes, inches: float) -> None:
    """Under the axes, where it covers no curve and leaves the title free. The notes head it."""
    handles, labels = ax.get_legend_handles_labels()
    mean_length = sum(map(len, labels)) / max(1, len(labels))
    legend = ax.legend(
        handles,
        labels,
        loc="upper center",
        ncols=max(1, int(15 * inches / (7 + mean_length))),
        frameon=False,
        fontsize=9.5,
        columnspacing=1.2,
        title="\n".join(_note_lines(scene, inches)) or None,
        title_fontsize=9,
        bbox_to_anchor=(0.5, 0),
        bbox_transform=_below(ax, 0 if scene.is_map else 29),
    )
    for text in (*legend.get_texts(), legend.get_title()):
        text.set_parse_math(False)


def _below(ax: Axes, points: float) -> Transform:
    return offset_copy(ax.transAxes, ax.get_figure(root=True), y=-points, units="points")


def _layer(layer: Layer, ax: Axes) -> None:
    x, y, label = layer.x, layer.y, layer.label
    colour = layer.style.colour
    if label.startswith("_"):  # which matplotlib would leave out of the legend
        label = "\N{ZERO WIDTH SPACE}" + label
    if layer.kind == "line":
        dashes = (0, layer.style.dashes) if layer.style.dashes else "-"
        width = 0.85 * layer.style.width
        ax.plot(x, y, color=colour, lw=width, ls=dashes, solid_capstyle="butt", label=label)
    elif layer.kind in ("area", "region"):
        outline = np.column_stack([x, y])
        if layer.kind == "area":
            outline = np.vstack([(x[0], 0), outline, (x[-1], 0)])
        patch = Polygon(outline, facecolor=to_rgba(colour, layer.opacity), lw=0, label=label)
        patch.set_in_layout(False)
        ax.add_artist(patch)
    else:
        marks = ax.scatter(
            x,
            y,
            s=36,
            marker=MARKERS[layer.kind],
            facecolors="none" if layer.kind == "rings" else colour,
            edgecolors=colour,
            linewidths=1.5,
            label=label,
            zorder=3,
        )
        marks.set_clip_box(TransformedBbox(WITH_EDGES, ax.transAxes))
