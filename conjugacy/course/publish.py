"""`course publish`: a student edition, to push to a git host or to zip."""

from pathlib import Path
import re

from . import CourseError, build, colab, edition, handouts, leftovers, pdf, project, readme
from .output import OutputFolder, refuse_file
from .repository import Repository

ADDRESS = re.compile(r"\w{2,}:|git@")  # one letter and a colon would be a drive


def run(folder: Path, url: str | None, only: str | None, solutions: str | None) -> None:
    root = build.root_with_sources()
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
        sheets = handouts.typeset(root, choice.exercises, choice.solutions)
        files |= {f"handouts/{name}": content for name, content in sheets.items()}
    leftovers.refuse(output, files, edition.exercises_of(root))
    output.write(files)
    removed = output.remove_others(files)
    _report(folder, version, choice, removed)
    if not has_handouts:
        print("For hand-outs too, publish with: uv run --extra handouts course publish ...")


def _refuse_unfit(folder: Path, root: Path) -> None:
    if ADDRESS.match(str(folder)):
        raise CourseError("name a folder on this computer, and give the address with --url.")
    refuse_file(folder)
    place = folder.resolve()
    parts = [root / part for part in ("conjugacy", *project.MATERIAL)]
    if root.is_relative_to(place) or any(place.is_relative_to(part) for part in parts):
        raise CourseError(f"{folder} holds the course's originals. Name another folder.")


def _report(folder: Path, version: str, choice: edition.Choice, removed: list[str]) -> None:
    for name in choice.brought:
        print(f"Added {name}, which a chosen exercise continues.")
    for name in removed:
        if name.startswith("solutions/"):
            print(f"Withdrew {name}. Earlier commits, zips and wheels still hold it.")
        elif name.startswith("exercises/"):
            print(f"Removed {name}.")
    if f"colab/{Path(edition.START).name}" in removed:
        print("Removed the copies for Colab. To keep them, publish again with --url.")
    released = ", ".join(choice.solutions) or "none"
    print(f"Wrote version {version} into {folder}.")
    print(f"Exercises: {len(choice.exercises)}. Released solutions: {released}.")
