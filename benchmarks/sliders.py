"""Each explorer's first slider in Chromium, against an empty one and against PreliZ's.

Ours run under `course start`. PreliZ runs in a plain `jupyter lab`, as it would without the course.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
import random
from statistics import median
import tempfile
import time

from playwright.sync_api import Page

from conjugacy.course.start import FIRST
from tests import browser

from . import report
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
PRELIZ = "import preliz as pz\npz.Beta(2, 2).plot_interactive(figsize=(11, 3))"
# For each subject, its cell and the selector of what its slider changes.
type Subjects = dict[str, tuple[str, str]]
OURS = {name: (f"import helpers\nhelpers.{name}()", browser.PICTURE) for name in EXPLORERS}
OURS["empty"] = EMPTY, ".watched"
PLAIN = {"preliz": (PRELIZ, "img"), "ours in plain": OURS["explore_beta_binomial"]}
# Shares of the track, there and back. Each is a new value even for a slider with eleven stops.
SWEEP = [tenths / 10 for tenths in (*range(2, 9), *range(9, 0, -1))]


@dataclass(frozen=True)
class Subject:
    name: str
    page: Page
    cell: int
    selector: str


def run(quick: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, browser.chromium() as page:
        for file, subjects in ("ours.ipynb", OURS), ("plain.ipynb", PLAIN):
            browser.write_notebook(Path(folder, file), *(cell for cell, _ in subjects.values()))
        warm_up(Path(folder))  # or `course start` would do this during the first round
        other_page = page.context.browser.new_page(viewport=page.viewport_size)
        with browser.course("start", folder) as (ours, _), browser.plain_lab(folder) as plain:
            # The start page would otherwise open over this notebook.
            page.goto(ours.replace(FIRST, "ours.ipynb"))
            other_page.goto(plain)
            started = _started(page, "ours.ipynb", OURS)
            started += _started(other_page, "plain.ipynb", PLAIN)
            latency, frames = _measure(started, rounds=1 if quick else 4, pairs=1 if quick else 4)
    report.table(_rows(latency, frames))


def _started(page: Page, file: str, subjects: Subjects) -> list[Subject]:
    browser.open_notebook(page, file)
    browser.run_all(page)
    return [Subject(name, page, cell, subjects[name][1]) for cell, name in enumerate(subjects)]


def _measure(
    subjects: list[Subject], rounds: int, pairs: int
) -> tuple[dict[str, float], dict[str, float]]:
    """Each subject's median latency and frames. They take turns, in a new order every round."""
    latencies, frames = defaultdict(list), defaultdict(list)
    keys = ("ArrowRight", "ArrowLeft") * pairs
    for seed in range(rounds):
        for subject in random.Random(seed).sample(subjects, len(subjects)):
            page = subject.page
            page.evaluate(PROBE, [subject.cell, subject.selector])
            page.evaluate("probe.handle.focus({preventScroll: true}); probe.settle()")
            _press(page, "ArrowRight")  # untimed: the first move after scrolling is slower
            latencies[subject.name] += [_press(page, key) for key in keys]
            frames[subject.name].append(_drag(page))
            page.evaluate("probe.stop()")
    return _medians(latencies), _medians(frames)


def _medians(samples: dict[str, list[float]]) -> dict[str, float]:
    return {name: median(values) for name, values in samples.items()}


def _press(page: Page, key: str) -> float:
    """Seconds from a key press to the paint of the new picture."""
    time.sleep(random.uniform(0, 1 / 60))  # or the presses would lock on to the frame clock
    page.keyboard.press(key)
    return page.evaluate("probe.paints()")[0] / 1000


def _drag(page: Page) -> int:
    """Pictures painted while the handle goes to and fro for one second, in up to 60 moves."""
    grip = page.evaluate("probe.handle.getBoundingClientRect().toJSON()")
    track = page.evaluate("probe.handle.closest('.noUi-base').getBoundingClientRect().toJSON()")
    x, y = grip["x"] + grip["width"] / 2, grip["y"] + grip["height"] / 2

    def move_to(share: float) -> None:
        if track["height"] > track["width"]:
            page.mouse.move(x, track["bottom"] - share * track["height"])
        else:
            page.mouse.move(track["left"] + share * track["width"], y)

    page.mouse.move(x, y)
    page.mouse.down()
    move_to(SWEEP[-1])
    page.evaluate("probe.restart(); probe.settle().then(probe.restart)")
    start, moves = time.perf_counter(), 0
    while time.perf_counter() - start < 1:
        move_to(SWEEP[moves % len(SWEEP)])
        moves += 1
        time.sleep(max(0, start + moves / 60 - time.perf_counter()))
    page.mouse.move(x, y)  # the next round starts near the default
    page.mouse.up()
    return sum(at <= 1000 for at in page.evaluate("probe.paints()"))


def _rows(latency: dict[str, float], frames: dict[str, float]) -> Iterator[report.Row]:
    for name in EXPLORERS:
        what = f"`{name}`, key to paint, against an empty slider"
        yield report.at_most(what, latency[name], latency["empty"], 1.25)
    for name in EXPLORERS:
        what = f"`{name}`, frames in a 1 s drag, against PreliZ's `plot_interactive`"
        yield report.more(what, frames[name], frames["preliz"], 3)
    what = "the empty slider's frames, against PreliZ's"
    yield report.more(what, frames["empty"], frames["preliz"])
    what = "`explore_beta_binomial` in a plain `jupyter lab` too, against PreliZ's frames"
    yield report.more(what, frames["ours in plain"], frames["preliz"])
