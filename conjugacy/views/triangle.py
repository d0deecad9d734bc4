"""Three shares as a point in a triangle, and beliefs about them as rings."""

from dataclasses import dataclass
from functools import lru_cache
import math

import numpy as np

from ..maths.dirichlet import Dirichlet
from ..maths.rings import rings
from ..maths.validate import Array
from .scene import GREY, LIKELIHOOD, POSTERIOR, PRIOR, Label, Layer, Scene, Style
from .words import fixed

MASSES = (0.5, 0.95)
HEIGHT = math.sqrt(3) / 2
CORNERS = np.array([[0, 1, 0.5], [0, 0, HEIGHT]])  # across and up: left, right, top
LABEL_HEIGHTS = (-0.07, -0.07, HEIGHT + 0.06)
LONGEST_NAME = 16
SMALL = 0.12  # a posterior that fits a triangle with this side is also shown magnified
BESIDE = 2.0  # how far to the right the magnified triangle stands


@dataclass(frozen=True)
class View:
    """The triangle in which each share is at least its `least`, drawn with its side as 1."""

    least: Array
    left: float = 0

    @property
    def side(self) -> float:
        return 1 - float(self.least.sum())

    def place(self, shares: Array) -> tuple[Array, Array]:
        """Across and up, for three rows of shares with one column for each point."""
        x, y = CORNERS @ (shares - self.least[:, np.newaxis]) / self.side
        return x + self.left, y

    def border(self) -> Layer:
        x, y = CORNERS[:, [0, 1, 2, 0]]
        return Layer("line", x + self.left, y, Style(GREY, width=1.5))

    def labels(self, names: tuple[str, ...]) -> list[Label]:
        """At each corner, the category that is largest there, and its share."""
        decimals = max(0, -math.floor(math.log10(10 * self.side)))
        labels = []
        for i, name in enumerate(names):
            short = _fitting(name)
            share = fixed(100 * (self.least[i] + self.side), decimals)
            labels.append(Label(CORNERS[0, i] + self.left, LABEL_HEIGHTS[i], f"{short} {share}%"))
        return labels


WHOLE = View(np.zeros(3))


def _fitting(name: str) -> str:
    """Without its middle, since long names often differ only at one end."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def _grid() -> Layer:
    """Lines on which one share is 25%, 50% or 75%."""
    points = []
    for category in range(3):
        for share in (0.25, 0.5, 0.75):
            start, end = [share, 1 - share, 0], [share, 0, 1 - share]
            points += [np.roll(start, category), np.roll(end, category), np.full(3, np.nan)]
    return Layer("line", *WHOLE.place(np.array(points).T), Style(GREY + "60", width=0.7))


GRID = _grid()


def scene(
    prior: Dirichlet, observed: Array | None, posterior: Dirichlet | None, names: tuple[str, ...]
) -> Scene:
    """The prior; and if they are given, the shares in the data and the posterior."""
    layers = [GRID, WHOLE.border(), *_belief(WHOLE, prior, PRIOR, "prior")]
    labels = WHOLE.labels(names)
    if observed is not None:
        layers.append(_mark(WHOLE, observed, "shares in the data"))
    if posterior:
        layers += _belief(WHOLE, posterior, POSTERIOR, "posterior")
    notes = ["Rings hold 50% and 95% around the mean (dot). Grid lines are 25% apart."]

    newest, style = (posterior, POSTERIOR) if posterior else (prior, PRIOR)
    close = _close_view(newest)
    right = 1.5
    if close.side < SMALL:
        layers += [close.border(), *_belief(close, newest, style)]
        if observed is not None and (observed >= close.least).all():
            layers.append(_mark(close, observed))
        labels += close.labels(names)
        notes.append(f"Right: the {'posterior' if posterior else 'prior'}, magnified.")
        right += BESIDE

    beliefs = {"prior": prior, "posterior": posterior} if posterior else {"prior": prior}
    notes += _poles(beliefs)
    described = "; ".join(_described(label, belief) for label, belief in beliefs.items())
    alt = " ".join([f"Triangle of the shares of {', '.join(names)}. {described}.", *notes])
    ranges = (-0.5, right), (-0.13, HEIGHT + 0.12)
    return Scene("", "", *ranges, layers, alt, notes, is_map=True, labels=tuple(labels))


@lru_cache(maxsize=4)
def _rings(belief: Dirichlet) -> Array:
    return rings(belief, MASSES)


def _belief(view: View, belief: Dirichlet, style: Style, label: str = "") -> list[Layer]:
    inner, outer = (view.place(ring) for ring in _rings(belief).swapaxes(0, 1))
    return [
        Layer("region", *outer, style),
        Layer("region", *inner, style),
        Layer("line", *inner, style, label),
        Layer("line", *outer, Style(style.colour, style.dashes, width=1.3)),
        Layer("dots", *view.place(belief.mean[:, np.newaxis]), style),
    ]


def _mark(view: View, shares: Array, label: str = "") -> Layer:
    return Layer("rings", *view.place(shares[:, np.newaxis]), LIKELIHOOD, label)


def _close_view(belief: Dirichlet) -> View:
    """A triangle around the rings, with a margin; but none so small that floats are too coarse."""
    least = _rings(belief).min(axis=(1, 2))
    margin = max(0.05 * (1 - least.sum()), 1e-13)
    return View(np.maximum(least - margin, 0), BESIDE)


def _poles(beliefs: dict[str, Dirichlet]) -> list[str]:
    unbounded = [label for label, belief in beliefs.items() if min(belief.alphas) < 1]
    if not unbounded:
        return []
    which = " and the ".join(unbounded)
    return [f"The density of the {which} rises without bound where a share with α < 1 nears 0."]


def _described(label: str, belief: Dirichlet) -> str:
    means = ", ".join(f"{mean:.3g}" for mean in belief.mean)
    return f"{label}: {belief}, mean shares {means}"
