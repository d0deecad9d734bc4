"""The table and the scene of an update on a grid."""

from ..maths.families import Family
from . import densities
from .framing import Density
from .scene import POSTERIOR, PRIOR, Scene
from .summaries import Description, side_by_side
from .tables import Table

NO_PRIOR = "The prior is not shown: it is improper, or too wide for the grid."


class GridSummary(Table):
    """Prior and posterior side by side. An improper prior has no summaries, and is None."""

    def __init__(
        self, prior: Family | None, posterior: Family, log_evidence: float | None, mass: object
    ) -> None:
        self.prior = Description(prior, mass) if prior else None
        self.posterior = Description(posterior, mass)
        self.mass = self.posterior.mass
        self.log_evidence = log_evidence

    def content(self) -> tuple[list[list[str]], list[str]]:
        if self.prior is None:
            return side_by_side({"posterior": self.posterior}), [NO_PRIOR]
        return side_by_side({"prior": self.prior, "posterior": self.posterior}), []


def scene(prior: Family | None, posterior: Family) -> Scene:
    curves = [Density("posterior", posterior, POSTERIOR)]
    if prior is None:
        return densities.scene(curves, posterior.variable, notes=[NO_PRIOR])
    curves.insert(0, Density("prior", prior, PRIOR, main=False))
    return densities.scene(curves, posterior.variable)
