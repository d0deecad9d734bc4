import math

import numpy as np

from ...maths.families import Normal
from ...maths.numerics import Numbers
from ...maths.pairs import NormalNormal
from ...maths.validate import Array
from .. import priors, updating
from ..answers import function_at, normal, number
from ..comparing import Slip, agrees, compare, compare_probability
from ..registry import question
from ..verdict import Verdict, correct, not_yet

GUESS, STATED, SIGMA, ENOUGH, AIM = 14, (10, 18), 3, 12, 0.5
READINGS = np.array([9.5, 13.0, 8.5, 12.5, 11.0, 11.5])
_rng = np.random.default_rng(9)
SD, ERROR = _rng.uniform(0.3, 8, (2, 40)).round(2)
N = _rng.integers(2, 60, 40)


@question("9a", prior=normal)
def warden(prior: Normal) -> Verdict:
    mass, half = prior.mass(*STATED), STATED[1] - GUESS
    if abs(prior.mean - GUESS) > 0.5:
        verdict = not_yet(
            "off centre", f"Its centre is too {'high' if prior.mean > GUESS else 'low'}: the mean is the best guess."
        )
    elif abs(prior.sd - half) < 0.2:
        verdict = not_yet(
            "half-width for sd",
            "That is too vague. The range reaches about two sds to each side, not one; or did you pass the variance?",
        )
    elif abs(prior.sd - half / 1.645) < 0.04:
        verdict = not_yet("90% for 95%", "That is nine times in ten. Nineteen in twenty leaves 2.5% on each side.")
    elif mass < 0.88:
        verdict = not_yet("too vague", "That is too vague for nineteen times in twenty. Make the sd smaller.")
    elif mass > 0.99:
        verdict = not_yet("too sure", "That is too sure for nineteen times in twenty. Make the sd larger.")
    else:
        verdict = correct(
            "That fits nineteen times in twenty." if mass > 0.93 else "A loose fit to nineteen times in twenty."
        )
    return priors.read_back(verdict, prior, STATED, "the range that the warden named")


@question("9b", weight=function_at(sd=SD, sigma=ERROR, n=N))
def prior_weight(weight: Array) -> Verdict:
    def share(sd: Array, sigma: Array, n: Numbers) -> Array:
        return NormalNormal(sigma).update(Normal(1, sd), 0, n).mean  # a prior mean of 1 and data at 0 leave just the weight

    right = share(SD, ERROR, N)
    slips = [
        Slip(
            "weights swapped",
            1 - right,
            "This is the weight on ȳ. The prior's weight must fall as n grows; weigh by precisions, not variances.",
        ),
        Slip("n left out", share(SD, ERROR, 1), "This treats ȳ as one reading. Each of the n adds its own precision."),
        Slip(
            "sd for variance",
            share(SD**0.5, ERROR**0.5, N),
            "A precision is one over the variance, not one over the sd.",
        ),
    ]
    reason = "Right at all 40 test points: the prior's weight is its share of the total precision."
    return compare(
        weight,
        right,
        slips,
        reason=reason,
        reread="Read the weights off the coefficient of μ in the exponent.",
        exact=True,
    )


@question("9c", given={"prior": normal}, posterior=normal)
def update(prior: Normal, posterior: Normal) -> Verdict:
    y_bar, n = READINGS.mean(), len(READINGS)
    own_sd = Slip(
        "sample sd for σ",
        NormalNormal(READINGS.std(ddof=1)).update(prior, y_bar, n),
        "You used the readings' own sd. The gauge's σ is known.",
    )
    return updating.normal_update(prior, posterior, SIGMA, n, y_bar, [own_sd])


@question("9c-thick", given={"prior": normal, "posterior": normal}, probability=number)
def thick_enough(prior: Normal, posterior: Normal, probability: float) -> Verdict:
    # The third digit of a rounded posterior moves this probability's second, so either posterior may be meant.
    exact = NormalNormal(SIGMA).update(prior, READINGS.mean(), len(READINGS))
    if agrees((probability, probability / 100), 1 - exact.cdf(ENOUGH)).any():
        posterior = exact
    reading = Normal(posterior.mean, math.hypot(posterior.sd, SIGMA))
    slips = [
        Slip(
            "reading for mean",
            1 - reading.cdf(ENOUGH),
            "That is the chance that the next reading says so. The question is about the ice itself.",
        )
    ]
    reason = "That is the posterior's area above 12 cm."
    return compare_probability(
        probability, 1 - posterior.cdf(ENOUGH), slips, reason=reason, reread="You need the posterior's area above 12."
    )


@question("9d", given={"prior": normal}, readings=number)
def how_many(prior: Normal, readings: float) -> Verdict:
    needed = round(SIGMA**2 * (1 / AIM**2 - 1 / prior.var), 9)
    right = max(0, math.ceil(needed))
    if not readings.is_integer() and agrees(readings, needed).all():
        return not_yet("not whole", "The algebra is right. Readings come in whole numbers: which way must you round?")
    slips = [
        Slip(
            "prior left out",
            math.ceil(SIGMA**2 / AIM**2),
            "That many are needed with no prior. The prior brings some precision of its own.",
        ),
        Slip("rounded down", math.floor(needed), "That leaves the sd just above the aim. Round up."),
        Slip(
            "started from the posterior",
            right - len(READINGS),
            "That is how many more are needed. Count the first six too.",
        ),
    ]
    reason = "The posterior's sd does not depend on what the readings say, so this can be planned beforehand."
    return compare(
        readings,
        right,
        slips,
        reason=reason,
        reread="Set the total precision to at least 1/0.5², and solve for n.",
        exact=True,
    )


@question("9e", given={"posterior": normal}, sd=number)
def next_reading(posterior: Normal, sd: float) -> Verdict:
    right = math.hypot(posterior.sd, SIGMA)
    slips = [
        Slip(
            "mean for reading", posterior.sd, "That is the doubt about the ice. A reading adds the gauge's own error."
        ),
        Slip("mean plugged in", SIGMA, "That is the gauge's error alone, as if the thickness were known."),
        Slip("sds added", posterior.sd + SIGMA, "Independent errors add their variances, not their sds."),
        Slip("variance for sd", right**2, "That is the variance. Take its square root."),
    ]
    reason = "No amount of data takes this below the gauge's σ."
    return compare(sd, right, slips, reason=reason, reread="The next reading is μ plus an independent error.")
