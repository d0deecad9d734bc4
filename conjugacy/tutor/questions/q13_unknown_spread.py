from dataclasses import replace

import numpy as np

from ...maths.families import Gamma
from ...maths.mean_and_spread import NormalInverseGamma
from ...maths.pairs import Sample
from ...maths.validate import Array
from .. import unknown_variance as judges
from ..answers import function_at, gamma_of_precision, number, numbers_of
from ..comparing import Slip, all_of, compare
from ..registry import Reader, choice, question
from ..stories import Facts
from ..unknown_variance import belief, four_parameters
from ..verdict import Verdict


class Battery(Facts):
    distances: Array
    guess_mean: float
    worth_of_mean: float
    guess_sd: float
    worth_of_sd: float
    erratic: float
    route: float
    advertised: float

    @property
    def data(self) -> Sample:
        y_bar, s = float(np.mean(self.distances)), float(np.std(self.distances, ddof=1))
        return Sample(len(self.distances), y_bar, s)

    @property
    def prior(self) -> NormalInverseGamma:
        var = self.guess_sd**2
        return NormalInverseGamma(self.guess_mean, self.worth_of_mean, var, self.worth_of_sd)


POSTERIOR: dict[str, Reader] = {"posterior": four_parameters}
_rng = np.random.default_rng(13)
KAPPA, GAP = _rng.uniform(0.3, 9, 40).round(2), _rng.uniform(-9, 9, 40).round(2)
N = _rng.integers(2, 60, 40)


@question("13a-sample", y_bar=number, s=number)
def sample(story: Battery, y_bar: float, s: float) -> Verdict:
    median = Slip("median for mean", np.median(story.distances), "That is the median.")
    reread = "Add up the distances, and divide by their number."
    mean = compare(y_bar, story.data.y_bar, [median], reason="", reread=reread, names=["y_bar"])
    return all_of(mean, judges.sample_sd(story.data, s))


@question("13b-prior", prior=four_parameters)
def stated_prior(story: Battery, prior: Array) -> Verdict:
    mean, kappa, var, nu = story.prior.parameters
    slips = [
        Slip(
            "sd for variance",
            (mean, kappa, story.guess_sd, nu),
            "The third parameter is a variance, and Noor gave an sd.",
        ),
        Slip(
            "order",
            (mean, var, kappa, nu),
            "You gave both guesses first. Each guess is followed by its own worth.",
        ),
        Slip(
            "worths swapped",
            (mean, nu, var, kappa),
            "The worths have changed places. Each follows the guess that it belongs to.",
        ),
    ]
    reason = "Each guess is followed by its worth."
    reread = "The order is the mean, its worth, the variance, its worth."
    right = story.prior.parameters
    return compare(prior, right, slips, reason=reason, reread=reread, names=judges.NAMES)


@question("13b-precision", precision=gamma_of_precision)
def prior_precision(story: Battery, precision: Gamma) -> Verdict:
    return judges.precision(story.prior, precision)


@question("13c-gap", leftover=function_at(kappa=KAPPA, n=N, gap=GAP))
def gap_term(leftover: Array) -> Verdict:
    weight = KAPPA * N / (KAPPA + N)
    slips = [
        Slip(
            "one square only",
            KAPPA * (N * GAP / (KAPPA + N)) ** 2,
            "This is the prior's square alone. Add the data's square.",
        ),
        Slip(
            "one square only",
            N * (KAPPA * GAP / (KAPPA + N)) ** 2,
            "This is the data's square alone. Add the prior's square.",
        ),
        Slip(
            "gap not squared", weight * GAP, "A sum of squares is never negative: square the gap."
        ),
        Slip("half included", weight * GAP**2 / 2, "The half stands outside the square bracket."),
        Slip("gap weighted by n", N * GAP**2, "This is the left side at μ = m, not at μ = mₙ."),
    ]
    reason = "Right at every test point. It is zero only when the prior mean and ȳ agree."
    reread = "Put μ = mₙ into the left side, and write both distances as multiples of the gap."
    return compare(leftover, weight * GAP**2, slips, reason=reason, reread=reread, exact=True)


@question("13d-centre", mean=number)
def centre(story: Battery, mean: float) -> Verdict:
    return judges.centre(story.prior, story.data, mean)


@question("13d-update", posterior=four_parameters)
def update(story: Battery, posterior: Array) -> Verdict:
    return judges.update(story.prior, story.data, posterior)


@question("13e-scale", given=POSTERIOR, scale=number)
def scale_of_mean(posterior: Array, scale: float) -> Verdict:
    return judges.scale_of_mean(belief(posterior), scale)


@question("13e-interval", given=POSTERIOR, interval=numbers_of(2))
def interval_of_mean(posterior: Array, interval: Array) -> Verdict:
    return judges.interval_of_mean(belief(posterior), interval)


@question("13f-erratic", given=POSTERIOR, probability=number)
def erratic(story: Battery, posterior: Array, probability: float) -> Verdict:
    return judges.sigma_above(belief(posterior), story.erratic, probability)


@question("13f-scale", given=POSTERIOR, scale=number)
def scale_of_next(posterior: Array, scale: float) -> Verdict:
    return judges.scale_of_next(belief(posterior), scale)


@question("13f-route", given=POSTERIOR, probability=number)
def route(story: Battery, posterior: Array, probability: float) -> Verdict:
    return judges.next_below(belief(posterior), story.data, story.route, probability)


@question("13g-advertised", var=number)
def advertised(story: Battery, var: float) -> Verdict:
    return judges.variance(replace(story.prior, mean=story.advertised), story.data, var)


choice(
    "13g-meaning",
    a=(
        "conflict read as spread",
        "Look at the rides themselves: do any two differ by as much as this σ?",
    ),
    b=(
        "too few data blamed",
        "Noor had just as few rides, and her estimate of σ stayed near s. What is different here?",
    ),
    c=(
        "conflict ignored",
        "That holds only when σ is known. Here the prior mean appears in a sum of squares.",
    ),
    d=(None, "The model can explain so large a gap only by a large σ. Question the prior mean."),
)

choice(
    "13h-classical",
    a=(
        "one degree too many",
        "That comes close. But count the posterior's degrees of freedom, and compare.",
    ),
    b=(None, "Then the centre is ȳ, the scale is s/√n, and there are n − 1 degrees of freedom."),
    c=("σ taken as known", "An infinite ν says that σ is known, and then the t becomes a normal."),
    d=("prior mean kept", "With a positive κ, the centre is still pulled towards the prior mean."),
)
