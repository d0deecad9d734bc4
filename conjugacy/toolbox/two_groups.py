"""Which of two independent unknowns is the larger, and by how much."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths import validate
from ..maths.families import Beta, Family
from ..tutor import curves, foreign
from ..tutor.unreadable import Unreadable
from ..views import comparisons
from ..views.comparisons import Comparison
from ..views.shares import Share
from ..views.summaries import Description
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ..views.live import Explorer


def compare_posteriors(
    a: object, b: object, *, mass: float = 0.95, names: tuple[str, str] = ("A", "B")
) -> Comparison:
    """A table of two independent unknowns and their difference, found by integration.

    `a` and `b` are summaries, their `.prior` or `.posterior`, or continuous distributions of
    PreliZ or SciPy. `.probability` is P(a > b), and `.difference` has the fields and functions of
    a summary's posterior, for a − b.
    """
    return Comparison(*_independent(a, b), validate.two_names(names), mass)


def plot_comparison(
    a: object, b: object, *, names: tuple[str, str] = ("A", "B"), ax: Axes | None = None
) -> None:
    """Draw the density of a − b, with P(a > b) shaded. It takes what `compare_posteriors` takes."""
    draw(comparisons.plotted(*_independent(a, b), validate.two_names(names)), ax)


def explore_comparison(
    alpha: float = 1,
    beta: float = 1,
    n_a: int = 40,
    k_a: int = 26,
    n_b: int = 40,
    k_b: int = 20,
    *,
    names: tuple[str, str] = ("A", "B"),
    presets: object = None,
) -> Explorer:
    """Sliders for k successes in n trials in each of two groups, with the same Beta prior."""
    from ..views.explorers import comparison

    start: dict[str, float] = {}
    for group, n, k in (("a", n_a, k_a), ("b", n_b, k_b)):
        trials = validate.whole(f"n_{group}", n)
        start[f"n_{group}"] = trials
        start[f"k_{group}"] = validate.whole(f"k_{group}", k, most=trials)
    return comparison.explorer(Beta.checked(alpha, beta), start, validate.two_names(names), presets)


def _independent(a: object, b: object) -> tuple[Family, Family]:
    if isinstance(a, Share) and isinstance(b, Share) and a.whole is b.whole:
        raise ValueError(
            "a and b are shares of one Dirichlet, so they are not independent. Compare two columns "
            "of its joint draws: draws = summary.posterior.rvs(100_000)."
        )
    return _family("a", a), _family("b", b)


def _family(name: str, given: object) -> Family:
    belief = getattr(given, "posterior", given)
    if isinstance(belief, Description):
        return belief.distribution
    if isinstance(belief, Family):
        return belief

    try:
        found = foreign.recognise(belief)
    except Unreadable as problem:
        raise ValueError(f"{name} {problem.cause}") from None
    if found is None:
        raise TypeError(
            f"{name} must be the distribution of one unknown, such as pz.Beta(3, 5), a summary, or "
            f"one part of a summary like .posterior.mu, but got a {type(given).__name__}."
        )
    if found.family in curves.OURS:
        return curves.OURS[found.family](*found.parameters)
    return curves.read(f"distribution {name}", belief).distribution()
