"""The copy from which a lecture is shown, and what becomes of the lecturer's edits to it.

The copy lies in the lecturer's own folder and not in a temporary one. So even a process that is
killed, as closing a terminal does on Windows, leaves every saved edit where she will find it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
import hashlib
import json
from pathlib import Path
import shutil
import tempfile

from filelock import FileLock, Timeout

from . import material

AT_FIRST = ".at-first.json"  # the fingerprint of each file before the lecture
IN_USE = ".in-use"  # locked while the lecture runs; the system unlocks it if the process dies


@contextmanager
def staged(name: str, files: dict[str, bytes]) -> Iterator[Path]:
    """A new folder with these files. Afterwards, the edited ones move up and the rest go."""
    presented = material.work_folder().resolve() / "presented"
    for record in sorted(presented.glob(f"*/{AT_FIRST}")):
        _clear_away(record.parent)  # left by a lecture that was killed

    presented.mkdir(parents=True, exist_ok=True)
    stage = Path(tempfile.mkdtemp(prefix=f"{name}_", dir=presented))
    try:
        with FileLock(stage / IN_USE):
            for file, content in files.items():
                material.write_whole(stage / file, content)
            material.write_json(stage / AT_FIRST, _fingerprints(stage))
            yield stage
    finally:
        _clear_away(stage)
        with suppress(OSError):  # unless they hold something
            presented.rmdir()
            presented.parent.rmdir()


def _clear_away(stage: Path) -> None:
    try:
        with FileLock(stage / IN_USE, timeout=0):
            kept = _keep_edits(stage)
    except Timeout:
        return  # that lecture is still running
    shutil.rmtree(stage, ignore_errors=True)
    with suppress(OSError):  # the terminal may have been closed
        for path in kept:
            print(f"What you typed during the lecture is kept in {path}.")


def _keep_edits(stage: Path) -> list[Path]:
    try:
        at_first = dict(json.loads((stage / AT_FIRST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        at_first = {}  # then every file counts as edited, which loses nothing
    kept = []
    for name, fingerprint in _fingerprints(stage).items():
        if fingerprint != at_first.get(name):
            path = material.beside(stage.parent / Path(name).name)
            (stage / name).rename(path)
            kept.append(path)
    return kept


def _fingerprints(stage: Path) -> dict[str, str]:
    fingerprints = {}
    for path in stage.rglob("*"):
        name = path.relative_to(stage)
        is_bookkeeping = name.name in (AT_FIRST, IN_USE) or ".ipynb_checkpoints" in name.parts
        if path.is_file() and not is_bookkeeping:
            typed = _typed(path.read_bytes())
            fingerprints[name.as_posix()] = hashlib.sha256(typed).hexdigest()
    return fingerprints


def _typed(content: bytes) -> bytes:
    """What a person could have put into a file. In a notebook, running the cells changes none."""
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["source"]]
        typed = [("".join(cell["source"]), cell["metadata"].get("slideshow")) for cell in cells]
    except (ValueError, KeyError, TypeError):
        return content
    return json.dumps(typed).encode()
