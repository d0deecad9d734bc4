"""The trainer and the progress table in real JupyterLab, by keyboard."""

import json
import os

import pytest

from conjugacy.practice.problems import problem

from .browser import chromium, course, expect, open_notebook, run_all, write_notebook
from .test_progress import answer

pytestmark = pytest.mark.usefixtures("browser")
# A slow kernel widens the gap between an Enter and the text that belongs to it.
SLOW_TRAINER = """
import time
from helpers import practice
trainer = practice("update_proportion", seed=3)
for part in trainer.sheet.parts.values():
    for box in part.boxes.values():
        box.observe(lambda _: time.sleep(0.3), "value")
trainer
"""


def test_a_student_practises_by_keyboard_and_follows_the_links(tmp_path):
    expect.set_options(timeout=30_000)
    right = problem("update_proportion", seed=3).answers
    with course("start", tmp_path) as (address, _), chromium() as page:
        write_notebook(tmp_path / "exercises/mine.ipynb", SLOW_TRAINER)
        page.goto(address)
        page.wait_for_selector(".jp-Notebook .jp-OutputArea img")  # the start page opens first
        open_notebook(page, "exercises/mine.ipynb")
        run_all(page)
        keys, trainer = page.keyboard, page.locator(".conjugacy-trainer")
        alerts = trainer.get_by_role("alert")
        alpha = trainer.get_by_label("posterior α")
        alpha.focus()
        for name, label in ("alpha", "α"), ("beta", "β"), ("mean", "mean"):
            expect(trainer.get_by_label(f"posterior {label}")).to_be_focused()
            keys.type(f"{right[name]:.4f}".replace(".", ","))
            keys.press("Enter")
        expect(alerts.filter(has_text="at the first try")).to_be_visible()
        expect(trainer.get_by_role("button", name="Next problem")).to_be_focused()
        assert not (tmp_path / "exercises/practice.json").exists()

        keys.press("Enter")
        expect(alpha).to_have_value("")
        expect(alpha).to_be_focused()
        for key in "1", "Tab", "1", "Enter":
            keys.press(key)
        expect(alerts.filter(has_text="(a): not yet")).to_be_visible()
        expect(alerts.filter(has_text="not checked")).to_have_count(0)
        for key in "Tab", "Tab", "Tab", "Enter":
            keys.press(key)
        expect(alerts.filter(has_text="Hint")).to_be_visible()
        expect(alpha).to_be_focused()
        expect(trainer).to_contain_text("1 of 2")
        saved = json.loads((tmp_path / "practice.json").read_text())
        assert saved["kinds"] == {"update_proportion": ["right", "missed"]}

        trainer.get_by_role("link").first.press("Enter")
        expect_open(page, "notebooks/02_beta_binomial.ipynb")

        renamed = tmp_path / "exercises/Übung 0 & 50% (a).ipynb"
        os.rename(tmp_path / "exercises/00_bayes_rule.ipynb", renamed)
        answer(renamed, right=1)
        write_notebook(tmp_path / "notebooks/me.ipynb", "from helpers import progress\nprogress()")
        open_notebook(page, "notebooks/me.ipynb")
        run_all(page)
        page.locator("p", has_text="go on with exercise").get_by_role("link").click()
        expect_open(page, f"exercises/{renamed.name}")


def expect_open(page, path):
    is_open = "path => jupyterapp.shell.currentWidget.context?.path === path"
    page.wait_for_function(is_open, arg=path, timeout=30_000)
