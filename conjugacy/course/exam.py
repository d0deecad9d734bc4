"""`course exam`: papers with room to write, and a separate key for each."""

from collections.abc import Collection, Mapping, Sequence
import hashlib
from itertools import count, islice
import json
from pathlib import Path
import re
import secrets

from ..practice import papers
from ..practice.drafts import Kind, Part, num
from ..practice.fairness import slips_of
from ..practice.problems import Problem
from ..tutor.precision import flat
from . import CourseError, material, output, pdf

TEMPLATE = Path(__file__).with_name("exam.typ")
MOST_MINUTES, MOST_VARIANTS, LONGEST_SEED = 480, 2000, 60
FILE_NAME = re.compile(r"(paper|key)(_\d+)?\.pdf")


def run(topics: list[str], minutes: int, variants: int, seed: str | None, out: Path | None) -> None:
    _refuse_beyond("--minutes", minutes, MOST_MINUTES)
    _refuse_beyond("--variants", variants, MOST_VARIANTS)
    if seed is None:
        seed = str(secrets.randbits(63))
    _refuse_beyond("the length of --seed", len(seed), LONGEST_SEED)
    topics = " ".join(topics).replace(",", " ").split()
    kinds = _plan(topics, minutes, seed)
    origin = {"seed": seed, "topics": " ".join(topics) or "all"}
    out = out or _free_folder()
    output.refuse_file(out)
    compiler = pdf.require("exam", "typst").Compiler(TEMPLATE, ignore_system_fonts=True)

    names = [_file_names(variant, variants) for variant in range(1, variants + 1)]
    every_name = {name for pair in names for name in pair}
    files: dict[str, bytes] = {}
    for variant, problems in enumerate(islice(papers.papers(kinds, seed), variants), 1):
        exam = {"minutes": minutes, "title": _title(variant, variants, problems)}
        paper = exam | {"problems": [_for_students(problem) for problem in problems]}
        key = exam | {"problems": [_for_markers(problem) for problem in problems], "origin": origin}
        for name, content in zip(names[variant - 1], (paper, key), strict=True):
            files[name] = compiler.compile(sys_inputs={"exam": json.dumps(content)})
        if variant == 1:
            _refuse_other_exam(out, every_name, files)  # before the long wait
        print(f"[{variant}/{variants}] typeset")

    _refuse_other_exam(out, every_name, files)
    for name, document in files.items():
        material.write_whole(out / name, document)
    marks = sum(problem.marks for problem in problems)
    print(f"Wrote {len(files)} files into {out}. Problems: {len(problems)}. Marks: {marks}.")


def _plan(topics: list[str], minutes: int, seed: str) -> list[Kind]:
    try:
        kinds = papers.kinds_for(topics)
    except ValueError as error:
        raise CourseError(f"{error} Chapters go by their numbers: --topics 1 2 3") from error
    try:
        return papers.plan(kinds, minutes, seed)
    except ValueError as error:
        raise CourseError(str(error)) from error


def _file_names(variant: int, variants: int) -> tuple[str, str]:
    if variants == 1:
        return "paper.pdf", "key.pdf"
    number = str(variant).zfill(len(str(variants)))
    return f"paper_{number}.pdf", f"key_{number}.pdf"


def _refuse_beyond(name: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise CourseError(f"{name} must be from 1 to {most}, but is {value}.")


def _free_folder() -> Path:
    folders = (Path("exams", str(number)) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def _refuse_other_exam(out: Path, names: Collection[str], typeset: Mapping[str, bytes]) -> None:
    """An earlier exam may have been sat, and only its key has its seed.

    Nor may two exams share a folder, whose papers would be printed as one pile.
    """
    for path in sorted(out.glob("*.pdf")):
        is_extra = FILE_NAME.fullmatch(path.name) and path.name not in names
        differs = path.name in typeset and path.read_bytes() != typeset[path.name]
        if is_extra or differs:
            raise CourseError(
                f"nothing was written, because {path} exists and is not from this exam. "
                "Name another folder with --out."
            )


def _title(variant: int, variants: int, problems: Sequence[Problem]) -> str:
    """With a code that matches a paper to its key. It follows from the text, not from the seed."""
    text = "".join(problem.text for problem in problems)
    code = hashlib.sha256(text.encode()).hexdigest()[:5].upper()
    return f"Variant {variant}, code {code}" if variants > 1 else f"Code {code}"


def _for_students(problem: Problem) -> dict[str, object]:
    parts = [_task(letter, part) for letter, part in problem.parts.items()]
    return {"story": problem.story, "marks": problem.marks, "parts": parts}


def _for_markers(problem: Problem) -> dict[str, object]:
    parts = [_task(letter, part) | _marking(part) for letter, part in problem.parts.items()]
    return _for_students(problem) | {"parts": parts, "kind": problem.kind}


def _task(letter: str, part: Part) -> dict[str, object]:
    labels = [box.label for box in part.boxes]
    return {"letter": letter, "task": part.task, "marks": part.marks, "labels": labels}


def _marking(part: Part) -> dict[str, object]:
    wrong = [
        {"values": list(map(num, flat(slip.value))), "name": slip.name, "why": slip.why}
        for slip in slips_of(part)
    ]
    return {"answers": [num(box.value) for box in part.boxes], "steps": part.steps, "wrong": wrong}
