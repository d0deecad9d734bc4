"""Draw a scene as SVG text: far quicker than matplotlib, and in the page's own text colour."""

from dataclasses import dataclass
from html import escape

from matplotlib.path import Path
import numpy as np

from ..maths.validate import Array
from .scene import Label, Layer, Scene, width
from .ticks import Ticks

FONT = 16
MOVE = int(Path.MOVETO)
CIRCLE = "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"
SHAPES = {"dots": CIRCLE, "rings": CIRCLE, "arrows": "m0-8l7 12h-14z"}


@dataclass(frozen=True)
class _Plot:
    """The rectangle inside the axes, in pixels."""

    scene: Scene
    left: int
    top: int
    across: int
    down: int

    @property
    def floor(self) -> int:
        return self.top + self.down

    def from_left[X: (float, Array)](self, x: X) -> X:
        return (x - self.scene.x_range[0]) / width(self.scene.x_range) * self.across

    def from_top[X: (float, Array)](self, y: X) -> X:
        return (self.scene.y_range[1] - y) / width(self.scene.y_range) * self.down


def picture(
    scene: Scene,
    width: int = 960,
    height: int = 250,
    *,
    y_axis: bool = True,
    ink: str = "currentColor",
) -> str:
    if scene.is_map:
        plot, lines, words = _map_plot(scene, width, height), "", ""
    else:
        plot, lines, words = _plot_with_axes(scene, width, height, y_axis)
    words += "".join(_label(label, plot) for label in scene.labels)
    curves = "".join(_layer(layer, plot) for layer in scene.layers if layer.kind not in SHAPES)
    marks = "".join(_layer(layer, plot) for layer in scene.layers if layer.kind in SHAPES)

    # The inner svg clips the curves. Marks may overlap the edge, so they stay outside it.
    inner = f'x="{plot.left}" y="{plot.top}" width="{plot.across}" height="{plot.down + 2}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{escape(scene.alt)}" font-size="{FONT}" font-family="sans-serif">'
        f'<svg {inner} aria-hidden="true">{curves}</svg>'
        f'<path d="{lines}" fill="none" stroke="{ink}"/>'
        f'<g transform="translate({plot.left} {plot.top})">{marks}</g>'
        f'<g fill="{ink}" text-anchor="middle" aria-hidden="true">{words}</g></svg>'
    )


def pair(left: Scene, right: Scene, width: int = 960, height: int = 250) -> str:
    """Two scenes side by side, as one picture."""
    half = width // 2
    halves = "".join(
        f'<svg x="{x}" width="{half}">{picture(scene, half, height)}</svg>'
        for x, scene in ((0, left), (half, right))
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{halves}</svg>'


def _plot_with_axes(scene: Scene, width: int, height: int, y_axis: bool) -> tuple[_Plot, str, str]:
    """The room that the axes leave, their path data, and their texts."""
    y_ticks = scene.y_ticks() if y_axis else ()
    longest_tick = max([4, *(len(text) for _, text in y_ticks)])
    left = round(0.66 * FONT * longest_tick) + 40 if y_axis else 20
    plot = _Plot(scene, left, top=10, across=width - left - 30, down=height - 12 - 3 * FONT)
    lines, words = _x_axis(plot, height)
    if y_axis:
        more_lines, more_words = _y_axis(plot, y_ticks)
        lines, words = lines + more_lines, words + more_words
    return plot, lines, words


def _map_plot(scene: Scene, room_across: int, room_down: int) -> _Plot:
    """The largest rectangle of the scene's own shape, in the middle of the picture."""
    scale = min(room_across / width(scene.x_range), room_down / width(scene.y_range))
    across, down = round(scale * width(scene.x_range)), round(scale * width(scene.y_range))
    return _Plot(scene, (room_across - across) // 2, (room_down - down) // 2, across, down)


def _label(label: Label, plot: _Plot) -> str:
    x = round(plot.left + plot.from_left(label.x))
    y = round(plot.top + plot.from_top(label.y))
    return f'<text x="{x}" y="{y + 5}">{escape(label.text)}</text>'


def _x_axis(plot: _Plot, height: int) -> tuple[str, str]:
    """The path data of the axis and its ticks, and their texts."""
    lines = f"M{plot.left} {plot.floor}h{plot.across}"
    words = ""
    for value, text in plot.scene.x_ticks(int(plot.across / (0.62 * FONT))):
        x = round(plot.left + plot.from_left(value))
        lines += f"M{x} {plot.floor}v5"
        words += f'<text x="{x}" y="{plot.floor + FONT + 7}">{escape(text)}</text>'
    middle = plot.left + plot.across // 2
    return lines, f'{words}<text x="{middle}" y="{height - 5}">{escape(plot.scene.x_label)}</text>'


def _y_axis(plot: _Plot, ticks: Ticks) -> tuple[str, str]:
    lines = f"M{plot.left} {plot.top}V{plot.floor}"
    words = ""
    for value, text in ticks:
        y = round(plot.top + plot.from_top(value))
        lines += f"M{plot.left} {y}h-5"
        words += f'<text x="{plot.left - 9}" y="{y + 5}" text-anchor="end">{escape(text)}</text>'
    upright = f"translate({FONT} {plot.top + plot.down // 2})rotate(-90)"
    return lines, f'{words}<text transform="{upright}">{escape(plot.scene.y_label)}</text>'


def legend(scene: Scene) -> str:
    """The legend as HTML, which the browser wraps to fit."""
    return "".join(_legend_entry(layer) for layer in scene.layers if layer.label)


def _legend_entry(layer: Layer) -> str:
    x = np.array([18.0] if layer.kind in SHAPES else [0.0, 36.0])
    y = np.full(len(x), 0 if layer.kind == "area" else 7)
    sample = f'<svg viewBox="0 0 36 14" aria-hidden="true">{_path(layer, x, y, 14)}</svg>'
    return f"<span>{sample}{escape(layer.label)}</span>"


def _layer(layer: Layer, plot: _Plot) -> str:
    x = np.clip(plot.from_left(layer.x), -10, plot.across + 10)
    y = np.maximum(plot.from_top(layer.y), -50 * plot.down)
    return _path(layer, x, y, plot.down)


def _path(layer: Layer, x: Array, y: Array, floor: float) -> str:
    style = layer.style
    if layer.kind in SHAPES:
        marks = "".join(f"M{a:.1f} {b:.1f}{SHAPES[layer.kind]}" for a, b in zip(x, y, strict=True))
        fill = "none" if layer.kind == "rings" else style.colour
        return f'<path d="{marks}" fill="{fill}" stroke="{style.colour}" stroke-width="2"/>'
    strokes = _strokes(x, y)
    if layer.kind in ("area", "region"):
        outline = f"{strokes}V{floor}H{x[0]:.1f}z" if layer.kind == "area" else strokes
        return f'<path d="{outline}" fill="{style.colour}" fill-opacity="{layer.opacity}"/>'
    thickness = 1.2 * style.width
    pen = f'stroke="{style.colour}" stroke-width="{thickness:.1f}" stroke-linejoin="round"'
    if style.dashes:
        pattern = " ".join(f"{length * thickness:.1f}" for length in style.dashes)
        pen += f' stroke-dasharray="{pattern}"'
    return f'<path d="{strokes}" fill="none" {pen}/>'


def _strokes(x: Array, y: Array) -> str:
    """Path data without the points that move a line by under a ninth of a pixel: most of them."""
    path = Path(np.column_stack([x, y])).cleaned(remove_nans=True, simplify=True)
    codes = np.asarray(path.codes).tolist()[:-1]  # the last is STOP
    steps = zip(codes, np.asarray(path.vertices).tolist(), strict=False)
    return "".join(f"{'M' if code == MOVE else ' '}{a:.1f} {b:.1f}" for code, (a, b) in steps)
