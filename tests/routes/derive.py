"""Each formula is looked up as the SciPy distribution that it describes."""

import re

import numpy as np
from scipy import stats

from . import Belief, beta, numbers, story_of

DENSITIES = {
    "2θy exp(−θy²)": lambda y, t: stats.rayleigh.logpdf(y, scale=(2 * t) ** -0.5),
    "θ²y exp(−θy)": lambda y, t: stats.gamma.logpdf(y, 2, scale=1 / t),
    "(θ³y²/2) exp(−θy)": lambda y, t: stats.gamma.logpdf(y, 3, scale=1 / t),
    "θ/y^(θ + 1)": lambda y, t: stats.pareto.logpdf(y, t),
    "θy^(θ − 1)": lambda y, t: stats.powerlaw.logpdf(y, t),
    "(θ/2) exp(−θ|y|)": lambda y, t: stats.laplace.logpdf(y, scale=1 / t),
    "c√θ exp(−θy²/2)": lambda y, t: stats.norm.logpdf(y, scale=t**-0.5),
    "3θy² exp(−θy³)": lambda y, t: stats.weibull_min.logpdf(y, 3, scale=t ** (-1 / 3)),
    "cθ^(3/2) y² exp(−θy²)": lambda y, t: stats.maxwell.logpdf(y, scale=(2 * t) ** -0.5),
}
MASSES = {
    "π(1 − π)^(y − 1)": lambda y, p: stats.geom.logpmf(y, p),
    "π(1 − π)^y": lambda y, p: stats.nbinom.logpmf(y, 1, p),
    "(y − 1)π²(1 − π)^(y − 2)": lambda y, p: stats.nbinom.logpmf(y, 2, p, loc=2),
    "(y + 1)π²(1 − π)^y": lambda y, p: stats.nbinom.logpmf(y, 2, p),
}


def density_in(text):
    return DENSITIES[re.search(r"f\(y \| θ\) = (.*?) for ", text)[1]]


def mass_in(text):
    return MASSES[re.search(r"f\(y \| π\) = (.*?)\. ", text)[1]]


def observations(text):
    return numbers(story_of(text).split("Independent observations")[1])


def updated(text, log_prior):
    """On a grid in log θ, which reaches every scale."""
    theta = np.exp(np.linspace(-16, 5, 400))
    density = density_in(text)
    prior = Belief(theta, np.log(theta) + log_prior(theta))
    posterior = prior.times(lambda t: sum(density(y, t) for y in observations(text)))
    return *posterior.as_gamma(), posterior.mean


def derive_gamma(text):
    shape, rate, *_ = numbers(text.split("Your prior")[1])
    return updated(text, lambda t: stats.gamma.logpdf(t, shape, scale=1 / rate))


def derive_jeffreys_rate(text):
    density = density_in(text)

    def information(t, y):
        h = 1e-3 * t
        return (2 * density(y, t) - density(y, t + h) - density(y, t - h)) / h**2

    theta = numbers(text)[-1]
    first, *others = (information(theta, y) for y in observations(text))
    assert np.allclose(others, first, rtol=1e-5)  # so there is no mean over y to take
    y = min(observations(text), key=abs)
    return first, *updated(text, lambda t: np.log(information(t, y)) / 2)


def derive_beta(text):
    mass = mass_in(text)
    a, b, *values = numbers(story_of(text).split("Your prior")[1])
    posterior = beta(a, b).times(lambda p: sum(mass(y, p) for y in values))
    return *posterior.as_beta(), posterior.mean


def derive_jeffreys_share(text):
    """The information is the mean of the squared score, summed over y."""
    mass = mass_in(text)
    y = np.arange(4000)[:, None]
    y = y[np.isfinite(mass(y, 0.5))][:, None]

    def information(p):
        score = (mass(y, p + 1e-7) - mass(y, p - 1e-7)) / 2e-7
        return (np.exp(mass(y, p)) * score**2).sum(axis=0)

    few = np.array([0.1, 0.3, 0.6])  # enough to find the prior's two exponents
    logs = np.column_stack([np.ones(3), np.log(few), np.log1p(-few)])
    _, a, b = np.linalg.solve(logs, np.log(information(few)) / 2)
    posterior = beta(a + 1, b + 1).times(lambda p: sum(mass(y, p) for y in observations(text)))
    return *information(numbers(text)[-1]), *posterior.as_beta(), posterior.mean


def derive_limit(text):
    a, b, *values, mass = numbers(text.split("Your prior")[1])
    theta = max(b, *values) * np.exp(np.linspace(0, 6, 30_001))
    density = stats.pareto.pdf(theta, a, scale=b) * theta ** -len(values)
    areas = np.diff(theta) * (density[1:] + density[:-1]) / 2
    mean = np.average((theta[1:] + theta[:-1]) / 2, weights=areas)
    return mean, np.interp(mass, np.cumsum(areas) / areas.sum(), theta[1:])
