"""What a prior is worth, how much it weighs, and how many data are needed."""

import math

from ...maths.pairs import NormalNormal
from ...tutor import weights
from ...tutor.comparing import Slip
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, kind, num
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, with_prior


@kind("weigh", chapter="02_beta_binomial")
def weigh_proportion(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    k, n = story.data(dice, 5, 50, prior=prior)
    worth = prior.concentration
    why = "You took α alone for the prior's worth. The imagined failures count too."
    alone = Slip("α alone", prior.alpha / (prior.alpha + n), why)
    found = f"The prior is worth α + β = {added(prior.parameters)} trials, and you have seen {n}."
    parts = [
        _weight_part(worth, n, "the observed share", found, [alone]),
        _average_part(prior.mean, k, n, worth),
    ]
    return Draft(f"{with_prior(story, prior)} {story.result(k, n)}", parts)


@kind("weigh", chapter="03_gamma_poisson")
def weigh_rate(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior = story.prior(dice)
    total, exposure = story.data(dice, 1, 12, prior=prior)
    why = "That compares events with events. The weights follow the exposures."
    events = Slip("shape for worth", prior.shape / (prior.shape + total), why)
    found = (
        "The rate parameter acts as an exposure that was seen before, "
        f"so the prior is worth {story.size(prior.rate)}."
    )
    parts = [
        _weight_part(prior.rate, exposure, f"the observed count per {story.unit}", found, [events]),
        _average_part(prior.mean, total, exposure, prior.rate),
    ]
    return Draft(f"{with_prior(story, prior)} {story.result(total, exposure)}", parts)


@kind("weigh", chapter="07_normal")
def weigh_readings(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    prior, sigma, n = story.prior(dice), story.sigma(dice), dice.whole(2, 12)
    worth = NormalNormal(sigma).worth(prior)
    how_much = Part(
        task=f"How many {story.reading}s is the prior worth? The answer need not be whole.",
        boxes=[Box("worth", "the prior's worth", worth)],
        judge=lambda worth: weights.normal_worth(prior, sigma, worth),
        hint="How many observations together have the same precision as the prior?",
        steps=[
            f"One {story.reading} has the precision 1/σ², and the prior has 1/τ².",
            f"So the prior is worth σ²/τ² = {num(sigma)}²/{num(prior.sd)}² = {num(worth)}.",
        ],
        marks=1,
    )
    why = "That treats ȳ as one reading. Each of the n adds its own precision."
    as_one = Slip("n left out", worth / (worth + 1), why)
    found = f"The prior counts as {num(worth)}, and the data count as {n}."
    parts = [how_much, _weight_part(worth, n, "the mean ȳ of the data", found, [as_one])]
    plan = f"You plan to get {story.size(n)}. {story.noise(sigma)}"
    return Draft(f"{with_prior(story, prior)} {plan}", parts)


@kind("weigh", chapter="02_beta_binomial")
def weigh_trials_needed(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior, wanted = story.prior(dice), dice.number(0.6, 0.95, 0.05)
    worth = prior.concentration
    boundary = round(worth * wanted / (1 - wanted), 9)
    part = Part(
        task=f"What is the smallest number of {story.items} that you must observe?",
        boxes=[Box("n", f"number of {story.items}", math.ceil(boundary))],
        judge=lambda n: weights.size_for_weight(worth, wanted, n),
        hint="Write the data's weight in terms of n and the prior's worth.",
        steps=[
            f"The prior is worth α + β = {added(prior.parameters)} trials.",
            f"So the data's weight is n/({worth} + n), which must be at least {num(wanted)}.",
            f"That means n ≥ {worth} × {num(wanted)}/{num(1 - wanted)} = {num(boundary, 5)}.",
            f"The smallest such whole number is {math.ceil(boundary)}.",
        ],
    )
    aim = f"You want the data to have at least {wanted:.0%} of the weight in the posterior mean."
    return Draft(f"{with_prior(story, prior)} {aim}", [part])


@kind("weigh", chapter="07_normal")
def weigh_readings_needed(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    prior, sigma = story.prior(dice), story.sigma(dice)
    smaller = min(prior.sd, sigma)
    aim = dice.multiple(smaller / 6, smaller / 2, story.step)
    needed = round(sigma**2 * (1 / aim**2 - 1 / prior.var), 9)
    gap = f"1/{num(aim)}² − 1/{num(prior.sd)}²"
    part = Part(
        task=f"What is the smallest number of {story.reading}s that you need?",
        boxes=[Box("n", f"number of {story.reading}s", math.ceil(needed))],
        judge=lambda n: weights.readings_for_sd(prior, sigma, aim, n),
        hint="Turn the aim into a precision. The prior brings a part of it.",
        steps=[
            f"Precisions add, so you need 1/{num(prior.sd)}² + n/{num(sigma)}² ≥ 1/{num(aim)}².",
            f"That means n ≥ {num(sigma)}² × ({gap}) = {num(needed, 5)}.",
            f"The smallest such whole number is {math.ceil(needed)}.",
        ],
        marks=3,
    )
    wish = f"You want the posterior standard deviation of μ to be at most {story.amount(aim)}."
    return Draft(f"{with_prior(story, prior)} {story.noise(sigma)} {wish}", [part])


def _weight_part(worth: float, size: float, estimate: str, found: str, slips: list[Slip]) -> Part:
    return Part(
        task=f"The posterior mean is a weighted average of the prior mean and {estimate}. "
        "Find the weight w of the prior mean.",
        boxes=[Box("weight", "weight of the prior mean", worth / (worth + size))],
        judge=lambda weight: weights.prior_weight(worth, size, weight, slips),
        hint="How much data is the prior worth, and how much have you seen?",
        steps=[found, steps.prior_weight(worth, size)],
    )


def _average_part(prior_mean: float, events: int, size: int, worth: float) -> Part:
    weight, estimate = worth / (worth + size), events / size
    mean = weight * prior_mean + (1 - weight) * estimate
    average = f"{num(weight)} × {num(prior_mean)} + {num(1 - weight)} × {num(estimate)}"
    return Part(
        task="Use w to find the posterior mean.",
        boxes=[Box("mean", "posterior mean", mean)],
        judge=lambda mean: weights.weighted_mean(prior_mean, estimate, weight, mean),
        hint="The data have the weight that the prior leaves over.",
        steps=[
            f"The prior mean is {num(prior_mean)}, and the data alone say {events}/{size} = "
            f"{num(estimate)}.",
            f"The data have the weight 1 − w, so the posterior mean is {average} = {num(mean)}.",
        ],
        marks=1,
    )
