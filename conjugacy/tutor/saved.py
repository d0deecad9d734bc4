"""What a saved notebook says of each question. No code is run, and nothing heavy is imported."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
import json
from pathlib import Path
import re
from typing import NamedTuple, Self

from . import stored

DEMONSTRATION = "0a"  # the start page answers it wrongly on purpose
SOLUTION_TAGS = {"answer", "solution", "worked"}
STUDENT_TAG = "your-turn"
# Patterns and not a parser, because the cells that matter most are those with a syntax error.
CHECK = re.compile(r"""check(?<!\wcheck)\(\s*["']([\w-]+)["']([^()]*)""")
COMMENT = re.compile(r"#.*")
PASSED_NAME = re.compile(r"=\s*(\w+)")
DEFINITION = re.compile(
    r"""^(?P<variable>\w+) [ ]* (?::[^=\n]*)? = (?P<value>[^#\n]*)
      | ^def [ ] (?P<function>\w+) .* \n [ ]+ return (?P<result>[^#\n]*)
    """,
    re.MULTILINE | re.VERBOSE,
)


class Outcome(NamedTuple):
    status: str
    mistake: str | None = None


UNTRIED = Outcome(stored.NOT_ATTEMPTED)
PYTHON_ERROR = Outcome(stored.NOT_YET, "Python error")


@dataclass(frozen=True)
class SavedNotebook:
    title: str
    outcomes: dict[str, Outcome]  # each question's last attempt, in the order of the page
    is_exercise: bool  # made by the build for a student to fill in
    is_reading: bool  # a worked solution, a lecture or the start page: nobody's own work

    def is_copy_of(self, exercise: Self) -> bool:
        """A copy may have been renamed, and have lost its title or some of its checks."""
        if self.title and self.title == exercise.title:
            return True
        shared = self.outcomes.keys() & exercise.outcomes.keys()
        return len(shared) > len(exercise.outcomes) / 2

    def completed(self, exercises: Sequence[Self]) -> dict[str, Outcome]:
        """The outcomes, with every check that this copy of an exercise lacks as not attempted."""
        expected: dict[str, Outcome] = {}
        for exercise in exercises:
            if self.is_copy_of(exercise):
                expected |= dict.fromkeys(exercise.outcomes, UNTRIED)
        return expected | self.outcomes


class _Cell(NamedTuple):
    source: str
    verdicts: list[tuple[str, Outcome]]
    errors: list[str]
    # Counts begin again with each kernel, so the time decides wherever Jupyter has recorded it.
    time_and_count: tuple[str, int]

    def values_of(self, names: set[str]) -> list[str]:
        """The code that the cell assigns to these variables, or returns from these functions."""
        values = []
        for definition in DEFINITION.finditer(self.source):
            if definition["variable"] in names:
                values.append(definition["value"].strip())
            elif definition["function"] in names:
                values.append(definition["result"].strip())
        return values


def read(content: bytes) -> SavedNotebook:
    """Raises ValueError, with the cause, for anything that is not a sound notebook."""
    try:
        notebook = json.loads(content)
        cells = notebook["cells"]
        code = [_code_cell(cell) for cell in cells if cell["cell_type"] == "code"]
        prose = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown"]
        tags = {tag for cell in cells for tag in cell.get("metadata", {}).get("tags", [])}
        is_from_course = "conjugacy" in notebook.get("metadata", {})
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("not a notebook, or a damaged one") from error

    outcomes = _last_attempts(code)
    outcomes.pop(DEMONSTRATION, None)
    is_solution = not tags.isdisjoint(SOLUTION_TAGS)
    is_lecture = is_from_course and not outcomes
    is_exercise = STUDENT_TAG in tags
    is_reading = (is_solution or is_lecture) and not is_exercise
    return SavedNotebook(_title(prose), outcomes, is_exercise, is_reading)


def read_folder(folder: Path) -> dict[Path, SavedNotebook]:
    """The notebooks directly in a folder, without those that cannot be read."""
    notebooks = {}
    for path in sorted(folder.glob("*.ipynb")):
        try:
            notebooks[path] = read(path.read_bytes())
        except (OSError, ValueError):
            continue
    return notebooks


def _title(prose: list[str]) -> str:
    lines = (line for text in prose for line in text.splitlines())
    return next((line[2:].strip() for line in lines if line.startswith("# ")), "")


def _code_cell(cell: dict) -> _Cell:
    verdicts, errors = [], []
    for output in cell.get("outputs", []):
        if output.get("output_type") == "error":
            errors.append(output.get("ename", ""))
        elif stored.MIME_TYPE in output.get("data", {}):
            question, status, mistake = stored.read(output["data"][stored.MIME_TYPE])
            verdicts.append((question, Outcome(status, mistake)))
    times = cell.get("metadata", {}).get("execution", {})
    started = str(times.get("iopub.execute_input", ""))
    count = int(str(cell.get("execution_count") or 0))
    return _Cell("".join(cell.get("source", "")), verdicts, errors, (started, count))


def _last_attempts(cells: list[_Cell]) -> dict[str, Outcome]:
    """Running a blank again does not undo an attempt that another cell still shows."""
    code = "\n".join(cell.source for cell in cells)
    outcomes = {question.lower(): UNTRIED for question, _ in _calls(code)}
    for cell in sorted(cells, key=lambda cell: cell.time_and_count):
        for question, outcome in cell.verdicts:
            if outcome.status != stored.NOT_ATTEMPTED or question not in outcomes:
                outcomes[question] = outcome
        for question in _stopped_attempts(cell, cells):
            outcomes[question] = PYTHON_ERROR
    return outcomes


def _stopped_attempts(cell: _Cell, cells: list[_Cell]) -> list[str]:
    """The questions that the student was answering when this cell stopped with an error."""
    if not cell.errors:
        return []
    judged = {question for question, _ in cell.verdicts}
    unjudged = [check for check in _checks(cell.source) if check[0] not in judged]
    attempts = [question for question, names in unjudged if not _is_blank(names, cell, cells)]
    if attempts or "NameError" in cell.errors:  # a blank meets a NameError after any typo above it
        return attempts
    # An untouched cell raises nothing else, so she had begun on its first question.
    return [question for question, _ in unjudged[:1]]


def _calls(source: str) -> list[tuple[str, str]]:
    """The question and the other arguments of each check that is not commented out."""
    return CHECK.findall(COMMENT.sub("", source))


def _checks(source: str) -> Iterator[tuple[str, set[str]]]:
    """Each check's question, with the variables that it is the first in the cell to use."""
    used: set[str] = set()
    for question, arguments in _calls(source):
        names = set(PASSED_NAME.findall(arguments))
        yield question.lower(), names - used
        used |= names


def _is_blank(names: set[str], cell: _Cell, cells: list[_Cell]) -> bool:
    """Is a check's answer still `...`? It stands in the check's own cell, or else in another."""
    values = cell.values_of(names)
    if not values:
        values = [value for other in cells for value in other.values_of(names)]
    return set(values) == {"..."}
