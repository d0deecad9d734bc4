"""A prior that holds two opinions."""

import numpy as np

from ...maths.families import Beta
from ...maths.mixture import BetaMixture
from ...maths.pairs import BETA_MIXTURE
from ...tutor import mixtures
from ...tutor.evidence import marginal
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, kind, num
from ..stories import PROPORTIONS


def _evidence(component: Beta, k: int, n: int, which: str) -> Part:
    evidence = marginal(component, n, k)
    return Part(
        task=f"Find the probability of this count under the {which} component alone.",
        boxes=[Box(f"evidence_{which}", f"marginal likelihood, {which} component", evidence)],
        judge=lambda answer: mixtures.predictive_probability(component, answer, n, k),
        hint="Average the binomial probability over this Beta. The integrand is a Beta's kernel.",
        steps=steps.evidence(component, k, n),
        marks=2 if which == "first" else 1,
    )


@kind("mixture", chapter="08_any_pair")
def mixture_update(dice: Dice) -> Draft:
    story = dice.pick([story for story in PROPORTIONS if story.low >= 0.15 and story.high <= 0.85])
    firm_low, weak_high = Beta(dice.whole(3, 5), dice.whole(9, 14)), Beta(dice.whole(3, 5), 2)
    weak_low, firm_high = Beta(2, dice.whole(3, 5)), Beta(dice.whole(9, 14), dice.whole(3, 5))
    low, high = dice.pick([(firm_low, weak_high), (weak_low, firm_high)])
    weight = dice.pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    prior = BetaMixture((weight, 1 - weight), (low, high))
    n = dice.whole(3, 5)
    k = dice.whole(1, n - 1)
    posterior = BETA_MIXTURE.update(prior, k, n)
    products = [share * marginal(part, n, k) for share, part in prior.parts]
    first, second = posterior.weights
    weights = Part(
        task="The posterior is a mixture of two Betas again. Find their weights.",
        boxes=[Box("first", "first weight", first), Box("second", "second weight", second)],
        judge=lambda *weights: mixtures.mixture_weights(prior, np.array(weights), n, k),
        hint="Treat the two components as two hypotheses, and use Bayes' rule.",
        steps=[
            "A component gains weight if it predicted the data better. Multiply each prior "
            "weight by its marginal likelihood.",
            *(
                f"For {part}: {num(share)} × {num(product / share)} = {num(product)}."
                for (share, part), product in zip(prior.parts, products, strict=True)
            ),
            f"Divide by the sum, {added(products)}. The weights are {num(first)} and "
            f"{num(second)}.",
        ],
    )
    terms = " + ".join(f"{num(share)} × {num(part.mean)}" for share, part in posterior.parts)
    mean = Part(
        task="Find the posterior mean of π.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: mixtures.mixture_mean(prior, mean, n, k),
        hint="Both the weights and the components have changed.",
        steps=[
            "Each component is updated as if it were the only prior.",
            *(
                f"{before} becomes {after}. {steps.mean(after)}"
                for before, after in zip(prior.components, posterior.components, strict=True)
            ),
            f"Weigh these means by the new weights: {terms} = {num(posterior.mean)}.",
        ],
    )
    text = (
        f"{story.opening} Two experts disagree about it, so your prior is a mixture. Its first "
        f"component is {low}, with the weight {num(weight)}. Its second is {high}, with the "
        f"weight {num(1 - weight)}. {story.result(k, n)}"
    )
    return Draft(
        text, [_evidence(low, k, n, "first"), _evidence(high, k, n, "second"), weights, mean]
    )
