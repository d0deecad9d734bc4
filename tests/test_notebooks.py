import ast
from collections import Counter
import re
import subprocess
import sys

import nbformat
import pytest

from conjugacy.course.execution import execute
from conjugacy.tutor.checking import QUESTIONS
from conjugacy.tutor.stored import MIME_TYPE

from .conftest import ROOT
from .first_edition_answers import EXERCISES

VERBS = re.compile("plot|summarize|predict|explore|elicit|simulate|fit|read|compare|update|check")
SOLUTIONS = sorted(ROOT.glob("solutions/*.ipynb"))
EXECUTED = SOLUTIONS + sorted(ROOT.glob("notebooks/*.ipynb"))


def outputs(notebook):
    return [
        output.get("data", output) for cell in notebook.cells for output in cell.get("outputs", [])
    ]


def verdicts(notebook):
    return {
        data[MIME_TYPE]["question"]: data[MIME_TYPE]["status"]
        for data in outputs(notebook)
        if MIME_TYPE in data
    }


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: path.stem)
def test_the_solution_is_correct_and_the_untouched_exercise_runs(path):
    solution, exercise = nbformat.read(path, 4), nbformat.read(ROOT / "exercises" / path.name, 4)
    assert set(verdicts(solution).values()) == {"correct"}
    text = "\n".join(cell.source for cell in exercise.cells)
    secret = [
        cell
        for cell in solution.cells
        if {"solution", "worked"} & set(cell.metadata.get("tags", []))
    ]
    assert (
        secret
        and not outputs(exercise)
        and not [cell for cell in secret if len(cell.source) > 30 and cell.source in text]
    )
    execute(exercise, ROOT / "exercises")
    assert verdicts(exercise) == dict.fromkeys(verdicts(solution), "not attempted")


def test_every_question_is_used():
    """By today's notebooks, or by the copies that students have of the first edition."""
    used = {name for path in EXECUTED for name in verdicts(nbformat.read(path, 4))}
    for exercise in EXERCISES.values():
        exercise(lambda name, **_: used.add(name))
    assert used == set(QUESTIONS)


@pytest.mark.parametrize("path", EXECUTED, ids=lambda path: path.stem)
def test_outputs_are_clean_and_no_cell_overwrites_another(path):
    notebook = nbformat.read(path, 4)
    shown = " ".join(data.get("text/plain", data.get("text", "")) for data in outputs(notebook))
    assert not re.search(r"<Axes|array\(|np\.float|Warning|Line2D", shown)
    assigned = Counter()
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        targets = [
            t
            for node in ast.parse(cell.source).body
            if isinstance(node, ast.Assign)
            for t in node.targets
        ]
        assigned.update(
            {name.id for t in targets for name in ast.walk(t) if isinstance(name, ast.Name)}
        )
    assert {name for name, cells in assigned.items() if cells > 1} <= {"_", "ax", "axes"}


def test_a_wrong_update_rule_fails_nbval(clone, monkeypatch):
    for path in clone.glob("conjugacy/maths/**/*.py"):
        path.write_text(path.read_text("utf-8").replace(".alpha + k,", ".alpha + 2 * k,"), "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(clone))
    (clone / "pyproject.toml").unlink()
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--nbval",
        "--nbval-current-env",
        "notebooks/00_start_here.ipynb",
    ]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout


def test_the_examples_in_the_docs_run(monkeypatch):
    import helpers
    import matplotlib.pyplot as plt

    monkeypatch.chdir(ROOT / "notebooks")
    code = "\n".join(
        re.findall(r"```python\n(.*?)```", (ROOT / "docs/helpers.md").read_text("utf-8"), re.DOTALL)
    )
    with plt.rc_context():
        exec(code, {"helpers": helpers})
    plt.close("all")
    public = [
        name for name in dir(helpers) if VERBS.match(name) and callable(getattr(helpers, name))
    ]
    assert [name for name in public if f"helpers.{name}(" not in code] == []


def test_every_link_leads_to_a_file_and_the_route_has_every_exercise():
    pages = [
        ROOT / "README.md",
        *ROOT.glob("docs/*.md"),
        *(path.with_suffix(".md") for path in EXECUTED),
    ]
    links = {
        page.name: {
            (page.parent / to).resolve()
            for to in re.findall(r"\]\(([^):#]+)[#)]", page.read_text("utf-8"))
        }
        for page in pages
    }
    assert [to for targets in links.values() for to in targets if not to.exists()] == []
    assert set(ROOT.resolve().glob("exercises/*.ipynb")) <= links["00_start_here.md"]
