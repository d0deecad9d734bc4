import numpy as np

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from .. import updating
from ..answers import beta, number
from ..comparing import Slip, agrees, all_of, compare_probability
from ..registry import choice, question
from ..verdict import Verdict, correct, not_yet

FLIPS, HEADS = 10, [0, 4, 3]
FLAT, FAIR = Beta(1, 1), Beta(500, 500)

choice(
    "7a",
    a=(
        "centre ignores the ratio",
        "The mean is α/(α + β). Work it out for both: does multiplying both parameters change it?",
    ),
    b=(
        None,
        "The ratio fixes the centre, and the sum the width. "
        "A hundred times the sum makes the sd about ten times smaller.",
    ),
    c=("sd for variance", "Width is measured by the sd, not by the variance. Work it out for both."),
    d=("larger as wider", "α + β acts as a number of observations. Do more observations leave more doubt, or less?"),
)


@question("7b", "7b-fair", "7b-own", given={"prior": beta}, posterior=beta)
def ten_tails(prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, FLIPS, 0)


@question("7b-means", flat=number, fair=number)
def estimates(flat: float, fair: float) -> Verdict:
    verdicts = updating.beta_mean(FLAT, flat, FLIPS, 0), updating.beta_mean(FAIR, fair, FLIPS, 0)
    for name, verdict in zip(("Flat", "Fair"), verdicts, strict=True):
        verdict.message = f"{name} prior: {verdict.message}"
    return all_of(*verdicts)


@question("7c", given={"prior": beta}, posterior=beta)
def three_experiments(prior: Beta, posterior: Beta) -> Verdict:
    k, n = sum(HEADS), FLIPS * len(HEADS)
    extra = [
        Slip(
            "one experiment's n",
            BETA_BINOMIAL.update(prior, k, FLIPS),
            "You took the heads of all three experiments from the flips of one. Count all the flips.",
        ),
        Slip("experiments for flips", BETA_BINOMIAL.update(prior, k, len(HEADS)), "You counted experiments where flips belong."),
        Slip(
            "last experiment only",
            BETA_BINOMIAL.update(prior, HEADS[-1], FLIPS),
            "Only the last experiment is in. Each update must start from the posterior before it.",
        ),
        Slip(
            "ten tails twice",
            BETA_BINOMIAL.update(prior, k, n + FLIPS),
            "The ten tails are in twice. They are the first of the three experiments: start from the prior.",
        ),
    ]
    return updating.beta_update(prior, posterior, n, k, extra)


def _all_tails(prior: Beta) -> float:
    """Each tail's chance, given the tails before it."""
    return float(np.prod(1 - BETA_BINOMIAL.update(prior, 0, np.arange(FLIPS)).mean))


@question("7d", flat=number, fair=number)
def evidence(flat: float, fair: float) -> Verdict:
    if agrees((flat, fair), (_all_tails(FAIR), _all_tails(FLAT))).all():
        return not_yet("swapped", "The two answers have changed places. Which prior expects about five heads?")
    verdicts = []
    for name, answer, prior in (("flat", flat, FLAT), ("fair-coin", fair, FAIR)):
        slips = [
            Slip(
                "mean plugged in",
                (1 - prior.mean) ** FLIPS,
                f"Under the {name} prior you took π to be exactly ½. "
                "Average over all the values that the prior allows.",
            ),
            Slip(
                "posterior for prior",
                _all_tails(BETA_BINOMIAL.update(prior, 0, FLIPS)),
                f"Under the {name} prior you predicted the tails after having seen them. "
                "Predict from the prior, with no data.",
            ),
        ]
        reread = f"That is under the {name} prior. Find its predictive probability of 0 heads in 10 flips."
        verdicts.append(compare_probability(answer, _all_tails(prior), slips, reason="", reread=reread))
    ratio = _all_tails(FLAT) / _all_tails(FAIR)
    return all_of(*verdicts, correct(f"The flat prior foresaw ten tails {ratio:.0f} times better."))
