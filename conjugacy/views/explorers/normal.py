"""The normal-normal update. Its sliders' ranges follow the unit of the measurements."""

import math

from ...maths.families import Normal
from ...maths.pairs import NormalNormal
from ...maths.validate import LARGEST, SMALLEST
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import Steady
from .update import update_frame


def explorer(
    mean: float, sd: float, sigma: float, n: int, y_bar: float, show: str, presets: object
) -> Explorer:
    n = int(NormalNormal.checked(sigma).learn(mean, sd, n, y_bar).size)
    mean, sd, sigma, y_bar = map(float, (mean, sd, sigma, y_bar))
    reach = 3 * max(sd, sigma, abs(y_bar - mean))
    prior_sd = spread_control("sd", "prior sd", sd)
    controls = [
        place_control("mean", "prior mean", [mean, y_bar], reach),
        prior_sd,
        place_control("y_bar", "data mean ȳ", [mean, y_bar], reach),
        spread_control("sigma", "error σ", sigma),
        Control("n", "sample size n", "whole", 0, 100),
    ]
    if presets is None:
        presets = {
            "vague prior": {"sd": prior_sd.high},
            "very sure prior": {"sd": prior_sd.low},
            "no data": {"n": 0},
        }
    start = {"mean": mean, "sd": sd, "sigma": sigma, "n": n, "y_bar": y_bar}
    return Explorer(_frame, controls, start, show=show, presets=presets, mend=_keep_drawable)


def _frame(values: Values, steady: Steady) -> Frame:
    pair = NormalNormal(values["sigma"])
    step = pair.step(Normal(values["mean"], values["sd"]), values["y_bar"], values["n"])
    data = f"{values['n']:,} with mean {values['y_bar']:.12g}"
    return update_frame(step, data, pair.unit, values["revealed"], steady, _code)


def _code(distribution: Normal) -> str:
    """Rounded to the fourth significant digit of the sd."""
    places = 3 - math.floor(math.log10(distribution.sd))
    mean, sd = round(distribution.mean, places), round(distribution.sd, places)
    return f"pz.Normal({mean:z.15g}, {sd:.15g})"


def place_control(name: str, label: str, places: list[float], reach: float) -> Control:
    """For a position, up to `reach` beyond the given places."""
    low, high = max(min(places) - reach, -LARGEST), min(max(places) + reach, LARGEST)
    step = 10 ** math.floor(math.log10(reach / 20))
    return Control(name, label, "linear", low, high, step)


def spread_control(name: str, label: str, start: float) -> Control:
    low = _power_of_ten_above(max(start / 300, SMALLEST))
    high = max(min(start * 30, LARGEST), 10 * low)
    return Control(name, label, "log", low, high, limits=(SMALLEST, LARGEST))


def _keep_drawable(values: Values, _changed: str) -> None:
    """Keep every curve wide enough for double precision to draw."""
    least = 2e-13 * max(abs(values["mean"]), abs(values["y_bar"]))
    for name, floor in (("sd", least), ("sigma", least * values["n"] ** 0.5)):
        if values[name] < floor:
            values[name] = _power_of_ten_above(floor)


def _power_of_ten_above(value: float) -> float:
    return 10.0 ** math.ceil(math.log10(value))
