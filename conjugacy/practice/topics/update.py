"""From a prior and data to the posterior."""

from collections.abc import Callable

from ...maths.families import Beta, Gamma, Normal
from ...maths.pairs import BETA_BINOMIAL, GAMMA_EXPONENTIAL, GAMMA_POISSON, NormalNormal
from ...tutor import moments, updating
from ...tutor.comparing import Slip
from ...tutor.verdict import Verdict
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, beta_boxes, gamma_boxes, kind
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, WAITS, with_prior


@kind("update", chapter="02_beta_binomial")
def update_proportion(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    k, n = story.data(dice, prior=prior)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    update = Part(
        task="Find the parameters α and β of the posterior.",
        boxes=beta_boxes(posterior),
        judge=lambda alpha, beta: updating.beta_update(prior, Beta(alpha, beta), n, k),
        hint="One parameter counts the successes, and the other counts the failures.",
        steps=steps.beta_update(prior, k, n),
    )
    mean = Part(
        task="Find the posterior mean of π.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: updating.beta_mean(prior, mean, n, k),
        hint="The mean of a Beta is the share that α has in the sum of both parameters.",
        steps=[steps.mean(posterior)],
        marks=1,
    )
    return Draft(f"{with_prior(story, prior)} {story.result(k, n)}", [update, mean])


@kind("update", chapter="02_beta_binomial")
def update_in_turn(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    share = dice.plausible(prior)
    n, later_n = dice.whole(8, 25), dice.whole(8, 25)
    k, later_k = dice.binomial(n, share), dice.binomial(later_n, share)
    between = BETA_BINOMIAL.update(prior, k, n)
    posterior = BETA_BINOMIAL.update(between, later_k, later_n)
    why = "That leaves out the first sample. Its posterior is the prior for the second."
    forgotten = Slip("first data left out", BETA_BINOMIAL.update(prior, later_k, later_n), why)

    def judge(alpha: float, beta: float) -> Verdict:
        return updating.beta_update(between, Beta(alpha, beta), later_n, later_k, [forgotten])

    update = Part(
        task="Find the parameters α and β of the posterior after both samples.",
        boxes=beta_boxes(posterior),
        judge=judge,
        hint="The posterior after the first sample is the prior for the second.",
        steps=[
            *steps.beta_update(prior, k, n),
            "That is the prior for the second sample, which is added in the same way: "
            f"α = {added([between.alpha, later_k])}, and "
            f"β = {added([between.beta, later_n - later_k])}.",
            "One update with both samples together gives the same posterior.",
        ],
    )
    samples = (
        f"You take a sample. {story.result(k, n)} "
        f"Later you take another. {story.result(later_k, later_n)}"
    )
    return Draft(f"{with_prior(story, prior)} {samples}", [update, _sd_part(posterior, "π")])


@kind("update", chapter="03_gamma_poisson")
def update_counts(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior = story.prior(dice)
    counts = story.counts(dice, prior)
    total, n = sum(counts), len(counts)
    posterior = GAMMA_POISSON.update(prior, total, n)
    totals = f"The counts add up to {added(counts)}, in an exposure of {story.size(n)}."
    update = _gamma_part(
        posterior,
        lambda answer: updating.gamma_update(prior, answer, counts),
        [totals, *steps.gamma_update(prior, total, n)],
    )
    parts = [update, _mean_part(prior, posterior), _sd_part(posterior, "λ")]
    return Draft(f"{with_prior(story, prior)} {story.results(counts)}", parts)


@kind("update", chapter="03_gamma_poisson")
def update_exposure(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior = story.prior(dice)
    rate = dice.plausible(prior)
    sizes = [dice.whole(1, 3), dice.whole(4, 9)]
    counts = [dice.poisson(rate * size) for size in sizes]
    total, exposure = sum(counts), sum(sizes)
    posterior = GAMMA_POISSON.update(prior, total, exposure)
    why = "The rate parameter has grown by the number of counts. Add the exposure that they cover."
    slips = [Slip("exposure ignored", GAMMA_POISSON.update(prior, total, len(counts)), why)]
    units = f"{story.unit}s"
    totals = f"The total count is {added(counts)}, and the total exposure is {added(sizes)}."
    update = _gamma_part(
        posterior,
        lambda answer: updating.gamma_totals(prior, answer, total, exposure, units, slips),
        [totals, *steps.gamma_update(prior, total, exposure)],
    )
    data = (
        f"{story.result(counts[0], sizes[0])} "
        f"In a further {story.size(sizes[1])}, you count {story.count(counts[1])}."
    )
    return Draft(f"{with_prior(story, prior)} {data}", [update, _mean_part(prior, posterior)])


@kind("update", chapter="08_any_pair")
def update_waits(dice: Dice) -> Draft:
    story = dice.pick(WAITS)
    prior, times = story.prior(dice), story.times(dice)
    censored = max(times) + dice.whole(1, 4)
    ended, time = len(times), sum(times) + censored
    posterior = GAMMA_EXPONENTIAL.update(prior, ended, time)
    slips = updating.wait_slips(prior, times, censored)
    units = f"{story.unit}s"
    update = _gamma_part(
        posterior,
        lambda answer: updating.gamma_totals(prior, answer, ended, time, units, slips),
        [
            "A wait that ends at t has the density λ exp(−λt). One that is still going on has "
            "the probability exp(−λt), so it brings time but is not an event.",
            f"There are {ended} events, and the time in all is {added([*times, censored])}.",
            *steps.gamma_update(prior, ended, time, of="time"),
        ],
        marks=3,
    )
    data = f"{story.results(times)} {story.censored(censored)}"
    return Draft(f"{with_prior(story, prior)} {data}", [update, _mean_part(prior, posterior)])


@kind("update", chapter="07_normal")
def update_normal(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    prior, sigma = story.prior(dice), story.sigma(dice)
    y_bar, n = story.data(dice, prior)
    posterior = NormalNormal(sigma).update(prior, y_bar, n)
    update = Part(
        task="Find the mean and the standard deviation of the posterior of μ.",
        boxes=[
            Box("mean", "posterior mean", posterior.mean),
            Box("sd", "posterior standard deviation", posterior.sd),
        ],
        judge=lambda mean, sd: updating.normal_update(prior, Normal(mean, sd), sigma, n, y_bar),
        hint="Work with precisions: that of the prior, and that of all the data together.",
        steps=[*steps.normal_update(prior, sigma, y_bar, n), steps.sd(posterior)],
        marks=4,
    )
    data = f"{story.result(y_bar, n)} {story.noise(sigma)}"
    return Draft(f"{with_prior(story, prior)} {data}", [update])


def _gamma_part(
    posterior: Gamma, judge: Callable[[Gamma], Verdict], worked: list[str], marks: int = 2
) -> Part:
    return Part(
        task="Find the shape s and the rate parameter r of the posterior.",
        boxes=gamma_boxes(posterior),
        judge=lambda shape, rate: judge(Gamma(shape, rate)),
        hint="One parameter collects the events, and the other how much you have observed.",
        steps=worked,
        marks=marks,
    )


def _mean_part(prior: Gamma, posterior: Gamma) -> Part:
    slips = [Slip("not updated", prior.mean, "That is the prior's mean. Update first.")]
    return Part(
        task="Find the posterior mean of λ.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: moments.gamma_mean(posterior, mean, slips),
        hint="The mean of a Gamma is a ratio of its parameters.",
        steps=[steps.mean(posterior)],
        marks=1,
    )


def _sd_part(posterior: Beta | Gamma, unknown: str) -> Part:
    return Part(
        task=f"Find the posterior standard deviation of {unknown}.",
        boxes=[Box("sd", "posterior standard deviation", posterior.sd)],
        judge=lambda sd: updating.standard_deviation(posterior, sd),
        hint="Find the variance first.",
        steps=[steps.sd(posterior)],
        marks=1,
    )
