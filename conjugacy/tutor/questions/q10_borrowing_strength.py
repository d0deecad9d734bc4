"""Exercise 10: one fitted prior for groups of unequal size."""

import numpy as np

from ...maths import empirical, validate
from ...maths.families import Beta, Gamma
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON
from ...maths.validate import Array
from .. import updating
from ..answers import array, beta, gamma, number, numbers_of
from ..comparing import Slip, compare
from ..registry import choice, question, reordered
from ..stories import Facts
from ..verdict import Verdict, not_yet


class Pumps(Facts):
    failures: list[int]
    hours: list[float]  # in thousands
    asked_pump: int  # counted from 1


choice(
    "10a",
    a=(
        "luck as skill",
        "In this league skill was drawn without regard to the number of throws. "
        "Look at the bottom of the ranking too.",
    ),
    b=(
        None,
        "With few throws, k/n scatters widely. "
        "So those players crowd both ends of the ranking, whatever their skill.",
    ),
    c=(
        "bias",
        "k/n is right on average for every n. Would a bias upwards fill the bottom ten too?",
    ),
)
reordered("10a-pattern", like="10a", order="bca")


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
            "Your prior is not the one fitted to n and k. "
            "Take α and β, in this order, from the fit's .parameters.",
        )
    worth = BETA_BINOMIAL.worth(prior)
    reason = f"It is as if every player had first taken {worth:.0f} throws of average quality."
    hits, throws = data.events, data.sizes
    modes = (prior.alpha + hits - 1) / (worth + throws - 2)
    slips = [Slip("mode for mean", modes, "These are the posterior modes. Give the means.")]
    verdict = updating.shrunk(BETA_BINOMIAL, prior, hits, throws, estimates, reason, slips)
    if np.any(estimates > 1) and not verdict.mistake:
        why = "A chance cannot exceed 1. A Beta's mean is α/(α + β): check your brackets."
        return not_yet("out of range", why)
    return verdict


@question("10c", given={"truth": array, "raw": array, "estimates": array}, errors=numbers_of(2))
def against_the_truth(truth: Array, raw: Array, estimates: Array, errors: Array) -> Verdict:
    if not len(truth) == len(raw) == len(estimates):
        return not_yet("wrong length", "truth, raw and estimates need one number for each player.")
    gaps = np.array([raw - truth, estimates - truth])
    right = np.sqrt((gaps**2).mean(axis=1))
    raw_error, shrunk_error = right
    no_root = "These are mean squared errors. Take their square roots."
    absolute = "These are mean absolute errors. Square, average, then take the root."
    slips = [
        Slip("root left out", right**2, no_root),
        Slip("absolute for squared", np.abs(gaps).mean(axis=1), absolute),
        Slip("sum for mean", right * len(truth) ** 0.5, "You added the squares. Average them."),
        Slip("swapped", (shrunk_error, raw_error), "The two are in the wrong order: raw first."),
    ]
    reason = f"The shrunk estimates have {shrunk_error / raw_error:.0%} of the raw ones' error."
    reread = "Subtract the truth, square, average, and take the root."
    names = ["raw error", "shrunk error"]
    return compare(errors, right, slips, reason=reason, reread=reread, names=names)


def _fitted(failures: list[int], hours: list[float] | None) -> Gamma | None:
    return empirical.fit(GAMMA_POISSON, validate.counts(failures, hours)).prior


@question("10d", prior=gamma)
def pumps(story: Pumps, prior: Gamma) -> Verdict:
    right = _fitted(story.failures, story.hours)
    if right is None:
        raise ValueError("the story's pumps show no spread, so no Gamma fits them")
    equal_times = "This fit treats the pumps as if all had run equally long. Pass exposure=."
    per_hour = "This is per hour. Keep the exposure in thousands of hours."
    swapped = "Shape and rate are swapped."
    slips = [
        Slip("exposure ignored", _fitted(story.failures, None), equal_times),
        Slip("wrong unit", Gamma(right.shape, 1000 * right.rate), per_hour),
        Slip("shape and rate swapped", Gamma(right.rate, right.shape), swapped),
    ]
    reason = "The more the pumps differ, the less running time the fitted prior is worth."
    reread = "Fit the failures with their exposures, and read .parameters."
    return compare(prior, right, slips, reason=reason, reread=reread)


@question("10d-pump", given={"prior": gamma}, rate=number)
def one_pump(story: Pumps, prior: Gamma, rate: float) -> Verdict:
    pump, index = story.asked_pump, story.asked_pump - 1
    failures, hours = story.failures[index], story.hours[index]
    slips = []
    if pump < len(story.failures):
        next_pump = GAMMA_POISSON.update(prior, story.failures[pump], story.hours[pump])
        why = f"That is pump {pump + 1}. Python counts from 0, so pump {pump} has index {index}."
        slips.append(Slip("off by one", next_pump.mean, why))
    reason = (
        f"It moves from {failures / hours:.3g} towards the prior's {prior.mean:.3g}. "
        "The shorter a pump has run, the larger the part of that way it goes."
    )
    events, sizes, estimates = np.array([[failures], [hours], [rate]], dtype=float)
    return updating.shrunk(GAMMA_POISSON, prior, events, sizes, estimates, reason, slips)


choice(
    "10e",
    a=(
        "no evidence as proof",
        "The data show no differences, which is less than showing that there are none. "
        "Small ones could hide in this much noise.",
    ),
    b=(
        "noise as signal",
        "Equal rates would scatter the counts this much by themselves, "
        "so the ranking may be all luck.",
    ),
    c=(
        None,
        "Chance alone could explain the scatter, so the pooled rate is a good guess for each. "
        "More data could still reveal differences.",
    ),
)
