"""From what somebody believes to the parameters of a prior."""

from ...maths.families import Beta, Gamma
from ...tutor import moments
from ...tutor.comparing import Slip, compare
from .. import steps
from ..drafts import Box, Dice, Draft, Part, beta_boxes, gamma_boxes, kind, num
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, by_moments

CENTRAL_RANGES = [(0.8, 1.282), (0.9, 1.645), (0.95, 1.96), (0.99, 2.576)]  # masses, and their z


@kind("elicit", chapter="01_priors")
def elicit_beta(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    mean = story.typical(dice, 0.05)
    widest = min(0.12, 0.8 * mean * (1 - mean))
    var = dice.multiple(widest / 2, widest, 0.01) ** 2
    prior = Beta.from_moments(mean, var)
    part = Part(
        task="Find the parameters α and β of the Beta prior that says this.",
        boxes=beta_boxes(prior, "prior"),
        judge=lambda alpha, beta: moments.beta_from_moments(mean, var, Beta(alpha, beta)),
        hint="Write the variance in terms of the mean and α + β, and find that sum first.",
        steps=steps.beta_from_moments(prior),
        marks=3,
    )
    return Draft(f"{story.opening} An expert's belief about π has {by_moments(prior)}.", [part])


@kind("elicit", chapter="03_gamma_poisson")
def elicit_gamma(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    mean = story.typical(dice, 0.2)
    var = dice.multiple(mean / 5, mean / 2, 0.1) ** 2
    prior = Gamma.from_moments(mean, var)
    part = Part(
        task="Find the shape s and the rate parameter r of the Gamma prior that says this.",
        boxes=gamma_boxes(prior, "prior"),
        judge=lambda shape, rate: moments.gamma_from_moments(mean, var, Gamma(shape, rate)),
        hint="Write down the mean and the variance of a Gamma, and divide one by the other.",
        steps=steps.gamma_from_moments(prior),
    )
    return Draft(f"{story.opening} An expert's belief about λ has {by_moments(prior)}.", [part])


@kind("elicit", chapter="02_beta_binomial")
def elicit_mode(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    mode, worth = story.typical(dice, 0.05), dice.whole(8, 32)
    prior = Beta.from_mode(mode, worth - 2)
    alpha = num(prior.alpha)
    part = Part(
        task="Find the parameters α and β of the Beta prior that says this.",
        boxes=beta_boxes(prior, "prior"),
        judge=lambda alpha, beta: moments.beta_from_mode(mode, worth, Beta(alpha, beta)),
        hint="The most plausible value is the mode, and not the mean.",
        steps=[
            f"The most plausible value is the mode, so (α − 1)/({worth} − 2) = {num(mode)}.",
            f"So α = 1 + {num(mode)} × {worth - 2} = {alpha}.",
            f"The rest of the worth is β = {worth} − {alpha} = {num(prior.beta)}.",
        ],
    )
    belief = (
        f"An expert says that the most plausible value of π is {num(mode)}, and that her "
        f"opinion is worth as much as {story.size(worth)}. Take this worth to be α + β."
    )
    return Draft(f"{story.opening} {belief}", [part])


@kind("elicit", chapter="07_normal")
def elicit_normal(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    mean, margin = story.typical(dice), 2 * story.sigma(dice)
    mass, z = dice.pick(CENTRAL_RANGES)
    low, high = num(mean - margin), num(mean + margin)
    half_width = Slip("half-width for mean", margin, "That is half of the range's width.")
    centre = Part(
        task="Find the mean of the normal prior that says this.",
        boxes=[Box("mean", "prior mean", mean)],
        judge=lambda answer: compare(
            answer,
            mean,
            [half_width],
            reason="The mean is the middle of the range.",
            reread="A normal density is symmetric.",
        ),
        hint="Sketch the density, and mark the range.",
        steps=[f"The density is symmetric, so the mean is ({low} + {high})/2 = {num(mean)}."],
        marks=1,
    )
    spread = Part(
        task=f"Find its standard deviation. The central {mass:.0%} of a normal distribution lie "
        f"within {z} standard deviations of its mean.",
        boxes=[Box("sd", "prior standard deviation", margin / z)],
        judge=lambda sd: moments.sd_from_range(margin, z, sd),
        hint="How far is each end of the range from the mean?",
        steps=[
            f"The range reaches {high} − {num(mean)} = {num(margin)} to each side of the mean.",
            f"That is {z} standard deviations, so one of them is {num(margin)}/{z} = "
            f"{num(margin / z)}.",
        ],
        marks=1,
    )
    belief = (
        f"An expert is {mass:.0%} sure that μ lies between {low} and {high}, "
        "and finds a value below this range as probable as one above it."
    )
    return Draft(f"{story.opening} {belief}", [centre, spread])
