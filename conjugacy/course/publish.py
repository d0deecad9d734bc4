"""`course publish`: a student edition, to push to a git host or to zip."""

from pathlib import Path

from . import (
    CourseError,
    build,
    colab,
    edition,
    freshness,
    handouts,
    material,
    pdf,
    project,
    readme,
)
from .output import OutputFolder
from .repository import Repository


def run(folder: Path, url: str | None, only: str | None, solutions: str | None) -> None:
    root = material.root()
    _refuse_unfit(folder, root)
    repository = None if url is None else Repository.at(url)
    build.refuse_stale(root)
    choice = edition.choose(root, only, solutions)

    notebooks = edition.notebooks(root, choice)
    files = {name: edition.as_file(notebook) for name, notebook in notebooks.items()}
    files |= edition.data_files(root, choice) | project.code(root)
    version, files["pyproject.toml"] = project.pyproject(root, files, folder)
    if repository:
        files |= colab.copies(notebooks, repository)
    has_handouts = pdf.is_available()
    files["README.md"] = readme.text(notebooks, repository, has_handouts).encode()

    output = OutputFolder(folder, "publish")
    output.check(files)  # before the hand-outs, which take a while
    if has_handouts:
        sheets = handouts.for_students(root, choice.exercises, choice.solutions)
        files |= {f"handouts/{name}": content for name, content in sheets.items()}
    _refuse_leftovers(output, files)
    output.write(files)
    removed = output.remove_others(files)
    _report(folder, version, choice, removed)
    if not has_handouts:
        print("For hand-outs too, publish with: uv run --extra handouts course publish ...")


def _refuse_unfit(folder: Path, root: Path) -> None:
    if not freshness.sources(root):
        raise CourseError("this needs the course's sources. Run it in a clone of the repository.")
    if folder.exists() and not folder.is_dir():
        raise CourseError(f"{folder} is a file. Name a folder.")
    place = folder.resolve()
    parts = [root / part for part in ("conjugacy", *project.MATERIAL)]
    if root.is_relative_to(place) or any(place.is_relative_to(part) for part in parts):
        raise CourseError(f"{folder} holds the course's originals. Name another folder.")


def _refuse_leftovers(output: OutputFolder, files: dict[str, bytes]) -> None:
    """A file that we may not delete could keep a solution in the edition that is not released."""
    folder = output.folder
    released = {Path(name).stem for name in files if name.startswith("solutions/")}
    found = [path for path in folder.glob("solutions/**/*") if path.is_file()]
    found += folder.glob("colab/.ipynb_checkpoints/*_solution-checkpoint.ipynb")
    suspects = {
        path.relative_to(folder).as_posix()
        for path in found
        if path.stem.removesuffix("-checkpoint").removesuffix("_solution") not in released
        and path.name != ".DS_Store"
    }
    leftovers = output.foreign(sorted((suspects | output.written()) - files.keys()))
    if leftovers:
        listed = "".join(f"\n  {folder / name}" for name in leftovers)
        raise CourseError(
            "nothing was written, because these files do not belong to the new edition, and were "
            f"added or changed by hand:{listed}\nMove or delete them."
        )


def _report(folder: Path, version: str, choice: edition.Choice, removed: list[str]) -> None:
    for name in choice.brought:
        print(f"Added {name}, which a chosen exercise continues.")
    for name in removed:
        if name.startswith("solutions/"):
            print(f"Withdrew {name}. Earlier commits, zips and wheels still hold it.")
    released = ", ".join(choice.solutions) or "none"
    print(f"Wrote version {version} into {folder}.")
    print(f"Exercises: {len(choice.exercises)}. Released solutions: {released}.")
