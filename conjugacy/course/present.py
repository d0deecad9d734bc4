"""`course present`: a lecture as slides, from a copy and with throw-away settings."""

import json
import os
from pathlib import Path
import tempfile
from urllib.parse import quote

from . import CourseError, cells, freshness, lab, material, stage

HERE = Path(__file__).parent
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # With no windowing, every slide's explorer exists from the start.
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "docmanager-extension/plugin": {"autosaveInterval": 2},
}


def run(name: str, browser: bool, port: int | None) -> None:
    root = material.root()
    _refuse_stale(root, name)
    stem, notebook = _lecture(name)
    _hide_code(notebook)
    file = f"notebooks/{stem}.ipynb"
    files = _linked_files(root)
    files[file] = json.dumps(notebook).encode()

    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary,
        stage.staged(stem, files) as slides,
    ):
        _use_own_settings(Path(temporary))
        templates = Path(temporary, "page")
        material.write_whole(templates / "index.html", _page(file))
        print("PageDown and PageUp turn slides, B blanks the screen, and F11 fills it.")
        print("Ctrl+C ends the lecture.")
        lab.serve(
            slides,
            file,
            browser=browser,
            port=port,
            templates_dir=templates,
            expose_app_in_browser=True,
        )


def lectures() -> dict[str, dict]:
    """The notebooks that have slides, by name."""
    found = {}
    for path in sorted(material.root().glob("notebooks/*.ipynb")):
        notebook = cells.with_projected(json.loads(path.read_bytes()))
        if any("slideshow" in cell["metadata"] for cell in notebook["cells"]):
            found[path.stem] = notebook
    return found


def _is_called(stem: str, name: str) -> bool:
    """02_beta_binomial is also called 2, 02 and beta_binomial."""
    typed = Path(name).stem.lower().zfill(2)
    return typed == stem or typed in stem.split("_", 1)


def _lecture(name: str) -> tuple[str, dict]:
    known = lectures()
    matches = [stem for stem in known if _is_called(stem, name)]
    if len(matches) != 1:
        listed = "".join(f"\n  {stem}" for stem in known)
        raise CourseError(f"there is no lecture {name!r}. The lectures are:{listed}")
    return matches[0], known[matches[0]]


def _refuse_stale(root: Path, name: str) -> None:
    """Only the lecture that was asked for counts: a half-written exercise stops no lecture."""
    for source in freshness.sources(root):
        if source.parent.name == "notebooks" and _is_called(source.stem, name):
            state = freshness.state(source.with_suffix(".ipynb"))
            if state != freshness.CURRENT:
                raise CourseError(
                    f"notebooks/{source.stem}.ipynb is {state}. "
                    f"First run: uv run course build {source.stem}"
                )


def _linked_files(root: Path) -> dict[str, bytes]:
    """What a slide may read or link to: the students' material, in its usual folders."""
    paths = [*root.glob("notebooks/*"), *root.glob("exercises/*")]
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in paths
        if path.suffix in (".ipynb", ".csv")
    }


def _hide_code(notebook: dict) -> None:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "show-code" not in cell["metadata"].get("tags", []):
            cell["metadata"]["jupyter"] = {"source_hidden": True}


def _use_own_settings(folder: Path) -> None:
    """JupyterLab would otherwise remember the slide mode in the lecturer's own settings."""
    settings = folder / "settings"
    for plugin, values in SETTINGS.items():
        material.write_json(settings / f"@jupyterlab/{plugin}.jupyterlab-settings", values)
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(settings)
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(folder / "workspaces")


def _page(lecture: str) -> bytes:
    """JupyterLab's page, with the projector's styles and the script that starts the show."""
    from ..views.scene import LIKELIHOOD, POSTERIOR, PRIOR

    styles = (HERE / "slides.css").read_text("utf-8")
    script = (HERE / "slides.js").read_text("utf-8")
    curves = {"prior": PRIOR, "likelihood": LIKELIHOOD, "posterior": POSTERIOR}
    colours = "".join(f"--{name}: {style.colour};" for name, style in curves.items())
    named = f'const LECTURE = decodeURIComponent("{quote(lecture)}");'
    return lab.page(f":root {{{colours}}}{styles}", named + script)
