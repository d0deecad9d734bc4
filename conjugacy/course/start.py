"""`course start`: lay out a student's own copies, and open them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
import json
from pathlib import Path
import tempfile
from urllib.parse import quote
import webbrowser

from . import CourseError, invocation, lab, material, warm
from .copies import Changes, Folder

FIRST = "notebooks/00_start_here.ipynb"
IN_USE = ".in-use"  # locked while JupyterLab serves the folder
# Its overrides.json turns off Jupyter's news, and has JupyterLab save often, and with the time
# when each cell ran, which tells the last attempt.
HERE = Path(__file__).parent


def run(
    folder: Path | None, launch: bool, solutions: bool, browser: bool, port: int | None
) -> None:
    target = folder or material.work_folder()
    _refuse_unfit(target, material.root())
    if solutions and not _released_solutions():
        raise CourseError("this edition of the course has no solutions.")
    with _claimed(target) as is_free:
        # An open notebook may hold an answer that has not been saved yet.
        changes = lay_out(target, solutions=solutions, may_update=is_free)
        _report(target, changes)
        _offer_solutions(target, folder, launch)
        if launch and is_free:
            _launch(target, changes, browser, port)
        elif launch:
            _return_to_server(target, browser)


def lay_out(target: Path, *, solutions: bool = False, may_update: bool = True) -> Changes:
    """Copy what is missing, and update what she has not changed."""
    root = material.root()
    originals = [*root.glob("exercises/*"), *root.glob("notebooks/*")]
    for solution in _released_solutions():
        if solutions or (target / solution.relative_to(root)).exists():
            originals.append(solution)
    folder = Folder(target, may_update=may_update)
    for original in sorted(originals):
        if original.suffix in (".ipynb", ".csv"):
            folder.receive(original.relative_to(root).as_posix(), original.read_bytes())
    return folder.changes


def _released_solutions() -> list[Path]:
    return [*material.root().glob("solutions/*.ipynb"), *material.root().glob("solutions/*.csv")]


def _refuse_unfit(target: Path, root: Path) -> None:
    if target.exists() and not target.is_dir():
        raise CourseError(f"{target} is a file. Name a folder.")
    place = target.resolve()
    parts = [root / part for part in ("exercises", "notebooks", "solutions")]
    if place == root or any(place.is_relative_to(part) for part in parts):
        raise CourseError(
            f"{target} holds the course's originals. Name another folder, such as my_work."
        )


@contextmanager
def _claimed(target: Path) -> Iterator[bool]:
    """Yields whether no other `course start` has the folder. The system unlocks it if we die."""
    from filelock import FileLock, Timeout

    lock = FileLock(target / IN_USE, timeout=0)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield lock.is_locked
    finally:
        lock.release()


def _report(target: Path, changes: Changes) -> None:
    if changes.copied:
        print(f"Copied {len(changes.copied)} new files into {target}.")
    else:
        print(f"Your work is in {target}.")
    for heading, names in (
        ("These are now up to date. You had not changed them:", changes.updated),
        ("These new versions are beside your own copies, which are untouched:", changes.added),
        ("These have a new version. To get it, stop JupyterLab and start again:", changes.waiting),
    ):
        if names:
            print(heading, *names, sep="\n  ")


def _offer_solutions(target: Path, named: Path | None, launch: bool) -> None:
    root = material.root()
    if all((target / path.relative_to(root)).exists() for path in _released_solutions()):
        return
    place = [str(named.absolute())] if named else []
    options = ["--solutions"] if launch else ["--solutions", "--no-launch"]
    command = invocation.command("start", *place, *options)
    print(f"To get the worked solutions too, start next time with: {command}")


def _launch(target: Path, changes: Changes, browser: bool, port: int | None) -> None:
    first = changes.newer.get(FIRST, FIRST)
    news = quote(json.dumps({"first": first, "newer": changes.newer}))
    script = f'const NEWS = JSON.parse(decodeURIComponent("{news}"));'
    script += (HERE / "study.js").read_text("utf-8")
    page = lab.page((HERE / "study.css").read_text("utf-8"), script)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as templates,
        warm.in_background(target),
    ):
        material.write_whole(Path(templates, "index.html"), page)
        lab.serve(
            target,
            first,
            browser=browser,
            port=port,
            app_settings_dir=HERE,
            templates_dir=templates,
            expose_app_in_browser=True,
        )


def _return_to_server(target: Path, browser: bool) -> None:
    print("JupyterLab is already running for this folder. Ctrl+C in its terminal stops it.")
    address = lab.address_of(target)
    if address:
        print(f"Its address is {address}")
    if address and browser:
        webbrowser.open(address)
