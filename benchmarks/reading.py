"""Reading a column of a student's file, against pandas reading the file."""

from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
import io
from itertools import chain
from pathlib import Path
import tempfile

import helpers
import numpy as np
import pandas as pd

from . import report
from .timing import medians


def run(quick: bool) -> None:
    budget = 0 if quick else 2
    with tempfile.TemporaryDirectory() as folder:
        texts = _texts(Path(folder, "counts.csv"), budget)
        workbooks = _workbooks(Path(folder, "counts.xlsx"), budget)
        report.table(chain(texts, workbooks))


def _texts(path: Path, budget: float) -> Iterator[report.Row]:
    long = _counts(200_000)
    with_decimals = long.assign(count=long["count"] / long["days"])
    with_gaps = long.assign(count=long["count"].astype("Int64").mask(long["days"] == 1))
    total = pd.DataFrame(
        {"name": ["All"], "days": long["days"].sum(), "count": long["count"].sum()}
    )
    for what, table in (
        ("100 rows", _counts(100)),
        ("200,000 rows", long),
        ("200,000 rows with decimals", with_decimals),
        ("200,000 rows with missing values", with_gaps),
        ("200,000 rows and a total", pd.concat([long, total])),
    ):
        table.to_csv(path, index=False, na_rep="NA")
        times = _times(path, partial(pd.read_csv, path), budget)
        yield report.at_most(f"`read_column` against `pandas.read_csv`, {what}", *times, 1.5)


def _workbooks(path: Path, budget: float) -> Iterator[report.Row]:
    for rows in 100, 10_000:
        _counts(rows).to_excel(path, index=False)
        # openpyxl is the default engine; naming it only silences a warning that this will change.
        times = _times(path, partial(pd.read_excel, path, engine="openpyxl"), budget)
        yield report.faster(f"`read_column` against `pandas.read_excel`, {rows:,} rows", *times, 5)


def _counts(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    names = [f"station {row}" for row in range(rows)]
    days = rng.integers(1, 60, rows)
    return pd.DataFrame({"name": names, "days": days, "count": rng.poisson(20, rows)})


def _times(path: Path, other: partial[pd.DataFrame], budget: float) -> tuple[float, float]:
    with redirect_stdout(io.StringIO()):
        ours, theirs = medians(partial(helpers.read_column, path, "count"), other, budget=budget)
    return ours, theirs
