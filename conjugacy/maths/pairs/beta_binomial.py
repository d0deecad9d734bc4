"""Beta prior, binomial data."""

import numpy as np
from numpy.polynomial import Polynomial

from .. import marginal, validate
from ..families import Beta
from ..validate import Array
from .pair import GroupPair, Prediction, Tables, Update


class BetaBinomial(GroupPair[Beta]):
    """k successes in n trials, each with the same unknown probability π."""

    family = Beta
    data_names = ("k", "n")
    unit = ("observation", "observations")

    def update(self, prior: Beta, k: float, n: float) -> Beta:
        failures = n - k
        return Beta(prior.alpha + k, prior.beta + failures)

    def likelihood(self, k: float, n: float) -> Beta:
        """π^k (1 − π)^(n − k), scaled to area 1."""
        return Beta(k + 1, n - k + 1)

    def worth(self, prior: Beta) -> float:
        return prior.alpha + prior.beta

    def predict(self, belief: Beta, trials: int) -> Prediction:
        """The number of successes in further trials is beta-binomial."""
        from ..predictive_counts import betabinom

        return betabinom(trials, belief.alpha, belief.beta)

    def learn(self, alpha: object, beta: object, n: object, k: object) -> Update[Beta]:
        prior = Beta.checked(alpha, beta)
        trials, successes = validate.trials(n, k)
        return self.step(prior, successes, trials)

    # For a fit across groups:
    group_unit = ("trial", "trials")
    noise = Polynomial([0, 1, -1])  # π − π²
    profile = marginal.BetaBinomialProfile

    def deal(self, total: int, sizes: Array, tables: int, rng: np.random.Generator) -> Tables:
        trials = sizes.astype(np.int64)
        if trials.sum() >= 1e9:  # too many for NumPy, and the total then hardly matters
            return rng.binomial(trials, total / trials.sum(), (tables, len(trials)))
        return rng.multivariate_hypergeometric(trials, total, tables)


BETA_BINOMIAL = BetaBinomial()
