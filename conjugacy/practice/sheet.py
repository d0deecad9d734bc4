"""One problem on the screen: its story, and for each part its boxes, hint, verdict and solution."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import ipywidgets as widgets

from ..tutor.stored import NOT_ATTEMPTED
from ..tutor.verdict import Verdict
from ..views.tables import inert
from .drafts import Part
from .problems import Problem, Text

_announcements = count()


def announced(html: str) -> str:
    """Screen readers read an alert when it appears. Its number makes a repeated one appear anew."""
    return f'<div role="alert" data-number="{next(_announcements)}">{html}</div>'


class PartView(widgets.VBox):
    def __init__(self, letter: str, part: Part, entered: Callable[[str, str], None]) -> None:
        self._letter, self._part, self._entered = letter, part, entered
        self.boxes = {box.name: self._box(box.name, box.label) for box in part.boxes}
        self._verdict, self._hint, self._solution = widgets.HTML(), widgets.HTML(), widgets.HTML()
        task = widgets.HTML(f"<p><strong>({letter})</strong> {inert(part.task)}</p>")
        row = widgets.Box(list(self.boxes.values())).add_class("conjugacy-row")
        super().__init__([task, row, self._verdict, self._hint, self._solution])

    def _box(self, name: str, label: str) -> widgets.Text:
        def received(_: object, message: dict[str, object], buffers: object) -> None:
            if message.get("event") == "submit":  # Enter; `on_submit` is deprecated
                self._entered(self._letter, name)

        box = widgets.Text(description=label, continuous_update=False)  # never half a number
        box.on_msg(received)
        return box

    def box_to_fill(self) -> widgets.Text:
        """The first that is empty, or else the first."""
        boxes = list(self.boxes.values())
        return next((box for box in boxes if not box.value.strip()), boxes[0])

    def show_verdict(self, verdict: Verdict) -> None:
        if verdict.status == NOT_ATTEMPTED:
            self._verdict.value = ""
        else:
            self._verdict.value = announced(replace(verdict, question=f"({self._letter})").html())

    def show_hint(self) -> None:
        self._hint.value = _aside("Hint", [self._part.hint])

    def show_solution(self) -> None:
        self._solution.value = _aside("Solution", self._part.steps)


def _aside(title: str, lines: list[str]) -> str:
    paragraphs = Text("\n".join(lines))._repr_html_()
    return announced(f'<div class="conjugacy-aside"><strong>{title}</strong>{paragraphs}</div>')


class Sheet(widgets.VBox):
    """`entered(letter, name)` hears of an Enter in a box."""

    def __init__(self, problem: Problem, entered: Callable[[str, str], None]) -> None:
        parts = problem.parts.items()
        self.parts = {letter: PartView(letter, part, entered) for letter, part in parts}
        story = widgets.HTML(announced(Text(problem.story)._repr_html_()))
        super().__init__([story, *self.parts.values()])

    def typed(self) -> dict[str, str]:
        return {name: box.value for part in self.parts.values() for name, box in part.boxes.items()}


def discard(widget: widgets.Widget) -> None:
    """Close a widget with all that it holds, or a long evening would fill the browser."""
    held = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for inner in [*getattr(widget, "children", ()), *held]:
        discard(inner)
    widget.close()
