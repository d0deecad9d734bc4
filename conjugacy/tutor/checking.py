"""The `check` that notebooks call: read the answers, ask the judge, show the verdict."""

from collections import Counter
from collections.abc import Mapping
import difflib
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
import traceback

import numpy as np

from ..maths.families import Family
from ..maths.validate import shown
from . import formulas, questions, stories
from .answers import Blank, Unreadable, is_blank
from .registry import QUESTIONS, Question, Reader, plain_name
from .saved import DEMONSTRATION
from .stored import CORRECT, NOT_ATTEMPTED, NOT_YET
from .verdict import Verdict, not_checked, not_yet

# No story comes near these sizes. Beyond them, a judge's arithmetic may break down.
TINY, HUGE = 1e-6, 1e6
TRIES_ALONE = 3  # from this miss on, a verdict mentions `explain`
MISSES: Counter[str] = Counter()  # in a row, in this kernel

for _module in iter_modules(questions.__path__):  # a new file of questions needs no entry anywhere
    import_module(f"{questions.__name__}.{_module.name}")


def check(question: str, **answers: object) -> Verdict:
    """Judge an answer and show the verdict: "correct", "not yet" or "not attempted".

    The result has `.status`, `.message` and `.mistake` (a short name, or None). No answer makes
    this raise. Where the check itself cannot work, the status is "not checked".
    """
    verdict = judge(question, **answers)
    _offer_help(verdict)
    verdict.show()
    return verdict


def _offer_help(verdict: Verdict) -> None:
    name = verdict.question
    if verdict.status == CORRECT:
        del MISSES[name]
    elif verdict.status == NOT_YET and name != DEMONSTRATION:
        MISSES[name] += 1
        if MISSES[name] >= TRIES_ALONE:
            line = f'from helpers import explain; explain("{name}")'
            verdict.message += f" If you are stuck, run this in a new cell: {line}"


def known_name(question: object) -> str:
    if not isinstance(question, str):
        raise TypeError(f'question must be a name such as "1a", but got {shown(question)}.')
    name = plain_name(question)
    if name not in QUESTIONS:
        nearest = difflib.get_close_matches(name[:40], QUESTIONS, 3, cutoff=0)
        suggestions = " or ".join(map(repr, nearest))
        raise ValueError(f"There is no question {shown(question)}. Did you mean {suggestions}?")
    return name


def judge(question: str, **answers: object) -> Verdict:
    """The verdict of `check`, without showing it."""
    name = known_name(question)
    verdict = verdict_on(QUESTIONS[name], answers, stories.facts_for(name))
    verdict.question = name
    if verdict.tip:
        verdict.message = f"{verdict.message} {verdict.tip}"
    return verdict


def verdict_on(
    question: Question, answers: Mapping[str, object], facts: Mapping[str, object]
) -> Verdict:
    """Judge answers as they were typed. The question need not be in the table."""
    with np.errstate(all="ignore"):
        values = _read_all(question, answers)
        if isinstance(values, Verdict):
            return values
        verdict = _ask_judge(question, values, facts)

    is_unexplained = verdict.status == NOT_YET and verdict.mistake is None
    if is_unexplained and any(callable(answers[key]) for key in question.asked):
        verdict.tip = formulas.CHECK_THE_TYPING
    return verdict


def _read(key: str, reader: Reader, answer: object) -> object:
    """One answer as a plain value, or as the verdict on why it cannot be read. May raise Blank."""
    if is_blank(answer):
        raise Blank
    try:
        return reader(answer)
    except Blank:
        raise
    except Unreadable as problem:
        return not_yet(problem.mistake, f"Your answer for {key} {problem.cause}")
    except Exception as error:  # an answer can be any object, and fail in any way
        kind, failure = type(answer).__name__, type(error).__name__
        return not_yet("wrong type", f"Your {key}, a {kind}, cannot be read ({failure}).")


def _read_all(question: Question, answers: Mapping[str, object]) -> dict[str, object] | Verdict:
    """The plain values for the judge, or the verdict on answers that it cannot be given."""
    unknown = answers.keys() - question.readers.keys()
    if unknown:
        takes = " and ".join(f"{key}=" for key in question.readers)
        return not_yet("wrong keyword", f"This check takes {takes}, not {shown(min(unknown))}.")

    values, blanks = {}, []
    for key, reader in question.readers.items():
        try:
            values[key] = _read(key, reader, answers.get(key))
        except Blank:
            blanks.append(key)

    if all(key in blanks for key in question.asked):
        return Verdict(NOT_ATTEMPTED, "Replace each ... with your answer, and run the cell again.")
    for value in values.values():
        if isinstance(value, Verdict):
            return value
    if blanks:
        return _incomplete(question, blanks[0])
    return values


def _incomplete(question: Question, key: str) -> Verdict:
    remedy = "Fill it in"
    if key in question.given:
        remedy = "It comes from an earlier cell: fill that in and run it"
    message = f"Your answer for {key} is still blank. {remedy}, then run this cell again."
    return not_yet("incomplete", message)


def _ask_judge(
    question: Question, values: dict[str, object], facts: Mapping[str, object]
) -> Verdict:
    story = {"story": question.story(facts)} if question.story else {}
    try:
        return question.judge(**values, **story)
    except stories.MissingFact as missing:
        return _without_fact(str(missing), facts)
    except Exception as error:
        is_arithmetic = isinstance(error, ArithmeticError | ValueError)
        if is_arithmetic and any(map(_is_extreme, values.values())):
            return not_yet("out of range", "These values are too large or too small to work with.")
        return _judge_failed(error)


def _is_extreme(value: object) -> bool:
    if isinstance(value, Family):
        return any(map(_is_extreme, value.parameters))
    if isinstance(value, list):
        return any(map(_is_extreme, value))
    if not isinstance(value, int | float | np.ndarray):
        return False
    size = np.abs(value)
    return bool(np.any(size > HUGE) or np.any((size > 0) & (size < TINY)))


def _without_fact(name: str, facts: Mapping[str, object]) -> Verdict:
    if not facts:
        return not_checked(
            "This check needs the numbers of the story. Run the first cell of the notebook, then "
            "this one. If that does not help, the exercise has changed: take a fresh copy of it."
        )
    return not_checked(
        f"This exercise has changed since your copy was made: the check now needs “{name}”, "
        "which your page does not give. Your answer may well be right. To have it checked, "
        "take a fresh copy of the exercise, and run its first cell."
    )


def _judge_failed(error: Exception) -> Verdict:
    frames = traceback.extract_tb(error.__traceback__)
    judges_own = frames[min(1, len(frames) - 1)]  # the first frame is `_ask_judge`
    place = f"{Path(judges_own.filename).name}, line {judges_own.lineno}"
    return not_checked(
        "The check itself has failed, so this says nothing about your answer. Please show your "
        f"lecturer this line: {type(error).__name__} in {place}: {str(error)[:200]}"
    )
