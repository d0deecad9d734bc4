"""Judges for predictions of data that are still to come."""

from collections.abc import Sequence
import math

from ..maths.families import Beta, Gamma, Normal
from .comparing import Slip, compare, compare_probability
from .evidence import binomial, marginal, no_coefficient
from .precision import Step, rounding_slack
from .verdict import Verdict

AVERAGED = "The prediction averages over every value that you find plausible."
NOT_UPDATED = "That is the prediction from the prior. Update it with the data first."


def chance_of_nothing(rate: Gamma, size: float) -> float:
    """Of no event in this exposure, which is also that of a wait longer than this."""
    return float((rate.rate / (rate.rate + size)) ** rate.shape)


def successes(prior: Beta, posterior: Beta, k: int, trials: int, probability: float) -> Verdict:
    """The probability of exactly k successes in further trials."""
    right = marginal(posterior, trials, k)
    orders = math.comb(trials, k)
    plugged = binomial(posterior.mean, trials, k)
    known = f"That is a binomial at the posterior mean, as if the share were known. {AVERAGED}"
    slips = [
        Slip("mean plugged in", plugged, known),
        Slip("not updated", marginal(prior, trials, k), NOT_UPDATED),
    ]
    if orders > 1:
        slips.append(no_coefficient(right, trials, k))

    def by_hand(step: Step) -> float:
        tops = [posterior.alpha + i for i in range(k)]
        tops += [posterior.beta + i for i in range(trials - k)]
        factors = [step(top / (posterior.concentration + i)) for i, top in enumerate(tops)]
        return orders * step(math.prod(factors))

    return compare_probability(
        probability,
        right,
        slips,
        reason="Each trial teaches you about the share, so the trials are not independent for you.",
        reread="Multiply one factor for each trial, and update the posterior after each of them.",
        slack=rounding_slack(by_hand),
    )


def nothing_in(
    prior: Gamma, posterior: Gamma, size: float, probability: float, extra: Sequence[Slip] = ()
) -> Verdict:
    """The probability of no event in a further exposure or time."""
    known = f"That uses the posterior mean, as if the rate were known. {AVERAGED}"
    slips = [
        Slip("mean plugged in", math.exp(-posterior.mean * size), known),
        Slip("not updated", chance_of_nothing(prior, size), NOT_UPDATED),
        *extra,
    ]
    if size != 1:
        why = f"That holds for one unit, and the question is about {size:g}."
        slips.append(Slip("exposure ignored", chance_of_nothing(posterior, 1), why))
    ratio = posterior.rate / (posterior.rate + size)
    return compare_probability(
        probability,
        chance_of_nothing(posterior, size),
        slips,
        reason="It is the chance of no event at a known rate, averaged over the posterior.",
        reread="Average exp(−λt) over the posterior of the rate λ, for the t of the question.",
        slack=rounding_slack(lambda step: step(ratio) ** posterior.shape),
    )


def count_variance(rate: Gamma, variance: float) -> Verdict:
    """The variance of the count in one further unit."""
    right = rate.mean + rate.var
    noise_alone = "That is the Poisson scatter alone, as if the rate were known."
    doubt_alone = "That is the doubt about the rate. A count also scatters around its rate."
    slips = [
        Slip("mean plugged in", rate.mean, noise_alone),
        Slip("rate for count", rate.var, doubt_alone),
        Slip("sd for variance", right**0.5, "That is the sd. The question asks for the variance."),
    ]
    return compare(
        variance,
        right,
        slips,
        reason="The Poisson scatter and the doubt about the rate add up.",
        reread="Use Var[y] = E[λ] + Var[λ], with the posterior of λ.",
        slack=rounding_slack(lambda step: step(rate.mean) + step(rate.var)),
    )


def reading_sd(posterior: Normal, sigma: float, sd: float, extra: Sequence[Slip] = ()) -> Verdict:
    """The sd of one further reading, whose own error has the sd sigma."""
    right = math.hypot(posterior.sd, sigma)
    doubt_alone = "That is the doubt about μ. A reading adds its own error."
    error_alone = "That is a reading's error alone, as if μ were known."
    added = "Independent errors add their variances, not their sds."
    slips = [
        Slip("mean for reading", posterior.sd, doubt_alone),
        Slip("mean plugged in", sigma, error_alone),
        Slip("sds added", posterior.sd + sigma, added),
        Slip("variance for sd", right**2, "That is the variance. Take its square root."),
        *extra,
    ]
    return compare(
        sd,
        right,
        slips,
        reason="No amount of data takes this below the σ of one reading.",
        reread="The next reading is μ plus an independent error.",
        slack=rounding_slack(lambda step: step(step(posterior.sd) ** 2 + sigma**2) ** 0.5),
    )
