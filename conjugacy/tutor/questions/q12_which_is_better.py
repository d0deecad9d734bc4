"""Exercise 12: two groups, losses, and a point hypothesis."""

import math

import numpy as np
from scipy import special

from ...maths.difference import Difference
from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from .. import evidence, losses, two_groups, updating
from ..answers import array, beta, function_at, number
from ..comparing import Slip, all_of, compare
from ..registry import choice, question
from ..simulations import simulated_share
from ..stored import CORRECT
from ..stories import Facts
from ..verdict import Verdict, correct, not_yet

ALPHAS, BETAS = np.array([3, 7.5, 40]), np.array([4, 2.5, 13])  # where a formula is tried
MOST_ERRORS = 4.5  # standard errors, which a right simulation all but never exceeds


class Trees(Facts):
    prior_alpha: float
    prior_beta: float
    gel_n: int
    gel_k: int
    plain_n: int
    plain_k: int
    draws: int
    claimed_odds_ratio: float
    gel_price: float
    replacement_price: float
    cost_too_high: float
    cost_too_low: float
    claimed_survival: float
    trust: float
    vague: float

    @property
    def prior(self) -> Beta:
        return Beta(self.prior_alpha, self.prior_beta)

    @property
    def gel(self) -> Beta:
        return BETA_BINOMIAL.update(self.prior, self.gel_k, self.gel_n)

    @property
    def plain(self) -> Beta:
        return BETA_BINOMIAL.update(self.prior, self.plain_k, self.plain_n)

    @property
    def needed_gain(self) -> float:
        return self.gel_price / self.replacement_price


@question("12a-gel", posterior=beta)
def with_gel(story: Trees, posterior: Beta) -> Verdict:
    return _one_group(story, posterior, story.gel_n, story.gel_k)


@question("12a-plain", posterior=beta)
def without_gel(story: Trees, posterior: Beta) -> Verdict:
    return _one_group(story, posterior, story.plain_n, story.plain_k)


def _one_group(story: Trees, posterior: Beta, n: int, k: int) -> Verdict:
    pooled = BETA_BINOMIAL.update(story.gel, story.plain_k, story.plain_n)
    why = "Both groups have gone into one posterior. Update the prior with each group separately."
    return updating.beta_update(story.prior, posterior, n, k, [Slip("groups pooled", pooled, why)])


choice(
    "12a-overlap",
    a=(
        "overlap means equal",
        "Overlap shows only that some values are plausible for each group. "
        "It does not show that the two groups have the same value.",
    ),
    b=(
        "overlap as a test",
        "For the plain trees to be better, the errors of the two estimates must together cover "
        "the whole gap. How often are two independent errors both large?",
    ),
    c=(
        "overlap means even odds",
        "One half would mean that the data favour neither group. Compare the two centres.",
    ),
    d=(
        None,
        "Each interval describes one group alone. "
        "A question about both groups needs the posterior of their difference.",
    ),
)


@question("12b-moments", mean=number, sd=number)
def moments(story: Trees, mean: float, sd: float) -> Verdict:
    return all_of(
        two_groups.difference_mean(story.gel, story.plain, mean),
        two_groups.difference_sd(story.gel, story.plain, sd),
    )


@question("12b-normal", probability=number)
def by_hand(story: Trees, probability: float) -> Verdict:
    return two_groups.normal_probability(story.gel, story.plain, probability)


def _could_come_from(draws: Array, belief: Beta) -> bool:
    """Whether the right share of the draws lies below each of some quantiles."""
    levels = np.linspace(0.05, 0.95, 19)
    shares = np.searchsorted(np.sort(draws), belief.ppf(levels)) / len(draws)
    errors = np.sqrt(levels * (1 - levels) / len(draws))
    return bool(np.all(np.abs(shares - levels) < MOST_ERRORS * errors))


def _one_array(story: Trees, draws: Array, group: str, own: Beta, other: Beta) -> Verdict:
    if len(draws) != story.draws:
        wanted = f"There should be {story.draws:,} draws for the {group}"
        return not_yet("wrong length", f"{wanted}, but there are {len(draws):,}.")
    if _could_come_from(draws, own):
        return correct("")
    if _could_come_from(draws, other):
        return not_yet("wrong group", f"Your draws for the {group} belong to the other group.")
    return not_yet(
        "wrong distribution",
        f"Your draws for the {group} do not follow their posterior. Draw from the Beta of (a).",
    )


@question("12c-draws", gel=array, plain=array)
def drawn(story: Trees, gel: Array, plain: Array) -> Verdict:
    each = all_of(
        _one_array(story, gel, "trees with gel", own=story.gel, other=story.plain),
        _one_array(story, plain, "plain trees", own=story.plain, other=story.gel),
    )
    if each.status != CORRECT:
        return each
    correlation = np.corrcoef(gel, plain)[0, 1]
    if abs(correlation) > MOST_ERRORS / math.sqrt(story.draws):
        return not_yet(
            "not independent",
            "The two arrays are not independent. Draw both from one generator, "
            "one after the other, and do not sort them.",
        )
    return correct("Each array follows its posterior, and the two are independent.")


@question("12c-share", share=number)
def share_above_zero(story: Trees, share: float) -> Verdict:
    return simulated_share(
        share,
        Difference(story.gel, story.plain).sf(0.0),
        two_groups.exceeding_slips(story.gel, story.plain),
        runs=story.draws,
        reason="The simulation needs no normal approximation, and it agrees with yours.",
        reread="Count the differences above 0, and divide by their number.",
    )


def odds_ratio_above(a: Beta, b: Beta, limit: float) -> float:
    """P(odds of A / odds of B > limit), as an average over evenly spaced quantiles of B."""
    quantiles = b.ppf((np.arange(2000) + 0.5) / 2000)
    needed = special.expit(special.logit(quantiles) + math.log(limit))
    return float(a.sf(needed).mean())


@question("12c-odds", share=number)
def share_of_odds_ratios(story: Trees, share: float) -> Verdict:
    limit = story.claimed_odds_ratio
    slips = [
        Slip(
            "probabilities for odds",
            0,
            "Hardly any of your ratios is so large. Turn every draw into odds, p/(1 − p), "
            "and divide the odds with gel by the odds without it.",
        ),
        Slip(
            "margin left out",
            odds_ratio_above(story.gel, story.plain, 1),
            "That is the share of odds ratios above 1. The company claims more than that.",
        ),
    ]
    return simulated_share(
        share,
        odds_ratio_above(story.gel, story.plain, limit),
        slips,
        runs=story.draws,
        reason="Any function of the draws gives draws from the posterior of that function.",
        reread="Compute one odds ratio for each pair of draws, and count those above the claim.",
    )


@question("12d-costs", gel=number, plain=number)
def costs(story: Trees, gel: float, plain: float) -> Verdict:
    lost = story.replacement_price
    return all_of(
        losses.expected_cost(
            story.gel, gel, fixed=story.gel_price, of_failure=lost, action="with gel"
        ),
        losses.expected_cost(story.plain, plain, fixed=0, of_failure=lost, action="without gel"),
        correct("Each cost is weighted by the posterior probability that it must be paid."),
    )


@question("12d-gain", gain=number)
def needed_gain(story: Trees, gain: float) -> Verdict:
    right = story.needed_gain
    upside_down = "That is upside down. A difference of two probabilities cannot be above 1."
    in_euros = "That is the price in euros. Which gain in survival saves this much?"
    slips = [
        Slip("upside down", 1 / right, upside_down),
        Slip("price for gain", story.gel_price, in_euros),
        Slip("percentage", 100 * right, "That is in per cent. Give it as a number from 0 to 1."),
    ]
    reason = "At this gain, the replacements that are saved cost as much as the gel."
    reread = "Write the average saving for one tree in terms of δ, and set it equal to the price."
    return compare(gain, right, slips, reason=reason, reread=reread)


@question("12d-pays", probability=number)
def gel_pays(story: Trees, probability: float) -> Verdict:
    """It may be integrated, simulated, or read from the normal curve."""
    gain = story.needed_gain
    integrated = Difference(story.gel, story.plain).sf(gain)
    approximated = two_groups.approximation(story.gel, story.plain).sf(gain)
    wrong_order = Slip(
        "wrong order",
        Difference(story.plain, story.gel).sf(gain),
        "That is the probability for plain minus gel. Take gel minus plain.",
    )
    return simulated_share(
        probability,
        [integrated, approximated],
        [*two_groups.exceeding_slips(story.gel, story.plain, gain), wrong_order],
        runs=story.draws,
        reason="That is the area above the needed gain, under the posterior of the difference.",
        reread="You need the share of the posterior of δ that lies above the needed gain.",
    )


choice(
    "12d-decide",
    a=(
        "better means worth it",
        "That probability counts every advantage, also one that is too small to pay for the gel.",
    ),
    b=(
        None,
        "The action with the lower expected cost is best. "
        "A high probability of being better does not say by how much.",
    ),
    c=(
        "overlap as a test",
        "Overlapping intervals do not show that the gel has no effect. Look again at part (b).",
    ),
    d=(
        "no decision without certainty",
        "She has to plant in one way or the other, and expected costs can always be compared.",
    ),
)


@question("12e-estimates", squared=number, absolute=number, lopsided=number)
def estimates(story: Trees, squared: float, absolute: float, lopsided: float) -> Verdict:
    return all_of(
        losses.squared_loss(story.plain, squared),
        losses.absolute_loss(story.plain, absolute),
        losses.lopsided_loss(story.plain, lopsided, story.cost_too_low, story.cost_too_high),
    )


@question("12e-derive", formula=function_at(alpha=ALPHAS, beta=BETAS))
def weighted_loss(formula: Array) -> Verdict:
    total = ALPHAS + BETAS
    right = (ALPHAS - 1) / (total - 1)
    slips = [
        Slip(
            "weight left out",
            ALPHAS / total,
            "That is the mean. The weight 1/π stays inside the expectation, "
            "and E[1/π] is not 1/E[π].",
        ),
        Slip("upside down", 1 / right, "That is E[1/π]. Solve your equation for the estimate."),
        Slip(
            "mode for the estimate",
            (ALPHAS - 1) / (total - 2),
            "That is the mode. Dividing by π lowers the exponent of π, but not that of 1 − π.",
        ),
    ]
    return compare(
        formula,
        right,
        slips,
        reason="The best estimate is 1/E[1/π], which lies a little below the mean.",
        reread="Set the derivative of the expected loss to 0, and find E[1/π] from a kernel.",
        exact=True,
    )


@question("12f-likelihoods", point=number, spread=number)
def likelihoods(story: Trees, point: float, spread: float) -> Verdict:
    n, k = story.plain_n, story.plain_k
    return all_of(
        evidence.probability_at_point(point, story.claimed_survival, n, k),
        evidence.marginal_likelihood(spread, story.prior, n, k),
    )


@question("12f-factor", factor=number, probability=number)
def claim(story: Trees, factor: float, probability: float) -> Verdict:
    right = evidence.point_factor(story.prior, story.plain, story.claimed_survival)
    return all_of(
        evidence.factor_for_point(story.prior, story.plain, factor, story.claimed_survival),
        evidence.probability_after(story.trust, right, probability),
    )


@question("12f-vague", factor=number)
def vague_factor(story: Trees, factor: float) -> Verdict:
    prior = Beta(story.vague, story.vague)
    posterior = BETA_BINOMIAL.update(prior, story.plain_k, story.plain_n)
    unchanged = Slip(
        "prior unchanged",
        evidence.point_factor(story.prior, story.plain, story.claimed_survival),
        "That is the factor with Noor's prior. Compute the denominator again with the new prior.",
    )
    return evidence.factor_for_point(prior, posterior, factor, story.claimed_survival, [unchanged])


choice(
    "12f-why",
    a=(
        "numerator depends on the prior",
        "The point hypothesis fixes π, so its prediction does not use the other prior at all.",
    ),
    b=(
        "vague means neutral",
        "No prior is neutral in a Bayes factor: each one makes its own prediction of the data.",
    ),
    c=(
        None,
        "A hypothesis is judged by its average prediction, "
        "so prior mass far from the data counts against it.",
    ),
    d=(
        "posterior has moved",
        "The posterior of π hardly moves, because both priors are worth only a few trees.",
    ),
)
