"""How long a student waits for a cell on her first day, with `course start` and without it."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
import tempfile
import time

import nbformat
from playwright.sync_api import Page

from conjugacy.course import kernel
from conjugacy.course.start import lay_out
from tests import browser

from . import report
from .commands import caches
from .timing import warm_up

READING = 10  # seconds between opening an exercise and running its first cell
EXERCISES = ("00_bayes_rule", "02_aelplermagronen")  # without PreliZ, and with it
# From the request to the kernel's reply, as the browser sees them.
RUN_CELL = """async index => {
    const cell = panel.content.widgets.filter(cell => cell.model.type === 'code')[index];
    const start = performance.now();
    const reply = await cell.constructor.execute(cell, panel.sessionContext);
    if (reply && reply.content.status !== 'ok') throw Error(reply.content.evalue);
    return (performance.now() - start) / 1000;
}"""
CLOSE = """async () => {
    await panel.sessionContext.shutdown();
    panel.dispose();
}"""


def run(quick: bool) -> None:
    with tempfile.TemporaryDirectory() as name, caches(), browser.chromium() as page:
        folder = Path(name)
        lay_out(folder, solutions=True)
        warm_up(folder)
        plain_page = page.context.browser.new_page(viewport=page.viewport_size)
        with browser.course("start", folder) as (ours, _), browser.plain_lab(folder) as plain:
            page.goto(ours)
            plain_page.goto(plain)
            page.wait_for_selector(".jp-Notebook .jp-Cell")
            report.table(_first_cells(page, plain_page, quick))
            report.table(_slowest_cells(page, folder, quick))


def _first_cells(ours: Page, plain: Page, quick: bool) -> Iterator[report.Row]:
    for name in EXERCISES[1:] if quick else EXERCISES:
        times = [_first_cell(page, name, READING) for page in (ours, plain)]
        yield report.faster(f"first cell of {name}, after {READING} s", *times, least=5)
    rounds = range(1 if quick else 2)
    times = [median(_first_cell(page, EXERCISES[1], 0) for _ in rounds) for page in (ours, plain)]
    yield report.at_most(f"first cell of {EXERCISES[1]}, at once", *times, most=1.25)


def _first_cell(page: Page, name: str, reading: float) -> float:
    opened = time.perf_counter()
    browser.open_notebook(page, f"exercises/{name}.ipynb")
    left = reading - (time.perf_counter() - opened)
    page.wait_for_timeout(1000 * max(left, 0))
    seconds = browser.finished(page, RUN_CELL, 0)
    browser.finished(page, CLOSE)
    return seconds


def _slowest_cells(page: Page, folder: Path, quick: bool) -> Iterator[report.Row]:
    """A solution has every cell of the student's copy, with the usual answers filled in."""
    paths = sorted(folder.glob("solutions/*.ipynb"))
    for path in paths[:1] if quick else paths:
        cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
        browser.open_notebook(page, f"solutions/{path.name}")
        _until_loaded(page)
        times = [browser.finished(page, RUN_CELL, index) for index in range(len(cells))]
        browser.finished(page, CLOSE)
        slowest = times.index(max(times))
        yield report.within(f"slowest cell of {path.stem}: number {slowest + 1}", max(times), 1)


def _until_loaded(page: Page) -> None:
    """In place of her reading time, wait only until the kernel has loaded its libraries."""
    has_begun = "'helpers' in __import__('sys').modules"
    has_ended = f"{kernel.THREAD!r} not in str(__import__('threading').enumerate())"
    is_loaded = f"{has_begun} and {has_ended}"
    deadline = time.perf_counter() + READING
    while time.perf_counter() < deadline and browser.evaluated(page, is_loaded) != "True":
        page.wait_for_timeout(100)
