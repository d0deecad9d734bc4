"""Many groups under one fitted prior."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..maths import empirical, validate
from ..maths.families import Beta, Gamma
from ..views import groups
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from ..views.live import Explorer


def fit_beta_binomial(n: ArrayLike, k: ArrayLike, *, names: Any = None) -> groups.Fit:
    """Fit a Beta prior to groups with k successes in n trials each, by marginal maximum likelihood.

    The result has `.parameters` (None if the groups show no spread) and `.estimates` (one a group).
    """
    return groups.Fit(empirical.fit(Beta, validate.grouped_trials(n, k)), names)


def fit_gamma_poisson(
    counts: ArrayLike, *, exposure: ArrayLike | None = None, names: Any = None
) -> groups.Fit:
    """Fit a Gamma prior to groups with one count each; the result is like that of `fit_beta_binomial`."""
    return groups.Fit(empirical.fit(Gamma, validate.counts(counts, exposure)), names)


def plot_shrinkage(fit: groups.Fit, *, x_label: str | None = None, ax: Axes | None = None) -> None:
    """Draw each group's raw value, shrunk estimate and interval; of many groups, 25 across the ranking."""
    draw(groups.scene(groups.checked(fit), 25, x_label=x_label), ax)


def explore_shrinkage(fit: groups.Fit | None = None) -> Explorer:
    """Sliders for the prior that the groups of a fit share; without a fit, simulated groups."""
    from ..views.explorers import shrinkage

    return shrinkage.explorer(fit)
