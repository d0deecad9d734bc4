"""Two unknowns and their difference, as a table and as a picture."""

from functools import cached_property
import math

import numpy as np

from ..maths import validate
from ..maths.difference import Difference
from ..maths.families import Family, Range
from ..maths.validate import Array
from .scene import POSTERIOR, REFERENCE, Layer, Scene, Steady, hull, widened, width
from .summaries import Description, side_by_side
from .tables import Table
from .words import fixed, percent, to_sd

TALLEST = 20  # times the density's average height


class Comparison(Table):
    """`.probability` is P(a > b). `.a`, `.b` and `.difference` each have a summary's fields."""

    def __init__(self, a: Family, b: Family, names: tuple[str, str], mass: object) -> None:
        self.mass = validate.proportion("mass", mass)
        self.names = names
        self._difference = Difference(a, b)
        self.probability = float(self._difference.sf(0.0))

    @cached_property
    def a(self) -> Description:
        return Description(self._difference.a, self.mass)

    @cached_property
    def b(self) -> Description:
        return Description(self._difference.b, self.mass)

    @cached_property
    def difference(self) -> Description:
        return Description(self._difference, self.mass)

    def content(self) -> tuple[list[list[str]], list[str]]:
        first, second = self.names
        rows = side_by_side({"a": self.a, "b": self.b, "difference": self.difference})
        rows[0] = ["", first, second, f"{first} − {second}"]  # the names may be equal
        rows[1][-1] = "by integration"  # its name would repeat the two before it
        chance = _probability_text(self.probability, float(self._difference.cdf(0.0)))
        return rows, [f"P({first} > {second}) = {chance}, if the two are independent."]


def _probability_text(probability: float, opposite: float) -> str:
    """Four significant digits, and never a 0 or a 1 that only rounding has made."""
    if opposite < 1e-4:
        return f"1 − {_small(opposite)}"
    return _small(probability)


def _small(probability: float) -> str:
    if probability < 1e-300:
        return "(under 1e-300)"
    return fixed(probability, 3 - math.floor(math.log10(probability)))


def plotted(a: Family, b: Family, names: tuple[str, str]) -> Scene:
    difference = Difference(a, b)
    tail = 0.001 if math.isfinite(difference.sd) else 0.02
    start, end = difference.ppf(np.array([tail, 1 - tail]))
    body = widened((start, max(end, start + difference.spread)), 0, difference.support)
    x, y = difference.outline
    top = min(y.max(), TALLEST / width(body))
    return scene(difference, (x, y), body, top, float(difference.sf(0.0)), names)


def scene(
    difference: Difference,
    curve: tuple[Array, Array],
    body: Range,
    tallest: float,
    probability: float,
    names: tuple[str, str],
    steady: Steady | None = None,
) -> Scene:
    """The density of the difference, shaded above 0. `body` is the range that must be in view."""
    first, second = names
    x, y = curve
    notes = []
    window = hull([body, (0, 0)])
    if width(window) > 8 * width(body):
        window = body
        notes.append("A difference of 0 is far outside the picture.")
    window, top = widened(window, 0.05, difference.support), 1.06 * tallest
    if steady:
        window = steady("difference", window, difference.support)
        top = steady("its density", (0, top), (0, math.inf))[1]

    y = np.minimum(y, 2 * top)
    label = f"{first} − {second}"
    shaded = f"P({first} > {second}): {percent(float(np.clip(probability, 1e-9, 1 - 1e-9)))}"
    above_x = np.concatenate([[max(x[0], 0)], x[x > 0]])
    layers = [
        Layer("line", x, y, POSTERIOR, label),
        Layer("area", above_x, np.minimum(np.interp(above_x, x, y), top), POSTERIOR, shaded),
    ]
    if window[0] <= 0 <= window[1]:
        layers.append(Layer("line", np.zeros(2), np.array([0, top]), REFERENCE))
    if y.max() > top:
        leaves_picture = np.diff(y > top, prepend=False) & (y > top)
        tips = np.clip(x[leaves_picture], *window)
        layers.append(Layer("arrows", tips, np.full(len(tips), top), POSTERIOR))
        notes.append("▲ Axis capped.")

    mean = to_sd(difference.mean, difference.spread)
    alt = " ".join([f"Density of the difference {label}, mean {mean}. {shaded}.", *notes])
    return Scene(f"difference {label}", "density", window, (0, top), layers, alt, notes)
