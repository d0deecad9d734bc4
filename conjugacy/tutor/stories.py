"""The numbers of each exercise's story, as they stand on the page that the student has open.

The first cell of an exercise calls `use_story`, so a copy is judged by its own numbers, whatever
its source has become since.
"""

from collections.abc import Mapping
from copy import deepcopy
import re
from typing import TYPE_CHECKING, get_type_hints

from ..maths import validate
from .first_edition import FIRST_EDITION

ON_THE_PAGE: dict[int, dict[str, object]] = {}


class MissingFact(Exception):
    """A judge has asked for a fact that the student's page does not have."""


class Facts:
    """A story's facts, as attributes. A subclass declares their types, and may derive more.

    A judge gets one by asking for it: `def dinner(story: Dinner, ...)`, where

        class Dinner(Facts):
            guests: int
            mixers: int

    A page needs only the facts that a judge reads, so a new fact leaves older questions working.
    """

    def __init__(self, facts: Mapping[str, object]) -> None:
        vars(self).update(deepcopy(dict(facts)))

    def __init_subclass__(cls) -> None:
        for name in get_type_hints(cls):
            if hasattr(cls, name):
                raise TypeError(f"{cls.__name__}.{name} must have no default: the page gives it.")

    if not TYPE_CHECKING:  # so that mypy still finds a misspelt fact

        def __getattr__(self, name: str) -> object:
            declared = get_type_hints(type(self))
            if name.startswith("_") or (declared and name not in declared):
                return object.__getattribute__(self, name)  # Python's own AttributeError
            raise MissingFact(name)


def use_story(exercise: int, /, **facts: object) -> None:
    """Tell the checks which numbers this copy of an exercise has. Its first cell does this."""
    ON_THE_PAGE[validate.whole("exercise", exercise)] = deepcopy(facts)


def exercise_of(question: str) -> int | None:
    """The number that a question's name begins with."""
    digits = re.match(r"\d+", question)
    return int(digits[0]) if digits else None


def facts_for(question: str) -> Mapping[str, object]:
    """The page's facts. Copies from the first edition have no `use_story`, and get their own."""
    exercise = exercise_of(question)
    if exercise is None:
        return {}
    if exercise in ON_THE_PAGE:
        return ON_THE_PAGE[exercise]
    return FIRST_EDITION.get(exercise, {})
