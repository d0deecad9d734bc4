"""A problem: its text, its check and its worked solution."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
import secrets
from string import ascii_lowercase

from ..maths import validate
from ..tutor.checking import verdict_on
from ..tutor.registry import Question
from ..tutor.stored import CORRECT, NOT_ATTEMPTED
from ..tutor.verdict import Verdict, correct, not_yet
from ..views.tables import inert
from . import topics
from .drafts import KINDS, Dice, Draft, Kind, Part
from .fairness import is_fair
from .typed import typed_number

MOST_DRAWS = 200


class Text(str):
    """Paragraphs that show as such in a notebook."""

    def _repr_html_(self) -> str:
        return "".join(f"<p>{inert(paragraph)}</p>" for paragraph in self.split("\n") if paragraph)


@dataclass(frozen=True, repr=False)
class Problem:
    topic: str
    kind: str
    seed: int
    chapter: str
    story: str
    parts: dict[str, Part]  # by their letters

    @property
    def text(self) -> Text:
        tasks = [f"({letter}) {part.task}" for letter, part in self.parts.items()]
        return Text("\n\n".join([self.story, *tasks]))

    @property
    def answers(self) -> dict[str, float]:
        return {box.name: float(box.value) for part in self.parts.values() for box in part.boxes}

    @property
    def solution(self) -> Text:
        worked = [f"({letter}) " + "\n".join(part.steps) for letter, part in self.parts.items()]
        return Text("\n\n".join(worked))

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts.values())

    def check(self, **answers: object) -> Verdict:
        """The verdict on the first part that is not yet right, or else on all of them."""
        return replace(self._overall(answers), question="practice")

    def _overall(self, answers: Mapping[str, object]) -> Verdict:
        unknown = answers.keys() - self.answers.keys()
        if unknown:
            message = f"This check takes {self._keywords()}, not {validate.shown(min(unknown))}."
            return not_yet("wrong keyword", message)
        verdicts = self.verdicts(answers)
        blank = [letter for letter, verdict in verdicts.items() if verdict.status == NOT_ATTEMPTED]
        if len(blank) == len(verdicts):
            return Verdict(NOT_ATTEMPTED, f"Give your answers as {self._keywords()}.")
        for letter, verdict in verdicts.items():
            if verdict.status not in (CORRECT, NOT_ATTEMPTED):
                return replace(verdict, message=f"({letter}) {verdict.message}")
        if blank:
            return not_yet("incomplete", f"So far, all is right. Part ({blank[0]}) is still open.")
        reasons = [f"({letter}) {verdict.message}" for letter, verdict in verdicts.items()]
        return correct(" ".join(reasons))

    def verdicts(self, answers: Mapping[str, object]) -> dict[str, Verdict]:
        """One for each part."""
        return {letter: _verdict(part, answers) for letter, part in self.parts.items()}

    def _keywords(self) -> str:
        return ", ".join(f"{name}=" for name in self.answers)

    def __repr__(self) -> str:
        return f"{self.text}\n\nAnswer with .check({self._keywords().replace('=', '=…')})."

    def _repr_html_(self) -> str:
        return Text(repr(self))._repr_html_()


def _verdict(part: Part, answers: Mapping[str, object]) -> Verdict:
    names = [box.name for box in part.boxes]

    def judge(**values: float) -> Verdict:
        return part.judge(*(values[name] for name in names))

    question = Question(judge, given={}, asked=dict.fromkeys(names, typed_number))
    verdict = verdict_on(question, {name: answers.get(name) for name in names}, facts={})
    # The tutor's own words for a blank speak of a notebook's cells.
    if verdict.status == NOT_ATTEMPTED:
        return Verdict(NOT_ATTEMPTED, "This part is still open.")
    if verdict.mistake == "incomplete":
        return not_yet("incomplete", f"This part needs {len(names)} numbers. Give each of them.")
    return verdict


@cache
def all_kinds() -> dict[str, Kind]:
    for module in iter_modules(topics.__path__):  # a new file of problems needs no entry anywhere
        import_module(f"{topics.__name__}.{module.name}")
    return dict(sorted(KINDS.items()))


def kinds_of(topic: object) -> list[Kind]:
    """All kinds, those of a topic, or the one kind of that name."""
    kinds = list(all_kinds().values())
    if topic is None:
        return kinds
    wanted = str(topic).strip().lower()
    chosen = [kind for kind in kinds if wanted in (kind.topic, kind.name)]
    if not chosen:
        known = ", ".join(sorted({kind.topic for kind in kinds}))
        raise ValueError(f"topic must be one of {known}, but got {validate.shown(topic)}.")
    return chosen


def problem(topic: str | None = None, *, seed: int | None = None) -> Problem:
    """A pen-and-paper problem with a fresh story and fresh numbers. A seed makes it repeatable.

    It has `.topic`, `.kind`, `.text`, `.answers`, `.check(**answers)` and `.solution`.
    """
    seed = secrets.randbelow(10**9) if seed is None else validate.whole("seed", seed)
    return draw(Dice(f"kind {seed}").pick(kinds_of(topic)), seed)


def draw(kind: Kind, seed: int) -> Problem:
    draft = _fair_draft(kind, Dice(f"{kind.name} {seed}"))
    parts = dict(zip(ascii_lowercase, draft.parts, strict=False))
    return Problem(kind.topic, kind.name, seed, kind.chapter, draft.story, parts)


def _fair_draft(kind: Kind, dice: Dice) -> Draft:
    for _ in range(MOST_DRAWS):
        draft = kind.draft(dice)
        if is_fair(draft):
            return draft
    raise RuntimeError(
        f"{kind.name} found no fair numbers in {MOST_DRAWS} draws. Does its text show an answer, "
        "or does one of its slips always give the right one?"
    )
