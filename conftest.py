"""How nbval runs the notebooks, and what it compares."""

from jupyter_core.utils import ensure_event_loop


def pytest_sessionstart():
    # Jupyter keeps the first event loop that it is asked for. On Windows, nbval would ask for one
    # that cannot wait for a kernel's sockets, and every later test would be left with it.
    ensure_event_loop(prefer_selector_loop=True)


def pytest_collectstart(collector):
    # Each output's plain text has its numbers. Its HTML repeats them, or holds a picture.
    if collector.path.suffix == ".ipynb":
        collector.skip_compare += ("text/html",)
