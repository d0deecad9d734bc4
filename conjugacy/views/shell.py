"""The notebook that is running this code."""

import builtins
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def running_shell() -> "InteractiveShell | None":
    """The running IPython, if there is one. A plain script is spared the wait for its import."""
    if not hasattr(builtins, "__IPYTHON__"):  # the flag by which IPython announces itself
        return None
    from IPython import get_ipython

    return get_ipython()
