"""The page of formulas fits one page, and each lecture has the length of a chapter."""

import io
import json
import re

import pytest

from conjugacy.course.present import lectures

from .conftest import ROOT


def test_the_formulas_fit_one_page(tmp_path):
    pytest.importorskip("typst")
    from pypdf import PdfReader

    from conjugacy.course import handouts

    pdf = handouts.formula_page(ROOT / handouts.FORMULAS, handouts.Typesetter(tmp_path, "handouts"))
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert all(name in page.extract_text() for name in ("Dirichlet", "Pareto", "Jeffreys"))


@pytest.mark.parametrize("name", lectures())
def test_a_lecture_reads_as_a_chapter(name):
    cells = json.loads((ROOT / f"notebooks/{name}.ipynb").read_bytes())["cells"]
    prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
    text = " ".join(cell for cell in prose if "Speaker notes" not in cell)
    formulas_as_words = re.sub(r"\$\$.*?\$\$|\$.*?\$", "x", text, flags=re.DOTALL)
    assert 1500 <= len(re.findall(r"\S*\w\S*", formulas_as_words)) <= 2500
    assert "To the room" not in text and "## Summary" in text


@pytest.mark.parametrize("path", sorted(ROOT.glob("exercises/[01]*.ipynb")), ids=lambda p: p.stem)
def test_the_route_gives_each_exercise_its_own_time(path):
    route = (ROOT / "notebooks/00_start_here.md").read_text("utf-8")
    listed = re.search(rf"{re.escape(path.name)}\) \((\d+)\)", route)
    stated = re.search(r"Time:\*\* about (\d+)", path.read_text("utf-8"))
    assert not (listed and stated) or listed[1] == stated[1]
