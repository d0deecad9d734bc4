"""Every control of every explorer, worked through its widgets."""

import asyncio
import base64
import itertools
import math
import re
from xml.etree import ElementTree

import helpers as h
import ipywidgets as widgets
import numpy as np
import pytest
from scipy import stats

from conjugacy.views import svg

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")

PUBLIC = [name for name in dir(h) if name.startswith("explore_")]
EXPLORERS = {name: getattr(h, name) for name in PUBLIC} | {
    "between": lambda: h.explore_gamma(between=(5, float("inf"))),
    "exposure": lambda: h.explore_gamma_poisson(1, 1e5, [12, None], exposure=[1e6, 1]),
    "no waits": lambda: h.explore_gamma_exponential(times=[]),
    "no counts": lambda: h.explore_gamma_poisson(counts=[]),
    "precise": lambda: h.explore_normal_normal(299_792_458, 0.03, 0.04, 1, 299_792_458.1),
    "rare rates": lambda: h.explore_shrinkage(
        h.fit_gamma_poisson([0, 9, 40], exposure=[1e6, 2e6, 1e6])
    ),
    "far apart": lambda: h.explore_shrinkage(h.fit_gamma_poisson([0, 1e11])),
    "huge groups": lambda: h.explore_shrinkage(h.fit_beta_binomial([1e12, 1e12], [0, 0])),
    "all zeros": lambda: h.explore_shrinkage(h.fit_gamma_poisson([0, 0, 0])),
    "all successes": lambda: h.explore_shrinkage(h.fit_beta_binomial([5, 9], [5, 9])),
    "all or nothing": lambda: h.explore_shrinkage(h.fit_beta_binomial([5, 9], [5, 0])),
}
each = pytest.mark.parametrize("name", EXPLORERS)


def parts(widget, kind):
    inner = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget, *inner] if isinstance(widget, kind) else inner


def dials(explorer):
    return explorer.dials


def click(explorer, label):
    (button,) = (b for b in parts(explorer, widgets.Button) if b.description == label)
    for callback in button._click_handlers.callbacks:  # `click()` would swallow an exception
        callback(button)


def push(dial, part, end):
    if part == "box":
        dial.box.value = repr(float(dial.limits[("min", "max").index(end)]))
    else:
        value = getattr(dial.slider, end)
        dial.slider.value = 10**value if dial.control.kind == "log" else value


def message(explorer):
    return explorer.children[1].value


def picture(explorer):
    return explorer.children[-1].value


def assert_sound(explorer):
    html, values = picture(explorer), explorer.values
    assert not re.search(r"nan|(?<!to )inf", html), values
    assert values.get("k", 0) <= values.get("n", 0)
    for name, dial in dials(explorer).items():
        assert math.isclose(float(dial.box.value), values[name], rel_tol=1e-14), values


@each
@pytest.mark.parametrize("part", ["slider", "box"])
def test_every_control_changes_the_picture(name, part):
    explorer = EXPLORERS[name]()
    for control, dial in dials(explorer).items():
        pictures = set()
        for end in ("min", "max"):
            push(dial, part, end)
            pictures.add(picture(explorer))
        assert len(pictures) == 2, control
        click(explorer, "Reset")


@each
def test_every_control_to_both_ends_and_back(name):
    explorer = EXPLORERS[name]()
    start, first = dict(explorer.values), picture(explorer)
    ElementTree.fromstring(f"<div>{first}</div>")
    for dial, part, end in itertools.product(
        dials(explorer).values(), ("slider", "box"), ("min", "max")
    ):
        push(dial, part, end)
        assert_sound(explorer)
        click(explorer, "Reset")
        assert explorer.values == start and picture(explorer) == first
    for menu in parts(explorer, widgets.Dropdown):
        for preset in menu.options:
            menu.value = preset
            assert_sound(explorer)
    for button in parts(explorer, widgets.Button):
        click(explorer, button.description)
        assert_sound(explorer)
    assert explorer.values == start


@each
@pytest.mark.parametrize("part", ["slider", "box"])
def test_all_corners_at_every_stage(name, part):
    explorer = EXPLORERS[name]()
    controls = dials(explorer).values()
    corners = list(itertools.product(("min", "max"), repeat=len(controls)))
    for corner in corners[:: 1 + len(corners) // 100]:
        for control, end in zip(controls, corner, strict=True):
            push(control, part, end)
        assert_sound(explorer)
        for stages in parts(explorer, widgets.ToggleButtons):
            for stage in range(3):
                stages.index = stage
                assert_sound(explorer)


@pytest.mark.parametrize("name", PUBLIC)
def test_a_still_for_readers_without_a_kernel(name):
    bundle = EXPLORERS[name]()._repr_mimebundle_()
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in bundle and "mean" in bundle["text/plain"]


@pytest.mark.parametrize("name", PUBLIC)
def test_axes_hold_still_under_small_moves(name):
    explorer = EXPLORERS[name]()
    before = explorer.frame.scene
    for dial in dials(explorer).values():
        dial.box.value = str(dial.value + 1 if dial.control.kind == "whole" else 1.02 * dial.value)
        assert (explorer.frame.scene.x_range, explorer.frame.scene.y_range) == (
            before.x_range,
            before.y_range,
        )
        click(explorer, "Reset")


@pytest.mark.parametrize("explore", [h.explore_beta_binomial, h.explore_opinions])
def test_k_follows_n_down(explore):
    n, k = map(dials(explorer := explore(n=20, k=15)).get, "nk")
    n.slider.value = 7
    assert explorer.values["k"] == k.slider.value == k.slider.max == int(k.box.value) == 7
    k.box.value = "143"
    assert explorer.values["n"] == n.slider.value == 143


def test_stages_keep_the_posterior_back_and_reset_hides_it_again():
    explorer = h.explore_beta_binomial(4, 4, 20, 15, show="prior")
    assert "osterior" not in picture(explorer) and "likelihood" not in picture(explorer)
    parts(explorer, widgets.ToggleButtons)[0].value = "posterior"
    assert all(
        words in picture(explorer)
        for words in ("worth 8 observations", "71% of the", "pz.Beta(19, 9)")
    )
    click(explorer, "Reset")
    assert "osterior" not in picture(explorer)


def test_the_line_to_paste_rounds_a_normal_to_its_sd():
    assert h.explore_normal_normal().frame.code == "pz.Normal(1.1111, 0.6667)"
    assert h.explore_normal_normal(299_792_458, 0.03, 0.04, 1, 299_792_458.1).frame.code == (
        "pz.Normal(299792458.036, 0.024)"
    )


def test_a_very_sure_prior_is_narrower_also_far_from_zero():
    explorer = EXPLORERS["precise"]()
    parts(explorer, widgets.Dropdown)[0].value = "very sure prior"
    assert explorer.values["sd"] < 0.001


def test_tosses_add_up():
    explorer = h.explore_coin(pi=1)
    for times in (1, 10, 100):
        click(explorer, f"Toss {times}")
    assert "111 heads in 111 tosses" in picture(explorer)


def test_names_stay_text():
    page = ElementTree.fromstring(f"<div>{picture(h.explore_opinions(names=('<b>', 'R&D')))}</div>")
    assert {"<b> before", "R&D after"} <= set(page.itertext())


@pytest.mark.parametrize(("alpha", "beta"), [(2, 5), (1, 30), (800, 200)])
def test_the_drawn_line_is_the_density_to_within_a_pixel(alpha, beta):
    explorer = h.explore_beta(alpha, beta)
    plot = ElementTree.fromstring(f"<div>{picture(explorer)}</div>").find("{*}svg/{*}svg")
    across, down = svg.ACROSS, svg.DOWN
    x, y = np.array(plot[-1].get("d")[1:].split(), dtype=float).reshape(-1, 2).T
    (left, right), (_, top) = explorer.frame.scene.x_range, explorer.frame.scene.y_range
    at = np.linspace(0, across, 2000)
    exact = down * (1 - stats.beta.pdf(left + at / across * (right - left), alpha, beta) / top)
    gaps = (np.interp(at, x, y) - exact) / np.hypot(
        1, np.gradient(exact, at)
    )  # at right angles to the curve
    assert np.abs(gaps).max() < 0.5 and len(x) < 120


@pytest.mark.parametrize("name", ["mean", "sd", "n"])
def test_a_slider_hears_of_its_new_range_before_its_new_value(name):
    dial, sent = dials(h.explore_normal_normal())[name], []
    dial.slider._send = lambda message, buffers=None: sent.append(list(message["state"]))
    dial.box.value = "5000"
    assert sent == [["max"], ["value"]] and dial.slider.value == 5000


@pytest.mark.parametrize(
    ("text", "meant"), [("0,5", 0.5), ("1/4", 0.25), ("70%", 0.7), (" 0.125 ", 0.125)]
)
def test_a_box_reads_what_was_meant(text, meant):
    explorer = h.explore_coin(pi=0.1)
    explorer.dials["pi"].box.value = text
    assert explorer.values["pi"] == meant and not message(explorer)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("n", "2.7", "whole number"),
        ("n", "-1", "from 0 to 100000"),
        ("n", "1,000", "1.000 or 1000"),
        ("n", "", "is empty"),
        ("pi", "70", "type 70% or 0.7"),
        ("pi", "1/0", "not a finite number"),
        ("pi", "<b>", "&lt;b&gt;"),
    ],
)
def test_a_box_says_what_is_wrong_and_changes_nothing(name, text, said):
    explorer = h.explore_coin()
    before = dict(explorer.values)
    explorer.dials[name].box.value = text
    assert explorer.values == before and said in message(explorer)
    click(explorer, "Reset")
    assert not message(explorer)
    assert_sound(explorer)


def test_a_typed_value_that_cannot_be_drawn_is_not_changed_in_silence():
    explorer = EXPLORERS["precise"]()
    explorer.dials["sd"].box.value = "1e-9"
    assert "cannot be 1e-09 here, so it is 0.0001" in message(explorer)


def test_a_drag_sends_pictures_alone_and_the_controls_catch_up(monkeypatch):
    explorer, sent = h.explore_beta_binomial(n=20, k=15), []
    n, k = explorer.dials["n"], explorer.dials["k"]
    monkeypatch.setattr(widgets.Widget, "_send", lambda widget, *_, **__: sent.append(widget))

    alpha = explorer.dials["alpha"].slider
    alpha.set_state({"value": 10**0.6})  # a browser moves the handle from 4 to its nearest stop

    async def drag():
        n.slider.set_state({"value": 19})
        assert alpha not in sent
        sent.clear()
        for value in range(18, 8, -1):
            n.slider.set_state({"value": value})
        assert sent == 10 * [explorer.children[-1]]
        await asyncio.sleep(0.2)

    asyncio.run(drag())
    assert (n.box.value, k.box.value, k.slider.value, k.slider.max) == ("9", "9", 9, 9)


def test_a_complaint_outlasts_the_end_of_a_drag_but_not_the_next_move():
    explorer = h.explore_beta_binomial(4, 4, 20, 15)
    n, message = explorer.dials["n"], explorer.children[1]

    async def drag_and_type():
        for value in (19, 18):
            n.slider.value = value
        n.box.value = "many"
        await asyncio.sleep(0.2)  # the boxes catch up with the drag

    asyncio.run(drag_and_type())
    assert "Nothing was changed" in message.value
    n.slider.value = 17
    assert message.value == ""
