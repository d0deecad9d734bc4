"""Names that are short enough for an axis, and can still be told apart."""

from collections import Counter
from itertools import groupby, zip_longest
import re

WIDTH = 32
WORD = re.compile(r"[^\W_]+[\W_]*|[\W_]+")  # with the spaces and marks that follow it


def shortened(names: list[str]) -> list[str]:
    """Long names lose the words that they share. Any that then look alike are numbered."""
    worded = [WORD.findall(name) for name in names]
    labels = [_shortened(words, worded) for words in worded]
    alike = Counter(labels)
    seen: Counter[str] = Counter()
    for place, label in enumerate(labels):
        seen[label] += 1
        if alike[label] > 1:
            labels[place] = f"{label} ({seen[label]})"
    return labels


def _shortened(words: list[str], everyone: list[list[str]]) -> str:
    if len("".join(words)) <= WIDTH:
        return "".join(words)
    kept = {_first_difference(words, other) for other in everyone if other != words} or {0}
    for place in range(len(words)):
        if len(_joined(words, kept | {place})) > WIDTH:
            break
        kept.add(place)
    label = _joined(words, kept)
    if len(label) <= WIDTH:
        return label
    half = WIDTH // 2
    return f"{label[: half - 1]}…{label[-half:]}"


def _first_difference(words: list[str], other: list[str]) -> int:
    pairs = enumerate(zip_longest(words, other))
    return next(place for place, (ours, theirs) in pairs if ours != theirs)


def _joined(words: list[str], kept: set[int]) -> str:
    runs = groupby(range(len(words)), key=lambda place: place in kept)
    return "".join("".join(words[i] for i in run) if keep else "… " for keep, run in runs).strip()
