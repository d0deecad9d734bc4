"""More than two outcomes: the Dirichlet."""

from dataclasses import dataclass, replace

import numpy as np

from ...maths.dirichlet import Dirichlet
from ...maths.families import Beta
from ...maths.validate import Array
from ...tutor import shares
from ..drafts import Box, Dice, Draft, Part, added, kind, listed, num


@dataclass(frozen=True)
class Choice:
    opening: str  # is completed by the list of outcomes
    item: str  # its plural ends in s
    outcomes: tuple[str, str, str, str]  # from the most usual to the rarest

    def survey(self, dice: Dice, categories: int) -> tuple[Array, Array, str]:
        """The prior's parameters, the counts, and the text that gives both."""
        prior = [dice.whole(1, 6 - place) for place in range(categories)]
        counts = [dice.whole(8 - 2 * place, 24 - 5 * place) for place in range(categories)]
        *others, last = self.outcomes[:categories]
        text = (
            f"{self.opening} {', '.join(others)} or {last}. Your prior for the shares of these "
            f"outcomes, in this order, is {Dirichlet(tuple(prior))}. In a random sample of "
            f"{self.item}s, the counts are {listed(counts)}."
        )
        return np.array(prior), np.array(counts), text


CHOICES = [
    Choice("Each guest of a canteen chooses", "guest", ("pasta", "curry", "salad", "soup")),
    Choice("Each commuter in a town travels by", "commuter", ("car", "bus", "bicycle", "tram")),
    Choice("Each tree in a wood is", "tree", ("a beech", "an oak", "a birch", "a maple")),
    Choice("Each customer of a kiosk pays by", "customer", ("card", "cash", "phone", "voucher")),
    Choice("Each loan from a library is", "loan", ("a novel", "a textbook", "a comic", "a film")),
    Choice("Each visitor to a fair buys", "visitor", ("coffee", "tea", "juice", "cocoa")),
]


@kind("categories", chapter="08_any_pair")
def categories_update(dice: Dice) -> Draft:
    story = dice.pick(CHOICES)
    prior, counts, text = story.survey(dice, 3)
    alphas = prior + counts
    asked = dice.whole(0, 2)
    outcome, own, total = story.outcomes[asked], alphas[asked], alphas.sum()
    sums = [added(pair) for pair in zip(prior, counts, strict=True)]
    update = Part(
        task="Find the parameters of the posterior.",
        boxes=[Box(f"alpha_{i + 1}", f"α for {story.outcomes[i]}", alphas[i]) for i in range(3)],
        judge=lambda *alphas: shares.dirichlet_update(prior, np.array(alphas), counts),
        hint="Multiply the prior's kernel by the likelihood. What happens to each exponent?",
        steps=[
            "In the likelihood, each share is raised to its own count. So each count is added to "
            f"its own parameter: {'; '.join(sums)}.",
            f"The posterior is {Dirichlet(tuple(alphas))}.",
        ],
        marks=1,
    )
    once = Part(
        task=f"Find the probability that the outcome for the next {story.item} is “{outcome}”.",
        boxes=[Box("once", "probability for the next one", own / total)],
        judge=lambda once: shares.next_in_category(prior, once, counts, asked),
        hint="Average the share of this outcome over the posterior.",
        steps=[
            "This is the posterior mean of the share: its parameter over the sum of all of them.",
            f"The sum is {added(alphas)}, so the probability is {own}/{total} = "
            f"{num(own / total)}.",
        ],
        marks=1,
    )
    both = own / total * (own + 1) / (total + 1)
    twice = Part(
        task=f"Find the probability that it is “{outcome}” for both of the next two {story.item}s.",
        boxes=[Box("twice", "probability for both", both)],
        judge=lambda twice: shares.two_in_a_row(alphas, twice, asked),
        hint="The first of the two would teach you something about the second.",
        steps=[
            "The first of the two would raise this parameter by 1, and the sum too. Given the "
            f"first, the second therefore has the probability {own + 1}/{total + 1}.",
            f"Multiply: ({own}/{total}) × ({own + 1}/{total + 1}) = {num(both)}.",
        ],
    )
    return Draft(text, [update, once, twice])


def _marginal(alphas: Array, chosen: list[int], task: str, name: str) -> Part:
    inside, outside = alphas[chosen], np.delete(alphas, chosen)
    alpha, beta = inside.sum(), outside.sum()
    return Part(
        task=f"{task} has a Beta posterior. Find its parameters.",
        boxes=[Box(f"alpha_{name}", "α", alpha), Box(f"beta_{name}", "β", beta)],
        judge=lambda alpha, beta: shares.marginal(alphas, Beta(alpha, beta), chosen),
        hint="Update first. Then sort the outcomes into those that are asked about, and the rest.",
        steps=[
            "When outcomes are merged, their parameters add. Those that are asked about give "
            f"α = {added(inside) if len(chosen) > 1 else alpha}, and the rest give "
            f"β = {added(outside)}.",
        ],
    )


@kind("categories", chapter="08_any_pair")
def categories_merge(dice: Dice) -> Draft:
    story = dice.pick(CHOICES)
    alone, first, second = dice.pick([(0, 1, 2), (1, 2, 3), (2, 0, 1), (0, 1, 3), (1, 0, 2)])
    while True:
        prior, counts, text = story.survey(dice, 4)
        alphas = prior + counts
        if alphas[alone] != alphas[first] + alphas[second]:  # or both parts have the same answer
            break
    one = f"The share of the outcome “{story.outcomes[alone]}”"
    two = f"The combined share of “{story.outcomes[first]}” and “{story.outcomes[second]}”"
    update = f"With each count added to its parameter, the posterior is {Dirichlet(tuple(alphas))}."
    single = _marginal(alphas, [alone], one, "alone")
    merged = _marginal(alphas, [first, second], two, "merged")
    return Draft(text, [replace(single, steps=[update, *single.steps]), merged])
