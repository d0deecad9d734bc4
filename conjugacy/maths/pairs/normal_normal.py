"""Normal prior, normal data with a known spread."""

from dataclasses import dataclass
import math

from .. import validate
from ..families import Normal
from .pair import Pair, Prediction, Update


@dataclass(frozen=True)
class NormalNormal(Pair[Normal, float, float]):
    """n measurements of an unknown μ, with mean y_bar, each with the known error sigma."""

    sigma: float

    family = Normal
    unit = ("observation", "observations")

    def update(self, prior: Normal, y_bar: float, n: float) -> Normal:
        prior_precision = 1 / prior.var
        data_precision = n / self.sigma**2
        precision = prior_precision + data_precision
        mean = (prior_precision * prior.mean + data_precision * y_bar) / precision
        return Normal(mean, precision**-0.5)

    def likelihood(self, y_bar: float, n: float) -> Normal | None:
        """exp(−n (μ − y_bar)² / 2σ²), scaled to area 1. With no data it is flat for ever."""
        return Normal(y_bar, self.sigma / n**0.5) if n else None

    def worth(self, prior: Normal) -> float:
        return self.sigma**2 / prior.var

    def size(self, y_bar: float, n: float) -> float:
        return n

    def predict(self, belief: Normal) -> Prediction:
        """The next measurement is μ plus an independent error, so the variances add."""
        from scipy import stats

        return stats.norm(belief.mean, math.hypot(belief.sd, self.sigma))

    @classmethod
    def checked(cls, sigma: object) -> "NormalNormal":
        return cls(validate.positive("sigma", sigma))

    def learn(self, mean: object, sd: object, n: object, y_bar: object) -> Update[Normal]:
        prior = Normal.checked(mean, sd)
        return self.step(prior, validate.number("y_bar", y_bar), validate.whole("n", n))
