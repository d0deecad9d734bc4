"""Summaries and predictions against mpmath and hand-worked values, and the refusal of bad input."""

import math
import re

import helpers as h
import mpmath as mp
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from conjugacy.maths.families import Beta, Gamma

ABSENCES = [0, 2, None, 5, 2, 1, 0, 1, 1, 2]


@pytest.fixture(autouse=True)
def forty_digits():
    with mp.workdps(40):
        yield


def beta(a, b, **options):
    return h.summarize_beta_binomial(a, b, 0, 0, **options).posterior


def gamma(s, r, **options):
    return h.summarize_gamma_poisson(s, r, [], **options).posterior


def exact_density(family, a, b):
    a, b = mp.mpf(a), mp.mpf(b)
    if family is beta:
        constant = mp.loggamma(a + b) - mp.loggamma(a) - mp.loggamma(b)
        return lambda x: mp.exp(constant + (a - 1) * mp.log(x) + (b - 1) * mp.log(1 - mp.mpf(x)))
    constant = a * mp.log(b) - mp.loggamma(a)
    return lambda x: mp.exp(constant + (a - 1) * mp.log(x) - b * x)


HUMPS = [
    (beta, *p)
    for p in [(2, 2), (3, 35), (5000, 3000), (1000, 1e12), (2, 1e12), (1e9, 1000), (3e11, 7e11)]
]
HUMPS += [(beta, 1e12, 1e12)]
HUMPS += [
    (gamma, *p)
    for p in [(2, 1), (16, 10), (9e5, 1e-3), (2e6, 7), (1e12, 1e12), (3, 1e12), (1e9, 1e-12)]
]


@pytest.mark.parametrize("family, a, b", HUMPS)
def test_humps_against_quadrature(family, a, b):
    d, pdf = family(a, b), exact_density(family, a, b)

    def mass(lower, upper):
        with mp.workdps(25):
            return float(mp.quad(pdf, [lower, upper], method="gauss-legendre", maxdegree=4))

    (lower, upper), ((left, right),) = d.interval, d.hdi
    assert mass(max(0, d.mean - 12 * d.sd), lower) == approx(0.025, abs=1e-6)
    assert mass(lower, d.median) == approx(0.475, abs=1e-6)
    assert mass(d.median, upper) == approx(0.475, abs=1e-6)
    assert mass(left, right) == approx(0.95, abs=1e-6)
    assert float(pdf(left) / pdf(right)) == approx(1, abs=1e-5)
    assert pdf(d.mode) > max(pdf(d.mode - d.sd / 100), pdf(d.mode + d.sd / 100))
    ours = (Beta if family is beta else Gamma)(a, b)
    for x in (lower, d.mode, upper):
        assert float(ours.pdf(x) / pdf(x)) == approx(1, abs=1e-3 if max(a, b) > 1e8 else 1e-7)


@pytest.mark.parametrize(
    "a, b, mode", [(1, 11, 0), (0.5, 3, 0), (0.5, 1, 0), (1, 0.4, 1), (1.76, 0.44, 1), (5, 1, 1)]
)
def test_a_j_shape_has_its_mode_and_hdi_at_an_end(a, b, mode):
    d = beta(a, b)
    assert d.mode == mode and len(d.hdi) == 1 and mode in d.hdi[0]
    assert float(mp.betainc(a, b, *d.hdi[0], regularized=True)) == approx(0.95)


@pytest.mark.parametrize("mass", [0.5, 0.95])
@pytest.mark.parametrize("a, b", [(0.5, 0.5), (0.2, 0.8), (0.9, 0.3), (0.99, 0.98)])
def test_a_u_shape_has_two_pieces_of_equal_height(a, b, mass):
    d, pdf = beta(a, b, mass=mass), exact_density(beta, a, b)
    (start, left), (right, end) = d.hdi
    assert (d.mode, start, end) == (None, 0, 1)
    assert float(mp.betainc(a, b, left, right, regularized=True)) == approx(1 - mass)
    assert float(pdf(left) / pdf(right)) == approx(1, abs=1e-4)


def test_flat_and_falling_shapes():
    assert beta(1, 1).mode is None
    assert beta(1, 1).hdi == (approx((0.025, 0.975)),)
    assert gamma(1, 2).mode == gamma(0.3, 2).mode == 0
    assert gamma(1, 2).hdi == (approx((0, math.log(20) / 2)),)


@pytest.mark.parametrize("family", [beta, gamma])
def test_every_allowed_size_has_a_table(family):
    sizes = [1e-12, 1e-3, 0.5, 1, 1.001, 1000, 1e12]
    for a in sizes:
        for b in sizes:
            d = family(a, b)
            assert not re.search("nan|inf", " ".join(d.cells())), (a, b)
            assert 0 <= d.interval[0] <= d.median <= d.interval[1], (a, b)


def test_exam_absences():
    summary = h.summarize_gamma_poisson(2, 1, ABSENCES)
    d = summary.posterior
    assert d.parameters == (16, 10)
    assert (d.mean, d.mode, d.sd, d.median) == approx((1.6, 1.5, 0.4, 1.567), abs=5e-4)
    assert (*d.interval, *d.hdi[0]) == approx((0.9145, 2.4740, 0.8603, 2.3979), abs=5e-5)
    assert "1 missing value left out" in repr(summary)
    count = h.predict_gamma_poisson(2, 1, ABSENCES)
    assert (count.std(), count.sf(4)) == approx((1.327, 0.0302), rel=2e-3)


def test_updates_and_predictions():
    d = h.summarize_beta_binomial(3, 35, np.int64(6), 6.0).posterior
    assert (*d.parameters, d.mean, d.mode) == approx((9, 35, 0.2045, 0.1905), abs=5e-5)
    assert h.predict_beta_binomial(1, 1, 0, 0, trials=10).pmf(0) == approx(1 / 11)
    assert h.predict_beta_binomial(500, 500, 0, 0, trials=10).pmf(0) == approx(0.00102, abs=5e-6)
    assert h.predict_gamma_poisson(2, 1, [4], exposure=[3], next_exposure=10).mean() == approx(15)
    d = h.summarize_normal_normal(0, 1, 2, 5, 2).posterior
    assert (*d.parameters, d.interval[1]) == approx((10 / 9, 2 / 3, 10 / 9 + 1.959964 * 2 / 3))


@pytest.mark.parametrize("n", [10**power for power in range(2, 13)])
def test_predictions_keep_their_digits_at_every_size(n):
    k = 3 * n // 10
    with mp.workdps(50):
        successes = (
            mp.binomial(10, 4) * mp.beta(1 + k + 4, 1 + n - k + 6) / mp.beta(1 + k, 1 + n - k)
        )
        p = mp.mpf(1 + n) / (2 + n)
        events = mp.binomial(k + 2, 2) * p ** (1 + k) * (1 - p) ** 2
    assert h.predict_beta_binomial(1, 1, n, k, trials=10).pmf(4) == approx(
        float(successes), rel=1e-5
    )
    assert h.predict_gamma_poisson(1, 1, [k], exposure=[n]).pmf(2) == approx(
        float(events), rel=1e-5
    )


@pytest.mark.parametrize("gap", [None, math.nan, pd.NA])
def test_a_missing_count_takes_its_exposure_with_it(gap):
    assert h.summarize_gamma_poisson(
        1, 1, [3, gap, 4], exposure=[2, 50, 0.5]
    ).posterior.parameters == (8, 3.5)


NEVER = [math.nan, math.inf, "3", 2e12, 10**400, True, 1j, [2, 3]]
POSITIVE, WHOLE, SHARE = [*NEVER, None, 0, -1], [*NEVER, -1, 2.5], [*NEVER, 0, 1, 40]
COUNTS = [
    [-1, 2],
    [1.5, 2],
    ["1", 2],
    [2e12, 1],
    [math.inf, 1],
    [10**400, 1],
    "12",
    3,
    [[1, 2]],
    np.ones((2, 2)),
]
BAD = dict.fromkeys(["alpha", "beta", "shape", "rate", "sd", "sigma", "next_exposure"], POSITIVE)
BAD |= dict.fromkeys(["n", "trials", "draws", "seed"], WHOLE) | {
    "k": [*WHOLE, 11],
    "mass": SHARE,
    "counts": COUNTS,
}
BAD |= {
    "mean": NEVER,
    "y_bar": NEVER,
    "pi": [*NEVER, 70],
    "match": ["any", None, 3],
    "show": ["all", 3],
}
BAD |= {
    "exposure": [[1], [0, 1], [-1, 1], [None, 1], ["1", 1], [2e12, 1], 2],
    "between": [(20, -60), 0.5, "ab"],
}
BETA, GAMMA = {"alpha": 2, "beta": 2}, {"shape": 2, "rate": 1}
BINOMIAL, POISSON = BETA | {"n": 10, "k": 3}, GAMMA | {"counts": [1, 2], "exposure": [1, 1]}
NORMAL = {"mean": 0, "sd": 1, "sigma": 1, "n": 3, "y_bar": 1}
CALLS = {
    f"{verb}_{pair}": good | more
    for verb, more in {"plot": {}, "summarize": {"mass": 0.9}, "explore": {"show": "prior"}}.items()
    for pair, good in {
        "beta_binomial": BINOMIAL,
        "gamma_poisson": POISSON,
        "normal_normal": NORMAL,
    }.items()
} | {
    "plot_beta": BETA | {"between": None},
    "plot_gamma": GAMMA | {"between": None},
    "predict_beta_binomial": BINOMIAL | {"trials": 5},
    "predict_gamma_poisson": POISSON | {"next_exposure": 1},
    "simulate_posterior": GAMMA | {"counts": [1, 2], "draws": 10, "match": "sum"},
    "fit_gamma_poisson": {"counts": [1, 2], "exposure": [1, 1]},
    "explore_coin": {"pi": 0.5, "n": 3, "seed": 1},
}


@pytest.mark.parametrize("helper", CALLS)
def test_bad_input_is_refused_by_name(helper):
    for name in CALLS[helper]:
        for bad in BAD[name]:
            with pytest.raises((ValueError, TypeError), match=rf"^{name}\b.* must "):
                getattr(h, helper)(**CALLS[helper] | {name: bad})


def test_a_percentage_is_recognised():
    with pytest.raises(ValueError, match="For 40%, write 0.4"):
        h.elicit_beta(mean=40, var=0.01)
