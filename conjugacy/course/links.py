"""The links between notebooks. Names are relative to the course's root, with forward slashes."""

from collections.abc import Callable, Container
import posixpath
import re
from urllib.parse import unquote

LINK = re.compile(
    r"\[(?P<words>[^][]+)\]"
    r"\((?P<target>[^():#\n]+\.[A-Za-z]+)"
    r"(?:#(?:[^()\n]|\([^()\n]*\))*)?\)"  # a heading may have brackets of its own
)
# Brackets in code or in a formula, as in judges[0](prior.alpha), are no link.
LINK_OR_CODE = re.compile(rf"{LINK.pattern}|```.*?```|`[^`]*`|\\\$|\$[^$\n]*\$", re.DOTALL)


def _destination(link: re.Match[str], page: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link["target"])))


def destinations(markdown: str, page: str) -> list[str]:
    """The files that this text of the notebook `page` links to."""
    found = LINK_OR_CODE.finditer(markdown)
    return [_destination(link, page) for link in found if link["target"]]


def _replaced(replace: Callable[[re.Match[str]], str], markdown: str) -> str:
    return LINK_OR_CODE.sub(lambda found: replace(found) if found["target"] else found[0], markdown)


def only_to(present: Container[str], markdown: str, page: str) -> str:
    """The text, with only the words left of each link to a file that is not present."""

    def kept(link: re.Match[str]) -> str:
        return link[0] if _destination(link, page) in present else link["words"]

    return _replaced(kept, markdown)


def redirected(address_of: Callable[[str], str], markdown: str, page: str) -> str:
    """The text, with each link led to the top of its file at another address."""

    def moved(link: re.Match[str]) -> str:
        return f"[{link['words']}]({address_of(_destination(link, page))})"

    return _replaced(moved, markdown)
