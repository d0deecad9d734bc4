"""Results that show as tables, in HTML and in plain text."""

from dataclasses import dataclass
from html import escape
from typing import Any

from ..maths import validate
from ..maths.families import Family
from ..maths.updates import Update
from .scene import Range, left_out, percent, to_sd


class Table:
    def content(self) -> tuple[list[list[str]], list[str]]:
        """The rows, headings first, and the sentences that go under them."""
        raise NotImplementedError

    def __repr__(self) -> str:
        rows, notes = self.content()
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows] + notes)

    def _repr_html_(self) -> str:
        (head, *rows), notes = self.content()
        top = "".join(f"<th>{inert(cell)}</th>" for cell in head)
        body = "".join(
            f"<tr><th>{inert(name)}</th>{''.join(f'<td>{inert(cell)}</td>' for cell in cells)}</tr>"
            for name, *cells in rows
        )
        return f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table><p>{inert(' '.join(notes))}</p>"


def inert(text: str) -> str:
    """Text for an HTML output. MathJax would typeset `$x$` there, but looks for no delimiter across tags."""
    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


@dataclass(frozen=True)
class Description:
    """A distribution in numbers."""

    name: str
    parameters: tuple[float, float]
    mean: float
    median: float
    mode: float | None
    var: float
    sd: float
    interval: Range
    hdi: tuple[Range, ...]

    def cells(self) -> list[str]:
        def span(ends: Range) -> str:
            return " to ".join(to_sd(end, self.sd) for end in ends)

        mode = "no single peak" if self.mode is None else to_sd(self.mode, self.sd)
        mean, median, sd = (to_sd(value, self.sd) for value in (self.mean, self.median, self.sd))
        return [self.name, mean, median, mode, sd, span(self.interval), " and ".join(map(span, self.hdi))]


def _describe(d: Family, mass: float) -> Description:
    lower, upper = map(float, d.interval(mass))
    return Description(
        str(d), d.parameters, d.mean, float(d.ppf(0.5)), d.mode, d.var, d.sd, (lower, upper), d.hdi(mass)
    )


class Summary(Table):
    """Prior and posterior side by side."""

    def __init__(self, update: Update, mass: Any) -> None:
        self.mass = validate.proportion("mass", mass)
        self.prior, self.posterior = (_describe(update.prior, self.mass), _describe(update.posterior, self.mass))
        self.data_weight, self.missing = update.data_weight, update.missing

    def content(self) -> tuple[list[list[str]], list[str]]:
        mass = f"{100 * self.mass:.10g}%"
        names = ["distribution", "mean", "median", "mode", "sd"]
        names += [f"{mass} equal-tailed interval", f"{mass} highest-density region"]
        rows = map(list, zip(names, self.prior.cells(), self.posterior.cells(), strict=True))
        weight = f"The data carry {percent(self.data_weight)} of the weight in the posterior mean."
        return [["", "prior", "posterior"], *rows], [weight, *left_out(self.missing)]
