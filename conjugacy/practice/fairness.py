"""Which drawn numbers make a fair problem. Any others are drawn again."""

from collections.abc import Iterable
import re

import numpy as np

from ..tutor.comparing import Slip
from ..tutor.precision import agrees, flat, rounded
from ..tutor.stored import CORRECT
from ..tutor.verdict import Verdict
from .drafts import Draft, Part

NUMBER = re.compile(r"(?<![\w.])([0-9]+(?:\.[0-9]+)?)(%?)")


def _verdict_on_own_answer(part: Part) -> Verdict:
    verdict = part.judge(*(box.value for box in part.boxes))
    if verdict.status != CORRECT:
        raise ValueError(f"The judge of {part.task!r} refuses its own answer: {verdict.message}")
    return verdict


def _finite(slips: Iterable[Slip]) -> list[Slip]:
    return [slip for slip in slips if np.isfinite(flat(slip.value)).all()]


def slips_of(part: Part) -> list[Slip]:
    """The named mistakes that the part's judge knows, with the values that they give."""
    return _finite(_verdict_on_own_answer(part).slips)


def is_fair(draft: Draft) -> bool:
    return not _shows_an_answer(draft) and not any(map(_rewards_a_mistake, draft.parts))


def _shows_an_answer(draft: Draft) -> bool:
    """Is an answer 0, or could it be copied from what a student may read before the solution?"""
    texts = [draft.story]
    for part in draft.parts:
        texts += [part.task, part.hint, *(box.label for box in part.boxes)]
    on_view = [0.0]
    for digits, per_cent in NUMBER.findall(" ".join(texts)):
        on_view.append(float(digits) / 100 if per_cent else float(digits))
    answers = [abs(box.value) for part in draft.parts for box in part.boxes]
    on_view += rounded(on_view, 3).tolist()  # a quantile may be given to four digits
    return any(agrees(on_view, answer).any() for answer in answers)


def _rewards_a_mistake(part: Part) -> bool:
    """Does a named mistake give the right answer, at three digits or after rounded steps?"""
    verdict = _verdict_on_own_answer(part)
    right = [box.value for box in part.boxes]
    wrong = np.array([flat(slip.value) for slip in _finite(verdict.slips)]).reshape(-1, len(right))
    passes = agrees(rounded(wrong, 3), right).all(axis=1)
    is_suspected = agrees(rounded(right, 3), wrong).all(axis=1)
    is_within_slack = (np.abs(wrong - right) <= flat(verdict.slack)).all(axis=1)
    return bool(np.any(passes | is_suspected | is_within_slack))
