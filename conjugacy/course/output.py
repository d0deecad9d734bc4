"""A folder that a command fills, where it replaces only the files that it wrote itself."""

from collections.abc import Iterable, Mapping
import hashlib
import json
import os
from pathlib import Path

from . import CourseError, material


def refuse_file(folder: Path) -> None:
    """Before any long work, refuse a folder that cannot be made because a file is in its way."""
    for place in (folder, *folder.parents):
        if place.is_file():
            raise CourseError(f"{place} is a file. Name a folder.")


class OutputFolder:
    """A hidden ledger in the folder holds the digest of each file that `command` wrote there.

    A file that has changed since, such as an annotated PDF, is the user's. Names are relative to
    the folder, with forward slashes.
    """

    def __init__(self, folder: Path, command: str) -> None:
        self.folder = folder
        self.command = command
        self.ledger_path = folder / f".course-{command}.json"

    def written(self) -> set[str]:
        """The names of the files that earlier runs wrote."""
        return set(self._ledger())

    def foreign(self, names: Iterable[str]) -> list[str]:
        """Those of these files that exist, and are not ours."""
        ledger = self._ledger()
        taken = [name for name in names if os.path.lexists(self.folder / name)]
        return [name for name in taken if not self._is_ours(name, ledger)]

    def check(self, names: Iterable[str]) -> None:
        """Refuse if writing these files would replace one that is not ours."""
        refuse_file(self.folder)
        foreign = self.foreign(names)
        if foreign:
            listed = "".join(f"\n  {self.folder / name}" for name in foreign)
            raise CourseError(
                f"nothing was written, because these files were not made by `course "
                f"{self.command}`, or have been changed since:{listed}\n"
                "Move or delete them, or name another folder."
            )

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write the files, or none of them if one would replace a file that is not ours."""
        self.check(files)
        before = self._ledger()
        new = {name: [_digest(content)] for name, content in files.items()}
        # Until all are written, either version is ours, so that an interrupted run can be repeated.
        either = {name: before.get(name, []) + new[name] for name in files}
        self._save(before | either)
        for name, content in files.items():
            material.write_whole(self.folder / name, content)
        self._save(before | new)

    def remove_others(self, names: Iterable[str]) -> list[str]:
        """Delete our unchanged files of earlier runs that are not among `names`, and list them."""
        ledger = self._ledger()
        others = sorted(ledger.keys() - set(names))
        removed = [name for name in others if self._is_ours(name, ledger)]
        for name in removed:
            (self.folder / name).unlink()
            del ledger[name]
            self._remove_if_empty((self.folder / name).parent)
        self._save(ledger)
        return removed

    def _remove_if_empty(self, subfolder: Path) -> None:
        if subfolder != self.folder and not any(subfolder.iterdir()):
            subfolder.rmdir()

    def _is_ours(self, name: str, ledger: dict[str, list[str]]) -> bool:
        path = self.folder / name
        is_inside = path.resolve().is_relative_to(self.folder.resolve())
        if not is_inside or path.is_symlink() or not path.is_file():
            return False
        return _digest(path.read_bytes()) in ledger.get(name, [])

    def _ledger(self) -> dict[str, list[str]]:
        try:
            entries = json.loads(self.ledger_path.read_bytes())
            return {name: list(digests) for name, digests in entries.items()}
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            return {}  # then no file counts as ours, which loses nothing

    def _save(self, ledger: dict[str, list[str]]) -> None:
        material.write_json(self.ledger_path, ledger)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
