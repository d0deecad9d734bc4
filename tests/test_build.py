import json
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from conjugacy.course import build, execution, freshness
from conjugacy.course.cli import main

from .conftest import ROOT

SOURCE = """# Extra

```{code-cell} ipython3
:tags: [setup]

from helpers import check
```

```{code-cell} ipython3
:tags: [answer]

secret = 3
share = secret / 12  # a number
check("0a", share=share)
```

+++ {"tags": ["worked"]}

The secret is three.
"""


def test_build(clone, capsys):
    source, copy = clone / "solutions/11_extra.md", clone / "exercises/11_extra.ipynb"
    source.write_text(SOURCE)
    assert main(["build", "--check", "11"]) == 1
    assert main(["build", "11"]) == main(["build", "--check", "11"]) == 0
    text = copy.read_text("utf-8")
    assert "secret" not in text and "share = ...  # a number" in text
    built = source.with_suffix(".ipynb").read_bytes()
    (clone / ".build-cache.json").unlink()
    assert main(["build", "11"]) == 0 and source.with_suffix(".ipynb").read_bytes() == built

    source.write_text(SOURCE.replace("worked", "wroked"))
    assert main(["build", "11"]) == 1 and "wroked" in capsys.readouterr().err
    source.write_text(SOURCE + "More.\n")
    assert main(["build", "--check", "11"]) == 1 and "stale" in capsys.readouterr().err
    copy.write_text(copy.read_text("utf-8").replace("share = ...", "share = 1"), "utf-8")
    assert main(["build", "11"]) == 1 and "edited by hand" in capsys.readouterr().err
    assert "share = 1" in copy.read_text("utf-8")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        (
            '+++ {"tags": ["worked"]}',
            "",
            "'The secret is three.' where an answer's explanation usually stands",
        ),
        ("+++ {", "++ {", "has a tag in its text"),
        (":tags: [answer]", "\n:tags: [answer]", "has a tag in its text"),
        (":tags: [answer]", "", "needs the tag answer"),
        (":tags: [setup]", "", "has no tag"),
        (
            "# Extra",
            "<details><summary>Hint</summary>Count.</details>\n\nIt is three.",
            "'It is three.' where",
        ),
        ("is three.", "is three.\n\n**Task.** Go on.", "hides a task"),
        ("# Extra", "![a jar](jar.png)", "links to a picture"),
        ("secret = 3", "secret = (3", "was never closed, in its line 1"),
        ("secret = 3", "secret = 9", "fails its own check: ✗ 0a: not yet"),
        ("secret = 3", "secret = 3 / 0", "raises ZeroDivisionError: division by zero"),
        ("secret = 3", "secret = __import__('os')._exit(1)", "makes Python crash"),
    ],
)
def test_an_authors_slip_is_named_and_nothing_is_written(clone, capsys, right, wrong, message):
    (clone / "solutions/11_extra.md").write_text(SOURCE.replace(right, wrong))
    assert main(["build", "11"]) == 1
    assert message in capsys.readouterr().err and not list(clone.glob("*/11_extra.ipynb"))


def test_a_cell_that_never_ends_is_named(clone, capsys, monkeypatch):
    monkeypatch.setattr(execution, "LONGEST_CELL", 1)
    endless = "```{code-cell} ipython3\n:tags: [given]\n\nwhile True:\n    pass\n```\n"
    (clone / "solutions/11_extra.md").write_text(f"# Extra\n\n{endless}")
    assert main(["build", "11"]) == 1
    said = capsys.readouterr().err
    assert "while True" in said and "runs for over" in said


RELEASED_SOURCE = """\
# Exercise 11: Old seeds

```{code-cell} ipython3
:tags: [setup]

from helpers import check
import preliz as pz
```

## (a) Sowing

A gardener expects 70% of her seeds to sprout, and at any rate from 50% to 85%.

**Task.** Choose a prior.

<details><summary>Hint</summary>

Settle the centre first.

</details>

```{code-cell} ipython3
:tags: [answer]

prior = pz.Beta(14, 6)  # a pz.Beta
check("11a", prior=prior)
```

+++ {"tags": ["worked"]}

Seven to three gives her mean.

+++

**Task.** Of 40 seeds, 23 sprout. Update your prior, and give the share that failed.

```{code-cell} ipython3
:tags: [answer]

posterior = pz.Beta(prior.alpha + 23, prior.beta + 17)
failed = 17 / 40
check("11b", prior=prior, posterior=posterior)
check("11c", share=failed)
```
"""
RELEASED_QUESTIONS = """\
from ...maths.families import Beta
from .. import priors, updating
from ..answers import beta, number
from ..comparing import Slip, compare
from ..registry import question
from ..verdict import Verdict

GARDENER = priors.Story(
    guess=0.7,
    centres=(0.65, 0.75),  # where the mean or mode may lie
    stated=(0.5, 0.85),
    words="the gardener's range",
    fair=(0.7, 0.999),  # the mass in that range that passes
    snug=(0.85, 0.99),  # and that passes without a remark
)
question("11a", prior=beta)(GARDENER.judge)


@question("11b", given={"prior": beta}, posterior=beta)
def update(prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, n=40, k=23)


@question("11c", share=number)
def failed(share: float) -> Verdict:
    slips = [Slip("wrong outcome", 23 / 40, "That is the share that sprouted.")]
    return compare(share, 17 / 40, slips, reason="Failures over trials.", reread="Count again.")
"""


def examples():
    page = (ROOT / "docs/authoring.md").read_text("utf-8")
    source = re.search("````markdown\n(.*?)````", page, re.DOTALL)[1]
    questions = re.search("```python\n(.*?)```", page, re.DOTALL)[1]
    return {"51_seeds": (source, questions), "11_seeds": (RELEASED_SOURCE, RELEASED_QUESTIONS)}


@pytest.mark.parametrize("name", examples())
def test_the_exercise_in_the_docs_builds_and_so_does_the_released_one(clone, monkeypatch, name):
    source, questions = examples()[name]
    (clone / f"solutions/{name}.md").write_text(source, "utf-8")
    (clone / f"conjugacy/tutor/questions/q{name}.py").write_text(questions, "utf-8")
    monkeypatch.setenv("PYTHONPATH", str(clone))
    assert main(["build", name]) == 0
    copy = (clone / f"exercises/{name}.ipynb").read_text("utf-8")
    assert "posterior = ..." in copy and "Seven" not in copy


@pytest.fixture
def prose_only(clone, monkeypatch):
    """A built course of one exercise without code, so that it needs no kernel."""
    for path in [*clone.glob("[se]*/[0-9]*"), *clone.glob("notebooks/[0-9]*")]:
        path.unlink()
    monkeypatch.setattr(build, "execute", lambda *_: None)
    source = clone / "solutions/51_talk.md"
    source.write_bytes(b"# Talk\n\nOnly words.\n")
    assert main(["build"]) == 0
    return source


@pytest.mark.parametrize(
    "name", ["solutions/51_talk.md", "solutions/51_talk.ipynb", "exercises/51_talk.ipynb"]
)
def test_an_edit_saved_during_the_build_survives_and_is_reported(
    prose_only, clone, monkeypatch, name
):
    def save_an_edit(*_):
        (clone / name).write_bytes((clone / name).read_bytes().replace(b"Talk", b"My edit"))

    prose_only.write_text("# Talk\n\nOther words.\n")
    monkeypatch.setattr(build, "execute", save_an_edit)
    assert main(["build"]) == 1
    assert "My edit" in (clone / name).read_text("utf-8") and freshness.stale(clone)


@pytest.mark.parametrize("damage", [b"", b"{", b"[1]", b"null", b"\xff\xfe\xfd"])
def test_a_damaged_cache_is_replaced(prose_only, clone, damage):
    (clone / ".build-cache.json").write_bytes(damage)
    assert main(["build"]) == 0
    assert list(json.loads((clone / ".build-cache.json").read_bytes())) == ["solutions/51_talk.md"]


def test_a_byte_order_mark_stays_out_of_the_title(prose_only):
    prose_only.write_text("# Talk\n", "utf-8-sig")
    assert main(["build"]) == 0
    assert nbformat.read(prose_only.with_suffix(".ipynb"), 4).cells[0].source == "# Talk"


def test_a_source_needs_a_number_and_a_readme_does_not(prose_only, clone, capsys):
    (clone / "solutions/README.md").write_text("Do not hand these out.")
    assert main(["build"]) == 0
    (clone / "solutions/extra.md").write_text(SOURCE)
    assert main(["build"]) == 1
    assert "51_extra.md" in capsys.readouterr().err and "extra.md" in freshness.stale(clone)[0]


def test_stale_names_each_kind_of_fault_but_not_line_endings(prose_only, clone):
    solution, copy = freshness.built_from(prose_only)
    for path in (prose_only, solution, copy):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert freshness.stale(clone) == [] and main(["build", "--check"]) == 0
    shutil.copy(copy, copy.with_stem("52_gone"))
    prose_only.write_text("# Changed\n")
    copy.write_text(copy.read_text("utf-8").replace("Talk", "Mine"), "utf-8")
    (clone / "notebooks/06_new.md").write_text("# New\n")
    assert freshness.stale(clone) == [
        "exercises/51_talk.ipynb is edited by hand",
        "exercises/52_gone.ipynb is without a source",
        "notebooks/06_new.ipynb is missing",
        "solutions/51_talk.ipynb is stale",
    ]


def test_a_notebook_built_by_the_release_is_stale_and_not_edited(prose_only, clone):
    cell = nbformat.v4.new_markdown_cell("# Old")
    record = {"conjugacy": {"built": "749891cfb619f48c"}}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata=record)
    nbformat.write(notebook, prose_only.with_suffix(".ipynb"))
    assert freshness.stale(clone) == ["solutions/51_talk.ipynb is stale"]
    assert main(["build"]) == 0 and freshness.stale(clone) == []


def test_freshness_needs_only_the_standard_library():
    subprocess.run([sys.executable, "-I", "-S", freshness.__file__], check=True)


def test_an_empty_code_cell_does_not_leave_a_notebook_stale(clone):
    empty = "\n```{code-cell} ipython3\n:tags: [given]\n```\n"
    (clone / "solutions/51_extra.md").write_text(empty + empty.replace("]\n", "]\n1\n"))
    assert main(["build", "51"]) == main(["build", "--check", "51"]) == 0


@pytest.mark.parametrize("name", ["5", "05", "05_rates", "solutions/05_rates.md"])
def test_a_source_goes_by_its_number_or_its_path(prose_only, clone, name):
    for stem in ("05_rates", "06_other"):
        (clone / f"solutions/{stem}.md").write_text("# Words\n")
    assert main(["build", name]) == 0
    assert [path.stem for path in clone.glob("exercises/0*")] == ["05_rates"]


@pytest.mark.parametrize(
    ("name", "remedy"),
    [
        ("exercises/52_new.md", "Move it to solutions/"),
        ("solutions/52_new.md.txt", "Take .txt off"),
    ],
)
def test_a_misplaced_source_is_not_passed_over(prose_only, clone, capsys, name, remedy):
    (clone / name).write_text("# New\n")
    assert main(["build"]) == 1 and remedy in capsys.readouterr().err


def test_a_changed_table_of_an_exercise_runs_it_again(prose_only, clone, monkeypatch):
    runs = []
    monkeypatch.setattr(build, "execute", lambda *_: runs.append(1))
    for content, expected in ("1", 1), ("1", 1), ("2", 2):
        (clone / "solutions/seeds.csv").write_text(content)
        assert main(["build"]) == 0 and len(runs) == expected


def test_ctrl_c_ends_the_builds_kernels_and_keeps_what_was_finished(
    prose_only, clone, monkeypatch, capsys
):
    waiting = [sys.executable, "-c", "input()"]
    kernels = []

    def interrupted(notebook, *_):
        if notebook.cells[0].source == "# Endless":
            kernels.append(subprocess.Popen(waiting, stdin=subprocess.PIPE))
            raise KeyboardInterrupt

    (clone / "solutions/52_quick.md").write_text("# Quick\n")
    (clone / "solutions/53_endless.md").write_text("# Endless\n")
    monkeypatch.setattr(build, "execute", interrupted)
    with subprocess.Popen(waiting, stdin=subprocess.PIPE) as bystander:
        assert main(["build"]) == 130 and "stopped" in capsys.readouterr().err
        with kernels[0] as kernel:
            kernel.wait(timeout=60)
        bystander.communicate(b"\n")
    assert bystander.returncode == 0
    assert "52_quick" in (clone / ".build-cache.json").read_text()
