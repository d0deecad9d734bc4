import numpy as np

from ...maths.families import Beta, Normal
from ...views import densities
from ...views.scene import Range
from ...views.words import percent
from .. import priors
from ..answers import Truncated, beta, beta_or_truncated, number
from ..comparing import Slip, agrees, all_of, compare, compare_probability
from ..registry import question
from ..stories import Facts
from ..verdict import Verdict, correct, not_yet

CLEAR_RISE = 0.85  # with a parameter between this and 1, a Beta is almost flat at that end


class Opinions(Facts):
    job_guess: float
    job_range: Range
    expected_accuracy: float
    scientist_variance: float
    colleague_variance: float
    mushroom_guess: float
    mushroom_range: Range

    @property
    def uncut(self) -> Normal:
        """The normal curve with the colleague's moments."""
        return Normal(self.expected_accuracy, self.colleague_variance**0.5)


@question("1a", prior=beta)
def job(story: Opinions, prior: Beta) -> Verdict:
    guess = story.job_guess
    low, high = story.job_range
    leeway = (high - low) / 8
    friend = priors.Story(
        guess=guess,
        centres=(guess - leeway, guess + leeway),
        stated=(low, high),
        words="the range that your friend named",
        fair=(0.7, 0.999),
        snug=(0.85, 0.99),
    )
    return friend.judge(prior)


@question("1a-mode", given={"prior": beta}, mode=number)
def peak(prior: Beta, mode: float) -> Verdict:
    if prior.mode is None or min(prior.parameters) <= 1:
        why = f"{prior} has no peak between 0 and 1. First choose a prior with α and β above 1."
        return not_yet("no peak", why)
    slips = [
        Slip("mean for the mode", prior.mean, "That is the mean. The mode has its own formula."),
        Slip(
            "−1 for −2",
            (prior.alpha - 1) / (prior.concentration - 1),
            "The denominator loses 1 for each of the two parameters.",
        ),
        Slip(
            "height for place",
            prior.pdf(prior.mode),
            "That is the height of the peak. The mode is the value of π below the peak.",
        ),
    ]
    reason = "The mode lies a little further from one half than the mean, unless both are one half."
    reread = "Put your own α and β into the formula for the mode, and check the brackets."
    return compare_probability(mode, prior.mode, slips, reason=reason, reread=reread)


@question("1b", prior=beta)
def scientist(story: Opinions, prior: Beta) -> Verdict:
    reason = "A mean and a variance together fix both parameters."
    return priors.from_moments(prior, story.expected_accuracy, story.scientist_variance, reason)


@question("1c", prior=beta_or_truncated)
def colleague(story: Opinions, prior: Beta | Truncated) -> Verdict:
    mean, var = story.expected_accuracy, story.colleague_variance
    if isinstance(prior, Beta):
        reason = "Now look at its shape. Where is it highest, and would the colleague agree?"
        return priors.from_moments(prior, mean, var, reason)

    if (prior.lower, prior.upper) != (0, 1):
        return not_yet("wrong bounds", "An accuracy lies from 0 to 1: truncate there.")
    why = "The second argument is an sd, and you gave the variance."
    return compare(
        (prior.mu, prior.sigma),
        story.uncut,
        [Slip("variance for sd", (mean, var), why)],
        reason="It peaks at her guess, but is a loose fit: the cut has moved both its moments.",
        reread="Start from the colleague's mean and variance.",
        names=["mu", "sigma"],
    )


def _moments_after_cut(uncut: Normal) -> tuple[float, float]:
    """The mean and variance of a normal distribution that is cut off at 0 and 1."""
    kept = uncut.mass(0, 1)
    push_up = uncut.var * uncut.pdf(0.0) / kept
    push_down = uncut.var * uncut.pdf(1.0) / kept
    shift = push_up - push_down
    lost_at_ends = uncut.mean * push_up + (1 - uncut.mean) * push_down
    return uncut.mean + shift, uncut.var - lost_at_ends - shift**2


@question("1c-truncated", mean=number, var=number)
def truncated(story: Opinions, mean: float, var: float) -> Verdict:
    uncut = story.uncut
    right_mean, right_var = _moments_after_cut(uncut)
    reason = "The cut takes more from the nearer end, so the mean moves away from that end."
    # A sigma that was rounded to three digits moves the moments by up to this much.
    if np.allclose((mean, var), (right_mean, right_var), rtol=0.005, atol=0):
        return correct(reason)

    if agrees(var, uncut.var**2).all():
        why = "You passed her variance as sigma, which is a standard deviation."
        return not_yet("variance for sd", why)
    if agrees(mean, uncut.mean).all() or agrees(var, uncut.var).all():
        why = "That belongs to the normal curve before the cut. Ask the truncated distribution."
        return not_yet("moments before truncation", why)
    sd = Slip("sd for variance", right_var**0.5, "Your var is the sd. Square it, or call .var().")
    reread = "Is the second argument of your TruncatedNormal an sd, and are its bounds 0 and 1?"
    return all_of(
        compare(mean, right_mean, [], reason="", reread=reread, names=["mean"]),
        compare(var, right_var, [sd], reason=reason, reread=reread, names=["var"]),
    )


@question("1d", prior=beta)
def mushrooms(story: Opinions, prior: Beta) -> Verdict:
    guess = story.mushroom_guess
    low, high = story.mushroom_range
    width = high - low
    aunt = priors.Story(
        guess=guess,
        centres=(guess - width / 6, guess + width * 7 / 30),  # her range has more room above
        stated=(low, high),
        words="the range that Aunt Jo named",
        fair=(0.7, 1),
        snug=(0.85, 0.995),
        least_sd=0.08 * width,
    )
    return aunt.judge(prior)


def _fault_of_u(prior: Beta) -> tuple[str, str] | None:
    """The name of what keeps a prior from being a U, and the advice for it."""
    if prior.parameters == (1, 1):
        return "flat for U", "A flat prior finds the middle as plausible as the ends. Sal does not."
    if not prior.poles and prior.mode not in (0, 1):
        return "hump for U", "A hump favours the middle, which Sal rules out. Try smaller α and β."
    if all(CLEAR_RISE < parameter < 1 for parameter in prior.parameters):
        return "almost flat", "That is almost flat, and Sal rules out the middle. Lower α and β."
    if max(prior.parameters) > CLEAR_RISE or not priors.within(prior.mean, (0.2, 0.8)):
        return "one-sided", "It favours one end, but Sal cannot say which. Treat α and β alike."
    return None


@question("1e", prior=beta)
def sal(prior: Beta) -> Verdict:
    outer = 1 - prior.mass(0.1, 0.9)
    said = (
        f"{prior} gives {percent(outer)} to chances below 0.1 or above 0.9; "
        "a flat prior gives them 20%."
    )
    picture = densities.single(prior)
    fault = _fault_of_u(prior)
    if fault:
        mistake, advice = fault
        return not_yet(mistake, f"{said} {advice}", picture)
    if outer > 0.4:
        return correct(f"{said} Both ends rise, as they should.", picture)
    loose = "The shape is right, but it is a loose fit: smaller α and β would say it more firmly."
    return correct(f"{said} {loose}", picture)
