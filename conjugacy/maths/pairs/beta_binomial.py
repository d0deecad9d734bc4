"""Beta prior, binomial data."""

from .. import validate
from ..families import Beta
from .pair import Prediction, RatioPair, Update


class BetaBinomial(RatioPair[Beta]):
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


BETA_BINOMIAL = BetaBinomial()
