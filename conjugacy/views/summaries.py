"""A distribution in numbers, and an update as a table of two of those."""

from collections.abc import Callable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..maths import validate
from ..maths.families import Family, Range
from ..maths.numerics import Numbers
from ..maths.pairs import Update
from ..maths.validate import Array
from .tables import Table
from .words import left_out, percent, to_sd

MOST_DRAWS = 1e8


class Description(Table):
    """The summaries of one distribution, and its functions, which take a number or a list."""

    def __init__(self, distribution: Family, mass: object = 0.95) -> None:
        self.distribution = distribution
        self.mass = validate.proportion("mass", mass)
        self.name = str(distribution)
        self.parameters = distribution.parameters
        self.mean, self.var, self.sd = distribution.mean, distribution.var, distribution.sd
        self.median = float(distribution.ppf(0.5))
        self.mode = distribution.mode
        lower, upper = distribution.interval(self.mass)
        self.interval = float(lower), float(upper)
        self.hdi = distribution.hdi(self.mass)

    def pdf(self, x: ArrayLike) -> Numbers:
        """The density at x."""
        return self._at(x, self.distribution.pdf, below=0, above=0)

    def cdf(self, x: ArrayLike) -> Numbers:
        """The probability of x or less."""
        return self._at(x, self.distribution.cdf, below=0, above=1)

    def sf(self, x: ArrayLike) -> Numbers:
        """The probability of more than x."""
        return self._at(x, self.distribution.sf, below=1, above=0)

    def ppf(self, p: ArrayLike) -> Numbers:
        """The value below which the probability is p."""
        levels = _numbers("p", p)
        for extreme in (levels.min(initial=0), levels.max(initial=0)):
            validate.proportion("p", extreme, ends=True)
        start, end = self.distribution.support
        values = self.distribution.ppf(levels)
        return _plain(np.select([levels == 0, levels == 1], [start, end], values))

    def rvs(
        self, size: int | tuple[int, ...], rng: int | np.random.Generator | None = None
    ) -> Array:
        """Random draws. `rng` is a seed or a generator."""
        return self.distribution.draw(draws_shape(size), validate.generator(rng))

    def _at(
        self, x: ArrayLike, function: Callable[[Array], Array], below: float, above: float
    ) -> Numbers:
        """`function` inside the support, and the given values outside it."""
        points = _numbers("x", x)
        start, end = self.distribution.support
        is_below = (points < start) | np.isneginf(points)
        is_above = (points > end) | np.isposinf(points)
        values = function(np.where(is_below | is_above, self.median, points))
        return _plain(np.select([is_below, is_above], [below, above], values))

    def cells(self) -> list[str]:
        """Its column of a table, in the order of `headings`."""
        spread = self.distribution.spread

        def span(ends: Range) -> str:
            return " to ".join(to_sd(end, spread) for end in ends)

        mean, median, sd = (to_sd(value, spread) for value in (self.mean, self.median, self.sd))
        mode = "no single peak" if self.mode is None else to_sd(self.mode, spread)
        region = " and ".join(map(span, self.hdi))
        return [self.name, mean, median, mode, sd, span(self.interval), region]

    def headings(self) -> list[str]:
        mass = f"{100 * self.mass:.10g}%"
        intervals = [f"{mass} equal-tailed interval", f"{mass} highest-density region"]
        return ["distribution", "mean", "median", "mode", "sd", *intervals]

    def content(self) -> tuple[list[list[str]], list[str]]:
        return side_by_side({self.distribution.variable: self}), []


def side_by_side(columns: Mapping[str, Description]) -> list[list[str]]:
    """The rows of a table with one column for each description."""
    headings = next(iter(columns.values())).headings()
    cells = [description.cells() for description in columns.values()]
    return [["", *columns], *map(list, zip(headings, *cells, strict=True))]


def draws_shape(size: object) -> tuple[int, ...]:
    sides = size if isinstance(size, tuple) else (size,)
    shape = tuple(validate.whole("size", side, most=MOST_DRAWS) for side in sides)
    validate.whole("size", np.prod(shape, dtype=float), most=MOST_DRAWS)
    return shape


def _numbers(name: str, values: ArrayLike) -> Array:
    array = np.asarray(values)
    return validate.column(name, array.ravel()).reshape(array.shape)


def _plain(values: Array) -> Numbers:
    return values if values.ndim else float(values)


class Summary(Table):
    """Prior and posterior side by side."""

    def __init__[F: Family](self, step: Update[F], mass: object) -> None:
        self.prior = Description(step.prior, mass)
        self.posterior = Description(step.posterior, mass)
        self.mass = self.posterior.mass
        self.data_weight, self.missing = step.data_weight, step.missing

    def content(self) -> tuple[list[list[str]], list[str]]:
        notes = left_out(self.missing)
        if self.data_weight is not None:
            weight = percent(self.data_weight)
            notes.insert(0, f"The data carry {weight} of the weight in the posterior mean.")
        return side_by_side({"prior": self.prior, "posterior": self.posterior}), notes
