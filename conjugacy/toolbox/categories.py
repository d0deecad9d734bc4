"""The shares of several categories: a Dirichlet prior, with one alpha and one count for each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths import labels, validate
from ..maths.dirichlet import Dirichlet, FutureCounts, checked_names
from ..maths.pairs import DIRICHLET_MULTINOMIAL
from ..views import shares
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from ..views.live import Explorer


def summarize_dirichlet_multinomial(
    alphas: ArrayLike, counts: ArrayLike, *, names: ArrayLike | None = None, mass: float = 0.95
) -> shares.SharesSummary:
    """A table of `.prior` and `.posterior`.

    Each has .parameters, .mean and .rvs(size, rng), and in .marginals the usual summary of each
    share. To compare shares, use the rows of .rvs: the shares are not independent.
    """
    prior, seen, categories = _read(alphas, counts, names)
    return shares.SharesSummary(DIRICHLET_MULTINOMIAL.step(prior, seen), categories, mass)


def plot_dirichlet_multinomial(
    alphas: ArrayLike, counts: ArrayLike, *, names: ArrayLike | None = None, ax: Axes | None = None
) -> None:
    """Draw prior, data and posterior: three shares in the triangle, others as their marginals."""
    draw(shares.scene(*_read(alphas, counts, names)), ax)


def predict_dirichlet_multinomial(
    alphas: ArrayLike, counts: ArrayLike, *, trials: int = 1, names: ArrayLike | None = None
) -> FutureCounts:
    """The counts in `trials` further observations.

    It has .pmf(counts), .mean(), .var(), .cov() and .rvs(size, random_state), and in .marginals
    each count alone, as a frozen SciPy distribution (beta-binomial).
    """
    prior, seen, categories = _read(alphas, counts, names)
    posterior = DIRICHLET_MULTINOMIAL.update(prior, seen)
    return DIRICHLET_MULTINOMIAL.predict(posterior, validate.whole("trials", trials), categories)


def explore_dirichlet_multinomial(
    alphas: ArrayLike = (3, 3, 3),
    counts: ArrayLike | None = None,
    *,
    names: ArrayLike | None = None,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Sliders `alpha_1`, `count_1` and so on. Left out, the counts are 4, 8, 12 and so on."""
    from ..views.explorers.shares import explorer

    if counts is None:
        counts = [4 * (i + 1) for i in range(len(validate.column("alphas", alphas)))]
    return explorer(*_read(alphas, counts, names), show, presets)


def _read(
    alphas: object, counts: object, names: object
) -> tuple[Dirichlet, tuple[float, ...], tuple[str, ...]]:
    """The prior, the counts and the categories' names. pandas Series are paired by label."""
    rows = labels.aligned(alphas=alphas, counts=counts, names=names)
    prior, seen = DIRICHLET_MULTINOMIAL.read(rows.columns["alphas"], rows.columns["counts"])
    return prior, seen, checked_names(rows.names, len(seen))
