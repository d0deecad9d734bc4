"""What a fit says of its evidence, how its rows are paired and named, and how it is shown."""

import itertools
import math
import re

import helpers as h
import nbformat
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from conjugacy.views.names import WIDTH, shortened

from .conftest import ROOT

LOANS, LATE = [2, 4, 6, 15, 40, 60, 120, 200], [2, 0, 4, 3, 20, 9, 42, 44]


def proportions(rng, sizes, truth):
    return h.fit_beta_binomial(sizes, rng.binomial(sizes, truth))


def rates(rng, sizes, truth):
    return h.fit_gamma_poisson(rng.poisson(np.multiply(sizes, truth)), exposure=sizes)


@pytest.mark.parametrize("simulate", [proportions, rates])
@pytest.mark.parametrize(
    "sizes, truth",
    [(LOANS, 0.3), ([5000, 2, 3, 4, 5], 0.03), ([3] * 400, 0.01), ([2] * 150, 0.5)],
    ids=["lecture", "one giant", "rare", "pairs"],
)
def test_groups_that_are_alike_seldom_differ(simulate, sizes, truth):
    rng = np.random.default_rng(1)
    assert sum(simulate(rng, sizes, truth).differ for _ in range(150)) <= 14


@pytest.mark.parametrize("simulate", [proportions, rates])
@pytest.mark.parametrize(
    "sizes, worth", [(LOANS, 2), ([3000] * 4 + [5] * 20, 30), ([20] * 200, 15)]
)
def test_a_real_spread_is_found(simulate, sizes, worth):
    rng = np.random.default_rng(2)
    truths = rng.beta(0.3 * worth, 0.7 * worth, (30, len(sizes)))
    assert sum(simulate(rng, sizes, truth).differ for truth in truths) >= 25


def test_two_equal_groups_agree_with_the_exact_tests():
    fisher = stats.fisher_exact([[6, 14], [12, 8]]).pvalue
    assert h.fit_beta_binomial([20, 20], [6, 12]).fitted.p_value == approx(fisher, abs=0.015)
    binomial = stats.binomtest(5, 18).pvalue
    assert h.fit_gamma_poisson([5, 13]).fitted.p_value == approx(binomial, abs=0.015)


def test_the_evidence_does_not_depend_on_the_order_or_the_unit():
    groups = [(3, 1), (9, 4), (2, 4), (12, 2.5)]
    found = set()
    for order, unit in itertools.product(itertools.permutations(groups), (1, 1024)):
        counts, exposure = np.transpose(order)
        found.add(h.fit_gamma_poisson(counts, exposure=unit * exposure).fitted.p_value)
    assert len(found) == 1


@pytest.mark.parametrize(
    "counts, differ, words",
    [
        ([0, 2, 5, 2, 1, 0, 1, 1, 2], False, "is weak"),
        ([5, 16], True, "is moderate"),
        ([1, 3, 4, 6, 9, 30], True, "is strong"),
        ([1e11, 1.0001e11], True, "is strong"),
        ([3, 3, 4], False, "pooled"),
    ],
)
def test_the_table_says_how_strong_the_evidence_is(counts, differ, words):
    fit = h.fit_gamma_poisson(counts)
    assert fit.differ is differ and words in repr(fit)


def test_billions_of_trials():
    assert h.fit_beta_binomial([1e11, 1e11], [3e10, 3.0001e10]).differ
    assert not h.fit_beta_binomial([1e11, 1e11], [3e10, 3.00003e10]).differ


@pytest.mark.parametrize(
    "kind", [list, np.array, pd.Series, lambda x: pd.Series(x, dtype="boolean")]
)
def test_a_log_is_added_up_by_its_labels(kind):
    clicked = kind([True] * 45 + [False] * 50 + [True] * 5)
    fit = h.fit_beta_binomial(1, clicked, by=["B"] * 50 + ["A"] * 50)
    assert fit.differ and fit.names == ["B", "A"]
    assert fit.estimates == approx(h.fit_beta_binomial([50, 50], [45, 5]).estimates)


def test_counts_are_added_up_without_the_missing_ones():
    fit = h.fit_gamma_poisson([1, 9, None, 4, None], exposure=[1, 2, 3, 4, 5], by=[7, 8, 7, 7, 9])
    table = fit.to_frame()[["count", "exposure"]]
    assert table.T.to_dict("list") == {7: [5, 5], 8: [9, 2], 9: [0, 0]}
    assert "2 missing values left out" in repr(fit)


@pytest.mark.parametrize("blank", [None, math.nan, pd.NA, " "])
def test_a_row_with_no_label_is_refused(blank):
    with pytest.raises(ValueError, match=r"by\[1\] must name a group"):
        h.fit_gamma_poisson([1, 2, 3], by=["a", blank, "b"])


N = pd.Series({"c": 50, "a": 20, "b": 10})
K = pd.Series({"a": 19, "b": 1, "c": 10})


@pytest.mark.parametrize("names", [None, K.index, list(N.index)])
def test_series_are_paired_by_label(names):
    table = h.fit_beta_binomial(N, K, names=names).to_frame()
    assert table.k.to_dict() == K.to_dict() and table.n.to_dict() == N.to_dict()


def test_every_helper_pairs_by_label():
    by_position = h.predict_gamma_poisson(1, 1, K.mask(K == 1).tolist(), exposure=[20, 10, 50])
    by_label = h.predict_gamma_poisson(1, 1, K.mask(K == 1), exposure=N)
    assert by_label.mean() == by_position.mean() == approx(30 / 71)
    waits = h.summarize_gamma_exponential(1, 1, K.mask(K == 19), censored=N == 20)
    assert waits.posterior.parameters == (3, 12)
    sides = pd.Series({"b": "left", "a": "right", "c": "left"})
    assert h.fit_beta_binomial(N, K, by=sides).to_frame().k.to_dict() == {"left": 11, "right": 19}
    assert h.fit_beta_binomial(N, K, names=sides).names == ["left", "right", "left"]


def test_row_numbers_pair_but_do_not_name():
    table = pd.DataFrame({"n": [50, 20, 10], "k": [10, 19, 1]})
    fit = h.fit_beta_binomial(table.n, table.k.sort_values())
    assert fit.names is None and fit.to_frame().k.tolist() == [10, 19, 1]
    twice = pd.concat([table, table])
    assert h.fit_beta_binomial(twice.n, twice.k).to_frame().k.tolist() == [10, 19, 1] * 2


@pytest.mark.parametrize(
    "k, more, words",
    [
        (K.rename({"a": "z"}), {}, "only n has ['a']"),
        (K[:2], {}, "only n has ['c']"),
        (K.reset_index(drop=True), {}, ".to_numpy()"),
        (K.rename({"a": "b"}), {}, "'b' more than once"),
        (K, {"names": ["x", "y", "z"]}, "the order of names is not clear"),
        ([19, 1, 10], {"names": ["a", "b", "c"]}, "the order of k is not clear"),
        (K, {"by": ["x", "y", "x"]}, "the order of by is not clear"),
        (K, {"by": K, "names": K}, "not both"),
        (K * 2, {}, "k of 'a' must be at most"),
    ],
)
def test_doubtful_pairings_are_refused(k, more, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        h.fit_beta_binomial(N, k, **more)


def test_the_frame_has_every_group_with_its_interval():
    names, k = list("abcdefghijklmnopqrstuvwxyz"), np.arange(26)
    fit = h.fit_beta_binomial(30, k, names=names)
    (alpha, beta), table = fit.parameters, fit.to_frame()
    posteriors = stats.beta(alpha + k, beta + 30 - k)
    assert list(table.index) == names and ".to_frame()" in repr(fit)
    assert table.estimate.to_numpy() == approx(posteriors.mean())
    assert approx(np.array(posteriors.interval(0.95))) == table[["lower", "upper"]].to_numpy().T


@pytest.mark.parametrize(
    "pattern",
    [
        "Department of Mathematics and Statistics, {} campus, {} term of the academic year",
        "{}: a very long description that is the same for all of them, {}",
        "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa{}{}bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb",
    ],
)
def test_long_names_stay_distinct(pattern):
    parts = list(itertools.product(["North", "South"], ["first", "second"]))
    labels = shortened([pattern.format(*two) for two in parts])
    assert len(set(labels)) == 4 and max(map(len, labels)) <= WIDTH + 4
    if " " in pattern:
        assert all(a in label and b in label for (a, b), label in zip(parts, labels, strict=True))


def test_all_pooled_is_the_pooled_value():
    explorer = h.explore_shrinkage(h.fit_beta_binomial(LOANS, LATE))
    explorer._menu.value = "all pooled"
    assert explorer.frame.scene.layers[-1].x == approx(sum(LATE) / sum(LOANS), abs=1e-3)


def test_a_far_mean_stays_in_the_picture():
    explorer = h.explore_shrinkage(h.fit_gamma_poisson([5, 70, 0], exposure=[1, 20, 1]))
    explorer.dials["mean"].box.value = "25"
    scene = explorer.frame.scene
    assert scene.layers[0].x == approx(25) and scene.x_range[1] > 25


@pytest.mark.parametrize(
    "row, spoiled", [("Harbour,26,19,305,58", "Harbour,0,19,305,58"), (",305,58", ",30,58")]
)
@pytest.mark.parametrize("reader, called", [("read_names", "Harbour"), ("read_rows", "row 5")])
def test_the_own_data_notebook_names_a_bad_row(tmp_path, monkeypatch, row, spoiled, reader, called):
    table = (ROOT / "notebooks/bike_stations.csv").read_text("utf-8")
    (tmp_path / "bike_stations.csv").write_text(table.replace(row, spoiled), "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("conjugacy.views.figures.draw", lambda *_: None)
    cells = nbformat.read(ROOT / "notebooks/05_your_own_data.ipynb", 4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    with pytest.raises(ValueError, match=f"of '{called}' must be"):
        exec(code.replace("read_names(path", f"{reader}(path"), {})


@pytest.mark.parametrize("names", [None, ["x", "y", "z"]])
def test_labels_of_two_levels(names):
    index = pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)])
    fit = h.fit_gamma_poisson(pd.Series([1, 9, 30], index), names=names)
    assert list(fit.to_frame().index) == (names or list(index))
