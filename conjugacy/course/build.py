"""`course build`: from each Markdown source to its executed notebook and the student's copy.

The build goes one way. Pairing the files instead lets a changed source silently replace what was
typed into a notebook.
"""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
import os
from pathlib import Path

import nbformat
from nbformat import NotebookNode
import psutil

from . import CourseError, chapter, folding, freshness, links, material, sources, student
from .cache import Cache
from .execution import execute
from .freshness import CURRENT, EDITED, MISSING, ORPHANED, STALE

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}


def run(names: list[str], check: bool) -> None:
    root = root_with_sources()
    jobs, states = _survey(root, names)
    if not check:
        _build(root, jobs)
        return
    _refuse_unbuilt(states)
    _refuse_dead_links(root, jobs)
    print(f"All {len(states)} notebooks match their sources.")


def root_with_sources() -> Path:
    root = material.root()
    if not freshness.sources(root):
        raise CourseError(
            f"this needs the course's sources, and the edition in {root} has none. "
            "Run it in a clone of the course's own repository."
        )
    return root


def refuse_stale(root: Path) -> None:
    _, states = _survey(root, [])
    _refuse_unbuilt(states)


def _survey(root: Path, names: list[str]) -> tuple[list["Job"], dict[Path, str]]:
    _refuse_misplaced(root)
    jobs = [Job(path) for path in _chosen(root, names)]
    states = {path: state for job in jobs for path, state in job.states().items()}
    if not names:
        states |= dict.fromkeys(freshness.orphans(root), ORPHANED)
    _protect_edits(states)
    return jobs, states


def _refuse_misplaced(root: Path) -> None:
    """Or the build would pass over them, and say that all is up to date."""
    remedies = {
        "exercises/[0-9]*.md": "Move it to solutions/, where an exercise is written.",
        "solutions/[0-9]*.md.txt": "Take .txt off its name.",
        "notebooks/[0-9]*.md.txt": "Take .txt off its name.",
    }
    for pattern, remedy in remedies.items():
        if path := next(root.glob(pattern), None):
            raise CourseError(f"{path.parent.name}/{path.name} is not read as a source. {remedy}")


def _refuse_unbuilt(states: dict[Path, str]) -> None:
    if stale := _listed(states, STALE, MISSING):
        raise CourseError(f"run `course build`, because{stale}")


def _refuse_dead_links(root: Path, jobs: list["Job"]) -> None:
    dead = []
    for job in jobs:
        page = job.source.path.relative_to(root).as_posix()
        texts = [cell.source for cell in job.source.cells if cell.cell_type == "markdown"]
        for name in sorted(set(links.destinations("\n".join(texts), page))):
            if not (root / name).exists():
                dead.append(f"\n  {page} links to {name}")
    if dead:
        raise CourseError(
            f"these links lead nowhere:{''.join(dead)}\n"
            "Mend them. To give a class fewer exercises, keep all and use `course publish --only`."
        )


class Job:
    """One source, and the notebooks that it gives."""

    def __init__(self, path: Path) -> None:
        self.source = sources.read(path)
        try:
            plan = self.notebooks()
        except CourseError as error:
            raise CourseError(f"in {path.name}, {error}") from error
        # Taken before the results in the prose are filled in, so --check need not run anything.
        self.planned = {path: freshness.digest(notebook) for path, notebook in plan.items()}

    def notebooks(self) -> dict[Path, NotebookNode]:
        """From the source's cells as they are now, executed or not."""
        page, projected = chapter.arrange(self.source.cells)
        record: dict[str, object] = {"sources": self.source.fingerprints}
        if projected:
            record["projected"] = projected
        if self.source.is_exercise:
            pages = [page, student.student_copy(page)]
        else:
            pages = [folding.closed(page)]
        return {
            path: nbformat.v4.new_notebook(cells=own, metadata=METADATA | {"conjugacy": {**record}})
            for path, own in zip(freshness.built_from(self.source.path), pages, strict=True)
        }

    def states(self) -> dict[Path, str]:
        return {path: freshness.state(path, planned) for path, planned in self.planned.items()}

    def build(self) -> None:
        source = self.source
        whole = nbformat.v4.new_notebook(metadata=METADATA)
        whole.cells = source.cells
        execute(whole, source.path.parent, source.facts)
        contents = {}
        for path, notebook in self.notebooks().items():
            record = notebook.metadata["conjugacy"]
            record.update(planned=self.planned[path], built=freshness.digest(notebook))
            contents[path] = (nbformat.writes(notebook) + "\n").encode()

        # Running took a while, and the author may have saved something in the meantime.
        _protect_edits(self.states())
        if freshness.have_changed(source.path.parents[1], source.fingerprints):
            raise CourseError("an edit was saved during the build. Run `course build` again.")
        for path, content in contents.items():
            if not path.exists() or path.read_bytes() != content:
                material.write_whole(path, content)
                print(f"wrote {path.parent.name}/{path.name}")


def _chosen(root: Path, names: list[str]) -> list[Path]:
    paths = freshness.sources(root)
    if not names:
        return paths
    for name in names:
        if not any(_is_meant(path, name) for path in paths):
            known = ", ".join(path.stem for path in paths)
            raise CourseError(f"no source begins with {name!r}. There are: {known}.")
    return [path for path in paths if any(_is_meant(path, name) for name in names)]


def _is_meant(source: Path, name: str) -> bool:
    """By how its name begins, with or without the leading zero, or by its path."""
    start = Path(name).stem
    return source.name.startswith((start, f"0{start}"))


def _listed(states: dict[Path, str], *kinds: str) -> str:
    return "".join(
        f"\n  {path.parent.name}/{path.name} is {state}"
        for path, state in states.items()
        if state in kinds
    )


def _protect_edits(states: dict[Path, str]) -> None:
    if foreign := _listed(states, EDITED, ORPHANED):
        raise CourseError(
            f"nothing was written, because{foreign}\n"
            "Move what you want to keep into the .md source, then delete the notebook."
        )


def _build(root: Path, jobs: list[Job]) -> None:
    """Execute each source, unless its notebooks and the code are as this machine left them."""
    cache = Cache(root)

    def failure_of(job: Job) -> str | None:
        path = job.source.path
        if set(job.states().values()) == {CURRENT} and cache.has(path):
            return None
        try:
            job.build()
        except CourseError as error:
            return f"in {path.name}, {error}"
        cache.add(path)
        return None

    other_processes = _child_processes()
    pool = ThreadPoolExecutor(min(4, os.cpu_count() or 1))
    try:
        failures = [failure for failure in pool.map(failure_of, jobs) if failure]
    except KeyboardInterrupt:
        # Ctrl+C reaches neither a thread nor its kernel, which may be in an endless loop.
        pool.shutdown(wait=False, cancel_futures=True)
        for kernel in _child_processes() - other_processes:
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
        raise
    finally:
        pool.shutdown()
        cache.save()
    if failures:
        raise CourseError("\n".join(failures))
    print("The notebooks are up to date.")


def _child_processes() -> set[psutil.Process]:
    return set(psutil.Process().children(recursive=True))
