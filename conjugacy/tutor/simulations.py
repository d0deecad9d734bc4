"""Judge a share that a student has simulated, and that therefore differs from seed to seed."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
import math

from numpy.typing import ArrayLike
from scipy import special

from .comparing import Slip, explained, probability_slips
from .precision import flat, third_digit
from .verdict import Verdict, correct, not_yet

# The chance that a right run falls beyond each end. The second is for when a slip lies near.
TAILS = (0.0002, 0.004)
NO_SEED = 1e-8  # a share that is rarer than this is not worth another seed
MOST_MISSED = 0.05  # of the runs with a named mistake, at most this share may pass


@dataclass(frozen=True)
class Band:
    """The shares that `runs` repeats can be expected to give."""

    low: float
    high: float
    runs: int

    def holds(self, share: float) -> bool:
        return self.low <= share <= self.high

    def chance_for(self, truth: float) -> float:
        """How often the share lands here, when each repeat succeeds with the chance `truth`."""
        fewest = math.ceil(self.low * self.runs)
        most = min(math.floor(self.high * self.runs), self.runs)
        below = special.bdtr(fewest - 1, self.runs, truth) if fewest > 0 else 0
        return float(special.bdtr(most, self.runs, truth) - below)


def _successes_at(level: float, chance: float, runs: int) -> int:
    """A quantile of the binomial distribution."""
    return bisect_left(range(runs), level, key=lambda k: special.bdtr(k, runs, chance))


def _band(chances: ArrayLike, runs: int, tail: float) -> Band:
    """Where a run lands with any of these chances, also after rounding to three digits."""
    low = _successes_at(tail, flat(chances).min(), runs) / runs
    high = _successes_at(1 - tail, flat(chances).max(), runs) / runs
    return Band(low - float(third_digit(low)) / 2, high + float(third_digit(high)) / 2, runs)


def _chance_of(slip: Slip) -> float:
    return flat(slip.value).item()


def _passing_band(right: ArrayLike, slips: list[Slip], runs: int) -> Band:
    for tail in TAILS:
        band = _band(right, runs, tail)
        too_near = [slip for slip in slips if band.chance_for(_chance_of(slip)) > MOST_MISSED]
        if not too_near:
            return band
    raise ValueError(
        f"{runs:,} runs cannot tell “{too_near[0].name}” from the right share. "
        "Ask for more runs, or check the step at which that mistake is made."
    )


def simulated_share(
    share: float, right: ArrayLike, slips: Iterable[Slip], *, runs: int, reason: str, reread: str
) -> Verdict:
    """Pass at least 99% of right runs, and at most 5% of the runs with each of the slips.

    `right` is the exact chance, or a list of them where several methods are right; a slip's value
    is the exact chance with that mistake. `runs` is the number of repeats that the task asks for.
    A slip that so many runs cannot tell from the right share is the author's error, and raises.
    """
    slips = list(slips)
    passing = _passing_band(right, slips, runs)
    if passing.holds(share):
        return correct(reason)

    def distance(slip: Slip) -> float:
        return abs(share - _chance_of(slip))

    suspects = [slip for slip in slips if _band(_chance_of(slip), runs, TAILS[0]).holds(share)]
    percentage, wrong_side = probability_slips(float(flat(right).mean()))
    if passing.holds(1 - share):
        suspects.append(wrong_side)
    if passing.holds(share / 100):
        suspects.append(percentage)
    if suspects:
        return explained(sorted(suspects, key=distance))

    if passing.holds(share / runs):
        return not_yet("count for share", "That is a number of repeats. Divide it by all of them.")

    side = "large" if share > passing.high else "small"
    if _band(right, runs, NO_SEED).holds(share):
        return not_yet(
            None,
            f"Your share is too {side}: {runs:,} repeats hardly ever give it. {reread} "
            "If your code does all of that, try another seed.",
        )
    return not_yet(None, f"Your share is too {side}, by more than chance can explain. {reread}")
