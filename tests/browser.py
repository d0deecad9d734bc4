"""Real JupyterLab, started by the `course` command, in real Chromium. The benchmarks use this too."""

from contextlib import contextmanager
import os
from pathlib import Path
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
CONFIG = """
c.LabApp.expose_app_in_browser = True
c.LabApp.news_url = None
c.LabApp.extension_manager = "readonly"
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
"""
QUIET = '{"fetchNews": "false", "checkForUpdates": false}'
PICTURE = ".conjugacy-picture > div > svg"
# The tests of an installed wheel point this at its environment.
PYTHON = os.environ.get("COURSE_PYTHON", sys.executable)


@contextmanager
def course(*arguments, cwd=None):
    """Run a `course` command that serves, with its own Jupyter folders. Yields its address and those folders."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        settings = home / "lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
        settings.parent.mkdir(parents=True)
        settings.write_text(QUIET)
        (home / "jupyter_server_config.py").write_text(CONFIG)
        env = os.environ | {"JUPYTER_CONFIG_DIR": folder, "JUPYTER_DATA_DIR": str(home / "data")}
        command = [PYTHON, "-m", "conjugacy.course", *map(str, arguments), "--no-browser", f"--port={port}"]
        with (home / "log").open("w") as log:
            server = subprocess.Popen(
                command, env=env, cwd=cwd or folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        try:
            deadline = time.monotonic() + 90
            while not (address := re.search(r"http://localhost:\d+/\S*token=\w+", (home / "log").read_text("latin-1"))):
                assert server.poll() is None and time.monotonic() < deadline, (home / "log").read_text("latin-1")
                time.sleep(0.02)
            yield address[0], home
        finally:
            server.terminate()
            server.wait(60)


@contextmanager
def chromium(width=1280, height=900):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(90_000)
        yield page
        browser.close()


def write_notebook(path, *cells):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel), path)


def finished(page, function, argument=None):
    """`page.evaluate`, which would wait for ever, with a time limit."""
    late = "new Promise((_, fail) => setTimeout(fail, 240_000, Error('timed out')))"
    return page.evaluate(f"argument => Promise.race([({function})(argument), {late}])", argument)


def open_notebook(page, path):
    page.wait_for_function("window.jupyterapp")
    finished(
        page,
        """async path => {
            await jupyterapp.restored;
            window.panel = await jupyterapp.commands.execute('docmanager:open', {path, factory: 'Notebook'});
            await panel.context.ready;
            await panel.sessionContext.ready;
            await panel.sessionContext.session.kernel.info;
            jupyterapp.shell.collapseLeft();
        }""",
        path,
    )


def run_all(page):
    assert finished(page, "() => jupyterapp.commands.execute('notebook:run-all-cells')") is not False


def drag(page, handle, to):
    """Drag a slider's handle to a share of its track."""
    handle.scroll_into_view_if_needed()
    grip, track = (
        handle.bounding_box(),
        handle.locator("xpath=ancestor::*[contains(@class,'noUi-base')]").bounding_box(),
    )
    y = grip["y"] + grip["height"] / 2
    page.mouse.move(grip["x"] + grip["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + to * track["width"], y, steps=12)
    page.mouse.up()
