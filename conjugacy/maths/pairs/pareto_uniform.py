"""Pareto prior, uniform data."""

from ..pareto import Pareto
from .pair import Pair


class ParetoUniform(Pair[Pareto, float, float]):
    """n values that are uniform from 0 to an unknown limit θ.

    Their likelihood is θ^(−n) if θ is at least the largest of them, and 0 if it is not. So the
    data move the support as well as the shape.
    """

    family = Pareto
    unit = ("value", "values")

    def update(self, prior: Pareto, n: float, largest: float) -> Pareto:
        return Pareto(prior.shape + n, max(prior.minimum, largest))

    def likelihood(self, n: float, largest: float) -> Pareto | None:
        """θ^(−n) from the largest value on, scaled to area 1. That needs two values or more."""
        return Pareto(n - 1, largest) if n > 1 else None

    def worth(self, prior: Pareto) -> None:
        """The shape counts values, but the posterior mean is no weighted mean."""

    def size(self, n: float, largest: float) -> float:
        return n

    def next_exceeds(self, belief: Pareto, y: float) -> float:
        """The probability that the next value is above y ≥ 0. Up to the minimum it is uniform."""
        beyond_minimum = 1 / (belief.shape + 1)
        if y >= belief.minimum:
            return beyond_minimum * float(belief.sf(y))
        return 1 - (1 - beyond_minimum) * y / belief.minimum


PARETO_UNIFORM = ParetoUniform()
