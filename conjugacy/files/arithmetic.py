"""Is a row the sum or the mean of a block of rows, and how easily could that be chance?"""

from dataclasses import dataclass
import math

import numpy as np

from .cells import Numbers

MOST_DECIMALS = 6
SAMPLE = 50  # the rows that show how finely a column is written
UNUSUAL_FRACTION = 0.04  # up to this chance, a mean such as 42.5 is no coincidence


@dataclass(frozen=True)
class Match:
    """A row that is the "total" or the "average" of a block, in some columns at least."""

    kind: str
    chance: float  # roughly, that an ordinary row would agree so well
    columns: int  # how many agree
    unexplained: int  # how many do not, and hold no rate or constant either
    steps: float = math.inf  # the largest total, in its column's steps: 60 is 6 steps of 10
    stands_out: bool = False  # an average with decimals that no row of its block has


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

    @property
    def step(self) -> float:
        """The spacing of the column's values: 10 for 10, 20 and 50."""
        units = [round(number / self.unit) for number in self.known[:SAMPLE].tolist()]
        common = max(math.gcd(*units), 1)
        return self.unit * math.gcd(common, 10**12)  # people round to 5 or 20, but not to 6

    def is_sum(self) -> bool:
        # Numbers with decimals may have been rounded after they were added.
        rounding = 0 if self.unit == 1 else self.unit * math.sqrt(len(self.known)) / 2
        return abs(self.value - self.sum) <= rounding + 1e-12 * abs(self.sum)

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
        return len(self.known) >= 4 and self.rounding < self.unit

    def chance_of_fraction(self) -> float:
        """People write 4.5 or 3.25 among whole numbers as data too, but hardly ever 3.83."""
        quarters = 4 * self.value / self.unit
        if not math.isclose(quarters, round(quarters)):
            return 0.0
        return self.unit / (self.highest - self.lowest + self.unit)

    def chance_of_mean(self) -> float:
        """One place among all those that the column's range has room for."""
        step = self.step
        if not math.isclose(self.value / step, round(self.value / step)):
            step = self.rounding
        step = max(step, self.rounding)
        return min(1.5 * step / (self.highest - self.lowest + step), 1)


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
    # Each column must then hit one value of about sum / m. Rows of zeros prove nothing.
    terms = max(int(np.count_nonzero(each.known)) for each in sums)
    steps = [max(abs(each.value) / each.step, 1) for each in sums]
    chance = 0.5 ** (terms + 1) * math.prod(min(terms / count, 1) for count in steps)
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
    chance = math.prod(each.chance_of_mean() for each in means or weighted)
    if means and len(others) > len(weighted):
        chance *= 10 * len(comparisons)  # any one of the columns might have agreed
    finer = [each for each in means if each.is_finer()]
    is_unusual = math.prod(each.chance_of_fraction() for each in finer) <= UNUSUAL_FRACTION
    stands_out = is_unusual and len(others) == len(weighted)
    columns = len(means) + len(weighted)
    return Match("average", min(chance, 1), columns, len(unexplained), stands_out=stands_out)


def is_statistic(comparisons: list[Comparison]) -> bool:
    """Whether the row is one of those that people put beside a total, such as the median."""
    for match in as_total(comparisons), as_average(comparisons):
        if match and not match.unexplained:
            return True
    for statistic in np.median, np.min, np.max, np.std, _sample_sd, len:
        if all(each.is_rounded(float(statistic(each.known))) for each in comparisons):
            return True
    return False


def adds_hidden_cells(comparisons: list[Comparison]) -> bool:
    """Whether the row is the block's sum, or more than that only where cells have no number."""
    open_sums = [each for each in comparisons if not each.is_sum() and not each.is_rate()]
    return bool(open_sums) and all(each.could_be_sum() for each in open_sums)


def exceeds_sum(comparisons: list[Comparison]) -> bool:
    """Whether the row could be a total of the block and of rows that are not shown."""
    counts = [each for each in comparisons if not each.is_rate()]
    return bool(counts) and all(each.value >= each.sum > each.highest for each in counts)


def _sample_sd(numbers: Numbers) -> float:
    return float(np.std(numbers, ddof=1)) if len(numbers) > 1 else math.nan


def _unit(numbers: list[float]) -> float:
    """The worth of the last digit written: 0.01 for 2.5 and 0.25."""
    for decimals in range(MOST_DECIMALS):
        if all(round(number, decimals) == number for number in numbers):
            return 10.0**-decimals
    return 10.0**-MOST_DECIMALS
