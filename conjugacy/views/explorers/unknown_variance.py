"""The update of both μ and σ: together, or each alone."""

from ...maths.families import Family, Range
from ...maths.mean_and_spread import NormalInverseGamma
from ...maths.pairs import NORMAL_UNKNOWN_VARIANCE as PAIR
from ...maths.pairs import Sample
from .. import mean_and_spread
from ..controls import Control
from ..framing import TooNarrow
from ..live import Explorer, Frame, Values
from ..mean_and_spread import VIEWS
from ..scene import Scene, Steady
from ..words import counted, percent, to_sd
from .normal import place_control

USUAL_PRESETS = {
    "weak prior": {"kappa": 0.1, "nu": 1},
    "σ all but known": {"nu": 1000},
    "three observations": {"n": 3},
    "no data": {"n": 0},
}


def explorer(
    prior: NormalInverseGamma, data: Sample, view: str, show: str, presets: object
) -> Explorer:
    guess = prior.var**0.5
    reach = 6 * max(guess, data.s, abs(data.y_bar - prior.mean) / 2)
    places = [prior.mean, data.y_bar]
    controls = [
        place_control("mean", "prior mean m", places, reach),
        Control("kappa", "its worth κ", "log", 0.01, 1000),
        Control.around("var", "prior var σ₀²", prior.var),
        Control("nu", "its worth ν", "log", 0.1, 1000),
        place_control("y_bar", "data mean ȳ", places, reach),
        Control.from_zero("s", "data sd s", 4 * max(data.s, guess)),
        Control("n", "sample size n", "whole", 0, 100),
    ]
    start = vars(prior) | vars(data) | {"view": list(VIEWS).index(view)}
    presets = USUAL_PRESETS if presets is None else presets
    return Explorer(_frame, controls, start, show=show, presets=presets, views=list(VIEWS.values()))


def _frame(values: Values, steady: Steady) -> Frame:
    prior = NormalInverseGamma(values["mean"], values["kappa"], values["var"], values["nu"])
    data = Sample(values["n"], values["y_bar"], values["s"])
    view, revealed = list(VIEWS)[int(values["view"])], int(values["revealed"])
    try:
        scene = mean_and_spread.scene(prior, data, view, revealed, steady)
    except TooNarrow as reason:
        scene = Scene("", "", (0, 1), (0, 1), [], str(reason), [str(reason)])

    if revealed < 3:
        words = [_intervals("Prior", prior)]
        if revealed == 2:
            words.append(f"The data are {counted(data.n, *PAIR.unit)}.")
        return Frame(scene, words)
    lesson = _plugging_in(prior, data) if view == "mu" else _sources(prior, data)
    return Frame(scene, [_intervals("Posterior", PAIR.update(prior, data)), *lesson])


def _span(ends: Range, distribution: Family) -> str:
    return " to ".join(to_sd(end, 10 * distribution.spread) for end in ends)


def _intervals(role: str, belief: NormalInverseGamma) -> str:
    mu, sigma = (_span(part.interval(), part) for part in (belief.mu, belief.sigma))
    return f"{role}, 95% equal-tailed: μ from {mu}, σ from {sigma}."


def _plugging_in(prior: NormalInverseGamma, data: Sample) -> list[str]:
    posterior = PAIR.update(prior, data)
    plugged_in = PAIR.plugged_in(posterior, data)
    if plugged_in is None:
        return []
    ends = plugged_in.interval()
    held = percent(posterior.mu.mass(*ends))
    return [f"Taking s for σ gives {_span(ends, plugged_in)}, which holds {held} of the posterior."]


def _sources(prior: NormalInverseGamma, data: Sample) -> list[str]:
    squares = PAIR.squares(prior, data)
    guess, scatter, conflict = (percent(part / sum(squares)) for part in squares)
    return [
        f"Of the variance, {guess} comes from the prior, {scatter} from the data's scatter, "
        f"and {conflict} from the gap between ȳ and m."
    ]
