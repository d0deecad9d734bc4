"""Real JupyterLab, started by the `course` command, in real Chromium. The benchmarks use it too."""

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
from typing import NamedTuple

import nbformat

try:
    from playwright.sync_api import expect, sync_playwright
except ModuleNotFoundError:  # a student's install
    expect = sync_playwright = None

INSTALLED = shutil.which("chromium") or shutil.which("chromium-browser")
CHROMIUM = os.environ.get("CHROMIUM") or INSTALLED
HAS_BROWSER = bool(CHROMIUM and sync_playwright)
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
PICTURE = ".conjugacy-picture svg[role=img]:first-of-type"
# The tests of an installed wheel point this at its environment.
PYTHON = os.environ.get("COURSE_PYTHON", sys.executable)


class Server(NamedTuple):
    process: subprocess.Popen
    address: str
    home: Path  # its own Jupyter folders


@contextmanager
def course(*arguments, cwd=None):
    """Run a `course` command that serves. Yields its address and its own Jupyter folders."""
    with serving(*arguments, cwd=cwd) as server:
        yield server.address, server.home


@contextmanager
def serving(*arguments, cwd=None, config="", stdin=subprocess.DEVNULL):
    """Yields the `Server`. `config` is added to its jupyter_server_config.py."""
    command = [PYTHON, "-m", "conjugacy.course", *map(str, arguments)]
    with _server(command, cwd, config, stdin) as server:
        yield server


@contextmanager
def plain_lab(folder):
    """A JupyterLab that knows nothing of the course, as on a JupyterHub. Yields its address."""
    command = [PYTHON, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}", "--allow-root"]
    with _server(command, None, "c.LanguageServerManager.autodetect = False") as server:
        yield server.address


@contextmanager
def classic_notebook(folder):
    """Notebook 6, which can show ipywidgets 7, as Colab has it. Yields its address."""
    command = [PYTHON, "-m", "notebook", f"--notebook-dir={folder}", "--allow-root"]
    with _server(command, None, "") as server:
        yield server.address


@contextmanager
def _server(command, cwd, config, stdin=subprocess.DEVNULL):
    command += ["--no-browser", f"--port={_free_port()}"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text(QUIET)
        (home / "jupyter_server_config.py").write_text(CONFIG + config)
        env = os.environ | {"JUPYTER_CONFIG_DIR": folder, "JUPYTER_DATA_DIR": str(home / "data")}
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                command, env=env, cwd=cwd or home, stdin=stdin, stdout=log, stderr=log
            )
        try:
            yield Server(process, _announced_address(process, home / "log"), home)
        finally:
            process.terminate()
            process.wait(60)


def _free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def _announced_address(process, log):
    deadline = time.monotonic() + 90
    while True:
        said = log.read_text("latin-1")
        address = re.search(r"http://localhost:\d+/\S*token=\w+", said)
        if address:
            return address[0]
        assert process.poll() is None and time.monotonic() < deadline, said
        time.sleep(0.02)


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
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata=kernel), path)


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
            const options = {path, factory: 'Notebook'};
            window.panel = await jupyterapp.commands.execute('docmanager:open', options);
            await panel.context.ready;
            await panel.sessionContext.ready;
            await panel.sessionContext.session.kernel.info;
            jupyterapp.shell.collapseLeft();
        }""",
        path,
    )


def evaluated(page, expression):
    """In the kernel, and not as a cell."""
    ask = """async value => {
        const request = {code: '', silent: true, user_expressions: {value}};
        const reply = await panel.sessionContext.session.kernel.requestExecute(request).done;
        return reply.content.user_expressions.value.data['text/plain'];
    }"""
    return finished(page, ask, expression)


def run_all(page):
    assert (
        finished(page, "() => jupyterapp.commands.execute('notebook:run-all-cells')") is not False
    )


def drag(page, handle, to):
    """Drag a slider's handle to a share of its track."""
    handle.scroll_into_view_if_needed()
    grip = handle.bounding_box()
    track = handle.locator("xpath=ancestor::*[contains(@class,'noUi-base')]").bounding_box()
    y = grip["y"] + grip["height"] / 2
    page.mouse.move(grip["x"] + grip["width"] / 2, y)
    page.mouse.down()
    page.mouse.move(track["x"] + to * track["width"], y, steps=12)
    page.mouse.up()


def box_for(within, label):
    return within.get_by_role("textbox", name=label)
