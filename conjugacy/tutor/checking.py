"""The `check` that notebooks call."""

import difflib
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import numpy as np

from ..maths.validate import shown
from . import questions
from .answers import Blank, Unreadable, is_blank
from .registry import QUESTIONS, Question
from .stored import NOT_ATTEMPTED
from .verdict import Verdict, not_yet

for _module in iter_modules(questions.__path__):  # a new file of questions needs no entry anywhere
    import_module(f"{questions.__name__}.{_module.name}")


def check(question: str, **answers: Any) -> Verdict:
    """Judge an answer and show the verdict: "correct", "not yet" or "not attempted".

    The result has `.status`, `.message` and `.mistake` (a short name, or None). No answer makes this raise.
    """
    verdict = judge(question, **answers)
    verdict.show()
    return verdict


def judge(question: str, **answers: Any) -> Verdict:
    """The verdict of `check`, without showing it."""
    if not isinstance(question, str):
        raise TypeError(f'question must be a name such as "1a", but got {shown(question)}.')
    name = question.strip().lower()
    if name not in QUESTIONS:
        nearest = difflib.get_close_matches(name[:40], QUESTIONS, 3, cutoff=0)
        raise ValueError(f"There is no question {shown(question)}. Did you mean {' or '.join(map(repr, nearest))}?")
    with np.errstate(all="ignore"):
        verdict = _verdict(QUESTIONS[name], answers)
    verdict.question = name
    return verdict


def _verdict(question: Question, answers: dict[str, Any]) -> Verdict:
    readers = question.given | question.asked
    if unknown := answers.keys() - readers.keys():
        takes = " and ".join(f"{key}=" for key in readers)
        return not_yet("wrong keyword", f"This check takes {takes}, not {shown(min(unknown))}.")

    values, problems = {}, []
    for key, read in readers.items():
        try:
            if not is_blank(answers.get(key)):
                values[key] = read(answers[key])
        except Blank:
            pass
        except Unreadable as problem:
            problems.append((key, not_yet(problem.mistake, f"Your answer for {key} {problem.cause}")))
        except Exception as error:  # an answer can be any object, and fail in any way
            cause = f"Your {key}, a {type(answers[key]).__name__}, cannot be read ({type(error).__name__})."
            problems.append((key, not_yet("wrong type", cause)))

    blank = [key for key in readers if key not in values and key not in dict(problems)]
    if question.asked.keys() <= set(blank):
        return Verdict(NOT_ATTEMPTED, "Replace each ... with your answer, and run the cell again.")
    if problems:
        return problems[0][1]
    if blank:
        where = "It comes from an earlier cell: fill that in and run it" if blank[0] in question.given else "Fill it in"
        return not_yet("incomplete", f"Your answer for {blank[0]} is still blank. {where}, then run this cell again.")
    try:
        return question.judge(**values)
    except (ArithmeticError, ValueError) as error:
        return not_yet("out of range", f"These values are too extreme, or do not fit together: {error}")
