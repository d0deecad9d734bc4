import numpy as np

from ...maths import empirical, validate
from ...maths.families import Beta, Gamma
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON
from ...maths.validate import Array
from .. import updating
from ..answers import array, beta, gamma, number, numbers_of
from ..comparing import Slip, compare
from ..registry import choice, question
from ..verdict import Verdict, not_yet

FAILURES = np.array([5, 1, 5, 14, 3, 19, 1, 1, 4, 22])
HOURS = np.array([94.32, 15.72, 62.88, 125.76, 5.24, 31.44, 1.048, 1.048, 2.096, 10.48])  # in thousands

choice(
    "10a",
    a=(
        "luck as skill",
        "In this league skill was drawn without regard to the number of throws. Look at the bottom of the ranking too.",
    ),
    b=(
        None,
        "With few throws, k/n scatters widely. So those players crowd both ends of the ranking, whatever their skill.",
    ),
    c=("bias", "k/n is right on average for every n. Would a bias upwards fill the bottom ten too?"),
)


@question("10b", given={"prior": beta, "n": array, "k": array}, estimates=array)
def league(prior: Beta, n: Array, k: Array, estimates: Array) -> Verdict:
    try:
        data = validate.grouped_trials(n, k)
        fitted = empirical.fit(BETA_BINOMIAL, data).prior
    except ValueError as problem:
        return not_yet("out of range", f"These are not the league's n and k: {problem}")
    if fitted and not np.allclose(prior.parameters, fitted.parameters, rtol=0.02):
        return not_yet(
            "prior not fitted",
            "Your prior is not the one fitted to n and k. Take α and β, in this order, from the fit's .parameters.",
        )
    reason = f"It is as if every player had first made {prior.concentration:.0f} throws of average quality."
    return updating.shrunk(BETA_BINOMIAL, prior, data.events, data.sizes, estimates, reason)


@question("10c", given={"truth": array, "raw": array, "estimates": array}, errors=numbers_of(2))
def against_the_truth(truth: Array, raw: Array, estimates: Array, errors: Array) -> Verdict:
    if not len(truth) == len(raw) == len(estimates):
        return not_yet("wrong length", "truth, raw and estimates need one number for each player.")
    gaps = np.array([raw - truth, estimates - truth])
    right = np.sqrt((gaps**2).mean(axis=1))
    slips = [
        Slip("root left out", right**2, "These are mean squared errors. Take their square roots."),
        Slip(
            "absolute for squared",
            np.abs(gaps).mean(axis=1),
            "These are mean absolute errors. Square, average, then take the root.",
        ),
        Slip("sum for mean", right * len(truth) ** 0.5, "You added the squares. Average them."),
        Slip("swapped", right[::-1], "The two are in the wrong order: raw first."),
    ]
    reason = f"The shrunk estimates have {right[1] / right[0]:.0%} of the raw ones' error."
    return compare(
        errors,
        right,
        slips,
        reason=reason,
        reread="Subtract the truth, square, average, and take the root.",
        names=["raw error", "shrunk error"],
    )


@question("10d", prior=gamma)
def pumps(prior: Gamma) -> Verdict:
    right, unweighted = (empirical.fit(GAMMA_POISSON, validate.counts(FAILURES, hours)).prior for hours in (HOURS, None))
    assert isinstance(right, Gamma)
    slips = [
        Slip(
            "exposure ignored", unweighted, "This fit treats the pumps as if all had run equally long. Pass exposure=."
        ),
        Slip(
            "wrong unit", (right.shape, 1000 * right.rate), "This is per hour. Keep the exposure in thousands of hours."
        ),
        Slip("shape and rate swapped", right.parameters[::-1], "Shape and rate are swapped."),
    ]
    reason = "The prior is worth little running time, because the pumps really differ."
    return compare(
        prior, right, slips, reason=reason, reread="Fit the failures with their exposures, and read .parameters."
    )


@question("10d-pump", given={"prior": gamma}, rate=number)
def ninth_pump(prior: Gamma, rate: float) -> Verdict:
    why = "That is the tenth pump. Python counts from 0, so the ninth has the index 8."
    tenth = Slip("off by one", GAMMA_POISSON.update(prior, FAILURES[9], HOURS[9]).mean, why)
    reason = (
        f"It ran only briefly, so it moves a good way from {FAILURES[8] / HOURS[8]:.3g} "
        f"towards the prior's {prior.mean:.3g}."
    )
    return updating.shrunk(GAMMA_POISSON, prior, FAILURES[8:9], HOURS[8:9], np.array([rate]), reason, [tenth])


choice(
    "10e",
    a=(
        "no evidence as proof",
        "The data show no differences, which is less than showing that there are none. "
        "Small ones could hide in this much noise.",
    ),
    b=(
        "noise as signal",
        "Equal rates would scatter the counts this much by themselves, so the ranking may be all luck.",
    ),
    c=(
        None,
        "Chance alone explains the scatter, so the pooled rate is the best guess for each. "
        "More data could still reveal differences.",
    ),
)
