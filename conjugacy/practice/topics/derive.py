"""A model that the course has not shown: find its posterior from the kernel."""

from collections.abc import Sequence
from dataclasses import replace
import math

from ...maths.families import Beta, Gamma
from ...maths.pairs import BETA_BINOMIAL, GAMMA_EXPONENTIAL, PARETO_UNIFORM
from ...maths.pareto import Pareto
from ...tutor import kernels, moments, updating
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, beta_boxes, gamma_boxes, kind, listed, num
from ..stories import described
from ..unseen import LIMITS, MODELS, RULES, RUNS, Model, Rule


def _likelihood_steps(model: Model, values: Sequence[float]) -> list[str]:
    statistics = [model.statistic(y) for y in values]
    power = len(values) * model.power
    rewrite = f"Write {model.rewritten}. " if model.rewritten else ""
    return [
        f"{rewrite}Drop every factor without θ. One observation leaves the kernel "
        f"θ^{num(model.power)} exp(−θT), with T = {model.statistic_name}.",
        f"The values of T add up to {added(statistics)}. Multiplying the {len(values)} kernels "
        f"gives the likelihood θ^{num(power)} exp(−{num(sum(statistics))}θ).",
    ]


def _gamma_parts(
    model: Model, values: Sequence[float], prior: Gamma, prior_kernel: str
) -> list[Part]:
    powers, statistics = [model.power] * len(values), [model.statistic(y) for y in values]
    posterior = GAMMA_EXPONENTIAL.update(prior, sum(powers), sum(statistics))
    shape, rate = posterior.parameters
    update = Part(
        task="Show that the posterior is a Gamma, and find its shape and its rate parameter.",
        boxes=gamma_boxes(posterior),
        judge=lambda *answer: kernels.gamma_from_kernel(prior, Gamma(*answer), powers, statistics),
        hint="Write the likelihood as a power of θ times an exponential in θ.",
        steps=[
            *_likelihood_steps(model, values),
            f"Times the prior's kernel {prior_kernel}, this is "
            f"θ^{num(shape - 1)} exp(−{num(rate)}θ).",
            f"That is a Gamma's kernel. The shape is one more than the power, so it is "
            f"{num(shape)}, and the rate parameter is {num(rate)}.",
        ],
        marks=3,
    )
    mean = Part(
        task="Find the posterior mean of θ.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: moments.gamma_mean(posterior, mean),
        hint="You know the posterior's family, so you need not integrate.",
        steps=[steps.mean(posterior)],
        marks=1,
    )
    return [update, mean]


@kind("derive", chapter="08_any_pair")
def derive_gamma(dice: Dice) -> Draft:
    model = dice.pick(MODELS)
    shape = dice.whole(2, 5)
    prior = Gamma(shape, math.ceil(shape * model.typical_rate))
    values = model.values(dice)
    parts = _gamma_parts(model, values, prior, f"θ^{shape - 1} exp(−{prior.rate}θ)")
    text = f"{model.opening} Your prior for θ is {described(prior)}. {model.results(values)}"
    return Draft(text, parts)


@kind("derive", chapter="08_any_pair")
def derive_jeffreys_rate(dice: Dice) -> Draft:
    model = dice.pick(MODELS)
    values = model.values(dice)
    theta = dice.pick([0.2, 0.25, 0.4, 0.8, 2.5])
    power, right = num(model.power), model.power / theta**2
    information = Part(
        task=f"Find the Fisher information I(θ) of one observation. Give its value at θ = {theta}.",
        boxes=[Box("information", f"I({theta})", right)],
        judge=lambda answer: kernels.information_of_kernel(model.power, theta, answer),
        hint="I(θ) is minus the mean of the second derivative of ln f(y | θ) with respect to θ.",
        steps=[
            f"Apart from terms without θ, ln f(y | θ) = {power} × ln θ − θT, "
            f"with T = {model.statistic_name}.",
            f"Its derivative is {power}/θ − T, and its second derivative is −{power}/θ². "
            "This does not depend on y, so it is its own mean.",
            f"So I(θ) = {power}/θ², and I({theta}) = {num(right)}.",
        ],
    )
    one_over_theta = Gamma(0, 0)
    parts = _gamma_parts(model, values, one_over_theta, "√I(θ) ∝ 1/θ")
    text = f"{model.opening} You use Jeffreys' prior for θ. {model.results(values)}"
    return Draft(text, [information, *parts])


def _runs(dice: Dice, rule: Rule, belief: str) -> tuple[list[int], str]:
    """The failures in each run, and the story."""
    trying, success = dice.pick(RUNS)
    failures = [dice.whole(1, 5 * rule.successes) for _ in range(dice.whole(3, 5))]
    return failures, (
        f"{trying}. A success is {success}, and has the probability π at each try. Let y be the "
        f"number of {rule.counted}, so that f(y | π) = {rule.formula}. {belief} "
        f"Independent observations of y are {listed(rule.values(failures))}."
    )


def _beta_parts(rule: Rule, failures: list[int], prior: Beta) -> list[Part]:
    k = rule.successes * len(failures)
    n = k + sum(failures)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    update = Part(
        task="Show that the posterior is a Beta, and find its parameters.",
        boxes=beta_boxes(posterior),
        judge=lambda alpha, beta: updating.beta_update(prior, Beta(alpha, beta), n, k),
        hint="Multiply one factor for each value of y. Then collect the powers.",
        steps=[
            "Multiply one factor for each value of y, and drop what does not depend on π.",
            f"The powers of π add up to {len(failures)} × {rule.successes} = {k}, and those of "
            f"1 − π to {added(failures)}. So the likelihood's kernel is π^{k} (1 − π)^{n - k}.",
            "The prior's kernel has the same form, so the exponents add. The posterior is "
            f"{steps.beta_posterior(prior, k, n)}.",
        ],
        marks=3,
    )
    mean = Part(
        task="Find the probability that the next try is a success.",
        boxes=[Box("probability", "probability of a success", posterior.mean)],
        judge=lambda mean: updating.beta_mean(prior, mean, n, k),
        hint="Average π over the posterior.",
        steps=[f"This is the posterior mean of π. {steps.mean(posterior)}"],
        marks=1,
    )
    return [update, mean]


@kind("derive", chapter="08_any_pair")
def derive_beta(dice: Dice) -> Draft:
    rule = dice.pick(RULES)
    prior = Beta(dice.whole(2, 4), dice.whole(4, 9))
    failures, text = _runs(dice, rule, f"Your prior is {prior}.")
    return Draft(text, _beta_parts(rule, failures, prior))


@kind("derive", chapter="08_any_pair")
def derive_jeffreys_share(dice: Dice) -> Draft:
    rule = dice.pick(RULES)
    failures, text = _runs(dice, rule, f"The mean of y is {rule.mean}. You use Jeffreys' prior.")
    pi, r = dice.pick([0.1, 0.2, 0.25, 0.3, 0.4]), rule.successes
    right = r / (pi**2 * (1 - pi))
    failed = f"y − {r}" if rule.counts_successes else "y"
    information = Part(
        task=f"Find the Fisher information I(π) of one observation. Give its value at π = {pi}.",
        boxes=[Box("information", f"I({pi})", right)],
        judge=lambda answer: kernels.information_of_run(r, pi, answer),
        hint="I(π) is minus the mean of the second derivative of ln f(y | π) with respect to π.",
        steps=[
            f"Let F = {failed} be the number of failures. Apart from terms without π, "
            f"ln f(y | π) = {r} × ln π + F × ln(1 − π).",
            f"Its second derivative is −{r}/π² − F/(1 − π)², and the mean of F is {r} × (1 − π)/π.",
            f"So I(π) = {r}/π² + {r}/(π(1 − π)) = {r}/(π²(1 − π)), and I({pi}) = {num(right)}.",
        ],
        marks=3,
    )
    jeffreys = (
        "Jeffreys' prior is proportional to √I(π), and so to π^(−1) (1 − π)^(−1/2). This is "
        "improper, but it has the form of a Beta's kernel with α = 0 and β = 0.5."
    )
    update, mean = _beta_parts(rule, failures, Beta(0, 0.5))
    return Draft(text, [information, replace(update, steps=[jeffreys, *update.steps]), mean])


@kind("derive", chapter="08_any_pair")
def derive_limit(dice: Dice) -> Draft:
    what, unit, usual = dice.pick(LIMITS)
    prior = Pareto(dice.whole(2, 4), dice.multiple(0.3 * usual, 0.6 * usual, 5))
    values = [dice.whole(2, int(0.7 * usual)) for _ in range(dice.whole(2, 5))]
    values.insert(dice.whole(0, len(values)), dice.whole(int(0.75 * usual), usual))
    n, largest = len(values), max(values)
    posterior = PARETO_UNIFORM.update(prior, n, largest)
    a, mass = posterior.shape, dice.pick([0.9, 0.95, 0.99])
    mean = Part(
        task="Show that the posterior is a Pareto, and find its mean.",
        boxes=[Box("mean", "posterior mean", posterior.mean)],
        judge=lambda mean: kernels.about_a_limit(prior, values, mean, lambda belief: belief.mean),
        hint="Which values of θ do the data rule out? That condition is part of the kernel.",
        steps=[
            f"Each observation has the density 1/θ if it lies below θ, and 0 otherwise. So the "
            f"likelihood is 1/θ^{n} for θ ≥ {largest}, the largest observation.",
            f"The prior's kernel is 1/θ^{prior.shape + 1} for θ ≥ {num(prior.minimum)}. The "
            f"product is 1/θ^{a + 1} where both conditions hold, which is for θ ≥ {largest}.",
            f"That is a Pareto with a = {a} and b = {largest}. Its mean is "
            f"{a} × {largest}/{a - 1} = {num(posterior.mean)} {unit}.",
        ],
        marks=3,
    )
    bound = Part(
        task=f"Find the value that θ stays below with the posterior probability {mass:.0%}.",
        boxes=[Box("bound", "upper bound", posterior.ppf(mass))],
        judge=lambda x: kernels.about_a_limit(prior, values, x, lambda belief: belief.ppf(mass)),
        hint="Integrate the posterior's density from x upwards, and solve for x.",
        steps=[
            f"Integrating the density gives P(θ > x) = (b/x)^a = ({largest}/x)^{a}.",
            f"This must be {num(1 - mass)}, so x = {largest}/{num(1 - mass)}^(1/{a}) = "
            f"{num(posterior.ppf(mass))} {unit}.",
        ],
    )
    text = (
        f"{what} is uniform between 0 and θ. A Pareto distribution has the density "
        "a × b^a/θ^(a + 1) for θ ≥ b, and the mean ab/(a − 1). Your prior for θ is a Pareto with "
        f"a = {prior.shape} and b = {num(prior.minimum)}. Independent observations, in {unit}, "
        f"are {listed(values)}."
    )
    return Draft(text, [mean, bound])
