"""One number of an explorer: a slider for the hand, and a labelled box for the keyboard and screen readers."""

from collections.abc import Callable
from dataclasses import dataclass
import math
from typing import Any, Literal

import ipywidgets as widgets

from ..maths.validate import LARGEST

LOG_STEP = 0.05  # twenty stops for each power of ten


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: Literal["log", "whole", "linear"]
    low: float  # the slider's range, which stretches to take in a typed value
    high: float
    step: float = 1
    limits: tuple[float, float] | None = None  # of typed values, if narrower than usual
    at_most: str | None = None  # another control, which this one follows down

    def allowed(self) -> tuple[float, float]:
        return self.limits or ({"log": 1e-6, "whole": 0, "linear": -LARGEST}[self.kind], LARGEST)


class _RangeFirst:
    """The browser applies an update key by key, and would cut a new value down to the old range and send that back."""

    def get_state(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        return dict(sorted(super().get_state(*arguments, **options).items()))  # type: ignore[misc]  # max, min, value


SLIDERS = {
    kind: type(slider.__name__, (_RangeFirst, slider), {})
    for kind, slider in (("whole", widgets.IntSlider), ("log", widgets.FloatLogSlider), ("linear", widgets.FloatSlider))
}


class Dial(widgets.HBox):
    """A control's slider and box. Calls `changed(value, typed)` when the user moves either."""

    def __init__(self, control: Control, value: float, changed: Callable[[float, bool], None]) -> None:
        self.control, self.value, self._changed, self._showing = control, value, changed, False
        label = control.label.replace("$", r"\$")  # descriptions are typeset as maths
        low, high = control.allowed()
        bounds = {"value": value, "min": min(low, value), "max": max(high, value), "description": label}
        if control.kind == "whole":
            self.box = widgets.BoundedIntText(**bounds)
        else:
            self.box = widgets.BoundedFloatText(step=None, **bounds)
        step = LOG_STEP if control.kind == "log" else control.step
        self.slider = SLIDERS[control.kind](step=step, description=label, readout=False)
        self.show(value)
        self.slider.observe(self._slid, "value")
        self.box.observe(self._typed, "value")
        super().__init__([self.slider, self.box])

    def show(self, value: float, ceiling: float | None = None, *, dragged: bool = False) -> None:
        """Display `value`. A slider that is being dragged is left in the user's hand."""
        self.value, self._showing = value, True
        try:
            self.box.value = value
            if not dragged:
                with self.slider.hold_sync(), self.slider.hold_trait_notifications():
                    self.slider.min, self.slider.max = self._range(value, ceiling)
                    self.slider.value = value
        finally:
            self._showing = False

    def _range(self, value: float, ceiling: float | None) -> tuple[float, float]:
        low, high = (min(self.control.low, value), max(self.control.high, value) if ceiling is None else ceiling)
        if self.control.kind == "log":
            return math.floor(math.log10(low)), math.ceil(math.log10(high))
        return math.floor(low / self.control.step + 1e-9) * self.control.step, high

    def _slid(self, _: object) -> None:
        if self._showing:
            return
        value, kind = self.slider.value, self.control.kind
        if kind != "whole":
            stop, held = (
                math.log10(v) / LOG_STEP if kind == "log" else v / self.control.step for v in (value, self.value)
            )
            if abs(stop - round(stop)) < 1e-6:
                if abs(stop - held) < 0.5001:
                    return  # the browser moves a handle to its nearest stop; a typed 24.8 must survive that
                value = float(f"{value:.2g}" if kind == "log" else f"{value:.14g}")
        self._changed(min(max(value, self.box.min), self.box.max), False)  # a slider's round ends may lie beyond

    def _typed(self, _: object) -> None:
        if not self._showing:
            self._changed(self.box.value, True)
