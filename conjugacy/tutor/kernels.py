"""Judges for a posterior that is read off a kernel, in a model that the student has not seen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
import math

import numpy as np
from numpy.typing import ArrayLike

from ..maths.families import Gamma
from ..maths.pairs import GAMMA_EXPONENTIAL, PARETO_UNIFORM
from ..maths.pareto import Pareto
from . import updating
from .comparing import Slip, compare
from .precision import Step, rounding_slack
from .verdict import Verdict


def _added_by_hand(terms: Sequence[float], step: Step) -> float:
    return step(sum(map(step, terms)))


def gamma_from_kernel(
    prior: Gamma,
    posterior: Gamma,
    powers: Sequence[float],
    coefficients: Sequence[float],
    extra: Sequence[Slip] = (),
) -> Verdict:
    """Each observation brings a factor θ^power · exp(−coefficient · θ). A prior may be improper."""
    power, coefficient, n = sum(powers), sum(coefficients), len(powers)

    def after(power: float, coefficient: float) -> Gamma:
        return GAMMA_EXPONENTIAL.update(prior, power, coefficient)

    right = after(power, coefficient)
    slips = [
        *extra,
        Slip(
            "exponents swapped",
            after(coefficient, power),
            "The power of θ goes to the shape, and the factor of −θ to the rate parameter.",
        ),
        Slip(
            "exponent as shape",
            Gamma(right.shape - 1, right.rate),
            "Your shape is the power of θ. A Gamma's shape is one more than that power.",
        ),
        Slip(
            "mean for sum",
            after(power, coefficient / n),
            "The exponents add up when you multiply, so you need their sum and not their mean.",
        ),
        Slip(
            "factors lost",
            after(power / n, coefficient),
            "Every observation brings its own power of θ, and none of them is a constant.",
        ),
        *updating.gamma_misreadings(right),
    ]
    if power != n:
        why = "Your shape has grown by 1 for each observation. Look at the power of θ in f(y | θ)."
        slips.append(Slip("n for the power", after(n, coefficient), why))
    if prior.rate:
        slips += updating.misuses(GAMMA_EXPONENTIAL, prior, power, coefficient)
    return compare(
        posterior,
        right,
        slips,
        reason="Prior times likelihood is a power of θ times an exponential: a Gamma's kernel.",
        reread="Multiply one factor for each observation by the prior, and collect the exponents.",
        slack=rounding_slack(lambda step: after(power, _added_by_hand(coefficients, step))),
    )


def information(
    answer: ArrayLike, right: ArrayLike, extra: Sequence[Slip], *, reason: str, exact: bool = False
) -> Verdict:
    """The Fisher information of one observation, at one or more values of the parameter."""
    negative = "Information is positive: it is minus the second derivative's mean."
    root = "That is √I, which is the prior. Give I itself."
    slips = [Slip("sign", np.negative(right), negative), Slip("root taken", np.sqrt(right), root)]
    reread = "Take the log, differentiate twice, take the mean over y, and change the sign."
    return compare(answer, right, [*slips, *extra], reason=reason, reread=reread, exact=exact)


def information_of_kernel(power: float, theta: float, answer: float) -> Verdict:
    """For the kernel θ^power · exp(−θT), in which T depends on the observation alone."""
    right = power / theta**2
    slips = [
        Slip("first derivative", power / theta, "Differentiate twice, and not only once."),
        Slip("upside down", 1 / right, "That is one over the information."),
    ]
    reason = "The term that holds y is linear in θ, so it leaves no trace in the second derivative."
    return information(answer, right, slips, reason=reason)


def information_of_run(successes: int, pi: float, answer: float) -> Verdict:
    """For the number of failures, or of tries, until there have been so many successes."""
    slips = [
        Slip(
            "one trial for a run",
            1 / (pi * (1 - pi)),
            "That is the information of a single try. One observation is a whole run of tries.",
        ),
        Slip(
            "failures left out",
            successes / pi**2,
            "The failures bring information too. Keep the term with ln(1 − π).",
        ),
    ]
    reason = "It is the information of one try, times the mean number of tries."
    return information(answer, successes / (pi**2 * (1 - pi)), slips, reason=reason)


def wrong_limits(prior: Pareto, values: Sequence[float]) -> list[tuple[str, Pareto, str]]:
    """For data that are uniform up to θ: each mistake's name, its posterior, and what to say."""
    right = PARETO_UNIFORM.update(prior, len(values), max(values))
    added = "Nothing is added to b. Ask where both the prior and the likelihood are above 0."
    return [
        ("not updated", prior, "This still follows the prior. Multiply by the likelihood."),
        (
            "support not moved",
            replace(right, minimum=prior.minimum),
            "Your posterior allows values of θ that are smaller than one of the observations.",
        ),
        (
            "exponent as shape",
            replace(right, shape=right.shape + 1),
            "A Pareto's kernel has the power −(a + 1). You have given a + 1 in place of a.",
        ),
        ("added to the minimum", replace(right, minimum=prior.minimum + sum(values)), added),
        ("added to the minimum", replace(right, minimum=prior.minimum + max(values)), added),
    ]


def about_a_limit(
    prior: Pareto, values: Sequence[float], answer: float, summary: Callable[[Pareto], float]
) -> Verdict:
    """One number that `summary` takes from the posterior of an upper limit."""
    right = summary(PARETO_UNIFORM.update(prior, len(values), max(values)))
    slips = [
        Slip(name, summary(wrong), why)
        for name, wrong, why in wrong_limits(prior, values)
        if not math.isclose(summary(wrong), right)
    ]
    reason = "The shape grows by n, and the largest observation moves the support if it is above b."
    reread = "Collect the powers of θ, and then find where the product is not 0."
    return compare(answer, right, slips, reason=reason, reread=reread)
