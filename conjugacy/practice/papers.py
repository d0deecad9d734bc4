"""An exam paper: which kinds of problem it has, and their numbers in each variant."""

from collections.abc import Iterator, Sequence
from itertools import cycle, zip_longest

from .drafts import Dice, Kind
from .problems import Problem, all_kinds, draw, kinds_of

MINUTES_A_MARK = 2
TRIES = 20  # for numbers that no other variant has


def kinds_for(topics: Sequence[str]) -> list[Kind]:
    """The kinds of these topics, names of kinds, or numbers of chapters. By default, all."""
    if not topics:
        return kinds_of(None)
    chosen = {kind.name: kind for topic in topics for kind in _kinds_named(topic)}
    return [chosen[name] for name in sorted(chosen)]


def _kinds_named(topic: str) -> list[Kind]:
    if not topic.isdecimal():
        return kinds_of(topic)
    kinds = [kind for kind in all_kinds().values() if kind.chapter.startswith(f"{int(topic):02}_")]
    if not kinds:
        chapters = sorted({kind.chapter for kind in all_kinds().values()})
        raise ValueError(f"chapter {topic} has no problems. These have: {', '.join(chapters)}.")
    return kinds


def plan(kinds: Sequence[Kind], minutes: int, seed: str) -> list[Kind]:
    """As many problems as fit into the time, with the topics taking turns."""
    marks = {kind.name: draw(kind, 0).marks for kind in kinds}
    least = min(marks.values())
    left = minutes // MINUTES_A_MARK
    if left < least:
        raise ValueError(f"the shortest of these problems takes {least * MINUTES_A_MARK} minutes.")
    chosen = []
    for kind in cycle(_in_turns(kinds, Dice(f"plan {seed}"))):
        if left < least:
            break
        if marks[kind.name] <= left:
            chosen.append(kind)
            left -= marks[kind.name]
    return chosen


def _in_turns(kinds: Sequence[Kind], dice: Dice) -> list[Kind]:
    """In random order, but with one kind of every topic before a second of any."""
    by_topic: dict[str, list[Kind]] = {}
    for kind in sorted(kinds, key=lambda _: dice.whole(0, 10**9)):
        by_topic.setdefault(kind.topic, []).append(kind)
    return [kind for turn in zip_longest(*by_topic.values()) for kind in turn if kind]


def papers(kinds: Sequence[Kind], seed: str) -> Iterator[list[Problem]]:
    """One variant after another. A later one never changes an earlier one."""
    dice = Dice(f"numbers {seed}")
    used: set[str] = set()
    in_order = sorted(kinds, key=lambda kind: kind.chapter)
    while True:
        yield [_unused(kind, dice, used) for kind in in_order]


def _unused(kind: Kind, dice: Dice, used: set[str]) -> Problem:
    for _ in range(TRIES):
        problem = draw(kind, dice.whole(0, 10**15))
        if problem.text not in used:
            break
    used.add(problem.text)
    return problem
