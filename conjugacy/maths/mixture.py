"""A weighted sum of Betas: its density and summaries. It can have several peaks."""

from dataclasses import dataclass
from functools import cached_property
import math
from typing import Self

import numpy as np
from scipy import special

from . import labels, numerics, peaks, validate
from .families import Beta, Family, Range
from .validate import Array

MOST_COMPONENTS = 20
FLAT = Beta(1, 1)
_LEVELS = special.ndtr(np.linspace(-7, 7, 141))  # quantiles a tenth of an sd apart, for a bell


@dataclass(frozen=True)
class BetaMixture(Family):
    weights: tuple[float, ...]
    components: tuple[Beta, ...]

    variable = Beta.variable
    support = Beta.support

    @classmethod
    def checked(cls, weights: object, priors: object) -> Self:
        columns = labels.aligned(weights=weights, priors=priors).columns
        components = _checked_components(columns["priors"])
        return cls(_checked_weights(columns["weights"], len(components)), components)

    @cached_property
    def parts(self) -> tuple[tuple[float, Beta], ...]:
        """The components that have any weight."""
        weighted = zip(self.weights, self.components, strict=True)
        return tuple((weight, component) for weight, component in weighted if weight > 0)

    @property
    def parameters(self) -> tuple[tuple[float, float], ...]:  # type: ignore[override]
        """One (alpha, beta) for each component."""
        return tuple(component.parameters for component in self.components)

    @property
    def mean(self) -> float:
        return sum(weight * part.mean for weight, part in self.parts)

    @property
    def var(self) -> float:
        """The variance within the components, plus the variance between their means."""
        mean = self.mean
        return sum(weight * (part.var + (part.mean - mean) ** 2) for weight, part in self.parts)

    @property
    def mode(self) -> float | None:
        """The highest peak, or None if two are equally high."""
        if self.poles:
            return self.poles[0] if len(self.poles) == 1 else None
        shape = self._shape
        if len(shape.parts) == 1:
            return shape.parts[0][1].mode
        return peaks.highest(shape.logpdf, self._grid)

    @property
    def poles(self) -> tuple[float, ...]:
        return tuple(sorted({pole for _, part in self.parts for pole in part.poles}))

    def logpdf[X: (float, Array)](self, x: X) -> X:
        logs = [math.log(weight) + part.logpdf(x) for weight, part in self.parts]
        return np.logaddexp.reduce(logs)

    def cdf[X: (float, Array)](self, x: X) -> X:
        return np.sum([weight * part.cdf(x) for weight, part in self.parts], axis=0).clip(max=1)

    def sf[X: (float, Array)](self, x: X) -> X:
        return np.sum([weight * part.sf(x) for weight, part in self.parts], axis=0).clip(max=1)

    def ppf[X: (float, Array)](self, p: X) -> X:
        return numerics.quantile_by_halving(self.cdf, p)

    def draw(self, size: int | tuple[int, ...], rng: np.random.Generator) -> Array:
        """Choose a component by its weight, and draw from that one."""
        alphas, betas = np.array(self.parameters).T
        chosen = rng.choice(len(self.weights), size, p=self.weights)
        return rng.beta(alphas[chosen], betas[chosen])

    def hdi(self, mass: float = 0.95) -> tuple[Range, ...]:
        """A piece around each peak that is high enough."""
        if len(self.parts) == 1:
            return self.parts[0][1].hdi(mass)
        return peaks.densest_region(self._shape.logpdf, self.cdf, self._grid, mass)

    @property
    def _shape(self) -> "BetaMixture":
        """Without flat components, which move no peak but would drown a thin tail in rounding."""
        weighted = zip(self.weights, self.components, strict=True)
        weights = tuple(0 if component == FLAT else weight for weight, component in weighted)
        return BetaMixture(weights, self.components) if any(weights) else self

    @cached_property
    def _grid(self) -> Array:
        """Points that lie close together wherever a component has its mass."""
        quantiles = [part.ppf(_LEVELS) for _, part in self.parts]
        return np.unique(np.concatenate([np.linspace(0, 1, 101), *quantiles]))

    def term(self, i: int) -> str:
        return f"{self.weights[i]:.4g} × {self.components[i]}"

    def __str__(self) -> str:
        return " + ".join(map(self.term, range(len(self.weights))))


def _checked_components(priors: object) -> tuple[Beta, ...]:
    pairs = np.asarray(priors, dtype=object)
    if pairs.ndim != 2 or pairs.shape[1] != 2:
        wanted = "a list of (alpha, beta) pairs, such as [(20, 20), (1, 1)]"
        raise TypeError(f"priors must be {wanted}, but got {validate.shown(priors)}.")
    validate.whole("The number of priors", len(pairs), least=1, most=MOST_COMPONENTS)
    components = []
    for i, pair in enumerate(pairs):
        alpha = validate.positive(f"alpha in priors[{i}]", pair[0])
        beta = validate.positive(f"beta in priors[{i}]", pair[1])
        components.append(Beta(alpha, beta))
    return tuple(components)


def _checked_weights(weights: object, components: int) -> tuple[float, ...]:
    given = validate.column("weights", weights)
    if len(given) != components:
        wanted = f"one value for each of the {components} priors"
        raise ValueError(f"weights must have {wanted}, but has {len(given)}.")
    for i, weight in enumerate(given):
        validate.proportion(f"weights[{i}]", weight, ends=True)
    total = given.sum()
    if abs(total - 1) > 1e-6:
        raise ValueError(f"weights must add up to 1, but they add up to {total:.7g}.")
    return tuple((given / total).tolist())
