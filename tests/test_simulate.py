"""Rejection sampling keeps the right share of draws, and those follow the exact posterior."""

import tracemalloc

from helpers import simulate_posterior
import numpy as np
import pytest
from scipy import stats

ABSENCES = [0, 2, None, 5, 2, 1, 0, 1, 1, 2]


@pytest.mark.parametrize(
    "counts, match, share, posterior",
    [
        (ABSENCES, "sum", 0.03432, (16, 10)),
        (ABSENCES, "sorted", 6.865e-4, (16, 10)),
        ([3, 0], "ordered", 4 / 3**5, (5, 3)),  # ∫ λ e^−λ · λ³ e^−2λ / 3! dλ
        ([3, 0], "sorted", 8 / 3**5, (5, 3)),
        ([], "sorted", 1, (2, 1)),
    ],
)
def test_share_and_distribution(counts, match, share, posterior):
    draws = 600_000
    kept = simulate_posterior(2, 1, counts, draws=draws, match=match, rng=1)
    assert abs(len(kept) - share * draws) <= 4 * (draws * share * (1 - share)) ** 0.5
    assert stats.kstest(kept[:5000] * posterior[1], stats.gamma(posterior[0]).cdf).pvalue > 1e-3


def test_a_run_may_keep_nothing():
    for kept in (
        simulate_posterior(2, 1, ABSENCES, draws=100, match="ordered", rng=1),
        simulate_posterior(1e12, 1e-12, ABSENCES, rng=1),
    ):
        assert kept.shape == (0,) and kept.dtype == float


def test_a_seed_is_a_generator():
    first, second = (
        simulate_posterior(2, 1, [1, 2], rng=rng) for rng in (7, np.random.default_rng(7))
    )
    assert np.array_equal(first, second)


@pytest.mark.parametrize(
    "rate, counts, draws", [(1, ABSENCES, 3_000_000), (1000, [1, 1] + [0] * 998, 30_000)]
)
def test_memory_does_not_grow_with_rejected_draws(rate, counts, draws):
    tracemalloc.start()
    try:
        simulate_posterior(2, rate, counts, draws=draws, match="ordered", rng=1)
        assert tracemalloc.get_traced_memory()[1] < 12e6
    finally:
        tracemalloc.stop()
