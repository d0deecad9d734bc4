"""Run JupyterLab on localhost, with its usual token."""

import os
from pathlib import Path
import signal
from urllib.parse import quote


def serve(
    folder: Path, notebook: str, *, browser: bool, port: int | None, **lab_settings: object
) -> None:
    """Serve `folder` and open `notebook` in it. Returns when the user stops the server."""
    _stop_in_good_order()
    from jupyterlab.labapp import LabApp

    arguments = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.ip=localhost",
        f"--ServerApp.kernel_websocket_connection_class={__package__}.connection.Prompt",
        # The search for language servers, which we do not use, runs npm before the first page.
        "--LanguageServerManager.autodetect=False",
        f"--LabApp.default_url=/lab/tree/{quote(notebook)}",
    ]
    arguments += _without_busy_sign_for_widgets()
    arguments += [f"--LabApp.{name}={value}" for name, value in lab_settings.items()]
    if not browser:
        arguments.append("--no-browser")
    if port is not None:
        arguments.append(f"--port={port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # a container often has no other user
        arguments.append("--allow-root")
    LabApp.launch_instance(arguments)


def _without_busy_sign_for_widgets() -> list[str]:
    """JupyterLab would redraw its toolbar and status bar twice for every move of a slider."""
    from jupyter_server.services.kernels.kernelmanager import MappingKernelManager

    usual = MappingKernelManager.class_traits()["untracked_message_types"].default() or []
    option = "--MappingKernelManager.untracked_message_types"
    return [f"{option}={kind}" for kind in (*usual, "comm_msg")]


def _stop_in_good_order() -> None:
    """Let the caller's clean-up run when the process is told to end, or its terminal closes.

    Once it has started, Jupyter answers SIGTERM by stopping its kernels and returning.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Windows has no SIGHUP, and nohup has asked for it to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
