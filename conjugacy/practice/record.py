"""How the student's last problems of each kind went, kept in a file in her folder."""

import json
import os
from pathlib import Path

from filelock import FileLock, Timeout

from ..course import material

FILE = "practice.json"
FORMAT = 1
KEPT = 10  # results of each kind
LOCK_SECONDS = 3
RIGHT, HINTED, MISSED = RESULTS = ("right", "hinted", "missed")

type Results = dict[str, list[str]]  # for each kind, oldest first


class Damaged(Exception):
    """The file is no record."""


class Newer(Exception):
    """The file is in a format that only a later version knows."""


class Record:
    """Reading writes nothing. What cannot be saved is remembered, and tried again next time."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self.note = ""  # what the student should know about the file
        self._unsaved: list[tuple[str, str]] = []

    def results(self) -> Results:
        """As the file is now, since another notebook may have added to it."""
        saved: Results = {}
        try:
            saved = self._read()
        except Damaged:
            self.note = f"{FILE} is damaged. It will be set aside when your next result is saved."
        except Newer:
            self.note = (
                f"{FILE} comes from a newer version of the course, and is left as it is. "
                "Update the course to have your practice saved again."
            )
        except OSError as error:
            self._note_failure(error)
        return self._with_unsaved(saved)

    def add(self, kind: str, result: str) -> None:
        self._unsaved.append((kind, result))
        self.note = ""
        try:
            self._save()
        except Newer:
            return  # `results` says so
        except OSError as error:
            self._note_failure(error)

    def _save(self) -> None:
        self.path.parent.mkdir(exist_ok=True)
        with FileLock(self.path.with_name(f".{FILE}.lock"), timeout=LOCK_SECONDS):
            try:
                saved = self._read()
            except Damaged:
                self._set_aside()
                saved = {}
            material.write_json(self.path, {"format": FORMAT, "kinds": self._with_unsaved(saved)})
            self._unsaved.clear()

    def _read(self) -> Results:
        try:
            content = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        except (ValueError, RecursionError) as error:
            raise Damaged from error
        match content:
            case {"format": int(version)} if version > FORMAT:
                raise Newer
            case {"format": 1, "kinds": dict(kinds)} if all(map(_are_results, kinds.values())):
                return kinds
        raise Damaged

    def _with_unsaved(self, saved: Results) -> Results:
        results = dict(saved)
        for kind, result in self._unsaved:
            results[kind] = [*results.get(kind, []), result][-KEPT:]
        return results

    def _set_aside(self) -> None:
        aside = self.path.with_stem("practice_damaged")
        if os.path.lexists(aside):
            aside = material.beside(aside)
        self.path.rename(aside)
        self.note = f"{FILE} was damaged. It is now called {aside.name}, and a new one has begun."

    def _note_failure(self, error: OSError) -> None:
        cause = "another notebook is using it" if isinstance(error, Timeout) else error.strerror
        self.note = (
            f"Your practice cannot be saved in {self.path} ({cause}). "
            "You can go on, but new results may be forgotten when you run the cell again."
        )


def _are_results(value: object) -> bool:
    return isinstance(value, list) and all(result in RESULTS for result in value)
