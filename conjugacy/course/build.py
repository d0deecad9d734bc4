"""`course build`: from each Markdown source to its executed notebook and, for an exercise, the student's copy.

The build goes one way. Pairing the files instead lets a changed source silently replace what was typed
into a notebook.
"""

from concurrent.futures import ThreadPoolExecutor
import hashlib
from importlib.metadata import version
import json
import os
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from ..tutor import stored
from . import CourseError, cells, material
from .proofread import proofread

CACHE = ".build-cache.json"  # what this machine has executed; ignored by git
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}


def run(names: list[str], check: bool) -> None:
    root = material.root_with_solutions()
    sources = sorted([*root.glob("solutions/[0-9]*.md"), *root.glob("notebooks/[0-9]*.md")])
    if unknown := [name for name in names if not any(source.name.startswith(name) for source in sources)]:
        raise CourseError(f"no source begins with {unknown[0]!r}. There are: {', '.join(s.stem for s in sources)}.")
    plans = {s: products(s) for s in sources if not names or s.name.startswith(tuple(names))}
    wanted = {path: notebook for plan in plans.values() for path, notebook in plan.items()}
    states = {path: _state(path, notebook) for path, notebook in wanted.items()}
    if not names:
        built = (
            path for part in ("solutions", "notebooks", "exercises") for path in (root / part).glob("[0-9]*.ipynb")
        )
        states |= {path: "without a source" for path in built if path not in wanted}

    def listed(*kinds: str) -> str:
        return "".join(
            f"\n  {path.relative_to(root).as_posix()} is {state}" for path, state in states.items() if state in kinds
        )

    if foreign := listed("edited by hand", "without a source"):
        raise CourseError(
            f"nothing was written, because{foreign}\nMove what you want to keep into the .md source, then delete the "
            "notebook."
        )
    if not check:
        _build(root, plans, states)
    elif stale := listed("stale", "missing"):
        raise CourseError(f"run `course build`, because{stale}")
    else:
        print(f"All {len(wanted)} notebooks match their sources.")


def products(source: Path) -> dict[Path, NotebookNode]:
    """The notebooks that a source gives, not yet executed. The first is the one to execute."""
    try:
        content = jupytext.reads(source.read_text("utf-8"), "md:myst").cells
        proofread(content, solution=source.parent.name == "solutions")
        slides = any("slide" in cells.tags(cell) for cell in content)
        for i, cell in enumerate(content):
            cell.id = f"cell-{i}"  # Jupytext draws new ones on each read
            if slides:
                cells.as_slide(cell)
        plan = {source.with_suffix(".ipynb"): content}
        if source.parent.name == "solutions":
            plan[source.parents[1] / "exercises" / f"{source.stem}.ipynb"] = cells.student_copy(content)
    except (CourseError, jupytext.myst.MystMetadataParsingError) as error:
        raise CourseError(f"in {source.name}, {error}") from error
    return {
        path: nbformat.v4.new_notebook(cells=own, metadata=METADATA | {"conjugacy": {"built": _digest(own)}})
        for path, own in plan.items()
    }


def _digest(content: list[NotebookNode]) -> str:
    """Of what an author writes. Running a notebook and saving it leaves this as it is."""
    written = [(cell.cell_type, cell.source, cells.tags(cell), cell.metadata.get("alt")) for cell in content]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def _state(path: Path, wanted: NotebookNode) -> str:
    if not path.exists():
        return "missing"
    try:
        found = nbformat.reads(path.read_text("utf-8"), 4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        return "edited by hand"
    digest = _digest(found.cells)
    if digest != wanted.metadata.conjugacy.built:
        return "stale" if digest == found.metadata.get("conjugacy", {}).get("built") else "edited by hand"
    code = [cell for cell in found.cells if cell.cell_type == "code"]
    if path.parent.name == "exercises":
        return "stale" if any(cell.outputs for cell in code) else "current"
    # nbval passes any cell that has no execution count.
    return "current" if [cell.execution_count for cell in code] == list(range(1, len(code) + 1)) else "stale"


def _build(root: Path, plans: dict[Path, dict[Path, NotebookNode]], states: dict[Path, str]) -> None:
    """Execute each source unless it, the code, the libraries and its notebooks are as this machine left them."""
    code = [root / "helpers.py", *sorted(root.glob("notebooks/*.csv"))]
    code += sorted(path for path in root.glob("conjugacy/**/*.py") if path.parent.name != "course")
    libraries = " ".join(map(version, ("numpy", "scipy", "matplotlib", "preliz"))).encode()
    basis = b"".join([libraries, Path(__file__).read_bytes(), *(path.read_bytes() for path in code)])
    cache = json.loads((root / CACHE).read_bytes()) if (root / CACHE).exists() else {}

    def stamp(source: Path) -> str:
        return hashlib.sha256(basis + b"".join(path.read_bytes() for path in (source, *plans[source]))).hexdigest()

    def one(source: Path) -> str | None:
        plan, key = plans[source], source.relative_to(root).as_posix()
        if all(states[path] == "current" for path in plan) and cache.get(key) == stamp(source):
            return None
        try:
            execute(next(iter(plan.values())), source.parent)
        except CourseError as error:
            return f"in {source.name}, {error}"
        for path, notebook in plan.items():
            content = (nbformat.writes(notebook) + "\n").encode()
            if not path.exists() or path.read_bytes() != content:
                material.write_whole(path, content)
                print(f"wrote {path.relative_to(root).as_posix()}")
        cache[key] = stamp(source)
        return None

    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        failures = list(filter(None, pool.map(one, plans)))
    material.write_whole(root / CACHE, json.dumps(cache, indent=1).encode())
    if failures:
        raise CourseError("\n".join(failures))
    print("The notebooks are up to date.")


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run a notebook in place, and keep only outputs that are the same on every run."""
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True,
        resources={"metadata": {"path": folder}}, extra_arguments=["--log-level=ERROR"],
    )  # fmt: skip
    try:
        client.execute()
    except CellExecutionError as error:
        failed = next(c for c in notebook.cells if any(o.output_type == "error" for o in c.get("outputs", [])))
        raise CourseError(f"the cell {failed.source[:50]!r} raises {error.ename}: {error.evalue}") from error
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise CourseError(f"the cell {cell.source[:50]!r} warns: {output.text}")
            data = output.get("data", {})
            verdict = data.get(stored.MIME_TYPE)
            if verdict and "answer" in cells.tags(cell) and verdict["status"] != stored.CORRECT:
                raise CourseError(f"the solution fails its own check: {data['text/plain']}")
            data.pop(WIDGET, None)  # with no kernel behind it, a widget would hide its still picture
            if "image/png" in data:
                alt = cell.metadata.get("alt", data["text/plain"])
                if alt.startswith("<Figure"):
                    raise CourseError(
                        f"the figure of {cell.source[:50]!r} needs a text alternative: add :alt: to its cell."
                    )
                output.metadata.setdefault("image/png", {})["alt"] = alt
