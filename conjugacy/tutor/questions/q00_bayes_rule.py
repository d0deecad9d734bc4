import math

import numpy as np
from scipy import special

from ...maths.validate import Array
from .. import bayes_rule
from ..answers import array, function_at, number
from ..comparing import Slip, all_of, compare
from ..registry import choice, question
from ..stories import Facts
from ..verdict import Verdict

GRID = np.linspace(0, 1, 101, dtype=np.float64)
POINTS = np.linspace(0.03, 0.97, 20, dtype=np.float64)


class Screening(Facts):
    people: int
    prevalence: float
    sensitivity: float
    false_positive: float

    @property
    def chances(self) -> tuple[float, float, float]:
        return self.prevalence, self.sensitivity, self.false_positive


class Bag(Facts):
    coins: Array
    in_bag: Array
    heads: int
    tails: int

    @property
    def prior(self) -> Array:
        return np.divide(self.in_bag, np.sum(self.in_bag))

    @property
    def orders(self) -> int:
        return math.comb(self.heads + self.tails, self.heads)

    @property
    def area(self) -> float:
        """Under the likelihood, from π = 0 to π = 1."""
        return float(special.beta(self.heads + 1, self.tails + 1))

    def likelihood(self, pi: Array) -> Array:
        return np.power(pi, self.heads) * np.subtract(1, pi) ** self.tails


@question("0a-people", true_positives=number, false_positives=number)
def counting(story: Screening, true_positives: float, false_positives: float) -> Verdict:
    with_it = story.people * story.prevalence
    without_it = story.people - with_it
    all_ill = "Your true positives come from the whole town. Use only those with the condition."
    all_well = "Your false positives come from the whole town. Leave out those with the condition."
    misread = (
        "The share with the condition is too large. Divide a percentage by 100: 0.3% is 0.003."
    )
    missed = "The test does not find everybody who has the condition."
    negatives = "These are the people without the condition whose test is negative."
    for_true = [
        Slip("whole town", story.people * story.sensitivity, all_ill),
        Slip("percentage misread", 10 * with_it * story.sensitivity, misread),
        Slip("percentage misread", 100 * with_it * story.sensitivity, misread),
        Slip("sensitivity left out", with_it, missed),
    ]
    for_false = [
        Slip("whole town", story.people * story.false_positive, all_well),
        Slip("negatives for positives", without_it * (1 - story.false_positive), negatives),
    ]
    reread = "Find the size of each group first, and then its share of positive tests."
    return all_of(
        compare(
            true_positives,
            with_it * story.sensitivity,
            for_true,
            reason="",
            reread=reread,
            names=["number of true positives"],
        ),
        compare(
            false_positives,
            without_it * story.false_positive,
            for_false,
            reason="A small share of a large group can be many people.",
            reread=reread,
            names=["number of false positives"],
        ),
    )


@question("0a-positive", probability=number)
def one_test(story: Screening, probability: float) -> Verdict:
    return bayes_rule.one_test(*story.chances, probability)


@question("0b-again", probability=number)
def two_tests(story: Screening, probability: float) -> Verdict:
    return bayes_rule.two_tests(*story.chances, probability)


ANY_ORDER = "That counts every order of the tosses. The task asks for this one sequence."
SWAPPED = "Heads and tails have changed places. π is the chance of heads."


@question("0c-likelihood", likelihood=array)
def likelihoods(story: Bag, likelihood: Array) -> Verdict:
    right = story.likelihood(story.coins)
    no_tails = "The tails are missing. Each has the probability 1 − π."
    scaled = "You scaled them to add up to 1. A likelihood is a probability of the tosses."
    weighted = "These include the prior. A likelihood takes the kind of coin as given."
    slips = [
        Slip("any order", story.orders * right, ANY_ORDER),
        Slip("tails left out", np.power(story.coins, story.heads), no_tails),
        Slip("tails for heads", story.likelihood(np.subtract(1, story.coins)), SWAPPED),
        Slip("likelihood scaled", bayes_rule.scaled(right), scaled),
        Slip("product for likelihood", story.prior * right, weighted),
    ]
    reason = "Each says how well one kind of coin predicted what you saw."
    reread = "Multiply one factor for each toss, and check your brackets."
    return compare(likelihood, right, slips, reason=reason, reread=reread)


@question("0c-marginal", marginal=number)
def denominator(story: Bag, marginal: float) -> Verdict:
    likelihood = story.likelihood(story.coins)
    right = float(story.prior @ likelihood)
    counts = "You multiplied by the numbers of coins. A prior is a share of the bag."
    slips = [
        Slip("counts for shares", right * np.sum(story.in_bag), counts),
        Slip("any order", story.orders * right, ANY_ORDER),
    ]
    return bayes_rule.marginal(story.prior, likelihood, marginal, slips)


@question("0c-posterior", posterior=array)
def three_coins(story: Bag, posterior: Array) -> Verdict:
    return bayes_rule.posterior(story.prior, story.likelihood(story.coins), posterior)


choice(
    "0c-sum",
    a=(None, "Probabilities add up to 1 over all outcomes of one coin, and not over the coins."),
    b=("products add to 1", "The products add up to the marginal likelihood. Was that 1?"),
    c=("missing hypotheses", "With enough kinds of coin, the sum would be larger than 1."),
    d=("any order", "That multiplies each by the same number. Try it: is the sum then exactly 1?"),
)


@question("0d-grid", posterior=array)
def many_coins(story: Bag, posterior: Array) -> Verdict:
    likelihood = story.likelihood(GRID)
    heights = "These are the heights of a density. The 101 probabilities must add up to 1."
    slips = [
        Slip("tails for heads", bayes_rule.scaled(likelihood)[::-1], SWAPPED),
        Slip("density for probability", likelihood / np.trapezoid(likelihood, GRID), heights),
    ]
    return bayes_rule.posterior(np.full(len(GRID), 1 / len(GRID)), likelihood, posterior, slips)


@question("0d-marginal", marginal=number)
def integral(story: Bag, marginal: float) -> Verdict:
    reciprocal = "That is 1 divided by P(D). A probability cannot exceed 1."
    no_tails = "The tails are missing. Each brings a factor 1 − π."
    slips = [
        Slip("upside down", 1 / story.area, reciprocal),
        Slip("tails left out", 1 / (story.heads + 1), no_tails),
        Slip("any order", story.orders * story.area, ANY_ORDER),
    ]
    reason = "It is the likelihood, averaged over all values of π."
    reread = "Multiply out the likelihood, and integrate each power from 0 to 1. Check the signs."
    return compare(marginal, story.area, slips, reason=reason, reread=reread)


@question("0d-density", density=function_at(pi=POINTS))
def continuous(story: Bag, density: Array) -> Verdict:
    likelihood = story.likelihood(POINTS)
    area = story.area
    bare = "That is the likelihood alone. Divide it by P(D), so that its area is 1."
    multiplied = "You multiplied by P(D). Bayes' rule divides by it."
    binomial = "That is the binomial probability. Its area over π is not 1."
    constant = "That is P(D) alone. The density also contains the likelihood, which depends on π."
    slips = [
        Slip("denominator left out", likelihood, bare),
        Slip("denominator alone", np.full(len(POINTS), area), constant),
        Slip("multiplied by the denominator", likelihood * area, multiplied),
        Slip("any order", story.orders * likelihood, binomial),
        Slip("tails for heads", story.likelihood(1 - POINTS) / area, SWAPPED),
    ]
    reason = "Your function has the shape of the likelihood, and the area 1."
    reread = "Integrate the likelihood from 0 to 1, and divide the likelihood by the result."
    return compare(density, likelihood / area, slips, reason=reason, reread=reread)
