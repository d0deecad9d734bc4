"""The verdict, and how a notebook shows and stores it."""

import base64
from dataclasses import dataclass, field
from html import escape
import sys
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from ..views import svg
from ..views.scene import GREEN, GREY, VERMILION, Layer, Scene
from ..views.shell import running_shell
from ..views.tables import inert
from .stored import CORRECT, MIME_TYPE, NOT_ATTEMPTED, NOT_CHECKED, NOT_YET, record

if TYPE_CHECKING:
    from .comparing import Slip


@dataclass(frozen=True)
class Look:
    sign: str
    colour: str
    line: str


LOOKS = {
    CORRECT: Look("✓", GREEN, "solid"),
    NOT_YET: Look("✗", VERMILION, "dashed"),
    NOT_ATTEMPTED: Look("○", GREY, "dotted"),
    NOT_CHECKED: Look("?", GREY, "dotted"),
}


@dataclass(repr=False)
class Verdict:
    status: str
    message: str
    mistake: str | None = None
    picture: Scene | None = field(default=None, compare=False)
    question: str = ""
    slips: tuple["Slip", ...] = field(default=(), compare=False)  # that a right answer avoided
    slack: ArrayLike = field(default=0, compare=False)  # that a right answer was allowed
    tip: str = field(default="", compare=False)  # about the code; `check` adds it to the message
    _shown_in_cell: int | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"{LOOKS[self.status].sign} {self.question}: {self.status}. {self.message}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return {
            "text/plain": repr(self),
            "text/html": self.html(),
            MIME_TYPE: record(self.question, self.status, self.mistake),
        }

    def html(self) -> str:
        look = LOOKS[self.status]
        border = f"border: 2px {look.line} {look.colour}; border-radius: 6px"
        heading = f"<strong>{look.sign} {inert(self.question)}: {self.status}.</strong>"
        picture = _image(self.picture) + _legend(self.picture) if self.picture else ""
        return (
            f'<div style="{border}; padding: 8px 12px; max-width: 52em">'
            f"{heading} {inert(self.message)}{picture}</div>"
        )

    def show(self) -> None:
        """Show the verdict at once, wherever in its cell the check stands."""
        shell = running_shell()
        if shell is None:
            encoding = sys.stdout.encoding or "utf-8"  # a terminal may lack ✓ and α
            print(repr(self).encode(encoding, "replace").decode(encoding))
        else:
            shell.display_pub.publish(self._repr_mimebundle_())
            self._shown_in_cell = shell.execution_count

    def _ipython_display_(self) -> None:
        """As a cell's last line, a check has shown its verdict already."""
        shell = running_shell()
        if shell is None or self._shown_in_cell != shell.execution_count:
            self.show()


def _image(scene: Scene) -> str:
    """As an image, since Jupyter strips inline SVG from a notebook that it does not trust yet."""
    drawing = svg.small(scene, ink=GREY)
    source = "data:image/svg+xml;base64," + base64.b64encode(drawing.encode()).decode()
    return f'<br><img width="390" alt="{escape(scene.alt)}" src="{source}">'


def _legend(scene: Scene) -> str:
    """Which curve is which. The message itself names a single curve."""
    curves = [layer for layer in scene.layers if layer.kind == "line" and layer.label]
    if len(curves) < 2:
        return ""
    return "<br>" + " ".join(map(_legend_entry, curves))


def _legend_entry(curve: Layer) -> str:
    dashes = curve.style.dashes
    if not dashes:
        line = "solid"
    elif dashes[0] <= 1:
        line = "dotted"
    else:
        line = "dashed"
    sample = f"display: inline-block; width: 2em; border-top: 3px {line} {curve.style.colour}"
    return (
        f'<span style="{sample}; vertical-align: middle"></span> '
        f'<span style="margin-right: 1em">{inert(curve.label)}</span>'
    )


def correct(message: str, picture: Scene | None = None) -> Verdict:
    return Verdict(CORRECT, message, None, picture)


def not_yet(mistake: str | None, message: str, picture: Scene | None = None) -> Verdict:
    return Verdict(NOT_YET, message, mistake, picture)


def not_checked(message: str) -> Verdict:
    """For when the check cannot work, through no fault of the answer."""
    return Verdict(NOT_CHECKED, message)
