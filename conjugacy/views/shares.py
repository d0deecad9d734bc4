"""Beliefs about several shares, as tables and as a scene."""

from functools import cached_property

import numpy as np

from ..maths import validate
from ..maths.dirichlet import Dirichlet
from ..maths.families import Beta
from ..maths.pairs import DIRICHLET_MULTINOMIAL, Update
from ..maths.validate import Array
from . import triangle
from .names import shortened
from .scene import LIKELIHOOD, POSTERIOR, PRIOR, Layer, Scene, Steady, Style, widened
from .summaries import Description, draws_shape
from .tables import Table
from .words import percent, to_sd

MOST_ROWS = 50


class Share(Description):
    """One share of a Dirichlet. It knows which, since it is not independent of the others."""

    def __init__(self, marginal: Beta, whole: Dirichlet, mass: float) -> None:
        super().__init__(marginal, mass)
        self.whole = whole


class Shares(Table):
    """One Dirichlet. `.marginals` has the usual summaries of each share, in the order given."""

    def __init__(self, distribution: Dirichlet, names: tuple[str, ...], mass: object) -> None:
        self.distribution, self.names = distribution, names
        self.mass = validate.proportion("mass", mass)
        self.name = str(distribution)
        self.parameters, self.mean = distribution.parameters, distribution.mean

    @cached_property
    def marginals(self) -> tuple[Share, ...]:
        whole = self.distribution
        return tuple(Share(marginal, whole, self.mass) for marginal in whole.marginals)

    def rvs(
        self, size: int | tuple[int, ...], rng: int | np.random.Generator | None = None
    ) -> Array:
        """Random draws, one row of shares each. `rng` is a seed or a generator."""
        shape = draws_shape(size)
        draws_shape((*shape, len(self.names)))  # the limit counts every share
        return self.distribution.draw(shape, validate.generator(rng))

    def content(self) -> tuple[list[list[str]], list[str]]:
        interval = f"{100 * self.mass:.10g}% equal-tailed interval"
        rows = [["", "marginal", "mean", "sd", interval]]
        for name, share in zip(self.names, self.distribution.marginals, strict=True):
            values = share.mean, share.sd, *share.interval(self.mass)
            mean, sd, lower, upper = (to_sd(value, share.sd) for value in values)
            rows.append([name, str(share), mean, sd, f"{lower} to {upper}"])
        return rows, [f"{self.name}."]


class SharesSummary(Table):
    """Prior and posterior, with two rows for each category."""

    def __init__(self, step: Update[Dirichlet], names: tuple[str, ...], mass: object) -> None:
        self.prior = Shares(step.prior, names, mass)
        self.posterior = Shares(step.posterior, names, mass)
        self.names, self.mass, self.data_weight = names, self.posterior.mass, step.data_weight

    def content(self) -> tuple[list[list[str]], list[str]]:
        (headings, *before), _ = self.prior.content()
        (_, *after), _ = self.posterior.content()
        rows = [["", *headings]]
        for (name, *prior), (_, *posterior) in zip(before, after, strict=True):
            rows += [[name, "prior", *prior], ["", "posterior", *posterior]]
        assert self.data_weight is not None
        return rows, [
            f"The prior is {self.prior.name}, and the posterior is {self.posterior.name}.",
            f"The data carry {percent(self.data_weight)} of the weight in the posterior means.",
        ]


def scene(
    prior: Dirichlet,
    counts: tuple[float, ...],
    names: tuple[str, ...],
    *,
    revealed: int = 3,
    steady: Steady | None = None,
) -> Scene:
    """Prior, data and posterior, or the first `revealed` of them."""
    validate.whole("The number of categories in a picture", len(names), 2, MOST_ROWS)
    observed = np.array(counts) / sum(counts) if revealed >= 2 and any(counts) else None
    posterior = DIRICHLET_MULTINOMIAL.update(prior, counts) if revealed == 3 else None
    if len(names) == 3:
        return triangle.scene(prior, observed, posterior, names)
    return _marginals(prior, observed, posterior, names, steady)


def _marginals(
    prior: Dirichlet,
    observed: Array | None,
    posterior: Dirichlet | None,
    names: tuple[str, ...],
    steady: Steady | None,
) -> Scene:
    """One row for each category, from the top down."""
    rows = np.arange(len(names), dtype=float)
    layers = _intervals(prior, rows - 0.15, PRIOR, "prior")
    described = f"prior: {prior}"
    if observed is not None:
        layers.append(Layer("rings", observed, rows, LIKELIHOOD, "share in the data"))
    if posterior:
        layers += _intervals(posterior, rows + 0.15, POSTERIOR, "posterior")
        described += f"; posterior: {posterior}"

    reach = 0.0, max(float(np.nanmax(layer.x)) for layer in layers)
    if steady:
        reach = steady("x", reach, (0, 1))
    x_range = widened(reach, 0.02, (-np.inf, np.inf))
    notes = ["Each share's mean (dot) and 95% equal-tailed interval (line)."]
    alt = " ".join([f"The shares of {', '.join(names)}. {described}.", *notes])
    short = tuple(shortened(list(names)))
    y_range = len(names) - 0.4, -0.6
    return Scene("share", "category", x_range, y_range, layers, alt, notes, rows=short)


def _intervals(belief: Dirichlet, rows: Array, style: Style, label: str) -> list[Layer]:
    pen_lifted = np.nan
    x = np.ravel([(*share.interval(), pen_lifted) for share in belief.marginals])
    line = Layer("line", x, np.repeat(rows, 3), style, label)
    return [line, Layer("dots", belief.mean, rows, style)]
