import numpy as np
from scipy import stats

from . import beta, events, gamma, normal, numbers, story_of, trials


def moments(first, second):
    """Of the difference, over every pair of nodes."""
    gaps = np.subtract.outer(first.x, second.x)
    weights = np.outer(first.weights, second.weights)
    mean = np.average(gaps, weights=weights)
    return mean, np.average((gaps - mean) ** 2, weights=weights) ** 0.5


def compare_proportions(text):
    a, b, *data = numbers(story_of(text))
    mean, sd = moments(beta(a, b).times(trials(*data[:2])), beta(a, b).times(trials(*data[2:])))
    return mean, sd, stats.norm.ppf(stats.norm.sf(0, mean, sd))


def compare_rates(text):
    s, r, *data = numbers(story_of(text))
    mean, sd = moments(gamma(s, r).times(events(*data[:2])), gamma(s, r).times(events(*data[2:])))
    return mean, sd, stats.norm.ppf(stats.norm.sf(0, mean, sd))


def compare_means(text):
    *posteriors, mass, level, z = numbers(text)
    assert abs(stats.norm.interval(mass)[1] - z) + abs(stats.norm.ppf(level) - z) < 1e-3
    mean, sd = moments(normal(*posteriors[:2]), normal(*posteriors[2:]))
    return mean, sd, mean - z * sd, mean + z * sd


def compare_exactly(text):
    a, b, n, k, other_n, other_k = numbers(story_of(text))
    first = beta(a, b).times(trials(n, k))
    return [first.average(stats.beta(a + other_k, b + other_n - other_k).cdf)]
