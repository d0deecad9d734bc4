"""What follows from the record: which problem comes next, and where the student stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
import random

from ..views.tables import inert
from .drafts import Kind
from .places import Route
from .problems import kinds_of
from .record import HINTED, MISSED, RIGHT, Results

TROUBLE = {RIGHT: 0.0, HINTED: 0.5, MISSED: 1.0}
UNTRIED_TROUBLE = 0.3


def trouble(results: Sequence[str]) -> float:
    """From 0 to 1. Each result counts as much as all those before it together."""
    level = UNTRIED_TROUBLE
    for result in results:
        level = (level + TROUBLE[result]) / 2
    return level


def next_kind(kinds: Sequence[Kind], results: Results, last: str, rng: random.Random) -> Kind:
    """A kind just missed is about four times as likely as a new one, and a mastered one least."""
    others = [kind for kind in kinds if kind.name != last] or kinds
    weights = [1 + 30 * trouble(results.get(kind.name, [])) ** 2 for kind in others]
    return rng.choices(others, weights)[0]


@dataclass(frozen=True)
class Standing:
    topic: str
    right: int
    tried: int
    weakest: Kind  # of those that she has tried
    trouble: float  # with that kind

    @property
    def needs_work(self) -> bool:
        return self.trouble > UNTRIED_TROUBLE


def topics() -> list[str]:
    """In the order in which the chapters reach them."""
    kinds = sorted(kinds_of(None), key=lambda kind: (kind.chapter, kind.topic))
    return list(dict.fromkeys(kind.topic for kind in kinds))


def standings(results: Results) -> list[Standing]:
    """Of each topic that she has tried, the weakest first."""
    found = []
    for topic in topics():
        kinds = [kind for kind in kinds_of(topic) if results.get(kind.name)]
        if kinds:
            own = [result for kind in kinds for result in results[kind.name]]
            weakest = max(kinds, key=lambda kind: trouble(results[kind.name]))
            level = trouble(results[weakest.name])
            found.append(Standing(topic, own.count(RIGHT), len(own), weakest, level))
    return sorted(found, key=lambda standing: standing.trouble, reverse=True)


def standings_html(found: Sequence[Standing], route: Route, folder: Path) -> str:
    if not found:
        return "<p>You have no practice results yet.</p>"
    rows = [
        [
            inert(standing.topic),
            f"{standing.right} of {standing.tried}",
            "needs work" if standing.needs_work else "going well",
            route.chapter_link(standing.weakest.chapter, folder),
        ]
        for standing in found
    ]
    table = html_table(["Topic", "Right without help", "Lately", "Chapter"], rows)
    tried = {standing.topic for standing in found}
    untried = ", ".join(topic for topic in topics() if topic not in tried)
    return f"{table}<p>Not yet practised: {inert(untried)}.</p>" if untried else table


def html_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Of cells that are HTML already."""

    def line(tag: str, cells: Sequence[str]) -> str:
        inner = "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells)
        return f"<tr>{inner}</tr>"

    body = "".join(line("td", row) for row in rows)
    return f"<table><thead>{line('th', headings)}</thead><tbody>{body}</tbody></table>"
