"""Problems that leave the choice of the model to the student.

Nothing that she reads before the solution names a family, or uses its letter for the unknown.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...maths.families import Beta, Gamma, Normal
from ...maths.pairs import BETA_BINOMIAL, GAMMA_EXPONENTIAL, GAMMA_POISSON, NormalNormal
from ...tutor import predicting, updating, weights
from ...tutor.comparing import Slip
from ...tutor.verdict import Verdict
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, kind
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, WAITS, by_moments

CHAPTER = "09_all_pairs"
WHICH_MODEL = "What kind of data are these, and which values can θ take? That settles the pair."


@dataclass(frozen=True)
class Case[F: Beta | Gamma | Normal]:
    setting: str
    data: str
    prior: F
    posterior: F
    worth: float
    size: float
    estimate: float  # from the data alone
    to_prior: list[str]  # the worked steps that choose the model and find the prior
    to_posterior: list[str]  # and those that update it
    ends_in_the_mean: bool = False  # whether the last of those steps gives the posterior mean
    ahead: int = 0  # trials, exposure or time, for a prediction
    nothing: str = ""  # completes "Find the probability that …"

    @property
    def story(self) -> str:
        belief = f"Your prior for θ is conjugate, with {by_moments(self.prior)}."
        return f"{self.setting} {belief} {self.data}"


def _proportion(dice: Dice) -> Case[Beta]:
    story = dice.pick(PROPORTIONS)
    mean = story.typical(dice, 0.1)
    sd = dice.pick([0.05, 0.1]) if 0.2 <= mean <= 0.8 else 0.05
    prior = Beta.from_moments(mean, sd**2)
    k, n = story.data(dice, 8, 40, prior=prior)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    model = "Successes in a fixed number of trials are binomial, with a Beta prior. Write π for θ."
    return Case(
        setting=f"Let θ be the share of {story.share}.",
        data=story.result(k, n),
        prior=prior,
        posterior=posterior,
        worth=prior.concentration,
        size=n,
        estimate=k / n,
        to_prior=[model, *steps.beta_from_moments(prior)],
        to_posterior=steps.beta_update(prior, k, n),
        ahead=3,
        nothing=f"none of the next three {story.items} {story.singular}",
    )


def _rate(dice: Dice) -> Case[Gamma]:
    story = dice.pick(RATES)
    mean = story.typical(dice, 1)
    prior = Gamma.from_moments(mean, 0.25 if mean < 3 else 1)
    total, exposure = story.data(dice, 2, 10, prior=prior)
    posterior = GAMMA_POISSON.update(prior, total, exposure)
    model = "Counts of independent events are Poisson, with a Gamma prior. Write λ for θ."
    return Case(
        setting=f"Let θ be the mean number of {story.what}, per {story.unit}. "
        f"The {story.events} occur independently, at a steady rate.",
        data=story.result(total, exposure),
        prior=prior,
        posterior=posterior,
        worth=prior.rate,
        size=exposure,
        estimate=total / exposure,
        to_prior=[model, *steps.gamma_from_moments(prior)],
        to_posterior=steps.gamma_update(prior, total, exposure),
        ahead=1,
        nothing=f"you count {story.count(0)} in the next {story.unit}",
    )


def _wait(dice: Dice) -> Case[Gamma]:
    story = dice.pick(WAITS)
    typical = story.typical(dice)
    mean_wait = min([4, 5, 10, 20], key=lambda wait: abs(wait - typical))  # for a round rate
    prior, times = Gamma(4, 4 * mean_wait), story.times(dice)
    ended, time, ahead = len(times), sum(times), story.typical(dice)
    posterior = GAMMA_EXPONENTIAL.update(prior, ended, time)
    model = "Waits that end at a steady rate are exponential, with a Gamma prior. Write λ for θ."
    totals = f"There are {ended} events, and the time in all is {added(times)}."
    return Case(
        setting=f"Consider the {story.what}. Its chance of ending in the next moment does not "
        f"depend on how long it has lasted. Let θ be the rate of ending, per {story.unit}.",
        data=story.results(times),
        prior=prior,
        posterior=posterior,
        worth=prior.rate,
        size=time,
        estimate=ended / time,
        to_prior=[model, *steps.gamma_from_moments(prior), totals],
        to_posterior=steps.gamma_update(prior, ended, time, of="time"),
        ahead=ahead,
        nothing=f"the next {story.item} {story.going} after {story.size(ahead)}",
    )


def _measurement(dice: Dice) -> Case[Normal]:
    story = dice.pick(MEASUREMENTS)
    prior, sigma = story.prior(dice), story.sigma(dice)
    y_bar, n = story.data(dice, prior)
    pair = NormalNormal(sigma)
    model = "Many small effects add up to normal data, whose mean θ has a normal prior."
    return Case(
        setting=f"Let θ be {story.quantity}, in {story.unit}.",
        data=f"{story.result(y_bar, n)} Through many small, independent effects, each of them "
        f"scatters around θ with a known standard deviation of {story.amount(sigma)}.",
        prior=prior,
        posterior=pair.update(prior, y_bar, n),
        worth=pair.worth(prior),
        size=n,
        estimate=y_bar,
        to_prior=[model],
        to_posterior=steps.normal_update(prior, sigma, y_bar, n),
        ends_in_the_mean=True,
    )


def _any_case(dice: Dice) -> Case[Beta] | Case[Gamma] | Case[Normal]:
    makers: list[Callable[[Dice], Case[Beta] | Case[Gamma] | Case[Normal]]]
    makers = [_proportion, _rate, _wait, _measurement]
    return dice.pick(makers)(dice)


@kind("mixed", chapter=CHAPTER)
def mixed_estimate(dice: Dice) -> Draft:
    case = _any_case(dice)
    prior, posterior = case.prior, case.posterior
    weight = case.worth / (case.worth + case.size)
    reread = "Choose the pair, find the prior's parameters, and update them."
    worked = [*case.to_prior, *case.to_posterior]
    if not case.ends_in_the_mean:
        worked.append(steps.mean(posterior))
    mean = Part(
        task="Choose a suitable model, and find the posterior mean of θ.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: weights.weighted_mean(
            prior.mean, case.estimate, weight, mean, reread=reread
        ),
        hint=WHICH_MODEL,
        steps=worked,
        marks=4,
    )
    slips = [Slip("not updated", prior.sd, "That is the prior's sd. Take the posterior's.")]
    sd = Part(
        task="Find the posterior standard deviation of θ.",
        boxes=[Box("sd", "posterior standard deviation", posterior.sd)],
        judge=lambda sd: updating.standard_deviation(posterior, sd, slips),
        hint="Use the variance formula of your posterior's family.",
        steps=[steps.sd(posterior)],
        marks=1,
    )
    return Draft(case.story, [mean, sd])


@kind("mixed", chapter=CHAPTER)
def mixed_prediction(dice: Dice) -> Draft:
    if dice.whole(1, 3) == 1:
        return _no_success(_proportion(dice))
    return _no_event(dice.pick([_rate, _wait])(dice))


def _no_success(case: Case[Beta]) -> Draft:
    worked, chance = steps.successes(case.posterior, 0, case.ahead)
    judge = partial(predicting.successes, case.prior, case.posterior, 0, case.ahead)
    return _prediction(case, chance, judge, worked)


def _no_event(case: Case[Gamma]) -> Draft:
    chance = predicting.chance_of_nothing(case.posterior, case.ahead)
    judge = partial(predicting.nothing_in, case.prior, case.posterior, case.ahead)
    return _prediction(case, chance, judge, steps.nothing_in(case.posterior, case.ahead, chance))


def _prediction(
    case: Case[Beta] | Case[Gamma],
    chance: float,
    judge: Callable[[float], Verdict],
    worked: list[str],
) -> Draft:
    part = Part(
        task=f"Choose a suitable model, and find the probability that {case.nothing}.",
        boxes=[Box("probability", "probability", chance)],
        judge=judge,
        hint=f"{WHICH_MODEL} Then average the probability over the posterior.",
        steps=[*case.to_prior, *case.to_posterior, *worked],
        marks=5,
    )
    return Draft(case.story, [part])
