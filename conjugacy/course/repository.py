"""The git address of an edition, in a form that is safe in Markdown, in code and in a shell."""

from dataclasses import dataclass
from pathlib import Path
import re
from urllib.parse import quote, unquote

from . import CourseError

GITHUB = re.compile(
    r"(?:https?://(?:www\.)?github\.com/|git@github\.com:|ssh://git@github\.com/)"
    r"(?P<project>[\w-]+/[\w.-]+?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)
ELSEWHERE = re.compile(
    r"(?P<host>https?://(?!(?:www\.)?github\.com/)[\w.-]+(?::\d+)?|file://)(?P<path>/[^?#\r\n]+)",
    re.ASCII,
)


@dataclass(frozen=True)
class Repository:
    url: str
    on_github: str | None = None  # owner/name

    @classmethod
    def at(cls, address: str) -> "Repository":
        address = address.strip().removeprefix("git+")
        if found := GITHUB.fullmatch(address):
            return cls(f"https://github.com/{found['project']}.git", found["project"])
        if found := ELSEWHERE.fullmatch(address):
            return cls(found["host"] + quote(unquote(found["path"]), safe="/:"))
        if Path(address).is_absolute():
            return cls(Path(address).as_uri())
        raise CourseError(
            "--url takes the address from which students can clone the edition, such as "
            "https://github.com/you/course. It is published, so it cannot hold a user name or a "
            "password; nor can it name a branch or a page."
        )

    def on_colab(self, name: str) -> str:
        return f"https://colab.research.google.com/github/{self._on_default_branch(name)}"

    def page_of(self, name: str) -> str:
        return f"https://github.com/{self._on_default_branch(name)}"

    def on_binder(self, name: str) -> str:
        return f"https://mybinder.org/v2/gh/{self.on_github}/HEAD?urlpath=lab/tree/{quote(name)}"

    def _on_default_branch(self, name: str) -> str:
        return f"{self.on_github}/blob/HEAD/{quote(name)}"
