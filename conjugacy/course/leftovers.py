"""Files in an edition's folder that would give students more than the edition releases."""

from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath

from . import CourseError
from .output import OutputFolder

NOT_HANDED_OUT = (".git", ".venv")
FILE_MANAGERS_OWN = (".DS_Store", "Thumbs.db", "desktop.ini")


def refuse(output: OutputFolder, files: Collection[str], exercises: list[str]) -> None:
    """We may not delete them, and a push or a zip would take them along.

    `files` are those of the new edition, and `exercises` all that the course has.
    """
    released = [name for name in exercises if f"solutions/{name}.ipynb" in files]
    withheld = [name for name in exercises if name not in released]
    outdated = output.written().difference(files)
    suspects = {
        path.as_posix()
        for path in _files_in(output.folder)
        if _may_hold_answers(path, released, withheld)
    }
    if any(name.startswith("solutions/") for name in outdated):
        suspects |= {f"dist/{path.name}" for path in output.folder.glob("dist/[!.]*")}
    if found := output.foreign(sorted((suspects | outdated).difference(files))):
        listed = "".join(f"\n  {output.folder / name}" for name in found)
        raise CourseError(
            "nothing was written, because these files are not part of the new edition, and may "
            f"hold what it does not release:{listed}\nMove or delete them, or name another folder."
        )


def _files_in(folder: Path) -> Iterator[PurePosixPath]:
    for parent, subfolders, names in folder.walk():
        subfolders[:] = [name for name in subfolders if name not in NOT_HANDED_OUT]
        for name in names:
            if name not in FILE_MANAGERS_OWN:
                yield PurePosixPath(*parent.relative_to(folder).parts, name)


def _may_hold_answers(path: PurePosixPath, released: list[str], withheld: list[str]) -> bool:
    """By the names that the course's commands give, wherever in the folder they were run."""
    if path.parts[0] == "solutions":
        return path.stem.removesuffix("-checkpoint") not in released
    if path.name == "solutions.pdf" or path.match("exams/*/key*.pdf"):
        return True
    if "solutions" in path.parts or "_solution" in path.name:
        return path.name.startswith(tuple(withheld))
    return path.suffix == ".md" and path.stem in withheld
