import numpy as np
from scipy.optimize import minimize_scalar

from . import beta, numbers, story_of, trials


def decide_between_suppliers(text):
    a, b, k_a, n_a, k_b, n_b, price_a, price_b, damage = numbers(story_of(text))
    cost_a = beta(a, b).times(trials(n_a, k_a)).average(lambda x: price_a + damage * (1 - x))
    cost_b = beta(a, b).times(trials(n_b, k_b)).average(lambda x: price_b + damage * (1 - x))
    return cost_a, cost_b, price_a + cost_b - cost_a


def estimate_under_loss(text):
    """Minimise each expected loss numerically."""
    a, b, n, k, too_low, too_high = numbers(text)
    x = (np.arange(20_000) + 0.5) / 20_000
    density = x ** (a - 1 + k) * (1 - x) ** (b - 1 + n - k)
    for loss in np.square, np.abs, lambda gap: np.maximum(too_low * gap, -too_high * gap):
        yield minimize_scalar(lambda t, loss=loss: density @ loss(x - t), bounds=(0, 1)).x
