import re

import pytest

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
    assert main(["build", "--check"]) == 1
    assert main(["build", "11"]) == main(["build", "--check"]) == 0
    assert "secret" not in copy.read_text() and "share = ...  # a number" in copy.read_text()
    built = source.with_suffix(".ipynb").read_bytes()
    (clone / ".build-cache.json").unlink()
    assert main(["build", "11"]) == 0 and source.with_suffix(".ipynb").read_bytes() == built

    source.write_text(SOURCE.replace("worked", "wroked"))
    assert main(["build", "11"]) == 1 and "wroked" in capsys.readouterr().err
    source.write_text(SOURCE + "More.\n")
    assert main(["build", "--check"]) == 1 and "stale" in capsys.readouterr().err
    copy.write_text(copy.read_text().replace("share = ...", "share = 1"))
    assert main(["build", "11"]) == 1 and "edited by hand" in capsys.readouterr().err
    assert "share = 1" in copy.read_text()


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('+++ {"tags": ["worked"]}', "", "'The secret is three.' where an answer's explanation usually stands"),
        ("+++ {", "++ {", "has a tag in its text"),
        (":tags: [answer]", "\n:tags: [answer]", "has a tag in its text"),
        (":tags: [answer]", "", "needs the tag answer"),
        (":tags: [setup]", "", "has no tag"),
        ("# Extra", "<details><summary>Hint</summary>Count.</details>\n\nIt is three.", "'It is three.' where"),
        ("is three.", "is three.\n\n**Task.** Go on.", "hides a task"),
        ("# Extra", "![a jar](jar.png)", "links to a picture"),
        ("secret = 3", "secret = (3", "was never closed, in its line 1"),
        ("secret = 3", "secret = 9", "fails its own check: ✗ 0a: not yet"),
        ("secret = 3", "secret = 3 / 0", "raises ZeroDivisionError: division by zero"),
    ],
)
def test_an_authors_slip_is_named_and_nothing_is_written(clone, capsys, right, wrong, message):
    (clone / "solutions/11_extra.md").write_text(SOURCE.replace(right, wrong))
    assert main(["build", "11"]) == 1
    assert message in capsys.readouterr().err and not list(clone.glob("*/11_extra.ipynb"))


def test_the_exercise_in_the_docs_builds(clone, monkeypatch):
    page = (ROOT / "docs/authoring.md").read_text("utf-8")
    (clone / "solutions/11_seeds.md").write_text(re.search("````markdown\n(.*?)````", page, re.DOTALL)[1])
    (clone / "conjugacy/tutor/questions/q11_seeds.py").write_text(re.search("```python\n(.*?)```", page, re.DOTALL)[1])
    monkeypatch.setenv("PYTHONPATH", str(clone))
    assert main(["build", "11"]) == 0
    copy = (clone / "exercises/11_seeds.ipynb").read_text()
    assert "posterior = ..." in copy and "Seven" not in copy
