"""The values of exercise 13 by a second route, and the judges on answers worked by hand."""

import numpy as np
import pytest
from scipy import stats

from conjugacy.course.sources import facts
from conjugacy.maths.mean_and_spread import NormalInverseGamma
from conjugacy.maths.pairs import Sample
from conjugacy.tutor import unknown_variance as judges
from conjugacy.tutor.answers import Unreadable
from conjugacy.tutor.checking import verdict_on
from conjugacy.tutor.registry import QUESTIONS

from .conftest import ROOT

STORY = facts(ROOT / "solutions" / "13_unknown_spread.md")
MU = np.linspace(-60, 190, 5001)[:, None]
SIGMA = np.geomspace(0.5, 200, 400)


def cell_masses(prior_mean=None):
    """The posterior on the grid of MU and SIGMA. With no prior mean, the prior is flat on it."""
    logs = sum(stats.norm.logpdf(y, MU, SIGMA) for y in STORY["distances"])
    if prior_mean is not None:
        shape = STORY["worth_of_sd"] / 2
        precision = stats.gamma(shape, scale=1 / (shape * STORY["guess_sd"] ** 2))
        logs += precision.logpdf(SIGMA**-2) - 2 * np.log(SIGMA)
        logs += stats.norm.logpdf(MU, prior_mean, SIGMA / STORY["worth_of_mean"] ** 0.5)
    return np.exp(logs) / np.exp(logs).sum()


def middle_95(values, masses):
    return np.interp([0.025, 0.975], masses.cumsum() - masses / 2, values)


def test_the_judges_accept_what_a_grid_gives():
    mass, n = cell_masses(STORY["guess_mean"]), len(STORY["distances"])
    mean, var = (MU * mass).sum(), 1 / (mass / SIGMA**2).sum()
    posterior = mean, STORY["worth_of_mean"] + n, var, STORY["worth_of_sd"] + n
    of_sigma = mass.sum(axis=0)
    calm = np.interp(STORY["erratic"], SIGMA, of_sigma.cumsum() - of_sigma / 2)
    empty = (stats.norm.cdf(STORY["route"], MU, SIGMA) * mass).sum()
    interval = middle_95(MU.ravel(), mass.sum(axis=1))
    next_var = ((SIGMA**2 + (MU - mean) ** 2) * mass).sum()
    next_scale = (next_var / stats.t.var(posterior[3])) ** 0.5
    answers = {
        "13d-centre": {"mean": mean},
        "13d-update": {"posterior": posterior},
        "13e-interval": {"posterior": posterior, "interval": interval},
        "13f-erratic": {"posterior": posterior, "probability": 1 - calm},
        "13f-scale": {"posterior": posterior, "scale": next_scale},
        "13f-route": {"posterior": posterior, "probability": empty},
        "13g-advertised": {"var": 1 / (cell_masses(STORY["advertised"]) / SIGMA**2).sum()},
    }
    for name, answer in answers.items():
        assert verdict_on(QUESTIONS[name], answer, STORY).status == "correct", name


def test_a_flat_prior_gives_the_classical_interval():
    classical = stats.ttest_1samp(STORY["distances"], 0).confidence_interval()
    assert middle_95(MU.ravel(), cell_masses().sum(axis=1)) == pytest.approx(classical, abs=0.01)


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        ((2.25, 4, 3.55, 5), None),  # the squares are 3, 8 and 6.75
        ((2.25, 4, 2.2, 5), "gap left out"),
        ((2.25, 4, 4.35, 5), "n for n − 1"),
        ((2.25, 4, 12.35, 5), "brackets left out"),
        ((2.25, 4, 5, 3.55), "swapped"),
        ((2.25, 4, 17.75, 5), "sum for variance"),
        ((2.25, 4, 4.44, 4), "ν raised by n − 1"),
    ],
)
def test_an_update_by_hand(answer, mistake):
    prior, data = NormalInverseGamma(0, 1, 1.5, 2), Sample(3, 3, 2)
    verdict = judges.update(prior, data, judges.four_parameters(answer))
    assert (verdict.status, verdict.mistake) == ("not yet" if mistake else "correct", mistake)


def test_a_worth_of_zero_is_refused_by_name():
    with pytest.raises(Unreadable) as refusal:
        judges.four_parameters((1, 0, 1, 1))
    assert "kappa = 0" in refusal.value.cause
