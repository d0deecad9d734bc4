"""Two groups: how large is the difference, and how sure is its sign?"""

from collections.abc import Callable

from ...maths.families import Beta, Family, Gamma, Normal
from ...maths.mixture import FLAT
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, RatioPair
from ...tutor import two_groups
from .. import steps
from ..drafts import Box, Dice, Draft, Part, kind, num
from ..normal_curve import Z_VALUES, normal_interval
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, Proportion, Rate, described

Data = tuple[int, int]  # the events, and the trials or the exposure


def _unlike_data[F: Family](
    pair: RatioPair[F], prior: F, draw: Callable[[], Data]
) -> tuple[Data, Data]:
    """Data for two groups whose means differ enough for three digits to show it."""
    while True:
        first, second = draw(), draw()
        gap = two_groups.approximation(pair.update(prior, *first), pair.update(prior, *second))
        if 0.6 < abs(gap.mean / gap.sd) < 3:
            return first, second


def _two_groups(story: Proportion | Rate, prior: Beta | Gamma, first: Data, second: Data) -> str:
    x = story.unknown
    return (
        f"{story.opening} It is {x}₁ for one {story.group}, and {x}₂ for another. Your priors "
        f"for the two are independent, and each is {described(prior)}.\n"
        f"First {story.group}: {story.result(*first)}\n"
        f"Second {story.group}: {story.result(*second)}"
    )


def _mean(a: Family, b: Family, x: str, worked: list[str], marks: int = 2) -> Part:
    mean = a.mean - b.mean
    return Part(
        task=f"Find the posterior mean of the difference δ = {x}₁ − {x}₂.",
        boxes=[Box("mean", "mean of δ", mean)],
        judge=lambda mean: two_groups.difference_mean(a, b, mean),
        hint="You need the posterior mean of each of the two.",
        steps=[*worked, f"Means subtract: {num(a.mean)} − {num(b.mean)} = {num(mean)}."],
        marks=marks,
    )


def _sd(a: Family, b: Family, worked: list[str], marks: int = 2) -> Part:
    sd = two_groups.approximation(a, b).sd
    return Part(
        task="Find the posterior standard deviation of δ.",
        boxes=[Box("sd", "sd of δ", sd)],
        judge=lambda sd: two_groups.difference_sd(a, b, sd),
        hint="Each of the two makes the difference more uncertain. Work with variances.",
        steps=[
            *worked,
            "The posteriors are independent, so their variances add, also in a difference.",
            f"The sd is √({num(a.var)} + {num(b.var)}) = {num(sd)}.",
        ],
        marks=marks,
    )


def _by_normal_curve(a: Beta | Gamma, b: Beta | Gamma, x: str, update: str) -> list[Part]:
    curve = two_groups.approximation(a, b)
    z = curve.mean / curve.sd
    means = [
        f"The first posterior is {a}. {steps.mean(a)}",
        f"The second posterior is {b}. {steps.mean(b)}",
    ]
    variances = [f"Take {a}. {steps.variance(a)}", f"Take {b}. {steps.variance(b)}"]
    z_value = Part(
        task=f"By the normal approximation, P({x}₁ > {x}₂) = Φ(z), where Φ is the standard "
        "normal cdf. Find z.",
        boxes=[Box("z", "z", z)],
        judge=lambda z: two_groups.z_value(a, b, z),
        hint="How many sds does the mean of δ lie above zero?",
        steps=[
            f"{x}₁ > {x}₂ means δ > 0. For a normal δ, this has the probability "
            "1 − Φ(−mean/sd), which by symmetry is Φ(mean/sd).",
            f"So z = {num(curve.mean)}/{num(curve.sd)} = {num(z)}. A table would give "
            f"Φ(z) = {num(curve.sf(0.0), 3)}.",
        ],
        marks=1,
    )
    return [_mean(a, b, x, [update, *means]), _sd(a, b, variances), z_value]


@kind("compare", chapter="06_conclusions")
def compare_proportions(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    first, second = _unlike_data(
        BETA_BINOMIAL, prior, lambda: story.data(dice, 40, 100, prior=prior)
    )
    a, b = BETA_BINOMIAL.update(prior, *first), BETA_BINOMIAL.update(prior, *second)
    update = "For each group, add its own successes to α, and its own failures to β."
    return Draft(_two_groups(story, prior, first, second), _by_normal_curve(a, b, "π", update))


@kind("compare", chapter="06_conclusions")
def compare_rates(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior = story.prior(dice)
    first, second = _unlike_data(
        GAMMA_POISSON, prior, lambda: story.data(dice, 10, 24, prior=prior)
    )
    a, b = GAMMA_POISSON.update(prior, *first), GAMMA_POISSON.update(prior, *second)
    update = f"For each group, add its own count to the shape s, and its own {story.unit}s to r."
    return Draft(_two_groups(story, prior, first, second), _by_normal_curve(a, b, "λ", update))


@kind("compare", chapter="06_conclusions")
def compare_means(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    mass = dice.pick([0.9, 0.95])
    b, sd = Normal(story.typical(dice), story.sigma(dice) / 2), story.sigma(dice) / 2
    reach = Z_VALUES[mass] * (b.var + sd**2) ** 0.5
    least, most = dice.pick([(0.3, 0.65), (1.4, 1.8)])  # neither end of the interval is near 0
    a = Normal(b.mean + dice.multiple(least * reach, most * reach, story.step), sd)
    task = f"Find the {mass:.0%} equal-tailed credible interval of δ."
    interval = normal_interval(two_groups.approximation(a, b), mass, task)
    text = (
        f"{story.opening} It was μ₁ in one year, and μ₂ in the next. Your posteriors for the two "
        f"are independent. That of μ₁ is {described(a)}, and that of μ₂ is {described(b)}."
    )
    variances = [f"The variances are {num(a.sd)}² = {num(a.var)} and {num(b.sd)}² = {num(b.var)}."]
    return Draft(text, [_mean(a, b, "μ", [], marks=1), _sd(a, b, variances, marks=1), interval])


@kind("compare", chapter="06_conclusions")
def compare_exactly(dice: Dice) -> Draft:
    story = dice.pick([story for story in PROPORTIONS if story.high >= 0.7])
    k, n = story.data(dice, 8, 20)
    run = dice.whole(2, 3)
    a, b = BETA_BINOMIAL.update(FLAT, k, n), BETA_BINOMIAL.update(FLAT, run, run)
    power = run + 1
    factors = " × ".join(f"{a.alpha + i}/{a.concentration + i}" for i in range(power))
    probability = two_groups.beats_a_run(a, power)
    exceeds = Part(
        task="Find the posterior probability that π₁ > π₂, without any approximation.",
        boxes=[Box("probability", "P(π₁ > π₂)", probability)],
        judge=lambda probability: two_groups.probability_against_a_run(a, power, probability),
        hint="The cdf of π₂ is a simple power. Average it over the posterior of π₁.",
        steps=[
            f"The posterior of π₁ is {steps.beta_posterior(FLAT, k, n)}.",
            f"The posterior of π₂ is {b}. Its density is {power}x^{run}, so its cdf is x^{power}.",
            f"For a given π₁, the probability that π₂ is smaller is therefore π₁^{power}. "
            "Average this over the posterior of π₁.",
            f"The integrand is a Beta's kernel again, so the average is "
            f"B({a.alpha + power}, {a.beta})/B({a.alpha}, {a.beta}).",
            f"With Γ(z + 1) = zΓ(z), this is {factors} = {num(probability)}.",
        ],
        marks=4,
    )
    return Draft(_two_groups(story, FLAT, (k, n), (run, run)), [exceeds])
