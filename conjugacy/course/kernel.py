"""What the page of `course start` asks of a notebook's kernel (see study.js).

Her code is only read here, never run, and nothing is put among her variables.
"""

from contextlib import suppress
from functools import cache
from importlib import import_module
import json
from pathlib import Path
import re
import threading

from IPython import get_ipython
import psutil

from .names import Names, parse

# In the order of loading: a word in the notebook's code, and a module that it will need.
NEEDS = (
    ("helpers", "numpy"),
    ("helpers", "helpers"),
    ("helpers", "matplotlib.pyplot"),
    ("helpers", "conjugacy.views.figures"),
    ("explore_", "conjugacy.views.live"),
    ("pandas", "pandas"),
    ("scipy|preliz|predict_", "scipy.stats"),
    ("preliz", "preliz"),
)
THREAD = "preloading"
LEAST_FREE_BYTES = 1_000_000_000  # all of them together take a quarter of that


class Preloader:
    """Imports libraries while she reads, and gives way to her first cell."""

    def __init__(self) -> None:
        self._importing = threading.Lock()
        self._is_wanted = True
        get_ipython().events.register("pre_run_cell", self._give_way)

    def load(self, modules: list[str]) -> None:
        for module in modules:
            # If an import fails, her own will fail too, and will show why.
            with self._importing, suppress(Exception):
                if self._is_wanted:
                    import_module(module)

    def _give_way(self, _: object) -> None:
        """Wait for the import that is under way: two threads can see half-imported modules."""
        self._is_wanted = False
        with self._importing:
            pass


@cache
def _preloader() -> Preloader:
    return Preloader()


def preload(code: str) -> None:
    """Begin to import those of the course's libraries that this code will need."""
    has_begun = get_ipython().execution_count > 1
    is_short_of_memory = psutil.virtual_memory().available < LEAST_FREE_BYTES
    if has_begun or is_short_of_memory or _has_own_modules(Path.cwd()):
        return
    modules = [module for word, module in NEEDS if re.search(word, code)]
    threading.Thread(target=_preloader().load, args=[modules], name=THREAD, daemon=True).start()


def _has_own_modules(folder: Path) -> bool:
    """A file of hers, such as helpers.py, would be imported in place of the library."""
    return any(folder.glob("*.py")) or any(folder.glob("*/__init__.py"))


def cell_to_run(name: str, cells_above: str) -> int:
    """The index of the first cell that would define `name` but has not run here, or else -1.

    `cells_above` is a JSON list of their sources. A mistyped name is defined by none of them.
    """
    have_run = {source.strip() for source in get_ipython().history_manager.input_hist_raw}
    for index, source in enumerate(json.loads(cells_above)):
        if source.strip() not in have_run and name in Names(parse(source)).defined:
            return index
    return -1
