"""The explorer widget: controls above, and a picture with words that follows them.

The picture is SVG in a core `ipywidgets.HTML`, which needs no extension and no network. It is drawn inside
the control's callback: ipywidgets merges a slider's moves while the kernel is busy, so none queue up.
"""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from ..maths import validate
from . import figures, svg
from .controls import Control, Dial
from .scene import Scene, Steady

Values = dict[str, Any]
STAGES = ("prior", "data", "posterior")
STYLE = f"<style>{files(__package__).joinpath('live.css').read_text('utf-8')}</style>"


@dataclass(frozen=True)
class Frame:
    scene: Scene
    words: list[str]
    code: str = ""  # a line to paste into a notebook


class Explorer(widgets.VBox):
    """Shows `frame(values, steady)` for the current values of its controls.

    `buttons` map a label to the changes that a click makes, given the current values. `presets` map a label to
    fixed values. `mend(values, changed)` repairs a combination that the controls alone would allow.
    A value named "show" gets buttons that reveal the STAGES in turn.
    """

    def __init__(
        self,
        frame: Callable[[Values, Steady], Frame],
        controls: Sequence[Control],
        start: Values,
        *,
        presets: Mapping[str, Values] | None = None,
        buttons: Mapping[str, Callable[[Values], Values]] | None = None,
        mend: Callable[[Values, str], None] | None = None,
    ) -> None:
        self.values, self._start, self._frame, self._mend = dict(start), start, frame, mend
        self._steady, self._picture = Steady(), widgets.HTML()
        self._dials = {c.name: Dial(c, start[c.name], partial(self._moved, c.name)) for c in controls}
        self._presets = {str(label): self._checked(label, values) for label, values in _mapping(presets).items()}

        self._stage = self._menu = None
        tools: list[widgets.Widget] = []
        if "show" in start:
            if start["show"] not in STAGES:
                raise ValueError(
                    f'show must be "prior", "data" or "posterior", but got {validate.shown(start["show"])}.'
                )
            options = list(zip(("prior", "+ data", "+ posterior"), STAGES, strict=True))
            self._stage = widgets.ToggleButtons(options=options, value=start["show"])
            self._stage.observe(lambda change: self._apply({"show": change.new}), "value")
            tools.append(self._stage)
        for label, changes in (buttons or {}).items():
            tools.append(_button(label, lambda changes=changes: self._apply(changes(self.values))))  # type: ignore[misc]
        if self._presets:
            self._menu = widgets.Dropdown(options=list(self._presets), value=None, description="Preset")
            self._menu.observe(self._chosen, "value")
            tools.append(self._menu)
        tools.append(_button("Reset", self.reset))

        dials = widgets.Box(list(self._dials.values())).add_class("conjugacy-dials")
        bar = widgets.Box([*tools, widgets.HTML(STYLE).add_class("conjugacy-style")]).add_class("conjugacy-tools")
        super().__init__([dials, bar, self._picture.add_class("conjugacy-picture")])
        self.add_class("conjugacy")
        self._apply({})

    def reset(self) -> None:
        self._jump(self._start)
        if self._stage:
            self._stage.value = self._start["show"]

    def _checked(self, label: str, preset: Any) -> Values:
        values = {}
        for name, value in _mapping(preset).items():
            if name not in self._dials:
                raise ValueError(f"The preset {label!r} may set {', '.join(self._dials)}, but sets {name!r}.")
            control, where = self._dials[name].control, f"{name} in the preset {label!r}"
            values[name] = (validate.whole if control.kind == "whole" else validate.number)(where, value)
            low, high = control.allowed()
            high = values.get(control.at_most or "", preset.get(control.at_most, high))
            if not low <= values[name] <= validate.number(where, high):
                raise ValueError(f"{where} must be from {low:g} to {high:g}, but got {value}.")
        return values

    def _chosen(self, change: Any) -> None:
        if change.new is not None:
            self._jump(self._presets[change.new])

    def _jump(self, values: Values) -> None:
        self._steady = Steady()
        self._apply(values)

    def _moved(self, name: str, value: float, typed: bool) -> None:
        self._apply({name: value}, dragged=None if typed else name)

    def _apply(self, changes: Values, dragged: str | None = None) -> None:
        values = self.values | changes
        for name, dial in self._dials.items():
            if (ceiling := dial.control.at_most) and values[name] > values[ceiling]:
                if ceiling in changes:
                    values[name] = values[ceiling]
                else:  # typed first, as in "143 out of 212"
                    values[ceiling] = values[name]
        if self._mend:
            for name in changes:
                self._mend(values, name)
        self.frame = self._frame(values, self._steady)
        self._picture.value = _html(self.frame)  # first, since the eye waits for this message alone

        before, self.values = self.values, values
        for name, dial in self._dials.items():
            ceiling = dial.control.at_most
            if not dragged or any(before.get(key) != values.get(key) for key in (name, ceiling or name)):
                dial.show(values[name], values[ceiling] if ceiling else None, dragged=name == dragged)
        if self._menu and self._menu.value and not self._presets[self._menu.value].items() <= values.items():
            self._menu.value = None

    def __repr__(self) -> str:
        return "\n".join([self.frame.scene.alt, *self.frame.words])

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """The widget, and a still of it for readers with no kernel."""
        still = base64.b64encode(figures.png(self.frame.scene)).decode()
        return super()._repr_mimebundle_(**kwargs) | {"image/png": still, "text/plain": repr(self)}


def _mapping(presets: Any) -> Mapping[str, Any]:
    if presets is not None and not isinstance(presets, Mapping):
        raise TypeError(f'presets must be a dict like {{"a name": {{"n": 10}}}}, but got {validate.shown(presets)}.')
    return presets or {}


def _button(label: str, action: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=label)
    button.on_click(lambda _: action())
    return button


def _html(frame: Frame) -> str:
    scene = frame.scene
    words = " ".join(map(escape, [*frame.words, *scene.notes]))
    code = f" <code>{escape(frame.code)}</code>" if frame.code else ""
    return (
        f'<div class="conjugacy-legend">{svg.legend(scene)}</div>'
        f'{svg.picture(scene, height=max(250, 70 + 22 * len(scene.rows)))}<p role="status">{words}{code}</p>'
    )
