"""Elicited priors, read back with scipy.stats."""

import math
import re

from helpers import elicit_beta, elicit_gamma
import numpy as np
import pytest
from pytest import approx
from scipy import stats

FAMILIES = [
    (elicit_beta, stats.beta),
    (elicit_gamma, lambda shape, rate: stats.gamma(shape, scale=1 / rate)),
]


def test_the_exercises():
    assert elicit_beta(mean=0.4, lower=0.2, upper=0.6, mass=0.95) == approx(
        (8.580, 12.87), rel=5e-4
    )
    assert elicit_beta(mean=0.8, var=0.005) == approx((24.8, 6.2))
    assert elicit_beta(mean=0.8, var=0.05) == approx((1.76, 0.44))
    assert elicit_beta(mean=0.9, lower=0.85, upper=1, mass=0.95) == approx((101.4, 11.27), rel=5e-4)
    assert elicit_gamma(mean=14 / 9, var=2.025) == approx((1.195, 0.7683), rel=5e-4)


@pytest.mark.parametrize("elicit, frozen", FAMILIES)
def test_random_statements_are_met(elicit, frozen):
    rng = np.random.default_rng(1)
    for _ in range(40):
        a, b = 10 ** rng.uniform(-0.4, 6, 2)
        truth, p = frozen(a, b), (rng.uniform(0.01, 0.3), rng.uniform(0.75, 0.99))
        (lower, upper), mass = truth.ppf(p), p[1] - p[0]
        assert elicit(mean=truth.mean(), var=truth.var()) == approx((a, b), rel=1e-8)
        assert frozen(*elicit(quantiles={p[0]: lower, p[1]: upper})).cdf([lower, upper]) == approx(
            p, abs=1e-8
        )

        def mode(a, b):
            return (a - 1) / (a + b - 2 if elicit is elicit_beta else b)

        for name, centre in {"mean": lambda a, b: frozen(a, b).mean(), "mode": mode}.items():
            if lower < (value := centre(a, b)) < upper and (name == "mean" or min(a, b) > 1):
                found = elicit(**{name: value}, lower=lower, upper=upper, mass=mass)
                assert np.diff(frozen(*found).cdf([lower, upper])) == approx([mass], abs=1e-8)
                assert centre(*found) == approx(value, rel=1e-8)
                assert found[0] > a * (1 - 1e-5)


@pytest.mark.parametrize("mass", [0.7604, 0.8, 0.89])
def test_of_two_solutions_the_more_concentrated(mass):
    worth = np.geomspace(0.01, 1000, 20_000)
    weak, strong = worth[
        np.flatnonzero(np.diff(stats.beta.sf(0.85, 0.9 * worth, 0.1 * worth) > mass))
    ]
    assert (
        weak
        < sum(elicit_beta(mean=0.9, lower=0.85, upper=1, mass=mass))
        == approx(strong, rel=1e-3)
    )


def test_ends_of_the_range():
    assert elicit_beta(mode=0, lower=0, upper=0.1, mass=0.9) == approx(
        (1, math.log(0.1) / math.log(0.9))
    )
    assert elicit_gamma(mode=0, lower=0, upper=2, mass=0.9) == approx((1, math.log(10) / 2))
    shape, rate = elicit_gamma(mean=3, lower=1, upper=math.inf, mass=0.9)
    assert stats.gamma.sf(rate, shape) == approx(0.9, abs=1e-8)


@pytest.mark.parametrize("elicit, frozen", FAMILIES)
def test_three_quantiles_by_least_squares(elicit, frozen):
    p, x = np.array([0.1, 0.5, 0.9]), [0.15, 0.35, 0.55]
    best = np.array(elicit(quantiles=dict(zip(p, x, strict=True))))
    rivals = best[:, None, None] * np.exp(np.random.default_rng(0).normal(0, 0.5, (2, 5000, 1)))
    assert ((frozen(*best).cdf(x) - p) ** 2).sum() <= ((frozen(*rivals).cdf(x) - p) ** 2).sum(
        axis=1
    ).min()


@pytest.mark.parametrize(
    "statement, words",
    [
        ({"mean": 0.9, "lower": 0.85, "upper": 1, "mass": 0.7}, "from 76.03% to 100.00%"),
        ({"mode": 0.5, "lower": 0.1, "upper": 0.9, "mass": 0.5}, "from 80.00%"),
        ({"mean": 0.5, "lower": 0, "upper": 1, "mass": 0.9}, "Every one puts 100.00%"),
        ({"mean": 0.5, "lower": 0, "upper": 0.5, "mass": 0.5}, "Every one puts 50.00%"),
        ({"mean": 0.8, "var": 0.2}, "= 0.16"),
        ({"mean": 0.8, "var": 0}, "var must be"),
        ({"mean": 0.8, "var": 1e-30}, "1e12"),
        ({"mean": 0.8, "lower": 0.1, "upper": 0.5, "mass": 0.9}, "mean must lie"),
        ({"mean": 0.3, "lower": 0.5, "upper": 0.1, "mass": 0.9}, "lower must be below"),
        ({"mean": 0.3, "lower": 0.1, "upper": 0.5, "mass": 90}, "write 0.9"),
        ({"quantiles": {0.1: 0.5, 0.9: 0.3}}, "must rise"),
        ({"quantiles": {0.5: 0.3}}, "at least two"),
        ({"quantiles": {0.1: 0.3, 0.9: 0.3 + 1e-12}}, "too close"),
        ({"mean": 0.3}, "Give one of"),
        ({}, "Give one of"),
    ],
)
def test_impossible_statements_say_what_is_possible(statement, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        elicit_beta(**statement)


@pytest.mark.parametrize(
    "elicit, quantiles, best_fit",
    [
        (elicit_gamma, {0.05: 0.8, 0.5: 1, 0.95: 5}, "0.95: 1.23"),
        (elicit_gamma, {0.1: 0.1, 0.5: 0.35, 0.9: 0.45}, "0.1: 0.266"),
        (elicit_beta, {0.05: 0.18, 0.5: 0.2, 0.95: 0.9}, "0.95: 0.221"),
    ],
)
def test_a_tail_missed_by_far_is_refused_with_the_best_fit(elicit, quantiles, best_fit):
    with pytest.raises(ValueError, match=re.escape(best_fit)):
        elicit(quantiles=quantiles)


@pytest.mark.parametrize("elicit, frozen", FAMILIES)
def test_rounded_quantiles_are_still_met(elicit, frozen):
    rng, p = np.random.default_rng(2), [0.05, 0.5, 0.95]
    for _ in range(20):
        stated = [float(f"{x:.2g}") for x in frozen(*rng.uniform(1, 20, 2)).ppf(p)]
        if stated[-1] == 1:
            continue
        found = elicit(quantiles=dict(zip(p, stated, strict=True)))
        assert frozen(*found).cdf(stated) == approx(p, abs=0.03)
