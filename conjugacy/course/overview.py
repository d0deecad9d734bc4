"""`course overview`: where a class stands, from the verdicts saved in its notebooks. No code of theirs is run."""

from collections import Counter, defaultdict
import json
from pathlib import Path
import re

from ..tutor import stored
from . import CourseError

MOST_BYTES = 100_000_000
CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["']""", re.MULTILINE)
Verdicts = dict[str, tuple[str, str | None]]


def run(folder: Path) -> None:
    if not folder.is_dir():
        raise CourseError(f"{folder} is not a folder.")
    statuses: dict[str, Counter[str]] = defaultdict(Counter)
    mistakes: dict[str, Counter[str]] = defaultdict(Counter)
    read = 0
    for path in _files(folder):
        try:
            verdicts = saved_verdicts(path)
        except (OSError, ValueError) as error:
            print(f"Skipped {_safe(str(path.relative_to(folder)), 200)}: {_safe(str(error))}.")
            continue
        read += 1
        for question, (status, mistake) in verdicts.items():
            statuses[question][status] += 1
            if status == stored.NOT_YET:
                mistakes[question][mistake or "unexplained"] += 1
    if not read:
        raise CourseError(f"no notebook in {folder} has a check or a saved verdict.")

    rows = [["question", *stored.STATUSES, "commonest mistakes"]]
    for question in sorted(statuses, key=lambda name: (len(name) - len(name.lstrip("0123456789")), name)):
        common = ", ".join(f"{_safe(name)} ({count})" for name, count in mistakes[question].most_common(3))
        rows.append([_safe(question, 24), *(str(statuses[question][status]) for status in stored.STATUSES), common])
    width = max(len(row[0]) for row in rows)
    print(f"{read} notebook{'s' * (read != 1)} read.\n")
    for question, *counts, common in rows:
        print(question.ljust(width), *map(str.rjust, counts, map(len, stored.STATUSES)), common, sep="  ")
    print("\nThis is for teaching and not for marks: a saved verdict can be edited.")


def _files(folder: Path) -> list[Path]:
    """Every file, whatever its name, but for Jupyter's checkpoints and other hidden ones."""
    files = []
    for parent, folders, names in folder.walk():
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [parent / name for name in names if not name.startswith(".")]
    return sorted(files)


def saved_verdicts(path: Path) -> Verdicts:
    """Each question's last attempt. A check that was never run counts as not attempted, unless its cell failed."""
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise ValueError(f"not an ordinary file of at most {MOST_BYTES // 10**6} MB")
    unrun: Verdicts = {}
    verdicts: Verdicts = {}
    try:
        code = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
        records = [
            o["data"][stored.MIME_TYPE]
            for c in code
            for o in c.get("outputs", [])
            if stored.MIME_TYPE in o.get("data", {})
        ]
        for cell in code:
            raised = any(output.get("output_type") == "error" for output in cell.get("outputs", []))
            state = (stored.NOT_YET, "Python error") if raised else (stored.NOT_ATTEMPTED, None)
            unrun |= dict.fromkeys(CHECK.findall("".join(cell.get("source", "")).lower()), state)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("not a notebook, or a damaged one") from error
    for question, status, mistake in map(stored.read, records):
        if status != stored.NOT_ATTEMPTED or question not in verdicts:
            verdicts[question] = status, mistake
    if not verdicts and not unrun:
        raise ValueError("no checks or saved verdicts")
    return unrun | verdicts


def _safe(text: str, most: int = 60) -> str:
    """Text from a file, with nothing left in it that a terminal would obey."""
    return "".join(c if c.isprintable() else "?" for c in text[:most]) + "..." * (len(text) > most)
