"""The kernel's share of a slider move: from setting the value to the finished SVG."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import helpers
import ipywidgets as widgets

from . import report
from .timing import seconds

EXPLORERS = [name for name in vars(helpers) if name.startswith("explore_")]


def run(quick: bool) -> None:
    report.table(_slowest(name, repeats=3 if quick else 25) for name in EXPLORERS)


def _slowest(name: str, repeats: int) -> report.Row:
    explorer, times = getattr(helpers, name)(), {}
    for slider in _sliders(explorer):
        explorer.reset()
        ends = {"min": slider.min, "max": slider.max}
        if isinstance(slider, widgets.FloatLogSlider):
            ends = {end: slider.base**power for end, power in ends.items()}
        slider.value = ends["max"]  # so that the first timed move is a change
        for _ in range(repeats):
            for end, value in ends.items():
                move = partial(setattr, slider, "value", value)
                times.setdefault(f"{slider.description} to its {end}", []).append(seconds(move))
    worst = max(times, key=lambda move: median(times[move]))
    return report.within(f"`{name}`, slowest move: {worst}", median(times[worst]), 0.005)


def _sliders(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    if isinstance(widget, widgets.IntSlider | widgets.FloatSlider | widgets.FloatLogSlider):
        yield widget
    for child in getattr(widget, "children", ()):
        yield from _sliders(child)
