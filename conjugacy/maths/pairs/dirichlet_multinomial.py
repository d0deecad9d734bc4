"""Dirichlet prior, multinomial data."""

from ..dirichlet import Dirichlet, FutureCounts, checked_counts
from .beta_binomial import BETA_BINOMIAL
from .pair import Pair

type Counts = tuple[float, ...]


class DirichletMultinomial(Pair[Dirichlet, Counts]):
    """Observations that each fall into one of several categories, whose shares are unknown."""

    family = Dirichlet
    unit = BETA_BINOMIAL.unit

    def update(self, prior: Dirichlet, counts: Counts) -> Dirichlet:
        pairs = zip(prior.alphas, counts, strict=True)
        return Dirichlet(tuple(alpha + count for alpha, count in pairs))

    def likelihood(self, counts: Counts) -> None:
        """It depends on several shares, so it is no one curve."""

    def worth(self, prior: Dirichlet) -> float:
        return prior.concentration

    def size(self, counts: Counts) -> float:
        return sum(counts)

    def predict(self, belief: Dirichlet, trials: int, names: tuple[str, ...]) -> FutureCounts:
        """The counts in further trials are Dirichlet-multinomial."""
        marginals = tuple(BETA_BINOMIAL.predict(share, trials) for share in belief.marginals)
        return FutureCounts(belief, trials, names, marginals)

    def read(self, alphas: object, counts: object) -> tuple[Dirichlet, Counts]:
        prior = Dirichlet.checked(alphas)
        return prior, checked_counts("counts", counts, len(prior.alphas))


DIRICHLET_MULTINOMIAL = DirichletMultinomial()
