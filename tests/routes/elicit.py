import numpy as np
from scipy import optimize, special

from . import beta_with, gamma_with, numbers


def elicit_beta(text):
    return beta_with(*numbers(text))


def elicit_gamma(text):
    return gamma_with(*numbers(text))


def elicit_mode(text):
    mode, worth = numbers(text)

    def slope_at_mode(a):
        return (a - 1) / mode - (worth - a - 1) / (1 - mode)

    a = optimize.brentq(slope_at_mode, 1, worth - 1)
    return a, worth - a


def elicit_normal(text):
    mass, low, high, _, z = numbers(text)
    assert abs(special.ndtr(z) - special.ndtr(-z) - mass) < 2e-4
    return np.linalg.solve([[1, -z], [1, z]], [low, high])
