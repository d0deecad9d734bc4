"""From a posterior to a statement: intervals, odds and Bayes factors."""

import math

from ...maths.families import Beta, Normal
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON
from ...tutor import evidence, intervals, moments, updating
from .. import steps
from ..drafts import Box, Dice, Draft, Part, kind, num
from ..normal_curve import Z_VALUES, normal_interval
from ..stories import PROPORTIONS, RATES, Proportion, described


@kind("conclude", chapter="06_conclusions")
def approximate_interval(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior = story.prior(dice)
    total, exposure = story.data(dice, 30, 50, prior=prior)
    posterior = GAMMA_POISSON.update(prior, total, exposure)
    mean = Part(
        task="Find the posterior mean of λ.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: moments.gamma_mean(posterior, mean),
        hint="Update first. One parameter collects the events, and the other the exposure.",
        steps=[*steps.gamma_update(prior, total, exposure), steps.mean(posterior)],
    )
    sd = Part(
        task="Find the posterior standard deviation of λ.",
        boxes=[Box("sd", "posterior sd", posterior.sd)],
        judge=lambda sd: updating.standard_deviation(posterior, sd),
        hint="The variance of a Gamma is its mean, divided once more by the rate parameter.",
        steps=[steps.sd(posterior)],
        marks=1,
    )
    mass = dice.pick(list(Z_VALUES))
    task = f"Use the normal approximation to find a {mass:.0%} equal-tailed credible interval."
    interval = normal_interval(Normal(posterior.mean, posterior.sd), mass, task)
    text = f"{story.opening} Your prior is {described(prior)}. {story.result(total, exposure)}"
    return Draft(text, [mean, sd, interval])


@kind("conclude", chapter="06_conclusions")
def exact_interval(dice: Dice) -> Draft:
    story = dice.pick([story for story in PROPORTIONS if story.low <= 0.1])
    prior, n = Beta(1, dice.whole(1, 9)), dice.whole(8, 25)
    posterior = BETA_BINOMIAL.update(prior, 0, n)
    mass, beta = dice.pick([0.8, 0.9, 0.95]), posterior.beta
    tail = (1 - mass) / 2
    lower, upper = posterior.interval(mass)
    equal_tailed = Part(
        task=f"Find the exact {mass:.0%} equal-tailed credible interval of π.",
        boxes=[Box("lower", "lower end", lower), Box("upper", "upper end", upper)],
        judge=lambda *ends: intervals.equal_tailed(posterior, ends, mass),
        hint="You can integrate this posterior's density by hand. Then solve for each end.",
        steps=[
            f"The posterior is {steps.beta_posterior(prior, 0, n)}, with the density "
            f"{beta}(1 − π)^{beta - 1}.",
            f"Integrating gives P(π > x) = (1 − x)^{beta}. So the value with the probability q "
            f"above it is x = 1 − q^(1/{beta}).",
            f"The lower end is 1 − {num(1 - tail)}^(1/{beta}) = {num(lower)}.",
            f"The upper end is 1 − {num(tail)}^(1/{beta}) = {num(upper)}.",
        ],
        marks=3,
    )
    end = posterior.ppf(mass)
    highest = Part(
        task=f"Find the upper end of the {mass:.0%} highest-density credible interval.",
        boxes=[Box("highest", "upper end", end)],
        judge=lambda end: intervals.highest_density_from_zero(posterior, end, mass),
        hint="Sketch the density. Where is it highest?",
        steps=[
            "The density falls all the way from π = 0. So the interval starts at 0, and all of "
            f"the remaining {1 - mass:.0%} lies above it.",
            f"It ends at 1 − {num(1 - mass)}^(1/{beta}) = {num(end)}.",
        ],
    )
    text = f"{story.opening} Your prior is {prior}. {story.result(0, n)}"
    return Draft(text, [equal_tailed, highest])


def _odds(probability: float, when: str, source: str) -> Part:
    odds = evidence.odds(probability)
    return Part(
        task=f"Find the {when} odds of H₀ against H₁, as one number.",
        boxes=[Box(f"{when}_odds", f"{when} odds", odds)],
        judge=lambda odds: evidence.odds_of(probability, odds),
        hint=f"Find the {when} in the table. Odds compare a probability with its opposite.",
        steps=[
            f"The {when} is {source}, which gives H₀ the probability {num(probability)}.",
            f"The odds are {num(probability)}/{num(1 - probability)} = {num(odds)}.",
        ],
        marks=1,
    )


def _open_question(story: Proportion, dice: Dice, prior: Beta, limit: float) -> tuple[int, int]:
    """k and n, with a success among them, that leave both sides of the limit plausible."""
    while True:
        k, n = story.data(dice, 10, 30, prior=prior)
        if k and 0.03 < BETA_BINOMIAL.update(prior, k, n).cdf(limit) < 0.97:
            return k, n


@kind("conclude", chapter="06_conclusions")
def range_hypothesis(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    limit = round(prior.ppf(dice.pick([0.2, 0.3, 0.7, 0.8])), 2)
    k, n = _open_question(story, dice, prior, limit)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    decoy = Beta(posterior.alpha, prior.beta + n)  # n in place of the failures
    areas = {belief: round(belief.cdf(limit), 3) for belief in (prior, posterior, decoy)}
    rows = [prior, *dice.pick([(posterior, decoy), (decoy, posterior)])]
    before, after = areas[prior], areas[posterior]
    factor = evidence.odds(after) / evidence.odds(before)
    bayes_factor = Part(
        task="Find the Bayes factor in favour of H₀.",
        boxes=[Box("factor", "Bayes factor", factor)],
        judge=lambda factor: evidence.factor_for_range(before, after, factor),
        hint="By which factor have the data multiplied the odds?",
        steps=[
            "The posterior odds are the prior odds times the Bayes factor. So the factor is "
            f"{num(evidence.odds(after))}/{num(evidence.odds(before))} = {num(factor)}.",
            f"The data favour {'H₀' if factor > 1 else 'H₁'}, since they have raised its odds.",
        ],
        marks=1,
    )
    table = "; ".join(f"{num(areas[belief])} for {belief}" for belief in rows)
    text = (
        f"{story.opening} Your prior is {prior}. {story.result(k, n)} You compare "
        f"H₀: π < {num(limit)} with its opposite, H₁. A table gives these areas to the left of "
        f"{num(limit)}: {table}."
    )
    parts = [
        _odds(before, "prior", str(prior)),
        _odds(after, "posterior", steps.beta_posterior(prior, k, n)),
        bayes_factor,
    ]
    return Draft(text, parts)


@kind("conclude", chapter="06_conclusions")
def point_hypothesis(dice: Dice) -> Draft:
    story = dice.pick([story for story in PROPORTIONS if story.low >= 0.15])
    point, trust = story.typical(dice, 0.05), dice.pick([0.2, 0.25, 0.4, 0.6, 0.75, 0.8])
    prior = Beta(dice.whole(1, 3), dice.whole(1, 3))
    k, n = story.data(dice, 4, 7)
    at_point, averaged = evidence.binomial(point, n, k), evidence.marginal(prior, n, k)
    factor = at_point / averaged
    odds = factor * evidence.odds(trust)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    under_point = Part(
        task="Find the probability of this count under H₀.",
        boxes=[Box("under_point", "probability under H₀", at_point)],
        judge=lambda answer: evidence.probability_at_point(answer, point, n, k),
        hint="Under H₀, the share is known.",
        steps=[
            f"With a known π, the count is binomial: C({n}, {k}) π^{k} (1 − π)^{n - k} = "
            f"{math.comb(n, k)} × {num(point)}^{k} × {num(1 - point)}^{n - k} = {num(at_point)}."
        ],
        marks=1,
    )
    under_prior = Part(
        task="Find the probability of this count under H₁.",
        boxes=[Box("under_prior", "probability under H₁", averaged)],
        judge=lambda answer: evidence.marginal_likelihood(answer, prior, n, k),
        hint="Under H₁, the share is unknown. Average the likelihood over its prior.",
        steps=steps.evidence(prior, k, n),
    )
    bayes_factor = Part(
        task="Find the Bayes factor in favour of H₀.",
        boxes=[Box("factor", "Bayes factor", factor)],
        judge=lambda factor: evidence.factor_for_point(prior, posterior, factor, point),
        hint="Which hypothesis predicted the data better, and how many times better?",
        steps=[
            "The Bayes factor is the ratio of these two probabilities: "
            f"{num(at_point)}/{num(averaged)} = {num(factor)}."
        ],
        marks=1,
    )
    probability = Part(
        task="Find the posterior probability of H₀.",
        boxes=[Box("probability", "posterior probability of H₀", odds / (1 + odds))],
        judge=lambda answer: evidence.probability_after(trust, factor, answer),
        hint="The Bayes factor acts on odds, and not on probabilities.",
        steps=[
            "The posterior odds are the prior odds times the Bayes factor: "
            f"({num(trust)}/{num(1 - trust)}) × {num(factor)} = {num(odds)}.",
            f"As a probability, that is {num(odds)}/(1 + {num(odds)}) = {num(odds / (1 + odds))}.",
        ],
        marks=1,
    )
    text = (
        f"{story.opening} A report claims H₀: π = {num(point)} exactly. You give this the prior "
        f"probability {num(trust)}. Under the alternative H₁, your prior for π is {prior}. "
        f"{story.result(k, n)}"
    )
    return Draft(text, [under_point, under_prior, bayes_factor, probability])
