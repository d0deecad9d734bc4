"""A chapter on the projector, in a real browser."""

from conjugacy.course.cli import main

from .browser import chromium, course
from .test_sources import code, words

ON_SCREEN = """() => [...document.querySelectorAll('.jp-Cell')]
  .filter(cell => cell.checkVisibility({opacityProperty: true}) && cell.offsetHeight)
  .map(cell => cell.innerText).join(' ').match(/(Shown|Hidden)\\w+/g)"""
LECTURE = [
    words("text", "# HiddenPreface"),
    words("slide", "## ShownFirst"),
    words("text", "HiddenProse"),
    code("text", "print('HiddenCode')"),
    code("projected", "print('ShownCode')"),
    words("notes", "HiddenNote"),
    words("fragment projected", "ShownQuestion"),
    words("text", "## HiddenHeading"),
    words("slide projected", "## ShownSecond"),
    words("text", "HiddenBetween"),
    words("slide", "## ShownThird"),
    words("text", "HiddenEnd"),
]


def test_the_projector_skips_the_text_and_shows_the_projected_cells(clone, browser):
    for path in [*clone.glob("[se]*/[0-9]*"), *clone.glob("notebooks/[0-9]*")]:
        path.unlink()
    (clone / "notebooks/51_talk.md").write_text("".join(LECTURE))
    assert main(["build"]) == 0
    screens = []
    with course("present", "51", cwd=clone) as (address, _), chromium() as page:
        page.goto(address)
        page.wait_for_selector("body[data-lecture=ready]", state="attached")
        for last in ("ShownCode", "ShownQuestion", "ShownSecond", "ShownThird"):
            page.wait_for_function(f"({ON_SCREEN})()?.includes('{last}')", timeout=20_000)
            page.wait_for_timeout(300)  # for anything that should not appear
            screens.append(page.evaluate(ON_SCREEN))
            page.keyboard.press("PageDown")
    assert screens == [
        ["ShownFirst", "ShownCode"],
        ["ShownFirst", "ShownCode", "ShownQuestion"],
        ["ShownSecond"],
        ["ShownThird"],
    ]
