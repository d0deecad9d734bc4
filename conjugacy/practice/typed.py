"""An answer that was typed into a box, for the tutor."""

from ..maths import typed
from ..tutor.answers import Blank, Unreadable, number


def typed_number(answer: object) -> float:
    """A reader for the tutor. It takes a text, or whatever else it reads as a number."""
    if not isinstance(answer, str):
        return number(answer)
    if not answer.strip():
        raise Blank
    try:
        return typed.read(answer)
    except typed.Mistyped as fault:
        raise Unreadable("unreadable", str(fault)) from None
