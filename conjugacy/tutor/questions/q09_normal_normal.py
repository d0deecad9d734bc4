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
from ..precision import Step, rounding_slack
from ..registry import question
from ..stories import Facts
from ..two_groups import Z_TABLE
from ..verdict import Verdict, correct, not_yet

SDS_FOR_95, SDS_FOR_90 = special.ndtri([0.975, 0.95])
# How far a prior may be off in one way alone: its mean in sds, or its sd as a share of the
# right one. An sd for 90% in place of 95% is 19% too large, and so lies outside.
MEAN_SLACK, SD_SLACK = 0.25, 0.17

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
    """One distance from the best prior decides, so no prior passes while a nearer one fails."""
    right_sd = story.guess_margin / SDS_FOR_95
    centre_error = (prior.mean - story.best_guess) / right_sd / MEAN_SLACK
    spread_error = (prior.sd / right_sd - 1) / SD_SLACK
    distance = math.hypot(centre_error, spread_error)
    if distance <= 0.5:
        return correct("That fits nineteen times in twenty.")
    if distance <= 1:
        return correct("That is a loose fit to what she said.")

    if abs(centre_error) > min(1, abs(spread_error)):
        side = "high" if centre_error > 0 else "low"
        return not_yet("off centre", f"Its centre is too {side}: the mean is the best guess.")
    if spread_error > 0:
        return _too_vague(story.guess_margin, prior.sd)
    return not_yet("too sure", "That is too sure for nineteen times in twenty. Raise the sd.")


@question("9a", prior=normal)
def warden(story: Ice, prior: Normal) -> Verdict:
    stated = (story.best_guess - story.guess_margin, story.best_guess + story.guess_margin)
    verdict = _fit_to_story(story, prior)
    return priors.read_back(verdict, prior, stated, "the range that the warden named")


ONE_READING = "This treats ȳ as one reading. Each of the n adds its own precision."
NO_SQUARES = "A precision is one over the variance, not one over the sd."
at_test_points = function_at(sd=SD, sigma=ERROR, n=N.astype(int))


def _posteriors(sds: Array, sigmas: Array, sizes: Array) -> list[Normal]:
    """With a prior mean of 1 and data at 0, the posterior mean is the prior's weight."""
    cases = zip(sds, sigmas, sizes, strict=True)
    return [NormalNormal(sigma).update(Normal(1, sd), 0, n) for sd, sigma, n in cases]


def _variances(sds: Array, sigmas: Array, sizes: Array) -> Array:
    return np.array([posterior.var for posterior in _posteriors(sds, sigmas, sizes)])


def _weights(sds: Array, sigmas: Array, sizes: Array) -> Array:
    return np.array([posterior.mean for posterior in _posteriors(sds, sigmas, sizes)])


@question("9b-variance", variance=at_test_points)
def posterior_variance(variance: Array) -> Verdict:
    right = _variances(SD, ERROR, N)
    added = "You have added two variances. But more information must make the variance smaller."
    slips = [
        Slip("precision for variance", 1 / right, "This is the precision. Take one over it."),
        Slip("sd for variance", right**0.5, "This is the sd. The task asks for its square."),
        Slip("variances added", SD**2 + ERROR**2 / N, added),
        Slip("prior left out", ERROR**2 / N, "This is the variance of ȳ. The prior counts too."),
        Slip("n left out", _variances(SD, ERROR, np.ones(len(N))), ONE_READING),
        Slip("squares left out", _variances(SD**0.5, ERROR**0.5, N), NO_SQUARES),
    ]
    reason = f"It holds at all {len(N)} test points: precisions add."
    reread = "In a normal density, μ² is multiplied by −1/2 and divided by the variance."
    return compare(variance, right, slips, reason=reason, reread=reread, exact=True)


@question("9b", weight=at_test_points)
def prior_weight(weight: Array) -> Verdict:
    right = _weights(SD, ERROR, N)
    swapped = "This is the weight on ȳ. The two weights add up to 1, so take 1 minus it."
    worth = "This is the prior's worth, in readings. Its weight is its share of all the readings."
    variance = "This is the posterior's variance. The weight is all that multiplies m in its mean."
    slips = [
        Slip("weights swapped", 1 - right, swapped),
        Slip("worth for weight", ERROR**2 / SD**2, worth),
        Slip("variance for weight", _variances(SD, ERROR, N), variance),
        Slip("n left out", _weights(SD, ERROR, np.ones(len(N))), ONE_READING),
        Slip("sd for variance", _weights(SD**0.5, ERROR**0.5, N), NO_SQUARES),
    ]
    reason = (
        f"It holds at all {len(N)} test points: "
        "the prior's weight is its share of the total precision."
    )
    reread = "Find the posterior's mean from the terms with μ. The weight is what multiplies m."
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
    # She may have rounded the posterior that she typed, and used the exact one here.
    exact = story.posterior(prior, story.gauge_sd)
    if agrees((probability, probability / 100), exact.sf(enough)).any():
        posterior = exact
    reading = Normal(posterior.mean, math.hypot(posterior.sd, story.gauge_sd))
    why = "That is the chance that the next reading says so. The question is about the ice itself."
    slips = [Slip("reading for mean", reading.sf(enough), why)]
    right = posterior.sf(enough)
    reason = f"That is the posterior's area above {enough:g} cm."
    reread = f"You need the posterior's area above {enough:g}."

    def by_hand(step: Step) -> float:
        return Normal(step(posterior.mean), step(posterior.sd)).sf(enough)

    from_a_table = Z_TABLE * posterior.sd * posterior.pdf(enough)
    slack = rounding_slack(by_hand) + from_a_table
    return compare_probability(probability, right, slips, reason=reason, reread=reread, slack=slack)


@question("9d", given={"prior": normal}, readings=number)
def how_many(story: Ice, prior: Normal, readings: float) -> Verdict:
    return weights.readings_for_sd(prior, story.gauge_sd, story.wanted_sd, readings, story.n)


@question("9e", given={"posterior": normal}, sd=number)
def next_reading(story: Ice, posterior: Normal, sd: float) -> Verdict:
    after_it = NormalNormal(story.gauge_sd).update(posterior, posterior.mean, 1)
    why = "That is the sd of μ after one more reading. The task asks about the reading itself."
    slips = [Slip("updated for predicted", after_it.sd, why)]
    return predicting.reading_sd(posterior, story.gauge_sd, sd, slips)
