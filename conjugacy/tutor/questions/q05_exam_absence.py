import numpy as np

from ...maths.families import Gamma
from ...maths.pairs import GAMMA_POISSON
from ...maths.validate import Array
from .. import priors, updating
from ..answers import array, gamma, number, table
from ..comparing import Slip, all_of, compare
from ..registry import choice, question
from ..stored import CORRECT
from ..verdict import Verdict, correct, not_yet

ABSENCES = [0, 2, None, 5, 2, 1, 0, 1, 1, 2]
OBSERVED = np.array([count for count in ABSENCES if count is not None])
MANY, DRAWS = 5, 10_000
UNLUCKY = "An empty run can happen; another seed may keep a few."


def _fit_to_story(prior: Gamma) -> Verdict:
    tail = GAMMA_POISSON.at_least(prior, MANY)
    if not any(priors.within(centre, (0.6, 1.6)) for centre in (prior.mean, prior.mode, prior.ppf(0.5))):
        side = "high" if prior.mean > 1 else "low"
        return not_yet(
            "off centre", f"Its centre is too {side} for “typically one”. The mean is s/r, and the mode (s − 1)/r."
        )
    if tail > 0.2 or prior.shape < 0.5:
        return not_yet(
            "too vague",
            "That is too vague for “typically one, hardly ever five”. Raise the shape and the rate together.",
        )
    if prior.sd < 0.2:
        return not_yet(
            "too sure",
            "That is too sure: a lecturer's impression is not worth dozens of exams. "
            "Lower the shape and the rate together.",
        )
    if tail > 0.05:
        return correct("A fair reading, if a loose fit to “hardly ever”: counts scatter more widely than their rate.")
    return correct("That fits “typically one, hardly ever five”.")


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
    after = GAMMA_POISSON.at_least(GAMMA_POISSON.update(prior, OBSERVED.sum(), len(OBSERVED)), MANY)
    extra = [Slip("data used", after, "That is the prediction after the data. Predict from the prior, with no counts.")]
    return updating.count_tail(prior, probability, MANY, extra)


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
            GAMMA_POISSON.at_least(GAMMA_POISSON.update(posterior, total, n), MANY),
            "The counts have gone in twice. Pass the prior with the counts, or the posterior with none.",
        ),
        Slip(
            "not updated",
            GAMMA_POISSON.at_least(GAMMA_POISSON.update(posterior, -total, -n), MANY),
            "That is the prediction from your prior. Use the data too.",
        ),
    ]
    return updating.count_tail(posterior, probability, MANY, extra)


def _from(prior: Gamma, rates: Array) -> bool:
    """Right draws miss this by a chance below 1e-10, whatever the prior (Dvoretzky, Kiefer and Wolfowitz)."""
    levels = np.linspace(0.05, 0.95, 19)
    return bool(np.abs((rates[:, None] <= prior.ppf(levels)).mean(axis=0) - levels).max() < 0.035)


@question("5c", given={"prior": gamma}, rates=array, simulated=table, kept=array)
def rejection(prior: Gamma, rates: Array, simulated: Array, kept: Array) -> Verdict:
    """Each step is judged from the one before: the few rates kept, or none, would prove nothing alone."""
    if len(rates) != DRAWS or len(simulated) != DRAWS:
        return not_yet("wrong length", f"There should be {DRAWS:,} rates, and one row of simulated counts for each.")
    if not _from(prior, rates):
        if _from(Gamma(prior.shape, 1 / prior.rate), rates):
            return not_yet("scale for rate", "Your rates were drawn with r as the scale. NumPy wants 1/r there.")
        return not_yet("not the prior", f"Your rates do not follow your prior, {prior}.")
    if (n := simulated.shape[1]) == len(ABSENCES):
        return not_yet("NA counted", "You simulated the exam that never took place, too. Leave it out on both sides.")
    if n != len(OBSERVED):
        return not_yet("wrong length", f"Each row has {n} counts. It needs one for each exam that was observed.")
    squares, variances = (simulated - rates[:, None]) ** 2, rates[:, None]
    if abs((squares - variances).sum()) > 10 * (1 + (n * (rates + 2 * rates**2).sum()) ** 0.5):
        return not_yet("not Poisson", "Your counts do not scatter around their rates. Draw each row with its own rate.")

    matches = (np.sort(simulated) == np.sort(OBSERVED)).all(axis=1)
    if np.array_equal(np.sort(kept), np.sort(rates[matches])):
        few = "They are exact draws from the posterior, but too few to show its shape."
        return correct(f"Each step is right, and you kept {len(kept)} of {DRAWS:,}. {few if len(kept) else UNLUCKY}")
    if len(kept) and (kept == kept.round()).all():
        why = "These are whole numbers: counts, positions or True and False. Keep the rates that produced the matches."
        return not_yet("counts for rates", why)
    if len(kept) == (simulated.sum(axis=1) == OBSERVED.sum()).sum():
        return not_yet("sum matched", "So many survive if only the sum has to match. Compare the sorted counts.")
    if len(kept) < matches.sum():
        why = "Some rows match the data, and their rates are missing. Sort both sides, and leave the NA out."
        return not_yet("too few kept", why)
    return not_yet("wrong rates kept", "Keep a rate only if all the sorted counts in its own row match the data.")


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
