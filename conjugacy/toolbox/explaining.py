"""`explain`: one worked step, or else the place to read about it."""

from dataclasses import dataclass

import numpy as np

from ..course import material
from ..tutor import steps, stored, stories
from ..tutor.checking import known_name

type Bundle = dict[str, str]  # one output, by its MIME types

OTHER_NUMBERS = (
    "**Your copy has other numbers than this solution.** The method is the same, but your results "
    "will differ."
)


@dataclass(frozen=True, repr=False)
class Explanation:
    outputs: list[Bundle]

    def __repr__(self) -> str:
        return "\n\n".join(output["text/plain"] for output in self.outputs)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self.outputs, raw=True)


def explain(question: str) -> Explanation:
    """The worked step for one question, such as "5b", if its solution has been released."""
    name = known_name(question)
    solved = steps.find(name, material.root().glob("solutions/*.ipynb"))
    if solved is None:
        return Explanation([_prose(_why_not(name))])
    outputs = [_prose(f"### Worked step for {name}")]
    if _differ(solved.facts(), name):
        outputs.append(_prose(OTHER_NUMBERS))
    for cell in solved.step():
        outputs += _shown(cell)
    return Explanation(outputs)


def _why_not(name: str) -> str:
    asked = steps.find(name, material.root().glob("exercises/*.ipynb"))
    if asked is None:
        return (
            f"There is no worked step for {name}, because no exercise of this edition asks it. "
            "If your copy is an older one, a fresh copy has this task under another name."
        )
    said = f"The solution to {name} has not been released."
    reading = asked.reading()
    if reading is None:
        return f"{said} Open the hints above the task."
    words, target = reading
    return f"{said} The method is explained in [{words}](../notebooks/{target})."


def _differ(solutions_facts: dict[str, object], name: str) -> bool:
    own = stories.facts_for(name)
    shared = own.keys() & solutions_facts.keys()
    return any(_plain(own[fact]) != _plain(solutions_facts[fact]) for fact in shared)


def _plain(fact: object) -> object:
    return np.asarray(fact, dtype=object).tolist()


def _prose(markdown: str) -> Bundle:
    return {"text/markdown": markdown, "text/plain": markdown}


def _shown(cell: steps.Cell) -> list[Bundle]:
    if not cell.is_code:
        return [_prose(cell.source)]
    return [_prose(f"```python\n{cell.source}\n```"), *filter(None, map(_again, cell.outputs))]


def _again(output: dict) -> Bundle:
    """A saved output, to show once more. The solution's verdict would count as the student's."""
    if "text" in output:
        return {"text/plain": "".join(output["text"]).rstrip()}
    if stored.MIME_TYPE in output["data"]:
        return {}
    bundle = {kind: "".join(lines) for kind, lines in output["data"].items()}
    alt = output["metadata"].get("image/png", {}).get("alt")
    return bundle | {"text/plain": alt} if alt else bundle
