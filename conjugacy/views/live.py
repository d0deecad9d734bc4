"""The explorer widget: controls above, and a picture with words that follows them.

The picture is SVG in a core `ipywidgets.HTML`, which needs no extension and no network. It is
drawn inside the control's callback: ipywidgets merges a slider's moves while the kernel is busy,
so none queue up. The next move waits for every message about this one, so most frames of a drag
send the picture alone.
"""

import base64
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib.resources import files

import ipywidgets as widgets

from ..maths import validate
from ..maths.typed import Mistyped
from . import figures, pictures, svg
from .controls import Control, Dial, written
from .pacing import Paced
from .scene import Scene, Steady
from .stills import WidgetWithStill

type Values = dict[str, float]
STAGES = {"prior": "prior", "data": "+ data", "posterior": "+ posterior"}  # and their buttons
CONTROLS_PAUSE = 0.12  # seconds between updates of the other controls, during a drag
STYLE = f"<style>{files(__package__).joinpath('live.css').read_text('utf-8')}</style>"


@dataclass(frozen=True)
class Frame:
    scene: Scene
    words: list[str]
    code: str = ""  # a line to paste into a notebook
    beside: Scene | None = None  # a second picture, to the right of the first

    @property
    def scenes(self) -> list[Scene]:
        return [self.scene, self.beside] if self.beside else [self.scene]


class Explorer(WidgetWithStill):
    """Shows `frame(values, steady)` for the current values of its controls.

    `presets` map a label to fixed values. `buttons` map a label to the changes that a click makes,
    given the current values. `mend(values, changed)` repairs a combination that the controls alone
    would allow. With `show`, buttons reveal the STAGES in turn, and `values["revealed"]` counts
    those that are on view. `views` label the buttons for several pictures of the same values, and
    `values["view"]` is the index of the one chosen. `upright` sliders stand side by side.
    """

    def __init__(
        self,
        frame: Callable[[Values, Steady], Frame],
        controls: Sequence[Control],
        start: Values,
        *,
        show: str | None = None,
        presets: object = None,
        buttons: Mapping[str, Callable[[Values], Values]] | None = None,
        mend: Callable[[Values, str], None] | None = None,
        views: Sequence[str] = (),
        upright: bool = False,
    ) -> None:
        if show is not None:
            start = start | {"revealed": _revealed(show)}
        self.values = dict(start)
        self._start, self._show, self._frame, self._mend = start, show, frame, mend
        self._steady = Steady()
        self._picture = widgets.HTML().add_class("conjugacy-picture")
        self._message = widgets.HTML().add_class("conjugacy-message")
        self._dragged: str | None = None
        self._on_controls: Values = {}  # during a drag, these lag a little behind `values`
        self._follow_drag = Paced(self._update_controls, CONTROLS_PAUSE)
        self.dials = {control.name: self._dial(control) for control in controls}
        self._presets = _checked_presets(presets, controls)
        self._stage = None if show is None else self._stage_buttons(show)
        self._views = self._view_buttons(views) if views else None
        self._menu = self._preset_menu() if self._presets else None

        actions = [self._action(label, changes) for label, changes in (buttons or {}).items()]
        style = widgets.HTML(STYLE).add_class("conjugacy-style")
        reset = _button("Reset", self.reset)
        tools = [self._stage, self._views, *actions, self._menu, reset, style]
        bar = widgets.Box([tool for tool in tools if tool]).add_class("conjugacy-tools")
        panel = _panel(list(self.dials.values()), upright)
        super().__init__([panel, self._message, bar, self._picture])
        self.add_class("conjugacy")
        self._apply({})

    def reset(self) -> None:
        self._jump(self._start)
        if self._stage:
            self._stage.value = self._show
        if self._views:
            self._views.index = int(self._start["view"])

    def _dial(self, control: Control) -> Dial:
        name = control.name
        slid, entered = partial(self._slid, name), partial(self._entered, name)
        return Dial(control, self.values[name], slid, entered)

    def _stage_buttons(self, show: str) -> widgets.ToggleButtons:
        options = [(label, stage) for stage, label in STAGES.items()]
        buttons = widgets.ToggleButtons(options=options, value=show)
        buttons.observe(lambda _: self._apply({"revealed": _revealed(buttons.value)}), "value")
        return buttons

    def _view_buttons(self, labels: Sequence[str]) -> widgets.ToggleButtons:
        buttons = widgets.ToggleButtons(options=labels, index=int(self.values["view"]))
        buttons.observe(lambda _: self._jump({"view": buttons.index}), "index")
        return buttons

    def _preset_menu(self) -> widgets.Dropdown:
        menu = widgets.Dropdown(options=list(self._presets), value=None, description="Preset")
        menu.observe(lambda _: self._chosen(menu.value), "value")
        return menu

    def _action(self, label: str, changes: Callable[[Values], Values]) -> widgets.Button:
        return _button(label, lambda: self._apply(changes(self.values)))

    def _chosen(self, preset: str | None) -> None:
        if preset is not None:
            self._jump(self._presets[preset])

    def _jump(self, values: Values) -> None:
        self._steady = Steady()
        self._apply(values)

    def _entered(self, name: str, text: str) -> None:
        dial = self.dials[name]
        label = dial.control.label
        try:
            value = dial.read(text)
        except Mistyped as fault:
            self._say(f"Nothing was changed: “{label}” {fault}")
            return
        self._apply({name: value})
        if self.values[name] != value:
            nearest = written(self.values[name])
            self._say(f"“{label}” cannot be {written(value)} here, so it is {nearest}.")

    def _say(self, words: str) -> None:
        self._message.value = f'<p role="alert">{escape(words)}</p>' if words else ""

    def _slid(self, name: str, value: float) -> None:
        self._draw({name: value})
        self._dragged = name
        self._follow_drag()

    def _apply(self, changes: Values) -> None:
        self._draw(changes)
        self._dragged = None
        self._update_controls()

    def _draw(self, changes: Values) -> None:
        values = self._consistent(changes)
        self.frame = self._frame(values, self._steady)
        self._picture.value = _html(self.frame)
        self.values = values
        self._say("")

    def _update_controls(self) -> None:
        values = self.values
        changed = {name for name in values if values[name] != self._on_controls.get(name)}
        self._on_controls = values
        for name, dial in self.dials.items():
            above = dial.control.at_most
            ceiling = values[above] if above else None
            is_at_rest = self._dragged is not None and not changed & {name, above}
            dial.show(values[name], ceiling, box_only=is_at_rest or name == self._dragged)
        if self._menu and self._menu.value:
            preset_holds = self._presets[self._menu.value].items() <= values.items()
            if not preset_holds:
                self._menu.value = None

    def _consistent(self, changes: Values) -> Values:
        values = self.values | changes
        for name, dial in self.dials.items():
            above = dial.control.at_most
            if above and values[name] > values[above]:
                if above in changes:
                    values[name] = values[above]
                else:  # typed first, as in "143 out of 212"
                    values[above] = values[name]
        if self._mend:
            for name in changes:
                self._mend(values, name)
        return values

    def __repr__(self) -> str:
        return "\n".join([*(scene.alt for scene in self.frame.scenes), *self.frame.words])

    def still(self) -> dict[str, str]:
        png = base64.b64encode(figures.png(self.frame.scene, self.frame.beside)).decode()
        return {"image/png": png, "text/html": pictures.html(png, repr(self))}


def _panel(dials: Sequence[Dial], upright: bool) -> widgets.Box:
    """Each box is seen next to its slider, but Tab goes through the sliders and then the boxes."""
    sliders, boxes = [dial.slider for dial in dials], [dial.box for dial in dials]
    panel = widgets.Box(sliders + boxes).add_class("conjugacy-dials")
    if upright:
        panel.add_class("conjugacy-upright")
    for place, dial in enumerate(dials):
        if upright:
            dial.slider.orientation = "vertical"
        else:
            dial.slider.layout.order = dial.box.layout.order = str(place)
    return panel


def _revealed(show: object) -> int:
    stages: list[object] = list(STAGES)
    if show not in stages:
        got = validate.shown(show)
        raise ValueError(f'show must be "prior", "data" or "posterior", but got {got}.')
    return 1 + stages.index(show)


def _checked_presets(presets: object, controls: Sequence[Control]) -> dict[str, Values]:
    by_name = {control.name: control for control in controls}
    given = _mapping(presets)
    return {str(label): _checked_preset(label, given[label], by_name) for label in given}


def _checked_preset(label: str, preset: object, controls: dict[str, Control]) -> Values:
    values: Values = {}
    for name, value in _mapping(preset).items():
        if name not in controls:
            known = ", ".join(controls)
            raise ValueError(f"The preset {label!r} may set {known}, but sets {name!r}.")
        read = validate.whole if controls[name].kind == "whole" else validate.number
        values[name] = read(f"{name} in the preset {label!r}", value)
    for name, number in values.items():
        low, high = controls[name].allowed()
        high = values.get(controls[name].at_most or "", high)
        if not low <= number <= high:
            allowed = f"from {low:g} to {high:g}"
            raise ValueError(f"{name} in the preset {label!r} must be {allowed}, but got {number}.")
    return values


def _mapping(presets: object) -> Mapping[str, object]:
    if presets is not None and not isinstance(presets, Mapping):
        example = '{"a name": {"n": 10}}'
        raise TypeError(
            f"presets must be a dict like {example}, but got {validate.shown(presets)}."
        )
    return presets or {}


def _button(label: str, action: Callable[[], None]) -> widgets.Button:
    button = widgets.Button(description=label)
    button.on_click(lambda _: action())
    return button


def _html(frame: Frame) -> str:
    scenes = frame.scenes
    legend = f'<div class="conjugacy-legend">{"".join(map(svg.legend, scenes))}</div>'
    picture = "".join(map(svg.fluid, scenes))
    if frame.beside:
        picture = f'<div class="conjugacy-pair">{picture}</div>'
    notes = [note for scene in scenes for note in scene.notes]
    words = " ".join(map(escape, [*frame.words, *notes]))
    code = f" <code>{escape(frame.code)}</code>" if frame.code else ""
    return f'{legend}{picture}<p role="status">{words}{code}</p>'
