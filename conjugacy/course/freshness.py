"""Do the built notebooks match their sources? Nothing is run to find out.

Packaging loads this file by its path, so it imports only the standard library.
"""

from collections.abc import Mapping
import hashlib
import json
from pathlib import Path

CURRENT = "current"
MISSING = "missing"
STALE = "stale"
EDITED = "edited by hand"
ORPHANED = "without a source"
UNNUMBERED = "a source whose name does not begin with a number"
SOURCE_FOLDER_OF = {"solutions": "solutions", "exercises": "solutions", "notebooks": "notebooks"}


def stale(root: Path) -> list[str]:
    """A line such as "exercises/05_exam_absence.ipynb is stale" for each file that is amiss."""
    states = dict.fromkeys(orphans(root), ORPHANED)
    for source in sources(root):
        if source.name[0].isdigit():
            states |= {path: state(path) for path in built_from(source)}
        else:
            states[source] = UNNUMBERED
    return [
        f"{path.relative_to(root).as_posix()} is {found}"
        for path, found in sorted(states.items())
        if found != CURRENT
    ]


def sources(root: Path) -> list[Path]:
    """The Markdown files that have a number or a code cell, which leaves out a README."""
    pages = [*root.glob("solutions/[!.]*.md"), *root.glob("notebooks/[!.]*.md")]
    return sorted(
        page for page in pages if page.name[0].isdigit() or b"{code-cell}" in page.read_bytes()
    )


def built_from(source: Path) -> list[Path]:
    """The executed notebook and, for an exercise, the student's copy."""
    executed = source.with_suffix(".ipynb")
    if source.parent.name == "solutions":
        return [executed, source.parents[1] / "exercises" / executed.name]
    return [executed]


def orphans(root: Path) -> list[Path]:
    """Notebooks whose source is gone. A folder shipped without any of its sources has none."""
    return [
        path
        for folder, origin in SOURCE_FOLDER_OF.items()
        if any(root.glob(f"{origin}/[0-9]*.md"))
        for path in sorted(root.glob(f"{folder}/[0-9]*.ipynb"))
        if not (root / origin / f"{path.stem}.md").exists()
    ]


def fingerprint(content: bytes) -> str:
    """Of a source, whichever line endings git has given it."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def have_changed(root: Path, fingerprints: Mapping[str, str]) -> bool:
    """Is any of these sources different now, or gone?"""
    return any(
        not (root / name).is_file() or fingerprint((root / name).read_bytes()) != recorded
        for name, recorded in fingerprints.items()
    )


def digest(notebook: Mapping) -> str:
    """Of what an author writes. Running a notebook and saving it leaves this as it is."""
    projected = notebook["metadata"].get("conjugacy", {}).get("projected", [])
    written = []
    for cell in [*notebook["cells"], *(entry["cell"] for entry in projected)]:
        tags, alt = cell["metadata"].get("tags", []), cell["metadata"].get("alt")
        written.append((cell["cell_type"], "".join(cell["source"]), tags, alt))
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def state(path: Path, planned: str | None = None) -> str:
    """How a built notebook stands. `planned` is the digest of what the build would now run."""
    if not path.exists():
        return MISSING
    try:
        notebook = json.loads(path.read_bytes())
        found = digest(notebook)
        record = notebook["metadata"].get("conjugacy", {})
    except (ValueError, LookupError, TypeError, AttributeError):
        return EDITED
    if found != record.get("built"):
        return STALE if found == planned else EDITED  # an edit that the source has too is safe
    if planned and planned != record.get("planned"):
        return STALE
    root = path.parents[1]
    own_source = f"{SOURCE_FOLDER_OF[path.parent.name]}/{path.stem}.md"
    fingerprints = record.get("sources", {})
    if own_source not in fingerprints or have_changed(root, fingerprints):
        return STALE

    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if path.parent.name == "exercises":
        return STALE if any(cell.get("outputs") for cell in code) else CURRENT
    # nbval passes any cell that has no execution count. An empty cell never gets one.
    counts = [cell.get("execution_count") for cell in code if "".join(cell["source"]).strip()]
    return CURRENT if counts == list(range(1, len(counts) + 1)) else STALE
