"""`course start`: lay out a student's own copies, and open them."""

import hashlib
import json
import os
from pathlib import Path
import subprocess
import sys

from . import CourseError, lab, material

FIRST = "notebooks/00_start_here.ipynb"
LEDGER = ".originals.json"  # for each copy, the digest of the original that it was made from
# Its overrides.json has JupyterLab save when each cell ran, which tells the last attempt.
LAB_DEFAULTS = Path(__file__).parent


def run(
    folder: Path | None, launch: bool, newer: bool, solutions: bool, browser: bool, port: int | None
) -> None:
    target = folder or material.work_folder()
    copied, changed = lay_out(target, newer=newer, solutions=solutions)
    if copied:
        print(f"Copied {len(copied)} new files into {target}.")
    else:
        print(f"Your work is in {target}; nothing to copy.")
    if newer:
        _print_names(copied)
    if changed:
        print("These have a newer original. Your copies are untouched:")
        _print_names(changed)
        print(f"To get the new versions beside yours, run: {_newer_command(folder, solutions)}")
    if launch:
        _launch(target, browser, port)


def _print_names(names: list[str]) -> None:
    for name in names:
        print(f"  {name}")


def _newer_command(folder: Path | None, solutions: bool) -> str:
    words = ["course", "start"]
    if folder:
        words.append(f'"{folder}"')
    words.append("--newer")
    if solutions:
        words.append("--solutions")
    return " ".join(words)


def _launch(target: Path, browser: bool, port: int | None) -> None:
    warm_up = subprocess.Popen(
        [sys.executable, "-m", f"{__package__}.warm", target],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        lab.serve(target, FIRST, browser=browser, port=port, app_settings_dir=LAB_DEFAULTS)
    finally:
        warm_up.kill()


def lay_out(
    target: Path, *, newer: bool = False, solutions: bool = False
) -> tuple[list[str], list[str]]:
    """Copy what is missing, and overwrite nothing.

    Returns the files copied, and those with a newer original.
    """
    root = material.root_with_solutions() if solutions else material.root()
    _refuse_unfit(target, root)

    ledger, copied, changed = _ledger(target), [], []
    for original in _originals(root, solutions):
        name = original.relative_to(root).as_posix()
        content = original.read_bytes()
        digest = hashlib.sha256(content).hexdigest()
        copy = target / name
        exists = os.path.lexists(copy)
        if exists and ledger.get(name) == digest:
            continue
        is_same = copy.is_file() and copy.read_bytes() == content
        if exists and not is_same:
            if not newer:
                changed.append(name)
                continue
            copy = material.beside(copy)
        if not is_same:
            material.write_whole(copy, content)
            copied.append(copy.relative_to(target).as_posix())
        ledger[name] = digest
        material.write_json(target / LEDGER, ledger)
    return copied, changed


def _refuse_unfit(target: Path, root: Path) -> None:
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file. Name a folder.")
    place = target.resolve()
    parts = [root / part for part in ("exercises", "notebooks", "solutions")]
    if place == root or any(place.is_relative_to(part) for part in parts):
        raise CourseError(
            f"{target} holds the course's originals. Name another folder, such as my_work."
        )


def _originals(root: Path, solutions: bool) -> list[Path]:
    folders = [root / "exercises", root / "notebooks"]
    if solutions:
        folders.append(root / "solutions")
    files = [path for folder in folders for path in folder.glob("*")]
    return sorted(path for path in files if path.suffix in (".ipynb", ".csv"))


def _ledger(target: Path) -> dict[str, str]:
    try:
        return dict(json.loads((target / LEDGER).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # then a copy that differs from its original counts as older, which loses nothing
