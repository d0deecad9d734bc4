"""What only Windows shows, imitated so that every platform tests it."""

import logging
from types import SimpleNamespace

import helpers  # noqa: F401


def test_preliz_does_not_ask_for_a_compiler(monkeypatch, caplog, tmp_path):
    from pytensor import configdefaults

    windows = SimpleNamespace(platform="win32", executable=str(tmp_path / "python.exe"))
    monkeypatch.setattr(configdefaults, "sys", windows)
    monkeypatch.setattr(configdefaults, "call_subprocess_Popen", lambda _: 1)  # finds no compiler
    assert configdefaults._get_cxx_default() == ""
    logging.getLogger(configdefaults.__name__).warning("Something else")
    assert caplog.messages == ["Something else"]
