"""One Bayesian update, from a user's numbers to prior, likelihood and posterior."""

from dataclasses import dataclass
from typing import Any

from . import validate
from .families import Beta, Family, Gamma, Normal, Numbers


@dataclass(frozen=True)
class Update[F: Family]:
    prior: F
    likelihood: F | None  # scaled to area 1; None when there is nothing to scale
    posterior: F
    worth: float  # of the prior, in the units of `size`
    size: float  # of the data: trials, exposure or measurements
    missing: int = 0

    @property
    def data_weight(self) -> float:
        return data_weight(self.worth, self.size)


def data_weight(worth: Numbers, size: Numbers) -> Numbers:
    """The data's share in the posterior mean; the prior mean has the rest."""
    return size / (size + worth)


def from_totals[F: (Beta, Gamma)](prior: F, events: float, size: float, missing: int = 0) -> Update[F]:
    return Update(prior, prior.likelihood(events, size), prior.update(events, size), prior.worth, size, missing)


def beta_binomial(alpha: Any, beta: Any, n: Any, k: Any) -> Update[Beta]:
    prior = Beta.checked(alpha, beta)
    n, k = validate.trials(n, k)
    return from_totals(prior, k, n)


def gamma_poisson(shape: Any, rate: Any, counts: Any, exposure: Any = None) -> Update[Gamma]:
    prior, data = Gamma.checked(shape, rate), validate.counts(counts, exposure)
    return from_totals(prior, *data.totals(), data.missing)


def normal_normal(mean: Any, sd: Any, sigma: Any, n: Any, y_bar: Any) -> Update[Normal]:
    prior, sigma = Normal.checked(mean, sd), validate.positive("sigma", sigma)
    data = validate.number("y_bar", y_bar), validate.whole("n", n), sigma
    return Update(prior, Normal.likelihood(*data), prior.update(*data), sigma**2 / prior.var, data[1])
