"""Exercise 8: two intervals, a hypothesis and a prediction, all from one posterior."""

import numpy as np
from scipy import special

from ...maths.families import Beta, Normal
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from .. import updating
from ..answers import beta, number, numbers_of
from ..comparing import Slip, all_of, compare, compare_probability
from ..precision import Step, rounding_slack
from ..registry import choice, question, reordered
from ..stories import Facts
from ..verdict import Verdict

ENDS = ["lower end", "upper end"]


class Lamps(Facts):
    lamps_tested: int
    found_faulty: int
    contract_limit: float
    lamps_ordered: int
    hikers: int

    @property
    def spares(self) -> int:
        return self.lamps_ordered - self.hikers

    def after_test(self, belief: Beta) -> Beta:
        return BETA_BINOMIAL.update(belief, self.found_faulty, self.lamps_tested)

    def more_faulty_than(self, count: int, share: Beta) -> float:
        """The beta-binomial's tail, without the wait for `scipy.stats`."""
        faulty = np.arange(count + 1, self.lamps_ordered + 1)
        sound = self.lamps_ordered - faulty
        log_orders = -np.log(self.lamps_ordered + 1) - special.betaln(faulty + 1, sound + 1)
        after = special.betaln(share.alpha + faulty, share.beta + sound)
        before = special.betaln(share.alpha, share.beta)
        return float(np.exp(log_orders + after - before).sum())


@question("8a", given={"prior": beta}, posterior=beta)
def update(story: Lamps, prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, story.lamps_tested, story.found_faulty)


def _as_in_the_table(ends: Array, right: tuple[float, float]) -> Array:
    """The summary table shows four decimals, which is less than three digits of a small end."""
    return np.where(np.abs(ends - right) < 6e-5, right, ends)


def _equal_tailed(posterior: Beta, ends: Array) -> Verdict:
    right = posterior.interval()
    bell = Normal(posterior.mean, posterior.sd)
    swapped = "Your equal-tailed interval is the highest-density one. Its ends are two quantiles."
    wide_tails = "That leaves 5% in each tail, and so holds 90%. Share the 5% between the tails."
    default_mass = "That holds 89%, PreliZ's default. Ask for 95%."
    symmetric = "Mean ± 1.96 sd suits a symmetric bell. Take this posterior's own quantiles."
    slips = [
        Slip("intervals swapped", posterior.hdi()[0], swapped),
        Slip("5% in each tail", posterior.interval(0.9), wide_tails),
        Slip("default mass", posterior.interval(0.89), default_mass),
        Slip("normal approximation", bell.interval(), symmetric),
    ]
    reread = (
        "The equal-tailed interval leaves 2.5% on each side. "
        "PreliZ's eti() rounds to two decimals, which is too few."
    )
    ends = _as_in_the_table(ends, right)
    return compare(ends, right, slips, reason="", reread=reread, names=ENDS)


def _highest_density(posterior: Beta, ends: Array) -> Verdict:
    right, central = posterior.hdi()[0], posterior.interval()
    swapped = (
        "Your highest-density interval is the equal-tailed one. In a skewed density they differ."
    )
    default_mass = "Your highest-density interval holds 89%, PreliZ's default. Ask for 95%."
    slips = [
        Slip("intervals swapped", central, swapped),
        Slip("default mass", posterior.hdi(0.89)[0], default_mass),
    ]
    reason = f"Both hold 95%; their lengths are {np.ptp(central):.3f} and {np.ptp(right):.3f}."
    reread = "This concerns your highest-density interval. Read it from summarize_beta_binomial."
    ends = _as_in_the_table(ends, right)
    return compare(ends, right, slips, reason=reason, reread=reread, names=ENDS)


@question(
    "8b", given={"posterior": beta}, equal_tailed=numbers_of(2), highest_density=numbers_of(2)
)
def intervals(posterior: Beta, equal_tailed: Array, highest_density: Array) -> Verdict:
    return all_of(
        _equal_tailed(posterior, equal_tailed),
        _highest_density(posterior, highest_density),
    )


@question("8c", given={"posterior": beta}, probability=number)
def hypothesis(story: Lamps, posterior: Beta, probability: float) -> Verdict:
    limit = story.contract_limit
    height = "That is the density's height. A probability is an area: use the cdf."
    slips = [Slip("density for probability", posterior.pdf(limit), height)]
    right = posterior.cdf(limit)
    reason = "That is the posterior's area to the left of the contract's limit."
    reread = f"You need the area below {limit:g}."
    return compare_probability(probability, right, slips, reason=reason, reread=reread)


def _odds(probability: float) -> float:
    return probability / (1 - probability)


@question("8c-factor", given={"prior": beta}, factor=number)
def bayes_factor(story: Lamps, prior: Beta, factor: float) -> Verdict:
    before = prior.cdf(story.contract_limit)
    after = story.after_test(prior).cdf(story.contract_limit)
    right = _odds(after) / _odds(before)
    not_divided = (
        "Those are the posterior odds, which include what was believed before. Divide that out."
    )
    no_odds = "That is a ratio of probabilities. Turn each into odds, p/(1 − p), first."
    upside_down = "That is the factor against the hypothesis. Put the posterior odds on top."
    slips = [
        Slip("posterior odds for the factor", _odds(after), not_divided),
        Slip("probabilities for odds", after / before, no_odds),
        Slip("upside down", 1 / right, upside_down),
    ]
    reason = f"The test took the odds from {_odds(before):.3g} to {_odds(after):.3g}."
    reread = "The Bayes factor is the posterior odds over the prior odds."

    def by_hand(step: Step) -> float:
        return step(_odds(step(after))) / step(_odds(step(before)))

    slack = rounding_slack(by_hand)
    return compare(factor, right, slips, reason=reason, reread=reread, slack=slack)


@question("8d", given={"posterior": beta}, probability=number)
def running_short(story: Lamps, posterior: Beta, probability: float) -> Verdict:
    spares, ordered = story.spares, story.lamps_ordered
    plugged = special.bdtrc(spares, ordered, posterior.mean)
    slips = [
        Slip(
            "mean plugged in",
            plugged,
            "That is a binomial at the posterior mean, as if the share were known. "
            "Use the predictive distribution.",
        ),
        Slip(
            "at least for more than",
            story.more_faulty_than(spares - 1, posterior),
            f"That includes a count of exactly {spares}, which the spares still cover.",
        ),
        Slip(
            "share's tail for the count's",
            posterior.sf(spares / ordered),
            f"That is the probability that the share exceeds {spares}/{ordered}. "
            "The count in one delivery scatters around the share.",
        ),
        Slip(
            "updated twice",
            story.more_faulty_than(spares, story.after_test(posterior)),
            "The test has gone in twice. Pass the prior with the data, or the posterior with none.",
        ),
    ]
    right = story.more_faulty_than(spares, posterior)
    reason = f"Plugging in the mean would give {plugged:.2%}, as if the share were known exactly."
    reread = f"Take the upper tail of the predictive distribution for {ordered} lamps."
    return compare_probability(probability, right, slips, reason=reason, reread=reread)


choice(
    "8e",
    a=(
        "prediction becomes certain",
        "Even with the share known exactly, each lamp is still faulty or not by chance.",
    ),
    b=(
        None,
        "Testing removes doubt about the share. The binomial scatter of the delivery itself "
        "remains, and is all that plugging in allows for.",
    ),
    c=(
        "data do not help",
        "The predictive variance has two parts, and one of them is the posterior's own variance, "
        "scaled up.",
    ),
)
reordered("8e-testing", like="8e", order="bca")
