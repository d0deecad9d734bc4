"""Exercise 9: a normal prior, and readings with a known sd."""

import math

import numpy as np
from scipy import special

from ...maths.families import Normal
from ...maths.pairs import NormalNormal
from ...maths.validate import Array
from .. import predicting, priors, updating, weights
from ..answers import function_at, normal, number
from ..comparing import Slip, agrees, compare, compare_probability
from ..registry import question
from ..stories import Facts
from ..verdict import Verdict, correct, not_yet

SDS_FOR_95, SDS_FOR_90 = special.ndtri([0.975, 0.95])
# How far a prior may be off: its mean in sds, and its sd as a share of the right one.
MEAN_SLACK, SD_SLACK = 0.25, 0.15

_rng = np.random.default_rng(9)
SD, ERROR = _rng.uniform(0.3, 8, (2, 40)).round(2)
N = _rng.integers(2, 60, 40).astype(float)


class Ice(Facts):
    readings: list[float]
    gauge_sd: float
    best_guess: float
    guess_margin: float
    safe_thickness: float
    wanted_sd: float

    @property
    def n(self) -> int:
        return len(self.readings)

    @property
    def y_bar(self) -> float:
        return float(np.mean(self.readings))

    def posterior(self, prior: Normal, sigma: float) -> Normal:
        return NormalNormal(sigma).update(prior, self.y_bar, self.n)


def _too_vague(margin: float, sd: float) -> Verdict:
    if math.isclose(sd, margin, rel_tol=0.05):
        return not_yet(
            "half-width for sd",
            "That is too vague. The range reaches about two sds to each side, not one; "
            "or did you pass the variance?",
        )
    if math.isclose(sd, margin / SDS_FOR_90, rel_tol=0.017):
        why = "That is nine times in ten. Nineteen in twenty leaves 2.5% on each side."
        return not_yet("90% for 95%", why)
    return not_yet("too vague", "That is too vague for nineteen times in twenty. Lower the sd.")


def _fit_to_story(story: Ice, prior: Normal) -> Verdict:
    """Centre and spread are judged apart, so an error in one cannot make up for the other."""
    right_sd = story.guess_margin / SDS_FOR_95
    if abs(prior.mean - story.best_guess) > MEAN_SLACK * right_sd:
        side = "high" if prior.mean > story.best_guess else "low"
        return not_yet("off centre", f"Its centre is too {side}: the mean is the best guess.")
    excess = prior.sd / right_sd - 1
    if excess > SD_SLACK:
        return _too_vague(story.guess_margin, prior.sd)
    if excess < -SD_SLACK:
        return not_yet("too sure", "That is too sure for nineteen times in twenty. Raise the sd.")
    if abs(excess) > SD_SLACK / 2:
        return correct("That is a loose fit to nineteen times in twenty.")
    return correct("That fits nineteen times in twenty.")


@question("9a", prior=normal)
def warden(story: Ice, prior: Normal) -> Verdict:
    stated = (story.best_guess - story.guess_margin, story.best_guess + story.guess_margin)
    verdict = _fit_to_story(story, prior)
    return priors.read_back(verdict, prior, stated, "the range that the warden named")


def _weights(sds: Array, sigmas: Array, sizes: Array) -> Array:
    """With a prior mean of 1 and data at 0, the posterior mean is the prior's weight."""
    cases = zip(sds, sigmas, sizes, strict=True)
    return np.array(
        [NormalNormal(sigma).update(Normal(1, sd), 0, n).mean for sd, sigma, n in cases]
    )


@question("9b", weight=function_at(sd=SD, sigma=ERROR, n=N.astype(int)))
def prior_weight(weight: Array) -> Verdict:
    right = _weights(SD, ERROR, N)
    swapped = (
        "This is the weight on ȳ. The prior's weight must fall as n grows; "
        "weigh by precisions, not variances."
    )
    one_reading = "This treats ȳ as one reading. Each of the n adds its own precision."
    no_squares = "A precision is one over the variance, not one over the sd."
    slips = [
        Slip("weights swapped", 1 - right, swapped),
        Slip("n left out", _weights(SD, ERROR, np.ones(len(N))), one_reading),
        Slip("sd for variance", _weights(SD**0.5, ERROR**0.5, N), no_squares),
    ]
    reason = (
        f"It holds at all {len(N)} test points: "
        "the prior's weight is its share of the total precision."
    )
    reread = "Read the weights off the coefficient of μ in the exponent."
    return compare(weight, right, slips, reason=reason, reread=reread, exact=True)


@question("9c", given={"prior": normal}, posterior=normal)
def update(story: Ice, prior: Normal, posterior: Normal) -> Verdict:
    slips = []
    if len(set(story.readings)) > 1:
        with_own_sd = story.posterior(prior, float(np.std(story.readings, ddof=1)))
        why = "You used the readings' own sd. The gauge's σ is known."
        slips.append(Slip("sample sd for σ", with_own_sd, why))
    return updating.normal_update(prior, posterior, story.gauge_sd, story.n, story.y_bar, slips)


@question("9c-thick", given={"prior": normal, "posterior": normal}, probability=number)
def thick_enough(story: Ice, prior: Normal, posterior: Normal, probability: float) -> Verdict:
    enough = story.safe_thickness
    # The third digit of a rounded posterior moves this probability's second, so either may be meant.
    exact = story.posterior(prior, story.gauge_sd)
    if agrees((probability, probability / 100), exact.sf(enough)).any():
        posterior = exact
    reading = Normal(posterior.mean, math.hypot(posterior.sd, story.gauge_sd))
    why = "That is the chance that the next reading says so. The question is about the ice itself."
    slips = [Slip("reading for mean", reading.sf(enough), why)]
    right = posterior.sf(enough)
    reason = f"That is the posterior's area above {enough:g} cm."
    reread = f"You need the posterior's area above {enough:g}."
    return compare_probability(probability, right, slips, reason=reason, reread=reread)


@question("9d", given={"prior": normal}, readings=number)
def how_many(story: Ice, prior: Normal, readings: float) -> Verdict:
    return weights.readings_for_sd(prior, story.gauge_sd, story.wanted_sd, readings, story.n)


@question("9e", given={"posterior": normal}, sd=number)
def next_reading(story: Ice, posterior: Normal, sd: float) -> Verdict:
    return predicting.reading_sd(posterior, story.gauge_sd, sd)
