"""The verdict, and how a notebook shows and stores it."""

import base64
from dataclasses import dataclass, field
from html import escape
import sys
from typing import Any

from ..views import svg
from ..views.scene import GREEN, GREY, VERMILION, Scene
from ..views.tables import inert
from .stored import CORRECT, MIME_TYPE, NOT_ATTEMPTED, NOT_CHECKED, NOT_YET, record

LOOKS = {
    CORRECT: ("✓", GREEN, "solid"),
    NOT_YET: ("✗", VERMILION, "dashed"),
    NOT_ATTEMPTED: ("○", GREY, "dotted"),
    NOT_CHECKED: ("?", GREY, "dotted"),
}


@dataclass(repr=False)
class Verdict:
    status: str
    message: str
    mistake: str | None = None
    picture: Scene | None = field(default=None, compare=False)
    question: str = ""
    _shown_in: Any = field(default=None, compare=False)

    def __repr__(self) -> str:
        return f"{LOOKS[self.status][0]} {self.question}: {self.status}. {self.message}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        sign, colour, line = LOOKS[self.status]
        picture = ""
        if self.picture:
            # As an image, since Jupyter strips inline SVG from a notebook that it does not trust yet.
            drawing = base64.b64encode(
                svg.picture(self.picture, 520, 140, y_axis=False, ink=GREY).encode()
            ).decode()
            picture = f'<br><img width="390" alt="{escape(self.picture.alt)}" src="data:image/svg+xml;base64,{drawing}">'
        box = (
            f'<div style="border: 2px {line} {colour}; border-radius: 6px; padding: 8px 12px; max-width: 52em">'
            f"<strong>{sign} {inert(self.question)}: {self.status}.</strong> {inert(self.message)}{picture}</div>"
        )
        return {
            "text/plain": repr(self),
            "text/html": box,
            MIME_TYPE: record(self.question, self.status, self.mistake),
        }

    def show(self) -> None:
        """Show the verdict at once, wherever in its cell the check stands."""
        if (shell := _shell()) is None:
            print(repr(self).encode(code := sys.stdout.encoding or "utf-8", "replace").decode(code))
        else:
            shell.display_pub.publish(self._repr_mimebundle_())
            self._shown_in = shell.displayhook.exec_result

    def _ipython_display_(self) -> None:
        """As a cell's last line, a check has shown its verdict already."""
        if (shell := _shell()) is None or self._shown_in is not shell.displayhook.exec_result:
            self.show()


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def correct(message: str, picture: Scene | None = None) -> Verdict:
    return Verdict(CORRECT, message, None, picture)


def not_yet(mistake: str | None, message: str, picture: Scene | None = None) -> Verdict:
    return Verdict(NOT_YET, message, mistake, picture)


def not_checked(message: str) -> Verdict:
    return Verdict(NOT_CHECKED, message)
