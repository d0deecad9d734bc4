"""Worked steps that several kinds of problem share."""

import math

from ..maths.families import Beta, Family, Gamma, Normal
from ..maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, NormalNormal
from .drafts import num
from .wording import wording


def beta_update(prior: Beta, k: int, n: int) -> list[str]:
    alpha, beta = map(num, BETA_BINOMIAL.update(prior, k, n).parameters)
    return [
        "In the kernel, each success brings a factor π, and each failure a factor 1 − π.",
        f"So the successes add to α: {num(prior.alpha)} + {k} = {alpha}.",
        f"The failures add to β: {num(prior.beta)} + ({n} − {k}) = {beta}.",
        f"The posterior is Beta({alpha}, {beta}).",
    ]


def beta_posterior(prior: Beta, k: int, n: int) -> str:
    """The same in short, where the update is not the point. Completes "The posterior is …"."""
    alpha, beta = map(num, prior.parameters)
    return f"Beta({alpha} + {k}, {beta} + {n - k}) = {BETA_BINOMIAL.update(prior, k, n)}"


def gamma_update(prior: Gamma, events: int, size: float, of: str = "exposure") -> list[str]:
    """`of` names the size: an exposure, or a time waited."""
    shape, rate = map(num, GAMMA_POISSON.update(prior, events, size).parameters)
    return [
        f"In the kernel, each event brings a factor λ, and the {of} t a factor exp(−λt).",
        f"So the events add to the shape: s = {num(prior.shape)} + {events} = {shape}.",
        f"The {of} adds to the rate parameter: r = {num(prior.rate)} + {num(size)} = {rate}.",
        f"The posterior is Gamma({shape}, {rate}).",
    ]


def normal_precision(prior: Normal, sigma: float, n: int) -> list[str]:
    """As far as the posterior's precision."""
    own, data = 1 / prior.var, n / sigma**2
    return [
        f"A precision is one over a variance. The prior's is 1/{num(prior.sd)}² = {num(own)}.",
        f"The data's is n/σ² = {n}/{num(sigma)}² = {num(data)}.",
        f"Precisions add, so the posterior's is {num(own)} + {num(data)} = {num(own + data)}.",
    ]


def normal_update(prior: Normal, sigma: float, y_bar: float, n: int) -> list[str]:
    """As far as the posterior's mean."""
    posterior = NormalNormal(sigma).update(prior, y_bar, n)
    total = f"{num(1 / prior.var)} × {num(prior.mean)} + {num(n / sigma**2)} × {num(y_bar)}"
    return [
        *normal_precision(prior, sigma, n),
        "The posterior mean weighs the prior mean and ȳ by their precisions: "
        f"({total})/{num(1 / posterior.var)} = {num(posterior.mean)}.",
    ]


def mean(belief: Family) -> str:
    return f"The mean is {wording(belief).mean()} = {num(belief.mean)}."


def variance(belief: Family) -> str:
    return f"The variance is {wording(belief).variance()} = {num(belief.var)}."


def sd(belief: Family) -> str:
    return f"{variance(belief)} The standard deviation is its square root, {num(belief.sd)}."


def beta_from_moments(prior: Beta) -> list[str]:
    mean, rest, worth = num(prior.mean), num(1 - prior.mean), num(prior.concentration)
    return [
        "The variance of a Beta is mean × (1 − mean)/(α + β + 1).",
        f"So α + β = {mean} × {rest}/{num(prior.sd)}² − 1 = {worth}.",
        f"The mean is α's share of that sum, so α = {mean} × {worth} = {num(prior.alpha)}, "
        f"and β = {rest} × {worth} = {num(prior.beta)}.",
    ]


def gamma_from_moments(prior: Gamma) -> list[str]:
    mean, rate = num(prior.mean), num(prior.rate)
    return [
        "A Gamma has the mean s/r and the variance s/r².",
        f"So r = mean/variance = {mean}/{num(prior.sd)}² = {rate}.",
        f"Then s = mean × r = {mean} × {rate} = {num(prior.shape)}.",
    ]


def prior_weight(worth: float, size: float) -> str:
    fraction = f"{num(worth)}/({num(worth)} + {num(size)})"
    weight = num(worth / (worth + size))
    return f"The prior's weight is its share of prior and data together: w = {fraction} = {weight}."


def successes(share: Beta, k: int, trials: int) -> tuple[list[str], float]:
    """The steps to the chance of one order, with the k successes first, and that chance."""
    tops = [share.alpha + i for i in range(k)] + [share.beta + i for i in range(trials - k)]
    fractions, chance = [], 1.0
    for i, top in enumerate(tops):
        fractions.append(f"{num(top)}/{num(share.concentration + i)}")
        chance *= top / (share.concentration + i)
    product = " × ".join(fractions)
    steps = [
        "A trial succeeds with probability α/(α + β), and fails with probability β/(α + β). "
        "Its result adds 1 to α or to β before the next trial.",
        f"In one fixed order, the results have the probability {product} = {num(chance)}.",
    ]
    return steps, chance


def evidence(prior: Beta, k: int, n: int) -> list[str]:
    """The steps to the probability of k successes in n trials, averaged over this prior."""
    worked, one_order = successes(prior, k, n)
    orders = math.comb(n, k)
    return [
        f"Start from {prior}, and take the trials one at a time, with the successes first.",
        *worked,
        f"All orders are equally probable, and their number is C({n}, {k}) = {orders}. So the "
        f"beta-binomial probability is {orders} × {num(one_order)} = {num(orders * one_order)}.",
    ]


def nothing_in(rate: Gamma, size: float, chance: float) -> list[str]:
    power = f"({num(rate.rate)}/{num(rate.rate + size)})^{num(rate.shape)}"
    return [
        f"At a known rate λ, the chance of no event is exp(−λt), and here t = {num(size)}.",
        f"Its average over the posterior is (r/(r + t))^s = {power} = {num(chance)}.",
    ]
