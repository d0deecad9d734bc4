"""Many groups under one fitted prior."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..maths import empirical, validate
from ..maths.pairs import BETA_BINOMIAL, GAMMA_POISSON
from ..views import groups, shrinkage
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from ..views.live import Explorer

type Labels = Iterable[object] | None


def fit_beta_binomial(
    n: ArrayLike, k: ArrayLike, *, names: Labels = None, by: Labels = None
) -> groups.Fit:
    """Fit a Beta prior to groups with k successes in n trials, by marginal maximum likelihood.

    One number for `n` holds for every row. `by` has a label for each row, and adds up the rows
    with the same label. The result has `.differ` (by more than chance, at the 5% level),
    `.parameters` (None if the groups show no spread), `.estimates` and `.to_frame()`.

    Examples
    --------
    >>> fit_beta_binomial(n=[10, 40, 25], k=[9, 8, 12], names=["Ada", "Ben", "Cem"])
    >>> fit_beta_binomial(n=1, k=[True, False, True, True], by=["A", "B", "A", "B"])
    """
    data = validate.grouped_trials(n, k, names=names, by=by)
    return groups.Fit(empirical.fit(BETA_BINOMIAL, data))


def fit_gamma_poisson(
    counts: ArrayLike, *, exposure: ArrayLike | None = None, names: Labels = None, by: Labels = None
) -> groups.Fit:
    """Fit a Gamma prior to groups with one count each. The rest is as in `fit_beta_binomial`."""
    data = validate.counts(counts, exposure, names=names, by=by)
    return groups.Fit(empirical.fit(GAMMA_POISSON, data))


def plot_shrinkage(fit: groups.Fit, *, x_label: str | None = None, ax: Axes | None = None) -> None:
    """Draw each group's raw value, shrunk estimate and interval; of many, 25 across the ranking."""
    draw(shrinkage.fitted(groups.checked(fit), 25, x_label), ax)


def explore_shrinkage(fit: groups.Fit | None = None) -> Explorer:
    """Sliders for the prior that the groups of a fit share; without a fit, simulated groups."""
    from ..views.explorers.shrinkage import explorer

    return explorer(fit)
