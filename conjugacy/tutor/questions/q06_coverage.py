"""Exercise 6 (d): how often a credible interval contains the true rate.

With the sd in place of the variance, the coverage is almost the same. So that mistake is caught
one step earlier, in the posteriors.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import special

from ...maths.families import Gamma
from ...maths.validate import Array
from ..answers import array, gamma, number, numbers_of, table
from ..comparing import Slip, agrees, compare, compare_probability
from ..registry import choice, question
from ..simulations import simulated_share
from ..stored import CORRECT
from ..verdict import Verdict, not_yet
from .q05_exam_absence import Absences
from .q06_empirical_bayes import DIVISORS, SD_FOR_VARIANCE, SWAPPED

OWN_SETS = 100_000  # so many more than a student's that our own chance hardly matters
WIDE_TAILS = "That leaves 5% in each tail. Leave 2.5% in each."
AS_SCALE = "The rate parameter stands where SciPy wants the scale. Pass scale=1 / rate."
NOT_UPDATED = "This comes from the priors. Update each one with its own set of counts first."


class Simulation(Absences):
    n_sets: int
    colleague_prior: tuple[float, float]

    @property
    def true_rate(self) -> float:
        return round(self.total / self.n, 1)


@dataclass(frozen=True)
class Beliefs:
    """One Gamma for each set of counts."""

    shapes: Array
    rates: Array

    @property
    def parameters(self) -> Array:
        return np.array([self.shapes, self.rates])

    def updated(self, sets: Array) -> "Beliefs":
        return Beliefs(self.shapes + sets.sum(axis=1), self.rates + sets.shape[1])

    def rate_as_scale(self) -> "Beliefs":
        return Beliefs(self.shapes, 1 / self.rates)

    def coverage(self, truth: Array | float, tail: float = 0.025) -> float:
        below = special.gammainc(self.shapes, self.rates * truth)
        return float(np.mean((tail < below) & (below < 1 - tail)))


def _with_variances(sets: Array, variances: Array) -> Beliefs:
    means = sets.mean(axis=1)
    return Beliefs(means**2 / variances, means / variances)


def _recipe(sets: Array, ddof: int = 0) -> Beliefs:
    """The prior that the recipe gives each set."""
    return _with_variances(sets, sets.var(axis=1, ddof=ddof))


def _same_prior(sets: Array, shape: float, rate: float) -> Beliefs:
    return Beliefs(np.full(len(sets), shape), np.full(len(sets), rate))


def _first_hit(verdicts: list[Verdict]) -> Verdict:
    """Where several methods are right: a hit with any of them, or else a named mistake."""
    hits = [verdict for verdict in verdicts if verdict.status == CORRECT]
    explained = [verdict for verdict in verdicts if verdict.mistake]
    return (hits or explained or verdicts)[0]


choice(
    "6d",
    a=(
        "agreement as confirmation",
        "The prior was made from these very counts, so it cannot fail to agree with them. "
        "That confirms nothing.",
    ),
    b=(
        "bias",
        "Work out the posterior mean, and set it beside the mean of the counts. "
        "Has it been pushed?",
    ),
    c=(
        None,
        "The prior adds to the rate parameter as further exams would, but there were no further "
        "exams. The interval narrows with no new information.",
    ),
)


@question("6d-interval", given={"posterior": gamma}, interval=numbers_of(2))
def one_interval(posterior: Gamma, interval: Array) -> Verdict:
    default_mass = "That holds 89%, PreliZ's default. Leave 2.5% in each tail."
    shifted = np.array(Gamma(posterior.shape, 1).interval()) + 1 / posterior.rate
    as_shift = "SciPy has taken your third number as a shift. Write scale= in front of it."
    slips = [
        Slip("loc for scale", shifted, as_shift),
        Slip("scale for rate", Gamma(posterior.shape, 1 / posterior.rate).interval(), AS_SCALE),
        Slip("5% in each tail", posterior.interval(0.9), WIDE_TAILS),
        Slip("default mass", posterior.interval(0.89), default_mass),
    ]
    return compare(
        interval,
        posterior.interval(),
        slips,
        reason="For one end at a time, ppf also takes arrays of shapes and scales.",
        reread="The ends are the quantiles that leave 2.5% on each side.",
        names=["lower end", "upper end"],
    )


def _slips_in_posteriors(sets: Array, ddof: int) -> list[Slip]:
    priors = _recipe(sets, ddof)
    right = priors.updated(sets)
    with_sds = _with_variances(sets, sets.std(axis=1, ddof=ddof)).updated(sets)
    one_variance = _with_variances(sets, np.full(len(sets), sets.var(ddof=ddof))).updated(sets)
    no_axis = "All the sets got one variance. Pass axis=1, so that each row has its own."
    as_scale = "Your rates are scales, 1/r. Give the rate parameter itself."
    return [
        Slip("sd for variance", with_sds.parameters, SD_FOR_VARIANCE),
        Slip("one variance for all", one_variance.parameters, no_axis),
        Slip("not updated", priors.parameters, NOT_UPDATED),
        Slip("scale for rate", right.rate_as_scale().parameters, as_scale),
        Slip("shape and rate swapped", np.array([right.rates, right.shapes]), SWAPPED),
    ]


@question("6d-posteriors", given={"sets": table}, shapes=array, rates=array)
def posteriors(sets: Array, shapes: Array, rates: Array) -> Verdict:
    if not len(shapes) == len(rates) == len(sets):
        why = "shapes and rates need one number for each row of sets. Work along axis=1."
        return not_yet("wrong length", why)
    slips = [slip for ddof in DIVISORS for slip in _slips_in_posteriors(sets, ddof)]
    reason = "Each set has made its own prior, and has then updated it."
    answer = np.array([shapes, rates])
    rights = [_recipe(sets, ddof).updated(sets) for ddof in DIVISORS]
    verdict = _first_hit(
        [compare(answer, right.parameters, slips, reason=reason, reread="") for right in rights]
    )
    if verdict.status == CORRECT or verdict.mistake:
        return verdict
    if any(agrees(shapes, right.shapes).all() for right in rights):
        return not_yet(
            None,
            "Your shapes are right, and your rates are not. Each prior's rate parameter grows by "
            "the number of counts in one row, not by the number of rows.",
        )
    return not_yet(
        None,
        "Your shapes are not right. Each row has its own prior, as in (b), and adds its own sum "
        "to that prior's shape. Work along axis=1.",
    )


def _slips_in_coverage(priors: Beliefs, sets: Array, truth: Array | float) -> list[Slip]:
    after = priors.updated(sets)
    return [
        Slip("5% in each tail", after.coverage(truth, tail=0.05), WIDE_TAILS),
        Slip("scale for rate", after.rate_as_scale().coverage(truth), AS_SCALE),
        Slip("not updated", priors.coverage(truth), NOT_UPDATED),
    ]


@cache
def _coverage_of_recipe(true_rate: float, n: int) -> tuple[list[float], list[Slip]]:
    """With each divisor of the variance, and with each slip, by a simulation of our own."""
    sets = np.random.default_rng(0).poisson(true_rate, (OWN_SETS, n)).astype(float)
    sets = sets[sets.var(axis=1) > 0]
    rights = [_recipe(sets, ddof).updated(sets).coverage(true_rate) for ddof in DIVISORS]
    why = "Every set may have got the same interval. Use the arrays shapes and rates."
    same_interval = Slip("one interval for all", 1.0, why)
    return rights, [*_slips_in_coverage(_recipe(sets), sets, true_rate), same_interval]


@question("6d-coverage", coverage=number)
def at_a_fixed_rate(story: Simulation, coverage: float) -> Verdict:
    rights, slips = _coverage_of_recipe(story.true_rate, story.n)
    reason = (
        "That is the recipe's coverage at this one rate. Before you blame the recipe for it, "
        "ask what a prior that was chosen beforehand would cover at the same rate."
    )
    reread = "Give each set its own prior, update it with that same set, and mind SciPy's scale."
    return simulated_share(coverage, rights, slips, runs=story.n_sets, reason=reason, reread=reread)


@question("6d-colleague", given={"sets": table}, coverage=number)
def fair_prior(story: Simulation, sets: Array, coverage: float) -> Verdict:
    """These are the student's own sets, so no chance is left in the answer."""
    priors = _same_prior(sets, *story.colleague_prior)
    right = priors.updated(sets).coverage(story.true_rate)
    slips = _slips_in_coverage(priors, sets, story.true_rate)
    for ddof in DIVISORS:
        of_recipe = _recipe(sets, ddof).updated(sets).coverage(story.true_rate)
        why = "That is the recipe's coverage again. Start each row from the colleague's prior."
        slips.append(Slip("recipe again", of_recipe, why))
    reason = "Every set has updated the same prior, and nothing has been used twice."
    reread = "Update the colleague's prior with each set, and count as before."
    return compare_probability(coverage, right, slips, reason=reason, reread=reread)


def _average_coverage(
    story: Simulation, priors: Beliefs, sets: Array, truths: Array, coverage: float
) -> Verdict:
    after = priors.updated(sets)
    old_truth = "The intervals were compared with true_rate. Each set now has its own, in truths."
    slips = _slips_in_coverage(priors, sets, truths)
    slips.append(Slip("one truth for all", after.coverage(story.true_rate), old_truth))
    reason = "Each interval was compared with the rate that made its own counts."
    reread = "Use drawn_sets, and compare each interval with the true rate of its own set."
    right = after.coverage(truths)
    return compare_probability(coverage, right, slips, reason=reason, reread=reread)


@question("6d-average", given={"truths": array, "sets": table}, colleague=number, recipe=number)
def on_average(
    story: Simulation, truths: Array, sets: Array, colleague: float, recipe: float
) -> Verdict:
    if len(truths) != len(sets):
        why = "Each set needs its own true rate. Run the cell above again."
        return not_yet("wrong length", why)

    fair_priors = _same_prior(sets, *story.colleague_prior)
    verdict = _average_coverage(story, fair_priors, sets, truths, colleague)
    if verdict.status != CORRECT:
        return not_yet(verdict.mistake, f"Look at the colleague's coverage. {verdict.message}")

    recipes = [_recipe(sets, ddof) for ddof in DIVISORS]
    verdict = _first_hit(
        [_average_coverage(story, priors, sets, truths, recipe) for priors in recipes]
    )
    if verdict.status != CORRECT:
        return not_yet(verdict.mistake, f"Look at the recipe's coverage. {verdict.message}")
    return verdict


choice(
    "6d-promise",
    a=(
        "promise at a fixed rate",
        "A credible interval promises nothing at one fixed rate. A confidence interval does that.",
    ),
    b=(
        "promise for any rates",
        "The promise holds for rates drawn from the interval's own prior. "
        "With rates from elsewhere, even a fair prior can cover much less.",
    ),
    c=(
        "fixed rate as the test",
        "At a fixed rate, a fair prior can fall short too. So that test cannot tell the two apart.",
    ),
    d=(
        None,
        "A prior chosen beforehand keeps its promise on average over its own rates. "
        "The recipe falls short in that test, because it counts the data twice.",
    ),
)
