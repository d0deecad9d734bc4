"""Results that show as tables, in HTML and in plain text."""

from abc import ABC, abstractmethod
from html import escape


class Table(ABC):
    @abstractmethod
    def content(self) -> tuple[list[list[str]], list[str]]:
        """The rows, headings first, and the sentences that go under them."""

    def __repr__(self) -> str:
        rows, notes = self.content()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(lines + notes)

    def _repr_html_(self) -> str:
        (headings, *rows), notes = self.content()
        head = _cells("th", headings)
        body = "".join(f"<tr>{_cells('th', row[:1])}{_cells('td', row[1:])}</tr>" for row in rows)
        table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        return f"{table}<p>{inert(' '.join(notes))}</p>"


def _cells(tag: str, texts: list[str]) -> str:
    return "".join(f"<{tag}>{inert(text)}</{tag}>" for text in texts)


def inert(text: str) -> str:
    """Text for an HTML output. MathJax would typeset `$x$`, but seeks no delimiter across tags."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
