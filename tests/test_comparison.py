"""The difference of two unknowns, against closed forms, exact sums and mpmath."""

import math
from xml.etree import ElementTree

import helpers as h
from matplotlib.figure import Figure
import mpmath
import numpy as np
import pytest
from scipy import special, stats

from conjugacy.maths.families import Beta, Gamma, Normal
from conjugacy.maths.heavy_tails import ScaledInverseChi, StudentT
from conjugacy.maths.pareto import Pareto

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def close(value, rel=1e-8):
    return pytest.approx(value, rel=rel, abs=0)


def exceeds_by_sum(a, b):
    """P(A > B) for two Betas is a finite sum, if A's first parameter is whole."""
    with mpmath.workdps(60):
        a_beta, b_alpha, b_beta = map(mpmath.mpf, (a.beta, b.alpha, b.beta))
        terms = (
            mpmath.beta(b_alpha + i, b_beta + a_beta) / (a_beta + i) / mpmath.beta(1 + i, a_beta)
            for i in range(a.alpha)
        )
        return float(sum(terms) / mpmath.beta(b_alpha, b_beta))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Beta(19, 9), Beta(14, 17)),
        (Beta(2, 3), Beta(1e12, 1e12)),
        (Beta(1, 1e12), Beta(3, 1e12)),
        (Beta(1, 300), Beta(300, 1)),
        (Beta(3, 0.001), Beta(2, 0.004)),
        (Beta(1, 1e-12), Beta(1e-12, 3e-12)),
        (Beta(5, 1e9), Beta(0.5, 0.5)),
    ],
    ids=str,
)
def test_two_betas(a, b):
    assert h.compare_posteriors(a, b).probability == close(exceeds_by_sum(a, b))


def test_random_betas_and_their_mirror_images():
    rng = np.random.default_rng(1)
    for _ in range(60):
        a_beta, b_alpha, b_beta = 10 ** rng.uniform(-4, 3, 3)
        a, b = Beta(int(rng.integers(1, 20)), a_beta), Beta(b_alpha, b_beta)
        right = exceeds_by_sum(a, b)
        mirrored = Beta(b.beta, b.alpha), Beta(a.beta, a.alpha)
        assert h.compare_posteriors(a, b).probability == close(right, 1e-7), (a, b)
        assert h.compare_posteriors(*mirrored).probability == close(right, 1e-7), (a, b)


def test_random_gammas_whose_share_of_their_sum_is_a_beta():
    rng = np.random.default_rng(2)
    for _ in range(200):
        shapes = 10 ** rng.uniform(-6, 5, 2)
        rate = 10 ** rng.uniform(-10, 10)
        a, b = Gamma(shapes[0], rate), Gamma(shapes[1], rate * 10 ** rng.uniform(-2, 2))
        right = special.betainc(b.shape, a.shape, b.rate / (a.rate + b.rate))
        found = h.compare_posteriors(a, b).probability
        assert found == pytest.approx(right, rel=1e-7, abs=1e-280), (a, b)


@pytest.mark.parametrize("family", [Beta, Gamma])
@pytest.mark.parametrize("gap", [1e6, 1e7, 3e7])
def test_counts_of_a_trillion_are_normal_far_into_the_tail(family, gap):
    a, b = family(1e12 - gap, 1e12), family(1e12, 1e12)
    z = (a.mean - b.mean) / math.hypot(a.sd, b.sd)
    assert h.compare_posteriors(a, b).probability == close(stats.norm.cdf(z), 1e-4)


def test_the_far_left_tail_of_a_large_gamma():
    shape = 4_000_000
    for x in shape - 2000 * np.array([3, 5, 20]):
        with mpmath.workdps(120):
            right = float(1 - mpmath.gammainc(shape, int(x), mpmath.inf, regularized=True))
        assert Gamma(shape, 1).cdf(x) == close(right, 1e-7)
        assert Gamma(shape, 1).sf(x) == close(1 - right, 1e-10)


@pytest.mark.parametrize("sd", [4, 1e-12])
def test_two_normals_differ_by_a_normal(sd):
    found = h.compare_posteriors(Normal(1, 3), Normal(-2, sd), mass=0.9).difference
    right = stats.norm(3, math.hypot(3, sd))
    x = np.array([-90, -1, 3, 20, 100])
    for function in ("pdf", "cdf", "sf"):
        assert getattr(found, function)(x) == close(getattr(right, function)(x))
    assert found.ppf([1e-30, 0.3, 0.999]) == close(right.ppf([1e-30, 0.3, 0.999]))
    assert (found.mean, found.median, found.sd) == close((3, 3, right.std()))
    assert found.interval == close(right.interval(0.9))
    assert (*found.hdi[0], found.mode) == close((*right.interval(0.9), 3), 1e-3)


def test_two_cauchy_curves_differ_by_a_cauchy():
    found = h.compare_posteriors(StudentT(1, 5, 2), StudentT(1, 1, 0.001))
    right = stats.cauchy(4, 2.001)
    assert found.probability == close(right.sf(0))
    assert found.difference.sf(1e9) == close(right.sf(1e9), 1e-6)
    assert found.difference.interval == close(right.interval(0.95))
    assert found.difference.hdi[0] == close(right.interval(0.95), 1e-3)
    assert "undefined" in repr(found)


def test_two_spreads_compare_by_the_f_distribution():
    found = h.compare_posteriors(ScaledInverseChi(3, 2), ScaledInverseChi(40, 1.5))
    assert found.probability == close(stats.f.cdf((2 / 1.5) ** 2, 3, 40))


def test_two_limits_with_one_minimum():
    assert h.compare_posteriors(Pareto(3, 2), Pareto(5, 2)).probability == close(5 / 8)


def test_a_mixture_with_a_spike():
    mixture = h.summarize_beta_mixture([0.5, 0.5], [(5e8, 5e8), (1, 1)], n=0, k=0)
    assert h.compare_posteriors(mixture, Beta(2, 1)).probability == close((1 / 4 + 1 / 3) / 2)


@pytest.mark.parametrize("sd", [0.1, 0.003, 1e-4])
def test_a_grid_with_two_narrow_peaks(sd):
    def log_likelihood(theta):
        return -0.5 * ((np.abs(theta) - 3) / sd) ** 2

    ax = Figure().add_subplot()
    peaks = h.update_on_grid(stats.uniform(-10, 20), log_likelihood=log_likelihood, ax=ax)
    right = stats.norm(1, math.hypot(10, sd)).cdf([-3, 3]).mean()
    assert h.compare_posteriors(peaks, Normal(1, 10)).probability == close(right, 1e-6)
    assert h.compare_posteriors(peaks, peaks).probability == close(0.5, 1e-6)


def test_other_families_go_by_way_of_the_grid():
    found = h.compare_posteriors(stats.lognorm(3, scale=math.e), stats.lognorm(4))
    assert found.probability == close(stats.norm.cdf(1 / 5), 1e-5)


def test_two_exponentials_differ_by_a_lopsided_laplace():
    found = h.compare_posteriors(Gamma(1, 1), Gamma(1, 4)).difference
    assert found.sf([0, 2, 500]) == close(0.8 * np.exp([0, -2, -500]))
    assert found.cdf(-3) == close(0.2 * math.exp(-12))
    assert found.hdi[0] == close((-math.log(20) / 4, math.log(20)), 1e-5)
    assert found.mode == 0


def test_two_flat_priors_differ_by_a_triangle():
    found = h.compare_posteriors(Beta(1, 1), Beta(1, 1)).difference
    assert found.pdf([-2, -1, -0.25, 0, 0.5, 1]) == pytest.approx([0, 0, 0.75, 1, 0.5, 0])
    assert found.cdf([-1, -0.5, 0.5, 1]) == pytest.approx([0, 0.125, 0.875, 1])
    assert found.ppf([0, 0.125, 1]) == pytest.approx([-1, -0.5, 1])


@pytest.mark.parametrize("d", [-0.9, -1e-6, 0.3])
def test_poles_at_both_ends_and_two_families(d):
    def integrand(angle):  # Beta(½, ½) is the squared sine of a uniform angle
        x = mpmath.sin(angle) ** 2
        return mpmath.gammainc(0.3, 0, 2 * max(x - d, 0), regularized=True)

    start = mpmath.asin(mpmath.sqrt(max(d, 0)))
    right = mpmath.quad(integrand, [start, start + 0.001, mpmath.pi / 2]) * 2 / mpmath.pi
    assert h.compare_posteriors(Beta(0.5, 0.5), Gamma(0.3, 2)).difference.sf(d) == close(right)


def test_the_densest_region_of_a_u_has_two_pieces():
    found = h.compare_posteriors(Beta(0.5, 0.5), Beta(5e5, 5e5), mass=0.5).difference
    (_, left), (right, _) = found.hdi
    assert (left, right) == close((-(0.125**0.5), 0.125**0.5), 1e-3)
    assert found.mode is None


def two_hills(left, right):
    """Two normal curves with the sd 0.05, of equal weight, on a grid."""

    def log_likelihood(x):
        return -200 * np.minimum((x - left) ** 2, (x - right) ** 2)

    axes = Figure().subplots()
    return h.update_on_grid(stats.uniform(-9, 18), log_likelihood=log_likelihood, ax=axes)


@pytest.mark.parametrize(
    ("other", "centres", "sd"),
    [
        (lambda: Normal(0, 0.01), [-2, 2], math.hypot(0.05, 0.01)),
        (lambda: two_hills(0, 1), [-3, -2, 1, 2], math.hypot(0.05, 0.05)),
    ],
)
def test_the_densest_region_where_a_grid_has_peaks_far_apart(other, centres, sd):
    found = h.compare_posteriors(two_hills(-2, 2), other()).difference
    right = np.add.outer(centres, stats.norm(0, sd).interval(0.95))
    assert np.array(found.hdi) == pytest.approx(right, abs=1e-3)


@pytest.mark.parametrize(("weights", "mode"), [([0.7, 0.3], -0.3), ([0.3, 0.7], 0.3)])
def test_the_mode_is_the_higher_of_two_peaks(weights, mode):
    mixture = h.summarize_beta_mixture(weights, [(201, 801), (801, 201)], n=0, k=0)
    assert h.compare_posteriors(mixture, Normal(0.5, 1e-4)).difference.mode == close(mode, 1e-4)


def test_a_flat_top_has_no_mode_and_a_central_region():
    found = h.compare_posteriors(Beta(1, 1), Beta(1e9, 1e9)).difference
    assert found.mode is None
    assert found.hdi == (close((-0.475, 0.475), 1e-3),)


def test_draws_follow_the_difference():
    found = h.compare_posteriors(Beta(2, 9), Gamma(3, 5)).difference
    assert stats.kstest(found.rvs(300, rng=1), found.cdf).pvalue > 0.01


def test_it_takes_what_students_have():
    import preliz as pz

    summary = h.summarize_beta_binomial(1, 1, n=10, k=7)
    for given in (summary, summary.posterior, stats.beta(8, 4), pz.Beta(8, 4)):
        assert h.compare_posteriors(given, summary.prior).probability == close(8 / 12)
    rates = h.compare_posteriors(pz.Gamma(1, 2), stats.gamma(1, scale=1 / 6))
    assert rates.probability == close(0.75)


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        ((3, 5), TypeError, "b must be the distribution of one unknown"),
        (h.compare_posteriors(Beta(1, 1), Beta(1, 1)).difference, ValueError, "compared again"),
        (StudentT(0.001, 0, 1), ValueError, "too vague to compare"),
        (stats.poisson(3), ValueError, "b is discrete"),
        (stats.gamma(2, 3), ValueError, "b is shifted sideways"),
        (stats.beta(-1, 3), ValueError, "alpha must be a positive"),
    ],
)
def test_what_it_cannot_take_is_named(given, error, words):
    with pytest.raises(error, match=words):
        h.compare_posteriors(Beta(1, 1), given)


def test_the_table_keeps_names_as_text_and_claims_no_certainty():
    table = h.compare_posteriors(Normal(10, 0.6), Normal(0, 0.8), names=("<b>", "<b>"))
    assert "P(<b> > <b>) = 1 − 7.620e-24" in repr(table) and "8.04 to 11.96" in repr(table)
    assert "<b>" not in table._repr_html_()


def test_the_shaded_area_is_the_probability():
    ax = Figure().add_subplot()
    h.plot_comparison(Beta(5, 4), Beta(3, 9), ax=ax)
    x, y = ax.patches[0].get_xy().T
    assert np.trapezoid(y, x) == close(exceeds_by_sum(Beta(5, 4), Beta(3, 9)), 1e-3)


@pytest.mark.parametrize("data", [(40, 26, 40, 20), (4, 3, 10**6, 600_000), (30, 0, 300, 1)])
def test_the_explorer_draws_and_tells_the_exact_difference(data):
    n_a, k_a, n_b, k_b = data
    a, b = Beta(1 + k_a, 1 + n_a - k_a), Beta(1 + k_b, 1 + n_b - k_b)
    exact = h.compare_posteriors(a, b).difference
    explorer = h.explore_comparison(1, 1, *data)
    line = explorer.frame.beside.layers[0]
    assert np.abs(line.y - exact.pdf(line.x)).max() < 0.03 * line.y.max()
    lower, _, upper = explorer.frame.words[-1].rstrip(".").split()[-3:]
    assert (float(lower), float(upper)) == pytest.approx(exact.interval, abs=0.05 * exact.sd)
    assert f"P(A > B): {exceeds_by_sum(a, b):.0%}" in repr(explorer)


def test_a_move_changes_both_pictures():
    explorer = h.explore_comparison()

    def pictures():
        page = ElementTree.fromstring(f"<div>{explorer.children[-1].value}</div>")
        return map(ElementTree.tostring, page.find("div[@class='conjugacy-pair']"))

    before = set(pictures())
    explorer.dials["k_a"].slider.value = 20
    assert len(before | set(pictures())) == 4
    assert "P(A > B): 50%" in repr(explorer)
