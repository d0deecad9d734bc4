"""The kernel's share of a drag: from the browser's message to the finished SVG."""

import asyncio
from collections import defaultdict
from functools import partial
from statistics import median

import helpers

from conjugacy.views.controls import Dial

from . import report
from .timing import seconds

EXPLORERS = [name for name in vars(helpers) if name.startswith("explore_")]


def run(quick: bool) -> None:
    repeats = 3 if quick else 25
    report.table(asyncio.run(_slowest(name, repeats)) for name in EXPLORERS)


async def _slowest(name: str, repeats: int) -> report.Row:
    """In an event loop, as in a kernel, where the other controls follow only now and then."""
    explorer, times = getattr(helpers, name)(), defaultdict(list)
    for dial in explorer.dials.values():
        explorer.reset()
        ends = _ends(dial)
        dial.slider.value = ends["max"]  # so that the first timed move is a change
        for _ in range(repeats):
            for end, value in ends.items():
                move = partial(dial.slider.set_state, {"value": value})
                times[f"{dial.control.label} to its {end}"].append(seconds(move))
    worst = max(times, key=lambda move: median(times[move]))
    return report.within(f"`{name}`, slowest move: {worst}", median(times[worst]), 0.005)


def _ends(dial: Dial) -> dict[str, float]:
    ends = {"min": dial.slider.min, "max": dial.slider.max}
    if dial.control.kind == "log":
        return {end: 10**power for end, power in ends.items()}
    return ends
