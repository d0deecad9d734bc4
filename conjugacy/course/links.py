"""The links between notebooks. Names are relative to the course's root, with forward slashes."""

from collections.abc import Callable, Container
import posixpath
import re
from urllib.parse import unquote

LINK = re.compile(
    r"\[(?P<words>[^][]+)\]"
    r"\((?P<target>[^():#\n]+\.(?:ipynb|csv))"
    r"(?:#(?:[^()\n]|\([^()\n]*\))*)?\)"  # a heading may have brackets of its own
)


def _destination(link: re.Match[str], page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link["target"])))


def destinations(markdown: str, page: str) -> list[str]:
    """The files that this text of the notebook `page` links to."""
    return [_destination(link, page) for link in LINK.finditer(markdown)]


def only_to(present: Container[str], markdown: str, page: str) -> str:
    """The text, with only the words left of each link to a file that is not present."""

    def kept(link: re.Match[str]) -> str:
        return link[0] if _destination(link, page) in present else link["words"]

    return LINK.sub(kept, markdown)


def redirected(address_of: Callable[[str], str], markdown: str, page: str) -> str:
    """The text, with each link led to the top of its file at another address."""

    def moved(link: re.Match[str]) -> str:
        return f"[{link['words']}]({address_of(_destination(link, page))})"

    return LINK.sub(moved, markdown)
