"""Each explorer's first slider in Chromium, against one that draws nothing and two that draw."""

from collections import defaultdict
from collections.abc import Iterator
import inspect
from pathlib import Path
import random
from statistics import median
import tempfile
import time

from playwright.sync_api import Page

from conjugacy.course.start import FIRST
from tests import browser

from . import alternatives, report
from .kernel import EXPLORERS
from .timing import warm_up

PROBE = Path(__file__).with_name("probe.js").read_text("utf-8")
EMPTY = """
import ipywidgets as widgets
slider = widgets.FloatSlider(4, min=1, max=20, step=0.1)
label = widgets.Label("4").add_class("watched")
slider.observe(lambda change: setattr(label, "value", str(change.new)), "value")
widgets.VBox([slider, label])
"""
INTERACT = f"""
import ipywidgets as widgets, matplotlib.pyplot as plt, numpy as np
from scipy import stats

{inspect.getsource(alternatives.plot_beta_binomial)}
@widgets.interact(alpha=(1.0, 20.0, 0.1), beta=(1.0, 20.0, 0.1), n=(15, 100), k=(0, 15))
def draw(alpha=4.0, beta=4.0, n=20, k=15):
    plot_beta_binomial(alpha, beta, n, k, figsize=(11, 3))
    plt.show()
"""
# For each subject, its cell and the selector of what its slider changes.
SUBJECTS = {name: (f"import helpers\nhelpers.{name}()", browser.PICTURE) for name in EXPLORERS}
SUBJECTS |= {
    "empty": (EMPTY, ".watched"),
    "preliz": ("import preliz as pz\npz.Beta(2, 2).plot_interactive(figsize=(11, 3))", "img"),
    "interact": (INTERACT, "img"),
}


def run(quick: bool) -> None:
    latencies, frames = defaultdict(list), defaultdict(list)
    keys = ("ArrowRight", "ArrowLeft") * (1 if quick else 5)
    with tempfile.TemporaryDirectory() as folder:
        cells = [cell for cell, _ in SUBJECTS.values()]
        browser.write_notebook(Path(folder, "sliders.ipynb"), *cells)
        warm_up(Path(folder))  # or `course start` would do this during the first round
        with browser.course("start", folder) as (address, _), browser.chromium() as page:
            # The start page would otherwise open over this notebook.
            page.goto(address.replace(FIRST, "sliders.ipynb"))
            page.wait_for_selector(".jp-Notebook .jp-Cell")
            browser.open_notebook(page, "sliders.ipynb")
            browser.run_all(page)
            for name in _visits(page, rounds=1 if quick else 8):
                _press(page, "ArrowRight")  # untimed: the first move after scrolling is slower
                latencies[name] += [_press(page, key) for key in keys]
                if name in (*EXPLORERS, "empty"):
                    frames[name].append(_drag(page))
    report.table(_rows(_medians(latencies), _medians(frames)))


def _medians(samples: dict[str, list[float]]) -> dict[str, float]:
    return {name: median(values) for name, values in samples.items()}


def _visits(page: Page, rounds: int) -> Iterator[str]:
    """Bring each subject into view with its slider focused, in a new order every round."""
    cells = list(enumerate(SUBJECTS))
    for seed in range(rounds):
        for index, name in random.Random(seed).sample(cells, len(cells)):
            page.evaluate(PROBE, [index, SUBJECTS[name][1]])
            page.evaluate("probe.handle.focus({preventScroll: true}); probe.settle()")
            yield name
            page.evaluate("probe.stop()")


def _press(page: Page, key: str) -> float:
    """Seconds from a key press to the paint of the new picture."""
    time.sleep(random.uniform(0, 1 / 60))  # or the presses would lock on to the frame clock
    page.keyboard.press(key)
    return page.evaluate("probe.paints()")[0] / 1000


def _drag(page: Page) -> int:
    """Pictures painted while the handle goes there and back in one second, in up to 60 moves."""
    grip = page.evaluate("probe.handle.getBoundingClientRect().toJSON()")
    track = page.evaluate("probe.handle.closest('.noUi-base').getBoundingClientRect().toJSON()")
    y = grip["y"] + grip["height"] / 2
    page.mouse.move(grip["x"] + grip["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + 0.1 * track["width"], y)
    page.evaluate("probe.restart(); probe.settle().then(probe.restart)")
    start, moves = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < 1:
        page.mouse.move(track["x"] + (0.9 - 0.8 * abs(2 * elapsed - 1)) * track["width"], y)
        moves += 1
        time.sleep(max(0, start + moves / 60 - time.perf_counter()))
    page.mouse.move(grip["x"] + grip["width"] / 2, y)  # the next round starts near the default
    page.mouse.up()
    return sum(at <= 1000 for at in page.evaluate("probe.paints()"))


def _rows(latency: dict[str, float], frames: dict[str, float]) -> Iterator[report.Row]:
    for name in EXPLORERS:
        what = f"`{name}`, key to paint, against an empty slider"
        yield report.at_most(what, latency[name], latency["empty"], 1.25)
    slowest = max(latency[name] for name in EXPLORERS)
    what = "the slowest explorer against PreliZ's `plot_interactive`"
    yield report.faster(what, slowest, latency["preliz"], 3)
    what = "the slowest explorer against matplotlib under `interact`"
    yield report.faster(what, slowest, latency["interact"], 5)
    for name in EXPLORERS:
        what = f"`{name}`, frames in a 1 s drag, against an empty slider"
        yield report.share(what, frames[name], frames["empty"], 0.8)
