from collections.abc import Callable
import operator

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from .. import updating, weights
from ..answers import arrays, beta, function_at, number, numbers_of
from ..comparing import Slip, compare
from ..precision import Flags, flat
from ..registry import question
from ..simulations import MOST_MISSED, simulated_share
from ..stories import Facts
from ..verdict import Verdict, not_yet

# A number of heads this rare fails if a fair coin explains it, and one that rare always fails.
RARE, ALMOST_IMPOSSIBLE = 0.009, 1e-6

# The points at which a student's formula for the error is tried.
N = np.repeat([4, 15, 60, 250], 5)
K = np.round(N * np.tile([0, 0.3, 0.6, 0.8, 1], 4)).astype(int)


class Shop(Facts):
    chance_of_heads: float
    run_lengths: list[int]  # three, from the shortest to the longest
    customers: dict[str, tuple[float, float]]  # four priors; the last one is far off
    repeats: int

    @property
    def priors(self) -> list[Beta]:
        return [Beta(*parameters) for parameters in self.customers.values()]

    @property
    def far_off(self) -> Beta:
        return self.priors[-1]


def _fault_of_form(story: Shop, tosses: list[Array]) -> Verdict | None:
    lengths = [len(run) for run in tosses]
    if lengths != list(story.run_lengths):
        why = f"Your runs should have the lengths {story.run_lengths}, but have {lengths[:5]}."
        return not_yet("wrong length", why)
    if not np.isin(np.concatenate(tosses), (0, 1)).all():
        why = "Your runs should hold only 1 for heads and 0 for tails. Each entry is one toss."
        return not_yet("not tosses", why)
    return None


def _rarity(k: int, n: int, chance: float) -> float:
    """The probability of k heads or a more extreme number on the same side."""
    at_most = special.bdtr(k, n, chance)
    at_least = special.bdtr(n - k, n, 1 - chance)
    return float(min(at_most, at_least))


def _share_a_seed(tosses: list[Array]) -> bool:
    """With one seed for each run, the longest run repeats the others."""
    longest = tosses[-1]
    return all(np.array_equal(run, longest[: len(run)]) for run in tosses)


def _independent(tosses: list[Array]) -> Array:
    """Every toss once."""
    return tosses[-1] if _share_a_seed(tosses) else np.concatenate(tosses)


def _fault_of_coin(story: Shop, tosses: list[Array]) -> Verdict | None:
    chance = story.chance_of_heads
    evidence = _independent(tosses)
    k, n = int(evidence.sum()), len(evidence)
    rarity = _rarity(k, n, chance)
    said = f"{k} heads in {n} tosses are very unlikely with π = {chance:g}."
    if rarity < RARE and _rarity(k, n, 0.5) > MOST_MISSED:
        advice = (
            "They look like a fair coin's. Use the method binomial, with the chance of heads as p; "
            "integers treats 0 and 1 alike. If you did that, this seed is a rare one: try another."
        )
        return not_yet("fair coin", f"{said} {advice}")
    if rarity < ALMOST_IMPOSSIBLE:
        advice = f"Does 1 stand for heads, and is its probability {chance:g}?"
        return not_yet("wrong probability", f"{said} {advice}")
    return None


@question("4a", tosses=arrays, shares=numbers_of(3))
def simulation(story: Shop, tosses: list[Array], shares: Array) -> Verdict:
    fault = _fault_of_form(story, tosses) or _fault_of_coin(story, tosses)
    if fault:
        return fault
    heads = np.array([run.sum() for run in tosses])
    right = heads / story.run_lengths
    slips = [
        Slip("count for share", heads, "These are the numbers of heads. Divide each by its n."),
        Slip("tails for heads", 1 - right, "These are the shares of tails."),
        Slip(
            "truth for estimate",
            np.full(len(tosses), story.chance_of_heads),
            "That is the true π. Work out k/n from your own tosses.",
        ),
    ]
    reason = "These are the shares in your runs. Another seed gives others, and is just as right."
    if _share_a_seed(tosses):  # passes, as it does in copies of the first edition
        reason = (
            "These are the shares in your runs. But your short runs are the beginning of the long "
            "one. For separate runs, make the generator only once, and call it three times."
        )
    reread = "Each share is that run's heads over its length."
    return compare(shares, right, slips, reason=reason, reread=reread)


@question("4b", means=numbers_of(4))
def four_priors(story: Shop, means: Array) -> Verdict:
    odds = [prior.alpha / prior.beta for prior in story.priors]
    return compare(
        means,
        [prior.mean for prior in story.priors],
        [Slip("mean as ratio", odds, "Your means are α/β. Divide α by α + β.")],
        reason="A prior's strength does not tell you whether its mean is near the truth.",
        reread="The mean is α/(α + β).",
        names=[f"mean for “{name}”" for name in story.customers],
    )


@question("4c", given={"tosses": arrays}, posterior=beta)
def far_off_posterior(story: Shop, tosses: list[Array], posterior: Beta) -> Verdict:
    fault = _fault_of_form(story, tosses)
    if fault:
        return fault
    *shorter_runs, longest = tosses
    why = f"That uses the heads of a shorter run. Take k and n from the run of {len(longest)}."
    extra = [
        Slip("earlier k reused", BETA_BINOMIAL.update(story.far_off, run.sum(), n), why)
        for run in shorter_runs
        for n in (len(run), len(longest))
    ]
    n, k = len(longest), int(longest.sum())
    assumed = BETA_BINOMIAL.update(story.far_off, story.chance_of_heads * n, n)
    by_share = BETA_BINOMIAL.update(story.far_off, k / n, n)
    count = "k is the number of heads in your own run, which is the sum of its entries."
    extra += [
        Slip("truth for estimate", assumed, f"That uses the expected number of heads. {count}"),
        Slip("share for count", by_share, f"That uses the share of heads. {count}"),
    ]
    return updating.beta_update(story.far_off, posterior, n, k, extra)


@question("4c-weight", weight=number)
def far_off_weight(story: Shop, weight: float) -> Verdict:
    worth, n = story.far_off.concentration, story.run_lengths[-1]
    return weights.prior_weight(worth, n, weight)


def _flat_mean(k: ArrayLike, n: ArrayLike) -> Array:
    return BETA_BINOMIAL.update_each(Beta(1, 1), flat(k), flat(n)).mean


@question("4d-error", error=function_at(k=K, n=N))
def one_error(story: Shop, error: Array) -> Verdict:
    """The final share is almost the same with k/n, so only this step can show that mistake."""
    truth = story.chance_of_heads
    mean = _flat_mean(K, N)
    negative = "Some of your errors are negative. A distance never is: use abs(…)."
    slips = [
        Slip(
            "k/n for the mean",
            np.abs(K / N - truth),
            "You measured from k/n, which is the mode of this posterior. Take its mean.",
        ),
        Slip("sign kept", mean - truth, negative),
        Slip("sign kept", truth - mean, negative),
        Slip("mean for error", mean, "That is the posterior mean. How far is it from the true π?"),
        Slip("squared error", (mean - truth) ** 2, "That is the square of the distance."),
        Slip(
            "n for failures",
            np.abs((K + 1) / (K + N + 2) - truth),
            "β has grown by all the tosses. It counts only the tails.",
        ),
    ]
    reason = f"Your error is right at all {len(N)} test points. Use this function in the next task."
    reread = (
        "First check your brackets: a + b / c is not (a + b) / c. "
        "Then update Beta(1, 1), take the mean, subtract the true π, and apply abs(…)."
    )
    return compare(error, np.abs(mean - truth), slips, reason=reason, reread=reread, exact=True)


# The exact chances for 4d. A step is a table: its rows are the heads of one run, and its columns
# the heads of the next.

Comparison = Callable[[Array, Array], Flags]


def _binomial(n: int, chance: float) -> Array:
    """The probabilities of 0 to n heads."""
    return np.diff(special.bdtr(np.arange(n + 1), n, chance), prepend=0)


def _new_run(shorter: int, longer: int, chance: float) -> Array:
    return np.tile(_binomial(longer, chance), (shorter + 1, 1))


def _continued_run(shorter: int, longer: int, chance: float) -> Array:
    further = _binomial(longer - shorter, chance)
    return np.array([np.pad(further, (heads, shorter - heads)) for heads in range(shorter + 1)])


def _flat_mean_by_weights(k: Array, n: int) -> Array:
    """The formula of exercise 3. Where two errors are equal, its last digit may separate them."""
    return 2 / (n + 2) * 0.5 + n / (n + 2) * (k / n)


def _either_way(before: Array, after: Array) -> Flags:
    return np.full(np.broadcast(before, after).shape, True)


def _chance_of_steps(
    story: Shop,
    first: Comparison = operator.gt,
    second: Comparison = operator.gt,
    next_run: Callable[[int, int, float], Array] = _new_run,
    estimate: Callable[[Array, int], Array] = _flat_mean,
    distance: Callable[[Array], Array] = np.abs,
) -> float:
    """The chance that the errors pass both comparisons."""
    chance = story.chance_of_heads

    def errors(n: int) -> Array:
        heads = np.arange(n + 1, dtype=np.float64)
        return distance(estimate(heads, n) - chance)

    def step(shorter: int, longer: int, passes: Comparison) -> Array:
        passed = passes(errors(shorter)[:, np.newaxis], errors(longer))
        return np.where(passed, next_run(shorter, longer, chance), 0)

    short, middle, long = story.run_lengths
    ends = _binomial(short, chance) @ step(short, middle, first) @ step(middle, long, second)
    return float(ends.sum())


def _slips_in_repeats(story: Shop) -> list[Slip]:
    one_step = "That looks like one step alone. The error must fall at both steps."
    signed = "That looks like errors that have kept their sign. Use your function for the error."
    continued = (
        "That looks like one long run, looked at three times. Draw three separate runs, "
        "all from one generator. If you did, try another seed."
    )
    guessed = (
        "That is near one in three, a common guess. Give the share that your simulation finds. "
        "If you did, check each of its steps, and then try another seed."
    )
    return [
        Slip("guessed", 1 / 3, guessed),
        Slip("one step only", _chance_of_steps(story, first=_either_way), one_step),
        Slip("one step only", _chance_of_steps(story, second=_either_way), one_step),
        Slip("sign kept", _chance_of_steps(story, distance=np.positive), signed),
        Slip("sign kept", _chance_of_steps(story, distance=np.negative), signed),
        Slip("runs not separate", _chance_of_steps(story, next_run=_continued_run), continued),
    ]


@question("4d", share=number)
def steady_runs(story: Shop, share: float) -> Verdict:
    exact = _chance_of_steps(story)
    right = [exact, _chance_of_steps(story, estimate=_flat_mean_by_weights)]

    # With other numbers in the story, a slip may give too nearly the right share to be named.
    largest_standard_error = 0.5 / story.repeats**0.5
    margin = 4.5 * largest_standard_error

    def stands_out(slip: Slip) -> bool:
        return not min(right) - margin < flat(slip.value).item() < max(right) + margin

    reason = (
        f"The exact chance is {exact:.3f}. "
        "With this prior, more data help on average, but not in every run."
    )
    reread = (
        "Draw three separate runs, and use your function for the error. Count a repeat only if "
        "its first error exceeds its second, and its second also exceeds its third."
    )
    return simulated_share(
        share,
        right,
        filter(stands_out, _slips_in_repeats(story)),
        runs=story.repeats,
        reason=reason,
        reread=reread,
    )
