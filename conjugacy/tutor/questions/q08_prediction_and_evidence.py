"""Exercise 8: two intervals, a hypothesis and a prediction, all from one posterior."""

from collections.abc import Callable

import numpy as np
from scipy import special

from ...maths import numerics
from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from .. import evidence, intervals, updating
from ..answers import beta, number, numbers_of
from ..comparing import Slip, all_of, compare, compare_probability
from ..registry import choice, question, reordered
from ..stories import Facts
from ..verdict import Verdict

Ends = tuple[float, float]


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
        faulty = np.arange(count + 1, self.lamps_ordered + 1, dtype=float)
        logs = numerics.log_beta_binomial(faulty, self.lamps_ordered, share.alpha, share.beta)
        return float(np.exp(logs).sum())


@question("8a", given={"prior": beta}, posterior=beta)
def update(story: Lamps, prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, story.lamps_tested, story.found_faulty)


def _as_in_the_table(ends: Array, right: Ends) -> Array:
    """The summary table shows four decimals, which is less than three digits of a small end."""
    return np.where(np.abs(ends - right) < 6e-5, right, ends)


def _slips_with_tools(
    story: Lamps, posterior: Beta, kind: str, method: str, ends_of: Callable[[Beta, float], Ends]
) -> list[Slip]:
    """What goes wrong with either kind of interval, in PreliZ's `method` or in our summary."""
    default_mass = f"Your {kind} interval holds 89%, PreliZ's default. Ask for 95%."
    two_decimals = (
        f"Your {kind} interval has only two decimals, which is too few. "
        f'PreliZ rounds it so, unless you write {method}(0.95, fmt="none").'
    )
    twice = (
        f"The test has gone into your {kind} interval twice. "
        "Give summarize_beta_binomial the prior's α and β, and not the posterior's."
    )
    return [
        Slip("default mass", ends_of(posterior, 0.89), default_mass),
        Slip("default mass", np.round(ends_of(posterior, 0.89), 2), default_mass),
        Slip("two decimals", np.round(ends_of(posterior, 0.95), 2), two_decimals),
        Slip("updated twice", ends_of(story.after_test(posterior), 0.95), twice),
    ]


def _equal_tailed(story: Lamps, posterior: Beta, ends: Array) -> Verdict:
    slips = _slips_with_tools(story, posterior, "equal-tailed", "eti", Beta.interval)
    ends = _as_in_the_table(ends, posterior.interval())
    return intervals.equal_tailed(posterior, ends, extra=slips)


def _shortest(belief: Beta, mass: float) -> Ends:
    return belief.hdi(mass)[0]


def _highest_density(story: Lamps, posterior: Beta, ends: Array) -> Verdict:
    right, central = _shortest(posterior, 0.95), posterior.interval()
    swapped = (
        "Your highest-density interval is the equal-tailed one. In a skewed density they differ."
    )
    slips = [
        Slip("intervals swapped", central, swapped),
        *_slips_with_tools(story, posterior, "highest-density", "hdi", _shortest),
    ]
    reason = f"Its length is {np.ptp(central):.3f}, and that of the other is {np.ptp(right):.3f}."
    reread = "This concerns your highest-density interval. Read it from summarize_beta_binomial."
    ends = _as_in_the_table(ends, right)
    return compare(ends, right, slips, reason=reason, reread=reread, names=intervals.ENDS)


@question(
    "8b", given={"posterior": beta}, equal_tailed=numbers_of(2), highest_density=numbers_of(2)
)
def two_intervals(
    story: Lamps, posterior: Beta, equal_tailed: Array, highest_density: Array
) -> Verdict:
    return all_of(
        _equal_tailed(story, posterior, equal_tailed),
        _highest_density(story, posterior, highest_density),
    )


@question("8c", given={"posterior": beta}, probability=number)
def hypothesis(story: Lamps, posterior: Beta, probability: float) -> Verdict:
    limit = story.contract_limit
    height = "That is the density's height. A probability is an area: use the cdf."
    quantile = "That is a value of π, as ppf gives it. For a probability, use the cdf."
    slips = [
        Slip("density for probability", posterior.pdf(limit), height),
        Slip("quantile for probability", posterior.ppf(limit), quantile),
    ]
    right = posterior.cdf(limit)
    reason = "That is the posterior's area to the left of the contract's limit."
    reread = f"You need the posterior's area below {limit:g}."
    return compare_probability(probability, right, slips, reason=reason, reread=reread)


@question("8c-factor", given={"prior": beta}, factor=number)
def bayes_factor(story: Lamps, prior: Beta, factor: float) -> Verdict:
    before = prior.cdf(story.contract_limit)
    after = story.after_test(prior).cdf(story.contract_limit)
    return evidence.factor_for_range(before, after, factor)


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
        "A part of the predictive variance comes from the doubt about π. Does testing change that?",
    ),
)
reordered("8e-testing", like="8e", order="bca")
