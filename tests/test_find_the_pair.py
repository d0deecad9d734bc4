"""The geometric and the uniform pair, and the values of exercise 11, by quadrature."""

import numpy as np
import preliz as pz
import pytest
from pytest import approx
from scipy import integrate, stats

from conjugacy.course.sources import facts
from conjugacy.maths.families import Beta
from conjugacy.maths.pairs import BETA_GEOMETRIC, PARETO_UNIFORM
from conjugacy.maths.pareto import Pareto
from conjugacy.tutor.checking import verdict_on
from conjugacy.tutor.registry import QUESTIONS
from conjugacy.views.summaries import Description

from .conftest import ROOT

STORY = facts(ROOT / "solutions" / "11_find_the_pair.md")


def judged(name, **answers):
    return verdict_on(QUESTIONS[name], answers, STORY)


def averager(prior, likelihood, start, end):
    """A function that gives posterior means."""

    def area(weight):
        def integrand(x):
            return weight(x) * prior.pdf(x) * likelihood(x)

        return integrate.quad(integrand, start, end, epsabs=0)[0]

    return lambda weight: area(weight) / area(lambda x: 1)


def cameras(lam):
    wait = {"scale": 1 / lam}
    ended = stats.expon.pdf(STORY["waits"], **wait).prod()
    return ended * stats.expon.sf(STORY["still_waiting"], **wait)


def test_the_cameras():
    prior = stats.gamma(STORY["prior_shape"], scale=1 / STORY["prior_rate"])
    average = averager(prior, cameras, 0, 2)
    mean = average(lambda lam: lam)
    var = average(lambda lam: (lam - mean) ** 2)
    assert judged("11b-censored", posterior=(mean**2 / var, mean / var)).status == "correct"
    no_photo = average(lambda lam: np.exp(-lam * STORY["visit"]))
    assert judged("11c-longer", probability=no_photo).status == "correct"
    assert judged("11f-likelihood", likelihood=cameras).status == "correct"

    def lomax(y, s, r):
        return stats.lomax.pdf(y, s, scale=r)

    assert judged("11c-formula", density=lomax).status == "correct"


def test_the_prior_that_is_not_conjugate():
    prior = stats.lognorm(STORY["log_sd"], scale=np.exp(STORY["log_mean"]))
    mean = averager(prior, cameras, 0, 2)(lambda lam: lam)
    assert judged("11f-grid", mean=mean).status == "correct"
    assert judged("11f-grid", mean=1.02 * mean).status == "not yet"


def test_the_geometric_pair():
    nights, prior = STORY["nights"], (STORY["trap_alpha"], STORY["trap_beta"])
    average = averager(stats.beta(*prior), lambda p: stats.geom.pmf(nights, p).prod(), 0, 1)
    posterior = BETA_GEOMETRIC.update(Beta(*prior), len(nights), sum(nights))
    assert posterior.mean == approx(average(lambda p: p))
    assert BETA_GEOMETRIC.predict(posterior).pmf(3) == approx(average(lambda p: p * (1 - p) ** 2))
    assert judged("11d-geometric", posterior=posterior).status == "correct"


@pytest.mark.parametrize("minimum", [15, 40])
def test_the_uniform_pair(minimum):
    delays = STORY["delays"]

    def likelihood(limit):
        return stats.uniform.pdf(delays, 0, limit).prod()

    start = max(minimum, *delays)
    average = averager(stats.pareto(2, scale=minimum), likelihood, start, np.inf)
    posterior = PARETO_UNIFORM.update(Pareto(2, minimum), len(delays), max(delays))
    assert posterior.mean == approx(average(lambda limit: limit))
    for y in 10, 50:
        expected = average(lambda limit, y=y: max(1 - y / limit, 0))
        assert PARETO_UNIFORM.next_exceeds(posterior, y) == approx(expected, rel=1e-5)


@pytest.mark.parametrize("shape", [0.5, 1.5, 7])
def test_pareto_against_scipy(shape):
    ours, exact = Description(Pareto(shape, 3)), stats.pareto(shape, scale=3)
    for function in "pdf", "cdf", "sf":
        assert getattr(ours, function)([1, 3, 8]) == approx(getattr(exact, function)([1, 3, 8]))
    assert (ours.mean, ours.sd) == approx((exact.mean(), exact.std()))
    assert ours.hdi[0] == approx((3, exact.ppf(0.95)))


def test_a_pareto_is_read_in_every_form():
    shape, minimum = STORY["collar_shape"] + len(STORY["delays"]), max(STORY["delays"])
    for answer in pz.Pareto(shape, minimum), stats.pareto(shape, scale=minimum), (shape, minimum):
        assert judged("11e-pareto", posterior=answer).status == "correct"
    assert judged("11e-pareto", posterior=stats.pareto(shape, minimum)).mistake == "shifted"
    assert judged("11e-pareto", posterior=pz.Gamma(shape, minimum)).mistake == "wrong family"


def test_the_plan_of_the_trapping_does_not_change_the_posterior():
    nights = STORY["nights"]
    prior = stats.beta(STORY["trap_alpha"], STORY["trap_beta"])
    fixed_nights = averager(prior, lambda pi: stats.binom.pmf(len(nights), sum(nights), pi), 0, 1)
    mean = fixed_nights(lambda pi: pi)
    worth = mean * (1 - mean) / fixed_nights(lambda pi: (pi - mean) ** 2) - 1
    posterior = (mean * worth, (1 - mean) * worth)
    assert judged("11d-geometric", posterior=posterior).status == "correct"
    passing = [c for c in "abcd" if judged("11d-stopping", choice=c).status == "correct"]
    assert passing == ["b"]
