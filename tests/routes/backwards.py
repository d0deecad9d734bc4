import numpy as np
from scipy import optimize

from . import Belief, beta, events, normal, numbers, readings


def backwards_trials(text):
    """Posterior over prior is the likelihood: read its exponents off by least squares."""
    a, b, later_a, later_b = numbers(text)
    prior, posterior = beta(a, b), beta(later_a, later_b)
    logs = np.column_stack([np.log(prior.x), np.log1p(-prior.x)])
    k, failures = np.linalg.lstsq(logs, posterior.log_weights - prior.log_weights)[0]
    return k + failures, k


def backwards_prior(text):
    """Divide the posterior by the likelihood."""
    n, *counts, shape, rate = numbers(text)
    assert len(counts) == n

    def log_prior(x):
        return (shape - 1) * np.log(x) - rate * x - sum(events(1, count)(x) for count in counts)

    return Belief.between(0, 60, log_prior).as_gamma()


def backwards_readings(text):
    mean, sd, sigma, n, later_mean = numbers(text)
    prior = normal(mean, sd)

    def miss(y_bar):
        return prior.times(readings(sigma, n, y_bar)).mean - later_mean

    return [optimize.brentq(miss, mean - 30 * sd, mean + 30 * sd)]
