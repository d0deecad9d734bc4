"""The update of a mixture as a table."""

from ..maths.mixture import BetaMixture
from ..maths.pairs import Update
from .summaries import Description, side_by_side
from .tables import Table


class MixtureDescription(Description):
    """The usual summaries, and the `.weights` of the components."""

    def __init__(self, distribution: BetaMixture, mass: object) -> None:
        super().__init__(distribution, mass)
        self.weights = distribution.weights


class MixtureSummary(Table):
    """Prior and posterior side by side. `.weights` are those of the posterior."""

    def __init__(self, step: Update[BetaMixture], mass: object) -> None:
        self.prior = MixtureDescription(step.prior, mass)
        self.posterior = MixtureDescription(step.posterior, mass)
        self.mass, self.weights = self.posterior.mass, self.posterior.weights
        self._mixtures = step.prior, step.posterior

    def content(self) -> tuple[list[list[str]], list[str]]:
        columns = {"prior": self.prior, "posterior": self.posterior}
        headings, _whole_formula, *summaries = side_by_side(columns)
        components = []
        for i in range(len(self.weights)):
            terms = [mixture.term(i) for mixture in self._mixtures]
            components.append([f"weight × component {i + 1}", *terms])
        return [headings, *components, *summaries], []
