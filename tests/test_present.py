"""`course present` without a browser: its copy, its page, and how it ends."""

import json
import os
import signal
import socket
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import websocket

from conjugacy.course import present, stage
from conjugacy.course.cli import main

from .browser import serving

LECTURE = "notebooks/01_priors.ipynb"
# Notes, for each message to the browser, whether the real socket sends at once.
WATCH_SOCKET = """
import pathlib, socket
from tornado.websocket import WebSocketHandler

write_message = WebSocketHandler.write_message

def watched(self, *arguments, **options):
    at_once = self.ws_connection.stream.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
    pathlib.Path(__file__).with_name(f"nodelay-{bool(at_once)}").touch()
    return write_message(self, *arguments, **options)

WebSocketHandler.write_message = watched
"""


def api_address(address, path):
    parts = urlsplit(address)
    return f"{parts.netloc}/{path}?token={parse_qs(parts.query)['token'][0]}"


def ask(address, path, method="GET", body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"http://{api_address(address, path)}", data, method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return response.read().decode()


def save_an_edit(address):
    model = json.loads(ask(address, f"api/contents/{LECTURE}"))
    model["content"]["cells"][0]["source"] = "A thumb tack"
    ask(address, f"api/contents/{LECTURE}", "PUT", model)


@pytest.fixture
def lecture(clone, monkeypatch):
    """Presents lecture 1, with a function of its folder in the server's place."""
    monkeypatch.setattr(present.os, "environ", dict(os.environ))

    def run(during=lambda folder: None):
        monkeypatch.setattr(present.lab, "serve", lambda folder, *_, **__: during(folder))
        return main(["present", "1"])

    return run


def test_an_unknown_lecture_lists_the_others(capsys):
    assert main(["present", "nothing"]) == 1
    assert "03_gamma_poisson" in capsys.readouterr().err


@pytest.mark.parametrize("typed", [False, True])
def test_only_what_was_typed_is_kept(clone, lecture, typed):
    def run_and_type(folder):
        notebook = json.loads((folder / LECTURE).read_bytes())
        for cell in notebook["cells"]:
            cell["outputs"] = []
        if typed:
            notebook["cells"][0]["source"] = "A thumb tack"
        (folder / LECTURE).write_text(json.dumps(notebook))

    assert lecture(run_and_type) == 0
    presented = clone.glob("my_work/presented/*")
    kept = ["thumb tack" in path.read_text("utf-8") for path in presented]
    assert kept == ([True] if typed else [])


def test_a_second_lecture_leaves_a_running_one_alone(lecture):
    with stage.staged("other", {"notes.txt": b""}) as folder:
        (folder / "notes.txt").write_text("so far")
        assert lecture() == 0
        assert (folder / "notes.txt").read_text() == "so far"


@pytest.mark.parametrize(
    ("source", "status"), [("notebooks/01_priors.md", 1), ("solutions/09_normal_normal.md", 0)]
)
def test_a_stale_lecture_is_not_shown(clone, lecture, capsys, source, status):
    with (clone / source).open("a") as file:
        file.write("\nMore.\n")
    assert lecture() == status
    assert ("course build 01_priors" in capsys.readouterr().err) == bool(status)


@pytest.mark.skipif(os.name == "nt", reason="Windows has only the hard kill")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_edits_are_kept_when_the_terminal_closes(clone, name):
    with serving("present", "1", cwd=clone) as server:
        save_an_edit(server.address)
        server.process.send_signal(getattr(signal, name))
        server.process.wait(60)
    [kept] = clone.glob("my_work/presented/*")
    assert "thumb tack" in kept.read_text("utf-8")


def test_edits_outlive_a_hard_kill(clone, lecture, capsys):
    with serving("present", "1", cwd=clone) as server:
        save_an_edit(server.address)
        server.process.kill()
    [left] = clone.glob(f"my_work/presented/*/{LECTURE}")
    assert "thumb tack" in left.read_text("utf-8")

    assert lecture() == 0
    [kept] = clone.glob("my_work/presented/*")
    assert "thumb tack" in kept.read_text("utf-8") and kept.name in capsys.readouterr().out


@pytest.fixture(scope="module")
def server():
    with serving("present", "1", config=WATCH_SOCKET) as server:
        yield server


def test_jupyterlab_serves_its_page_with_our_script(server):
    page = ask(server.address, "lab")
    assert "/static/lab/main." in page and '"exposeAppInBrowser": true' in page
    for file in ("slides.js", "slides.css"):
        assert page.count((present.HERE / file).read_text("utf-8")) == 1


def test_the_server_sends_small_messages_at_once(server):
    kernel = json.loads(ask(server.address, "api/kernels", "POST", {}))
    channels = api_address(server.address, f"api/kernels/{kernel['id']}/channels")
    with socket.create_connection(("localhost", urlsplit(server.address).port), 60) as link:
        connection = websocket.create_connection(f"ws://{channels}", socket=link, timeout=60)
        header = {"msg_id": "1", "msg_type": "kernel_info_request", "session": "1"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": {}}
        connection.send(json.dumps(message | {"channel": "shell"}))
        connection.recv()
    assert [path.name for path in server.home.glob("nodelay-*")] == ["nodelay-True"]
