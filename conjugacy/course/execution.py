"""Run a notebook, fill in the results in its prose, and keep only outputs that can be repeated."""

import ast
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nbformat import NotebookNode

from ..tutor import stored
from ..views import pictures, stills
from . import CourseError, cells, prose
from .story import Fact

if TYPE_CHECKING:
    from nbclient import NotebookClient

LONGEST_CELL = 600  # seconds


def execute(notebook: NotebookNode, folder: Path, facts: Sequence[Fact] = ()) -> None:
    """Run a notebook in place."""
    from jupyter_core.utils import ensure_event_loop
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    # Windows' usual event loop cannot wait for a kernel's sockets.
    ensure_event_loop(prefer_selector_loop=True)
    client = NotebookClient(
        notebook,
        timeout=LONGEST_CELL,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": folder}},
        extra_arguments=["--log-level=CRITICAL"],  # a kernel logs its own shutdown as an error
    )
    story = "\n".join(fact.assignment for fact in facts)
    with client.setup_kernel():
        for index, cell in enumerate(notebook.cells):
            try:
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
            except CellExecutionError as error:
                cause = f"{error.ename}: {error.evalue}"
                raise CourseError(f"{cells.named(cell)} raises {cause}") from error
            except CellTimeoutError as error:
                limit = f"{LONGEST_CELL // 60} minutes"
                raise CourseError(f"{cells.named(cell)} runs for over {limit}.") from error
            except DeadKernelError as error:
                raise CourseError(f"{cells.named(cell)} makes Python crash.") from error
            prose.fill_in(cell, partial(_result, client, story))
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # With no kernel behind it, a widget is only its still, and needs no spare one.
            cell.outputs = [out for out in cell.outputs if out.get("metadata") != stills.SPARE]
            for output in cell.outputs:
                _finish(output, cell)


def _result(client: "NotebookClient", story: str, expression: str) -> str:
    """Ask the kernel silently, which takes no execution count and leaves no output."""
    module = f"__import__('importlib').import_module({prose.__name__!r})"
    request = f"{module}.evaluate({expression!r}, {story!r}, globals())"
    assert client.kc is not None
    message = client.kc.execute("", silent=True, user_expressions={"result": request})
    reply = client.wait_for_reply(message)
    assert reply is not None
    result = reply["content"]["user_expressions"]["result"]
    if result["status"] != "ok":
        raise CourseError(f"{{eval}}`{expression}` raises {result['ename']}: {result['evalue']}")
    return ast.literal_eval(result["data"]["text/plain"])


def _finish(output: NotebookNode, cell: NotebookNode) -> None:
    if output.get("name") == "stderr":
        raise CourseError(f"{cells.named(cell)} warns: {output.text}")
    data = output.get("data", {})
    verdict = data.get(stored.MIME_TYPE)
    if verdict and "answer" in cells.tags(cell) and verdict["status"] != stored.CORRECT:
        raise CourseError(f"the solution fails its own check: {data['text/plain']}")
    widget = data.pop(stills.WIDGET, None)
    if "image/png" in data:
        alt = cell.metadata.get("alt", data["text/plain"])
        if alt.startswith("<Figure"):
            raise CourseError(
                f"the figure of {cells.named(cell)} needs a text alternative: add :alt: to it."
            )
        output.metadata.setdefault("image/png", {})["alt"] = alt  # for the hand-outs
        data["text/html"] = pictures.html(data["image/png"], alt)
        if widget:
            data["text/html"] += stills.WAKE
