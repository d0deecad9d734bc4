"""`course publish`, on a made-up course. `.ci/edition` installs editions, and `.ci/colab` too."""

import ast
from contextlib import chdir
import shutil
import subprocess
import sys
import tomllib
import zipfile

from helpers import explain
import nbformat
from packaging.requirements import Requirement
from packaging.version import Version
import pytest

from conjugacy.course import CourseError, colab, hosted, links, pdf, project, readme
from conjugacy.course.cli import main
from conjugacy.course.repository import Repository
from conjugacy.practice import places

from .conftest import ROOT

GITHUB = "https://github.com/ada/bayes"
START = """# Start

| Day | Chapter | Exercises |
|---|---|---|
| 1 | [Coins](01_coins.ipynb) | [One](../exercises/01_one.ipynb) (5), [Two](../exercises/02_two.ipynb) (6) |
| 2 | | [Three](../exercises/03_three.ipynb) (7) |
"""  # noqa: E501
CHAPTER = """+++ {"tags": ["slide"]}

# Coins

Work [exercise 3](../exercises/03_three.ipynb#(a)-Heads) with [the data](coins.csv).
See [my script](script.pdf).

+++ {"tags": ["notes"]}

SECRET-notes

+++ {"tags": ["projected"]}

SECRET-projected

```{code-cell} ipython3
1 + 1
```
"""
EXERCISE = """# Exercise {number}

Read [the chapter](../notebooks/01_coins.ipynb#Coins).

```{{code-cell}} ipython3
:tags: [setup]

from helpers import check
```

```{{code-cell}} ipython3
:tags: [story]
{story}
```

```{{code-cell}} ipython3
:tags: [answer]

share = 3 / 12
check("0a", share=share)
```

+++ {{"tags": ["worked"]}}

SECRET-{number}, as in answers_{number}.csv.
"""
SOURCES = {
    "notebooks/00_start_here.md": START + "\n```{code-cell} ipython3\n1\n```\n",
    "notebooks/01_coins.md": CHAPTER,
    "notebooks/coins.csv": "heads\n3\n",
    "notebooks/script.pdf": "",
    "solutions/01_one.md": EXERCISE.format(number=1, story="\nheads = 3"),
    "solutions/02_two.md": EXERCISE.format(number=2, story=":continues: 01_one\n\ntails = 9"),
    "solutions/03_three.md": EXERCISE.format(number=3, story="\nheads = 3"),
    "solutions/answers_2.csv": "SECRET-2",
    "solutions/answers_3.csv": "SECRET-3",
    "conjugacy/tutor/answers.md": "SECRET-stray",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("built")
    shutil.copytree(ROOT / "conjugacy", root / "conjugacy", ignore=shutil.ignore_patterns("*.pyc"))
    for name in (*project.COPIED, "pyproject.toml"):
        shutil.copy(ROOT / name, root)
    for name, text in SOURCES.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    with chdir(root):
        assert main(["build"]) == 0
    return root


@pytest.fixture
def source(built, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(built, tmp_path / "source"))
    monkeypatch.setattr(pdf, "is_available", lambda: False)
    return tmp_path / "source"


@pytest.fixture
def out(source, tmp_path):
    return tmp_path / "Kurs für 'alle'"


def publish(folder, *options):
    return main(["publish", str(folder), *options])


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def secrets_in(files):
    text = b"".join(files.values())
    known = ("1", "2", "3", "notes", "projected", "stray")
    return {secret for secret in known if f"SECRET-{secret}".encode() in text}


def settings(folder):
    return tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))


def version(folder):
    return Version(settings(folder)["project"]["version"])


def prose(path):
    cells = nbformat.read(path, 4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def wheel_of(folder, dist):
    backend = settings(folder)["build-system"]["build-backend"]
    code = f"import sys, {backend} as backend; backend.build_wheel(sys.argv[1])"
    subprocess.run([sys.executable, "-c", code, dist], cwd=folder, check=True, capture_output=True)
    with zipfile.ZipFile(next(dist.glob("*.whl"))) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


def test_an_edition_holds_only_the_released_solutions(out):
    assert publish(out, "--url", GITHUB) == 0
    assert secrets_in(contents(out)) == set()
    assert publish(out, "--url", GITHUB, "--solutions", "2") == 0
    assert secrets_in(contents(out)) == {"2"}
    assert (out / "solutions/answers_2.csv").exists()
    with chdir(out):
        assert "SECRET-2" in repr(explain("0a"))
        assert main(["start", "--no-launch", "--solutions"]) == 0
    assert secrets_in(contents(out / "my_work")) == {"2"}


def test_a_withdrawn_solution_leaves_the_folder_and_the_next_wheel(out, tmp_path):
    publish(out, "--url", GITHUB, "--solutions", "1,2")
    assert secrets_in(wheel_of(out, tmp_path / "first")) == {"1", "2"}
    publish(out, "--url", GITHUB, "--solutions", "1")
    wheel = wheel_of(out, tmp_path / "second")
    assert secrets_in(wheel) == {"1"}
    assert {"conjugacy/solutions/01_one.ipynb", "conjugacy/notebooks/coins.csv"} <= wheel.keys()
    publish(out, "--url", GITHUB)
    assert secrets_in(contents(out)) == set() and not (out / "solutions").exists()


@pytest.mark.parametrize(
    "name",
    [
        "solutions/02_two.ipynb",
        "colab/02_two_solution.ipynb",
        "solutions/.ipynb_checkpoints/02_two-checkpoint.ipynb",
        "README.md",
        "colab/.ipynb_checkpoints/02_two_solution-checkpoint.ipynb",
        "my_work/solutions/02_two_v2.ipynb",
        "handouts/03_three_solution.pdf",
        "sheets/solutions.pdf",
        "exams/1/key_07.pdf",
        "dist/conjugacy-0.2.0-py3-none-any.whl",
        "03_three.md",
    ],
)
def test_a_file_of_the_lecturers_is_neither_lost_nor_left_to_leak(out, name, capsys):
    publish(out, "--url", GITHUB, "--solutions", "2")
    (out / name).parent.mkdir(exist_ok=True, parents=True)
    (out / name).write_text("SECRET-2, with a remark")
    before = contents(out)
    assert publish(out, "--url", GITHUB) == 1
    assert str(out / name) in capsys.readouterr().err and contents(out) == before


def test_hand_outs_follow_the_release(out, monkeypatch):
    pytest.importorskip("typst")
    monkeypatch.setattr(pdf, "is_available", lambda: True)
    publish(out, "--only", "2", "--solutions", "1")
    sheets = {"01_one_exercise.pdf", "02_two_exercise.pdf", "exercises.pdf"}
    assert contents(out / "handouts").keys() == sheets | {"01_one_solution.pdf", "solutions.pdf"}
    publish(out, "--only", "2")
    assert contents(out / "handouts").keys() == sheets


@pytest.mark.parametrize(
    ("only", "route"),
    [("2", ["01_one", "02_two"]), ("01", ["01_one"]), ("3", ["03_three"])],
)
def test_only_brings_what_is_continued_and_leaves_no_dead_link(out, only, route):
    assert publish(out, "--only", only, "--url", "https://example.org/bayes.git") == 0
    assert sorted(path.stem for path in out.glob("exercises/*")) == route
    with chdir(out):
        assert list(places.route().exercises) == route
    start = prose(out / "notebooks/00_start_here.ipynb")
    assert ("| 2 |" in start) == ("(7)" in start) == (only == "3") and ", |" not in start
    assert "exercise 3" in prose(out / "notebooks/01_coins.ipynb")
    pages = {f"{path.parent.name}/{path.name}": prose(path) for path in out.glob("*/*.ipynb")}
    targets = [name for page, text in pages.items() for name in links.destinations(text, page)]
    assert len(targets) == sum(text.count("](") for text in pages.values())
    assert all((out / name).is_file() for name in targets)


def test_the_build_check_finds_the_links_to_a_deleted_exercise(source, capsys):
    assert main(["build", "--check"]) == 0
    for path in source.glob("*/03_three.*"):
        path.unlink()
    assert main(["build", "--check"]) == 1
    assert "notebooks/01_coins.md links to exercises/03_three.ipynb" in capsys.readouterr().err


def test_the_version_rises_just_when_the_package_changes(source, out):
    publish(out)
    (out / "syllabus.md").write_text("mine")
    first, files = version(out), contents(out)
    publish(out)
    assert contents(out) == files
    with (source / "helpers.py").open("a") as helpers:
        helpers.write("# mended\n")
    publish(out)
    assert version(out) > first > Version(settings(source)["project"]["version"])
    assert (out / "syllabus.md").read_text() == "mine"


def test_a_wrong_python_is_asked_for_no_dependency(out):
    publish(out)
    markers = [Requirement(line).marker for line in settings(out)["project"]["dependencies"]]
    for python, is_right in ("3.9", False), ("3.11", False), ("3.13", True), ("3.15", False):
        assert any(marker.evaluate({"python_version": python}) for marker in markers) == is_right


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--only", "9"], "--only has '9'"),
        (["--only", ""], "--only has ''"),
        (["--only", "1", "--solutions", "3"], "--solutions has '3'"),
        (["--url", "https://ada:secret@example.org/bayes"], "password"),
        (["--url", f"{GITHUB}/tree/main"], "branch"),
    ],
)
def test_bad_options_write_nothing(out, options, message, capsys):
    assert publish(out, *options) == 1
    assert message in capsys.readouterr().err and not out.exists()


def test_stale_notebooks_and_the_originals_folders_are_refused(source, out, capsys):
    for folder in source, source / "conjugacy/edition", source.parent:
        assert publish(folder) == 1 and "originals" in capsys.readouterr().err
    with (source / "solutions/01_one.md").open("a") as text:
        text.write("More.\n")
    assert publish(out) == 1 and "02_two.ipynb is stale" in capsys.readouterr().err
    assert not out.exists()


def test_colab_copies_install_the_edition_and_link_to_each_other(out):
    publish(out, "--url", "git@github.com:ada/bayes.git")
    copy = nbformat.read(out / "colab/01_one.ipynb", 4)
    nbformat.validate(copy)
    assert f"'git+{GITHUB}.git'" in copy.cells[0].source
    assert len(copy.cells) == 1 + len(nbformat.read(out / "exercises/01_one.ipynb", 4).cells)
    on_colab = "https://colab.research.google.com/github/ada/bayes/blob/HEAD/colab"
    assert f"[the chapter]({on_colab}/01_coins.ipynb)" in prose(out / "colab/01_one.ipynb")
    text = (out / "README.md").read_text("utf-8")
    assert f"[Open in Colab]({on_colab}/01_one.ipynb)" in text
    assert "https://mybinder.org/v2/gh/ada/bayes/HEAD" in text


def test_addresses_and_names_stay_text():
    repository = Repository.at("https://example.org/a b/'\"$(x)`{y}`;<z>@.git")
    escaped = "https://example.org/a%20b/%27%22%24%28x%29%60%7By%7D%60%3B%3Cz%3E%40.git"
    assert repository.url == escaped
    ast.parse(colab.INSTALL.format(requirement=repository.url))
    text = readme.text(["exercises/51_<b>*[x].ipynb"], repository, has_handouts=False)
    assert r"[51 \<b\>\*\[x\]](exercises/51_%3Cb%3E%2A%5Bx%5D.ipynb)" in text
    with pytest.raises(CourseError):
        Repository.at("--upload-pack=x")


def test_a_hosts_loaded_packages_are_kept(monkeypatch):
    monkeypatch.delitem(sys.modules, "openpyxl", raising=False)  # installed, but not loaded
    kept = hosted.versions_to_keep()
    assert kept["pytest"] == pytest.__version__ and "scipy" in kept and "openpyxl" not in kept
    dependencies = ["SciPy>=99", "jupyterlab>=4", "openpyxl>=3", "old; python_version < '3'"]
    assert hosted.still_needed(dependencies, kept) == ["openpyxl>=3"]


def test_files_that_give_nothing_away_may_stay(out):
    publish(out, "--solutions", "2")
    harmless = ["my_work/solutions/02_two_v2.ipynb", "my_work/exercises/03_three.ipynb"]
    harmless += ["dist/conjugacy.whl", "quiz_solution.pdf", "solutions/Thumbs.db"]
    for name in harmless:
        (out / name).parent.mkdir(exist_ok=True, parents=True)
        (out / name).write_text("hers")
    assert publish(out, "--solutions", "1,2") == 0
    assert contents(out).keys() >= set(harmless)


def test_a_number_that_two_exercises_share_releases_neither(source, out, capsys):
    (source / "solutions/03_hers.md").write_text("# Hers\n")
    assert main(["build", "03_hers"]) == 0
    assert publish(out, "--solutions", "3") == 1
    assert "03_hers or 03_three" in capsys.readouterr().err
    assert publish(out, "--solutions", "1, 03_hers") == 0
    assert secrets_in(contents(out)) == {"1"} and (out / "solutions/03_hers.ipynb").exists()


def test_a_lecture_without_slides_loses_its_projected_cells_too(source, out):
    (source / "notebooks/02_talk.md").write_text('+++ {"tags": ["projected"]}\n\nSECRET-projected')
    assert main(["build", "02_talk"]) == publish(out) == 0
    assert secrets_in(contents(out)) == set()


def test_what_a_forgotten_option_removes_is_reported(out, capsys):
    publish(out, "--url", GITHUB)
    publish(out, "--only", "2")
    said = capsys.readouterr().out
    assert "Removed exercises/03_three.ipynb" in said and "again with --url" in said


@pytest.mark.parametrize("address", [GITHUB, "git@github.com:ada/bayes.git"])
def test_an_address_is_no_folder(source, address, capsys):
    before = contents(source)
    assert publish(address) == 1 and "--url" in capsys.readouterr().err
    assert contents(source) == before


@pytest.mark.parametrize("command", [["build"], ["build", "--check"], ["publish", "../other"]])
def test_an_edition_is_not_taken_for_the_course(out, command, capsys):
    publish(out, "--solutions", "1")
    with chdir(out):
        assert main(command) == 1
    assert "needs the course's sources" in capsys.readouterr().err


def test_the_lecturers_own_settings_stay_out_of_the_edition(source, out):
    (source / ".gitignore").write_text("solutions/\n")
    (source / "requirements.txt").write_text("# by uv\n-e .\nsix==1.17.0\n    # via dateutil\n")
    with (source / "pyproject.toml").open("a") as settings_file:
        settings_file.write('[[tool.uv.index]]\nurl = "https://ada:SECRET-stray@example.org"\n')
    assert publish(out) == 0 and secrets_in(contents(out)) == set()
    assert settings(out)["tool"]["uv"]["constraint-dependencies"] == ["six==1.17.0"]
    ignored = (out / ".gitignore").read_text().split()
    assert "my_work/" in ignored and "solutions/" not in ignored


def test_brackets_in_code_and_formulas_are_no_links():
    kept = "`judges[0](prior.alpha)`, $E[x](a.b)$ and\n```\n[a](b.ipynb)\n```\n"
    text = kept + r"\$5 for [`it`](../docs/helpers.md), or \$6"
    assert links.destinations(text, "notebooks/a.ipynb") == ["docs/helpers.md"]
    assert links.only_to([], text, "notebooks/a.ipynb") == kept + r"\$5 for `it`, or \$6"
