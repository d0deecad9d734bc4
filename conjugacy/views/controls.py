"""One number of an explorer: a slider for the hand, and a labelled box for the keyboard."""

from collections.abc import Callable
from dataclasses import dataclass
import math
from typing import Literal, Self

import ipywidgets as widgets
from traitlets import CFloat, CInt

from ..maths import typed
from ..maths.validate import LARGEST, SMALLEST
from .scene import Range, hull

LOG_STEP = 0.05  # twenty stops for each power of ten
LEAST = {"log": 1e-6, "whole": 0, "linear": -LARGEST}


# The kernel would echo each move to the browser that made it: one more message in every frame.
class _LogSlider(widgets.FloatLogSlider):
    value = CFloat(1).tag(sync=True, echo_update=False)


class _WholeSlider(widgets.IntSlider):
    value = CInt(0).tag(sync=True, echo_update=False)


class _LinearSlider(widgets.FloatSlider):
    value = CFloat(0).tag(sync=True, echo_update=False)


SLIDERS: dict[str, type[widgets.Widget]] = {
    "log": _LogSlider,
    "whole": _WholeSlider,
    "linear": _LinearSlider,
}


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


class Dial:
    """A control's slider and box. They report to `slid(value)` and to `entered(text)`."""

    def __init__(
        self,
        control: Control,
        value: float,
        slid: Callable[[float], None],
        entered: Callable[[str], None],
    ) -> None:
        self.control, self.value = control, value
        self.limits = hull([control.allowed(), (value, value)])
        self._report_slid, self._report_typed, self._showing = slid, entered, False
        label = control.label.replace("$", r"\$")  # descriptions are typeset as maths
        # A box for numbers would drop a comma, and change a number that is out of bounds.
        self.box = widgets.Text(description=label, continuous_update=False)
        step = LOG_STEP if control.kind == "log" else control.step
        self.slider = SLIDERS[control.kind](step=step, description=label, readout=False)
        self.show(value)
        self.slider.observe(self._slid, "value")
        self.box.observe(self._typed, "value")

    def read(self, text: str) -> float:
        """The number that was typed. Raises `Mistyped` unless this control can take it."""
        value = typed.read(text)
        low, high = self.limits
        if self.control.kind == "whole" and not value.is_integer():
            raise typed.Mistyped(f"must be a whole number, but is {written(value)}.")
        if not low <= value <= high:
            fault = f"must be from {written(low)} to {written(high)}, but is {written(value)}."
            if high <= 1 < value <= 100 * high:
                fault += f" For a percentage, type {written(value)}% or {written(value / 100)}."
            raise typed.Mistyped(fault)
        return int(value) if self.control.kind == "whole" else value

    def show(self, value: float, ceiling: float | None = None, *, box_only: bool = False) -> None:
        """Display `value`. `box_only` leaves the slider alone, as when it is in the user's hand."""
        self.value, self._showing = value, True
        try:
            self.box.value = written(value)
            if not box_only:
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
        low, high = self.limits  # a slider's ends may lie beyond
        self.value = min(max(value, low), high)
        self._report_slid(self.value)

    def _typed(self, _: object) -> None:
        if not self._showing:
            self._report_typed(self.box.value)


def written(value: float) -> str:
    return f"{value:z.15g}"
