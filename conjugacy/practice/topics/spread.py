"""Normal data whose mean and variance are both unknown."""

import numpy as np

from ...maths.heavy_tails import StudentT
from ...maths.mean_and_spread import NormalInverseGamma
from ...maths.pairs import NORMAL_UNKNOWN_VARIANCE as PAIR
from ...maths.pairs import Sample
from ...tutor import unknown_variance
from ..drafts import Box, Dice, Draft, Part, added, kind, num
from ..stories import MEASUREMENTS, Measurement


def _model(story: Measurement) -> str:
    return (
        f"{story.opening} The {story.reading}s are independent and normal around μ, with an "
        "unknown standard deviation σ."
    )


def _scale_of_mean(posterior: NormalInverseGamma) -> Part:
    _, kappa, var, nu = map(num, posterior.parameters)
    scale = posterior.mu.scale
    return Part(
        task="The marginal posterior of μ is a t distribution. Find its scale.",
        boxes=[Box("scale", "scale for μ", scale)],
        judge=lambda scale: unknown_variance.scale_of_mean(posterior, scale),
        hint="If σ were known, what would the posterior sd of μ be? Put σₙ in the place of σ.",
        steps=[
            f"Given σ, the sd of μ is σ/√κₙ. Averaging over σ gives a t with νₙ = {nu} degrees "
            "of freedom, in which σₙ takes the place of σ.",
            f"Its scale is √(σₙ²/κₙ) = √({var}/{kappa}) = {num(scale)}.",
        ],
        marks=1,
    )


@kind("spread", chapter="07_normal")
def spread_update(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    guess = story.prior(dice)
    m, kappa, var, nu = guess.mean, dice.whole(2, 5), guess.var, dice.whole(3, 8)
    y_bar, n = story.data(dice, guess)
    s = dice.multiple(0.7 * guess.sd, 1.6 * guess.sd, story.step)
    prior, data = NormalInverseGamma(m, kappa, var, nu), Sample(n, y_bar, s)
    posterior, squares = PAIR.update(prior, data), PAIR.squares(prior, data)
    centre = Part(
        task="Find mₙ, the centre of the posterior of μ.",
        boxes=[Box("centre", "mₙ", posterior.mean)],
        judge=lambda centre: unknown_variance.centre(prior, data, centre),
        hint="It is a weighted mean. Which of the two worths belongs to the guess of μ?",
        steps=[
            f"The prior mean has the weight κ, and ȳ the weight n. So κₙ = {added([kappa, n])}.",
            f"mₙ = (κm + nȳ)/κₙ = ({kappa} × {num(m)} + {n} × {num(y_bar)})/{kappa + n} = "
            f"{num(posterior.mean)}.",
        ],
        marks=1,
    )
    variance = Part(
        task="The posterior of 1/σ² is Gamma(νₙ/2, νₙσₙ²/2). Find σₙ².",
        boxes=[Box("variance", "σₙ²", posterior.var)],
        judge=lambda variance: unknown_variance.variance(prior, data, variance),
        hint="Three sums of squares add up: from the prior, from the scatter, and from a gap.",
        steps=[
            f"The prior brings the sum of squares νσ₀² = {nu} × {num(var)} = {num(squares[0])}.",
            f"The scatter around ȳ brings (n − 1)s² = {n - 1} × {num(s)}² = {num(squares[1])}.",
            "The gap between ȳ and m is evidence about σ too. It brings (κn/κₙ)(ȳ − m)² = "
            f"({kappa * n}/{kappa + n}) × {num(abs(y_bar - m))}² = {num(squares[2])}.",
            f"Together they are νₙσₙ² = {added(squares)}, where νₙ = ν + n = {added([nu, n])}.",
            f"So σₙ² = {num(sum(squares))}/{nu + n} = {num(posterior.var)}.",
        ],
        marks=3,
    )
    text = (
        f"{_model(story)} In your prior, μ given σ is normal with mean m and variance σ²/κ, and "
        f"1/σ² is Gamma with shape ν/2 and rate parameter νσ₀²/2. You choose m = {num(m)}, "
        f"κ = {kappa}, σ₀² = {num(var)} and ν = {nu}. {story.result(y_bar, n)} Their standard "
        f"deviation, with the divisor n − 1, is s = {story.amount(s)}."
    )
    return Draft(text, [centre, variance, _scale_of_mean(posterior)])


@kind("spread", chapter="07_normal")
def spread_interval(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    guess = story.prior(dice)
    m, kappa, var = guess.mean, dice.whole(4, 9), guess.var
    nu = kappa + dice.pick([-1, 2, 3, 4])
    posterior = NormalInverseGamma(m, kappa, var, nu)
    quantiles = {df: num(StudentT(df, 0, 1).ppf(0.975)) for df in sorted([kappa, nu])}
    table = ", and ".join(f"{t} with {df} degrees of freedom" for df, t in quantiles.items())
    lower, upper = posterior.mu.interval()
    interval = Part(
        task="Find the 95% equal-tailed credible interval of μ.",
        boxes=[Box("lower", "lower end", lower), Box("upper", "upper end", upper)],
        judge=lambda *ends: unknown_variance.interval_of_mean(posterior, np.array(ends)),
        hint="The degrees of freedom say how much is known about σ. Which parameter says that?",
        steps=[
            f"The t has νₙ = {nu} degrees of freedom, so the quantile is {quantiles[nu]}.",
            f"The interval reaches {quantiles[nu]} × {num(posterior.mu.scale)} = "
            f"{num(upper - m)} to each side of mₙ = {num(m)}.",
            f"It runs from {num(lower)} to {story.amount(upper)}.",
        ],
    )
    scale = PAIR.next_value(posterior).scale
    next_value = Part(
        task=f"The next {story.reading} has a t distribution too. Find its scale.",
        boxes=[Box("next_scale", "scale for the next value", scale)],
        judge=lambda scale: unknown_variance.scale_of_next(posterior, scale),
        hint="The next value is uncertain for two reasons, and their variances add.",
        steps=[
            "Given σ, the next value has the variance σ² from its own scatter, plus σ²/κₙ from "
            "the doubt about μ. Again σₙ takes the place of σ.",
            f"The scale is √(σₙ²(1 + 1/κₙ)) = √({num(var)} × {kappa + 1}/{kappa}) = {num(scale)}.",
        ],
    )
    text = (
        f"{_model(story)} In your posterior, μ given σ is normal with mean mₙ and variance σ²/κₙ, "
        "and 1/σ² is Gamma with shape νₙ/2 and rate parameter νₙσₙ²/2. You have found "
        f"mₙ = {num(m)}, κₙ = {kappa}, σₙ² = {num(var)} and νₙ = {nu}. "
        f"The 97.5% quantile of the standard t distribution is {table}."
    )
    return Draft(text, [_scale_of_mean(posterior), interval, next_value])
