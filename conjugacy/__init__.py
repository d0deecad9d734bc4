"""What `helpers.py` stands on. Notebooks import `helpers`, never this package."""

import sys

if sys.version_info < (3, 12):  # noqa: UP036
    raise ImportError(
        f"Conjugacy needs Python 3.12 or newer, but this is Python {sys.version.split()[0]}. "
        "Run `uv run course start`, which finds the right one."
    )
