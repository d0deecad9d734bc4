"""Lay chips in bins to say what you believe, and get the Beta that says the same."""

from functools import partial
from itertools import pairwise
import math

import numpy as np

from ...maths import validate
from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import GREY, PRIOR, Layer, Range, Scene, Steady, Style
from ..words import counted, estimate, percent
from .parts import code

BINS, MOST_CHIPS = 10, 30  # the most in one bin
NAMES = [f"bin{number}" for number in range(1, BINS + 1)]
PRESETS = {
    "no chips": [0] * BINS,
    "no idea": [2] * BINS,
    "fairly sure": [0, 0, 0, 0, 0, 2, 8, 8, 2, 0],
    "two camps": [0, 3, 5, 2, 0, 0, 2, 5, 3, 0],
}
POOR_FIT = 0.25  # of the chips would have to move


def explorer(chips: object, between: Range) -> Explorer:
    counts = validate.column("chips", chips)
    if len(counts) != BINS:
        raise ValueError(
            f"chips must have a number for each of {BINS} bins, but has {len(counts)}."
        )
    start: Values = {
        name: validate.whole(f"chips[{place}]", counts[place], 0, MOST_CHIPS)
        for place, name in enumerate(NAMES)
    }
    edges = np.linspace(*between, BINS + 1, dtype=np.float64)
    controls = [
        Control(name, f"{left:.3g}–{right:.3g}", "whole", 0, 10, limits=(0, MOST_CHIPS))
        for name, (left, right) in zip(NAMES, pairwise(edges), strict=True)
    ]
    presets = {label: dict(zip(NAMES, row, strict=True)) for label, row in PRESETS.items()}
    return Explorer(partial(_frame, edges), controls, start, presets=presets, upright=True)


def beta_for(chips: Array, edges: Array) -> Beta:
    """The Beta with the chips' mean and variance, when each chip is spread evenly over its bin."""
    shares = chips / chips.sum()
    middles, width = (edges[:-1] + edges[1:]) / 2, edges[1] - edges[0]
    mean = shares @ middles
    var = shares @ (middles - mean) ** 2 + width**2 / 12
    return Beta.from_moments(float(mean), float(var))


def _frame(edges: Array, values: Values, steady: Steady) -> Frame:
    chips = np.array([values[name] for name in NAMES], dtype=float)
    layers = _chips(chips, edges)
    alt = f"Chips in bins from {edges[0]:g} to {edges[-1]:g}, and a Beta of the same mean and sd."
    y_range = steady("y", (0, max(8, 1.25 * chips.max())), (0, math.inf))
    scene = Scene(Beta.variable, "chips", (edges[0], edges[-1]), y_range, layers, alt)
    if not chips.any():
        return Frame(scene, ["Lay about 20 chips. Put more where you find π more plausible."])

    prior = beta_for(chips, edges)
    x = np.linspace(edges[0], edges[-1], 301, dtype=np.float64)[1:-1]
    chips_per_density = chips.sum() * (edges[1] - edges[0])
    layers.append(Layer("line", x, chips_per_density * prior.pdf(x), PRIOR, "the Beta, in chips"))
    rounded = Beta(*(float(f"{parameter:.3g}") for parameter in prior.parameters))
    return Frame(scene, _words(chips, edges, prior), code(rounded))


def _chips(chips: Array, edges: Array) -> list[Layer]:
    """A bar for each bin, with a dot for each chip in it."""
    middles = (edges[:-1] + edges[1:]) / 2
    x = np.repeat(middles, chips.astype(int))
    y = np.concatenate([np.arange(count) + 0.5 for count in chips])
    bars = Layer("area", np.repeat(edges, 2)[1:-1], np.repeat(chips, 2), Style(GREY))
    return [bars, Layer("dots", x, y, Style(GREY), "your chips")]


def _words(chips: Array, edges: Array, prior: Beta) -> list[str]:
    total = chips.sum()
    worth = counted(float(f"{BETA_BINOMIAL.worth(prior):.3g}"), "observation")
    words = [
        f"With {counted(total, 'chip')}, each stands for {percent(1 / total)} of your belief.",
        f"The Beta is worth {worth}; {estimate(prior)}.",
    ]
    in_place = np.minimum(chips / total, np.diff(prior.cdf(edges))).sum()
    if 1 - in_place > POOR_FIT:
        words.append(f"It fits poorly: {percent(1 - in_place)} of its mass lies in other bins.")
    return words
