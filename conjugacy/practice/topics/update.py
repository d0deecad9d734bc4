"""From a prior and data to the posterior."""

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...tutor import updating
from ..drafts import Box, Dice, Draft, Part, kind, num
from ..stories import PROPORTIONS


@kind("update", chapter="02_beta_binomial")
def update_proportion(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    k, n = story.data(dice)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    alpha, beta = posterior.parameters
    update = Part(
        task="Find the parameters α and β of the posterior.",
        boxes=[Box("alpha", "posterior α", alpha), Box("beta", "posterior β", beta)],
        judge=lambda alpha, beta: updating.beta_update(prior, Beta(alpha, beta), n, k),
        hint="One parameter counts the successes, and the other counts the failures.",
        steps=[
            f"Add the successes to α: {prior.alpha} + {k} = {alpha}.",
            f"Add the failures to β: {prior.beta} + ({n} − {k}) = {beta}.",
            f"The posterior is {posterior}.",
        ],
    )
    mean = Part(
        task="Find the posterior mean of π.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: updating.beta_mean(prior, mean, n, k),
        hint="The mean of a Beta is the share that α has in the sum of both parameters.",
        steps=[f"The mean is α/(α + β) = {alpha}/{alpha + beta} = {num(posterior.mean)}."],
        marks=1,
    )
    return Draft(f"{story.opening} Your prior is {prior}. {story.result(k, n)}", [update, mean])
