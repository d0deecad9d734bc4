"""Whether other parameters would make a student's distribution right, and if hers are rounded."""

from dataclasses import dataclass
import math

import numpy as np

from ..maths.validate import Array
from .curves import Curve
from .precision import third_digit

UNDER_A_HALF = 0.495  # an observation adds 1 to a parameter, or a half
WEIGHT_ROOM = 0.001  # rounded weights of a mixture have been scaled to add up to 1 again
NOT_COUNTS = {"mean", "sd", "mu", "sigma", "loc"}  # parameters that no data are added to


@dataclass(frozen=True)
class Fit:
    is_rounding: bool
    advice: str


def fit(answer: Curve, x: Array, true_cdf: Array, tolerance: float) -> Fit | None:
    """None if no member of her family was found that has this cdf at x."""
    from scipy.optimize import leastsq

    family_cdf, hers = answer.family_cdf, np.array(answer.parameters, dtype=float)
    is_free = np.isfinite(hers) & (hers != 0)
    if family_cdf is None or not is_free.any():
        return None

    def scaled(factors: Array) -> Array:
        parameters = hers.copy()
        parameters[is_free] *= factors
        return parameters

    def misses(parameters: Array) -> Array:
        return np.nan_to_num(family_cdf(x, list(parameters)) - true_cdf, nan=1)

    def is_right(parameters: Array) -> bool:
        return bool(np.abs(misses(parameters)).max() <= tolerance)

    def cost(factors: Array) -> Array:
        return misses(scaled(factors))

    factors, *_ = leastsq(cost, np.ones(is_free.sum()), maxfev=80, factor=0.5, full_output=True)
    right = scaled(factors)
    if not is_right(right):
        return None

    room = np.array([_rounding_room(value) for value in hers])
    names = answer.parameter_names or ("",) * len(hers)
    room[np.char.startswith(names, "weight")] = WEIGHT_ROOM
    safe_room = np.where(np.isin(names, list(NOT_COUNTS)), room, np.minimum(room, UNDER_A_HALF))
    is_rounding = is_right(np.clip(right, hers - safe_room, hers + safe_room))
    if is_right(np.clip(right, hers - 3 * room, hers + 3 * room)):
        advice = "Your parameters are near the right ones. If you rounded, give more digits."
        return Fit(is_rounding, f"{advice} If not, look for a small slip in counting.")

    faults = []
    for index, name in enumerate(answer.parameter_names):
        with_hers = right.copy()
        with_hers[index] = hers[index]
        is_near = abs(hers[index] - right[index]) <= safe_room[index]
        if not (is_near or is_right(with_hers)):
            faults.append(f"{name} is too {'large' if hers[index] > right[index] else 'small'}")
    which = f", but your {' and your '.join(faults)}" if faults else ""
    return Fit(is_rounding, f"The family is right{which}.")


def _rounding_room(value: float) -> float:
    """How far from `value` a number may lie that was rounded to it, at three digits or more.

    She may have rounded a rate and typed a scale, or rounded a variance and typed its root.
    """
    if value == 0 or not math.isfinite(value):
        return 0.0
    for digits in range(3, 8):
        for power in 1, -1, 2, -2:
            written = abs(value) ** power
            if math.isclose(written, float(f"{written:.{digits}g}"), rel_tol=1e-11):
                half_step = 0.505 * float(third_digit(written)) / 10 ** (digits - 3)
                return abs(value) * half_step / written / abs(power)
    return 0.0
