import numpy as np

from . import (
    beta,
    beta_with,
    events,
    gamma,
    gamma_with,
    normal,
    numbers,
    readings,
    story_of,
    trials,
    waits,
)


def posterior_of(story):
    mean, sd, *data = numbers(story)
    if "the share of" in story:
        return beta(*beta_with(mean, sd)).times(trials(*data))
    if "mean number of" in story:
        return gamma(*gamma_with(mean, sd)).times(events(*data))
    if "how long it has lasted" in story:
        return gamma(*gamma_with(mean, sd)).times(waits(data[1:]))
    n, y_bar, sigma = data
    return normal(mean, sd).times(readings(sigma, n, y_bar))


def mixed_estimate(text):
    posterior = posterior_of(story_of(text))
    return posterior.mean, posterior.sd


def mixed_prediction(text):
    posterior = posterior_of(story_of(text))
    if "none of the next three" in text:
        return [posterior.average(lambda share: (1 - share) ** 3)]
    ahead = 1 if "mean number of" in text else numbers(text)[-1]
    return [posterior.average(lambda rate: np.exp(-rate * ahead))]
