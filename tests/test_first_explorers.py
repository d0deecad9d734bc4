"""The explorers for Bayes' rule and for chips, against values worked by hand and by SciPy."""

import helpers as h
import numpy as np
import pytest
from pytest import approx
from scipy import stats

from conjugacy.views.explorers.roulette import beta_for


def layer(explorer, label):
    return next(layer for layer in explorer.frame.scene.layers if layer.label == label)


def test_the_areas_are_the_two_terms_of_the_denominator():
    explorer = h.explore_bayes_rule(0.01, 0.9, 0.05)
    blocks = layer(explorer, "true positives"), layer(explorer, "false positives")
    assert [np.trapezoid(block.y, block.x) for block in blocks] == approx([0.009, 0.0495])
    assert "90 / (90 + 495), or 15%" in repr(explorer)
    assert "495" not in repr(h.explore_bayes_rule(0.01, 0.9, 0.05, show="prior"))
    assert "Nobody" in repr(h.explore_bayes_rule(0.01, 0, 0))


@pytest.mark.parametrize(("count", "n", "k"), [(3, 2, 2), (11, 8, 0), (101, 10**9, 3 * 10**8)])
def test_hypotheses_are_weighed_by_their_likelihoods(count, n, k):
    dots = layer(h.explore_hypotheses(count, n, k), "posterior")
    likelihood = stats.binom.pmf(k, n, np.linspace(0, 1, count))
    assert dots.y == approx(likelihood / likelihood.sum())


def test_the_beta_has_the_moments_of_the_chips():
    rng = np.random.default_rng(0)
    for _ in range(30):
        chips = rng.integers(0, 9, 10)
        edges = np.linspace(*np.sort(rng.random(2)), 11)
        heap = stats.rv_histogram((chips, edges), density=False)
        assert stats.beta.stats(*beta_for(chips, edges).parameters) == approx(heap.stats())


def test_even_chips_are_flat_and_two_heaps_fit_poorly():
    flat = h.explore_roulette([2] * 10)
    assert flat.frame.code == "pz.Beta(1, 1)" and "poorly" not in repr(flat)
    assert layer(flat, "the Beta, in chips").y == approx(2)
    assert "poorly" in repr(h.explore_roulette([0, 3, 5, 2, 0, 0, 2, 5, 3, 0]))


@pytest.mark.parametrize("chips", [[1, 2], [-1] * 10, [0.5] * 10, [31] * 10, "many"])
def test_bad_chips_are_refused(chips):
    with pytest.raises((ValueError, TypeError), match="^chips.* must"):
        h.explore_roulette(chips)
