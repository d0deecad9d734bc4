"""Judges for marginal likelihoods, Bayes factors and the probability of a hypothesis."""

from collections.abc import Iterable

import numpy as np
from scipy import special

from ..maths import numerics
from ..maths.families import Beta, Family
from ..maths.pairs import BETA_BINOMIAL
from .comparing import Slip, compare, compare_probability
from .precision import Step, rounding_slack
from .verdict import Verdict


def odds(probability: float) -> float:
    return probability / (1 - probability)


def binomial(pi: float, n: int, k: int) -> float:
    """The probability of k successes in n trials, for a known π."""
    return float(BETA_BINOMIAL.likelihood(k, n).pdf(pi) / (n + 1))


def marginal(belief: Beta, n: int, k: int) -> float:
    """The same, averaged over a Beta for π. With a posterior, this is a prediction."""
    return float(np.exp(numerics.log_beta_binomial(k, n, belief.alpha, belief.beta)))


def point_factor(prior: Family, posterior: Family, point: float) -> float:
    """The Bayes factor for θ = point, against a θ with this prior: Savage and Dickey's ratio."""
    return float(np.exp(posterior.logpdf(point) - prior.logpdf(point)))


def no_coefficient(probability: float, n: int, k: int) -> Slip:
    why = "That is the probability of one particular order. Multiply by the number of orders."
    return Slip("coefficient left out", probability / special.binom(n, k), why)


def probability_at_point(probability: float, pi: float, n: int, k: int) -> Verdict:
    right = binomial(pi, n, k)
    slips = [
        no_coefficient(right, n, k),
        Slip(
            "tail for probability",
            special.bdtr(k, n, pi),
            "That includes every smaller count. Use only the count that was observed.",
        ),
    ]
    return compare_probability(
        probability,
        right,
        slips,
        reason="A point hypothesis predicts a binomial count.",
        reread="Under the point hypothesis, take the binomial probability of the observed count.",
    )


def marginal_likelihood(probability: float, prior: Beta, n: int, k: int) -> Verdict:
    right = marginal(prior, n, k)
    slips = [
        no_coefficient(right, n, k),
        Slip(
            "data used twice",
            marginal(BETA_BINOMIAL.update(prior, k, n), n, k),
            "You have averaged over the posterior, which has seen these data. Use the prior.",
        ),
        Slip(
            "mean plugged in",
            binomial(prior.mean, n, k),
            "That is a binomial at the prior's mean. Average over the whole prior instead.",
        ),
    ]
    if n:
        why = "That is the likelihood at its best value, k/n. Average it over the prior instead."
        slips.append(Slip("best for average", binomial(k / n, n, k), why))
    return compare_probability(
        probability,
        right,
        slips,
        reason="A hypothesis with a Beta prior predicts a beta-binomial count.",
        reread="Under the Beta prior, take the beta-binomial probability of the observed count.",
    )


def factor_for_point(
    prior: Family, posterior: Family, factor: float, point: float, extra: Iterable[Slip] = ()
) -> Verdict:
    """The Bayes factor in favour of θ = point."""
    right = point_factor(prior, posterior, point)
    slips = [
        *extra,
        Slip(
            "upside down",
            1 / right,
            "That is the factor against the point hypothesis. Put the point hypothesis on top.",
        ),
        Slip(
            "probability for the factor",
            right / (1 + right),
            "That is a posterior probability. The Bayes factor is a ratio of two likelihoods.",
        ),
    ]
    better = "the point hypothesis" if right > 1 else "the other hypothesis"
    return compare(
        factor,
        right,
        slips,
        reason=f"Of the two, {better} predicted these data better.",
        reread="Divide the data's probability under the point by that under the other hypothesis.",
        slack=0.01 * right,  # two probabilities to three digits may each be off by half a per cent
    )


def odds_of(probability: float, answer: float) -> Verdict:
    right = odds(probability)
    slips = [
        Slip(
            "probabilities for odds",
            probability,
            "That is the probability. Divide it by the probability of the opposite.",
        ),
        Slip("upside down", 1 / right, "Those are the odds against. Put the hypothesis on top."),
    ]
    reason = f"The hypothesis is {'more' if right > 1 else 'less'} probable than its opposite."
    reread = "Check which distribution you need. A probability p has the odds p/(1 − p)."
    return compare(answer, right, slips, reason=reason, reread=reread)


def factor_for_range(before: float, after: float, factor: float) -> Verdict:
    """The Bayes factor for a hypothesis whose probability went from `before` to `after`."""
    right = odds(after) / odds(before)
    slips = [
        Slip(
            "posterior odds for the factor",
            odds(after),
            "Those are the posterior odds, which include what was believed before. "
            "Divide by the prior odds.",
        ),
        Slip(
            "probabilities for odds",
            after / before,
            "That is a ratio of probabilities. Turn each into odds, p/(1 − p), first.",
        ),
        Slip(
            "upside down",
            1 / right,
            "That is the factor against the hypothesis. Put the posterior odds on top.",
        ),
    ]

    def by_hand(step: Step) -> float:
        return step(odds(step(after))) / step(odds(step(before)))

    return compare(
        factor,
        right,
        slips,
        reason=f"The data took the odds from {odds(before):.3g} to {odds(after):.3g}.",
        reread="The Bayes factor is the posterior odds over the prior odds.",
        slack=rounding_slack(by_hand),
    )


def probability_after(before: float, factor: float, probability: float) -> Verdict:
    """The posterior probability of a hypothesis, from its prior probability and Bayes factor."""
    odds_after = factor * odds(before)
    slips = [
        Slip(
            "odds for probability",
            odds_after,
            "Those are the posterior odds. Odds of x mean the probability x/(1 + x).",
        ),
        Slip(
            "prior left out",
            factor / (1 + factor),
            "That would be right for prior odds of 1. Multiply the factor by the prior odds first.",
        ),
        Slip(
            "probabilities for odds",
            factor * before,
            "You have multiplied the probability by the factor. The factor multiplies the odds.",
        ),
        Slip(
            "probabilities for odds",
            factor * before / (1 + factor * before),
            "You have taken the prior probability for the prior odds. Its odds are p/(1 − p).",
        ),
    ]

    def by_hand(step: Step) -> float:
        written = step(step(factor) * step(odds(before)))
        return written / (1 + written)

    return compare_probability(
        probability,
        odds_after / (1 + odds_after),
        slips,
        reason=f"The data took the odds from {odds(before):.3g} to {odds_after:.3g}.",
        reread="Turn the prior probability into odds, multiply by the factor, and turn it back.",
        slack=rounding_slack(by_hand),
    )
