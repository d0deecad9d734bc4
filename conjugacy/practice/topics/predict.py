"""What the next data will be."""

from dataclasses import replace
import math

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, NormalNormal
from ...tutor import predicting, updating
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, kind, num
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, with_prior


@kind("predict", chapter="02_beta_binomial")
def predict_trial(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    k, n = story.data(dice, 4, 20, prior=prior)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    one = Part(
        task=f"Find the probability that the next {story.item} {story.singular}.",
        boxes=[Box("one", f"probability for the next {story.item}", posterior.mean)],
        judge=lambda one: updating.beta_mean(prior, one, n, k),
        hint="If you knew π, the answer would be π. Average that over the posterior.",
        steps=[
            *steps.beta_update(prior, k, n),
            "The chance of a success is π averaged over the posterior, which is its mean.",
            steps.mean(posterior),
        ],
    )
    task = f"Find the probability that each of the next two {story.items} {story.singular}."
    both = _successes_part(task, prior, posterior, 2, 2)
    return Draft(f"{with_prior(story, prior)} {story.result(k, n)}", [one, both])


@kind("predict", chapter="06_conclusions")
def predict_successes(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    k, n = story.data(dice, 4, 20, prior=prior)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    trials = dice.whole(3, 4)
    wanted = dice.whole(1, trials - 1)
    verb = story.singular if wanted == 1 else story.plural
    task = f"Find the probability that exactly {wanted} of the next {story.size(trials)} {verb}."
    part = _successes_part(task, prior, posterior, wanted, trials)
    part = replace(part, steps=[*steps.beta_update(prior, k, n), *part.steps], marks=4)
    return Draft(f"{with_prior(story, prior)} {story.result(k, n)}", [part])


def _successes_part(task: str, prior: Beta, posterior: Beta, k: int, trials: int) -> Part:
    worked, one_order = steps.successes(posterior, k, trials)
    orders = math.comb(trials, k)
    if orders > 1:
        worked.append(
            f"There are {orders} orders, all equally probable, so the beta-binomial probability "
            f"is {orders} × {num(one_order)} = {num(orders * one_order)}."
        )
    return Part(
        task=task,
        boxes=[Box("probability", "probability", orders * one_order)],
        judge=lambda probability: predicting.successes(prior, posterior, k, trials, probability),
        hint="Take the trials one at a time. Each result changes what you expect of the next.",
        steps=worked,
    )


@kind("predict", chapter="03_gamma_poisson")
def predict_count(dice: Dice) -> Draft:
    story = dice.pick([story for story in RATES if story.high <= 4])  # so that 0 is plausible
    prior = story.prior(dice)
    total, exposure = story.data(dice, 1, 6, prior=prior)
    posterior = GAMMA_POISSON.update(prior, total, exposure)
    chance = predicting.chance_of_nothing(posterior, 1)
    nothing = Part(
        task=f"Find the probability that you count {story.count(0)} in the next {story.unit}.",
        boxes=[Box("probability", "probability", chance)],
        judge=lambda probability: predicting.nothing_in(prior, posterior, 1, probability),
        hint="The rate is not known, so the next count is negative binomial, and not Poisson.",
        steps=[
            *steps.gamma_update(prior, total, exposure),
            *steps.nothing_in(posterior, 1, chance),
        ],
        marks=3,
    )
    variance = Part(
        task=f"Find the variance of the count in the next {story.unit}.",
        boxes=[Box("variance", "variance of the count", posterior.mean + posterior.var)],
        judge=lambda variance: predicting.count_variance(posterior, variance),
        hint="The count is uncertain for two reasons, and each brings a variance.",
        steps=[
            f"The Poisson scatter brings E[λ] = s/r = {num(posterior.mean)}.",
            f"The doubt about λ brings Var[λ] = s/r² = {num(posterior.var)}.",
            f"Together they give {added([posterior.mean, posterior.var])}.",
        ],
    )
    return Draft(f"{with_prior(story, prior)} {story.result(total, exposure)}", [nothing, variance])


@kind("predict", chapter="07_normal")
def predict_reading(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    prior, sigma = story.prior(dice), story.sigma(dice)
    y_bar, _ = story.data(dice, prior)
    n = dice.whole(1, 6)  # few, so that the doubt about μ still matters
    posterior = NormalNormal(sigma).update(prior, y_bar, n)
    var = posterior.var + sigma**2
    part = Part(
        task=f"Find the standard deviation of your prediction for the next {story.reading}.",
        boxes=[Box("sd", "predictive standard deviation", var**0.5)],
        judge=lambda sd: predicting.reading_sd(posterior, sigma, sd),
        hint="The next value is μ plus an error, and you are unsure of both.",
        steps=[
            *steps.normal_precision(prior, sigma, n),
            f"The variance of μ is one over that, {num(posterior.var)}.",
            f"The next {story.reading} is μ plus an independent error, so the variances add: "
            f"{num(posterior.var)} + {num(sigma)}² = {num(var)}.",
            f"The standard deviation is the square root, {story.amount(var**0.5)}.",
        ],
        marks=3,
    )
    data = f"{story.noise(sigma)} {story.result(y_bar, n)}"
    return Draft(f"{with_prior(story, prior)} {data}", [part])
