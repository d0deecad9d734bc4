"""A student's copies of the originals: which are missing, which may be updated, which are hers."""

from dataclasses import asdict, dataclass, field
import hashlib
import json
import os
from pathlib import Path
import re

from . import freshness, material

# For each copy, the `Version` that it was made from. In format 1, an entry is its `file` alone.
LEDGER = ".originals.json"
NOT_A_NOTEBOOK = (ValueError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class Version:
    file: str | None  # a digest of the bytes
    typed: str | None  # a digest of what a person types, which opening and running leave as it is

    @classmethod
    def of(cls, content: bytes) -> "Version":
        file = hashlib.sha256(content).hexdigest()
        try:
            notebook = json.loads(content)
            # Shift+Enter in the last cell adds an empty one.
            cells = [cell for cell in notebook["cells"] if "".join(cell["source"]).strip()]
            return cls(file, freshness.digest(notebook | {"cells": cells}))
        except NOT_A_NOTEBOOK:
            return cls(file, file)


@dataclass
class Changes:
    """Files go by their paths within her folder."""

    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)  # new versions, beside copies that she changed
    waiting: list[str] = field(default_factory=list)  # for an update that was not allowed
    newer: dict[str, str] = field(default_factory=dict)  # an outdated copy, and its new version


class Folder:
    def __init__(self, path: Path, *, may_update: bool) -> None:
        self.changes = Changes()
        self._path, self._may_update = path, may_update
        self._ledger = _read_ledger(path / LEDGER)

    def receive(self, name: str, content: bytes) -> None:
        """See to it that the folder has this version of an original, and loses no work."""
        if not os.path.lexists(self._path / name):
            self._write(name, content)
            self.changes.copied.append(name)
            return
        copies = self._copies_of(name)
        current = [copy for copy in copies if self._keep_current(copy, content)]
        if not current and not self._may_update:
            self.changes.waiting.append(name)
            return
        if not current:
            current = [self._free_name(name)]
            self._write(current[0], content)
            self.changes.added += current
        self.changes.newer |= {copy: current[-1] for copy in copies if copy not in current}

    def _keep_current(self, name: str, original: bytes) -> bool:
        """Update a copy if it holds no work. Does it now stem from the original's present text?"""
        path = self._path / name
        if not path.is_file():
            return False
        content, latest = path.read_bytes(), Version.of(original)
        if content == original:
            self._record(name, latest)
            return True
        source = self._source(name, content, original)
        if source == latest:
            self._record(name, latest)
            return True
        if self._may_update and not path.is_symlink() and _is_unchanged(content, source):
            self._write(name, original)
            self.changes.updated.append(name)
            return True
        return latest.typed in (source.typed, Version.of(content).typed)

    def _source(self, name: str, content: bytes, original: bytes) -> Version:
        """The version that a copy was made from, as far as that is known."""
        latest = Version.of(original)
        match self._ledger.get(name):
            case {"file": str(file), "typed": str(typed)}:
                return Version(file, typed)
            # Format 1 also took the latest digest when a new version was put beside the copy.
            case str(file) if file == latest.file and _stamp(content) == _stamp(original):
                return latest
            case str(file):
                return Version(file, _stamp(content))
        return Version(None, _stamp(content))

    def _copies_of(self, name: str) -> list[str]:
        """The first copy, and then the later versions in their order."""
        first = Path(name)
        numbered = []
        for path in (self._path / first.parent).iterdir():
            mark = re.search(r"_v(\d+)(?=[_.])", path.name)
            if mark and path.name.replace(mark[0], "", 1) == first.name:
                numbered.append((int(mark[1]), first.with_name(path.name).as_posix()))
        return [name, *(later for _, later in sorted(numbered))]

    def _free_name(self, name: str) -> str:
        """Such as 01_v2_prior_elicitation: JupyterLab's file list cuts off the end of a name."""
        first = Path(name)
        number, gap, words = first.stem.partition("_")
        version = len(self._copies_of(name)) + 1
        while True:
            later = first.with_stem(f"{number}_v{version}{gap}{words}")
            if not os.path.lexists(self._path / later):
                return later.as_posix()
            version += 1

    def _write(self, name: str, content: bytes) -> None:
        material.write_whole(self._path / name, content)
        self._record(name, Version.of(content))

    def _record(self, name: str, version: Version) -> None:
        if self._ledger.get(name) != asdict(version):
            self._ledger[name] = asdict(version)
            material.write_json(self._path / LEDGER, self._ledger)


def _is_unchanged(content: bytes, source: Version) -> bool:
    now = Version.of(content)
    if now.file == source.file:
        return True
    return now.typed == source.typed and not _shows_an_attempt(content)


def _shows_an_attempt(content: bytes) -> bool:
    """A verdict can outlast its answer, as when she has put the blank back to try again later."""
    from ..tutor import saved, stored

    try:
        notebook = saved.read(content)
    except ValueError:
        return True  # what cannot be read is not replaced
    statuses = {outcome.status for outcome in notebook.outcomes.values()}
    return not notebook.is_reading and bool(statuses - {stored.NOT_ATTEMPTED})


def _stamp(content: bytes) -> str | None:
    """The `typed` digest that the build wrote into a notebook, and that JupyterLab keeps."""
    try:
        return str(json.loads(content)["metadata"]["conjugacy"]["built"])
    except NOT_A_NOTEBOOK:
        return None


def _read_ledger(path: Path) -> dict[str, object]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # then only a notebook's stamp can show that it is unchanged, which loses nothing
