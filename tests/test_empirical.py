"""Fits across groups, against published values and a brute-force search."""

import re

from helpers import fit_beta_binomial, fit_gamma_poisson
import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats


def assert_none_better(fit, log_likelihood, pooled, centre, worths):
    """`log_likelihood(centre, log worth)` is searched on a grid, and then from its best point."""
    grid = np.meshgrid(centre + np.linspace(-3, 3, 21), np.linspace(*np.log(worths), 30))
    points = np.reshape(grid, (2, -1))
    start = points[:, log_likelihood(*points[..., None]).argmax()]
    bounds = [(centre - 9, centre + 9), np.log(worths)]
    best = -optimize.minimize(
        lambda t: -log_likelihood(*t), start, method="Nelder-Mead", bounds=bounds
    ).fun
    ours = pooled
    if fit.parameters:
        a, b = fit.parameters
        ours = log_likelihood(np.log(a / b), np.log(fit.fitted.pair.worth(fit.fitted.prior)))
    assert ours > max(best, pooled) - 1e-4
    assert np.isfinite(fit.estimates).all() and not re.search("nan|inf", repr(fit))


@pytest.mark.parametrize("seed", range(20))
def test_proportions_against_brute_force(seed):
    rng = np.random.default_rng(seed)
    groups, mean, worth = (
        [2, 3, 8, 30, 150][seed % 5],
        rng.uniform(0.05, 0.95),
        10 ** rng.uniform(0, 4),
    )
    n = np.ceil(10 ** rng.uniform(0.3, rng.uniform(1, 4), groups))
    k = rng.binomial(n.astype(int), rng.beta(mean * worth, (1 - mean) * worth, groups))

    def log_likelihood(log_odds, log_worth):
        a, b = (
            np.exp(log_worth) * special.expit(log_odds),
            np.exp(log_worth) * special.expit(-log_odds),
        )
        return (special.betaln(a + k, b + n - k) - special.betaln(a, b)).sum(axis=-1)

    p = k.sum() / n.sum()
    pooled = (special.xlogy(k, p) + special.xlogy(n - k, 1 - p)).sum()
    assert_none_better(
        fit_beta_binomial(n, k), log_likelihood, pooled, special.logit(mean), (1e-2, 1e7)
    )


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("unit", [1, 1e6])
def test_rates_against_brute_force(seed, unit):
    rng = np.random.default_rng(seed)
    groups, shape, mean = [2, 3, 8, 30, 150][seed % 5], 10 ** rng.uniform(-0.5, 3), 10 / unit
    exposure = unit * 10 ** rng.uniform(-1.5, 1.5, groups)
    y = rng.poisson(exposure * rng.gamma(shape, mean / shape, groups))

    def log_likelihood(log_mean, log_rate):
        s, r = np.exp(log_mean + log_rate), np.exp(log_rate)
        terms = special.gammaln(s + y) - special.gammaln(s) - special.gammaln(y + 1)
        return (terms - s * np.log1p(exposure / r) - y * np.log1p(r / exposure)).sum(axis=-1)

    pooled = stats.poisson.logpmf(y, exposure * y.sum() / exposure.sum()).sum()
    fit = fit_gamma_poisson(y, exposure=exposure)
    assert_none_better(fit, log_likelihood, pooled, np.log(mean), (1e-4 * unit, 1e5 * unit))


def test_exams_and_pumps():
    exams = fit_gamma_poisson([0, 2, None, 5, 2, 1, 0, 1, 1, 2])
    assert exams.parameters == approx((5.907, 3.797), abs=5e-4)
    assert exams.estimates[[0, 5, 1, 3, 2]] == approx([1.23, 1.44, 1.65, 2.27, 1.556], abs=5e-3)
    hours = [94.32, 15.72, 62.88, 125.76, 5.24, 31.44, 1.048, 1.048, 2.096, 10.48]
    pumps = fit_gamma_poisson([5, 1, 5, 14, 3, 19, 1, 1, 4, 22], exposure=hours)
    assert pumps.parameters == approx((0.822, 1.259), abs=5e-4)


@pytest.mark.parametrize(
    "fit, pooled",
    [
        (
            lambda: fit_gamma_poisson(np.repeat(range(5), [109, 65, 22, 3, 1])),
            0.61,
        ),  # von Bortkiewicz's horse kicks
        (lambda: fit_gamma_poisson([0, 0, 0]), 0),
        (lambda: fit_gamma_poisson([0, 2]), 1),
        (lambda: fit_gamma_poisson([1e11, 1e11]), 1e11),
        (lambda: fit_beta_binomial([5, 9], [0, 0]), 0),
        (lambda: fit_beta_binomial([5, 9], [5, 9]), 1),
        (lambda: fit_beta_binomial([1e12, 1e11], [3e11, 3e10]), 0.3),
    ],
)
def test_no_spread_is_pooled_and_said(fit, pooled):
    fit = fit()
    assert fit.parameters is None and fit.estimates == approx(pooled)
    assert "no more spread than chance" in repr(fit)


def test_groups_without_data_are_counted():
    said = repr(fit_beta_binomial([9, 0, 5, 20], [3, 0, None, 19]))
    assert "1 missing value left out" in said and "1 group with no trials left out" in said


def test_all_or_nothing_groups_keep_their_own():
    fit = fit_beta_binomial([5, 9, 7], [5, 0, 7])
    assert fit.estimates == approx([1, 0, 1], abs=1e-4)
    assert "each keeps its own" in repr(fit)


@pytest.mark.parametrize(
    "n, k, words",
    [
        ([], [], "at least two groups"),
        ([9], [3], "at least two groups"),
        ([9, 0, 5], [3, 0, None], "at least two groups"),
        ([9, 5], [3, 6], r"k\[1\] must be at most"),
        ([1, 1, 1, 0], [0, 1, 1, 0], "by="),
        (1, [True, False, True], "by="),
        ([9, 5], [3], "n must have one value for each"),
        ([9, 5], [0.3, 0.2], r"k\[0\] must be a whole"),
    ],
)
def test_refusals(n, k, words):
    with pytest.raises(ValueError, match=words):
        fit_beta_binomial(n, k)


def test_many_groups_recover_the_truth_in_a_short_table():
    rng = np.random.default_rng(0)
    n = rng.integers(1, 500, 100_000)
    fit = fit_beta_binomial(n, rng.binomial(n, rng.beta(4, 6, len(n))))
    assert fit.parameters == approx((4, 6), rel=0.02)
    assert len(repr(fit).splitlines()) < 25
