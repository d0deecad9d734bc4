"""A student's work on one problem, and what it counts as."""

from collections.abc import Callable, Mapping

from ..tutor.stored import CORRECT, NOT_ATTEMPTED, NOT_YET
from ..tutor.unreadable import Blank, Unreadable
from ..tutor.verdict import Verdict, not_checked
from .drafts import Part
from .problems import Problem
from .record import HINTED, MISSED, RIGHT
from .typed import typed_number


class Attempt:
    """Calls `settled(kind, result)` once: at the first mistake, the solution, or the last part."""

    def __init__(self, problem: Problem, settled: Callable[[str, str], None]) -> None:
        self.problem = problem
        self.verdicts: dict[str, Verdict] = {}
        self.hinted: set[str] = set()
        self.result: str | None = None
        self._settled = settled

    @property
    def open_parts(self) -> list[str]:
        right = {letter for letter, verdict in self.verdicts.items() if verdict.status == CORRECT}
        return [letter for letter in self.problem.parts if letter not in right]

    def check(self, typed: Mapping[str, str]) -> None:
        for letter, verdict in self.problem.verdicts(typed).items():
            if verdict.status != NOT_ATTEMPTED:
                verdict = _unfit_entry(self.problem.parts[letter], typed) or verdict
            self.verdicts[letter] = verdict
        if any(verdict.status == NOT_YET for verdict in self.verdicts.values()):
            self._settle(MISSED)
        elif not self.open_parts:
            self._settle(HINTED if self.hinted else RIGHT)

    def hint(self) -> str | None:
        """The letter of the first open part whose hint she has not had, or else of the last."""
        if not self.open_parts:
            return None
        fresh = [letter for letter in self.open_parts if letter not in self.hinted]
        letter = fresh[0] if fresh else self.open_parts[-1]
        self.hinted.add(letter)
        return letter

    def see_solution(self) -> None:
        self._settle(MISSED)

    def _settle(self, result: str) -> None:
        if self.result is None:
            self.result = result
            self._settled(self.problem.kind, result)


def _unfit_entry(part: Part, typed: Mapping[str, str]) -> Verdict | None:
    """An empty or unreadable box says nothing about what she knows."""
    for box in part.boxes:
        try:
            typed_number(typed[box.name])
        except Blank:
            return not_checked(f"The box “{box.label}” is still empty.")
        except Unreadable as problem:
            return not_checked(f"Your entry for “{box.label}” {problem.cause}")
    return None
