from collections import Counter
import math

import numpy as np
from scipy import special

from ...maths.families import Gamma
from ...maths.validate import Array
from ...views.scene import percent
from .. import priors, updating
from ..answers import array, gamma, number
from ..comparing import Slip, all_of, compare
from ..registry import choice, question
from ..stored import CORRECT
from ..verdict import Verdict, correct, not_yet

ABSENCES = [0, 2, None, 5, 2, 1, 0, 1, 1, 2]
OBSERVED = np.array([count for count in ABSENCES if count is not None])
MANY, DRAWS = 5, 10_000


def _fit_to_story(prior: Gamma) -> Verdict:
    tail = prior.count_tail(MANY)
    said = f"It gives five or more absences {percent(tail)}."
    if not any(priors.within(centre, (0.6, 1.6)) for centre in (prior.mean, prior.mode, prior.ppf(0.5))):
        side = "high" if prior.mean > 1 else "low"
        return not_yet(
            "off centre", f"Its centre is too {side} for “typically one”. The mean is s/r, and the mode (s − 1)/r."
        )
    if tail > 0.2 or prior.shape < 0.5:
        return not_yet(
            "too vague",
            f"{said} That is too vague for “typically one, hardly ever five”. Raise the shape and the rate together.",
        )
    if prior.sd < 0.2:
        return not_yet(
            "too sure",
            "That is too sure: a lecturer's impression is not worth dozens of exams. "
            "Lower the shape and the rate together.",
        )
    if tail > 0.05:
        return correct(
            f"{said} A fair reading, if a loose fit to “hardly ever”: counts scatter more widely than their rate."
        )
    return correct(f"{said} That fits “typically one, hardly ever five”.")


@question("5a", prior=gamma)
def lecturer(prior: Gamma) -> Verdict:
    verdict = _fit_to_story(prior)
    if verdict.mistake == "off centre" and _fit_to_story(Gamma(prior.shape, 1 / prior.rate)).status == CORRECT:
        why = (
            "It would fit if the second number were a scale. PreliZ takes the rate; SciPy and "
            "NumPy take the scale, 1/rate."
        )
        verdict = not_yet("scale for rate", f"{verdict.message} {why}")
    return priors.read_back(verdict, prior, (0, MANY), "rates below five")


@question("5a-tail", given={"prior": gamma}, probability=number)
def prior_tail(prior: Gamma, probability: float) -> Verdict:
    return updating.count_tail(prior, probability, MANY)


@question("5b", "6c", given={"prior": gamma}, posterior=gamma)
def update(prior: Gamma, posterior: Gamma) -> Verdict:
    return updating.gamma_update(prior, posterior, ABSENCES)


@question("5b-summary", given={"posterior": gamma}, mean=number, mode=number, sd=number)
def summary(posterior: Gamma, mean: float, mode: float, sd: float) -> Verdict:
    median = posterior.ppf(0.5)
    for_mean = [
        Slip("scale for rate", posterior.shape * posterior.rate, "Your mean treats the rate as a scale. Divide by it."),
        Slip("mode for the mean", posterior.mode, "Your mean is the mode. The mean is s/r."),
        Slip("median for the mean", median, "Your mean is the median. The mean is s/r."),
    ]
    for_mode = [
        Slip(
            "median for mode",
            median,
            "Your mode is the median, which PreliZ's summary() prints. The mode is where the density peaks.",
        ),
        Slip(
            "mean for mode",
            posterior.mean,
            "Your mode is the mean. In a skewed density, the peak lies to the left of it.",
        ),
    ]
    reason = "The mode lies below the mean, since the Gamma has a long right tail."
    return all_of(
        compare(mean, posterior.mean, for_mean, reason="", reread="The mean is s/r.", names=["mean"]),
        compare(mode, posterior.mode, for_mode, reason=reason, reread="The mode is (s − 1)/r.", names=["mode"]),
        updating.standard_deviation(posterior, sd),
    )


@question("5b-next", given={"posterior": gamma}, probability=number)
def next_exam(posterior: Gamma, probability: float) -> Verdict:
    total, n = OBSERVED.sum(), len(OBSERVED)
    extra = [
        Slip(
            "updated twice",
            posterior.update(total, n).count_tail(MANY),
            "The counts have gone in twice. Pass the prior with the counts, or the posterior with none.",
        ),
        Slip(
            "not updated",
            posterior.update(-total, -n).count_tail(MANY),
            "That is the prediction from your prior. Use the data too.",
        ),
    ]
    return updating.count_tail(posterior, probability, MANY, extra)


@question("5c", given={"prior": gamma}, kept=array)
def rejection(prior: Gamma, kept: Array) -> Verdict:
    """Only what holds for any seed: how many rates can be kept, and where they can lie."""
    total, n = int(OBSERVED.sum()), len(OBSERVED)
    posterior = prior.update(total, n)
    summed = Gamma(prior.shape, prior.rate / n)  # the sum is one count, at n times the rate
    by_sum = DRAWS * (summed.count_tail(total) - summed.count_tail(total + 1))
    orders = math.factorial(n) / math.prod(map(math.factorial, Counter(OBSERVED.tolist()).values()))
    expected = by_sum * orders * math.factorial(total) / math.prod(map(math.factorial, OBSERVED)) / n**total

    def plausible(mean: float) -> bool:
        return bool(
            special.pdtr(len(kept), mean) > 1e-9 and (len(kept) == 0 or special.pdtrc(len(kept) - 1, mean) > 1e-9)
        )

    if len(kept) and (kept == kept.round()).all():
        return not_yet(
            "counts for rates",
            "These are whole numbers: counts, positions or True and False. Keep the rates that produced the matches.",
        )
    if len(kept) > expected and not plausible(expected):
        if plausible(by_sum):
            return not_yet(
                "sum matched",
                "So many survive if only the sum has to match, or with far more than 10,000 draws. "
                "Compare the sorted counts.",
            )
        return not_yet(
            "too many kept", "Too many survive for 10,000 draws. Keep a rate only if all the sorted counts match."
        )
    lowest, highest = posterior.ppf(np.array([1e-10, 1 - 1e-10]))
    if ((kept < lowest) | (kept > highest)).any():
        return not_yet(
            "not the posterior",
            "Some of these rates could hardly have produced the data. Do you keep the rate that belongs to each match?",
        )
    advice = "see that NumPy gets the scale 1/r, that both sides are sorted, and that the NA is out."
    if not plausible(expected):
        return not_yet("too few kept", f"That is too few for any seed, so {advice}")
    found = f"You kept {len(kept)} of {DRAWS:,}; with your prior, {expected:.1f} are expected."
    if len(kept) and special.pdtr(len(kept), expected) > 0.01:
        return correct(
            f"{found} That number and their values fit the posterior, but they are too few to show its shape."
        )
    return correct(f"{found} So few can happen, but try other seeds. If they all keep as few, {advice}")


choice(
    "5c-why",
    a=("approximation", "The kept rates are exact draws from the posterior, however much data there is."),
    b=(
        None,
        "Each further count is one more coincidence to wait for, so the share kept dwindles while the posterior "
        "narrows. MCMC avoids this by searching near rates that already fit.",
    ),
    c=(
        "cost of a draw",
        "Twice the data costs twice the random numbers, which is harmless. "
        "Think about the share of draws that survive.",
    ),
)
