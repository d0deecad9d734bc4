"""Draw a scene as SVG text: far quicker than matplotlib, and in the page's own text colour."""

from html import escape
from typing import Any

from matplotlib.path import Path
import numpy as np

from ..maths.families import Numbers
from .scene import Layer, Scene

FONT, MOVE = 16, int(Path.MOVETO)
SHAPES = {"dots": "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "arrows": "m0-8l7 12h-14z"}
SHAPES["rings"] = SHAPES["dots"]


def picture(
    scene: Scene, width: int = 960, height: int = 250, *, y_axis: bool = True, ink: str = "currentColor"
) -> str:
    y_ticks = scene.y_ticks() if y_axis else ()
    left = round(0.66 * FONT * max([4, *(len(text) for _, text in y_ticks)])) + 40 if y_axis else 20
    top, across, down = 10, width - left - 30, height - 12 - 3 * FONT
    floor = top + down
    (x0, x1), (y0, y1) = scene.x_range, scene.y_range

    def right(x: Numbers) -> Numbers:
        return (x - x0) / (x1 - x0) * across

    def below(y: Numbers) -> Numbers:
        return (y1 - y) / (y1 - y0) * down

    clipped: list[str] = []
    free: list[str] = []
    for layer in scene.layers:
        x, y = np.clip(right(layer.x), -10, across + 10), np.maximum(below(layer.y), -50 * down)
        (free if layer.kind in SHAPES else clipped).append(_path(layer, x, y, down))

    lines, words = [f"M{left} {top}V{floor}h{across}" if y_axis else f"M{left} {floor}h{across}"], []
    for at, text in scene.x_ticks(int(across / (0.62 * FONT))):
        lines.append(f"M{left + right(at):.0f} {floor}v5")
        words.append(f'<text x="{left + right(at):.0f}" y="{floor + FONT + 7}">{text}</text>')
    for at, text in y_ticks:
        lines.append(f"M{left} {top + below(at):.0f}h-5")
        words.append(f'<text x="{left - 9}" y="{top + below(at) + 5:.0f}" text-anchor="end">{escape(text)}</text>')
    words.append(f'<text x="{left + across // 2}" y="{height - 5}">{escape(scene.x_label)}</text>')
    if y_axis:
        words.append(f'<text transform="translate({FONT} {top + down // 2})rotate(-90)">{escape(scene.y_label)}</text>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'aria-label="{escape(scene.alt)}" font-size="{FONT}" font-family="sans-serif">'
        f'<svg x="{left}" y="{top}" width="{across}" height="{down + 2}" aria-hidden="true">{"".join(clipped)}</svg>'
        f'<path d="{"".join(lines)}" fill="none" stroke="{ink}"/>'
        f'<g transform="translate({left} {top})">{"".join(free)}</g>'
        f'<g fill="{ink}" text-anchor="middle" aria-hidden="true">{"".join(words)}</g></svg>'
    )


def legend(scene: Scene) -> str:
    """The legend as HTML, which the browser wraps to fit."""
    entries = []
    for layer in scene.layers:
        if layer.label:
            x = np.array([18] if layer.kind in SHAPES else [0, 36])
            sample = _path(layer, x, np.full(len(x), 0 if layer.kind == "area" else 7), 14)
            entries.append(
                f'<span><svg viewBox="0 0 36 14" aria-hidden="true">{sample}</svg>{escape(layer.label)}</span>'
            )
    return "".join(entries)


def _path(layer: Layer, x: Numbers, y: Numbers, floor: float) -> str:
    style = layer.style
    if layer.kind in SHAPES:
        marks = "".join(f"M{a:.1f} {b:.1f}{SHAPES[layer.kind]}" for a, b in zip(x, y, strict=True))
        fill = "none" if layer.kind == "rings" else style.colour
        return f'<path d="{marks}" fill="{fill}" stroke="{style.colour}" stroke-width="2"/>'
    strokes = _strokes(x, y)
    if layer.kind == "area":
        outline = f"{strokes}V{floor}H{x[0]:.1f}z"
        return f'<path d="{outline}" fill="{style.colour}" fill-opacity="{layer.opacity}"/>'
    width = 1.2 * style.width
    dashes = f' stroke-dasharray="{" ".join(f"{d * width:.1f}" for d in style.dashes)}"' if style.dashes else ""
    return (
        f'<path d="{strokes}" fill="none" stroke="{style.colour}" stroke-width="{width:.1f}" '
        f'stroke-linejoin="round"{dashes}/>'
    )


def _strokes(x: Numbers, y: Numbers) -> str:
    """Path data without the points that move a line by under a ninth of a pixel, which are most of them."""
    path: Any = Path(np.column_stack([x, y])).cleaned(remove_nans=True, simplify=True)
    steps = zip(path.codes[:-1].tolist(), path.vertices.tolist(), strict=False)  # the last code is STOP
    return "".join(f"{'M' if code == MOVE else ' '}{a:.1f} {b:.1f}" for code, (a, b) in steps)
