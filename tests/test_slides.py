"""Every slide of every lecture, on the projector, in a real browser."""

from itertools import pairwise
import os

import pytest

from conjugacy.course.present import lectures

from .browser import chromium, course, drag

pytestmark = pytest.mark.usefixtures("browser")
LECTURES = lectures()
SCREENS = [(1280, 720), (1024, 768)]
WINDOW = (1280, 590)  # before F11
AT = "jupyterapp.shell.currentWidget.content.activeCellIndex"
# Waits until the slide is typeset and at rest, and then tells what is on it.
SURVEY = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
  const within = selector => cells.flatMap(cell => [...cell.querySelectorAll(selector)]);
  const parts = () => within(`p, li, h1, h2, table, img, pre, mjx-math, .cm-scroller, .conjugacy,
    .conjugacy-picture svg[role=img], .widget-slider .widget-label, button`)
    .filter(part => part.getBoundingClientRect().width);
  const places = () => parts().map(part => part.getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom].map(Math.round));
  const text = () => cells.map(cell => cell.innerText).join(' ');
  const deadline = performance.now() + 30_000;
  for (let still = 0, last; still < 3; await frame()) {
    if (performance.now() > deadline) throw Error(`never at rest: ${text()}`);
    await document.fonts.ready;
    const now = String(places());
    still = now === last && !text().includes('$') ? still + 1 : 0;
    last = now;
  }

  // The browser itself says how much of a part is left by all the panels that clip it.
  const entries = await new Promise(resolve => {
    const observer = new IntersectionObserver(found => { observer.disconnect(); resolve(found); });
    parts().forEach(part => observer.observe(part));
  });
  const isCut = ({boundingClientRect: whole, intersectionRect: seen, target}) =>
    seen.height < whole.height - 2 || seen.width < whole.width - 2
    || (target.localName !== 'mjx-math' && target.scrollWidth > target.clientWidth + 2);
  const panel = jupyterapp.shell.currentWidget.node;
  const sizes = within('.jp-RenderedMarkdown, .conjugacy').map(e => getComputedStyle(e).fontSize);
  return {
    text: text(),
    places: places(),
    cut: entries.filter(isCut).map(entry => entry.target.outerHTML.slice(0, 150)),
    reachesBottom: panel.contains(document.elementFromPoint(innerWidth / 2, innerHeight - 2)),
    isWhole: !document.querySelector('.jp-deck-mod-onscreen:not(.jp-deck-mod-visible)'),
    headings: within('h1, h2').length,
    smallestType: Math.min(...sizes.map(parseFloat)),
    hasSliders: within('.noUi-handle').length > 0,
  };
}"""
PICTURE = "document.querySelector('.jp-deck-mod-visible .conjugacy-picture').innerHTML"


def slide_types(name):
    cells = LECTURES[name]["cells"]
    return [cell["metadata"].get("slideshow", {}).get("slide_type") for cell in cells]


def resize(page, screen):
    width, height = screen
    page.set_viewport_size({"width": width, "height": height})


def faults_of(seen, height):
    """What is wrong with one slide."""
    lowest = max(bottom for *_, bottom in seen["places"])
    wrong = {
        f"cut off: {seen['cut']}": seen["cut"],
        "the panel ends above the screen's edge": not seen["reachesBottom"],
        "runs into the footer": lowest > 0.95 * height,
        "all at the top": lowest < 0.5 * height and seen["isWhole"],
        "no heading": not seen["headings"],
        f"too much on it: type of {seen['smallestType']} px": seen["smallestType"] < 15,
        "shows notes or code": "Speaker notes" in seen["text"] or "explore_" in seen["text"],
    }
    return [fault for fault, is_so in wrong.items() if is_so]


def use_the_explorer(page):
    for button in page.locator(".jp-deck-mod-visible").get_by_text("+ posterior").all():
        button.click()
    before = page.evaluate(PICTURE)
    handle = page.locator(".jp-deck-mod-visible .noUi-handle").first
    if handle.get_attribute("aria-orientation") == "vertical":
        handle.press("ArrowUp")
    else:
        drag(page, handle, 0.7)
    page.wait_for_function(f"before => {PICTURE} !== before", arg=before)
    handle.focus()  # a slider would take PageDown for itself


@pytest.mark.parametrize("name", LECTURES)
def test_every_slide_fits_and_the_clicker_turns_it(name):
    types = slide_types(name)
    stops = [i for i, kind in enumerate(types) if kind in ("slide", "fragment")]
    faults = []
    with course("present", name) as (address, home), chromium(*WINDOW) as page:
        page.goto(address)
        page.wait_for_selector("body[data-lecture=ready]", state="attached")
        page.set_default_timeout(30_000)

        # Forwards on one screen and backwards on the other, which needs only two resizes.
        walks = [(stops, "PageDown"), (stops[::-1], "PageUp")]
        for (width, height), (walk, key) in zip(SCREENS, walks, strict=True):
            resize(page, (width, height))
            places = {}
            for stop in walk:
                assert page.evaluate(AT) == stop
                seen = page.evaluate(SURVEY)
                places[stop] = seen["places"]
                faults += [(stop, width, fault) for fault in faults_of(seen, height)]
                if shots := os.environ.get("SLIDE_SHOTS"):
                    page.screenshot(path=f"{shots}/{width}-{name}-{stop:02}.png")
                if seen["hasSliders"] and key == "PageUp":
                    use_the_explorer(page)
                    used = page.evaluate(SURVEY)
                    faults += [(stop, "in use", fault) for fault in faults_of(used, height)]
                page.keyboard.press(key)
            for earlier, stop in pairwise(stops):
                kept = places[stop][: len(places[earlier])]
                if types[stop] == "fragment" and kept != places[earlier]:
                    faults.append((stop, width, "the reveal moves what was there"))

        own_settings = list((home / "lab").rglob("*.*"))
        assert len(own_settings) == 1  # as before the lecture
    assert not faults, "\n".join(map(str, faults))
