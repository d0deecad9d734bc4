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


def run(folder: Path | None, launch: bool, newer: bool, solutions: bool, browser: bool, port: int | None) -> None:
    target = folder or material.work_folder()
    copied, changed = lay_out(target, newer=newer, solutions=solutions)
    print(f"Copied {len(copied)} new files into {target}." if copied else f"Your work is in {target}; nothing to copy.")
    if newer:
        print(*(f"  {name}" for name in copied), sep="\n")
    if changed:
        again = "course start " + (f'"{folder}" ' if folder else "") + "--newer" + " --solutions" * solutions
        print("These have a newer original. Your copies are untouched:", *(f"  {name}" for name in changed), sep="\n")
        print(f"To get the new versions beside yours, run: {again}")
    if launch:
        warm_up = subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.warm", target],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )  # fmt: skip
        try:
            lab.serve(target, FIRST, browser=browser, port=port)
        finally:
            warm_up.kill()


def lay_out(target: Path, *, newer: bool = False, solutions: bool = False) -> tuple[list[str], list[str]]:
    """Copy what is missing and overwrite nothing. Returns the files copied, and those with a newer original."""
    root = material.root_with_solutions() if solutions else material.root()
    parts = ["exercises", "notebooks"] + ["solutions"] * solutions
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file. Name a folder.")
    if target.resolve() == root or any(target.resolve().is_relative_to(root / part) for part in [*parts, "solutions"]):
        raise CourseError(f"{target} holds the course's originals. Name another folder, such as my_work.")

    ledger, copied, changed = _ledger(target), [], []
    for original in sorted(
        f for part in parts for pattern in ("*.ipynb", "*.csv") for f in (root / part).glob(pattern)
    ):
        name, content = original.relative_to(root).as_posix(), original.read_bytes()
        copy, digest = target / name, hashlib.sha256(content).hexdigest()
        exists = os.path.lexists(copy)
        if exists and ledger.get(name) == digest:
            continue
        if exists and not (copy.is_file() and copy.read_bytes() == content):
            if not newer:
                changed.append(name)
                continue
            copy, exists = material.beside(copy), False
        if not exists:
            material.write_whole(copy, content)
            copied.append(copy.relative_to(target).as_posix())
        ledger[name] = digest
        material.write_whole(target / LEDGER, json.dumps(ledger, indent=1).encode())
    return copied, changed


def _ledger(target: Path) -> dict[str, str]:
    try:
        return dict(json.loads((target / LEDGER).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}  # then a copy that differs from its original counts as older, which loses nothing
