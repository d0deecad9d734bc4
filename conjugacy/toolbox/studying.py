"""Practice, and the student's own progress."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..practice.progress import Progress
    from ..practice.trainer import Trainer


def practice(topic: str | None = None, *, seed: int | None = None) -> Trainer:
    """The trainer: fresh problems with checks, hints and solutions, and your standing by topic.

    It asks more often for what you get wrong, and keeps your results in `practice.json` in your
    folder. With a seed, it begins with `problem(topic, seed=seed)`.
    """
    from ..practice.trainer import Trainer

    return Trainer(topic, seed)


def progress() -> Progress:
    """What is done, what is open and what to do next, from your saved notebooks and practice."""
    from ..practice.places import own_folder
    from ..practice.progress import Progress

    return Progress(own_folder())
