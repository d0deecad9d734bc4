"""Is a row the sum, the mean or another statistic of a block, and could that be chance?"""

from dataclasses import dataclass
from functools import cached_property
import math
import statistics

import numpy as np

from .cells import Numbers

MOST_DECIMALS = 6
SAMPLE = 50  # the rows that show how finely a column is written
UNUSUAL_FRACTION = 0.04  # up to this chance, a mean such as 42.5 is no coincidence
ROUNDED_COUNTS = 0.05  # about this share of tables have counts that were rounded after adding
MOST_WITNESSES = 5  # columns; real columns are never quite independent, so more prove no more


@dataclass(frozen=True)
class Match:
    """A row that is the "total" or the "average" of a block, in some columns at least."""

    kind: str
    chance: float  # roughly, that an ordinary row would agree so well
    columns: int  # how many agree
    unexplained: int  # how many do not, and hold no rate or constant either
    steps: float = math.inf  # the largest total, in its column's steps: 60 is 6 steps of 10
    is_finer: bool = False  # an average with decimals that no row of its block has
    stands_out: bool = False  # and those are not decimals that people write as data


class Comparison:
    """One number of a row, beside the same column of a block."""

    def __init__(self, value: float, column: Numbers, block: Numbers) -> None:
        self.value = value
        self.column = column
        self.block = block
        self.known = column[~np.isnan(column)]
        self.has_hidden_cells = len(self.known) < len(column)
        self.sum = float(self.known.sum())
        self.lowest = float(self.known.min())
        self.highest = float(self.known.max())
        self.unit = _unit(self.known[:SAMPLE].tolist())
        self.rounding = _unit([value])

    @cached_property
    def step(self) -> float:
        """The spacing of the column's values: 10 for 10, 20 and 50."""
        units = [round(number / self.unit) for number in self.known[:SAMPLE].tolist()]
        common = max(math.gcd(*units), 1)
        return self.unit * math.gcd(common, 10**12)  # people round to 5 or 20, but not to 6

    @cached_property
    def slack(self) -> float:
        """How far rounding may have moved a total. Registers round even counts, if large."""
        size = math.sqrt(len(self.known) + 2) / 2
        if self.unit < 1:
            return 1.0001 * self.unit * size
        return min(self.step * size, 0.01 * abs(self.sum))

    def is_exact_sum(self) -> bool:
        return math.isclose(self.value, self.sum, rel_tol=1e-12)

    def is_sum(self) -> bool:
        return self.is_exact_sum() or abs(self.value - self.sum) <= self.slack

    def could_be_sum(self) -> bool:
        return self.has_hidden_cells and self.value > self.sum

    def is_rounded(self, exact: float) -> bool:
        return abs(self.value - exact) <= 0.5001 * self.rounding

    def is_mean(self) -> bool:
        return self.is_rounded(self.sum / len(self.known))

    def may_be_mean(self) -> bool:
        """Whether hidden cells, or decimals that were cut off, could explain the difference."""
        return self.has_hidden_cells or self.value == math.floor(self.sum / len(self.known))

    def is_weighted_mean(self) -> bool:
        """Whether another column gives the weights, as the trials do for a rate of success."""
        for weights in self.block.T[:20]:
            usable = ~np.isnan(self.column) & (weights > 0)
            if not usable.any() or np.array_equal(weights, self.column, equal_nan=True):
                continue
            if self.is_rounded(np.average(self.column[usable], weights=weights[usable])):
                return True
        return False

    def is_within(self) -> bool:
        return self.lowest <= self.value <= self.highest

    def is_rate(self) -> bool:
        """Whether the number is what a summary would show in a column that cannot be added."""
        if self.value == 100 and abs(self.sum - 100) <= len(self.known) / 2:
            return True  # rounded percentages
        if not self.is_within():
            return False
        return self.unit < 1 or self.is_mean() or self.is_weighted_mean()

    def is_finer(self) -> bool:
        """Whether the number has more decimals than any in the block, as 3.8 has among counts."""
        return len(self.known) >= 3 and self.rounding < self.unit

    def chance_of_fraction(self) -> float:
        """People write 4.5 or 3.25 among whole numbers as data too, but hardly ever 3.83."""
        quarters = 4 * self.value / self.unit
        if not math.isclose(quarters, round(quarters)):
            return 0.0
        return self.unit / (self.highest - self.lowest + self.unit)

    def chance_of_sum(self, terms: int) -> float:
        """A row that is as large as `terms` others must still hit one of sum / terms values."""
        hits = 1.0
        if not self.is_exact_sum():
            hits += 2 * self.slack / self.step
            if self.unit == 1:
                hits /= ROUNDED_COUNTS
        return min(hits * terms / max(abs(self.value) / self.step, 1), 1)

    def chance_of_hit(self, spread: float) -> float:
        """One place among all that `spread` has room for, or more if the value is a common one."""
        step = self.step
        if not math.isclose(self.value / step, round(self.value / step)):
            step = self.rounding
        step = max(step, self.rounding)
        repeats = int(np.count_nonzero(self.known == self.value)) - 1
        return min(max(1.5 * step / (spread + step), repeats / len(self.known)), 1)

    def chance_of_mean(self) -> float:
        return self.chance_of_hit(self.highest - self.lowest)

    def statistics_shown(self) -> dict[str, float]:
        """The statistics that the number could be, each with the chance of a coincidence."""
        exact = statistics_of(self.known.tolist())
        spread = 2 * (exact["upper quartile"] - exact["lower quartile"])
        chance = self.chance_of_hit(min(spread, self.highest - self.lowest))
        if self.is_finer():
            chance *= max(self.chance_of_fraction(), UNUSUAL_FRACTION)
        # An sd is always rounded. The others are written in full, or with one more decimal.
        rounding = dict.fromkeys(exact, min(self.rounding, self.unit / 10))
        rounding["sd"] = rounding["sample sd"] = self.rounding
        return {
            name: chance
            for name in exact
            if abs(self.value - exact[name]) <= 0.5001 * rounding[name]
        }

    def follows_from(self, other: "Comparison") -> bool:
        """Whether the column is the other in new units, as a percentage of 20 is, or 20 − k."""
        own, others = self.column[:SAMPLE], other.column[:SAMPLE]
        both = ~np.isnan(own + others)
        if np.count_nonzero(both) < 4:
            return False
        return abs(np.corrcoef(own[both], others[both])[0, 1]) > 0.999


def compare(row: Numbers, block: Numbers) -> list[Comparison]:
    """A comparison for each column in which both the row and the block have a number."""
    pairs = zip(row.tolist(), block.T, strict=True)
    return [
        Comparison(value, column, block)
        for value, column in pairs
        if not math.isnan(value) and not np.isnan(column).all()
    ]


def as_total(comparisons: list[Comparison]) -> Match | None:
    sums = [each for each in comparisons if each.is_sum()]
    if len(sums) < len(comparisons) or any(each.value for each in sums):
        sums = [each for each in sums if each.value != 0]  # zeros count only if all are zeros
    if not sums:
        return None
    others = [each for each in comparisons if not each.is_sum()]
    hidden = [each for each in others if each.could_be_sum()]
    unexplained = [each for each in others if each not in hidden and not each.is_rate()]

    # Where sizes vary as waiting times do, a row is as large as m others with chance 1 / 2^(m + 1).
    # Rows of zeros prove nothing.
    terms = max(int(np.count_nonzero(each.known)) for each in sums)
    steps = [max(abs(each.value) / each.step, 1) for each in sums]
    chance = 0.5 ** (terms + 1) * _jointly({each: each.chance_of_sum(terms) for each in sums})
    if terms <= 1:
        chance = 1.0  # a copy of one row
    return Match("total", chance, len(sums), len(unexplained), max(steps))


def as_average(comparisons: list[Comparison]) -> Match | None:
    if not all(each.is_within() or each.is_mean() for each in comparisons):
        return None
    means = [each for each in comparisons if each.is_mean()]
    others = [each for each in comparisons if each not in means]
    rates = [each for each in others if each.unit < 1]
    weighted = [each for each in rates if each.is_weighted_mean()]
    if not means and not weighted:
        return None
    unexplained = [each for each in others if each not in rates and not each.may_be_mean()]
    chance = _jointly({each: each.chance_of_mean() for each in means or weighted})
    if means and len(others) > len(weighted):
        chance *= 10 * len(comparisons)  # any one of the columns might have agreed
    finer = [each for each in means if each.is_finer() and len(others) == len(weighted)]
    return Match(
        "average",
        min(chance, 1),
        columns=len(means) + len(weighted),
        unexplained=len(unexplained),
        is_finer=bool(finer),
        stands_out=math.prod(each.chance_of_fraction() for each in finer) <= UNUSUAL_FRACTION,
    )


def as_statistics(comparisons: list[Comparison]) -> dict[str, float]:
    """What the row is in every column, such as the "median", and the chance of a coincidence."""
    matches = filter(None, [as_total(comparisons), as_average(comparisons)])
    chances = {match.kind: match.chance for match in matches if not match.unexplained}
    if not comparisons or any(len(each.known) < 2 for each in comparisons):
        return chances
    shown = {each: each.statistics_shown() for each in comparisons}
    for name in shown[comparisons[0]]:
        if all(name in names for names in shown.values()):
            chances[name] = _jointly({each: names[name] for each, names in shown.items()})
    return chances


def statistics_of(numbers: list[float]) -> dict[str, float]:
    """What people put beside a total or an average, for two or more numbers."""
    count = len(numbers)
    lower, median, upper = statistics.quantiles(numbers, method="inclusive")
    distance = math.dist(numbers, [sum(numbers) / count] * count)
    return {
        "count": count,
        "minimum": min(numbers),
        "lower quartile": lower,
        "median": median,
        "upper quartile": upper,
        "maximum": max(numbers),
        "sd": distance / math.sqrt(count),
        "sample sd": distance / math.sqrt(count - 1),
    }


def adds_hidden_cells(comparisons: list[Comparison]) -> bool:
    """Whether the row is the block's sum, or more than that only where cells have no number."""
    open_sums = [each for each in comparisons if not each.is_sum() and not each.is_rate()]
    return bool(open_sums) and all(each.could_be_sum() for each in open_sums)


def exceeds_sum(comparisons: list[Comparison]) -> bool:
    """Whether the row could be a total of the block and of rows that are not shown."""
    counts = [each for each in comparisons if not each.is_rate()]
    return bool(counts) and all(each.value >= each.sum > each.highest for each in counts)


def _jointly(chances: dict[Comparison, float]) -> float:
    """The chance that all columns agree. One that follows from another is no second witness."""
    witnesses: list[Comparison] = []
    for each in sorted(chances, key=chances.__getitem__):
        if len(witnesses) < MOST_WITNESSES and not any(map(each.follows_from, witnesses)):
            witnesses.append(each)
    return math.prod(chances[each] for each in witnesses)


def _unit(numbers: list[float]) -> float:
    """The worth of the last digit written: 0.01 for 2.5 and 0.25."""
    for decimals in range(MOST_DECIMALS):
        if all(round(number, decimals) == number for number in numbers):
            return 10.0**-decimals
    return 10.0**-MOST_DECIMALS
