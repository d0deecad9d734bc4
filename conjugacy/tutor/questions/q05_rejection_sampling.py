"""Exercise 5 (c). Each step is judged by itself: the few rates kept, or none, prove nothing."""

from collections.abc import Callable

import numpy as np

from ...maths.families import Gamma
from ...maths.validate import Array, shown
from ..answers import Blank, Unreadable, array, gamma, table
from ..comparing import Slip, named
from ..registry import choice, question, reordered
from ..stored import CORRECT
from ..verdict import Verdict, correct, not_yet
from .q05_exam_absence import Absences

# A student's rule for a match is tried on these rows, each against the first.
ROWS = [
    [3, 0, 1, 3],
    [3, 3, 1, 0],
    [0, 1, 3, 3],
    [2, 2, 2, 1],
    [3, 0, 1, 1],
    [3, 0, 1, 4],
    [5, 6, 7, 8],
]
type Rule = Callable[[list[int], list[int]], object]


def _on_the_rows(rule: Rule) -> list[object]:
    return [rule(list(row), list(ROWS[0])) for row in ROWS]


def _decisions(rule: Rule) -> Array:
    return np.array(_on_the_rows(rule), dtype=float)


def matching_rule(answer: object) -> Array:
    """A reader: what the student's function decides for each of the ROWS."""
    if not callable(answer):
        cause = f"should be a function, but is {shown(answer)}. Pass its name, with no brackets."
        raise Unreadable("not a function", cause)
    try:
        results = _on_the_rows(answer)
    except Exception as error:
        cause = f"raised {type(error).__name__} on two lists of counts: {str(error)[:200]}."
        raise Unreadable("function raises", cause) from error
    for result in results:
        if result is ...:
            raise Blank
        if not isinstance(result, bool | np.bool_):
            cause = f"should return one True or False, but returns {shown(result)}."
            if isinstance(result, np.ndarray):
                cause += " Arrays are compared entry by entry; .all() asks whether all agree."
            raise Unreadable("wrong type", cause)
    return np.array(results, dtype=float)


@question("5c-match", rule=matching_rule)
def match(rule: Array) -> Verdict:
    right = _decisions(lambda row, data: sorted(row) == sorted(data))
    slips = [
        Slip(
            "order matched",
            _decisions(lambda row, data: row == data),
            "Your function insists on the same order. Any order should do.",
        ),
        Slip(
            "one side sorted",
            _decisions(lambda row, data: sorted(row) == data),
            "Your function finds no match at all. Did you sort only one of the two lists?",
        ),
        Slip(
            "everything matches",
            _decisions(lambda row, data: True),
            "Your function accepts every row. If you used .sort(): it returns None, and "
            "None == None is True. sorted(…) returns the list.",
        ),
        Slip(
            "sum matched",
            _decisions(lambda row, data: sum(row) == sum(data)),
            "Your function compares only the sums. Here the counts themselves must agree.",
        ),
        Slip(
            "repeats ignored",
            _decisions(lambda row, data: set(row) == set(data)),
            "Your function ignores how often each count occurs, as a set does.",
        ),
    ]
    if np.array_equal(rule, right):
        return correct("It accepts the same counts in another order, and nothing else.")
    place = np.flatnonzero(rule != right)[0]
    case = f"For {ROWS[place]} and {ROWS[0]}, your function should return {bool(right[place])}."
    return named(rule, right, slips, exact=True) or not_yet(None, case)


def _follow(rates: Array, prior: Gamma) -> bool:
    """Right draws miss this by a chance below 1e-10 (Dvoretzky, Kiefer and Wolfowitz)."""
    levels = np.linspace(0.05, 0.95, 19)
    shares_below = (rates[:, None] <= prior.ppf(levels)).mean(axis=0)
    return bool(np.abs(shares_below - levels).max() < 3.5 / len(rates) ** 0.5)


@question("5c-rates", given={"prior": gamma}, rates=array)
def draws(story: Absences, prior: Gamma, rates: Array) -> Verdict:
    if len(rates) != story.n_draws:
        return not_yet("wrong length", f"There should be {story.n_draws:,} rates.")
    if _follow(rates, prior):
        return correct("Your rates follow your prior.")
    if _follow(rates, Gamma(prior.shape, 1 / prior.rate)):
        why = "Your rates were drawn with r as the scale. NumPy wants 1/r there."
        return not_yet("scale for rate", why)
    return not_yet("not the prior", f"Your rates do not follow your prior, {prior}.")


def _scatter_as_poisson(simulated: Array, rates: Array) -> bool:
    """A Poisson count's squared distance from its rate λ has mean λ and variance λ + 2λ²."""
    own_rates = np.broadcast_to(rates[:, None], simulated.shape)
    excess = np.sum((simulated - own_rates) ** 2 - own_rates)
    sd_of_excess = np.sum(own_rates + 2 * own_rates**2) ** 0.5
    return bool(abs(excess) <= 10 * (1 + sd_of_excess))


@question("5c-counts", given={"rates": array}, simulated=table)
def simulated_counts(story: Absences, rates: Array, simulated: Array) -> Verdict:
    rows, columns = simulated.shape
    if rows != len(rates):
        return not_yet("wrong length", "There should be one row of counts for each rate.")
    if story.n < columns == len(story.absences):
        why = "You also simulated the semesters marked NA. Leave them out on both sides."
        return not_yet("NA counted", why)
    if columns != story.n:
        why = f"Each row has {columns} counts. It needs one for each exam that was observed."
        return not_yet("wrong length", why)
    if not _scatter_as_poisson(simulated, rates):
        why = "Your counts do not scatter around their rates. Draw each row with its own rate."
        return not_yet("not Poisson", why)
    return correct("Each row scatters around its own rate, as Poisson counts do.")


def _kept(story: Absences, rates: Array, simulated: Array, kept: Array) -> Verdict:
    matches = (np.sort(simulated) == np.sort(story.observed)).all(axis=1)
    if np.array_equal(np.sort(kept), np.sort(rates[matches])):
        remark = "An empty run can happen; another seed may keep a few."
        if len(kept):
            remark = "These rates are draws from the posterior."
        return correct(f"Each step is right, and you kept {len(kept)} of {len(rates):,}. {remark}")

    if len(kept) and (kept == kept.round()).all():
        return not_yet(
            "counts for rates",
            "These are whole numbers: counts, positions or True and False. "
            "Keep the rates that produced the matches.",
        )
    if len(kept) == np.count_nonzero(simulated.sum(axis=1) == story.total):
        why = "So many survive if only the sum has to match. Compare the sorted counts."
        return not_yet("sum matched", why)
    if len(kept) < matches.sum():
        return not_yet(
            "too few kept",
            "Some rows match the data, and their rates are missing. "
            "Sort both sides, and leave any NA out.",
        )
    why = "Keep a rate only if all the sorted counts in its own row match the data."
    return not_yet("wrong rates kept", why)


@question("5c", given={"prior": gamma}, rates=array, simulated=table, kept=array)
def rejection(
    story: Absences, prior: Gamma, rates: Array, simulated: Array, kept: Array
) -> Verdict:
    for step in (draws(story, prior, rates), simulated_counts(story, rates, simulated)):
        if step.status != CORRECT:
            return step
    return _kept(story, rates, simulated, kept)


choice(
    "5c-why",
    a=(
        "approximation",
        "The kept rates are exact draws from the posterior, however much data there is.",
    ),
    b=(
        None,
        "Each further count must match too, so the share of draws that is kept becomes ever "
        "smaller. MCMC avoids this by searching near rates that already fit.",
    ),
    c=(
        "cost of a draw",
        "Twice the data costs twice the random numbers, which is harmless. "
        "Think about the share of draws that survive.",
    ),
)
reordered("5c-hopeless", like="5c-why", order="bca")
