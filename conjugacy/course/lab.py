"""Run JupyterLab on localhost, with its usual token."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote


def serve(folder: Path, notebook: str, *, browser: bool, port: int | None, **lab_settings: Any) -> None:
    """Serve `folder` and open `notebook` in it. Returns when the user stops the server."""
    from jupyterlab.labapp import LabApp

    settings = {"default_url": f"/lab/tree/{quote(notebook)}", **lab_settings}
    arguments = [f"--ServerApp.root_dir={folder.resolve()}", "--ServerApp.ip=localhost"]
    arguments += [f"--LabApp.{name}={value}" for name, value in settings.items()]
    arguments += [] if browser else ["--no-browser"]
    arguments += [] if port is None else [f"--port={port}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # a container often has no other user
        arguments.append("--allow-root")
    # The search for language servers, which the course does not use, runs npm before the first page is served.
    arguments.append("--LanguageServerManager.autodetect=False")
    arguments.append(f"--ServerApp.kernel_websocket_connection_class={__package__}.connection.Prompt")
    LabApp.launch_instance(arguments)
