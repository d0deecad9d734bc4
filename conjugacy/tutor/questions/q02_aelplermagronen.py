from dataclasses import replace
import math

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...views import densities
from ...views.scene import SERIES
from ...views.words import percent
from .. import priors, updating
from ..answers import beta, number
from ..comparing import Slip, all_of, compare
from ..registry import choice, question
from ..stored import CORRECT
from ..stories import Facts
from ..verdict import Verdict, correct, not_yet

MOST_RULED_OUT = 0.04  # the probability that Heidi's prior may give to shares that she rules out
LEAST_SD_OF_PETER = 0.02


class Dinner(Facts):
    heidi_guess: float
    heidi_perhaps: float
    heidi_never: float
    peter_guess: float
    dinner_guests: int
    dinner_mixers: int

    @property
    def heidi(self) -> priors.Story:
        guess = self.heidi_guess
        return priors.Story(
            guess=guess,
            centres=(0.7 * guess, 1.6 * guess),
            stated=(0, self.heidi_perhaps),
            words=f"shares up to Heidi's {self.heidi_perhaps:.0%}",
            fair=(0.65, 1),
            snug=(0.8, 0.995),
            least_sd=guess / 5,
        )

    @property
    def peter(self) -> priors.Story:
        guess = self.peter_guess
        low, high = max(guess - 0.2, 0), min(guess + 0.2, 1)
        return priors.Story(
            guess=guess,
            centres=(guess - 0.05, guess + 0.05),
            stated=(low, high),
            words=f"shares from {low:.0%} to {high:.0%}",
            fair=(0.39, 1),
            snug=(0.39, 0.999),  # he named no range, so no prior that passes is too loose
        )

    def after_dinner(self, prior: Beta) -> Beta:
        return BETA_BINOMIAL.update(prior, self.dinner_mixers, self.dinner_guests)


# Only copies of the first edition ask this.
choice(
    "2a-family",
    a=(
        "wrong family",
        "A Poisson count has no upper limit, but no more guests can mix than sit at the table.",
    ),
    b=(
        None,
        "Each guest mixes or does not, so the count is binomial. "
        "A Beta takes values from 0 to 1, as a share does.",
    ),
    c=(
        "wrong family",
        "A normal prior gives probability to shares below 0, "
        "and the data are counts, not measurements.",
    ),
    d=(
        "prior and likelihood swapped",
        "The prior describes the unknown share, which is continuous. "
        "The likelihood describes the count.",
    ),
)

choice(
    "2a-binomial",
    a=("rare as unsuitable", "A binomial count may have any chance of success, however small."),
    b=("few as unsuitable", "A few trials tell us little, but their count is still binomial."),
    c=(None, "The trials must be independent if we know π. Guests who copy each other are not."),
    d=(
        "prior and likelihood swapped",
        "The binomial describes the guests for a given π. Opinions about π do not change it.",
    ),
)


def _heidis_prior(story: Dinner, heidi: Beta) -> Verdict:
    verdict = story.heidi.judge(heidi)
    ruled_out = heidi.sf(story.heidi_never)
    if verdict.status == CORRECT and ruled_out > MOST_RULED_OUT:
        why = (
            f"{heidi} gives {ruled_out:.0%} to shares above {story.heidi_never:.0%}, "
            "which she rules out. Raise α + β, mostly through β."
        )
        verdict = not_yet("too vague", why, verdict.picture)
    elif verdict.status == CORRECT:
        rest = f"It gives {percent(ruled_out)} to shares above {story.heidi_never:.0%}."
        verdict = replace(verdict, message=f"{verdict.message} {rest}")
    return replace(verdict, message=f"Heidi: {verdict.message}")


def _peters_prior(story: Dinner, peter: Beta, heidi: Beta) -> Verdict:
    verdict = story.peter.judge(peter)
    if verdict.status == CORRECT and peter.sd <= max(heidi.sd, LEAST_SD_OF_PETER):
        why = (
            f"{peter} has an sd of only {peter.sd:.2g}, but he is less sure than Heidi. "
            "Make his α and β smaller."
        )
        verdict = not_yet("too sure", why, verdict.picture)
    return replace(verdict, message=f"Peter: {verdict.message}")


@question("2a", heidi=beta, peter=beta)
def two_priors(story: Dinner, heidi: Beta, peter: Beta) -> Verdict:
    if story.peter.centred(heidi) and story.heidi.centred(peter):
        why = "Heidi has Peter's prior, and Peter has Heidi's. Exchange them."
        return not_yet("people swapped", why)
    hers = _heidis_prior(story, heidi)
    if hers.status != CORRECT:
        return hers
    his = _peters_prior(story, peter, heidi)
    if his.status != CORRECT:
        return replace(his, message=f"Heidi's prior fits. {his.message}")
    curves = [
        densities.Density("Heidi", heidi, SERIES[0]),
        densities.Density("Peter", peter, SERIES[1]),
    ]
    return correct(all_of(hers, his).message, densities.scene(curves))


@question("2b", "2b-peter", given={"prior": beta}, posterior=beta)
def dinner(story: Dinner, prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, story.dinner_guests, story.dinner_mixers)


@question("2c", given={"prior": beta}, posterior=beta)
def all_mix(story: Dinner, prior: Beta, posterior: Beta) -> Verdict:
    guests = story.dinner_guests
    earlier = story.after_dinner(prior)
    extra = [
        Slip(
            "earlier k reused",
            earlier,
            "This is the posterior of part (b). In this version of the dinner, everybody mixes.",
        ),
        Slip(
            "both dinners",
            BETA_BINOMIAL.update(earlier, guests, guests),
            "You started from the posterior of (b). "
            "This dinner replaces that one: start from the prior.",
        ),
    ]
    return updating.beta_update(prior, posterior, guests, guests, extra)


@question("2c-mean", given={"prior": beta}, mean=number)
def all_mix_mean(story: Dinner, prior: Beta, mean: float) -> Verdict:
    why = "That is the mean after the dinner of part (b). In this version, everybody mixes."
    earlier = Slip("earlier k reused", story.after_dinner(prior).mean, why)
    return updating.beta_mean(prior, mean, story.dinner_guests, story.dinner_guests, [earlier])


def _gap(belief: Beta) -> float:
    """By how much α must grow for the mean to reach one half."""
    return round(belief.beta - belief.alpha, 9)


@question("2c-guests", given={"prior": beta}, guests=number)
def enough_guests(story: Dinner, prior: Beta, guests: float) -> Verdict:
    if abs(guests - round(guests)) > 1e-9:
        why = "Guests come in whole numbers. Which way must you round, to reach at least one half?"
        return not_yet("not whole", why)

    gap = _gap(prior)
    right = max(0, math.ceil(gap))
    slips = [
        Slip(
            "more than for at least",
            math.floor(gap) + 1,
            "That many take the mean above one half. "
            "The question asks for at least one half, and equality counts.",
        ),
        Slip("rounded down", math.floor(gap), "That leaves the mean below one half. Round up."),
        Slip(
            "denominator not updated",
            math.ceil(gap / 2),
            "The guests are added to the denominator of the mean too, and not only to α.",
        ),
        Slip(
            "α left out",
            math.ceil(prior.beta),
            "You left out her prior's α. The guests are added to it.",
        ),
        Slip(
            "started from the posterior",
            right - story.dinner_guests,
            f"You counted the guests who are needed after the first {story.dinner_guests}. "
            "Count all of them, starting from the prior.",
        ),
        Slip(
            "earlier k reused",
            math.ceil(_gap(story.after_dinner(prior))),
            "You started from the posterior of (b). Start from the prior.",
        ),
    ]
    mean = BETA_BINOMIAL.update(prior, right, right).mean
    reason = f"With {right} guests, α + n has reached β, and the mean is {mean:.3f}."
    reread = "Write the posterior mean after n guests who all mix, and set it ≥ ½."
    return compare(guests, right, slips, reason=reason, reread=reread, exact=True)
