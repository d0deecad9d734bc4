import numpy as np
from scipy import special

from . import beta, events, gamma, normal, numbers, readings, story_of, trials


def predict_trial(text):
    a, b, n, k = numbers(text)
    posterior = beta(a, b).times(trials(n, k))
    return posterior.mean, posterior.average(np.square)


def predict_successes(text):
    a, b, n, k, wanted, further = numbers(text)
    posterior = beta(a, b).times(trials(n, k))

    def exactly(share):
        return special.bdtr(wanted, int(further), share) - special.bdtr(
            wanted - 1, int(further), share
        )

    return [posterior.average(exactly)]


def predict_count(text):
    shape, rate, exposure, count = numbers(story_of(text))
    posterior = gamma(shape, rate).times(events(exposure, count))
    counts = np.arange(80)
    poisson = np.exp(events(1, counts[:, None])(posterior.x) - special.gammaln(counts + 1)[:, None])
    chances = poisson @ posterior.weights
    return chances[0], chances @ counts**2 - (chances @ counts) ** 2


def predict_reading(text):
    mean, sd, sigma, n, y_bar = numbers(text)
    posterior = normal(mean, sd).times(readings(sigma, n, y_bar))
    second_moment = posterior.average(lambda mu: mu**2 + sigma**2)
    return [(second_moment - posterior.mean**2) ** 0.5]
