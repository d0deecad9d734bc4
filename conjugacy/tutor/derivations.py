"""Judge a derived posterior, for any model with one parameter, against the grid's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
import math
from typing import cast

import numpy as np

from ..maths import grid
from ..maths.families import Family
from ..maths.grid_family import Gridded
from ..maths.grid_functions import GridError, UserFunction
from ..maths.validate import Array
from ..views.grid import answer_over_truth
from ..views.words import percent, to_sd
from . import curves, foreign, near_misses
from .curves import Curve
from .stored import MIME_TYPE, NOT_ATTEMPTED
from .unreadable import Unreadable
from .verdict import Verdict, correct, not_checked, not_yet

LEVELS = np.concatenate([[0.001, 0.005], np.linspace(0.02, 0.98, 25), [0.995, 0.999]])
ONE_SD = np.array([0.1587, 0.5, 0.8413])  # a normal's mean, and one sd to either side
MOST_ROUNDING = 0.25  # by which rounding may change a probability, in an answer that passes


class OwnVerdict(Verdict):
    """On the student's own work. It is no question of the course, so it is not saved as one."""

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        bundle = super()._repr_mimebundle_()
        del bundle[MIME_TYPE]
        return bundle


def judge(
    prior: object, likelihood: object, posterior: object, log_likelihood: object, support: object
) -> Verdict:
    with np.errstate(all="ignore"):
        found = _judge(prior, likelihood, posterior, log_likelihood, support)
    return OwnVerdict(found.status, found.message, found.mistake, found.picture, "Your update")


def _judge(
    prior: object, likelihood: object, posterior: object, log_likelihood: object, support: object
) -> Verdict:
    has_blank = any(part is ... for part in (prior, likelihood, posterior, log_likelihood))
    if has_blank or posterior is None:
        return Verdict(NOT_ATTEMPTED, "Give a prior, a likelihood and your posterior.")
    try:
        belief, function = curves.read_model(prior, likelihood, log_likelihood, support)
    except (TypeError, ValueError) as error:
        return not_checked(str(error))
    try:
        answer = curves.read("posterior", posterior, belief.kernel.support)
        hers = answer.distribution()
    except grid.Improper:
        return not_yet("improper", "Your posterior is improper: the area under it is infinite.")
    except GridError as error:
        return not_checked(str(error))
    except (TypeError, ValueError) as error:
        return not_yet("unreadable", str(error))
    try:
        her_places = hers.ppf(curves.LANDMARKS).tolist()
        truth = grid.normalise("on a grid", belief.kernel, function, also_try=her_places)
    except grid.Improper as error:
        return not_yet("improper", f"No distribution is right here. {error}")
    except GridError as error:
        return not_checked(str(error))

    comparison = Comparison(belief, function, answer, hers, truth)
    verdict = comparison.verdict()
    if verdict.mistake:
        verdict.message += _scipy_trap(posterior) or _loc_for_scale(posterior, verdict)
    return replace(verdict, picture=answer_over_truth(hers, truth.distribution))


def _scipy_trap(posterior: object) -> str:
    """A shifted Gamma can be right. In a wrong answer it is usually SciPy's order of arguments."""
    try:
        if hasattr(posterior, "kwds") and "loc" not in posterior.kwds:
            foreign.recognise(posterior)
    except Unreadable as problem:
        return f" Your posterior {problem.cause}"
    return ""


def _loc_for_scale(posterior: object, verdict: Verdict) -> str:
    """As in stats.invgamma(4, 20) or stats.pareto(6, 5), where the second number is loc."""
    if verdict.mistake != "wrong support" or not hasattr(posterior, "kwds"):
        return ""
    frozen = cast(foreign.Frozen, posterior)
    ends_with_loc = len(frozen.args) == len(foreign.shape_names(frozen)) + 1
    if "scale" in frozen.kwds or not ends_with_loc or math.isinf(frozen.support()[0]):
        return ""
    return (
        f" SciPy's {frozen.dist.name} took your last number as loc, which shifts the curve "
        "sideways. If you meant the scale, write scale= before it."
    )


@dataclass(frozen=True)
class Comparison:
    prior: Curve
    likelihood: UserFunction
    answer: Curve
    hers: Family
    truth: grid.Result

    @property
    def true(self) -> Gridded:
        return self.truth.distribution

    @cached_property
    def places(self) -> Array:
        """Quantiles, of the part of the mass that is not too near to a pole for floats."""
        first, last = self.true.cdf(self.true.axis.to_x(self.true.u[[0, -1]]))
        return self.true.ppf(first + (last - first) * LEVELS)

    @cached_property
    def true_cdf(self) -> Array:
        return self.true.cdf(self.places)

    @property
    def tolerance(self) -> float:
        """Twice the grid's error, since her curve may come from a grid too."""
        return 2 * self.truth.error

    def her_cdf(self, x: Array) -> Array:
        if self.answer.family_cdf:
            return self.answer.family_cdf(x, self.answer.parameters)
        return self.hers.cdf(x)

    @cached_property
    def gap(self) -> float:
        """The largest difference between her probabilities and the true ones."""
        return float(np.abs(self.her_cdf(self.places) - self.true_cdf).max())

    def verdict(self) -> Verdict:
        same = "Your posterior is prior × likelihood, scaled to area 1"
        if self.gap <= self.tolerance:
            return correct(f"{same}: the two curves lie on each other.")
        if math.isnan(self.gap):
            return not_checked(f"The probabilities of {self.answer.name} cannot be computed.")
        if misuse := self._misuse():
            return misuse

        fit = near_misses.fit(self.answer, self.places, self.true_cdf, self.tolerance)
        if fit and fit.is_rounding and self.gap <= MOST_ROUNDING:
            return correct(f"{same}, apart from the rounding of your parameters.")
        verdict = self._wrong_support() or self._misplaced()
        if fit:
            verdict.message += f" {fit.advice}"
        elif self.gap < 0.01:
            verdict.message += " The difference is small. If you rounded, give more digits."
        return verdict

    def _misuse(self) -> Verdict | None:
        """Her curve may be prior × likelihood with one of the two left out, or taken twice."""
        x = self.hers.ppf(LEVELS[2:-2:3])
        start, end = self.prior.kernel.support
        if not np.all((start < x) & (x < end)):
            return None
        hers = curves.log_density_at(self.answer, x)
        prior, likelihood = self.prior.kernel.log_density(x), self.likelihood(x)

        def is_hers(logs: Array) -> bool:
            return bool(np.ptp(hers - logs) < 1e-6)

        if is_hers(prior + likelihood):  # so the fault is in the support
            return None
        if is_hers(prior) and self.hers.support == (start, end):
            return not_yet("not updated", "This is still the prior. Multiply by the likelihood.")
        if is_hers(likelihood):
            message = "This is the likelihood alone, scaled to area 1. Multiply by the prior."
            return not_yet("prior left out", message)
        if is_hers(prior + 2 * likelihood):
            message = "Your posterior is too narrow, because the data have gone in twice."
            return not_yet("updated twice", message)
        return None

    def _wrong_support(self) -> Verdict | None:
        impossible = _outside(self.her_cdf, self.true)
        ruled_out = _outside(self.true.cdf, self.hers)
        if max(impossible, ruled_out) < max(1e-3, self.gap / 10):
            return None
        if impossible > ruled_out:
            fault = f"It puts {percent(impossible)} of its mass on impossible values"
        else:
            fault = f"It rules out values that hold {percent(ruled_out)} of the true mass"
        message = (
            f"Your posterior has the wrong support. {fault}: it runs {_span(self.hers)}, and the "
            f"true one {_span(self.true)}. Ask where both prior and likelihood are above 0."
        )
        return not_yet("wrong support", message)

    def _misplaced(self) -> Verdict:
        """Each fault is weighed by how much it would change a normal curve's probabilities."""
        her_lower, her_median, her_upper = self.hers.ppf(ONE_SD)
        lower, median, upper = self.true.ppf(ONE_SD)
        her_spread, spread = (her_upper - her_lower) / 2, (upper - lower) / 2
        by_shift = 0.4 * abs(her_median - median) / max(spread, her_spread)
        by_width = 0.24 * abs(np.log(her_spread / spread))

        faults = []
        least = max(by_shift, by_width, min(self.gap, 0.3)) / 3
        if by_shift >= least:
            side = "right" if her_median > median else "left"
            medians = [
                to_sd(value, abs(her_median - median) * 10) for value in (her_median, median)
            ]
            text = f"shifted to the {side} (its median is {medians[0]}, not {medians[1]})"
            faults.append((by_shift, "shifted", text))
        if by_width >= least:
            name = "too wide" if her_spread > spread else "too narrow"
            ratio = her_spread / spread
            times = to_sd(ratio, min(10 * abs(ratio - 1), ratio))
            faults.append((by_width, name, f"{name} ({times} times the true width)"))
        if not faults:
            message = "Your posterior has about the right centre and width, but the wrong shape."
            return not_yet("wrong shape", message)
        _, names, texts = zip(*sorted(faults, reverse=True), strict=True)
        return not_yet(names[0], f"Your posterior is {' and '.join(texts)}.")


def _outside(cdf: Callable[[Array], Array], other: Family) -> float:
    """The mass that a cdf puts outside another distribution's support."""
    start, end = other.support
    below = cdf(np.array([start]))[0] if math.isfinite(start) else 0
    above = 1 - cdf(np.array([end]))[0] if math.isfinite(end) else 0
    return float(below + above)


def _span(distribution: Family) -> str:
    ends = (f"{end:.6g}".replace("inf", "∞") for end in distribution.support)
    return "from {} to {}".format(*ends)
