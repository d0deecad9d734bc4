"""What the build makes of a source: stories, computed prose, blanks, folds and chapters."""

import json
import subprocess
import sys

import nbformat
import numpy as np
import pytest
from scipy import stats

from conjugacy.course import CourseError, build, cells, freshness, paper, present, prose, sources
from conjugacy.course.cli import main

from .conftest import ROOT


def code(tags, text, options=""):
    return f"\n```{{code-cell}} ipython3\n:tags: [{tags}]\n{options}\n{text}\n```\n"


def words(tags, text):
    return f"\n+++ {json.dumps({'tags': tags.split()})}\n\n{text}\n"


SETUP = code("setup", "from helpers import check")
STORY = code("story", "counts = [0, 2, None]  # ill\nn = 6")
ANSWER = code("answer", 'share = 1 / 4\ncheck("0a", share=share)')


@pytest.fixture
def write(tmp_path):
    def write(*parts, name="solutions/51_extra.md"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(parts), "utf-8")
        return path

    return write


def planned(path):
    """The texts of the cells of each notebook that a source gives."""
    notebooks = build.Job(path).notebooks().values()
    return [[cell.source for cell in notebook.cells] for notebook in notebooks]


def test_the_prose_and_a_later_exercise_follow_the_story(clone, capsys):
    first, later = clone / "solutions/51_first.md", clone / "solutions/52_later.md"
    figure = "import matplotlib.pyplot as plt\n\nplt.plot(draws)\nplt.show()"
    parts = [
        "# {eval}`Words(n)` exams\n\n{eval}`table([['a', 'b', 'c'], counts])`\n",
        SETUP + STORY,
        code("given", "draws = [1, 2]\npercent = 3"),
        words("given", "{eval}`draws.pop()` and {eval}`percent(1 / percent)`"),
        code("given", figure, ':alt: "{eval}`len(draws)` points"\n'),
        ANSWER,
        words("worked", "It is $x = {eval}`percent(share)`$."),
    ]
    first.write_text("".join(parts))
    later.write_text(SETUP + code("story", "k = 1", ":continues: 51_first\n") + "{eval}`n - k`")
    assert main(["build", "51", "52"]) == main(["build", "--check", "51", "52"]) == 0
    solution, copy = (nbformat.read(path, 4).cells for path in freshness.built_from(first))
    for page in (solution, copy):
        assert page[0].source == "# Six exams\n\n| a | b | c |\n| --- | --- | --- |\n| 0 | 2 | NA |"
        assert page[1].source.endswith("use_story(51, counts=[0, 2, None], n=6)")
        assert page[4].source == "2 and 33%" and page[5].metadata.alt == "2 points"
    assert solution[5].outputs[0].metadata["image/png"]["alt"] == "2 points"
    assert solution[-1].source == r"It is $x = 25\%$."
    assert [cell.execution_count for cell in solution if "outputs" in cell] == [1, 2, 3, 4, 5]

    first.write_text("".join(parts).replace("n = 6", "n = 8"))
    assert "exercises/52_later.ipynb is stale" in freshness.stale(clone)
    assert main(["build", "52"]) == 0
    assert nbformat.read(later.with_suffix(".ipynb"), 4).cells[-1].source == "7"

    later.write_text("{eval}`1 / 0`")
    assert main(["build", "52"]) == 1
    assert "{eval}`1 / 0` raises ZeroDivisionError" in capsys.readouterr().err


def test_a_story_can_continue_some_facts(write):
    write(SETUP, STORY)
    options = ":continues: 51_extra\n:only: [counts]\n"
    story = code("story", "a, b = np.array([1.5]), -2", options)
    later = write(SETUP, story, name="solutions/52_later.md")
    assert sources.facts(later) == {"counts": [0, 2, None], "a": [1.5], "b": -2}
    assert planned(later)[1][1].startswith("counts = [0, 2, None]  # ill\na, b =")


@pytest.mark.parametrize("setup", ["import math", "import math\n\nprint(math.pi)"])
def test_the_call_of_use_story_is_as_ruff_wants_it(write, setup):
    pytest.importorskip("ruff")
    facts = {"long": list(range(60)), "one": (1,), "name": "it's π", "by": {"a": [1e20, None]}}
    story = "\n".join(f"{name} = {value!r}" for name, value in facts.items())
    cell = planned(write(code("setup", setup), code("story", story)))[1][0] + "\n"
    for command in (["check", "--ignore=E402,F401"], ["format", "--check"]):
        ruff = [sys.executable, "-m", "ruff", *command, "-"]
        assert subprocess.run(ruff, input=cell.encode(), cwd=ROOT).returncode == 0
    assert eval(cell[cell.index("use_story(") :], {"use_story": lambda _, **got: got}) == facts


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (SETUP + code("story", "n = 2 * 3"), "no plain fact"),
        (SETUP + STORY + code("story", "n = 7"), "states n more than once"),
        (STORY, "needs a code cell tagged setup"),
        (SETUP + code("story", "", ":continues: 50_none\n"), "no such source"),
        (SETUP + code("story", "", ":continues: 51_extra\n"), "leads back to itself"),
        ("{eval}`1 +`", "is no expression"),
        ("{eval} `1`", "not followed at once"),
        (words("folded worked", "Yes."), "cannot be both"),
        (words("notes", "Tell them."), "only a lecture has notes"),
        (words("slide", "# A") + words("notes worked", "It is 3."), "only a lecture has notes"),
        (ANSWER.replace(":tags: [", ":tags:["), "Tags are written exactly so"),
        ("---\ntitle: Seeds: old ones\n---\n", "front matter cannot be read"),
        ("+++ worked\n\nIt is 3.", "at line 1 .* Tags are written exactly so"),
        (ANSWER + code("given", "print(share)"), "uses share"),
        (ANSWER + code("given", "share = share + 1"), "uses share"),
        (ANSWER + code("given", "[share * x for x in range(2)]"), "uses share"),
        (code("given", "def f():\n    return share") + ANSWER + code("given", "f()"), "uses share"),
        (ANSWER + words("given", "{eval}`percent(share)`"), "uses share"),
        (ANSWER + words("folded", "{eval}`share`"), "uses share"),
        (ANSWER + code("given", "1", ':alt: "{eval}`share`"\n'), "uses share"),
        (SETUP + STORY + code("solution", "n += 1") + words("given", "{eval}`n`"), "uses n"),
        (SETUP + STORY + code("worked", "counts[0] = 1") + code("given", "counts"), "uses counts"),
        (STORY + code("worked", "counts.append(1)") + code("given", "counts"), "uses counts"),
        (code("worked", "import math") + code("given", "math.pi"), "uses math"),
    ],
)
def test_a_fault_is_named(write, source, message):
    with pytest.raises(CourseError, match=message):
        planned(write(source))


@pytest.mark.parametrize(
    "given", ["share = 2\nprint(share)", "[share for share in [1]]", "f = lambda share: share"]
)
def test_a_given_cell_may_have_a_name_of_its_own(write, given):
    assert planned(write(ANSWER, code("given", given)))[1][-1] == given


@pytest.mark.parametrize(
    "answer",
    [
        "share: float = 0.25",
        "share += 0.25",
        "_, (share, *rest) = 1, (0.25, 2)",
        "for share in [0.25]:\n    pass",
        "if True:\n    share = 0.25",
        "print(share := 0.25)",
        "from math import pi as share",
    ],
)
def test_every_way_to_define_an_answer_leaves_a_blank(write, answer):
    check = 'check("0a", share=share)'
    assert planned(write(code("answer", f"{answer}\n{check}")))[1] == [f"share = ...\n{check}"]


@pytest.mark.parametrize(
    ("tag", "copy"),
    [
        ("solution", ["# Your code here\nshare = ...", 'check("0a", share=share)']),
        ("worked", ['share = ...\ncheck("0a", share=share)']),
        ("given", ["share = 0.25  # a quarter", 'check("0a", share=share)']),
    ],
)
def test_a_name_from_another_cell_gets_one_blank_if_it_needs_one(write, tag, copy):
    path = write(code(tag, "share = 0.25  # a quarter"), code("answer", 'check("0a", share=share)'))
    assert planned(path)[1] == copy


def test_folded_prose_is_closed_for_students_and_printed_only_with_the_solution(write, tmp_path):
    path = write(
        "**Predict first.** Wider?\n",
        words("folded", "Narrower."),
        words("folded", "## What to remember\n\n- Add."),
    )
    solution, copy = planned(path)
    assert solution[1:] == ["Narrower.", "## What to remember\n\n- Add."]
    assert copy[1].startswith("<details><summary>Open this after you have made your prediction")
    assert copy[2].startswith("## What to remember\n\n<details><summary>Open this when")
    notebook = build.Job(path).notebooks()[path.with_suffix(".ipynb")]
    for solved in (True, False):
        assert ("Narrower" in paper.markdown(notebook, tmp_path, solved=solved)) == solved


def test_a_lecture_is_a_chapter_and_its_projected_cells_come_back(clone):
    source = clone / "notebooks/51_talk.md"
    parts = [
        words("slide", "## Pins"),
        words("notes", "Drop {eval}`words(2)`."),
        words("fragment projected", "Hands up, all {eval}`3 * 10`!"),
        code("projected", "1 + 1"),
        words("text", "To be read."),
        code("text", "2 + 2"),
    ]
    source.write_text("".join(parts))
    assert main(["build", "51"]) == main(["build", "--check", "51"]) == 0
    built = source.with_suffix(".ipynb")
    *page, notes = nbformat.read(built, 4).cells
    assert [cell.source for cell in page] == ["## Pins", "To be read.", "2 + 2"]
    assert page[2].execution_count == page[2].outputs[0].execution_count == 1
    assert "**Slide 1: Pins**\n\nDrop two." in notes.source
    shown = cells.with_projected(json.loads(built.read_bytes()))["cells"]
    kinds = [cell["metadata"].get("slideshow", {}).get("slide_type") for cell in shown]
    assert kinds == ["slide", "fragment", None, "skip", "skip", "notes"]
    assert shown[1]["source"] == "Hands up, all 30!"
    assert present.lectures()["51_talk"]["cells"] == shown


def test_a_chapter_folds_the_answer_to_a_prediction(write):
    path = write(
        words("slide", "**Predict first.** Wider?"),
        words("text folded", "Narrower."),
        words("text", "Read on."),
        name="notebooks/51_talk.md",
    )
    (notebook,) = build.Job(path).notebooks().values()
    _, answer, after = notebook.cells
    assert answer.source.startswith("<details><summary>Open this after you have made your pre")
    assert answer.source.endswith("</summary>\n\nNarrower.\n\n</details>")
    assert answer.metadata.slideshow.slide_type == "skip"
    assert after.source == "Read on."


def test_a_slide_cannot_be_folded(write):
    path = write(words("slide folded", "Narrower."), name="notebooks/51_talk.md")
    with pytest.raises(CourseError, match="needs the tag text"):
        planned(path)


def test_the_readers_code_cannot_need_projected_code(write):
    path = write(code("slide, projected", "x = 1"), code("text", "x"), name="notebooks/51_talk.md")
    with pytest.raises(CourseError, match="uses x"):
        planned(path)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("{eval}`np.array(1.56789)`, {eval}`16.0`, {eval}`123456`", "1.568, 16, 123,456"),
        ("{eval}`np.array([0.1 + 0.2, -0.0])` {eval}`None`", "0.3, 0 NA"),
        ("{eval}`1.36249e-7` ${eval}`1.36249e-7`$", r"1.362 × 10⁻⁷ $1.362 \times 10^{-7}$"),
        ("{eval}`scientific(0.00099996)` {eval}`digits(1250, 2)`", "1 × 10⁻³ 1300"),
        ("{eval}`decimals(1.6)` {eval}`percent(0.285)` {eval}`decimals(-1e-9)`", "1.60 29% 0.00"),
        ("{eval}`Words(21)` {eval}`words(1105)`", "Twenty-one one thousand one hundred and five"),
        ("{eval}`listed(range(3))`; {eval}`listed([4])`", "0, 1 and 2; 4"),
        ("{eval}`plural(1, 'pin')` {eval}`plural(0, 'pin')`", "pin pins"),
        ("{eval}`stats.gamma(16, scale=0.1)`", "Gamma(16, 10)"),
        ("$${eval}`stats.beta(2, b=30000)`$$", r"$$\text{Beta}(2, 30000)$$"),
        ("{eval}`stats.norm(1)` {eval}`stats.Normal(mu=1, sigma=2)`", "Normal(1, 1) Normal(1, 2)"),
        (r"$p^{eval}`12` \frac{{eval}`10**4`}{2}$", r"$p^{12} \frac{10{,}000}{2}$"),
        (r"\$5 is {eval}`percent(0.5)` of \$10, $x$", r"\$5 is 50% of \$10, $x$"),
    ],
)
def test_results_read_as_an_author_would_write_them(text, result):
    cell = nbformat.v4.new_markdown_cell(text)
    prose.fill_in(cell, lambda expression: prose.evaluate(expression, "", {"stats": stats}))
    assert cell.source == result


def test_preliz_and_our_own_distributions_read_alike():
    from helpers import summarize_gamma_poisson
    import preliz as pz

    ours = summarize_gamma_poisson(2, 9, [14]).posterior
    for gamma in (pz.Gamma(16, 10), pz.Gamma(mu=1.6, sigma=0.4), ours):
        assert prose.evaluate("gamma", "", {"gamma": gamma}) == "Gamma(16, 10)"


@pytest.mark.parametrize("expression", ["np.nan", "len", "words(1.5)", "table([[1], [1, 2]])"])
def test_what_would_read_as_nonsense_is_refused(expression):
    with pytest.raises((TypeError, ValueError)):
        prose.evaluate(expression, "", {})


def test_an_expression_leaves_a_generator_where_it_was():
    rng = np.random.default_rng(1)
    prose.evaluate("rng.normal()", "", {"rng": rng})
    assert rng.normal() == np.random.default_rng(1).normal()


@pytest.mark.parametrize("secret", [ANSWER, code("solution", "1"), words("worked", "It is 3.")])
def test_an_exercise_among_the_lectures_would_give_its_answers_away(write, secret):
    with pytest.raises(CourseError, match="Move an exercise to solutions/"):
        planned(write(secret, name="notebooks/51_extra.md"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_notepads_other_encodings_are_named(write, encoding):
    path = write("")
    path.write_text("# Älpler", encoding)
    with pytest.raises(CourseError, match="51_extra.md, the text is not in UTF-8"):
        planned(path)


def test_a_table_that_students_read_must_reach_them(write):
    write("1", name="solutions/seeds.csv")
    planned(write(code("solution", 'open("seeds.csv")')))
    path = write(code("given", 'open("seeds.csv")'))
    with pytest.raises(CourseError, match="seeds.csv. Copy it into exercises/"):
        planned(path)
    write("1", name="exercises/seeds.csv")
    assert planned(path)[1] == ['open("seeds.csv")']
