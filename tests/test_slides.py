import os

import pytest

from conjugacy.course.present import lectures

from .browser import PICTURE, chromium, course, drag

pytestmark = pytest.mark.usefixtures("browser")
# What is on the screen: the cells, and any of their parts that leave the screen or scroll.
SURVEY = """() => {
  const isShown = c => c.checkVisibility() && c.offsetHeight;
  const cells = [...document.querySelectorAll('.jp-Cell')].filter(isShown);
  const kinds = `p, h1, h2, table, img, pre, mjx-math, .cm-scroller, .conjugacy,
    .widget-slider .widget-label`;
  const parts = cells.flatMap(c => [...c.querySelectorAll(kinds)]);
  const clipped = parts.filter(e => {
    const box = e.getBoundingClientRect();
    return box.width && (box.bottom > innerHeight || box.right > innerWidth || box.top < 0
      || (e.localName !== 'mjx-math' && e.scrollWidth > e.clientWidth + 2));
  });
  const text = cells.map(c => c.innerText).join(' ');
  return {text, clipped: clipped.map(e => e.outerHTML.slice(0, 150))};
}"""
HAS_CHANGED = """([selector, old]) =>
  [...document.querySelectorAll(selector)].some(e => e.checkVisibility() && e.innerHTML !== old)"""
AT = "jupyterapp.shell.currentWidget.content.activeCellIndex"


@pytest.mark.parametrize("name", lectures())
def test_every_slide_fits_and_the_clicker_turns_it(name):
    cells = lectures()[name]["cells"]
    kinds = [cell["metadata"].get("slideshow", {}).get("slide_type") for cell in cells]
    stops = [i for i, kind in enumerate(kinds) if kind in ("slide", "fragment")]
    with course("present", name) as (address, home), chromium() as page:
        page.goto(address)
        page.wait_for_selector("body[data-lecture=ready]", state="attached")
        page.set_default_timeout(30_000)
        dragged, faults = 0, []
        for stop in stops:
            assert page.evaluate(AT) == stop
            for width, height in (1024, 768), (1280, 720):
                page.set_viewport_size({"width": width, "height": height})
                page.wait_for_timeout(150)
                page.wait_for_function(f"!({SURVEY})().text.includes('$')")  # the maths is typeset
                seen = page.evaluate(SURVEY)
                assert seen["text"].strip()
                assert "Speaker notes" not in seen["text"] and "explore_" not in seen["text"]
                faults += [(stop, width, part) for part in seen["clipped"]]
                if shots := os.environ.get("SLIDE_SHOTS"):
                    page.screenshot(path=f"{shots}/{width}-{name}-{stop:02}.png")
            picture = page.locator(f"{PICTURE}:visible")
            if picture.count():
                before = picture.inner_html()
                drag(page, page.locator(".noUi-handle:visible").first, 0.7)
                page.wait_for_function(HAS_CHANGED, arg=[PICTURE, before])
                page.locator(".noUi-handle:visible").first.focus()
                dragged += 1
            page.keyboard.press("PageDown")
        page.keyboard.press("PageUp")
        assert page.evaluate(AT) == stops[-2]
        assert dragged and not faults
        own_settings = list((home / "lab").rglob("*.*"))
        assert len(own_settings) == 1  # as before the lecture
