"""A weighted sum of distributions of a count. Import this module late: it loads `scipy.stats`."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from .pairs.pair import Prediction
from .predictive_counts import count_quantile, upper_count_quantile
from .validate import Array


def mixed_counts(parts: Sequence[tuple[float, Prediction]], most: int) -> Prediction:
    """A frozen SciPy distribution from 0 to `most`. Its `.parts` are the given ones."""
    weights = np.array([weight for weight, _ in parts])

    def each(method: str, *arguments: Array) -> Array:
        """One result for each part, along the last axis."""
        return np.stack([getattr(part, method)(*arguments) for _, part in parts], axis=-1)

    class Mixed(stats.rv_discrete):
        """The methods with an underscore are those that SciPy's docs offer to subclasses."""

        def _pmf(self, k: Array) -> Array:
            return each("pmf", k) @ weights

        def _logpmf(self, k: Array) -> Array:
            return np.logaddexp.reduce(each("logpmf", k) + np.log(weights), axis=-1)

        def _cdf(self, k: Array) -> Array:
            return each("cdf", k) @ weights

        def _sf(self, k: Array) -> Array:
            return each("sf", k) @ weights

        def _ppf(self, p: Array) -> Array:
            return np.vectorize(count_quantile, [float])(self.cdf, p, most)

        def _isf(self, p: Array) -> Array:
            return np.vectorize(upper_count_quantile, [float])(self.sf, p, most)

        def _stats(self) -> tuple[Array, Array, None, None]:
            means = each("mean")
            mean = means @ weights
            return mean, (each("var") + (means - mean) ** 2) @ weights, None, None

        def _rvs(self, size: tuple[int, ...], random_state: np.random.Generator) -> Array:
            chosen = random_state.choice(len(parts), size, p=weights)
            counts = np.zeros(size)
            for i, (_, part) in enumerate(parts):
                here = chosen == i
                counts[here] = part.rvs(size=int(here.sum()), random_state=random_state)
            return counts

    frozen = Mixed(a=0, b=most, name="mixture")()
    frozen.parts = tuple(parts)
    return frozen
