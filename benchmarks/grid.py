"""`update_on_grid` with its figure, and `check_update` with its verdict, on five models."""

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
import io
import math
from typing import TypedDict

import helpers
import matplotlib.pyplot as plt
import numpy as np
import preliz as pz
from scipy import stats

from . import report
from .timing import medians

LIMIT = 0.05
COUNTS = np.array([3, 0, 2, 5, 1, 2, 4])


class Model(TypedDict, total=False):
    likelihood: Callable[[float], float]
    log_likelihood: Callable[[float], float]


# For each model: its prior, its likelihood, and a posterior that is a little off, the slower case.
MODELS = {
    "a kernel": (pz.Beta(2, 2), Model(likelihood=lambda p: p**3 * (1 - p) ** 7), pz.Beta(5, 10)),
    "SciPy, one value at a time": (
        stats.gamma(2),
        Model(likelihood=lambda lam: np.prod(stats.poisson.pmf(COUNTS, lam))),
        stats.gamma(19, scale=1 / 9),
    ),
    "a moving support": (
        pz.Pareto(2, 5),
        Model(likelihood=lambda limit: limit**-4 if limit >= 7.4 else 0),
        pz.Pareto(7, 7.4),
    ),
    "a billion trials": (
        pz.Beta(2, 2),
        Model(log_likelihood=lambda p: 3e8 * math.log(p) + 7e8 * math.log1p(-p)),
        pz.Beta(3e8, 7.001e8),
    ),
    "a heavy tail": (
        pz.InverseGamma(1, 2),
        Model(likelihood=lambda var: var**-1.5 * math.exp(-4 / var)),
        pz.InverseGamma(4, 6),
    ),
}


def run(quick: bool) -> None:
    report.table(row for name in MODELS for row in _rows(name, budget=0 if quick else 1))


def _rows(name: str, budget: float) -> Iterator[report.Row]:
    prior, model, posterior = MODELS[name]

    def update() -> None:
        helpers.update_on_grid(prior, **model)._repr_html_()
        plt.close()

    def check() -> None:
        with redirect_stdout(io.StringIO()):
            helpers.check_update(prior, posterior=posterior, **model).html()

    updating, checking = medians(update, check, budget=budget)
    yield report.within(f"`update_on_grid`, {name}", updating, LIMIT)
    yield report.within(f"`check_update`, {name}", checking, LIMIT)
