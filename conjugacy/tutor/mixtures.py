"""Judges for the evidence of a Beta, and for the update of a mixture of Betas."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from ..maths.families import Beta
from ..maths.mixture import BetaMixture
from ..maths.pairs import BETA_BINOMIAL, BETA_MIXTURE
from ..maths.validate import Array
from .comparing import Slip, compare, compare_probability
from .evidence import binomial, marginal
from .precision import Step, rounding_slack
from .verdict import Verdict


def predictive_probability(
    belief: Beta,
    probability: float,
    n: int,
    k: int,
    extra: Sequence[Slip] = (),
    reread: str = "Use the beta-binomial distribution for this number of trials.",
) -> Verdict:
    """The probability that `belief` gives to k successes in n trials that are still to come."""
    slips = [
        *extra,
        Slip(
            "mean plugged in",
            binomial(belief.mean, n, k),
            "That is a binomial at the mean, as if π were known. Average over all values of π.",
        ),
        Slip(
            "updated once too often",
            marginal(BETA_BINOMIAL.update(belief, k, n), n, k),
            "You have updated with the very trials that you are to predict.",
        ),
        Slip(
            "binomial coefficient left out",
            marginal(belief, n, k) / special.binom(n, k),
            "That is the probability of one order of the outcomes. Count all the orders.",
        ),
    ]
    reason = f"That is the likelihood, averaged over {belief}."
    right = marginal(belief, n, k)
    return compare_probability(probability, right, slips, reason=reason, reread=reread)


def _normalised(values: Array) -> Array:
    return values / values.sum()


def _weights_by_hand(prior: BetaMixture, evidences: Array, step: Step) -> Array:
    weighted = zip(prior.weights, evidences, strict=True)
    products = [step(weight * step(evidence)) for weight, evidence in weighted]
    return np.array(products) / step(sum(products))


def mixture_weights(
    prior: BetaMixture, weights: Array, n: int, k: int, extra: Sequence[Slip] = ()
) -> Verdict:
    """The posterior weights after k successes in n trials."""
    posterior = BETA_MIXTURE.update(prior, k, n)
    before, right = np.array(prior.weights), np.array(posterior.weights)
    evidences = np.exp(BETA_MIXTURE.log_evidence(prior, k, n))
    at_means = [binomial(part.mean, n, k) for part in prior.components]
    from_posteriors = np.exp(BETA_MIXTURE.log_evidence(posterior, k, n))
    kernel_areas = [special.betaln(*part.parameters) for part in posterior.components]
    slips = [
        *extra,
        Slip(
            "weights not updated",
            before,
            "These are still the prior weights. A component that predicted the data better "
            "must gain weight.",
        ),
        Slip(
            "not normalised",
            before * evidences,
            "These are the right products, but weights add up to 1. Divide by their sum.",
        ),
        Slip(
            "prior weights left out",
            _normalised(evidences),
            "That uses the evidence alone. Multiply each evidence by its prior weight.",
        ),
        Slip(
            "evidence from the posterior",
            _normalised(before * from_posteriors),
            "The evidence is what a component predicted before the data. Use the prior Betas.",
        ),
        Slip(
            "prior's constant left out",
            special.softmax(np.log(before) + kernel_areas),
            "Each evidence has its prior's own Beta function as its denominator. These constants "
            "differ between the components, so they do not cancel.",
        ),
        Slip("swapped", np.flip(right), "The weights are in the wrong order."),
    ]
    if np.ptp(at_means) > 0:  # with equal means, this mistake would leave the weights as they were
        why = "You took the likelihood at each component's mean. Average it over the component."
        slips.append(Slip("mean plugged in", _normalised(before * at_means), why))
    reason = "This is Bayes' rule, with the components as the hypotheses."
    reread = "Multiply each prior weight by that component's evidence, and divide by the sum."
    slack = rounding_slack(lambda step: _weights_by_hand(prior, evidences, step))
    names = [f"weight {place + 1}" for place in range(len(right))]
    return compare(weights, right, slips, reason=reason, reread=reread, slack=slack, names=names)


def slack_of_mean(prior: BetaMixture, n: int, k: int) -> float:
    """How far the posterior mean can drift when it is worked out by hand."""
    means = [part.mean for part in BETA_MIXTURE.update(prior, k, n).components]
    evidences = np.exp(BETA_MIXTURE.log_evidence(prior, k, n))

    def by_hand(step: Step) -> float:
        weighted = zip(_weights_by_hand(prior, evidences, step), means, strict=True)
        return sum(step(step(weight) * step(part_mean)) for weight, part_mean in weighted)

    return rounding_slack(by_hand).item()


def mixture_mean(prior: BetaMixture, mean: float, n: int, k: int) -> Verdict:
    """The posterior mean after k successes in n trials."""
    posterior = BETA_MIXTURE.update(prior, k, n)
    means = np.array([part.mean for part in posterior.components])
    averaged = Beta(*np.dot(posterior.weights, posterior.parameters))
    slips = [
        Slip(
            "weights not updated",
            np.dot(prior.weights, means),
            "You updated the Betas, but kept the prior weights. Use the posterior weights.",
        ),
        Slip(
            "components not updated",
            BetaMixture(posterior.weights, prior.components).mean,
            "You used the means of the prior Betas. Update each Beta too.",
        ),
        Slip(
            "parameters averaged",
            averaged.mean,
            "You averaged the parameters. A mixture is not one Beta: average the means.",
        ),
        Slip("weights left out", means.mean(), "Each mean counts as much as its weight."),
        Slip(
            "one component",
            means[np.argmax(posterior.weights)],
            "That is the mean of the heaviest component alone. Every component counts.",
        ),
    ]
    reason = "The mean of a mixture is the weighted mean of its components' means."
    reread = "Update each Beta, take its mean, and weigh these by the posterior weights."
    slack = slack_of_mean(prior, n, k)
    return compare_probability(
        mean, posterior.mean, slips, reason=reason, reread=reread, slack=slack
    )
