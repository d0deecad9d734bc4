"""Draw a scene as SVG text: far quicker than matplotlib, and in the page's own text colour.

A drawing fills whatever rectangle it is given. Its curves stretch, while its words, marks and pens
keep their size. The axes' words lie outside the rectangle, in margins that are measured in em.
"""

from html import escape

from matplotlib.path import Path
import numpy as np

from ..maths.validate import Array
from .scene import Label, Layer, Scene, width
from .ticks import Ticks

ACROSS, DOWN = 1000, 200  # the units of the curves, which are about a pixel at the largest size
STRETCHED = f'viewBox="0 0 {ACROSS} {DOWN}" preserveAspectRatio="none"'
STEADY_PEN = 'fill="none" vector-effect="non-scaling-stroke"'
ROOM = {"wide": 80, "narrow": 36}  # characters along the x axis; live.css shows one set of ticks
MOVE = int(Path.MOVETO)
MARKS = ("dots", "rings", "arrows")


def fluid(scene: Scene) -> str:
    """For a page with live.css, which sets its width."""
    if scene.is_map:
        shape = width(scene.x_range) / width(scene.y_range)
        look, axes = f'class="conjugacy-map" style="--shape: {shape:.3f}"', ""
    else:
        y_ticks = scene.y_ticks()
        longest_tick = max([4, *(len(text) for _, text in y_ticks)])
        left, height = 2.4 + 0.55 * longest_tick, max(17.5, 5 + 1.55 * len(scene.rows))
        look = f'style="--left: {left:.1f}em; --height: {height:.1f}em"'
        axes = _x_axis(scene) + _y_axis(scene, y_ticks, left)
        for name, room in ROOM.items():
            axes += f'<g class="conjugacy-{name}">{_x_ticks(scene, room)}</g>'
    return f"<svg {_named(scene)} {look}>{_drawing(scene, axes)}</svg>"


def small(scene: Scene, ink: str) -> str:
    """An image that stands alone, with no y axis."""
    drawing = _drawing(scene, _x_axis(scene) + _x_ticks(scene, 47))
    return (
        f'<svg {_named(scene)} viewBox="0 0 520 140" font-size="16" color="{ink}">'
        f'<svg x="20" y="10" width="470" height="80" overflow="visible">{drawing}</svg></svg>'
    )


def _named(scene: Scene) -> str:
    return f'xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(scene.alt)}"'


def _drawing(scene: Scene, axes: str) -> str:
    curves = "".join(_layer(layer, scene) for layer in scene.layers if layer.kind not in MARKS)
    marks = "".join(_layer(layer, scene) for layer in scene.layers if layer.kind in MARKS)
    labels = "".join(_label(label, scene) for label in scene.labels)
    # The inner svg clips the curves, just below the axis. Marks may overlap the edge.
    clipped = f'viewBox="0 0 {ACROSS} {1.01 * DOWN:g}" height="101%" preserveAspectRatio="none"'
    words = 'fill="currentColor" font-family="sans-serif" text-anchor="middle" aria-hidden="true"'
    return f"<svg {clipped}>{curves}</svg><g {words}>{axes}{labels}</g>{marks}"


def _from_left[X: (float, Array)](x: X, scene: Scene) -> X:
    """As a share of the rectangle's width."""
    return (x - scene.x_range[0]) / width(scene.x_range)


def _from_top[X: (float, Array)](y: X, scene: Scene) -> X:
    return (scene.y_range[1] - y) / width(scene.y_range)


def _label(label: Label, scene: Scene) -> str:
    x, y = _from_left(label.x, scene), _from_top(label.y, scene)
    return f'<text x="{x:.1%}" y="{y:.1%}" dy=".35em">{escape(label.text)}</text>'


def _rules(path: str) -> str:
    pen = f'stroke="currentColor" {STEADY_PEN}'
    return f'<svg {STRETCHED} overflow="visible"><path d="{path}" {pen}/></svg>'


def _x_axis(scene: Scene) -> str:
    name = f'<text x="50%" y="100%" dy="2.8em">{escape(scene.x_label)}</text>'
    return _rules(f"M0 {DOWN}H{ACROSS}") + name


def _x_ticks(scene: Scene, room: int) -> str:
    lines = words = ""
    for value, text in scene.x_ticks(room):
        x = _from_left(value, scene)
        lines += f"M{x * ACROSS:.0f} {DOWN}v6"
        words += f'<text x="{x:.1%}" y="100%" dy="1.45em">{escape(text)}</text>'
    return _rules(lines) + words


def _y_axis(scene: Scene, ticks: Ticks, margin: float) -> str:
    lines, words = f"M0 0V{DOWN}", ""
    for value, text in ticks:
        y = _from_top(value, scene)
        lines += f"M0 {y * DOWN:.0f}h-7"
        words += f'<text x="-.6em" y="{y:.1%}" dy=".35em" text-anchor="end">{escape(text)}</text>'
    name = f'<text transform="rotate(-90)" y="{1 - margin:.1f}em">{escape(scene.y_label)}</text>'
    return f'{_rules(lines)}{words}<svg y="50%" overflow="visible">{name}</svg>'


def legend(scene: Scene) -> str:
    """The legend as HTML, which the browser wraps to fit."""
    return "".join(_legend_entry(layer) for layer in scene.layers if layer.label)


def _legend_entry(layer: Layer) -> str:
    if layer.kind in MARKS:
        sample = _marks(layer, np.array([0.5]), np.array([0.5]))
    else:
        y = np.full(2, 0 if layer.kind == "area" else 7)
        sample = _curve(layer, np.array([0.0, 36.0]), y, floor=14)
    picture = f'<svg viewBox="0 0 36 14" aria-hidden="true">{sample}</svg>'
    return f"<span>{picture}{escape(layer.label)}</span>"


def _layer(layer: Layer, scene: Scene) -> str:
    x = np.clip(_from_left(layer.x, scene), -0.01, 1.01)
    y = np.maximum(_from_top(layer.y, scene), -50)
    if layer.kind in MARKS:
        return _marks(layer, x, y)
    return _curve(layer, x * ACROSS, y * DOWN, floor=DOWN)


def _marks(layer: Layer, x: Array, y: Array) -> str:
    """`x` and `y` are shares of the rectangle."""
    if layer.kind == "arrows":
        mark = '<svg x="{:.2%}" y="{:.1%}" overflow="visible"><path d="m0-8l7 12h-14z"/></svg>'
    else:
        mark = '<circle cx="{:.2%}" cy="{:.1%}" r=".31em"/>'
    marks = "".join(map(mark.format, x.tolist(), y.tolist()))
    colour = layer.style.colour
    fill = "none" if layer.kind == "rings" else colour
    return f'<g fill="{fill}" stroke="{colour}" stroke-width="2">{marks}</g>'


def _curve(layer: Layer, x: Array, y: Array, floor: float) -> str:
    style = layer.style
    strokes = _strokes(x, y)
    if layer.kind in ("area", "region"):
        outline = f"{strokes}V{floor}H{x[0]:.1f}z" if layer.kind == "area" else strokes
        return f'<path d="{outline}" fill="{style.colour}" fill-opacity="{layer.opacity}"/>'
    thickness = 0.08 * style.width  # in em, so that it grows with the words on a projector
    pen = f'stroke="{style.colour}" stroke-width="{thickness:.2f}em" stroke-linejoin="round"'
    if style.dashes:
        pattern = " ".join(f"{length * thickness:.2f}em" for length in style.dashes)
        pen += f' stroke-dasharray="{pattern}"'
    return f'<path d="{strokes}" {STEADY_PEN} {pen}/>'


def _strokes(x: Array, y: Array) -> str:
    """Path data without the points that move a line by under a ninth of a pixel: most of them."""
    path = Path(np.column_stack([x, y])).cleaned(remove_nans=True, simplify=True)
    codes = np.asarray(path.codes).tolist()[:-1]  # the last is STOP
    steps = zip(codes, np.asarray(path.vertices).tolist(), strict=False)
    return "".join(f"{'M' if code == MOVE else ' '}{a:.1f} {b:.1f}" for code, (a, b) in steps)
