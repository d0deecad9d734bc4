"""Any model with one continuous parameter, conjugate or not, by brute force.

A prior or posterior is a distribution of PreliZ or SciPy, or a summary's `.prior` or `.posterior`.
It may also be a function that gives the density up to a constant; such a prior needs `support`.
A likelihood is a function that takes one value of the parameter, and gives one number.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..maths import grid, validate
from ..maths.families import Family, Range
from ..maths.grid_functions import GridError
from ..tutor import curves, derivations
from ..tutor.verdict import Verdict
from ..views.grid import GridSummary, fits_in_floats, scene
from . import draw

if TYPE_CHECKING:
    from matplotlib.axes import Axes

type Likelihood = Callable[[float], float]


def update_on_grid(
    prior: object,
    likelihood: Likelihood | None = None,
    *,
    log_likelihood: Likelihood | None = None,
    support: Range | None = None,
    mass: float = 0.95,
    ax: Axes | None = None,
) -> GridSummary:
    """Draw prior and posterior, and give their table, with `.prior` and `.posterior`.

        update_on_grid(pz.LogNormal(0, 1), lambda lam: lam**7 * np.exp(-3 * lam))

    The likelihood may leave out constants. With many data it underflows: then give
    `log_likelihood`. `.log_evidence` is the logarithm of the area under prior × likelihood, or
    None if the prior is a function.
    """
    validate.proportion("mass", mass)
    belief, function = curves.read_model(prior, likelihood, log_likelihood, support)
    result = grid.normalise("on a grid", belief.kernel, function)
    if not fits_in_floats(result.distribution):
        raise GridError("The posterior is all but improper: it has mass beyond 1e150.")
    before = _if_it_can_be_shown(belief)
    log_evidence = result.log_area if belief.family_cdf else None
    summary = GridSummary(before, result.distribution, log_evidence, mass)
    draw(scene(before, result.distribution), ax)
    return summary


def _if_it_can_be_shown(prior: curves.Curve) -> Family | None:
    try:
        distribution = prior.distribution()
    except GridError:
        return None
    return distribution if fits_in_floats(distribution) else None


def check_update(
    prior: object,
    likelihood: Likelihood | None = None,
    posterior: object = None,
    *,
    log_likelihood: Likelihood | None = None,
    support: Range | None = None,
) -> Verdict:
    """Judge a posterior that you derived, and draw it over the true one.

        check_update(pz.Beta(2, 2), lambda p: p**3 * (1 - p) ** 7, pz.Beta(5, 9))

    The result has `.status`, `.message` and `.mistake`. It takes your prior and likelihood on
    trust. Where they cannot be used, the status is "not checked", and the message says why.
    """
    verdict = derivations.judge(prior, likelihood, posterior, log_likelihood, support)
    verdict.show()
    return verdict
