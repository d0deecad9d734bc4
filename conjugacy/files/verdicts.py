"""Weigh a row's arithmetic against its label: is it a summary, a group, or truly in doubt?

The bounds on chance are set by simulation, so that about 1 in 1,000 ordinary tables of small counts
loses a row or is refused. tests/test_files_summaries.py repeats that simulation.
"""

from enum import Enum, auto

from .arithmetic import Match
from .labels import Label

SURE_TOTAL = 0.004
LIKELY_TOTAL = 0.02  # enough if a second column or the label agrees
LIKELY_SMALL_TOTAL = 0.01  # worth a question, below SMALLEST_TOTAL
SURE_AVERAGE = 0.0005
LIKELY_AVERAGE = 0.01
POSSIBLE = 0.1  # worth a question, if the label is absent or unlike the others
SURE_SUBTOTALS = 0.0001  # for all of a table's subtotals together
SMALLEST_TOTAL = 12  # in steps; smaller counts add up by chance all the time


class Verdict(Enum):
    GROUP = auto()
    DOUBT = auto()
    SUMMARY = auto()


def weigh(match: Match, label: Label, places: float = 1) -> Verdict:
    """`places` says how much less often a summary stands here than in the last row."""
    if label in (Label.TOTAL, Label.WORD):
        allowed = match.columns // 2 if match.kind == "total" else 0
        return Verdict.SUMMARY if match.unexplained <= allowed else Verdict.GROUP
    if label is Label.SERIAL:
        return Verdict.GROUP
    if match.unexplained:
        # Several sums outweigh a column that cannot be added, such as a rank or a year.
        is_sure = match.columns > match.unexplained and match.chance * places <= SURE_AVERAGE
        return Verdict.SUMMARY if is_sure and match.kind == "total" else Verdict.GROUP
    if match.kind == "total":
        return _weigh_total(match, label, places)
    return _weigh_average(match, label, places)


def _weigh_total(match: Match, label: Label, places: float) -> Verdict:
    chance = match.chance * places
    if label is Label.NAME:
        if chance > LIKELY_TOTAL:
            return Verdict.GROUP
        if match.steps * match.columns < SMALLEST_TOTAL:
            return Verdict.DOUBT if places == 1 and chance <= LIKELY_SMALL_TOTAL else Verdict.GROUP
        if match.columns > 1 or chance <= SURE_TOTAL:
            return Verdict.SUMMARY
        return Verdict.DOUBT if places == 1 else Verdict.GROUP
    if chance <= (POSSIBLE if match.columns > 1 else LIKELY_TOTAL):
        return Verdict.SUMMARY
    return Verdict.DOUBT if match.chance < 1 else Verdict.GROUP


def _weigh_average(match: Match, label: Label, places: float) -> Verdict:
    if match.stands_out:
        return Verdict.SUMMARY
    chance = match.chance * places
    if label is Label.NAME:
        return Verdict.SUMMARY if chance <= SURE_AVERAGE else Verdict.GROUP
    if chance <= LIKELY_AVERAGE:
        return Verdict.SUMMARY
    is_suspect = label is Label.ABSENT or match.columns > 1
    return Verdict.DOUBT if is_suspect and chance <= POSSIBLE else Verdict.GROUP
