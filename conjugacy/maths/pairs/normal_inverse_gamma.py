"""Normal-inverse-gamma prior, normal data with an unknown mean and an unknown spread."""

from dataclasses import dataclass
import math
from typing import Self

from .. import validate
from ..families import Normal
from ..heavy_tails import ScaledInverseChi, StudentT
from ..mean_and_spread import NormalInverseGamma
from .pair import Pair, Prediction


@dataclass(frozen=True)
class Sample:
    """n measurements with mean y_bar and sd s, which divides by n − 1."""

    n: float
    y_bar: float
    s: float

    @classmethod
    def checked(cls, n: object, y_bar: object, s: object) -> Self:
        """One measurement has no s, and none have no mean: those may be None or NaN."""
        n = validate.whole("n", n)
        y_bar = 0.0 if n == 0 and _is_missing(y_bar) else validate.number("y_bar", y_bar)
        allowed = "the data's sd, from 0 to 1e12"
        s = 0.0 if n < 2 and _is_missing(s) else validate.number("s", s, allowed)
        if s < 0:
            raise ValueError(f"s must be {allowed}, but got {s:g}.")
        return cls(n, y_bar, s)

    @property
    def shows_spread(self) -> bool:
        return self.n >= 2 and self.s >= validate.SMALLEST


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))


class NormalUnknownVariance(Pair[NormalInverseGamma, Sample]):
    family = NormalInverseGamma
    unit = ("observation", "observations")

    def update(self, prior: NormalInverseGamma, data: Sample) -> NormalInverseGamma:
        if data.n == 0:
            return prior
        kappa = prior.kappa + data.n
        nu = prior.nu + data.n
        mean = prior.kappa / kappa * prior.mean + data.n / kappa * data.y_bar
        return NormalInverseGamma(mean, kappa, sum(self.squares(prior, data)) / nu, nu)

    def squares(self, prior: NormalInverseGamma, data: Sample) -> tuple[float, float, float]:
        """The three sums of squares that make up the posterior's nu · var."""
        from_prior = prior.nu * prior.var
        within_data = max(data.n - 1, 0) * data.s**2
        conflict = prior.kappa * data.n / (prior.kappa + data.n) * (data.y_bar - prior.mean) ** 2
        return from_prior, within_data, conflict

    def likelihood(self, data: Sample) -> StudentT | None:
        """What the data alone say of μ: the likelihood averaged over a flat prior for log σ."""
        if not data.shows_spread:
            return None
        return StudentT(data.n - 1, data.y_bar, data.s / math.sqrt(data.n))

    def likelihood_of_sigma(self, data: Sample) -> ScaledInverseChi | None:
        """What the data alone say of σ, with flat priors for μ and log σ."""
        return ScaledInverseChi(data.n - 1, data.s) if data.shows_spread else None

    def plugged_in(self, posterior: NormalInverseGamma, data: Sample) -> Normal | None:
        """The posterior of μ for someone who takes s to be σ."""
        if not data.shows_spread:
            return None
        return Normal(posterior.mean, data.s / math.sqrt(posterior.kappa))

    def worth(self, prior: NormalInverseGamma) -> float:
        return prior.kappa

    def size(self, data: Sample) -> float:
        return data.n

    def next_value(self, belief: NormalInverseGamma) -> StudentT:
        """Given σ, its variance is σ² + σ²/kappa. Doubt about σ turns that normal into a t."""
        return StudentT(belief.nu, belief.mean, math.sqrt(belief.var * (1 + 1 / belief.kappa)))

    def predict(self, belief: NormalInverseGamma) -> Prediction:
        from scipy import stats

        return stats.t(*self.next_value(belief).parameters)


NORMAL_UNKNOWN_VARIANCE = NormalUnknownVariance()
