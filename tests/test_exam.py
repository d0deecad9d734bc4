"""`course exam`, read back from its PDFs."""

from itertools import islice
from pathlib import Path
import re

from pypdf import PdfReader
import pytest

from conjugacy.course.cli import main
from conjugacy.practice import papers
from conjugacy.practice.drafts import KINDS, Box, Draft, Kind, Part, num
from conjugacy.practice.fairness import slips_of
from conjugacy.tutor.comparing import compare

pytest.importorskip("typst")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def squeezed(words):
    return re.sub(r"[\s\xad-]", "", words)


def text(path):
    return squeezed("".join(page.extract_text() for page in PdfReader(path).pages))


def test_the_paper_has_the_tasks_and_only_the_key_has_answers_and_wrong_values():
    assert main(["exam", "--seed", "4711", "--topics", "update_proportion", "--out", "a"]) == 0
    paper, key = text("a/paper.pdf"), text("a/key.pdf")
    kinds = papers.plan(papers.kinds_for(["update_proportion"]), 60, "4711")
    for problem in next(papers.papers(kinds, "4711")):
        assert squeezed(problem.story) in paper
        mean = problem.parts["b"]
        assert squeezed(mean.steps[0]) in key and squeezed(mean.steps[0]) not in paper
        assert all(num(slip.value) + squeezed(slip.name) in key for slip in slips_of(mean))
    assert "4711" in key and "4711" not in paper and "30marks" in paper


def test_a_secret_seed_is_on_the_key_alone_and_gives_the_paper_again(tmp_path, capsys):
    assert main(["exam"]) == main(["exam"]) == 0
    first = (tmp_path / "exams/1/paper.pdf").read_bytes()
    seed = re.search(r"Seed:(\d{10,})", text("exams/1/key.pdf"))[1]
    assert seed not in capsys.readouterr().out + text("exams/1/paper.pdf")
    assert first != (tmp_path / "exams/2/paper.pdf").read_bytes()
    assert main(["exam", "--seed", seed, "--out", "again"]) == 0
    assert (tmp_path / "again/paper.pdf").read_bytes() == first


def test_an_earlier_exam_is_never_replaced(tmp_path, capsys):
    same = ["exam", "--seed", "1", "--out", "a"]
    assert main(same) == main(same) == 0
    key = (tmp_path / "a/key.pdf").read_bytes()
    assert main(["exam", "--out", "a"]) == 1 and "another folder" in capsys.readouterr().err
    assert (tmp_path / "a/key.pdf").read_bytes() == key


def test_variants_have_the_same_kinds_and_marks_and_other_numbers(tmp_path, capsys):
    variants = list(islice(papers.papers(papers.plan(papers.kinds_for([]), 90, "s"), "s"), 12))
    for same_place in zip(*variants, strict=True):
        assert len({(problem.kind, problem.marks) for problem in same_place}) == 1
        assert len({problem.text for problem in same_place}) == 12
    assert all(len({problem.story[:60] for problem in paper}) == len(paper) for paper in variants)
    assert main(["exam", "--variants", "3", "--out", "a"]) == 0
    assert len({text(path) for path in tmp_path.glob("a/paper_*")}) == 3
    assert len(list(tmp_path.glob("a/key_*"))) == 3 and "[2/3]" in capsys.readouterr().out


@pytest.mark.parametrize("minutes", [20, 60, 180])
def test_the_marks_fill_the_time_and_the_topics_take_turns(minutes):
    kinds = papers.plan(papers.kinds_for([]), minutes, "1")
    marks = sum(problem.marks for problem in next(papers.papers(kinds, "1")))
    assert minutes - 8 <= 2 * marks <= minutes
    assert len({kind.topic for kind in kinds}) >= min(len(kinds) - 1, 8)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--topics", "update,cooking"], "but got 'cooking'"),
        (["--topics", "5"], "chapter 5 has no problems"),
        (["--topics", "02_beta_binomial"], "Chapters go by their numbers"),
        (["--minutes", "1"], "the shortest"),
        (["--variants", "0"], "--variants must be"),
        (["--variants", "1000000"], "--variants must be"),
    ],
)
def test_bad_options_are_named(options, cause, capsys, tmp_path):
    assert main(["exam", *options]) == 1
    assert cause in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_a_lecturers_text_stays_text(monkeypatch):
    story = '#panic("x") $a$ *b* <c> @d \\e'

    def judge(value):
        return compare(value, 7, [], reason="", reread="")

    draft = Draft(story, [Part("Count.", [Box("x", "x", 7)], judge, "", ["Seven."])])
    papers.all_kinds()
    monkeypatch.setitem(KINDS, "own", Kind("own", "own", "51_own", lambda _: draft))
    monkeypatch.setattr(papers, "kinds_of", lambda name: [KINDS[name]])
    assert main(["exam", "--topics", "own", "--minutes", "4", "--seed", "#x", "--out", "a"]) == 0
    assert squeezed(story) in text("a/paper.pdf")


def test_two_exams_never_share_a_folder(tmp_path, capsys):
    exam = ["exam", "--minutes", "10", "--out", "a"]
    assert main([*exam, "--seed", "1", "--variants", "2"]) == 0
    (tmp_path / "a/paper_from_last_year.pdf").write_text("hers")
    assert main([*exam, "--seed", "1", "--variants", "3"]) == 0  # for one more student
    before = set(tmp_path.glob("a/*"))
    assert main([*exam, "--seed", "2"]) == main([*exam, "--seed", "2", "--variants", "10"]) == 1
    assert "another folder" in capsys.readouterr().err and set(tmp_path.glob("a/*")) == before


def test_a_misspelt_option_points_to_the_commands_own_help(tmp_path, capsys):
    assert main(["exam", "--varients", "3"]) == 2 and not list(tmp_path.iterdir())
    assert "--varients 3 was not understood. See: course exam --help" in capsys.readouterr().err


def test_a_file_that_cannot_be_replaced_is_named(monkeypatch, capsys):
    def locked(partial, path):
        raise PermissionError(13, "Access is denied", str(partial), None, path.name)

    monkeypatch.setattr(Path, "replace", locked)
    assert main(["exam", "--minutes", "10"]) == 1
    assert capsys.readouterr().err == "course exam: paper.pdf: Access is denied.\n"
