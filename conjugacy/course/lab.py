"""Run JupyterLab on localhost, with its usual token."""

import os
from pathlib import Path
import signal
import sys
from urllib.parse import quote


def serve(
    folder: Path, notebook: str, *, browser: bool, port: int | None, **lab_settings: object
) -> None:
    """Serve `folder` and open `notebook` in it. Returns when the user stops the server."""
    _stop_in_good_order()
    from jupyterlab.labapp import LabApp
    from tornado.ioloop import PeriodicCallback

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
    server = LabApp.initialize_server(arguments)
    # Jupyter would ask whether Ctrl+C was meant, and carry on if it gets no answer.
    signal.signal(signal.SIGINT, lambda *_: server.stop(from_signal=True))
    if sys.platform == "win32":  # where a signal does not wake the event loop
        PeriodicCallback(lambda: None, 200).start()
    server.start()


def address_of(folder: Path) -> str | None:
    """Of a server that is running for `folder`."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        if Path(server["root_dir"]) == folder.resolve():
            return f"{server['url']}?token={server['token']}"
    return None


def page(styles: str, script: str) -> bytes:
    """JupyterLab's own page with our styles and script, as index.html for a `templates_dir`.

    `templates_dir` is the public way to serve another page, but that page must name JupyterLab's
    hashed bundle, so it is made from the installed one. The only other way to run a script is a
    compiled extension, which needs Node.js; `custom_css` serves no scripts.
    """
    from jupyterlab.commands import get_app_dir

    usual = Path(get_app_dir(), "static/index.html").read_text("utf-8")
    ours = f'<style>{styles}</style><script type="module">{script}</script>'
    return usual.replace("</body>", "{% raw %}" + ours + "{% endraw %}</body>").encode()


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
