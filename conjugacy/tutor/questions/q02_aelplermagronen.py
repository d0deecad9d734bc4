from dataclasses import replace
import math

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...views import densities
from ...views.scene import SERIES
from .. import updating
from ..answers import beta, number
from ..comparing import Slip, all_of, compare
from ..priors import Story
from ..registry import choice, question
from ..stored import CORRECT
from ..verdict import Verdict, correct, not_yet

GUESTS, MIXERS = 6, 1
HEIDI = Story(
    0.05, (0.035, 0.08), (0, 0.1), "shares up to Heidi's 10%", fair=(0.65, 1), snug=(0.8, 0.995), least_sd=0.01
)
PETER = Story(
    0.5, (0.45, 0.55), (0.3, 0.7), "shares within 20 points of Peter's half", fair=(0.39, 1), snug=(0.5, 0.999)
)

choice(
    "2a-family",
    a=("wrong family", "A Poisson count has no upper limit, but no more guests can mix than sit at the table."),
    b=(None, "Each guest mixes or does not, so the count is binomial; and a Beta lives on 0 to 1, as a share does."),
    c=(
        "wrong family",
        "A normal prior gives probability to shares below 0, and the data are counts, not measurements.",
    ),
    d=(
        "prior and likelihood swapped",
        "The prior describes the unknown share, which is continuous. The likelihood describes the count.",
    ),
)


@question("2a", heidi=beta, peter=beta)
def priors(heidi: Beta, peter: Beta) -> Verdict:
    if PETER.centred(heidi) and HEIDI.centred(peter):
        return not_yet("people swapped", "Heidi has Peter's prior, and Peter has Heidi's. Exchange them.")
    hers, his = HEIDI.judge(heidi), PETER.judge(peter)
    if hers.status == CORRECT and (high := 1 - heidi.cdf(0.2)) > 0.04:
        message = f"{heidi} gives {high:.0%} to shares above 20%, which she rules out. Raise α + β, mostly through β."
        hers = not_yet("too vague", message, hers.picture)
    if his.status == hers.status == CORRECT and peter.sd <= max(heidi.sd, 0.02):
        message = (
            f"{peter} has an sd of only {peter.sd:.2g}, too sure for the less sure of the two. "
            "Make his α and β smaller."
        )
        his = not_yet("too sure", message, his.picture)
    both = all_of(replace(hers, message=f"Heidi: {hers.message}"), replace(his, message=f"Peter: {his.message}"))
    if both.status != CORRECT:
        return replace(both, message=("Heidi's prior fits. " if hers.status == CORRECT else "") + both.message)
    curves = [densities.Density("Heidi", heidi, SERIES[0]), densities.Density("Peter", peter, SERIES[1])]
    return correct(both.message, densities.scene(curves))


@question("2b", "2b-peter", given={"prior": beta}, posterior=beta)
def dinner(prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, GUESTS, MIXERS)


@question("2c", given={"prior": beta}, posterior=beta)
def all_mix(prior: Beta, posterior: Beta) -> Verdict:
    earlier = BETA_BINOMIAL.update(prior, MIXERS, GUESTS)
    extra = [
        Slip(
            "earlier k reused",
            earlier,
            "This is the posterior of part (b). In this version of the dinner, everybody mixes.",
        ),
        Slip(
            "both dinners",
            BETA_BINOMIAL.update(earlier, GUESTS, GUESTS),
            "You started from the posterior of (b). This dinner replaces that one: start from the prior.",
        ),
    ]
    return updating.beta_update(prior, posterior, GUESTS, GUESTS, extra)


@question("2c-mean", given={"prior": beta}, mean=number)
def all_mix_mean(prior: Beta, mean: float) -> Verdict:
    why = "That is the mean after the dinner of part (b). In this version, everybody mixes."
    earlier = Slip("earlier k reused", BETA_BINOMIAL.update(prior, MIXERS, GUESTS).mean, why)
    return updating.beta_mean(prior, mean, GUESTS, GUESTS, [earlier])


@question("2c-guests", given={"prior": beta}, guests=number)
def enough_guests(prior: Beta, guests: float) -> Verdict:
    gap = round(prior.beta - prior.alpha, 9)
    right = max(0, math.ceil(gap))
    if abs(guests - round(guests)) > 1e-9:
        return not_yet(
            "not whole", "Guests come in whole numbers. Which way must you round, to reach at least one half?"
        )
    slips = [
        Slip(
            "more than for at least",
            math.floor(gap) + 1,
            "That many take the mean above one half. The question asks for at least one half, and equality counts.",
        ),
        Slip("rounded down", math.floor(gap), "That leaves the mean just short of one half. Round up."),
        Slip(
            "started from the posterior",
            right - GUESTS,
            "You counted the guests needed on top of the six. Count all of them, from the prior.",
        ),
        Slip(
            "earlier k reused",
            right + GUESTS - 2 * MIXERS,
            "You started from the posterior of (b). Start from the prior.",
        ),
    ]
    reason = f"With {right} guests, α + n has caught up with β, and the mean is {BETA_BINOMIAL.update(prior, right, right).mean:.3f}."
    reread = "Write the posterior mean after n guests who all mix, and set it ≥ ½."
    return compare(guests, right, slips, reason=reason, reread=reread, exact=True)
