"""Beta prior, geometric data."""

from ..families import Beta
from .beta_binomial import BETA_BINOMIAL
from .pair import Prediction, RatioPair


class BetaGeometric(RatioPair[Beta]):
    """Runs of trials, each of which ends with its first success.

    A run of y trials has the likelihood π (1 − π)^(y − 1). So the runs are the successes, and the
    kernel is the binomial's: the rule for stopping does not matter.
    """

    family = Beta
    data_names = ("runs", "trials")
    unit = ("trial", "trials")

    def update(self, prior: Beta, runs: float, trials: float) -> Beta:
        failures = trials - runs
        return Beta(prior.alpha + runs, prior.beta + failures)

    def likelihood(self, runs: float, trials: float) -> Beta:
        """π^runs (1 − π)^(trials − runs), scaled to area 1."""
        return BETA_BINOMIAL.likelihood(runs, trials)

    def worth(self, prior: Beta) -> float:
        return prior.alpha + prior.beta

    def predict(self, belief: Beta) -> Prediction:
        """The next run has y trials with probability B(α + 1, β + y − 1) / B(α, β)."""
        from scipy import stats

        return stats.betanbinom(1, belief.alpha, belief.beta, loc=1)


BETA_GEOMETRIC = BetaGeometric()
