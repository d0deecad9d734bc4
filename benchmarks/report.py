"""Markdown tables, and the rows that hold a figure against its target."""

from collections.abc import Callable, Iterable
from itertools import chain

Row = tuple[str, ...]
Unit = Callable[[float], str]
COMPARISON = ("what", "ours", "alternative", "ratio", "target", "result")


def table(rows: Iterable[Row], header: Row = COMPARISON) -> None:
    for row in chain([header, ("---",) * len(header)], rows):
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def duration(seconds: float) -> str:
    for size, name in ((1, "s"), (1e-3, "ms"), (1e-6, "µs")):
        if seconds >= size:
            return f"{seconds / size:.3g} {name}"
    return f"{seconds * 1e9:.3g} ns"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB"


def faster(what: str, ours: float, other: float, least: float) -> Row:
    ratio = other / ours
    speed = f"{ratio:,.{2 if ratio < 10 else 0}f}× as fast"
    return what, duration(ours), duration(other), speed, f"≥ {least:g}×", _result(ratio >= least)


def at_most(what: str, ours: float, other: float, most: float, unit: Unit = duration) -> Row:
    ratio = ours / other
    return what, unit(ours), unit(other), f"{ratio:.2f}×", f"≤ {most:g}×", _result(ratio <= most)


def more(what: str, ours: float, other: float, least: float | None = None) -> Row:
    ratio = ours / other
    verdict = ("", "") if least is None else (f"≥ {least:g}×", _result(ratio >= least))
    return what, f"{ours:g}", f"{other:g}", f"{ratio:.2f}×", *verdict


def within(what: str, ours: float, limit: float, unit: Unit = duration) -> Row:
    return what, unit(ours), "", "", f"≤ {unit(limit)}", _result(ours <= limit)


def _result(met: bool) -> str:
    return "met" if met else "MISSED"
