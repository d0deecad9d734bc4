"""A practice problem with its worked solution."""

from conjugacy.practice.problems import all_kinds, problem

from . import report
from .timing import seconds

LIMIT = 0.020


def run(quick: bool) -> None:
    seeds = range(3 if quick else 200)
    worst: dict[str, float] = {}
    for kind in all_kinds().values():
        slowest = max(_time(kind.name, seed) for seed in seeds)
        worst[kind.topic] = max(slowest, worst.get(kind.topic, 0))
    what = "`problem({!r})` with its solution, the slowest of {} seeds of each kind"
    report.table(
        report.within(what.format(topic, len(seeds)), slowest, LIMIT)
        for topic, slowest in sorted(worst.items())
    )


def _time(kind: str, seed: int) -> float:
    """The best of three, so that the slowest seed is found and not the machine's worst moment."""
    return min(seconds(lambda: problem(kind, seed=seed).solution) for _ in range(3))
