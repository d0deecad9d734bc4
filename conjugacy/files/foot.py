"""Rows of statistics, such as the median and the maximum, with no total or average to go by."""

import numpy as np

from . import arithmetic
from .cells import Places
from .labels import Label
from .tally import Tally
from .verdicts import DOUBTFUL_AVERAGE, LIKELY_AVERAGE, SURE_AVERAGE, Verdict

LONGEST_FOOT = 8  # rows, as many as pandas' describe() gives
SHORT_FOOT = 4  # rows; so few do not show quartiles
CHOICES = 4  # about so many statistics are within reach of any one row
CENTRAL = ("total", "average", "median")
COMMON = 0.0125  # the least chance of any other statistic: many rows have none, or full marks


def find_set_apart(tally: Tally) -> None:
    """A few statistics below a table's only empty row."""
    gaps = tally.gaps()
    if len(gaps) != 1 or gaps[0] < 3 or len(tally.rows) - gaps[0] >= min(LONGEST_FOOT, gaps[0]):
        return
    rows = tally.kept()
    block, foot = rows[rows < gaps[0]], rows[rows >= gaps[0]].tolist()
    if len(np.unique(tally.amounts[:, block])) <= 2:
        return  # among noughts and ones, every row is a minimum or a maximum
    chance = _chance_of_statistics(tally, foot, block)
    if not foot or chance is None:
        return
    judged = {row: tally.judge(row, tally.compare(row, block), places=1) for row in foot}
    has_summary = any(verdict is Verdict.SUMMARY for verdict, _ in judged.values())
    if not (has_summary or gaps[0] in tally.found or chance <= LIKELY_AVERAGE):
        raise _doubt(tally, foot, "stands apart, and could be", "delete the empty row above it")
    for row, (_, kind) in judged.items():
        tally.leave_out(row, kind)


def find_at_foot(tally: Tally) -> None:
    """The last few rows, if each is a statistic of those above, and chance is an unlikely cause."""
    rows = tally.kept()
    chances = {}
    for size in _promising_sizes(tally, rows):
        chance = _chance_of_statistics(tally, rows[-size:].tolist(), rows[:-size])
        if chance is not None and chance <= DOUBTFUL_AVERAGE:
            chances[size] = chance
    if not chances:
        return
    size = min(chances, key=chances.__getitem__)
    foot = rows[-size:].tolist()
    if chances[size] > SURE_AVERAGE:
        raise _doubt(tally, foot, "could be", "move it between two other rows")
    for row in foot:
        tally.leave_out(row, "summary")


def _promising_sizes(tally: Tally, rows: Places) -> list[int]:
    """The sizes of foot for which the very last number is near a statistic of the rows above."""
    if len(rows) < 4 or not tally.body.numeric or tally.labels.of(rows[-1]) is Label.SERIAL:
        return []
    filled = np.flatnonzero(~np.isnan(tally.numbers[rows[-1]]))
    if len(filled) == 0:
        return []
    column = tally.numbers[rows, filled[-1]]
    sizes = []
    for size in range(1, min(LONGEST_FOOT, len(rows) - 3) + 1):
        known = column[:-size][~np.isnan(column[:-size])].tolist()
        if len(known) < 2:
            break
        exact = [*arithmetic.statistics_of(known).values(), sum(known), sum(known) / len(known)]
        if any(abs(column[-1] - number) <= 0.5001 for number in exact):
            sizes.append(size)
    return sizes


def _chance_of_statistics(tally: Tally, foot: list[int], block: Places) -> float | None:
    """None unless each row has a name of its own, and is a statistic that no other row is."""
    used = set() if len(foot) > SHORT_FOOT else {"lower quartile", "upper quartile"}
    choices = CHOICES if len(foot) > 1 else 1
    joint = 1.0
    for row in foot:
        chances = tally.statistics(row, block)
        name = min(sorted(chances.keys() - used), key=chances.__getitem__, default=None)
        if name is None or not tally.labels.is_unique(row):
            return None
        used.add(name)
        chance = chances[name] if name in CENTRAL else max(chances[name], COMMON)
        if name == "median" and tally.labels.of(row) is Label.ODD:
            chance *= SURE_AVERAGE / LIKELY_AVERAGE  # the label counts as it does for an average
        joint *= min(choices * chance, 1)
    return joint


def _doubt(tally: Tally, foot: list[int], finding: str, remedy: str) -> ValueError:
    what = "it" if len(foot) == 1 else "it and the rows of statistics below it"
    reason = f"{finding} a summary of the rows above, such as their median."
    return tally.doubt(foot[0], f"{reason} If it is one, delete {what}. If not, {remedy}.")
