"""The table of questions, and the two ways to add to it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..maths.validate import shown
from .answers import Unreadable
from .verdict import Verdict, correct, not_yet

Reader = Callable[[Any], Any]
Judge = Callable[..., Verdict]


@dataclass(frozen=True)
class Question:
    judge: Judge
    given: dict[str, Reader]  # values from earlier parts, from which the right answer follows
    asked: dict[str, Reader]


QUESTIONS: dict[str, Question] = {}


def question(*names: str, given: dict[str, Reader] | None = None, **asked: Reader) -> Callable[[Judge], Judge]:
    """Register a judge under these names. It gets each keyword's answer, as that keyword's reader read it."""

    def register(judge: Judge) -> Judge:
        for name in names:
            if name in QUESTIONS:
                raise ValueError(f"There is a question {name!r} already.")
            QUESTIONS[name] = Question(judge, given or {}, asked)
        return judge

    return register


def choice(name: str, **options: tuple[str | None, str]) -> None:
    """Register a choice. Each letter has (mistake, reason); the right one has None as its mistake."""

    def read(answer: Any) -> str:
        letter = answer.strip(" ().").lower() if isinstance(answer, str) else None
        if letter not in options:
            letters = ", ".join(f'"{letter}"' for letter in options)
            raise Unreadable("not an option", f"should be one of {letters}, but is {shown(answer)}.")
        return letter

    @question(name, choice=read)
    def judge(choice: str) -> Verdict:
        mistake, reason = options[choice]
        return not_yet(mistake, reason) if mistake else correct(reason)
