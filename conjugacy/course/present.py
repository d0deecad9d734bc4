"""`course present`: a lecture as slides, from a throw-away copy and with throw-away settings."""

import json
import os
from pathlib import Path
import tempfile
from typing import Any

from . import CourseError, cells, lab, material

SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # With no windowing, every slide's explorer exists from the start.
    "notebook-extension/tracker": {"windowingMode": "none", "scrollPastEnd": False},
    "docmanager-extension/plugin": {"autosaveInterval": 10},
}


def lectures() -> dict[str, Any]:
    notebooks = {path.stem: cells.with_projected(json.loads(path.read_bytes())) for path in sorted(material.root().glob("notebooks/*.ipynb"))}
    return {name: nb for name, nb in notebooks.items() if any("slideshow" in cell["metadata"] for cell in nb["cells"])}


def run(name: str, browser: bool, port: int | None) -> None:
    known, typed = lectures(), Path(name).stem.lower()
    matches = [stem for stem in known if typed.zfill(2) in (stem, *stem.split("_", 1))]
    if len(matches) != 1:
        raise CourseError(f"there is no lecture {name!r}. The lectures are:" + "".join(f"\n  {stem}" for stem in known))
    notebook, file = known[matches[0]], f"{matches[0]}.ipynb"
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "show-code" not in cell["metadata"].get("tags", []):
            cell["metadata"]["jupyter"] = {"source_hidden": True}

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        stage = Path(temporary)
        material.write_whole(stage / "slides" / file, json.dumps(notebook).encode())
        for data in material.root().glob("notebooks/*.csv"):
            material.write_whole(stage / "slides" / data.name, data.read_bytes())
        before = _contents(stage / "slides")
        for plugin, values in SETTINGS.items():
            material.write_whole(
                stage / f"settings/@jupyterlab/{plugin}.jupyterlab-settings", json.dumps(values).encode()
            )
        material.write_whole(stage / "page/index.html", _page())
        os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(stage / "settings")
        os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(stage / "workspaces")
        print("PageDown and PageUp turn slides, F11 fills the screen, and Ctrl+C here ends the lecture.")
        try:
            lab.serve(
                stage / "slides",
                file,
                browser=browser,
                port=port,
                templates_dir=stage / "page",
                expose_app_in_browser=True,
            )
        finally:
            _keep_edits(stage / "slides", before)


def _page() -> bytes:
    """JupyterLab's own page, with the projector's styles and the script that starts the show."""
    from jupyterlab.commands import get_app_dir

    css, script = (Path(__file__).with_name(f"slides.{kind}").read_text("utf-8") for kind in ("css", "js"))
    extra = f'{{% raw %}}<style>{css}</style><script type="module">{script}</script>{{% endraw %}}</body>'
    return Path(get_app_dir(), "static/index.html").read_text("utf-8").replace("</body>", extra).encode()


def _contents(folder: Path) -> dict[Path, Any]:
    """What a person could have typed into each file: a notebook's cells without their outputs."""
    contents: dict[Path, Any] = {}
    for path in folder.rglob("*"):
        if path.is_file() and ".ipynb_checkpoints" not in path.parts:
            try:
                contents[path] = [
                    "".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"] if cell["source"]
                ]
            except (ValueError, KeyError, TypeError):
                contents[path] = path.read_bytes()
    return contents


def _keep_edits(folder: Path, before: dict[Path, Any]) -> None:
    for path, content in _contents(folder).items():
        if content != before.get(path):
            kept = material.beside(material.work_folder() / "presented" / path.name)
            material.write_whole(kept, path.read_bytes())
            print(f"What you typed during the lecture is kept in {kept}.")
