"""`course overview`, and the reading of saved notebooks that it stands on."""

import io
import json
import re
import shutil
import struct
import subprocess
import sys
import zipfile

import pytest

from conjugacy.course import handed_in
from conjugacy.course.cli import main
from conjugacy.tutor import saved

from .conftest import ROOT

FIRST = ROOT / "exercises/01_prior_elicitation.ipynb"
BLANK = 'mean = ...  # a number\ncheck("51a", prior=prior, mean=mean)'


def verdict(status, mistake=None, question="51a"):
    """In stored format 1, spelt out so that a change of format fails here."""
    record = {"format": 1, "question": question, "status": status, "mistake": mistake}
    data = {"application/vnd.conjugacy.verdict+json": record}
    return {"output_type": "display_data", "data": data}


def error(name):
    return {"output_type": "error", "ename": name}


def cell(source="", *outputs, count=None, **metadata):
    content = {"source": source, "outputs": outputs, "execution_count": count, "metadata": metadata}
    return {"cell_type": "code", **content}


def notebook(*cells):
    return json.dumps({"cells": cells}).encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


RIGHT = notebook(cell("", verdict("correct")))
WRONG = notebook(cell("", verdict("not yet", "swapped")))


@pytest.fixture
def overview(tmp_path, capsys):
    """Hands in these files. Gives the table's rows by question, and all that was printed."""

    def run(files, place=""):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content)
        main(["overview", str(tmp_path / place)])
        said = capsys.readouterr().out
        rows = re.findall(r"^(\d\S*) +(\d.*)", said, re.MULTILINE)
        return {question: " ".join(rest.split()) for question, rest in rows}, said

    return run


def test_counts_mistakes_and_skipped_files(overview, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unrun = cell(["open('ran', 'w')\n", 'check("100a")\n', '# check("7z")'])
    rows, said = overview(
        {
            "a.ipynb": notebook(unrun, cell("", verdict("correct"))),
            ".ipynb_checkpoints/a.ipynb": RIGHT,
            "group/renamed.txt": WRONG,
            "b.ipynb": notebook(cell("", verdict("not yet", "\x1b[2Jgone"))),
            "c.ipynb": notebook(cell("", verdict("not yet"))),
            "broken.ipynb": b'{"cells": [',
        }
    )
    assert list(rows.items()) == [
        ("51a", "1 3 0 ?[2Jgone (1), unexplained (1), swapped (1)"),
        ("100a", "0 0 1"),
    ]
    assert "Skipped broken.ipynb" in said and "not for marks" in said
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("counts", "status"), [((9, 4), "correct"), ((4, 9), "not yet")])
def test_the_verdict_that_was_run_last_counts(counts, status):
    upper = cell("", verdict("correct"), count=counts[0])
    lower = cell("", verdict("not yet"), count=counts[1])
    assert saved.read(notebook(upper, lower)).outcomes["51a"].status == status


def test_the_last_verdict_is_found_across_a_restart():
    def on(day):
        return {"iopub.execute_input": f"2027-01-0{day}T09:00:00.000000Z"}

    tuesday = cell("", verdict("correct"), count=2, execution=on(5))
    monday = cell("", verdict("not yet"), count=30, execution=on(4))
    assert saved.read(notebook(tuesday, monday)).outcomes["51a"].status == "correct"


def test_a_blank_that_was_run_again_does_not_undo_an_attempt():
    blank = cell(BLANK, verdict("not attempted"), count=9)
    own = cell("", verdict("correct"), count=4)
    assert saved.read(notebook(blank, own)).outcomes["51a"].status == "correct"


def test_our_own_notebooks_are_not_students(overview, tmp_path):
    shutil.copytree(ROOT / "solutions", tmp_path / "solutions")
    shutil.copytree(ROOT / "notebooks", tmp_path / "notebooks")
    rows, said = overview({"mine.ipynb": WRONG})
    assert rows == {"51a": "0 1 0 swapped (1)"} and "1 notebook read" in said


def test_a_solutions_cell_pasted_into_her_copy_leaves_it_hers(overview):
    pasted = cell("", verdict("correct"), tags=["answer"])
    rows, _ = overview({"mine.ipynb": notebook(cell(tags=["your-turn"]), pasted)})
    assert rows == {"51a": "1 0 0"}


@pytest.mark.parametrize("deleted", ['check("1b"', "check(", "# Exercise|1b"])
def test_a_deleted_check_is_not_attempted(overview, deleted):
    whole, _ = overview({"mine.ipynb": FIRST.read_bytes()})
    copy = json.loads(FIRST.read_bytes())
    copy["cells"] = [
        each
        for each in copy["cells"]
        if not any(text in "".join(each["source"]) for text in deleted.split("|"))
    ]
    rows, _ = overview({"mine.ipynb": json.dumps(copy).encode()})
    assert rows == whole and rows["1b"] == "0 0 1"


def test_a_deleted_check_of_an_exercise_from_elsewhere(overview):
    title = {"cell_type": "markdown", "source": "# Seeds"}
    first = cell('check("51a")', tags=["your-turn"])
    files = {"a": notebook(title, first), "b": notebook(title, first, cell('check("51b")'))}
    assert overview(files)[0] == {"51a": "0 0 2", "51b": "0 0 2"}


def test_no_blank_of_the_course_is_blamed_for_a_typo_above_it():
    for path in ROOT.glob("exercises/*.ipynb"):
        copy = json.loads(path.read_bytes())
        for each in copy["cells"]:
            each["outputs"] = [error("NameError")]
        outcomes = saved.read(json.dumps(copy).encode()).outcomes
        assert set(outcomes.values()) == {saved.UNTRIED}, path.name


@pytest.mark.parametrize(
    ("source", "name", "blamed"),
    [
        (BLANK, "NameError", []),
        (BLANK.replace("...", "prior.mean()"), "NameError", ["51a"]),
        ("mean = ...\nmean = pz.Bta\ncheck('51a', mean=mean)", "NameError", ["51a"]),
        (f"1 / 0\n{BLANK}", "ZeroDivisionError", ["51a"]),
        ("a = (1\nb = ...\ncheck('51a', a=a)\ncheck('51b', a=a, b=b)", "SyntaxError", ["51a"]),
        ("def f(x):\n    return ...\n\ncheck('51a', f=f)", "NameError", []),
        ("def f(x):\n    return x\n\ncheck('51a', f=f)", "NameError", ["51a"]),
    ],
)
def test_only_an_attempt_is_a_python_error(source, name, blamed):
    outcomes = saved.read(notebook(cell(source, error(name)))).outcomes
    assert [each for each in outcomes if outcomes[each] == saved.PYTHON_ERROR] == blamed


def test_a_blank_may_stand_in_an_earlier_cell():
    cells = cell("mean = ..."), cell("check('51a', mean=mean)", error("NameError"))
    assert saved.read(notebook(*cells)).outcomes == {"51a": saved.UNTRIED}


@pytest.mark.parametrize("place", ["", "class.zip"])
def test_a_platforms_zip(overview, tmp_path, place):
    files = {
        "Anna Müller_17_assignsubmission_file_/": b"",
        "Anna Müller_17_assignsubmission_file_/01.ipynb": RIGHT,
        "ben_18_late.ZIP": zipped({"w\\01.ipynb": WRONG, "w\\.ipynb_checkpoints\\01.ipynb": RIGHT}),
        "__MACOSX/._01.ipynb": b"\0",
        "../outside.ipynb": RIGHT,
        "cut_short.zip": zipped({"01.ipynb": RIGHT})[:-30],
    }
    rows, said = overview({"class.zip": zipped(files)}, place)
    assert rows == {"51a": "2 1 0 swapped (1)"}
    assert re.findall(r"Skipped (\S+):", said) == ["class.zip/cut_short.zip"]
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]
    assert not (tmp_path.parent / "outside.ipynb").exists()


def declaring(size, files):
    """A zip whose directory gives every file this size."""
    content = bytearray(zipped(files))
    for entry in re.finditer(b"PK\x01\x02", bytes(content)):
        struct.pack_into("<I", content, entry.start() + 24, size)
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (declaring(handed_in.MOST_FILE_BYTES + 1, {"a": RIGHT}), "larger than 100 MB"),
        (declaring(10**8, dict.fromkeys(map(str, range(21)), RIGHT)), "more than 2 GB"),
        (declaring(10, {"a": RIGHT}), "damaged"),
        (zipped({"a": RIGHT}, zipfile.ZIP_BZIP2), "unusual method"),
        (zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({"a": RIGHT})})})}), "3 deep"),
    ],
    ids=["one file", "in all", "false size", "method", "depth"],
)
def test_the_limits_of_a_zip(overview, content, reason):
    rows, said = overview({"odd.zip": content, "good.ipynb": WRONG})
    assert rows == {"51a": "0 1 0 swapped (1)"} and reason in said


def test_zips_inside_a_zip_share_its_limit(overview):
    half = declaring(10**8, dict.fromkeys(map(str, range(11)), RIGHT))
    _, said = overview({"class.zip": zipped({"a.zip": half, "b.zip": half})})
    assert re.findall(r"Skipped (\S+): the zip unpacks", said) == ["class.zip/b.zip"]


def test_nothing_to_count_is_an_error(tmp_path, capsys):
    assert main(["overview", str(tmp_path)]) == 1
    assert main(["overview", str(tmp_path / "missing.zip")]) == 1
    assert "there is no folder or file" in capsys.readouterr().err


def test_one_notebook_alone(overview):
    rows, _ = overview({"hers.ipynb": WRONG, "his.ipynb": RIGHT}, "hers.ipynb")
    assert rows == {"51a": "0 1 0 swapped (1)"}


def test_reading_imports_nothing_heavy():
    code = "import sys, conjugacy.course.overview; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "conjugacy.tutor.saved" in loaded and not {"numpy", "nbformat"} & set(loaded)
