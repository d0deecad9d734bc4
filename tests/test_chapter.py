"""A small chapter on the projector, in a real browser: its look, the clicker, and stray input."""

import io
import re
import shutil

from matplotlib.colors import rgb_to_hsv, to_rgb
import numpy as np
from PIL import Image
import pytest

from conjugacy.course.cli import main
from conjugacy.views import scene

from .browser import HAS_BROWSER, chromium, course, drag, write_notebook
from .conftest import ROOT
from .test_sources import code, words

pytestmark = pytest.mark.usefixtures("browser")
FIGURE = (
    "import matplotlib.pyplot as plt\nplt.figure(figsize=(9, 2.6))\nplt.plot([0, 1])\nplt.show()"
)
LECTURE = [
    words("text", "# HiddenPreface"),
    words("slide", "## ShownFirst"),
    words("text", "HiddenProse"),
    code("text", "print('HiddenCode')"),
    code("projected, show-code", "print('Shown' + 'Code')"),
    words("notes", "HiddenNote"),
    words("fragment projected", "ShownQuestion"),
    words("text", "## HiddenHeading"),
    words(
        "slide projected",
        "## ShownSecond\n\nThe prior, the likelihood and $\\text{a prior}$.\n\n"
        "Think. **To the room:** where is the posterior?",
    ),
    words("text", "HiddenBetween"),
    words("slide", "## ShownThird"),
    code("projected", "from helpers import explore_beta\n\nexplore_beta(2, 6)"),
    words("fragment", "ShownAnswer"),
    words("slide", "## ShownLast\n\nNext: [the exercise](../exercises/sums.ipynb)."),
    code("projected", FIGURE, ':alt: "A line."\n'),
    words("text", "HiddenEnd"),
]
SCREENS = [
    ["ShownFirst", "ShownCode"],
    ["ShownFirst", "ShownCode", "ShownQuestion"],
    ["ShownSecond"],
    ["ShownThird"],
    ["ShownThird", "ShownAnswer"],
    ["ShownLast"],
]
ON_SCREEN = """() => [...document.querySelectorAll('.jp-Deck .jp-Cell')]
  .filter(cell => cell.checkVisibility({opacityProperty: true}) && cell.offsetHeight)
  .map(cell => cell.innerText).join(' ').match(/(Shown|Hidden)\\w+/g)"""
CELLS = """() => jupyterapp.shell.currentWidget.content.widgets
  .map(cell => [cell.model.type, cell.model.sharedModel.getSource(), cell.rendered])"""
PICTURE = "document.querySelector('.conjugacy-picture').innerHTML"


@pytest.fixture(scope="module")
def projector(tmp_path_factory):
    if not HAS_BROWSER:  # the `browser` fixture says so
        yield None
        return
    clone = tmp_path_factory.mktemp("clone")
    shutil.copytree(ROOT / "conjugacy", clone / "conjugacy")
    for file in ("helpers.py", "pyproject.toml"):
        shutil.copy(ROOT / file, clone)
    for folder in ("notebooks", "exercises", "solutions"):
        (clone / folder).mkdir()
    (clone / "notebooks/51_talk.md").write_text("".join(LECTURE))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(clone)
        assert main(["build"]) == 0
    write_notebook(clone / "exercises/sums.ipynb", "an_exercise = 1")
    with course("present", "51", cwd=clone) as (address, _), chromium(1280, 720) as page:
        page.on("dialog", lambda dialog: dialog.accept())  # "Reload site?"
        page.goto(address)
        page.wait_for_selector("body[data-lecture=ready]", state="attached")
        page.set_default_timeout(30_000)
        yield page


@pytest.fixture
def page(projector):
    """At the first slide."""
    press(projector, *["PageUp"] * len(SCREENS))
    expect_screen(projector, 0)
    return projector


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_screen(page, number):
    is_shown = f"wanted => String(({ON_SCREEN})()) === String(wanted)"
    page.wait_for_function(is_shown, arg=SCREENS[number])


def turn_to(page, number):
    press(page, *["PageDown"] * number)
    expect_screen(page, number)


def brightest(page):
    return np.array(Image.open(io.BytesIO(page.screenshot())).convert("L")).max()


def style(element, name):
    return element.evaluate("(element, name) => getComputedStyle(element)[name]", name)


def rgb(element, name):
    """A computed colour, which is `rgb(0, 0, 255)` or `color(srgb 0 0 1)`, from 0 to 1."""
    colour = style(element, name)
    channels = np.array(re.findall(r"[\d.]+", colour)[:3], dtype=float)
    return channels / 255 if colour.startswith("rgb") else channels


def luminance(colour):
    """As WCAG 2 defines it."""
    linear = np.where(colour <= 0.04045, colour / 12.92, ((colour + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize(
    ("forward", "back"),
    [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp")],
)
def test_the_projector_skips_the_text_and_shows_the_projected_cells(page, forward, back):
    for number in range(1, len(SCREENS)):
        press(page, forward)
        expect_screen(page, number)
    press(page, forward, back)
    expect_screen(page, len(SCREENS) - 2)


def test_a_slide_is_numbered_and_balanced_and_its_question_is_set_apart(page):
    turn_to(page, 2)
    question = page.locator(".slide-question")
    assert question.inner_text() == "To the room: where is the posterior?"
    assert luminance(rgb(question, "backgroundColor")) < 0.95
    footer = "getComputedStyle(jupyterapp.shell.currentWidget.node, '::after').content"
    assert page.evaluate(footer) == '"2 / 4"'
    box = question.bounding_box()
    assert box["y"] + box["height"] > 0.55 * 720


def test_a_flat_figure_is_tall_and_sharp_on_the_screen(page):
    turn_to(page, 5)
    figure = page.locator(".jp-deck-mod-visible img")
    assert figure.bounding_box()["height"] > 0.63 * 720
    assert figure.evaluate("image => image.naturalWidth") > 1000


def test_the_curves_names_have_their_colours_and_can_be_read(page):
    turn_to(page, 2)
    background = luminance(rgb(page.locator(".slide-question"), "backgroundColor"))
    for name in ("prior", "likelihood", "posterior"):
        colour = rgb(page.locator(f"[data-curve={name}]"), "color")
        curve = to_rgb(getattr(scene, name.upper()).colour)
        assert rgb_to_hsv(colour)[:2] == pytest.approx(rgb_to_hsv(curve)[:2], abs=0.01)
        assert (background + 0.05) / (luminance(colour) + 0.05) >= 4.5
    assert page.locator(".jp-deck-mod-visible mjx-container").count() == 1


@pytest.mark.parametrize("key", ["b", "."])
def test_the_clicker_blanks_the_screen(page, key):
    page.mouse.click(640, 400)
    press(page, key)
    assert brightest(page) == 0
    press(page, key)
    assert brightest(page) == 255
    press(page, key, "PageDown", "PageDown")  # the first only brings the slide back
    expect_screen(page, 1)


@pytest.mark.parametrize(
    ("screen", "target"),
    [(1, "h2"), (1, ".cm-content"), (4, ".conjugacy-picture"), (4, ".noUi-handle")],
)
def test_no_stray_click_or_key_changes_a_slide(page, screen, target):
    turn_to(page, screen)
    before = page.evaluate(CELLS)
    element = page.locator(f".jp-deck-mod-visible {target}:visible").first
    element.click(button="right")
    element.dblclick()
    element.focus()
    press(page, *"addxmr1", "Enter", "Backspace", "Shift+Enter", "Control+v", "Escape", "b", "b")
    assert page.evaluate(CELLS) == before
    assert page.evaluate(ON_SCREEN) == SCREENS[screen]
    assert page.locator(".lm-Menu").count() == 0


def test_an_explorer_takes_numbers_and_drags_and_gives_the_clicker_back(page):
    turn_to(page, 4)
    handle = page.locator(".noUi-handle").first
    box = page.locator(".conjugacy input").first

    def type_a_number():
        box.click(click_count=3)
        press(page, *"7.5", "Enter")

    for use in (type_a_number, lambda: drag(page, handle, 0.8)):
        before = page.evaluate(PICTURE)
        use()
        page.wait_for_function(f"before => {PICTURE} !== before", arg=before)
        assert page.evaluate(ON_SCREEN) == SCREENS[4]
        press(page, "ArrowRight")
        expect_screen(page, 5)
        press(page, "ArrowLeft")
        expect_screen(page, 4)

    before = page.evaluate(PICTURE)
    handle.press("ArrowLeft")
    page.wait_for_function(f"before => {PICTURE} !== before", arg=before)
    assert page.evaluate(ON_SCREEN) == SCREENS[4]


def test_a_link_opens_its_exercise_and_the_lectures_tab_leads_back(page):
    turn_to(page, 5)
    page.get_by_role("link", name="the exercise").click()
    page.get_by_text("an_exercise").wait_for()
    page.locator(".lm-DockPanel-tabBar").get_by_text("51_talk.ipynb").click()
    expect_screen(page, 5)


def test_f5_fills_the_screen_and_reloading_keeps_the_place(page):
    turn_to(page, 4)
    press(page, "F5")
    page.wait_for_function("document.fullscreenElement")
    page.reload()
    page.wait_for_selector("body[data-lecture=ready]", state="attached", timeout=90_000)
    expect_screen(page, 4)
    page.locator(".noUi-handle").first.wait_for()
