"""A lecturer changes the absences of exercise 5 in one place, and exercises 5 and 6 follow."""

import inspect
import re
import subprocess
import sys

import nbformat

from conjugacy.course.cli import main
from conjugacy.tutor.stored import MIME_TYPE

from .first_edition_answers import exercise_05, exercise_06
from .test_story_dinner import first_cell, outputs, wording

NAMES = ["05_exam_absence", "06_empirical_bayes"]
OLD_NUMBERS = [
    r"0(, | \| )2(, | \| )(None|NA)",
    r"(?<![\d.])14(?![\d%]|\.\d)",
    r"Gamma\(16, 1[01]\)",
    r"Gamma\((1\.195|15\.2|5\.158|5\.907),",
    r"(?<![\d.])(1\.6|1\.556|2\.025|0\.0302|6\.865|1\.16|2\.27)(?!\d| ×)",
    r"0, 1, 2 (or|and) 5",
    r"exam with five",
]


def notebooks(clone, folder):
    return [nbformat.read(clone / folder / f"{name}.ipynb", 4) for name in NAMES]


def rebuild_with(clone, absences):
    source = clone / "solutions" / f"{NAMES[0]}.md"
    text = source.read_text("utf-8")
    text, places = re.subn(r"^absences = .*", f"absences = {absences}", text, flags=re.MULTILINE)
    assert places == 1
    source.write_text(text, "utf-8")
    main(["build", *NAMES])


def text_of(pages):
    return "\n".join(map(wording, pages))


def old_numbers_in(pages):
    return [old for old in OLD_NUMBERS if re.search(old, text_of(pages))]


def saved_statuses(pages):
    shown = [output.get("data", {}) for page in pages for output in outputs(page)]
    return [data[MIME_TYPE]["status"] for data in shown if MIME_TYPE in data]


def misses_of_the_old_answers(copies):
    """The checks that a fresh Python refuses, after the `use_story` of these copies."""
    calls = [re.search(r"^use_story\(.*", first_cell(copy), re.M | re.S)[0] for copy in copies]
    lines = [
        "from helpers import check, use_story",
        "import numpy as np",
        "from scipy import stats",
        *calls,
        inspect.getsource(exercise_05),
        inspect.getsource(exercise_06),
        "exercise_05(check)",
        "exercise_06(check)",
    ]
    command = [sys.executable, "-X", "utf8", "-c", "\n".join(lines)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    verdicts = re.findall(r"^. ([56][\w-]+): ([a-z ]+)\.", result.stdout, re.MULTILINE)
    assert len(verdicts) == 14
    return {name for name, status in verdicts if status != "correct"}


def test_next_years_absences(clone, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(clone))
    old_solutions, old_copies = notebooks(clone, "solutions"), notebooks(clone, "exercises")
    assert old_numbers_in(old_solutions) == OLD_NUMBERS

    rebuild_with(clone, [3, 1, None, 4, 0, 2, 6, 2, 3, 1])
    solutions, copies = notebooks(clone, "solutions"), notebooks(clone, "exercises")

    assert saved_statuses(solutions) == ["correct"] * len(saved_statuses(old_solutions))
    assert old_numbers_in(solutions) == old_numbers_in(copies) == []
    assert "| 3 | 1 | NA | 4 | 0 | 2 | 6 | 2 | 3 | 1 |" in wording(copies[0])
    assert "0, 1, 2, 3, 4 or 6 absences" in wording(copies[1])
    # The sum is 22, the mean 22/9, and the variance 236/81.
    for result in ("Gamma(24, 10)", "mean 2.444 and variance 2.914", "Gamma(2.051, 0.839)"):
        assert result in text_of(solutions)

    assert misses_of_the_old_answers([]) == set()  # a released copy calls no use_story
    assert misses_of_the_old_answers(old_copies) == set()
    assert misses_of_the_old_answers(copies) >= {"5b", "5c", "6b", "6c", "6e", "6e-estimates"}


def test_absences_that_scatter_less_than_chance(clone, monkeypatch):
    """The fit pools them, no moments are left, and rejection sampling keeps nothing."""
    monkeypatch.setenv("PYTHONPATH", str(clone))
    rebuild_with(clone, [5, 4, None, 5, 6, 4, 5, 5, 4, 5])
    solutions = notebooks(clone, "solutions")

    assert set(saved_statuses(solutions)) == {"correct"}
    for words in ("run kept none", "gives no Gamma", "pools the exams at the rate 4.778"):
        assert words in text_of(solutions)
