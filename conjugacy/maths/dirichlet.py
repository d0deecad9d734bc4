"""The Dirichlet distribution of shares that add up to 1, and the counts that it predicts."""

from dataclasses import dataclass
from functools import cached_property
import math
from typing import TYPE_CHECKING, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import numerics, validate
from .families import Beta, parameter_text
from .numerics import Numbers
from .validate import Array

if TYPE_CHECKING:
    import pandas as pd

    from .pairs.pair import Prediction

MOST_CATEGORIES = 1000


@dataclass(frozen=True)
class Dirichlet:
    alphas: tuple[float, ...]

    @classmethod
    def checked(cls, alphas: object) -> Self:
        given = validate.column("alphas", alphas)
        validate.whole("The number of alphas", len(given), least=2, most=MOST_CATEGORIES)
        return cls(tuple(validate.positive(f"alphas[{i}]", a) for i, a in enumerate(given)))

    @property
    def parameters(self) -> tuple[float, ...]:
        return self.alphas

    @property
    def concentration(self) -> float:
        return math.fsum(self.alphas)

    @property
    def mean(self) -> Array:
        return np.array(self.alphas) / self.concentration

    @property
    def cov(self) -> Array:
        """Negative for any two shares: what one gains, the others lose."""
        matrix = -np.outer(self.mean, self.mean) / (self.concentration + 1)
        np.fill_diagonal(matrix, [marginal.var for marginal in self.marginals])
        return matrix

    @cached_property
    def marginals(self) -> tuple[Beta, ...]:
        """Each share alone is a Beta: its own category against all the others."""
        alphas = self.alphas
        others = [math.fsum(alphas[:i] + alphas[i + 1 :]) for i in range(len(alphas))]
        return tuple(map(Beta, alphas, others))

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        return rng.dirichlet(self.alphas, size)

    def __str__(self) -> str:
        return f"Dirichlet({', '.join(map(parameter_text, self.alphas))})"


@dataclass(frozen=True)
class FutureCounts:
    """The Dirichlet-multinomial distribution, with the methods of SciPy's and with `rvs`.

    SciPy's subtracts large log Gammas, and so loses its digits at large counts.
    """

    belief: Dirichlet
    trials: int
    names: tuple[str, ...]
    marginals: "tuple[Prediction, ...]"  # each count alone is beta-binomial

    def mean(self) -> Array:
        return self.trials * self.belief.mean

    def cov(self) -> Array:
        return self.trials * (self.trials + self.belief.concentration) * self.belief.cov

    def var(self) -> Array:
        return self.cov().diagonal()

    def std(self) -> Array:
        return np.sqrt(self.var())

    def logpmf(self, x: ArrayLike) -> Numbers:
        """The log probability of one count for each category, or of each row of such counts."""
        x = self._in_our_order(x)
        rows = np.asarray(x, dtype=object)
        if rows.ndim > 1:
            return np.array([self.logpmf(row) for row in rows])
        counts = np.array(checked_counts("x", x, len(self.names)))
        if counts.sum() != self.trials:
            return -math.inf
        # Each count in turn is beta-binomial, in the trials that the earlier ones have left.
        alphas = np.array(self.belief.alphas)
        left, later_alphas = _sums_to_the_end(counts), _sums_to_the_end(alphas[1:])
        logs = numerics.log_beta_binomial(counts[:-1], left[:-1], alphas[:-1], later_alphas)
        return float(logs.sum())

    def _in_our_order(self, x: ArrayLike) -> ArrayLike:
        """A Series or a table whose labels name our categories is paired with them by label."""
        if not hasattr(x, "iloc"):
            return x
        table = cast("pd.Series | pd.DataFrame", x)
        given = list(map(_tidy, table.keys()))
        if set(given).isdisjoint(self.names):
            return x
        if sorted(given) != sorted(self.names):
            wanted, got = validate.shown(self.names), validate.shown(given)
            raise ValueError(f"x must have each of the labels {wanted} once, but has {got}.")
        return table.to_numpy()[..., [given.index(name) for name in self.names]]

    def pmf(self, x: ArrayLike) -> Numbers:
        return np.exp(self.logpmf(x))

    def rvs(
        self, size: int = 1, random_state: int | np.random.Generator | None = None
    ) -> NDArray[np.int64]:
        """One row of counts for each draw."""
        rows = validate.whole("size", size, most=1e8 // len(self.names))
        rng = validate.generator(random_state)
        return rng.multinomial(self.trials, self.belief.draw(rows, rng))

    def __repr__(self) -> str:
        return f"Dirichlet-multinomial: trials = {self.trials:,}, shares from {self.belief}"


def _sums_to_the_end(values: Array) -> Array:
    return np.flip(np.flip(values).cumsum())


def checked_counts(name: str, counts: object, categories: int) -> tuple[float, ...]:
    given = validate.column(name, counts)
    if len(given) != categories:
        wanted = f"one count for each of the {categories} categories, with 0 for one never seen"
        raise ValueError(f"{name} must have {wanted}, but has {len(given)}.")
    return tuple(float(validate.whole(f"{name}[{i}]", count)) for i, count in enumerate(given))


def _tidy(name: object) -> str:
    return " ".join(str(name).split())


def checked_names(names: object, categories: int) -> tuple[str, ...]:
    if names is None:
        return tuple(f"category {i + 1}" for i in range(categories))
    given = np.asarray(names, dtype=object)
    if given.ndim != 1:
        wanted = 'a list, such as ["red", "green", "blue"]'
        raise TypeError(f"names must be {wanted}, but got {validate.shown(names)}.")
    texts = tuple(map(_tidy, given))
    if not len(texts) == len(set(texts)) == categories:
        wanted = f"a different name for each of the {categories} categories"
        raise ValueError(f"names must have {wanted}, but got {validate.shown(names)}.")
    return texts
