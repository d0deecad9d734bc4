"""Exercise 5 (a) and (b): a prior for the rate of absences, its update, and the next count."""

import numpy as np

from ...maths.families import Gamma
from ...maths.pairs import GAMMA_POISSON
from ...maths.validate import Array
from .. import moments, priors, updating
from ..answers import gamma, number
from ..comparing import Slip, all_of, compare
from ..registry import question
from ..stored import CORRECT
from ..stories import Facts
from ..verdict import Verdict, correct, not_yet


class Absences(Facts):
    absences: list[int | None]
    typical: int
    many: int
    n_draws: int

    @property
    def observed(self) -> Array:
        return np.array([count for count in self.absences if count is not None], dtype=float)

    @property
    def total(self) -> float:
        return float(self.observed.sum())

    @property
    def n(self) -> int:
        return len(self.observed)


def _fit_to_story(story: Absences, prior: Gamma) -> Verdict:
    her_words = f"“typically {story.typical}, hardly ever {story.many}”"
    near_typical = (0.6 * story.typical, 1.6 * story.typical)
    centres = (prior.mean, prior.mode, prior.ppf(0.5))
    tail = GAMMA_POISSON.at_least(prior, story.many)

    if not any(priors.within(centre, near_typical) for centre in centres):
        side = "high" if prior.mean > story.typical else "low"
        formulas = "The mean is s/r, and the mode (s − 1)/r."
        return not_yet("off centre", f"Its centre is too {side} for {her_words}. {formulas}")
    if tail > 0.2 or prior.shape < 0.5:
        advice = "Raise the shape and the rate parameter together."
        return not_yet("too vague", f"That is too vague for {her_words}. {advice}")
    if prior.sd < 0.2 * story.typical**0.5:  # as sure as 25 exams would make her
        return not_yet(
            "too sure",
            "That is too sure: a lecturer's impression is not worth dozens of exams. "
            "Lower the shape and the rate parameter together.",
        )
    if tail > 0.05:
        return correct(
            "That is a fair reading. It fits “hardly ever” only loosely, "
            "because counts scatter more widely than their rate."
        )
    return correct(f"That fits {her_words}.")


@question("5a", prior=gamma)
def lecturer(story: Absences, prior: Gamma) -> Verdict:
    verdict = _fit_to_story(story, prior)
    as_scale = _fit_to_story(story, Gamma(prior.shape, 1 / prior.rate))
    if verdict.mistake == "off centre" and as_scale.status == CORRECT:
        why = (
            "It would fit if the second number were a scale. PreliZ takes the rate; SciPy and "
            "NumPy take the scale, 1/rate."
        )
        verdict = not_yet("scale for rate", f"{verdict.message} {why}")
    return priors.read_back(verdict, prior, (0, story.many), f"rates below {story.many}")


@question("5a-tail", given={"prior": gamma}, probability=number)
def prior_tail(story: Absences, prior: Gamma, probability: float) -> Verdict:
    posterior = GAMMA_POISSON.update(prior, story.total, story.n)
    why = "That is the prediction after the data. Predict from the prior, with no counts."
    data_used = Slip("data used", GAMMA_POISSON.at_least(posterior, story.many), why)
    return updating.count_tail(prior, probability, story.many, [data_used])


@question("5b", "6c", given={"prior": gamma}, posterior=gamma)
def update(story: Absences, prior: Gamma, posterior: Gamma) -> Verdict:
    right = GAMMA_POISSON.update(prior, story.total, story.n)
    why = "Your shape is the exponent of λ in the kernel. A Gamma's shape is one more than that."
    exponent = Slip("exponent as shape", Gamma(right.shape - 1, right.rate), why)
    return updating.gamma_update(prior, posterior, story.absences, [exponent])


def _mode(posterior: Gamma, mode: float) -> Verdict:
    is_median = (
        "Your mode is the median, which PreliZ's summary() prints. "
        "The mode is where the density peaks."
    )
    is_mean = "Your mode is the mean. In this skewed density, the peak lies to the left of it."
    slips = [
        Slip("median for mode", posterior.ppf(0.5), is_median),
        Slip("mean for mode", posterior.mean, is_mean),
    ]
    peak = posterior.mode or 0  # a shape below 1 has its peak at 0
    reason = "The mode lies below the mean, since the Gamma has a long right tail."
    reread = "The mode is (s − 1)/r. Mind the brackets."
    return compare(mode, peak, slips, reason=reason, reread=reread, names=["mode"])


@question("5b-summary", given={"posterior": gamma}, mean=number, mode=number, sd=number)
def summary(posterior: Gamma, mean: float, mode: float, sd: float) -> Verdict:
    why = "Your sd is that of a Poisson count, with its mean as variance. λ's variance is s/r²."
    as_poisson = Slip("Poisson's variance", posterior.mean**0.5, why)
    return all_of(
        moments.gamma_mean(posterior, mean),
        _mode(posterior, mode),
        updating.standard_deviation(posterior, sd, [as_poisson]),
    )


@question("5b-next", given={"posterior": gamma}, probability=number)
def next_exam(story: Absences, posterior: Gamma, probability: float) -> Verdict:
    twice = GAMMA_POISSON.update(posterior, story.total, story.n)
    prior = GAMMA_POISSON.update(posterior, -story.total, -story.n)
    extra = [
        Slip(
            "updated twice",
            GAMMA_POISSON.at_least(twice, story.many),
            "The counts have gone in twice. "
            "Pass the prior with the counts, or the posterior with none.",
        ),
        Slip(
            "not updated",
            GAMMA_POISSON.at_least(prior, story.many),
            "That is the prediction from your prior. Use the data too.",
        ),
    ]
    return updating.count_tail(posterior, probability, story.many, extra)
