"""`course exam`: papers with room to write, and a separate key for each."""

from collections.abc import Sequence
import hashlib
from itertools import count
import json
from pathlib import Path
import secrets

from ..practice import papers
from ..practice.drafts import Part, num
from ..practice.fairness import slips_of
from ..practice.problems import Problem
from ..tutor.precision import flat
from . import CourseError, material, pdf

TEMPLATE = Path(__file__).with_name("exam.typ")
MOST_MINUTES, MOST_VARIANTS, LONGEST_SEED = 480, 2000, 60


def run(topics: list[str], minutes: int, variants: int, seed: str | None, out: Path | None) -> None:
    _refuse_beyond("--minutes", minutes, MOST_MINUTES)
    _refuse_beyond("--variants", variants, MOST_VARIANTS)
    if seed is None:
        seed = str(secrets.randbits(63))
    _refuse_beyond("the length of --seed", len(seed), LONGEST_SEED)
    topics = " ".join(topics).replace(",", " ").split()
    try:
        kinds = papers.plan(papers.kinds_for(topics), minutes, seed)
    except ValueError as error:
        raise CourseError(str(error)) from error

    out = out or _free_folder()
    compiler = pdf.require("exam", "typst").Compiler(TEMPLATE, ignore_system_fonts=True)
    files: dict[Path, bytes] = {}
    for variant, problems in zip(range(1, variants + 1), papers.papers(kinds, seed), strict=False):
        exam = {"minutes": minutes, "title": _title(variant, variants, problems)}
        paper = exam | {"problems": [_for_students(problem) for problem in problems]}
        key = exam | {"problems": [_for_markers(problem) for problem in problems]}
        key["origin"] = {"seed": seed, "topics": " ".join(topics) or "all"}
        ending = f"_{variant:0{len(str(variants))}}.pdf" if variants > 1 else ".pdf"
        for name, content in ((f"paper{ending}", paper), (f"key{ending}", key)):
            files[out / name] = compiler.compile(sys_inputs={"exam": json.dumps(content)})
        if variant == 1:
            _refuse_to_replace(out, files)  # before the long wait
        print(f"[{variant}/{variants}] paper{ending}, key{ending}")

    _refuse_to_replace(out, files)
    for path, document in files.items():
        material.write_whole(path, document)
    marks = sum(problem.marks for problem in problems)
    print(f"Wrote {len(files)} files into {out}. Problems: {len(problems)}. Marks: {marks}.")


def _refuse_beyond(name: str, value: int, most: int) -> None:
    if not 1 <= value <= most:
        raise CourseError(f"{name} must be from 1 to {most}, but is {value}.")


def _free_folder() -> Path:
    folders = (Path("exams", str(number)) for number in count(1))
    return next(folder for folder in folders if not folder.exists())


def _refuse_to_replace(out: Path, files: dict[Path, bytes]) -> None:
    """An earlier exam may have been sat, and only its key has its seed."""
    if out.exists() and not out.is_dir():
        raise CourseError(f"{out} is a file. Name a folder.")
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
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
