"""An exam paper: which kinds of problem it has, and their numbers in each variant."""

from collections.abc import Iterator, Sequence

from .drafts import Dice, Kind
from .problems import Problem, all_kinds, draw, kinds_of

MINUTES_A_MARK = 2
TRIES = 10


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
    """As many problems as fit into the time, with topics and chapters taking turns."""
    marks = {kind.name: draw(kind, 0).marks for kind in kinds}
    least = min(marks.values())
    left = minutes // MINUTES_A_MARK
    if left < least:
        raise ValueError(f"the shortest of these problems takes {least * MINUTES_A_MARK} minutes.")
    dice = Dice(f"plan {seed}")
    shuffled = sorted(kinds, key=lambda _: dice.whole(0, 10**9))
    chosen: list[Kind] = []
    while left >= least:
        fitting = [kind for kind in shuffled if marks[kind.name] <= left]
        chosen.append(min(fitting, key=lambda kind: _likeness(kind, chosen)))
        left -= marks[chosen[-1].name]
    return chosen


def _likeness(kind: Kind, chosen: list[Kind]) -> tuple[int, int, int]:
    """How often the paper has this kind already, and its topic, and its chapter."""
    same_topic = sum(other.topic == kind.topic for other in chosen)
    same_chapter = sum(other.chapter == kind.chapter for other in chosen)
    return chosen.count(kind), same_topic, same_chapter


def papers(kinds: Sequence[Kind], seed: str) -> Iterator[list[Problem]]:
    """One variant after another. A later one never changes an earlier one."""
    dice = Dice(f"numbers {seed}")
    used: set[str] = set()
    while True:
        paper: list[Problem] = []
        for kind in sorted(kinds, key=lambda kind: kind.chapter):
            paper.append(_fresh(kind, dice, used, paper))
            used.add(paper[-1].text)
        yield paper


def _fresh(kind: Kind, dice: Dice, used: set[str], paper: list[Problem]) -> Problem:
    """If possible, with numbers that no other variant has, and a setting new to this paper."""
    settings = {_setting(problem) for problem in paper}
    for attempt in range(2 * TRIES):
        problem = draw(kind, dice.whole(0, 10**15))
        setting_will_do = _setting(problem) not in settings or attempt >= TRIES
        if setting_will_do and problem.text not in used:
            break
    return problem


def _setting(problem: Problem) -> str:
    return problem.story.partition(". ")[0]
