"""`course overview`: where a class stands, from the verdicts saved in its notebooks."""

from collections import Counter, defaultdict
from pathlib import Path
import re

from ..tutor import saved, stored
from ..tutor.saved import Outcome, SavedNotebook
from . import CourseError, handed_in, material


def run(folder: Path) -> None:
    notebooks = _notebooks(folder)
    work = [notebook for notebook in notebooks if not notebook.is_reading]
    if len(work) < len(notebooks):
        print(f"Solutions, lectures and start pages left out: {len(notebooks) - len(work)}.")
    if not work:
        raise CourseError(f"no student's notebook with a check or a verdict was read in {folder}.")

    exercises = _exercises(work)
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    for notebook in work:
        for question, outcome in notebook.completed(exercises).items():
            outcomes[question].append(outcome)

    print("1 notebook read.\n" if len(work) == 1 else f"{len(work)} notebooks read.\n")
    _print_table(outcomes)
    print("\nThis is for teaching and not for marks: a saved verdict can be edited.")


def _notebooks(folder: Path) -> list[SavedNotebook]:
    """Names each file that it skips."""
    notebooks = []
    for file in handed_in.files(folder):
        if isinstance(file, handed_in.Skipped):
            _print_skipped(file.name, file.reason)
            continue
        try:
            notebook = saved.read(file.content)
        except ValueError as error:
            _print_skipped(file.name, str(error))
            continue
        if notebook.outcomes or notebook.is_reading or notebook.is_exercise:
            notebooks.append(notebook)
        else:
            _print_skipped(file.name, "no checks or saved verdicts")
    return notebooks


def _exercises(work: list[SavedNotebook]) -> list[SavedNotebook]:
    """The course's exercises. For one that it lacks, the fullest copy handed in stands in."""
    exercises = list(saved.read_folder(material.root() / "exercises").values())
    for notebook in sorted(work, key=lambda notebook: len(notebook.outcomes), reverse=True):
        is_known = any(notebook.is_copy_of(exercise) for exercise in exercises)
        if notebook.is_exercise and not is_known:
            exercises.append(notebook)
    return exercises


def _print_table(outcomes: dict[str, list[Outcome]]) -> None:
    labels = {question: _safe(question, 24) for question in outcomes}
    width = max(len(label) for label in ["question", *labels.values()])
    print("question".ljust(width), *stored.STATUSES, "commonest mistakes", sep="  ")
    for question in sorted(outcomes, key=_in_course_order):
        statuses = Counter(outcome.status for outcome in outcomes[question])
        counts = [str(statuses[status]).rjust(len(status)) for status in stored.STATUSES]
        mistakes = _commonest_mistakes(outcomes[question])
        print(labels[question].ljust(width), *counts, mistakes, sep="  ")


def _in_course_order(question: str) -> tuple[int, str]:
    """Fewer leading digits come first, which puts 9a before 10a."""
    number = re.split(r"\D", question)[0]
    return len(number), question


def _commonest_mistakes(outcomes: list[Outcome]) -> str:
    misses = [outcome for outcome in outcomes if outcome.status == stored.NOT_YET]
    mistakes = Counter(miss.mistake or "unexplained" for miss in misses)
    return ", ".join(f"{_safe(name, 60)} ({count})" for name, count in mistakes.most_common(3))


def _print_skipped(name: str, reason: str) -> None:
    print(f"Skipped {_safe(name, 200)}: {_safe(reason, 200)}.")


def _safe(text: str, most: int) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:most])
    return shown if len(text) <= most else f"{shown}..."
