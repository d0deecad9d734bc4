from dataclasses import replace

import numpy as np

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from .. import updating
from ..answers import beta, number
from ..comparing import Slip, agrees, all_of, compare_probability
from ..registry import choice, question
from ..stored import CORRECT
from ..stories import Facts
from ..verdict import Verdict, correct, not_yet

FLAT = Beta(1, 1)


class Purse(Facts):
    flips: int  # in each experiment; the first shows only tails
    later_heads: list[int]
    fair_parameter: float

    @property
    def fair(self) -> Beta:
        return Beta(self.fair_parameter, self.fair_parameter)


choice(
    "7a",
    a=(
        "centre ignores the ratio",
        "The mean is α/(α + β). Work it out for both: does multiplying both parameters change it?",
    ),
    b=(
        None,
        "The ratio fixes the mean. For a given mean, the sum fixes the width. "
        "A hundred times the sum makes the sd about ten times smaller.",
    ),
    c=(
        "sd for variance",
        "Width is measured by the sd, not by the variance. Work it out for both.",
    ),
    d=(
        "larger as wider",
        "α + β acts as a number of observations. Do more observations leave more doubt, or less?",
    ),
)


@question("7b", "7b-fair", "7b-own", given={"prior": beta}, posterior=beta)
def only_tails(story: Purse, prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, story.flips, 0)


def _about(name: str, verdict: Verdict) -> Verdict:
    """Say which of the two priors a verdict is about."""
    return replace(verdict, message=f"{name} prior: {verdict.message}")


@question("7b-means", flat=number, fair=number)
def estimates(story: Purse, flat: float, fair: float) -> Verdict:
    return all_of(
        _about("Flat", updating.beta_mean(FLAT, flat, story.flips, 0)),
        _about("Fair-coin", updating.beta_mean(story.fair, fair, story.flips, 0)),
    )


@question("7c", given={"prior": beta}, posterior=beta)
def all_experiments(story: Purse, prior: Beta, posterior: Beta) -> Verdict:
    heads = [0, *story.later_heads]
    k, n = sum(heads), story.flips * len(heads)
    extra = [
        Slip(
            "one experiment's n",
            BETA_BINOMIAL.update(prior, k, story.flips),
            "You took the heads of all experiments, but the flips of only one. Count every flip.",
        ),
        Slip(
            "experiments for flips",
            BETA_BINOMIAL.update(prior, k, len(heads)),
            "Your n is the number of experiments. It must be the number of flips.",
        ),
        Slip(
            "last experiment only",
            BETA_BINOMIAL.update(prior, heads[-1], story.flips),
            "You used only the last experiment. Start each update from the posterior before it.",
        ),
        Slip(
            "first experiment left out",
            BETA_BINOMIAL.update(prior, k, n - story.flips),
            "You left out the first experiment. It has no heads, but its tails count.",
        ),
        Slip(
            "ten tails twice",
            BETA_BINOMIAL.update(prior, k, n + story.flips),
            "You counted the tails of (b) twice. They are the first experiment, "
            "so start from the prior.",
        ),
    ]
    return updating.beta_update(prior, posterior, n, k, extra)


def _chance_of_only_tails(prior: Beta, flips: int) -> float:
    """The product of each tail's chance, given the tails before it."""
    beliefs = [BETA_BINOMIAL.update(prior, 0, earlier) for earlier in range(flips)]
    return float(np.prod([1 - belief.mean for belief in beliefs]))


def _prediction(name: str, prior: Beta, flips: int, answer: float) -> Verdict:
    posterior = BETA_BINOMIAL.update(prior, 0, flips)
    slips = [
        Slip(
            "mean plugged in",
            (1 - prior.mean) ** flips,
            "You took π to be exactly ½. Average over all the values that the prior allows.",
        ),
        Slip(
            "posterior for prior",
            _chance_of_only_tails(posterior, flips),
            "You predicted the tails after having seen them. Predict from the prior, with no data.",
        ),
    ]
    reread = f"Find its predictive probability of 0 heads in {flips} flips."
    right = _chance_of_only_tails(prior, flips)
    verdict = compare_probability(answer, right, slips, reason="", reread=reread)
    return verdict if verdict.status == CORRECT else _about(name, verdict)


@question("7d", flat=number, fair=number)
def evidence(story: Purse, flat: float, fair: float) -> Verdict:
    if_flat = _chance_of_only_tails(FLAT, story.flips)
    if_fair = _chance_of_only_tails(story.fair, story.flips)
    if agrees((flat, fair), (if_fair, if_flat)).all():
        why = "The two answers have changed places. Which prior expects about half to be heads?"
        return not_yet("swapped", why)
    return all_of(
        _prediction("Flat", FLAT, story.flips, flat),
        _prediction("Fair-coin", story.fair, story.flips, fair),
        correct("Each is the chance of no heads, averaged over the values that its prior allows."),
    )
