"""Bayes' rule with a few hypotheses."""

from dataclasses import dataclass
import math

import numpy as np

from ...maths.validate import Array
from ...tutor import bayes_rule
from ...tutor.comparing import Slip
from ..drafts import Box, Dice, Draft, Part, added, kind, listed, num
from ..stories import PROPORTIONS, Proportion


@dataclass(frozen=True)
class Screen:
    item: str  # its plural ends in s
    condition: str  # completes "The cow is …"
    test: str


SCREENS = [
    Screen("cow", "infected", "blood test"),
    Screen("weld", "cracked", "sound test"),
    Screen("banknote", "forged", "lamp test"),
    Screen("well", "polluted", "dye test"),
    Screen("cable", "faulty", "load test"),
    Screen("tree", "rotten inside", "drill test"),
]
PRIORS = [(0.5, 0.3, 0.2), (0.2, 0.5, 0.3), (0.25, 0.5, 0.25), (0.1, 0.6, 0.3), (0.3, 0.3, 0.4)]


@kind("bayes", chapter="01_priors")
def bayes_test(dice: Dice) -> Draft:
    screen = dice.pick(SCREENS)
    item, condition = screen.item, screen.condition
    prior = dice.number(0.01, 0.08, 0.01)
    hit, false = dice.number(0.8, 0.98, 0.02), dice.number(0.03, 0.15, 0.01)
    first = bayes_rule.after_positive(prior, hit, false)
    story = (
        f"Of the {item}s that you examine, {prior:.0%} are {condition}. A {screen.test} is "
        f"positive for {hit:.0%} of those that are {condition}, and for {false:.0%} of the others."
    )
    once = Part(
        task=f"A {item}, chosen at random, tests positive. "
        f"Find the probability that it is {condition}.",
        boxes=[Box("once", "probability after one test", first)],
        judge=lambda once: bayes_rule.one_test(prior, hit, false, once),
        hint="A positive result can come about in two ways. Find the probability of each.",
        steps=_positive_steps(prior, hit, false),
    )
    twice = Part(
        task=f"A second test of the same {item} is positive too. Given the true state of the "
        f"{item}, the tests are independent. Find the probability now.",
        boxes=[
            Box("twice", "probability after both", bayes_rule.after_positive(first, hit, false))
        ],
        judge=lambda twice: bayes_rule.two_tests(prior, hit, false, twice),
        hint="What do you believe just before the second test?",
        steps=["The posterior of (a) is the new prior.", *_positive_steps(first, hit, false)],
    )
    return Draft(story, [once, twice])


def _positive_steps(prior: float, hit: float, false_positive: float) -> list[str]:
    true, false = prior * hit, (1 - prior) * false_positive
    return [
        f"A true positive has the probability {num(prior)} × {num(hit)} = {num(true)}.",
        f"A false positive has {num(1 - prior)} × {num(false_positive)} = {num(false)}.",
        "By Bayes' rule, the answer is the true positives' share of all positives: "
        f"{num(true)}/{num(true + false)} = {num(true / (true + false))}.",
    ]


@kind("bayes", chapter="01_priors")
def bayes_hypotheses(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    shares, prior = _three_shares(dice, story), np.array(dice.pick(PRIORS))
    n = dice.whole(3, 6)
    workable = [k for k in range(n + 1) if _binomial(shares, n, k).min() >= 0.005]
    k = dice.pick(workable)
    orders, likelihood = math.comb(n, k), _binomial(shares, n, k)
    products = prior * likelihood
    total = products.sum()
    one_order = "That is for one particular order. The count alone can come about in several."
    slips = [Slip("coefficient left out", total / orders, one_order)] if orders > 1 else []
    rows = [
        f"For π = {num(share)}, it is {num(chance)}, and prior × likelihood is {num(product)}."
        for share, chance, product in zip(shares, likelihood, products, strict=True)
    ]
    marginal = Part(
        task="Find the marginal likelihood: the probability of this count, in any order.",
        boxes=[Box("marginal", "marginal likelihood", total)],
        judge=lambda marginal: bayes_rule.marginal(prior, likelihood, marginal, slips),
        hint="Make a table with one row for each value of π: prior, likelihood and their product.",
        steps=[
            f"The likelihood is binomial: {orders} × π^{k} × (1 − π)^{n - k}.",
            *rows,
            f"Exactly one of the values is true, so the products add up: {added(products)}.",
        ],
        marks=3,
    )
    names = ("low", "middle", "high")
    cases = list(zip(names, shares, products, strict=True))
    posterior = Part(
        task="Find the posterior probability of each value.",
        boxes=[Box(name, f"P(π = {num(share)} | data)", p / total) for name, share, p in cases],
        judge=lambda *answers: bayes_rule.posterior(prior, likelihood, np.array(answers)),
        hint="The posterior is proportional to prior times likelihood.",
        steps=[
            "Bayes' rule divides each product by the marginal likelihood.",
            *(f"For π = {num(s)}: {num(p)}/{num(total)} = {num(p / total)}." for _, s, p in cases),
        ],
    )
    belief = f"You think that π is one of {listed(shares)}, with the probabilities {listed(prior)}."
    return Draft(f"{story.opening} {belief} {story.result(k, n)}", [marginal, posterior])


def _binomial(shares: Array, n: int, k: int) -> Array:
    return math.comb(n, k) * shares**k * (1 - shares) ** (n - k)


def _three_shares(dice: Dice, story: Proportion) -> Array:
    middle = max(0.1, story.typical(dice, 0.05))
    room = min(middle, 1 - middle) - 0.05
    gap = dice.multiple(min(0.1, room), min(0.2, room), 0.05)
    return np.array([middle - gap, middle, middle + gap])
