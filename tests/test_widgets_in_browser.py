"""Explorers, the trainer and figures in a plain `jupyter lab`, which has nothing of ours added."""

import io
from itertools import count

from nbconvert import HTMLExporter
import nbformat
from PIL import Image
import pytest

from conjugacy.course.execution import execute

from .browser import (
    PICTURE,
    box_for,
    chromium,
    evaluated,
    expect,
    finished,
    open_notebook,
    plain_lab,
    run_all,
    write_notebook,
)

pytestmark = pytest.mark.usefixtures("browser")
CELLS = {
    "setup": "import helpers as h, matplotlib.pyplot as plt",
    "update": "h.explore_beta_binomial(4, 4, 20, 15)",
    "coin": "h.explore_coin()",
    "pair": "h.explore_comparison()",
    "rows": "h.explore_shrinkage()",
    "upright": "h.explore_roulette()",
    "map": "h.explore_dirichlet_multinomial()",
    "trainer": "h.practice(seed=1)",
    "plot": "h.plot_beta(2, 5)",
    "own ax": "_, axes = plt.subplots(1, 2)\nh.plot_beta(3, 7, ax=axes[0])",
}
WIDGETS = list(CELLS)[1:-2]
# The height of the smallest word, and the words that are cut off or cover one another.
WORDS = """explorer => {
  const frame = explorer.getBoundingClientRect();
  const words = [...explorer.querySelectorAll('svg text')]
    .map(text => Object.assign(text.getBoundingClientRect(), {text: text.textContent}))
    .filter(word => word.width);
  const isCut = a => a.left < frame.left - 1 || a.right > Math.min(frame.right + 1, innerWidth);
  const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right
    && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
  const faults = words.filter(a => isCut(a) || words.some(b => meet(a, b)));
  return [Math.min(...words.map(a => Math.min(a.height, 2 * a.width))), faults.map(a => a.text)];
}"""
KEEP_THE_KERNEL_BUSY = """() => {
  const request = {code: '__import__("time").sleep(1.5)', silent: true};
  panel.sessionContext.session.kernel.requestExecute(request);
}"""
copies = count()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("plain")


@pytest.fixture(scope="module")
def lab(browser, folder):
    write_notebook(folder / "mine.ipynb", *CELLS.values())
    expect.set_options(timeout=30_000)
    with plain_lab(folder) as address, chromium() as page:
        page.goto(address)
        open_notebook(page, "mine.ipynb")
        run_all(page)
        finished(page, "() => panel.context.save()")
        page.evaluate("() => { window.mine = panel; }")
        yield page


@pytest.fixture
def page(lab):
    """The running notebook, in front and in a wide window."""
    lab.set_viewport_size({"width": 1280, "height": 900})
    open_notebook(lab, "mine.ipynb")
    return lab


def output(page, name):
    index = list(CELLS).index(name)
    finished(page, "index => panel.content.scrollToItem(index, 'start')", index)
    cell = f"#{page.evaluate('panel.id')} .jp-Cell[data-windowed-list-index='{index}']"
    return page.locator(cell).locator(".jp-Cell-outputArea")


def enter(within, label, text):
    box = box_for(within, label)
    box.click(click_count=3)
    box.press_sequentially(text)
    box.press("Enter")


def use_theme(page, theme):
    page.evaluate("theme => jupyterapp.commands.execute('apputils:change-theme', {theme})", theme)
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)


def shades(element):
    """The commonest brightness, which is the background's, and the darkest and the brightest."""
    picture = Image.open(io.BytesIO(element.screenshot())).convert("L")
    _, commonest = max(picture.getcolors())
    return commonest, *picture.getextrema()


def open_copy(page, folder, *, trusted):
    """Like the second day: what was saved, with a kernel that knows none of its widgets."""
    name = f"copy{next(copies)}.ipynb"
    if trusted:  # as the server signs whatever she has run and saved
        save = """path => jupyterapp.serviceManager.contents.save(
            path, {type: 'notebook', content: mine.model.toJSON()})"""
        finished(page, save, name)
    else:
        notebook = nbformat.read(folder / "mine.ipynb", 4)
        notebook.metadata["title"] = "Somebody else's"
        nbformat.write(notebook, folder / name)
    open_notebook(page, name)
    assert page.evaluate("panel.model.cells.get(1).trusted") == trusted


def test_a_box_reads_what_was_meant_or_says_what_is_wrong(page):
    coin = output(page, "coin")
    for text, meant in ("0,5", "0.5"), ("1/4", "0.25"), ("70%", "0.7"):
        enter(coin, "true π", text)
        expect(box_for(coin, "true π")).to_have_value(meant)
    enter(coin, "tosses n", "12")
    expect(coin.get_by_role("status")).to_contain_text("in 12 tosses")
    enter(coin, "tosses n", "2.7")
    expect(coin.get_by_role("alert")).to_contain_text("must be a whole number")
    enter(coin, "true π", "70")
    expect(coin.get_by_role("alert")).to_contain_text("type 70% or 0.7")
    expect(coin.get_by_role("status")).to_contain_text("in 12 tosses")


def test_tab_goes_from_box_to_box(page):
    update = output(page, "update")
    box_for(update, "trials n").click(click_count=3)
    for key in *"212", "Tab", *"143", "Enter":
        page.keyboard.press(key)
    expect(update.get_by_role("status")).to_contain_text("143 out of 212")
    for key in "Shift+Tab", *"10", "Tab":
        page.keyboard.press(key)
    expect(box_for(update, "successes k")).to_have_value("10")
    page.keyboard.type("7\n")
    expect(update.get_by_role("status")).to_contain_text("7 out of 10,")


@pytest.mark.parametrize(("typed", "key"), [("7", "Enter"), ("7", "Tab"), ("15", "Enter")])
def test_a_slow_kernel_does_not_wipe_out_what_she_is_typing(page, typed, key):
    update = output(page, "update")
    words = update.get_by_role("status")
    update.get_by_role("button", name="Reset", exact=True).click()
    expect(words).to_contain_text("15 out of 20")
    expect(box_for(update, "successes k")).to_have_value("15")
    box_for(update, "trials n").click(click_count=3)
    page.evaluate(KEEP_THE_KERNEL_BUSY)
    page.keyboard.type("10")
    page.keyboard.press("Tab")
    page.keyboard.type(typed)
    expect(words).to_contain_text("10 out of 10")
    evaluated(page, "None")  # by its reply, the kernel's 10 for k has arrived
    page.keyboard.press(key)
    expect(words).to_contain_text(f"{typed} out of {max(int(typed), 10)},")


def test_handles_have_names_and_the_box_follows_them(page):
    update = output(page, "update")
    enter(update, "trials n", "200")
    handle = update.get_by_role("slider", name="trials n")
    expect(handle).to_have_attribute("aria-valuenow", "200.0")
    for _ in range(10):
        handle.press("ArrowRight")
    expect(box_for(update, "trials n")).to_have_value("210")


@pytest.mark.parametrize("name", ["update", "trainer"])
def test_ctrl_s_saves_from_a_box(page, folder, name):
    page.evaluate("name => mine.model.setMetadata('title', name)", name)
    output(page, name).locator("input[type=text], input[type=number]").first.press("Control+s")
    page.wait_for_function("!mine.model.dirty", timeout=20_000)
    assert nbformat.read(folder / "mine.ipynb", 4).metadata.title == name


@pytest.mark.parametrize(("width", "side"), [(768, "expand"), (768, "collapse"), (960, "expand")])
def test_pictures_fit_a_narrow_window_legibly(page, width, side):
    page.set_viewport_size({"width": width, "height": 1024})
    page.evaluate(f"jupyterapp.shell.{side}Left()")
    for name in WIDGETS[:-1]:
        explorer = output(page, name).locator(".conjugacy")
        expect(explorer.locator(PICTURE)).to_be_visible()
        smallest, faults = explorer.evaluate(WORDS)
        assert smallest >= 12 and not faults, name


def test_text_alternatives_reach_the_page_and_an_export(page, folder):
    exported, _ = HTMLExporter().from_filename(folder / "mine.ipynb")
    for name, prior in ("plot", "Beta(2, 5)"), ("own ax", "Beta(3, 7)"):
        alt = output(page, name).locator("img").get_attribute("alt")
        assert prior in alt and f'alt="{alt}"' in exported
    assert "No description has been provided" not in exported


def test_a_built_figure_has_its_authors_words(page, folder):
    write_notebook(folder / "built.ipynb", "import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    notebook = nbformat.read(folder / "built.ipynb", 4)
    notebook.cells[0].metadata.alt = alt = 'A "rising" line, <b> & $x$.'
    execute(notebook, folder)
    nbformat.write(notebook, folder / "built.ipynb")
    open_notebook(page, "built.ipynb")
    expect(page.get_by_role("img", name=alt, exact=True)).to_be_visible()


def test_the_dark_theme(page, folder):
    assert shades(output(page, "plot").locator("img"))[0] == 255
    use_theme(page, "JupyterLab Dark")
    try:
        assert shades(output(page, "plot").locator("img"))[0] < 30
        menu = output(page, "update").locator("select")
        menu.evaluate("menu => menu.selectedIndex = -1")  # so that only the arrow can be bright
        assert shades(menu)[2] > 180
        page.evaluate("() => mine.node.querySelectorAll('img + style').forEach(s => s.remove())")
        open_copy(page, folder, trusted=False)  # which must do without any style of ours
        for name in ("update", "plot", "own ax"):
            background, _, brightest = shades(output(page, name).locator("img:visible"))
            assert background < 30 and brightest > 200, name
    finally:
        use_theme(page, "JupyterLab Light")


def test_a_light_page_keeps_light_figures_on_a_dark_system(page, folder):
    exported, _ = HTMLExporter().from_filename(folder / "mine.ipynb")
    with page.context.browser.new_page(color_scheme="dark") as export:
        export.set_content(exported, wait_until="domcontentloaded")
        assert shades(export.locator("img.conjugacy-figure").first)[0] == 255


@pytest.mark.parametrize("trusted", [True, False])
def test_a_saved_widget_shows_its_still(page, folder, trusted):
    for name in ("update", "trainer"):
        expect(output(page, name)).not_to_contain_text("To wake it", use_inner_text=True)
    open_copy(page, folder, trusted=trusted)
    for name in WIDGETS:
        shown = output(page, name)
        expect(shown.locator(".conjugacy-wake:visible")).to_have_count(1)
        expect(shown.locator("img:visible")).to_have_count(0 if name == "trainer" else 1)
        assert "widget" not in shown.inner_text()


def test_a_restart_moves_nothing_and_says_how_to_wake(page):
    """The last test, since it ends the kernel that the others share."""
    update = output(page, "update")
    places = """output => [...output.querySelectorAll('input, button, .noUi-handle')]
        .map(control => control.getBoundingClientRect())
        .map(box => [box.x, box.y - output.getBoundingClientRect().y, box.width])"""
    icons = """output => [...output.querySelectorAll('.jupyter-widgets-disconnected')]
        .filter(part => getComputedStyle(part, '::before').display !== 'none').length"""
    before = update.evaluate(places)
    finished(page, "() => panel.sessionContext.restartKernel()")
    expect(update.locator(".conjugacy-wake:visible")).to_have_count(1)
    assert update.evaluate(places) == before
    for name in ("update", "trainer"):
        shown = output(page, name)
        expect(shown.locator(".conjugacy-wake:visible")).to_have_count(1)
        assert shown.evaluate(icons) == 0
