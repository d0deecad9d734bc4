"""Exercise 6 (e): each exam has its own rate.

If the counts show no spread, the fitted prior has no width. The answer is then the one rate.
"""

import numbers

import numpy as np
from scipy import special

from ...maths import empirical, validate
from ...maths.families import Gamma
from ...maths.pairs import GAMMA_POISSON
from ...maths.validate import Array
from .. import updating
from ..answers import gamma, number, numbers_of
from ..comparing import Slip, agrees, compare
from ..registry import question
from ..verdict import Verdict, correct, not_yet
from .q05_exam_absence import Absences
from .q06_empirical_bayes import DIVISORS, SWAPPED, by_moments, with_zeros, without_noise

REFIT = "Pass the counts to fit_gamma_poisson, and read its .parameters."
NA_AS_0 = "The NA went in as a 0. Pass it as None, or leave it out."


def gamma_or_rate(answer: object) -> Gamma | float:
    return number(answer) if isinstance(answer, numbers.Real) else gamma(answer)


def some_numbers(answer: object) -> Array:
    """As `numbers_of`, where only the story knows how many there should be."""
    size = len(answer) if isinstance(answer, dict) else np.asarray(answer, dtype=object).size
    return numbers_of(size)(answer)


def _fit(counts: Array) -> empirical.GroupFit[Gamma]:
    return empirical.fit(GAMMA_POISSON, validate.counts(counts))


def _one_rate(story: Absences, rate: float) -> Verdict:
    fit = _fit(story.observed)
    if fit.prior:
        return not_yet("pooled", f"For these counts the fit is a Gamma, not one rate. {REFIT}")
    slips = [Slip("NA as 0", with_zeros(story).mean(), NA_AS_0)]
    reason = "The counts scatter no more than Poisson noise explains, so the exams are pooled."
    return compare(rate, fit.pooled, slips, reason=reason, reread="Read the rate from the fit.")


@question("6e", prior=gamma_or_rate)
def one_rate_each(story: Absences, prior: Gamma | float) -> Verdict:
    if not isinstance(prior, Gamma):
        return _one_rate(story, prior)
    if any(agrees(prior, fit).all() for fit in without_noise(story.observed)):
        return correct("This is the fit by moments, with the Poisson noise taken out: a fair one.")
    if any(agrees(prior, by_moments(story.observed, ddof)).all() for ddof in DIVISORS):
        return not_yet(
            "noise left in",
            "This is the prior of (b), which takes all the scatter of the counts for differences "
            "between rates. Fit the counts as groups.",
        )
    right = _fit(story.observed).prior
    if right is None:
        return not_yet("not pooled", "For these counts the fit is no Gamma. Read what it says.")
    slips = [
        Slip("NA as 0", _fit(with_zeros(story)).prior, NA_AS_0),
        Slip("shape and rate swapped", Gamma(right.rate, right.shape), SWAPPED),
    ]
    reason = "Unlike the prior of (b), it does not take Poisson noise for differences in the rate."
    return compare(prior, right, slips, reason=reason, reread=REFIT)


@question("6e-estimates", given={"prior": gamma_or_rate}, estimates=some_numbers)
def each_exam(story: Absences, prior: Gamma | float, estimates: Array) -> Verdict:
    counts = np.unique(story.observed)
    if not isinstance(prior, Gamma):
        rule = "A prior with no width is not moved by any count."
        slips = [Slip("not shrunk", counts, f"These are the counts themselves. {rule}")]
        return compare(estimates, np.full(len(counts), prior), slips, reason=rule, reread=rule)

    reason = (
        f"Each count is drawn towards {prior.mean:.3g}, "
        f"and keeps {1 / (1 + prior.rate):.0%} of its distance from it. "
        "That the estimates differ does not yet show that the exams do."
    )
    all_groups = Slip(
        "all groups for n",
        GAMMA_POISSON.update_each(prior, counts, np.full(len(counts), story.n)).mean,
        "You added the number of groups. A group has only its own data.",
    )
    one_each = np.ones(len(counts))
    return updating.shrunk(GAMMA_POISSON, prior, counts, one_each, estimates, reason, [all_groups])


def _log_probability(counts: Array, belief: Gamma | float) -> float:
    """Of all the counts, each with its own rate from `belief`. The factorials are left out."""
    if not isinstance(belief, Gamma):
        return float(np.sum(special.xlogy(counts, belief) - belief))
    shape, rate = belief.parameters
    before = special.gammaln(shape) - shape * np.log(rate)
    after = special.gammaln(shape + counts) - (shape + counts) * np.log(rate + 1)
    return float(np.sum(after - before))


def _counts_used_twice(story: Absences, prior: Gamma | float) -> list[Slip]:
    """Ratios whose first model has already learnt from the counts that it is to predict."""
    if not isinstance(prior, Gamma):
        return []
    counts = story.observed
    one_rate = _log_probability(counts, counts.mean())
    updated = _log_probability(counts, GAMMA_POISSON.update(prior, story.total, story.n))
    estimates = GAMMA_POISSON.update_each(prior, counts, np.ones(story.n)).mean
    plugged_in = np.sum(special.xlogy(counts, estimates) - estimates)
    after_update = "The prior was updated before it predicted. Pass [] for the counts."
    at_estimates = (
        "That is a Poisson at each exam's estimate, as if its rate were known. "
        "Use the negative binomial, which averages over the prior."
    )
    return [
        Slip("updated first", np.exp(updated - one_rate), after_update),
        Slip("estimates plugged in", np.exp(plugged_in - one_rate), at_estimates),
    ]


@question("6e-ratio", given={"prior": gamma_or_rate}, ratio=number)
def evidence(story: Absences, prior: Gamma | float, ratio: float) -> Verdict:
    fit = _fit(story.observed)
    gain = _log_probability(story.observed, prior) - _log_probability(story.observed, fit.pooled)
    upside_down = "That is upside down. Put the model with a rate for each exam on top."
    slips = [
        Slip("upside down", np.exp(-gain), upside_down),
        Slip("logarithm", gain, "That is the ratio's logarithm. Take np.exp of it."),
        *_counts_used_twice(story, prior),
    ]
    reason = (
        "Chance alone can well give such a ratio. So these counts do not show that the exams "
        "differ, and the exam with the most absences may just have been unlucky."
    )
    if fit.differ:
        reason = "Chance alone rarely gives so much spread. The counts suggest that exams differ."
    reread = "In each model, multiply the probabilities of all the counts. Then divide."
    return compare(ratio, np.exp(gain), slips, reason=reason, reread=reread)
