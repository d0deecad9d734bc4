import numpy as np

from ...maths.families import Beta, Normal
from ...views import densities
from ...views.words import percent
from .. import priors
from ..answers import Truncated, beta, beta_or_truncated, number
from ..comparing import Slip, agrees, all_of, compare
from ..priors import Story
from ..registry import question
from ..verdict import Verdict, correct, not_yet

JOB = Story(0.4, (0.35, 0.45), (0.2, 0.6), "the range that your friend named", fair=(0.7, 0.999), snug=(0.85, 0.99))
MUSHROOMS = Story(
    0.9, (0.875, 0.935), (0.85, 1), "the range that Aunt Jo named", fair=(0.7, 1), snug=(0.85, 0.995), least_sd=0.012
)
ACCURACY, SCIENTIST, COLLEAGUE = 0.8, 0.005, 0.05

question("1a", prior=beta)(JOB.judge)
question("1d", prior=beta)(MUSHROOMS.judge)


@question("1b", prior=beta)
def scientist(prior: Beta) -> Verdict:
    return priors.from_moments(prior, ACCURACY, SCIENTIST, "Two moments pin down both parameters.")


@question("1c", prior=beta_or_truncated)
def colleague(prior: Beta | Truncated) -> Verdict:
    if isinstance(prior, Beta):
        shape = "Now look at its shape: with β below 1 it piles up at 1, which the colleague hardly meant."
        return priors.from_moments(prior, ACCURACY, COLLEAGUE, shape)
    if (prior.lower, prior.upper) != (0, 1):
        return not_yet("wrong bounds", "An accuracy lies from 0 to 1: truncate there.")
    slips = [Slip("variance for sd", (ACCURACY, COLLEAGUE), "The second argument is an sd, and you gave the variance.")]
    reason = (
        "It peaks at the colleague's guess, but is a loose fit: truncating has moved both its mean and its variance."
    )
    return compare(
        (prior.mu, prior.sigma),
        (ACCURACY, COLLEAGUE**0.5),
        slips,
        reason=reason,
        reread="Start from the colleague's mean and variance.",
        names=["mu", "sigma"],
    )


@question("1c-truncated", mean=number, var=number)
def truncated(mean: float, var: float) -> Verdict:
    whole = Normal(ACCURACY, COLLEAGUE**0.5)
    low, high = (whole.var * whole.pdf(end) / whole.mass(0, 1) for end in (0, 1))
    true_mean = whole.mean + low - high
    true_var = whole.var - whole.mean * low - (1 - whole.mean) * high - (low - high) ** 2
    if agrees(var, COLLEAGUE**2).all():
        return not_yet("variance for sd", "You passed her variance as sigma, which is a standard deviation.")
    if np.allclose((mean, var), (true_mean, true_var), rtol=0.005, atol=0):  # from a sigma rounded to three digits
        mean, var = true_mean, true_var
    if agrees(mean, whole.mean).all() or agrees(var, whole.var).all():
        return not_yet(
            "moments before truncation",
            "That belongs to the normal curve before the cut. Ask the truncated distribution itself.",
        )
    reread = "Is the second argument of your TruncatedNormal an sd, and are its bounds 0 and 1?"
    slips = [Slip("sd for variance", true_var**0.5, "Your var is the sd. Square it, or call .var().")]
    reason = "The cut takes away mostly high values, so the mean falls, and the variance with it."
    return all_of(
        compare(mean, true_mean, [], reason="", reread=reread, names=["mean"]),
        compare(var, true_var, slips, reason=reason, reread=reread, names=["var"]),
    )


@question("1e", prior=beta)
def sal(prior: Beta) -> Verdict:
    outer = 1 - prior.mass(0.1, 0.9)
    said = f"{prior} gives {percent(outer)} to chances below 0.1 or above 0.9; a flat prior gives them 20%."
    picture = densities.single(prior)
    if prior.parameters == (1, 1):
        return not_yet(
            "flat for U", f"{said} Flat finds a middling chance as plausible as a certainty, and Sal does not.", picture
        )
    if not prior.poles and prior.mode not in (0, 1):
        return not_yet(
            "hump for U",
            f"{said} A hump favours the middle, the one thing Sal rules out. Try much smaller α and β.",
            picture,
        )
    if len(prior.poles) < 2 or not priors.within(prior.mean, (0.2, 0.8)):
        return not_yet(
            "one-sided", f"{said} It favours one end, but Sal cannot say which. Treat α and β alike.", picture
        )
    remark = (
        "Both ends rise, as they should."
        if outer > 0.4
        else "The shape is right, if a loose fit: smaller α and β would say it more firmly."
    )
    return correct(f"{said} {remark}", picture)
