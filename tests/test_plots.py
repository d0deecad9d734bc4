"""What matplotlib is given to draw: true densities, in view, under the right labels."""

import itertools
import re

from bs4 import BeautifulSoup
import helpers as h
from matplotlib.figure import Figure
import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx

NAMES = ["<b>", "$x$", "R&D", r"$\nonsense{$", "_first", '"><i>']


def drawn(plot, *args, **options):
    ax = Figure().add_subplot()
    assert plot(*args, ax=ax, **options) is None
    return ax


def legend(ax):
    return [text.get_text() for text in (*ax.get_legend().get_texts(), ax.get_legend().get_title())]


def assert_update(ax, means):
    assert (
        [line.get_label() for line in ax.lines]
        == legend(ax)[:3]
        == ["prior", "scaled likelihood", "posterior"]
    )
    assert ax.get_xlabel() and ax.get_ylabel() == "density"
    for line, mean in zip(ax.lines, means, strict=True):
        x, y = line.get_data()
        assert np.trapezoid(y, x) == approx(1, abs=5e-3)
        assert (
            abs(np.trapezoid((x - mean) * y, x))
            < 0.02 * np.trapezoid((x - mean) ** 2 * y, x) ** 0.5
        )
    (left, right), body = ax.get_xlim(), x[y > y.max() / 20]
    assert left <= mean <= right and np.ptp(body) > 0.01 * (right - left)
    assert 0.1 < y.max() / ax.get_ylim()[1] <= 1


@pytest.mark.parametrize(
    "n, k",
    [(0, 0), (1e12, 999)]
    + [(n, n * share // 10) for n in (10, 1e6, 1e9, 1e12) for share in (0, 3, 10)],
)
def test_beta_binomial(n, k):
    assert_update(
        drawn(h.plot_beta_binomial, 2, 5, n, k), [2 / 7, (k + 1) / (n + 2), (2 + k) / (7 + n)]
    )


@pytest.mark.parametrize(
    "total, size", [(0, 1), (14, 9), (0, 1e12), (1e6, 1e6), (1e9, 3), (1e12, 1e12)]
)
def test_gamma_poisson(total, size):
    ax = drawn(h.plot_gamma_poisson, 2, 1, [total], exposure=[size])
    assert_update(ax, [2, (total + 1) / size, (2 + total) / (1 + size)])


@pytest.mark.parametrize("n", [1, 1e6, 1e12])
def test_normal_normal(n):
    assert_update(drawn(h.plot_normal_normal, 0, 1, 2, n, 3), [0, 3, 3 * n / (n + 4)])


def test_gamma_exponential():
    ax = drawn(h.plot_gamma_exponential, 3, 2, [1, 2], censored=[5])
    assert_update(ax, [3 / 2, 3 / 8, 5 / 10])


@pytest.mark.parametrize("span", [(0, 0.05), (0.3001, 0.3002), (0.2, 0.1), (-3, 40)])
def test_ticks_follow_new_limits(span):
    ax = drawn(h.plot_beta, 2, 38)
    ax.set(xlim=span, ylim=span)
    for axis in (ax.xaxis, ax.yaxis):
        ticks = axis.get_ticklocs()
        assert len(ticks) >= 2 and np.ptp(ticks) >= 0.45 * np.ptp(span)
        assert [float(label.get_text()) for label in axis.get_ticklabels()] == approx(ticks)
    ax.set_xticks([0.125])
    assert ax.get_xticklabels()[0].get_text() == "0.125"


def test_a_predicted_wait_is_a_density_whose_long_tail_is_cut():
    x, y = drawn(h.plot_prediction, h.predict_gamma_exponential(1, 2, [])).lines[0].get_data()
    assert y == approx(2 / (2 + x) ** 2) and x[0] == 0 and 0.9 < np.trapezoid(y, x) < 0.99


def test_no_data_and_missing_data_are_said():
    said = " ".join(legend(drawn(h.plot_gamma_poisson, 2, 1, [None])))
    assert "No data" in said and "1 missing value" in said


@pytest.mark.parametrize(
    "plot, a, b",
    [
        (h.plot_beta, 1.76, 0.44),
        (h.plot_beta, 0.5, 0.5),
        (h.plot_beta, 0.2, 0.2),
        (h.plot_gamma, 0.5, 1),
    ],
)
def test_unbounded_densities_are_capped_and_marked(plot, a, b):
    ax = drawn(plot, a, b)
    assert 1 < ax.get_ylim()[1] < 10 and "rises without bound" in legend(ax)[-1]
    assert len(ax.collections[0].get_offsets()) == (a < 1) + (b < 1)


@pytest.mark.parametrize("plot", [h.plot_beta, h.plot_gamma])
def test_extreme_parameters_draw(plot):
    for a, b in itertools.product([1e-12, 1, 1e12], repeat=2):
        ax = drawn(plot, a, b)
        assert np.isfinite(ax.lines[0].get_xydata()).all() and not re.search(
            "nan|inf", " ".join(legend(ax))
        )


def test_a_shaded_range_gives_its_probability():
    assert "97% from 0.2 to 0.6" in legend(drawn(h.plot_beta, 10, 15, between=(0.2, 0.6)))


def test_predictions_add_up():
    ax = drawn(h.plot_prediction, h.predict_beta_binomial(1, 1, 0, 0, trials=10))
    assert np.asarray(ax.collections[0].get_offsets()) == approx(
        np.column_stack([range(11), [1 / 11] * 11])
    )
    x, y = drawn(h.plot_prediction, h.predict_gamma_poisson(2, 1, [1e6])).lines[0].get_data()
    assert np.trapezoid(y, x) == approx(1, abs=1e-3)
    assert (
        drawn(h.plot_prediction, h.predict_beta_binomial(2, 3, 0, 0, trials=0)).get_ylim()[1] >= 1
    )


def test_a_new_figure_describes_itself():
    h.plot_beta_binomial(2, 2, 10, 3)
    figure = plt.gcf()
    plt.close(figure)
    assert tuple(figure.get_size_inches()) == (13, 3) and "posterior: Beta(5, 9)" in repr(figure)


def test_group_names_stay_text():
    fit = h.fit_gamma_poisson([0, 3, 9, 20, 41, 80], names=NAMES)
    ax = drawn(h.plot_shrinkage, fit)
    ax.figure.draw_without_rendering()
    assert [(t.get_text(), t.get_parse_math()) for t in ax.get_yticklabels()] == [
        (name, False) for name in NAMES
    ]
    assert all(name in repr(fit) for name in NAMES) and "$x$" not in fit._repr_html_()
    for html, tag in (
        (fit._repr_html_(), "th"),
        (h.explore_shrinkage(fit).children[-1].value, "text"),
    ):
        page = BeautifulSoup(html, "html.parser")
        assert set(NAMES) <= {cell.text for cell in page(tag)} and not page(["b", "i"])


def test_curve_labels_stay_text():
    ax = drawn(h.plot_prediction, dict.fromkeys(NAMES, h.predict_gamma_poisson(2, 1, [])))
    ax.figure.draw_without_rendering()
    assert [text.lstrip("\N{ZERO WIDTH SPACE}") for text in legend(ax)[:-1]] == NAMES


@pytest.mark.parametrize(
    ("earlier", "right", "top"),
    [
        (lambda ax: ax.plot([0, 90], [0, 2]), 90, 2),
        (lambda ax: ax.scatter([0, 90], [0, 2]), 90, 2),
        (lambda ax: ax.hist([89.5, 90], bins=1, density=True), 90, 2),
        (lambda ax: ax.axvline(90), 90, 0.04),  # it has no height, so it must not flatten the curve
        (lambda ax: ax.axhline(2), 65, 2),
    ],
)
def test_what_the_axes_already_hold_stays_in_view(earlier, right, top):
    ax = Figure().add_subplot()
    earlier(ax)
    h.plot_gamma(16, 0.4, ax=ax)
    assert right <= ax.get_xlim()[1] < 1.5 * right
    assert top <= ax.get_ylim()[1] < 1.5 * top
