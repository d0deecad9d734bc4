"""The Dirichlet-multinomial pair against SciPy, mpmath and simulation, and its pictures."""

import itertools

from bs4 import BeautifulSoup
import helpers as h
from matplotlib.figure import Figure
from matplotlib.path import Path
import mpmath
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import integrate, stats

from .test_explorers import assert_sound, dials, picture

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
ALPHAS, COUNTS = [2, 1.5, 1], [7, 4, 0]


def drawn(*args, **options):
    ax = Figure().add_subplot()
    h.plot_dirichlet_multinomial(*args, ax=ax, **options)
    ax.figure.draw_without_rendering()
    return ax


def test_the_posterior_agrees_with_quadrature():
    def area(first_below):
        def prior_times_likelihood(y, x):
            shares = np.array([x, y, 1 - x - y])
            return np.prod(shares ** (np.array(ALPHAS) - 1)) * np.prod(shares**COUNTS)

        ranges = 0, first_below, 0, lambda x: 1 - x
        return integrate.dblquad(prior_times_likelihood, *ranges, epsabs=1e-14)[0]

    summary = h.summarize_dirichlet_multinomial(ALPHAS, COUNTS, mass=0.8)
    assert summary.posterior.parameters == (9, 5.5, 1)
    assert summary.data_weight == approx(11 / 15.5)
    assert area(summary.posterior.marginals[0].interval[0]) / area(1) == approx(0.1)


def test_a_marginal_keeps_the_small_alphas_beside_a_huge_one():
    marginals = h.summarize_dirichlet_multinomial([1, 1e-6, 1e-6], [1e12, 0, 0]).posterior.marginals
    assert marginals[0].parameters == (1e12 + 1, 2e-6)


def test_draws_have_the_covariance_of_a_dirichlet():
    draws = h.summarize_dirichlet_multinomial(ALPHAS, COUNTS).posterior.rvs(100_000, rng=1)
    assert np.cov(draws.T) == approx(stats.dirichlet([9, 5.5, 1]).cov(), abs=2e-4)


def test_the_prediction_agrees_with_scipy():
    ours = h.predict_dirichlet_multinomial(ALPHAS, COUNTS, trials=6)
    theirs = stats.dirichlet_multinomial([9, 5.5, 1], 6)
    outcomes = [counts for counts in itertools.product(range(7), repeat=3) if sum(counts) == 6]
    assert ours.pmf(outcomes) == approx(theirs.pmf(outcomes))
    assert ours.pmf([1, 1, 1]) == 0
    assert ours.cov() == approx(theirs.cov())
    assert [count.var() for count in ours.marginals] == approx(theirs.var())
    assert ours.rvs(50_000, random_state=1).var(axis=0) == approx(theirs.var(), rel=0.05)


def test_the_prediction_keeps_its_digits_at_huge_counts():
    counts, future = [10**11, 3 * 10**11, 6 * 10**11], [2, 3, 5]
    with mpmath.workdps(40):
        exact = mpmath.factorial(10) / mpmath.rf(10**12 + 3, 10)
        for seen, more in zip(counts, future, strict=True):
            exact *= mpmath.rf(seen + 1, more) / mpmath.factorial(more)
    prediction = h.predict_dirichlet_multinomial([1, 1, 1], counts, trials=10)
    assert prediction.pmf(future) == approx(float(exact), rel=1e-8)


@pytest.mark.parametrize(
    "alphas",
    [(1, 1, 1), (9, 5.5, 2), (0.5, 0.5, 0.5), (0.3, 40, 2), (5, 200, 0.4), (1e11, 3e11, 6e11)],
)
def test_the_drawn_rings_hold_their_mass(alphas):
    ax = drawn(alphas, [0, 0, 0])
    shares = np.random.default_rng(1).dirichlet(alphas, 100_000)
    corners = np.array([[0, 0], [1, 0], [0.5, 3**0.5 / 2]])
    (inner,) = (i for i, line in enumerate(ax.lines) if line.get_label() == "posterior")
    for line, mass in zip(ax.lines[inner:], [0.5, 0.95], strict=False):
        inside = Path(line.get_xydata()).contains_points(shares @ corners)
        assert inside.mean() == approx(mass, abs=0.005)


def test_a_tiny_posterior_is_magnified_and_its_corners_say_where():
    ax = drawn([1, 1, 1], [1e11, 3e11, 6e11], names=["a", "b", "c"])
    texts = [text.get_text() for text in ax.texts]
    assert texts[:3] == ["a 100%", "b 100%", "c 100%"]
    assert [float(text[2:-1]) for text in texts[3:]] == approx([10, 30, 60], abs=1e-3)
    assert np.ptp(ax.lines[-1].get_xdata()) > 0.3


def test_extreme_priors_and_counts_draw():
    for alphas in itertools.product([1e-12, 1, 1e12], repeat=3):
        explorer = h.explore_dirichlet_multinomial(alphas, [0, 0, 0])
        assert_sound(explorer)
        dials(explorer)["count_2"].box.value = "1e12"
        assert_sound(explorer)


def test_other_numbers_of_categories_are_drawn_as_marginals():
    ax = drawn([1, 1, 1, 1], [5, 0, 9, 2])
    ends = ax.lines[-1].get_xdata().reshape(4, 3)[:, :2]
    assert ends[2] == approx(stats.beta(10, 10).interval(0.95))


@pytest.mark.parametrize("categories", [3, 4])
def test_names_stay_text(categories):
    names = ["<b>", r"$\bad{$", "R&D", '"><i>'][:categories]
    arguments = [1] * categories, [2] * categories
    table = h.summarize_dirichlet_multinomial(*arguments, names=names)._repr_html_()
    for html in (table, picture(h.explore_dirichlet_multinomial(*arguments, names=names))):
        page = BeautifulSoup(html, "html.parser")
        assert all(name in page.text for name in names)
        assert not page(["b", "i"])
    drawn(*arguments, names=names)  # matplotlib would raise if it took the dollars for maths


def test_a_slider_moves_the_posterior_and_stages_hide_it():
    explorer = h.explore_dirichlet_multinomial([1, 1, 1], [2, 3, 4])
    before = explorer.frame.scene.layers[-1].x
    dials(explorer)["count_2"].slider.value = 30
    assert explorer.frame.scene.layers[-1].x > before
    assert explorer.frame.code == "pz.Dirichlet([3, 31, 5])"
    assert "osterior" not in picture(h.explore_dirichlet_multinomial(show="data"))


@pytest.mark.parametrize(
    ("alphas", "counts", "names", "cause"),
    [
        ([1], [1], None, "number of alphas"),
        ([1, 0], [1, 1], None, r"alphas\[1\]"),
        ([1, 1, 1], [1, 1], None, "one count for each of the 3"),
        ([1, 1], [1, None], None, r"counts\[1\]"),
        ([1, 1], [0.4, 0.6], None, r"counts\[0\]"),
        ([1, 1], [1, 1], "ab", "names must be a list"),
        ([1, 1], [1, 1], ["a", "a"], "a different name"),
    ],
)
def test_bad_input_names_its_cause(alphas, counts, names, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        h.summarize_dirichlet_multinomial(alphas, counts, names=names)


def test_series_are_paired_by_label_and_give_the_names():
    alphas = pd.Series({"tea": 1, "coffee": 2, "water": 3})
    counts = pd.Series(["water"] * 5 + ["tea"] * 3 + ["coffee"]).value_counts()
    summary = h.summarize_dirichlet_multinomial(alphas, counts)
    assert dict(zip(summary.names, summary.posterior.parameters, strict=True)) == {
        "tea": 4,
        "coffee": 3,
        "water": 8,
    }
    with pytest.raises(ValueError, match="different orders"):
        h.summarize_dirichlet_multinomial([1, 2, 3], counts, names=["tea", "coffee", "water"])


def test_two_shares_of_one_dirichlet_are_not_compared_as_independent():
    first, second = (h.summarize_dirichlet_multinomial([1, 1, 1], [9, 5, 2]) for _ in range(2))
    with pytest.raises(ValueError, match="not independent"):
        h.compare_posteriors(*first.posterior.marginals[:2])
    two_polls = h.compare_posteriors(first.posterior.marginals[0], second.posterior.marginals[0])
    assert two_polls.probability == pytest.approx(0.5)


def test_labelled_counts_are_paired_with_the_categories_by_label():
    seen = pd.Series({"tea": 7, "coffee": 4, "water": 0})
    future = h.predict_dirichlet_multinomial(ALPHAS, seen, trials=3)
    right = stats.dirichlet_multinomial.pmf([2, 1, 0], [9, 5.5, 1], 3)
    shuffled = pd.Series({"water": 0, "tea": 2, "coffee": 1})
    assert future.pmf(shuffled) == approx(right)
    assert future.pmf(pd.DataFrame([shuffled, shuffled])) == approx([right, right])
    assert future.pmf(pd.Series([2, 1, 0])) == approx(right)
    with pytest.raises(ValueError, match="each of the labels"):
        future.pmf(shuffled.rename({"water": "milk"}))
