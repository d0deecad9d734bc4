import nbformat
import pytest

from .browser import (
    PICTURE,
    box_for,
    chromium,
    course,
    drag,
    expect,
    finished,
    open_notebook,
    run_all,
)

pytestmark = pytest.mark.usefixtures("browser")


def test_a_student_starts_drags_and_types(tmp_path):
    expect.set_options(timeout=30_000)
    with course("start", tmp_path / "Übung 1") as (address, _), chromium() as page:
        assert "00_start_here" in address
        page.goto(address)
        page.wait_for_selector(".jp-Notebook .jp-OutputArea img")  # the still, before any run
        open_notebook(page, "notebooks/00_start_here.ipynb")
        run_all(page)
        page.evaluate("panel.content.scrollToItem(2, 'center')")
        words = page.locator(".conjugacy-picture p")
        n, k = box_for(page, "trials n"), box_for(page, "successes k")
        expect(words).to_contain_text("15 out of 20")
        before = page.locator(PICTURE).inner_html()

        page.wait_for_function("panel.sessionContext.session.kernel.status === 'idle'")
        page.evaluate("panel.sessionContext.statusChanged.connect(() => window.flickered = true)")
        drag(page, page.locator(".noUi-handle").nth(2), 0)
        expect(words).to_contain_text("0 out of 0")
        assert not page.evaluate("window.flickered")  # the busy sign would cost most of the frames
        assert page.locator(PICTURE).inner_html() != before
        for box, text in (k, "143"), (n, "212"), (box_for(page, "prior α"), "24.8"):
            box.fill(text)
            box.press("Enter")
            page.wait_for_timeout(500)
        expect(words).to_contain_text("pz.Beta(167.8, 73)")
        page.get_by_role("button", name="Reset", exact=True).click()
        expect(words).to_contain_text("pz.Beta(19, 9)")

        # Beyond the sliders' ranges, which must stretch and not pull the values back.
        for box, text in (k, "50"), (n, "500"), (box_for(page, "prior β"), "250000"):
            box.fill(text)
            box.press("Enter")
            page.wait_for_timeout(500)
        expect(words).to_contain_text("pz.Beta(54, 250450)")

        # The class overview tells the last attempt by this time.
        finished(page, "() => panel.context.save()")
        saved = nbformat.read(tmp_path / "Übung 1/notebooks/00_start_here.ipynb", 4)
        first = next(cell for cell in saved.cells if cell.cell_type == "code")
        assert "iopub.execute_input" in first.metadata.execution
