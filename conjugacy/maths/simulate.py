"""The posterior by rejection: draw rates from the prior, and keep those that reproduce the data."""

from typing import Any

import numpy as np

from . import validate
from .families import Gamma

MATCHES = ("ordered", "sorted", "sum")
MOST_DRAWS = 1e9
BATCH = 2**18  # random numbers held at a time


def generator(rng: Any) -> np.random.Generator:
    if rng is None or isinstance(rng, np.random.Generator):
        return np.random.default_rng(rng)
    return np.random.default_rng(validate.whole("rng (a seed, or a NumPy generator)", rng))


def kept_rates(prior: Gamma, counts: Any, draws: Any, match: str, rng: Any) -> validate.Array:
    """Simulate each data set's total first, and share it out only if that total is right.

    Given their total, independent Poisson counts are multinomial. So this keeps each rate with the
    same probability as drawing every count would, at the cost of about one count a draw.
    """
    data = validate.counts(counts)
    observed, (total, _) = data.events[data.sizes > 0], data.totals()
    draws, rng, n = validate.whole("draws", draws, 1, MOST_DRAWS), generator(rng), len(observed)
    if match not in MATCHES:
        raise ValueError(f'match must be "ordered", "sorted" or "sum", but got {validate.shown(match)}.')
    if match == "sorted":
        observed = np.sort(observed)

    kept = [np.empty(0)]
    for done in range(0, draws, BATCH):
        rates = rng.gamma(prior.shape, 1 / prior.rate, min(BATCH, draws - done))
        rates = rates[rng.poisson(np.minimum(n * rates, 1e18)) == total]  # NumPy refuses larger means
        if match == "sum" or n < 2:
            kept.append(rates)
            continue
        for some in np.array_split(rates, 1 + len(rates) * n // BATCH):
            simulated = rng.multinomial(int(total), np.full(n, 1 / n), size=len(some))
            if match == "sorted":
                simulated.sort(axis=1)
            kept.append(some[(simulated == observed).all(axis=1)])
    return np.concatenate(kept)
