import numpy as np
from scipy import stats

from . import beta, events, gamma, numbers, story_of, trials


def approximate_interval(text):
    s, r, exposure, count, mass, level, z = numbers(text)
    assert abs(stats.norm.interval(mass)[1] - z) + abs(stats.norm.ppf(level) - z) < 1e-3
    posterior = gamma(s, r).times(events(exposure, count))
    mean, sd = posterior.mean, posterior.sd
    return mean, sd, mean - z * sd, mean + z * sd


def exact_interval(text):
    a, b, n, k, mass, _ = numbers(text)
    posterior = stats.beta(*beta(a, b).times(trials(n, k)).as_beta())
    starts = np.linspace(0, 1 - mass, 50, endpoint=False)
    shortest = starts[np.argmin(posterior.ppf(starts + mass) - posterior.ppf(starts))]
    return *posterior.interval(mass), posterior.ppf(shortest + mass)


def range_hypothesis(text):
    a, b, n, k, limit, *_ = numbers(story_of(text))
    before = round(stats.beta.cdf(limit, a, b), 3)
    after = round(stats.beta.cdf(limit, *beta(a, b).times(trials(n, k)).as_beta()), 3)
    assert f"{before:g} for Beta({a:g}, {b:g})" in text
    assert f"{after:g} for Beta({a + k:g}, {b + n - k:g})" in text
    under_h0, under_h1 = after / before, (1 - after) / (1 - before)  # each over the evidence
    return before / (1 - before), after / (1 - after), under_h0 / under_h1


def point_hypothesis(text):
    point, trust, a, b, n, k = numbers(story_of(text))
    at_point = stats.binom.pmf(k, n, point)
    averaged = beta(a, b).average(lambda x: stats.binom.pmf(k, n, x))
    probability = trust * at_point / (trust * at_point + (1 - trust) * averaged)
    return at_point, averaged, at_point / averaged, probability
