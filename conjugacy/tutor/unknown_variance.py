"""Judges for normal data with an unknown mean and variance, with the mistakes that each invites.

An answer of four parameters is read by `four_parameters`, in the order (mean, kappa, var, nu).
"""

from collections.abc import Sequence
from dataclasses import replace
import math

import numpy as np

from ..maths import validate
from ..maths.families import Gamma, Normal
from ..maths.heavy_tails import StudentT
from ..maths.mean_and_spread import NormalInverseGamma
from ..maths.pairs import NORMAL_UNKNOWN_VARIANCE as PAIR
from ..maths.pairs import Sample
from ..maths.validate import Array
from .answers import Unreadable, numbers_of
from .comparing import Slip, compare, compare_probability
from .precision import Step, rounding_slack
from .verdict import Verdict

NAMES = ("mean", "kappa", "var", "nu")


def four_parameters(answer: object) -> Array:
    """Four numbers, or a prior or posterior from `summarize_normal_inverse_gamma`."""
    if hasattr(answer, "posterior"):
        raise Unreadable("wrong type", "is a whole summary. Take its .posterior or its .prior.")
    values = numbers_of(4)(getattr(answer, "parameters", answer))
    for name, value in zip(NAMES[1:], values[1:], strict=True):
        if not validate.SMALLEST <= value <= validate.LARGEST:
            cause = f"has {name} = {value:g}, but {name} must be positive (from 1e-12 to 1e12)."
            raise Unreadable("invalid parameter", f"{cause} The order is {', '.join(NAMES)}.")
    return values


def belief(parameters: Array) -> NormalInverseGamma:
    return NormalInverseGamma(*parameters.tolist())


def sample_sd(data: Sample, s: float) -> Verdict:
    slips = [
        Slip(
            "divided by n",
            data.s * math.sqrt((data.n - 1) / data.n),
            "That divides the sum of squares by n. Divide by n − 1: in NumPy, pass ddof=1.",
        ),
        Slip("variance for sd", data.s**2, "That is the variance s². Take its square root."),
        Slip(
            "standard error for sd",
            data.s / math.sqrt(data.n),
            "That is s/√n, which describes the mean. s describes single observations.",
        ),
    ]
    reason = "The sum of squares around ȳ is (n − 1)s²."
    reread = "Add up the squared distances from ȳ, divide by n − 1, and take the square root."
    return compare(s, data.s, slips, reason=reason, reread=reread, names=["s"])


def precision(distribution: NormalInverseGamma, answer: Gamma) -> Verdict:
    """The Gamma distribution of 1/σ²."""
    right = distribution.sigma.precision
    slips = [
        Slip(
            "halves left out",
            Gamma(2 * right.shape, 2 * right.rate),
            "Both parameters are twice too large. Each observation adds only a half to the shape.",
        ),
        Slip(
            "scale for rate",
            Gamma(right.shape, 1 / right.rate),
            "PreliZ takes the rate, and this is the scale, 1/rate.",
        ),
        Slip(
            "sd for variance",
            Gamma(right.shape, right.shape * math.sqrt(distribution.var)),
            "The rate needs the guess of the variance, not of the sd.",
        ),
        Slip(
            "worth left out of the rate",
            Gamma(right.shape, distribution.var / 2),
            "The rate is half a sum of squares: multiply the variance by its worth.",
        ),
    ]
    reason = "The mean of this Gamma is one over the guess of the variance."
    reread = "The shape is half of ν, and the rate is the shape times the guess of the variance."
    return compare(answer, right, slips, reason=reason, reread=reread)


def centre(prior: NormalInverseGamma, data: Sample, mean: float) -> Verdict:
    """The centre of the posterior of μ."""
    right = PAIR.update(prior, data).mean
    slips = [
        Slip("prior left out", data.y_bar, "That is ȳ alone. Weigh in the prior mean."),
        Slip("not updated", prior.mean, "That is still the prior mean."),
        Slip(
            "weights swapped",
            prior.mean + data.y_bar - right,
            "The weights are swapped. κ belongs to the prior mean, and n to ȳ.",
        ),
        Slip(
            "wrong worth",
            PAIR.update(replace(prior, kappa=prior.nu), data).mean,
            "You weighted the prior mean by ν. That is the worth of the variance; the mean's is κ.",
        ),
        Slip(
            "n left out",
            PAIR.update(prior, replace(data, n=1)).mean,
            "You treated ȳ as one observation. Its weight is n.",
        ),
    ]
    reason = "It is the same weighted mean as with a known σ."
    reread = "Weigh the prior mean by κ and ȳ by n, and divide by the sum of the weights."
    return compare(mean, right, slips, reason=reason, reread=reread)


def _variance_slips(prior: NormalInverseGamma, data: Sample) -> list[Slip]:
    """What goes wrong with the posterior's var. Each slip's value is that one number."""
    from_prior, within, conflict = PAIR.squares(prior, data)
    total, nu = from_prior + within + conflict, prior.nu + data.n
    gap = data.y_bar - prior.mean
    return [
        Slip(
            "gap left out",
            (from_prior + within) / nu,
            "The third sum of squares is missing. The gap between ȳ and the prior mean is "
            "evidence about the variance too.",
        ),
        Slip(
            "gap weighted by n",
            (from_prior + within + data.n * gap**2) / nu,
            "The squared gap is multiplied by κn/(κ + n), not by n.",
        ),
        Slip(
            "gap not squared",
            (from_prior + within + conflict / (abs(gap) or 1)) / nu,
            "The gap between ȳ and the prior mean must be squared.",
        ),
        Slip(
            "n for n − 1",
            (total + data.s**2) / nu,
            "The data's sum of squares is (n − 1)s², not ns².",
        ),
        Slip(
            "sd for variance",
            (from_prior + (data.n - 1) * data.s + conflict) / nu,
            "The data's sum of squares needs s², and you used s.",
        ),
        Slip(
            "brackets left out",
            from_prior + within + conflict / nu,
            "Only the last sum of squares was divided by the new ν. Put brackets around all three.",
        ),
        Slip("sum for variance", total, "That is the whole sum of squares. Divide by the new ν."),
        Slip("divided by κ", total / (prior.kappa + data.n), "Divide by the new ν, not the new κ."),
        Slip("root taken", math.sqrt(total / nu), "That is an sd. This parameter is a variance."),
        Slip("s plugged in", data.s**2, "That is s² alone. Add up all three sums of squares."),
    ]


def _by_hand(prior: NormalInverseGamma, data: Sample, step: Step) -> NormalInverseGamma:
    posterior = PAIR.update(prior, data)
    squares = PAIR.squares(prior, replace(data, s=step(data.s)))
    return replace(posterior, var=step(sum(map(step, squares))) / posterior.nu)


def variance(prior: NormalInverseGamma, data: Sample, var: float) -> Verdict:
    """The posterior's third parameter."""
    return compare(
        var,
        PAIR.update(prior, data).var,
        _variance_slips(prior, data),
        reason="It pools the prior's guess, the data's scatter and the gap between the two means.",
        reread="Add the three sums of squares, and divide by the new ν. The gap is ȳ − m, "
        "where m is the prior's guess of the mean.",
        slack=rounding_slack(lambda step: _by_hand(prior, data, step).var),
    )


def update(
    prior: NormalInverseGamma, data: Sample, posterior: Array, extra: Sequence[Slip] = ()
) -> Verdict:
    """All four parameters of the posterior."""
    right = PAIR.update(prior, data)
    mean, kappa, var, nu = right.parameters
    slips = [
        *extra,
        *(
            replace(slip, value=np.array([mean, kappa, slip.value, nu]))
            for slip in _variance_slips(prior, data)
        ),
        Slip(
            "ν raised by n − 1",
            (mean, kappa, var * nu / (nu - 1 or 1), nu - 1),
            "ν grows by n, not by n − 1. The gap between ȳ and the prior mean supplies the last.",
        ),
        Slip("swapped", (mean, nu, var, kappa), "κ and ν have changed places: κ comes second."),
        Slip("swapped", (mean, kappa, nu, var), "The variance comes third, and ν comes last."),
        Slip("not updated", prior.parameters, "This is still the prior."),
        Slip(
            "updated twice",
            PAIR.update(right, data).parameters,
            "The data have gone in twice. Start from the prior.",
        ),
    ]
    return compare(
        posterior,
        right.parameters,
        slips,
        reason="Both worths have grown by n, and the variance pools three sums of squares.",
        reread="Both worths grow by n. The variance is three sums of squares, over the new ν.",
        names=NAMES,
        slack=rounding_slack(lambda step: _by_hand(prior, data, step).parameters),
    )


def _scale_slips(posterior: NormalInverseGamma) -> list[tuple[str, float, str]]:
    """Names, wrong scales for the t of μ, and reasons."""
    _, kappa, var, nu = posterior.parameters
    return [
        (
            "σ for the scale",
            math.sqrt(var),
            "That uses the spread of single observations. For μ, divide the variance by κ.",
        ),
        ("variance for scale", var / kappa, "The scale is a square root, and you left that out."),
        (
            "variance for sd",
            var / math.sqrt(kappa),
            "The third parameter is a variance, so the root must cover it too.",
        ),
        ("divided by ν", math.sqrt(var / nu), "The variance is divided by κ, not by ν."),
        (
            "observation for mean",
            PAIR.next_value(posterior).scale,
            "That describes the next observation. The question is about the mean μ.",
        ),
        (
            "sd for scale",
            posterior.mu.sd,
            "That uses the sd of the t, which is larger than its scale.",
        ),
    ]


def scale_of_mean(posterior: NormalInverseGamma, scale: float) -> Verdict:
    return compare(
        scale,
        posterior.mu.scale,
        [Slip(*slip) for slip in _scale_slips(posterior)],
        reason="It plays the part that the posterior's sd has when σ is known.",
        reread="Divide the posterior's variance parameter by its κ, and take the square root.",
        slack=rounding_slack(lambda step: step(step(posterior.var) / posterior.kappa) ** 0.5),
    )


def scale_of_next(posterior: NormalInverseGamma, scale: float) -> Verdict:
    """The scale of the t of the next observation."""
    right = PAIR.next_value(posterior)
    slips = [
        Slip(
            "mean for observation",
            posterior.mu.scale,
            "That describes the mean μ. One observation scatters around μ.",
        ),
        Slip(
            "doubt about μ left out",
            posterior.sigma.scale,
            "That treats μ as known. The squared scale needs the factor 1 + 1/κ.",
        ),
        Slip(
            "sds added",
            posterior.sigma.scale + posterior.mu.scale,
            "You have added two scales. Add their squares, and then take the root.",
        ),
        Slip("variance for scale", right.scale**2, "That is the squared scale. Take its root."),
    ]
    return compare(
        scale,
        right.scale,
        slips,
        reason="It allows for the scatter of one observation, and for the doubt about μ.",
        reread="Add the variance of one observation to that of μ, and take the square root.",
        slack=rounding_slack(lambda step: step(right.scale**2) ** 0.5),
    )


def interval_of_mean(posterior: NormalInverseGamma, interval: Array, mass: float = 0.95) -> Verdict:
    """The equal-tailed credible interval of μ."""
    mu = posterior.mu
    slips = [
        Slip(
            "normal for t",
            Normal(mu.centre, mu.scale).interval(mass),
            "Those are a normal's quantiles, as if σ were known. Use the t, with heavier tails.",
        ),
        Slip(
            "one tail",
            (mu.ppf(1 - mass), mu.ppf(mass)),
            "That leaves the whole remainder in each tail. Each tail gets half of it.",
        ),
        Slip(
            "κ for ν",
            replace(mu, df=posterior.kappa).interval(mass),
            "The degrees of freedom are the posterior's ν, not its κ, and nothing is subtracted.",
        ),
        *(
            Slip(name, replace(mu, scale=scale).interval(mass), why)
            for name, scale, why in _scale_slips(posterior)
        ),
    ]

    def by_hand(step: Step) -> tuple[float, float]:
        quantile = step(StudentT(mu.df, 0, 1).ppf((1 + mass) / 2))
        middle, reach = step(mu.centre), step(quantile * step(mu.scale))
        return middle - reach, middle + reach

    return compare(
        interval,
        mu.interval(mass),
        slips,
        reason="This interval allows for the doubt about σ.",
        reread="Go from the centre to each side by the t quantile times the scale.",
        names=["lower end", "upper end"],
        slack=np.minimum(rounding_slack(by_hand), mu.scale / 5),
    )


def sigma_above(posterior: NormalInverseGamma, limit: float, probability: float) -> Verdict:
    """P(σ > limit)."""
    gamma = posterior.sigma.precision
    slips = [
        Slip(
            "limit not squared",
            gamma.cdf(1 / limit),
            "The Gamma describes 1/σ². Square the limit before you take one over it.",
        ),
        Slip(
            "halves left out",
            Gamma(2 * gamma.shape, 2 * gamma.rate).cdf(limit**-2),
            "Both parameters of your Gamma are twice too large.",
        ),
    ]

    def by_hand(step: Step) -> float:
        rate = step(gamma.shape * step(posterior.var))
        return Gamma(gamma.shape, rate).cdf(step(limit**-2))

    return compare_probability(
        probability,
        posterior.sigma.sf(limit),
        slips,
        reason="A large σ is a small precision, so this is the Gamma's lower tail.",
        reread="Turn the limit for σ into a limit for 1/σ², and use the posterior's Gamma.",
        slack=rounding_slack(by_hand),
    )


def next_below(
    posterior: NormalInverseGamma, data: Sample, limit: float, probability: float
) -> Verdict:
    """P(next observation < limit)."""
    right = PAIR.next_value(posterior)
    slips = [
        Slip(
            "mean for observation",
            posterior.mu.cdf(limit),
            "That is the probability that μ is so low. One observation scatters around μ.",
        ),
        Slip(
            "doubt about μ left out",
            replace(right, scale=posterior.sigma.scale).cdf(limit),
            "That treats μ as known. The squared scale needs the factor 1 + 1/κ.",
        ),
        Slip(
            "normal for t",
            Normal(right.centre, right.scale).cdf(limit),
            "That is a normal's tail, as if σ were known. Use the t.",
        ),
    ]
    if data.shows_spread:
        plugged_in = Normal(posterior.mean, data.s).cdf(limit)
        slips.append(Slip("s plugged in", plugged_in, "That takes s for σ, and μ as known."))

    def by_hand(step: Step) -> float:
        scale = step(PAIR.next_value(replace(posterior, var=step(posterior.var))).scale)
        return StudentT(right.df, step(right.centre), scale).cdf(limit)

    return compare_probability(
        probability,
        right.cdf(limit),
        slips,
        reason="It allows for the scatter, for the doubt about μ and for the doubt about σ.",
        reread="Use the t of the next observation, which is wider than the t of μ. Take its area "
        "below the limit.",
        slack=rounding_slack(by_hand),
    )
