"""One number of an explorer: a slider for the hand, and a labelled box for the keyboard."""

from collections.abc import Callable
from dataclasses import dataclass
import math
from typing import Literal, Self

import ipywidgets as widgets

from ..maths.validate import LARGEST, SMALLEST
from .scene import Range, hull

LOG_STEP = 0.05  # twenty stops for each power of ten
LEAST = {"log": 1e-6, "whole": 0, "linear": -LARGEST}
SLIDERS = {"log": widgets.FloatLogSlider, "whole": widgets.IntSlider, "linear": widgets.FloatSlider}


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: Literal["log", "whole", "linear"]
    low: float  # the slider's range, which stretches to take in a typed value
    high: float
    step: float = 1
    limits: Range | None = None  # of typed values, if other than usual
    at_most: str | None = None  # another control, which this one follows down

    @classmethod
    def around(cls, name: str, label: str, value: float, factor: float = 100) -> Self:
        """For a positive number, from `factor` times less than `value` to as many times more."""
        low, high = max(value / factor, SMALLEST), min(value * factor, LARGEST)
        return cls(name, label, "log", low, high, limits=(SMALLEST, LARGEST))

    @classmethod
    def counting(cls, name: str, label: str, count: float, *, at_least: int) -> Self:
        """For a count, with room for three times as many."""
        return cls(name, label, "whole", 0, int(min(max(at_least, 3 * count), LARGEST)))

    @classmethod
    def from_zero(cls, name: str, label: str, high: float) -> Self:
        """For an amount that may be nothing, in a hundred or more round steps."""
        high = min(high, LARGEST)
        step = 10.0 ** math.floor(math.log10(high / 100))
        return cls(name, label, "linear", 0, high, step, limits=(0, LARGEST))

    def allowed(self) -> Range:
        return self.limits or (LEAST[self.kind], LARGEST)

    def stop(self, value: float) -> float:
        """The value's place on the slider, counted in steps."""
        return math.log10(value) / LOG_STEP if self.kind == "log" else value / self.step

    def slider_range(self, value: float, ceiling: float | None) -> Range:
        """The slider's ends, which ipywidgets takes as exponents if it is logarithmic."""
        low, high = hull([(self.low, self.high), (value, value)])
        if ceiling is not None:
            high = ceiling
        if self.kind == "log":
            return math.floor(math.log10(low)), math.ceil(math.log10(high))
        return math.floor(low / self.step + 1e-9) * self.step, high


class Dial(widgets.HBox):
    """A control's slider and box. Calls `changed(value, typed)` when the user moves either."""

    def __init__(
        self, control: Control, value: float, changed: Callable[[float, bool], None]
    ) -> None:
        self.control, self.value = control, value
        self._changed, self._showing = changed, False
        label = control.label.replace("$", r"\$")  # descriptions are typeset as maths
        low, high = hull([control.allowed(), (value, value)])
        bounds = {"value": value, "min": low, "max": high, "description": label}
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
                self._move_slider(value, self.control.slider_range(value, ceiling))
        finally:
            self._showing = False

    def _move_slider(self, value: float, ends: Range) -> None:
        # The browser would cut a new value down to the old range, and send that back. So the
        # range grows first, in a message of its own.
        slider = self.slider
        slider.min, slider.max = hull([(slider.min, slider.max), ends])
        with slider.hold_sync():
            slider.value = value
            slider.min, slider.max = ends

    def _slid(self, _: object) -> None:
        if self._showing:
            return
        value, control = self.slider.value, self.control
        stop = control.stop(value)
        if control.kind != "whole" and abs(stop - round(stop)) < 1e-6:
            if abs(stop - control.stop(self.value)) < 0.5001:
                return  # the browser moves a handle to its nearest stop; a typed 24.8 must survive
            digits = 2 if control.kind == "log" else 14
            value = float(f"{value:.{digits}g}")
        allowed = min(max(value, self.box.min), self.box.max)  # a slider's ends may lie beyond
        self._changed(allowed, False)

    def _typed(self, _: object) -> None:
        if not self._showing:
            self._changed(self.box.value, True)
