"""Exercises 8 and 9, answered by the routes that students take."""

import numpy as np
import pytest
from scipy import stats

from conjugacy.course.sources import facts
from conjugacy.maths.families import Beta, Normal
from conjugacy.tutor.questions import q08_prediction_and_evidence as q08
from conjugacy.tutor.questions import q09_normal_normal as q09

from .conftest import ROOT

LAMPS = q08.Lamps(facts(ROOT / "solutions" / "08_prediction_and_evidence.md"))
ICE = q09.Ice(facts(ROOT / "solutions" / "09_normal_normal.md"))
BEST_PRIOR = Normal(ICE.best_guess, ICE.guess_margin / stats.norm.ppf(0.975))


def passes(verdict):
    return verdict.status == "correct"


def test_the_intervals_of_preliz():
    import preliz as pz

    posterior = LAMPS.after_test(Beta(1, 9))
    theirs = pz.Beta(*posterior.parameters)
    twice = pz.Beta(*LAMPS.after_test(posterior).parameters)
    central, shortest = theirs.eti(0.95, fmt="none"), theirs.hdi(0.95, fmt="none")

    def verdict(*intervals):
        return q08.two_intervals(LAMPS, posterior, *map(np.array, intervals))

    assert passes(verdict(central, shortest))
    assert verdict(theirs.eti(0.95), shortest).mistake == "two decimals"
    assert verdict(central, theirs.hdi(0.95)).mistake == "two decimals"
    assert verdict(theirs.eti(), shortest).mistake == "default mass"
    assert verdict(twice.eti(0.95, fmt="none"), shortest).mistake == "updated twice"


def test_running_short_against_scipy():
    expected = stats.betabinom.sf(LAMPS.spares, LAMPS.lamps_ordered, 2, 38)
    assert LAMPS.more_faulty_than(LAMPS.spares, Beta(2, 38)) == pytest.approx(expected)


def test_no_prior_passes_while_a_nearer_one_fails():
    rng = np.random.default_rng(9)
    shifts, stretches = rng.uniform(-0.4, 0.4, (2, 400))
    distances = np.hypot(shifts / q09.MEAN_SLACK, stretches / q09.SD_SLACK)
    means = BEST_PRIOR.mean + shifts * BEST_PRIOR.sd
    sds = (1 + stretches) * BEST_PRIOR.sd
    good = np.array([passes(q09.warden(ICE, prior)) for prior in map(Normal, means, sds)])
    assert distances[good].max() < distances[~good].min()


def test_no_sd_passes_beyond_the_one_for_nine_times_in_ten():
    def verdict(sd):
        return q09.warden(ICE, Normal(ICE.best_guess, sd))

    for_ninety = ICE.guess_margin / stats.norm.ppf(0.95)
    assert passes(verdict(ICE.guess_margin / 2))
    assert verdict(for_ninety).mistake == "90% for 95%"
    assert not any(passes(verdict(sd)) for sd in np.linspace(for_ninety, 2 * for_ninety, 50))


def test_the_single_readings_lead_to_the_posterior_that_their_mean_gives():
    grid = np.linspace(0, 30, 3001)
    each_reading = stats.norm.pdf(np.c_[ICE.readings], grid, ICE.gauge_sd)
    weights = stats.norm.pdf(grid, *BEST_PRIOR.parameters) * each_reading.prod(axis=0)
    mean = np.average(grid, weights=weights)
    var = np.average((grid - mean) ** 2, weights=weights)
    assert passes(q09.update(ICE, BEST_PRIOR, Normal(mean, var**0.5)))

    page = (ROOT / "exercises" / "09_normal_normal.ipynb").read_text("utf-8")
    assert page.index("as one reading") < page.index("Show that the posterior is normal")


def test_the_variance_in_another_form():
    over_one_denominator = (q09.SD * q09.ERROR) ** 2 / (q09.ERROR**2 + q09.N * q09.SD**2)
    assert passes(q09.posterior_variance(over_one_denominator))
    assert q09.prior_weight(over_one_denominator).mistake == "variance for weight"


def test_thick_enough_from_rounded_steps_and_a_printed_table():
    posterior = ICE.posterior(BEST_PRIOR, ICE.gauge_sd)

    def passes_with(probability):
        return passes(q09.thick_enough(ICE, BEST_PRIOR, posterior, probability))

    for mean, sd in [posterior.parameters, (round(posterior.mean, 1), round(posterior.sd, 2))]:
        z = round((ICE.safe_thickness - mean) / sd, 2)
        assert passes_with(round(stats.norm.sf(z), 4))
    assert not passes_with(posterior.sf(ICE.safe_thickness) + 0.025)
