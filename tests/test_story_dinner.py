"""A lecturer changes the dinner of exercise 2 in one place, and everything follows."""

import inspect
import re
import subprocess
import sys

import nbformat

from conjugacy.course.cli import main
from conjugacy.tutor.stored import MIME_TYPE

from .first_edition_answers import exercise_02

NAME = "02_aelplermagronen"
OLD_NUMBERS = [
    r"\bsix\b",
    r"(?<![\d.])6(?![\d%]|\.\d)",
    r"Only Peter",
    r"Beta\((4, 40|21, 25|9, 35)\)",
    r"(?<!\d)(9\.1|45\.7|20\.45|19\.05|7\.0)\\?%",
]


def change_dinner(source, guests, mixers):
    text = source.read_text("utf-8")
    for fact, value in {"dinner_guests": guests, "dinner_mixers": mixers}.items():
        text, places = re.subn(rf"^{fact} = \d+", f"{fact} = {value}", text, flags=re.MULTILINE)
        assert places == 1
    source.write_text(text, "utf-8")


def outputs(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def wording(notebook):
    """Prose, code, the author's alt texts, and verdicts."""
    parts = [cell.source for cell in notebook.cells]
    parts += [cell.metadata.get("alt", "") for cell in notebook.cells]
    for output in outputs(notebook):
        if MIME_TYPE in output.get("data", {}):
            parts.append(output.data["text/plain"])
    return "\n".join(parts)


def old_numbers_in(notebook):
    text = wording(notebook)
    return [old for old in OLD_NUMBERS if re.search(old, text, re.IGNORECASE)]


def statuses_of_six_guests(first_cell):
    """What a fresh Python says to the answers for six guests, after this first cell."""
    answers = inspect.getsource(exercise_02)
    program = f"{first_cell}\n{answers}\nexercise_02(check)"
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", program], capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return re.findall(r"^. 2[\w-]+: ([a-z ]+)\.", result.stdout, re.MULTILINE)


def first_cell(notebook):
    return next(cell.source for cell in notebook.cells if cell.cell_type == "code")


def test_eight_guests_of_whom_five_mix(clone, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(clone))
    paths = [clone / folder / f"{NAME}.ipynb" for folder in ("solutions", "exercises")]
    old_solution, old_copy = (nbformat.read(path, 4) for path in paths)
    assert old_numbers_in(old_solution) == OLD_NUMBERS

    change_dinner(clone / "solutions" / f"{NAME}.md", guests=8, mixers=5)
    main(["build", "02"])
    solution, copy = (nbformat.read(path, 4) for path in paths)

    shown = [output.get("data", {}) for output in outputs(solution)]
    assert [data[MIME_TYPE]["status"] for data in shown if MIME_TYPE in data] == ["correct"] * 7
    assert old_numbers_in(solution) == old_numbers_in(copy) == []
    assert "Eight people sit down to dinner, Peter among them. Five of them mix" in wording(copy)
    for result in ("Beta(8, 38)", "Beta(25, 23)", "Beta(11, 35)", "23.91", "4 of 7"):
        assert result in wording(solution)

    released = "from helpers import check"
    assert statuses_of_six_guests(released) == ["correct"] * 7
    assert statuses_of_six_guests(first_cell(old_copy)) == ["correct"] * 7
    assert statuses_of_six_guests(first_cell(copy)).count("not yet") == 4
