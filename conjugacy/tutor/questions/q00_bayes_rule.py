import math

import numpy as np
from scipy import special

from ...maths.validate import Array
from ..answers import array, function_at, number
from ..comparing import Slip, all_of, compare, compare_probability, rounding_slack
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

    def after_positive(self, prior: float) -> float:
        true = prior * self.sensitivity
        false = (1 - prior) * self.false_positive
        return true / (true + false)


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

    def likelihood(self, pi: Array) -> Array:
        return np.power(pi, self.heads) * np.subtract(1, pi) ** self.tails


def _scaled(weights: Array) -> Array:
    return weights / weights.sum()


@question("0a-people", true_positives=number, false_positives=number)
def counting(story: Screening, true_positives: float, false_positives: float) -> Verdict:
    with_it = story.people * story.prevalence
    without_it = story.people - with_it
    everybody = "You applied a percentage of the test to the whole town. It holds for one group."
    missed = "The test does not find everybody who has the condition."
    negatives = "These are the people without the condition whose test is negative."
    for_true = [
        Slip("whole town", story.people * story.sensitivity, everybody),
        Slip("sensitivity left out", with_it, missed),
    ]
    for_false = [
        Slip("whole town", story.people * story.false_positive, everybody),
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


def _rule_slips(story: Screening, prior: float) -> list[Slip]:
    true = prior * story.sensitivity
    false = (1 - prior) * story.false_positive
    reverse = "That is P(positive | condition). The question asks for P(condition | positive)."
    joint = "That is the numerator alone. Divide it by the probability of a positive test."
    odds = "Those are the odds. The denominator counts all positive tests, the true ones too."
    equal = "That treats the condition as equally likely to be present or absent. Use the prior."
    return [
        Slip("likelihood for posterior", story.sensitivity, reverse),
        Slip("denominator left out", true, joint),
        Slip("odds for probability", true / false, odds),
        Slip("prior left out", story.after_positive(0.5), equal),
    ]


@question("0a-positive", probability=number)
def one_test(story: Screening, probability: float) -> Verdict:
    return compare_probability(
        probability,
        story.after_positive(story.prevalence),
        _rule_slips(story, story.prevalence),
        reason="It is the share of true positives among all the positives.",
        reread="Divide the true positives by all the people who test positive.",
    )


@question("0b-again", probability=number)
def two_tests(story: Screening, probability: float) -> Verdict:
    first = story.after_positive(story.prevalence)
    again = "That is the result after one test. It is the prior for the second."
    either = "That is the chance that one of two separate people has it. Lina is one person."
    slips = [
        Slip("not updated", first, again),
        Slip("posteriors combined", 1 - (1 - first) ** 2, either),
        *_rule_slips(story, first),
    ]
    return compare_probability(
        probability,
        story.after_positive(first),
        slips,
        reason="The posterior after the first test has become the prior for the second.",
        reread="Use Bayes' rule, with your answer from (a) as P(H).",
        slack=rounding_slack(lambda rounded: story.after_positive(rounded(first))),
    )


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
        Slip("likelihood scaled", _scaled(right), scaled),
        Slip("product for likelihood", story.prior * right, weighted),
    ]
    reason = "Each says how well one kind of coin predicted what you saw."
    reread = "Multiply one factor for each toss."
    return compare(likelihood, right, slips, reason=reason, reread=reread)


@question("0c-marginal", marginal=number)
def denominator(story: Bag, marginal: float) -> Verdict:
    likelihood = story.likelihood(story.coins)
    right = float(story.prior @ likelihood)
    unweighted = "That adds the likelihoods alone. Multiply each by its prior first."
    equal = "That treats the kinds as equally common. Look at the bag again."
    counts = "You multiplied by the numbers of coins. A prior is a share of the bag."
    slips = [
        Slip("prior left out", likelihood.sum(), unweighted),
        Slip("equal priors", likelihood.mean(), equal),
        Slip("counts for shares", right * np.sum(story.in_bag), counts),
        Slip("any order", story.orders * right, ANY_ORDER),
    ]
    return compare(
        marginal,
        right,
        slips,
        reason="It is the probability of these tosses when you do not know which coin you hold.",
        reread="Multiply prior and likelihood for each kind, and add the products.",
        slack=0.005 * right,  # from products that were rounded to three digits
    )


def _posterior(prior: Array, likelihood: Array, posterior: Array, slips: list[Slip]) -> Verdict:
    right = _scaled(prior * likelihood)
    products = "These are the products. Divide each by their sum."
    bare = "These are the likelihoods. A posterior must add up to 1."
    slips = [
        Slip("denominator left out", prior * likelihood, products),
        Slip("likelihood for posterior", likelihood, bare),
        *slips,
    ]
    return compare(
        posterior,
        right,
        slips,
        reason="They add up to 1, and each is proportional to prior times likelihood.",
        reread="Divide each product by the sum of all the products.",
        slack=0.005 * right,  # from products that were rounded to three digits
    )


@question("0c-posterior", posterior=array)
def three_coins(story: Bag, posterior: Array) -> Verdict:
    likelihood = story.likelihood(story.coins)
    equal = "The prior is missing. The kinds are not equally common in the bag."
    slips = [Slip("prior left out", _scaled(likelihood), equal)]
    return _posterior(story.prior, likelihood, posterior, slips)


choice(
    "0c-sum",
    a=(None, "Probabilities add up to 1 over all outcomes of one coin, and not over the coins."),
    b=("products add to 1", "The products add up to the marginal likelihood. Was that 1?"),
    c=("missing hypotheses", "With enough kinds of coin, the sum would pass 1. It has no limit."),
    d=("any order", "That multiplies each by the same number. Try it: is the sum then exactly 1?"),
)


@question("0d-grid", posterior=array)
def many_coins(story: Bag, posterior: Array) -> Verdict:
    likelihood = story.likelihood(GRID)
    heights = "These are the heights of a density. The 101 probabilities must add up to 1."
    slips = [
        Slip("tails for heads", _scaled(likelihood)[::-1], SWAPPED),
        Slip("density for probability", likelihood / np.trapezoid(likelihood, GRID), heights),
    ]
    return _posterior(np.full(len(GRID), 1 / len(GRID)), likelihood, posterior, slips)


@question("0d-density", density=function_at(pi=POINTS))
def continuous(story: Bag, density: Array) -> Verdict:
    likelihood = story.likelihood(POINTS)
    area = special.beta(story.heads + 1, story.tails + 1)
    bare = "That is the likelihood alone. Divide it by P(D), so that its area is 1."
    multiplied = "You multiplied by P(D). Bayes' rule divides by it."
    binomial = "That is the binomial probability. Its area over π is not 1."
    slips = [
        Slip("denominator left out", likelihood, bare),
        Slip("multiplied by the denominator", likelihood * area, multiplied),
        Slip("any order", story.orders * likelihood, binomial),
        Slip("tails for heads", story.likelihood(1 - POINTS) / area, SWAPPED),
    ]
    reason = "Your function has the shape of the likelihood, and the area 1."
    reread = "Integrate the likelihood from 0 to 1, and divide the likelihood by the result."
    return compare(density, likelihood / area, slips, reason=reason, reread=reread)
