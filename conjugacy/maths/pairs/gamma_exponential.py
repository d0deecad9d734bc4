"""Gamma prior, exponential data."""

from .. import validate
from ..families import Gamma
from .pair import Prediction, RatioPair, Update


class GammaExponential(RatioPair[Gamma]):
    """Waiting times at the same unknown rate λ.

    A wait that ended at time t has the likelihood λ e^(−λt). One that is still going on at t is
    censored, and has only e^(−λt): it adds to the time waited, but not to the waits ended.
    """

    family = Gamma
    data_names = ("waits ended", "time waited")
    unit = ("unit of time", "units of time")

    def update(self, prior: Gamma, ended: float, time: float) -> Gamma:
        return Gamma(prior.shape + ended, prior.rate + time)

    def likelihood(self, ended: float, time: float) -> Gamma | None:
        """λ^ended e^(−time λ), scaled to area 1. With no time waited it has no finite area."""
        return Gamma(ended + 1, time) if time else None

    def worth(self, prior: Gamma) -> float:
        return prior.rate

    def predict(self, belief: Gamma) -> Prediction:
        """The next wait is Lomax: it exceeds t with probability (rate / (rate + t))^shape."""
        from scipy import stats

        return stats.lomax(belief.shape, scale=belief.rate)

    def learn(
        self, shape: object, rate: object, times: object, censored: object = None
    ) -> Update[Gamma]:
        prior = Gamma.checked(shape, rate)
        data = validate.waits(times, censored)
        return self.step(prior, *data.totals(), missing=data.missing)


GAMMA_EXPONENTIAL = GammaExponential()
