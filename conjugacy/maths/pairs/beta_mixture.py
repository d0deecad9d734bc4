"""A mixture of Betas as the prior, binomial data."""

import math

import numpy as np
from scipy import special

from .. import numerics, validate
from ..families import Beta
from ..mixture import BetaMixture
from .beta_binomial import BETA_BINOMIAL
from .pair import Pair, Prediction, Update


class MixtureBinomial(Pair[BetaMixture, float, float]):
    """k successes in n trials, where the prior for π is one of several Betas."""

    family = BetaMixture
    unit = BETA_BINOMIAL.unit

    def update(self, prior: BetaMixture, k: float, n: float) -> BetaMixture:
        """Each Beta is updated as usual, and its weight is multiplied by its evidence."""
        components = tuple(BETA_BINOMIAL.update(part, k, n) for part in prior.components)
        log_weights = [math.log(weight) if weight else -math.inf for weight in prior.weights]
        weights = special.softmax(log_weights + self.log_evidence(prior, k, n))
        return BetaMixture(tuple(weights.tolist()), components)

    def log_evidence(self, prior: BetaMixture, k: float, n: float) -> validate.Array:
        """The log marginal likelihood of the data under each component."""
        alphas, betas = np.array(prior.parameters, dtype=float).T
        return numerics.log_beta_binomial(float(k), float(n), alphas, betas)

    def likelihood(self, k: float, n: float) -> Beta:
        return BETA_BINOMIAL.likelihood(k, n)

    def worth(self, prior: BetaMixture) -> None:
        """There is no one number: how much a mixture resists depends on what the data say."""

    def size(self, k: float, n: float) -> float:
        return n

    def predict(self, belief: BetaMixture, trials: int) -> Prediction:
        """The number of successes in further trials: beta-binomials with the same weights."""
        from ..predictive_mixture import mixed_counts

        parts = [(weight, BETA_BINOMIAL.predict(part, trials)) for weight, part in belief.parts]
        return mixed_counts(parts, trials)

    def learn(self, weights: object, priors: object, n: object, k: object) -> Update[BetaMixture]:
        prior = BetaMixture.checked(weights, priors)
        trials, successes = validate.trials(n, k)
        return self.step(prior, successes, trials)


BETA_MIXTURE = MixtureBinomial()
