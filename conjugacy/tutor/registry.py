"""The table of questions, and the ways to add to it."""

from collections.abc import Callable
from dataclasses import dataclass
import inspect
from string import ascii_lowercase

from ..maths.validate import shown
from .answers import Unreadable
from .stories import Facts
from .verdict import Verdict, correct, not_yet

Reader = Callable[[object], object]
Judge = Callable[..., Verdict]
Option = tuple[str | None, str]  # the mistake's name, or None for the right option; and the reason


@dataclass(frozen=True)
class Question:
    judge: Judge
    given: dict[str, Reader]  # values from earlier parts, from which the right answer follows
    asked: dict[str, Reader]
    story: type[Facts] | None = None  # what the judge's parameter `story` is, if it has one

    @property
    def readers(self) -> dict[str, Reader]:
        return self.given | self.asked


QUESTIONS: dict[str, Question] = {}
CHOICES: dict[str, dict[str, Option]] = {}


def plain_name(name: str) -> str:
    """A question's name as the table has it: "13A" and "13a" are the same question."""
    return name.strip().lower()


def _story_of(judge: Judge) -> type[Facts] | None:
    """The class that the judge's parameter `story` is annotated with."""
    if "story" not in inspect.signature(judge).parameters:
        return None
    annotation = inspect.signature(judge, eval_str=True).parameters["story"].annotation
    if annotation is inspect.Parameter.empty:
        return Facts
    if not (isinstance(annotation, type) and issubclass(annotation, Facts)):
        raise TypeError(f"A judge's story must be a subclass of Facts, but is {annotation}.")
    return annotation


def question(
    *names: str, given: dict[str, Reader] | None = None, **asked: Reader
) -> Callable[[Judge], Judge]:
    """Register a judge under these names.

    It gets each keyword's answer, as that keyword's reader read it. If it has a parameter called
    `story`, it also gets the facts of its exercise.
    """
    earlier = given or {}

    def register(judge: Judge) -> Judge:
        story_is_an_answer = "story" in earlier or "story" in asked
        story = None if story_is_an_answer else _story_of(judge)
        for name in map(plain_name, names):
            if name in QUESTIONS:
                raise ValueError(f"There is a question {name!r} already.")
            QUESTIONS[name] = Question(judge, earlier, asked, story)
        return judge

    return register


def choice(name: str, **options: Option) -> None:
    """Register a choice. Each letter has (mistake, reason); the right one's mistake is None."""
    options = {letter.lower(): option for letter, option in options.items()}

    def read(answer: object) -> str:
        if isinstance(answer, str):
            letter = answer.strip(" ().").lower()
            if letter in options:
                return letter
        letters = ", ".join(f'"{letter}"' for letter in options)
        raise Unreadable("not an option", f"should be one of {letters}, but is {shown(answer)}.")

    @question(name, choice=read)
    def judge(choice: str) -> Verdict:
        mistake, reason = options[choice]
        return not_yet(mistake, reason) if mistake else correct(reason)

    CHOICES[plain_name(name)] = options


def reordered(name: str, *, like: str, order: str) -> None:
    """Offer the options of the choice `like` in another order, under a new name.

    With `order="cab"`, the new (a) is the old (c), the new (b) the old (a), and so on. The old name
    keeps its letters, because students' copies still show them.
    """
    options = CHOICES[plain_name(like)]
    if sorted(order) != sorted(options):
        letters = "".join(options)
        raise ValueError(f"order must hold each of the letters {letters!r} once, but is {order!r}.")
    choice(name, **{new: options[old] for new, old in zip(ascii_lowercase, order, strict=False)})
