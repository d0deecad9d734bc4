"""The posterior by rejection: draw rates from the prior, and keep those that reproduce the data."""

import numpy as np

from . import validate
from .families import Gamma
from .validate import Array, Flags

MATCHES = ("ordered", "sorted", "sum")
MOST_DRAWS = 1e9
BATCH = 2**18  # random numbers held at a time


def kept_rates(prior: Gamma, counts: object, draws: object, match: str, rng: object) -> Array:
    """Simulate each data set's total first, and share it out only if that total is right.

    Given their total, independent Poisson counts are multinomial. So this keeps each rate with the
    same probability as drawing every count would, at the cost of about one count a draw.
    """
    data = validate.counts(counts)
    observed = data.events[data.sizes > 0]
    total, _ = data.totals()
    draws = validate.whole("draws", draws, 1, MOST_DRAWS)
    rng = validate.generator(rng)
    if match not in MATCHES:
        got = validate.shown(match)
        raise ValueError(f'match must be "ordered", "sorted" or "sum", but got {got}.')

    kept = []
    for done in range(0, draws, BATCH):
        rates = prior.draw(min(BATCH, draws - done), rng)
        expected_totals = np.minimum(len(observed) * rates, 1e18)  # NumPy refuses larger means
        rates = rates[rng.poisson(expected_totals) == total]
        if match == "sum" or len(observed) < 2:
            kept.append(rates)
            continue
        for some in np.array_split(rates, 1 + len(rates) * len(observed) // BATCH):
            kept.append(some[_shared_out_alike(observed, len(some), match, rng)])
    return np.concatenate(kept)


def _shared_out_alike(observed: Array, tries: int, match: str, rng: np.random.Generator) -> Flags:
    """For each try, whether sharing out the total at random gives the observed counts."""
    equal_chances = np.full(len(observed), 1 / len(observed))
    simulated = rng.multinomial(int(observed.sum()), equal_chances, size=tries)
    if match == "sorted":
        simulated.sort(axis=1)
        observed = np.sort(observed)
    return (simulated == observed).all(axis=1)
