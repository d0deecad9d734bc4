"""Draw a scene with matplotlib."""

import io
import textwrap
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.rcsetup import cycler
from matplotlib.transforms import Transform, offset_copy
import numpy as np

from ..maths import validate
from .scene import SERIES, Layer, Scene

MARKERS = {"dots": "o", "rings": "o", "arrows": "^"}


class DescribedFigure(Figure):
    """A figure whose plain-text form in a notebook says what it shows."""

    def __repr__(self) -> str:
        return str(self.get_label()) or super().__repr__()


def use_style() -> None:
    colours = [style.colour for style in SERIES]
    matplotlib.rc("axes", prop_cycle=cycler(color=colours))
    matplotlib.rc("axes.spines", top=False, right=False)
    matplotlib.rc("figure", figsize=(9, 3))
    matplotlib.rc("legend", frameon=False)


def draw(scene: Scene, ax: Any = None, figsize: Any = None) -> None:
    """Draw on `ax`, or on a new pyplot figure. Returns nothing, so that a notebook shows the picture alone."""
    if ax is None:
        import matplotlib.pyplot as plt

        ax = _axes(plt.figure(figsize=_size(scene, figsize), FigureClass=DescribedFigure), scene)
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be one matplotlib Axes, such as axes[0], but got {validate.shown(ax)}.")
    _paint(scene, ax)


def png(scene: Scene) -> bytes:
    """The scene as a still picture, unknown to pyplot."""
    figure, file = Figure(figsize=_size(scene, None)), io.BytesIO()
    _paint(scene, _axes(figure, scene))
    figure.savefig(file, format="png", dpi=90)
    return file.getvalue()


def _size(scene: Scene, figsize: Any) -> tuple[float, float]:
    if figsize is None:
        return 9, max(3.2, 1.4 + 0.24 * len(scene.rows))
    if np.shape(figsize) != (2,):
        raise TypeError(f"figsize must be (width, height) in inches, but got {validate.shown(figsize)}.")
    return validate.positive("figsize[0]", figsize[0]), validate.positive("figsize[1]", figsize[1])


def _axes(figure: Figure, scene: Scene) -> Axes:
    """Axes with margins for this scene's text; a layout engine would draw everything twice."""
    width, height = figure.get_size_inches()
    left = min(0.5, (0.5 + 0.085 * max(len(text) for _, text in scene.y_ticks())) / width)
    bottom = min(0.6, (0.9 + 0.17 * len(_note_lines(scene, (1 - left) * width))) / height)
    figure.set_label(scene.alt)
    figure.subplots_adjust(left=left, bottom=bottom, right=0.97, top=0.94)
    return figure.add_subplot()


def _note_lines(scene: Scene, inches: float) -> list[str]:
    return textwrap.wrap(" ".join(scene.notes), max(20, int(14 * inches)))


def _paint(scene: Scene, ax: Axes) -> None:
    if ax.lines:  # drawn over an earlier picture: keep that in view
        scene = scene.including(ax.get_xlim(), ax.get_ylim())
    ax.set(xlim=scene.x_range, ylim=scene.y_range)
    for layer in scene.layers:
        _layer(layer, ax)
    inches = ax.bbox.width / ax.figure.dpi
    for axis, ticks, label in (
        (ax.xaxis, scene.x_ticks(int(12 * inches), 8), scene.x_label),  # each tick costs matplotlib over a millisecond
        (ax.yaxis, scene.y_ticks(), scene.y_label),
    ):
        axis.set_ticks([at for at, _ in ticks], [text for _, text in ticks], parse_math=False)
        axis.set_label_text(label, parse_math=False)
    ax.xaxis.set_label_coords(0.5, 0, _below(ax, 21))
    ax.spines[["top", "right"]].set_visible(False)

    # Under the axes, the legend covers no curve and leaves the title free.
    handles, labels = ax.get_legend_handles_labels()
    per_row = max(1, int(15 * inches / (7 + sum(map(len, labels)) / max(1, len(labels)))))
    legend = ax.legend(
        handles, labels, loc="upper center", ncols=per_row, frameon=False, fontsize=9.5, columnspacing=1.2,
        title="\n".join(_note_lines(scene, inches)) or None, title_fontsize=9, bbox_to_anchor=(0.5, 0),
        bbox_transform=_below(ax, 29),
    )  # fmt: skip
    for text in (*legend.get_texts(), legend.get_title()):
        text.set_parse_math(False)


def _below(ax: Axes, points: float) -> Transform:
    return offset_copy(ax.transAxes, ax.get_figure(root=True), y=-points, units="points")


def _layer(layer: Layer, ax: Axes) -> None:
    x, y, style, label = layer.x, layer.y, layer.style, layer.label
    if label.startswith("_"):  # which matplotlib would leave out of the legend
        label = "\N{ZERO WIDTH SPACE}" + label
    if layer.kind == "line":
        dashes = (0, style.dashes) if style.dashes else "-"
        ax.plot(x, y, color=style.colour, lw=0.85 * style.width, ls=dashes, solid_capstyle="butt", label=label)
    elif layer.kind == "area":
        outline = np.column_stack([[x[0], *x, x[-1]], [0, *y, 0]])
        ax.add_artist(patch := Polygon(outline, facecolor=to_rgba(style.colour, layer.opacity), lw=0, label=label))
        patch.set_in_layout(False)
    else:
        face = "none" if layer.kind == "rings" else style.colour
        ax.scatter(
            x, y, 36, marker=MARKERS[layer.kind], facecolors=face, edgecolors=style.colour, linewidths=1.5,
            label=label, clip_on=False, zorder=3,
        )  # fmt: skip
