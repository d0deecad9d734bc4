"""Subtotals that no label gives away: blocks that each end with their sum, all through a table."""

from collections.abc import Iterator

import numpy as np

from . import arithmetic
from .cells import Numbers
from .labels import Label, Labels
from .verdicts import SURE_SUBTOTALS

USUAL_BLOCK = 500  # rows; longer blocks are looked for only if some number is large enough


def find_subtotals(numbers: Numbers, amounts: Numbers, labels: Labels) -> list[int]:
    """`numbers` is the table; `amounts` has its columns, with 0 for what is missing."""
    rows = range(len(numbers))
    for direction in 1, -1:  # subtotals below their blocks, or above them
        for start in 0, 1:  # a grand total may come first
            order = rows[::direction][start:]
            table = numbers[::direction][start:]
            for column in amounts[:3]:
                places, chance = _chain(table, column[::direction][start:])
                subtotals = [order[place] for place in places]
                if len(subtotals) > 1:
                    chance *= _chance_of_grand_total(numbers, subtotals)
                is_sure = len(subtotals) > 1 and chance <= SURE_SUBTOTALS
                if is_sure and not all(labels.of(row) is Label.SERIAL for row in subtotals):
                    return subtotals
    return []


def _chance_of_grand_total(numbers: Numbers, subtotals: list[int]) -> float:
    """The chance that the first or the last row adds the subtotals up, or 1 if neither does."""
    for row in {0, len(numbers) - 1} - set(subtotals):
        match = arithmetic.as_total(arithmetic.compare(numbers[row], numbers[subtotals]))
        if match and not match.unexplained:
            return match.chance
    return 1.0


def _chain(table: Numbers, amounts: Numbers) -> tuple[list[int], float]:
    """The subtotals if they reach the table's end, and the chance of such a coincidence."""
    places: list[int] = []
    chance, start, lone_rows = 1.0, 0, 0
    while len(table) - start > 2:
        for length in _lengths_before_sum(amounts[start:]):
            place = start + length
            match = arithmetic.as_total(arithmetic.compare(table[place], table[start:place]))
            if match and not match.unexplained:
                break
        else:
            # The subtotal of a lone row repeats it. That proves nothing, so few are allowed.
            place = start + 1
            lone_rows += 1
            if amounts[start] != amounts[place] or 2 * lone_rows > len(places) + 3:
                return [], 1.0
            if not np.array_equal(table[start], table[place], equal_nan=True):
                return [], 1.0
            match = arithmetic.Match("total", chance=1.0, columns=1, unexplained=0)
        places.append(place)
        chance *= match.chance
        start = place + 1
    return places, chance


def _lengths_before_sum(amounts: Numbers) -> Iterator[int]:
    """The first few lengths, from two up, after which the sum so far is the next amount."""
    for window in amounts[:USUAL_BLOCK], amounts:
        sums = window.cumsum()[1:-1]
        is_sum = abs(window[2:] - sums) < 1e-9 * abs(sums)
        lengths = is_sum.nonzero()[0][:3] + 2
        yield from lengths.tolist()
        if len(lengths) or len(window) == len(amounts) or amounts.max() < sums[-1]:
            return
