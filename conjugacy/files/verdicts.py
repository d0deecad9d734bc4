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
FAIRLY_LIKELY = 0.04  # worth a question: a total in several columns, or an odd label's average
SURE_AVERAGE = 0.0005  # or any other statistic
DOUBTFUL_AVERAGE = 0.003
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
    if match.kind == "average":
        return Verdict.GROUP if match.unexplained else _weigh_average(match, label, places)
    if not match.unexplained:
        return _weigh_total(match, label, places)
    # Some columns cannot be added, such as a rank or a code. Several sums outweigh them.
    if match.chance * places > SURE_AVERAGE:
        return Verdict.GROUP
    return Verdict.SUMMARY if match.columns > match.unexplained else Verdict.DOUBT


def _weigh_total(match: Match, label: Label, places: float) -> Verdict:
    chance = match.chance * places
    has_second_column = match.columns > 1
    if label is not Label.NAME:
        if chance <= (POSSIBLE if has_second_column else LIKELY_TOTAL):
            return Verdict.SUMMARY
        return Verdict.DOUBT if match.chance < 1 else Verdict.GROUP

    is_small = match.steps * match.columns < SMALLEST_TOTAL
    if not is_small and chance <= (LIKELY_TOTAL if has_second_column else SURE_TOTAL):
        return Verdict.SUMMARY
    if has_second_column:
        doubtful = FAIRLY_LIKELY
    else:
        doubtful = LIKELY_SMALL_TOTAL if is_small else LIKELY_TOTAL
    return Verdict.DOUBT if places == 1 and chance <= doubtful else Verdict.GROUP


def _weigh_average(match: Match, label: Label, places: float) -> Verdict:
    chance = match.chance * places
    if match.stands_out or chance <= (SURE_AVERAGE if label is Label.NAME else LIKELY_AVERAGE):
        return Verdict.SUMMARY
    if label is Label.NAME:
        doubtful = DOUBTFUL_AVERAGE
    else:
        doubtful = POSSIBLE if label is Label.ABSENT or match.columns > 1 else FAIRLY_LIKELY
    return Verdict.DOUBT if match.is_finer or chance <= doubtful else Verdict.GROUP
