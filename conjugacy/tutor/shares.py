"""Judges for a Dirichlet's update and what follows from it, with the mistakes that each invites.

A Dirichlet is given as the array of its parameters, and a category as its place in that array.
"""

from collections.abc import Callable, Sequence

import numpy as np

from ..maths import numerics, validate
from ..maths.dirichlet import Dirichlet
from ..maths.families import Beta
from ..maths.pairs import DIRICHLET_MULTINOMIAL
from ..maths.validate import Array
from .answers import Unreadable, numbers_of
from .comparing import Slip, compare, compare_probability
from .precision import rounding_slack
from .verdict import Verdict


def dirichlet_of(categories: int) -> Callable[[object], Array]:
    """A reader of a list of parameters, or of PreliZ's, SciPy's or our Dirichlet."""

    def read(answer: object) -> Array:
        parameters = getattr(answer, "parameters", getattr(answer, "alpha", answer))
        alphas = numbers_of(categories)(parameters)
        if alphas.min() < validate.SMALLEST or alphas.max() > validate.LARGEST:
            cause = "should hold only positive parameters (from 1e-12 to 1e12)."
            raise Unreadable("invalid parameter", cause)
        return alphas

    return read


def _belief(alphas: Array) -> Dirichlet:
    return Dirichlet(tuple(alphas.tolist()))


def dirichlet_update(prior: Array, posterior: Array, counts: Array) -> Verdict:
    right = np.array(DIRICHLET_MULTINOMIAL.update(_belief(prior), tuple(counts)).alphas)
    n = counts.sum()
    slips = [
        Slip("not updated", prior, "This is still the prior. Add the data to its parameters."),
        Slip("prior left out", counts, "These are the counts alone. The prior is missing."),
        Slip(
            "prior left out",
            counts + 1,
            "This is the scaled likelihood. Start from the prior's own parameters.",
        ),
        Slip("updated twice", right + counts, "The data have gone in twice. Start from the prior."),
        Slip(
            "exponents as parameters",
            right - 1,
            "These are the exponents in the posterior's kernel. Each parameter is one more.",
        ),
        Slip(
            "shares for counts",
            prior + counts / max(n, 1),
            "You added the shares in the data. Every observation is evidence: add the counts.",
        ),
        Slip("n for each count", prior + n, "Each category gets only its own observations."),
        Slip(
            "means for parameters",
            right / right.sum(),
            "These are the posterior means. The parameters need not add up to 1.",
        ),
    ]
    reason = "Each category's count is added to its own parameter."
    reread = "Keep the categories in the same order in the prior and in the counts."
    return compare(posterior, right, slips, reason=reason, reread=reread, counts=True)


def _mean_slips(prior: Array, counts: Array) -> list[tuple[str, Array, str]]:
    after = prior + counts
    return [
        (
            "k/n for the mean",
            counts / counts.sum(),
            "That uses the data alone, as if the shares in the sample were the true ones.",
        ),
        ("not updated", prior / prior.sum(), "That uses the prior alone. Update first."),
        (
            "mode for the mean",
            (after - 1) / (after - 1).sum(),
            "That is the formula for the mode. For the mean, subtract nothing.",
        ),
        (
            "n for the total",
            after / counts.sum(),
            "You divided by the number of observations. The total includes the prior's worth.",
        ),
    ]


def share_means(prior: Array, means: Array, counts: Array) -> Verdict:
    """The posterior mean of every share."""
    right = _belief(prior + counts).mean
    slips = [Slip(*slip) for slip in _mean_slips(prior, counts)]
    slips.append(Slip("percentage", 100 * right, "Give the shares as numbers from 0 to 1."))
    reason = "Each mean lies between the prior's mean and the share in the data."
    reread = "Divide each posterior parameter by the sum of all of them."
    return compare(means, right, slips, reason=reason, reread=reread)


def next_in_category(
    prior: Array, probability: float, counts: Array, category: int, extra: Sequence[Slip] = ()
) -> Verdict:
    """The probability that the next observation falls into this category."""
    right = _belief(prior + counts).mean[category]
    slips = [Slip(name, means[category], why) for name, means, why in _mean_slips(prior, counts)]
    reason = "The probability for the next observation is the posterior mean of that share."
    reread = "Update every category, and then take the mean of this one."
    return compare_probability(probability, right, [*extra, *slips], reason=reason, reread=reread)


def marginal(alphas: Array, answer: Beta, categories: Sequence[int]) -> Verdict:
    """The distribution of one share, or of the sum of several."""
    inside, outside = alphas[list(categories)], np.delete(alphas, categories)
    right = Beta(inside.sum(), outside.sum())
    slips = [
        Slip(
            "total for the rest",
            Beta(right.alpha, alphas.sum()),
            "Your β is the sum of all the parameters. It should hold only those of the others.",
        ),
        Slip(
            "swapped",
            Beta(right.beta, right.alpha),
            "That describes all the other categories together. Swap the two parameters.",
        ),
        Slip(
            "averaged",
            Beta(inside.mean(), outside.mean()),
            "Parameters count observations. When categories merge, add them; do not average.",
        ),
    ]
    why = "A category is missing. Every parameter goes either to α or to β."
    slips += [Slip("category left out", Beta(right.alpha, one), why) for one in outside]
    if len(inside) > 1:
        slips += [Slip("category left out", Beta(one, right.beta), why) for one in inside]
    reason = "α holds the categories that you ask about, and β holds all the others."
    reread = "Sort the categories into two groups, and add the parameters within each."
    return compare(answer, right, slips, reason=reason, reread=reread, counts=True)


def difference_sd(alphas: Array, sd: float, first: int, second: int) -> Verdict:
    """The sd of one share less another."""
    cov = _belief(alphas).cov
    one, other, both = cov[first, first], cov[second, second], cov[first, second]
    right = (one + other - 2 * both) ** 0.5
    slips = [
        Slip(
            "shares as independent",
            (one + other) ** 0.5,
            "That treats the two shares as independent. Their covariance is not 0.",
        ),
        Slip(
            "sign of the covariance",
            (one + other + 2 * both) ** 0.5,
            "That is the sd of the sum. In a difference, a negative covariance adds variance.",
        ),
        Slip("covariance once", (one + other - both) ** 0.5, "The covariance counts twice."),
        Slip("variance for sd", right**2, "That is the variance. Take its square root."),
        Slip("sds added", one**0.5 + other**0.5, "Work with the variances, and not with the sds."),
    ]
    reason = "When one share is high the other tends to be low, which widens their difference."
    reread = "Find both variances and the covariance first, and take the root last."
    slack = rounding_slack(lambda step: step(step(one) + step(other) - 2 * step(both)) ** 0.5)
    return compare(sd, right, slips, reason=reason, reread=reread, slack=slack)


def lead(alphas: Array, first: int, second: int) -> tuple[float, list[Slip]]:
    """P(first share > second share), and its slips. The caller knows whether it was simulated."""
    marginals = _belief(alphas).marginals
    one, other = marginals[first], marginals[second]
    slips = [
        Slip(
            "shares as independent",
            numerics.beta_exceeds(one.parameters, other.parameters),
            "That compares the two marginals as if they were independent, and is too sure. "
            "Both shares must come from the same draw of the Dirichlet.",
        ),
        Slip(
            "majority for lead",
            one.sf(0.5),
            "That is the probability of more than half of all. To lead, a share need only be "
            "larger than the other one.",
        ),
    ]
    return float(Beta(alphas[first], alphas[second]).sf(0.5)), slips


def two_in_a_row(alphas: Array, probability: float, category: int) -> Verdict:
    """The probability that the next two observations both fall into this category."""
    own, total = alphas[category], alphas.sum()
    once, again = own / total, (own + 1) / (total + 1)
    slips = [
        Slip(
            "mean plugged in",
            once**2,
            "That treats the share as known. The first observation changes what you expect of "
            "the second: update between them.",
        ),
        Slip(
            "total not updated",
            once * (own + 1) / total,
            "The first observation also adds 1 to the sum of the parameters.",
        ),
        Slip(
            "without replacement",
            once * (own - 1) / (total - 1 or 1),
            "That is the rule for drawing from an urn. An observation removes nothing: it adds 1 "
            "to its category's parameter.",
        ),
        Slip("one observation", once, "That is the probability for one observation only."),
        Slip("one observation", again, "That is the second factor only. Multiply by the first."),
    ]
    reason = "That is more than the square of the mean, because the share itself is uncertain."
    reread = "Multiply the probability of the first by that of the second given the first."
    slack = rounding_slack(lambda step: step(once) * step(again))
    return compare_probability(
        probability, once * again, slips, reason=reason, reread=reread, slack=slack
    )
