"""A second way to the answers of each kind of problem, from its text alone.

A file here is named after a file of `conjugacy/practice/topics/`. For each kind in that file it has
a function of the same name, which takes the text and returns the answers in the boxes' order.
A route uses quadrature, enumeration or SciPy, and nothing of the product.
"""

import re

import numpy as np
from scipy import optimize, special

NUMBER = re.compile(r"(?<![\w.])(−?[0-9]+(?:\.[0-9]+)?)(%?)|\b(?:none|no)\b")
NODES, WEIGHTS = np.polynomial.legendre.leggauss(400)


def numbers(text):
    """Every number in the text, in order. "None" and "no" are 0, and 25% is 0.25."""
    found = []
    for digits, per_cent in NUMBER.findall(text):
        value = float(digits.replace("−", "-") or 0)
        found.append(value / 100 if per_cent else value)
    return found


def story_of(text):
    return text.split("\n\n(a) ")[0]


class Belief:
    """A density, known up to a constant, on the nodes of a Gauss-Legendre rule."""

    def __init__(self, x, log_weights):
        self.x, self.log_weights = x, log_weights
        weights = np.exp(log_weights - log_weights.max())
        self.weights = weights / weights.sum()

    @classmethod
    def between(cls, low, high, log_density):
        x = low + (high - low) * (NODES + 1) / 2
        return cls(x, np.log(WEIGHTS) + log_density(x))

    def times(self, log_likelihood):
        """Bayes' rule, point by point."""
        return Belief(self.x, self.log_weights + log_likelihood(self.x))

    def average(self, function):
        return float(self.weights @ function(self.x))

    @property
    def mean(self):
        return self.average(lambda x: x)

    @property
    def var(self):
        return self.average(lambda x: (x - self.mean) ** 2)

    @property
    def sd(self):
        return self.var**0.5

    def as_beta(self):
        """The parameters of the Beta with these moments."""
        size = self.mean * (1 - self.mean) / self.var - 1
        return self.mean * size, (1 - self.mean) * size

    def as_gamma(self):
        return self.mean**2 / self.var, self.mean / self.var


def beta(a, b):
    return Belief.between(0, 1, lambda x: (a - 1) * np.log(x) + (b - 1) * np.log1p(-x))


def gamma(shape, rate):
    far = (3 * shape + 60) / rate
    return Belief.between(0, far, lambda x: (shape - 1) * np.log(x) - rate * x)


def normal(mean, sd):
    return Belief.between(mean - 9 * sd, mean + 9 * sd, lambda x: -(((x - mean) / sd) ** 2) / 2)


def trials(n, k):
    """This and the next three are log likelihoods."""
    return lambda x: k * np.log(x) + (n - k) * np.log1p(-x)


def events(exposure, count):
    return lambda x: count * np.log(x * exposure) - x * exposure


def waits(times):
    return lambda x: sum(np.log(x) - x * time for time in times)


def readings(sigma, n, y_bar):
    return lambda x: -n * ((y_bar - x) / sigma) ** 2 / 2


def beta_with(mean, sd):
    """The parameters with these moments, by a search on the raw second moment."""

    def miss(size):
        return special.poch(mean * size, 2) / special.poch(size, 2) - mean**2 - sd**2

    size = optimize.brentq(miss, 0.1, 1e4)
    return mean * size, (1 - mean) * size


def gamma_with(mean, sd):
    def miss(rate):
        return special.poch(mean * rate, 2) / rate**2 - mean**2 - sd**2

    rate = optimize.brentq(miss, 1e-3, 1e4)
    return mean * rate, rate
