"""Judges for Bayes' rule with a few hypotheses."""

from collections.abc import Sequence

from ..maths.validate import Array
from .comparing import Slip, compare, compare_probability
from .precision import Step, rounding_slack
from .verdict import Verdict

FROM_PRODUCTS = 0.005  # the share by which a sum of products, each rounded to three digits, drifts


def scaled(weights: Array) -> Array:
    return weights / weights.sum()


def after_positive(prior: float, sensitivity: float, false_positive: float) -> float:
    true = prior * sensitivity
    false = (1 - prior) * false_positive
    return true / (true + false)


def _by_hand(step: Step, prior: float, sensitivity: float, false_positive: float) -> float:
    true, false = step(prior * sensitivity), step((1 - prior) * false_positive)
    return true / step(true + false)


def _rule_slips(prior: float, sensitivity: float, false_positive: float) -> list[Slip]:
    true = prior * sensitivity
    false = (1 - prior) * false_positive
    reverse = "That is P(positive | condition). The question asks for P(condition | positive)."
    joint = "That is the numerator alone. Divide it by the probability of a positive test."
    odds = "You divided by the false positives only. The denominator counts all positive tests."
    equal = "That treats the condition as equally likely to be present or absent. Use the prior."
    return [
        Slip("likelihood for posterior", sensitivity, reverse),
        Slip("denominator left out", true, joint),
        Slip("odds for probability", true / false, odds),
        Slip("prior left out", after_positive(0.5, sensitivity, false_positive), equal),
    ]


def one_test(
    prior: float, sensitivity: float, false_positive: float, probability: float
) -> Verdict:
    return compare_probability(
        probability,
        after_positive(prior, sensitivity, false_positive),
        _rule_slips(prior, sensitivity, false_positive),
        reason="It is the share of true positives among all the positives.",
        reread="Divide the true positives by all the positives.",
        slack=rounding_slack(lambda step: _by_hand(step, prior, sensitivity, false_positive)),
    )


def two_tests(
    prior: float, sensitivity: float, false_positive: float, probability: float
) -> Verdict:
    first = after_positive(prior, sensitivity, false_positive)
    again = "That is the result after one test. It is the prior for the second."
    either = "That is the chance for one or both of two separate cases. Here, one is tested twice."
    true = first * sensitivity
    old_false = (1 - prior) * false_positive
    half = "The prior of the condition has changed, so that of its absence changes too."
    old = "That is the denominator of the first test. Work it out again, with the new prior."
    slips = [
        Slip("not updated", first, again),
        Slip("P(not H) not updated", true / (true + old_false), half),
        Slip("denominator not updated", true / (prior * sensitivity + old_false), old),
        Slip("posteriors combined", 1 - (1 - first) ** 2, either),
        *_rule_slips(first, sensitivity, false_positive),
    ]

    def by_hand(step: Step) -> float:
        before = step(_by_hand(step, prior, sensitivity, false_positive))
        return _by_hand(step, before, sensitivity, false_positive)

    return compare_probability(
        probability,
        after_positive(first, sensitivity, false_positive),
        slips,
        reason="The posterior after the first test has become the prior for the second.",
        reread="Use Bayes' rule, with the probability after one test as the prior.",
        slack=rounding_slack(by_hand),
    )


def marginal(prior: Array, likelihood: Array, answer: float, extra: Sequence[Slip] = ()) -> Verdict:
    """The probability of the data: the denominator of Bayes' rule."""
    right = float(prior @ likelihood)
    unweighted = "That adds the likelihoods alone. Multiply each by its prior first."
    equal = "That treats the hypotheses as equally probable. Look at the prior again."
    slips = [
        Slip("prior left out", likelihood.sum(), unweighted),
        Slip("equal priors", likelihood.mean(), equal),
        *extra,
    ]
    return compare(
        answer,
        right,
        slips,
        reason="It is the probability of these data when you do not know which hypothesis holds.",
        reread="Multiply prior and likelihood for each hypothesis, and add the products.",
        slack=FROM_PRODUCTS * right,
    )


def posterior(
    prior: Array, likelihood: Array, answer: Array, extra: Sequence[Slip] = ()
) -> Verdict:
    """One probability for each hypothesis."""
    right = scaled(prior * likelihood)
    products = "These are the products. Divide each by their sum."
    bare = "These are the likelihoods. A posterior must add up to 1."
    equal = "The prior is missing. The hypotheses were not equally probable before the data."
    slips = [
        Slip("denominator left out", prior * likelihood, products),
        Slip("likelihood for posterior", likelihood, bare),
        Slip("percentage", 100 * right, "These are in per cent. Give numbers from 0 to 1."),
        *extra,
    ]
    if prior.min() < prior.max():
        slips.append(Slip("prior left out", scaled(likelihood), equal))
    return compare(
        answer,
        right,
        slips,
        reason="They add up to 1, and each is proportional to prior times likelihood.",
        reread="Check which data you used, and divide each product by the sum of all the products.",
        slack=2 * FROM_PRODUCTS * right,  # a product and the sum may drift in opposite directions
    )
