"""A command replaces and removes only the files that it wrote."""

import json

import pytest

from conjugacy.course import CourseError, material
from conjugacy.course.output import OutputFolder


@pytest.fixture
def folder(tmp_path):
    folder = OutputFolder(tmp_path / "out", "test")
    folder.write({"a": b"first", "deep/b": b"first"})
    return folder


def test_our_own_file_is_replaced(folder):
    OutputFolder(folder.folder, "test").write({"deep/b": b"second"})
    assert (folder.folder / "deep/b").read_bytes() == b"second"


@pytest.mark.parametrize("name", ["deep/b", "hers"])
def test_a_changed_or_foreign_file_stops_all_writing(folder, name):
    (folder.folder / name).write_bytes(b"her notes")
    with pytest.raises(CourseError, match="nothing was written"):
        folder.write({"a": b"second", name: b"second"})
    assert (folder.folder / name).read_bytes() == b"her notes"
    assert (folder.folder / "a").read_bytes() == b"first"


def test_a_damaged_ledger_loses_nothing(folder):
    folder.ledger_path.write_text("[")
    with pytest.raises(CourseError):
        folder.write({"a": b"second"})


def test_an_interrupted_run_can_be_repeated(folder, monkeypatch):
    write = material.write_whole

    def interrupted(path, content):
        if path.name == "b":
            raise KeyboardInterrupt
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(material, "write_whole", interrupted)
        folder.write({"a": b"second", "deep/b": b"second"})
    folder.write({"a": b"third", "deep/b": b"third"})
    assert (folder.folder / "a").read_bytes() == b"third"


def test_only_unchanged_files_of_ours_are_removed(folder, tmp_path):
    folder.write({"annotated": b"first"})
    (folder.folder / "annotated").write_bytes(b"her notes")
    (tmp_path / "outside").write_bytes(b"first")
    ledger = json.loads(folder.ledger_path.read_bytes())
    folder.ledger_path.write_text(json.dumps(ledger | {"../outside": ledger["a"]}))
    assert folder.remove_others(["a"]) == ["deep/b"]
    left = {path.name for path in tmp_path.rglob("[!.]*") if path.is_file()}
    assert left == {"a", "annotated", "outside"}


@pytest.mark.parametrize("name", ["a", "a/below"])
def test_a_file_in_the_folders_way_is_named(folder, name):
    with pytest.raises(CourseError, match="a is a file"):
        OutputFolder(folder.folder / name, "test").check(["b"])
