"""Gamma prior, Poisson data."""

import numpy as np
from numpy.polynomial import Polynomial
from scipy import special

from .. import marginal, validate
from ..families import Gamma
from ..validate import Array
from .pair import GroupPair, Prediction, Tables, Update


class GammaPoisson(GroupPair[Gamma]):
    """Counts of events, each seen in a known exposure, at the same unknown rate λ."""

    family = Gamma
    data_names = ("count", "exposure")
    unit = ("unit of exposure", "units of exposure")

    def update(self, prior: Gamma, total: float, exposure: float) -> Gamma:
        return Gamma(prior.shape + total, prior.rate + exposure)

    def likelihood(self, total: float, exposure: float) -> Gamma | None:
        """λ^total e^(−exposure λ), scaled to area 1. With no exposure it is flat for ever."""
        return Gamma(total + 1, exposure) if exposure else None

    def worth(self, prior: Gamma) -> float:
        return prior.rate

    def predict(self, belief: Gamma, exposure: float = 1) -> Prediction:
        """The count in a further exposure is negative binomial."""
        from ..predictive_counts import negative_binomial

        return negative_binomial(belief.shape, belief.rate, exposure)

    def at_least(self, belief: Gamma, count: int, exposure: float = 1) -> float:
        """P(next count ≥ count), without the wait for `scipy.stats` that `predict` has."""
        return float(special.betainc(count, belief.shape, exposure / (belief.rate + exposure)))

    def learn(
        self, shape: object, rate: object, counts: object, exposure: object = None
    ) -> Update[Gamma]:
        prior = Gamma.checked(shape, rate)
        data = validate.counts(counts, exposure)
        return self.step(prior, *data.totals(), missing=data.missing)

    # For a fit across groups:
    group_unit = unit
    noise = Polynomial([0, 1])  # λ
    profile = marginal.GammaPoissonProfile

    def deal(self, total: int, sizes: Array, tables: int, rng: np.random.Generator) -> Tables:
        return rng.multinomial(total, sizes / sizes.sum(), tables)


GAMMA_POISSON = GammaPoisson()
