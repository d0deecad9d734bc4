import errno
import json
import subprocess
import sys

from filelock import FileLock
import pytest

from conjugacy.course import material
from conjugacy.practice import record
from conjugacy.practice.record import KEPT, Record

from .conftest import ROOT

WRITER = """
import pathlib, sys
from conjugacy.practice.record import Record
record = Record(pathlib.Path(sys.argv[1]))
print(flush=True)
input()
for number in range(40):
    record.add(f"{sys.argv[2]} {number}", "right")
"""


def test_only_the_latest_results_are_kept(tmp_path):
    for result in ["missed"] * 15 + ["right"]:
        Record(tmp_path).add("a", result)
    saved = json.loads((tmp_path / "practice.json").read_text())
    assert saved == {"format": 1, "kinds": {"a": ["missed"] * (KEPT - 1) + ["right"]}}


def test_processes_that_write_at_once_lose_nothing(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    commands = [[sys.executable, "-c", WRITER, tmp_path, name] for name in "abc"]
    writers = [subprocess.Popen(command, cwd=ROOT, **pipes) for command in commands]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=60)
    assert len(Record(tmp_path).results()) == 120


@pytest.mark.parametrize(
    "content", [b"", b'{"format": 1, "ki', b"\xff\x00\x01", b"[]", b'{"format":1,"kinds":{"a":3}}']
)
def test_each_damaged_file_is_set_aside_but_only_to_save(tmp_path, content):
    own = Record(tmp_path)
    for aside in "practice_damaged.json", "practice_damaged_v2.json":
        own.path.write_bytes(content)
        assert own.results() == {} and not (tmp_path / aside).exists()
        own.add("a", "right")
        assert (tmp_path / aside).read_bytes() == content and aside in own.note
        assert Record(tmp_path).results() == {"a": ["right"]}


def test_a_newer_file_is_left_alone(tmp_path):
    own = Record(tmp_path)
    own.path.write_text('{"format": 2}')
    own.add("a", "missed")
    assert own.results() == {"a": ["missed"]} and "newer version" in own.note
    assert own.path.read_text() == '{"format": 2}'


def test_what_cannot_be_written_is_saved_later(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    own = Record(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(material, "write_json", refuse)
        own.add("a", "missed")
    assert "Read-only file system" in own.note

    monkeypatch.setattr(record, "LOCK_SECONDS", 0)
    with FileLock(tmp_path / ".practice.json.lock"):
        own.add("a", "hinted")
    assert "another notebook" in own.note

    own.add("a", "right")
    assert Record(tmp_path).results() == {"a": ["missed", "hinted", "right"]} and not own.note
