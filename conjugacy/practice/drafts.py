"""What the author of a kind of problem works with. All texts are plain, with no markup."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
import math
import random

from ..maths.families import Beta, Family, Gamma
from ..tutor.verdict import Verdict


class Dice:
    """The source of a problem's story and numbers."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def _below(self, count: int) -> int:
        """From `random()` alone: only its sequence is promised to survive a new Python."""
        return int(count * self._random.random())

    def whole(self, least: int, most: int) -> int:
        return least + self._below(most - least + 1)

    def number(self, least: float, most: float, step: float) -> float:
        """A round number: `least` plus some steps."""
        steps = self.whole(0, round((most - least) / step))
        return round(least + steps * step, 10)

    def multiple(self, least: float, most: float, step: float) -> float:
        """A multiple of `step` that lies between the two."""
        first, last = math.ceil(least / step - 1e-9), math.floor(most / step + 1e-9)
        return round(self.whole(first, last) * step, 10)

    def plausible(self, belief: Family) -> float:
        """A value from the central 80% of a belief."""
        return float(belief.ppf(self.number(0.1, 0.9, 0.01)))

    def binomial(self, n: int, chance: float) -> int:
        return sum(self._random.random() < chance for _ in range(n))

    def exponential(self, mean: float) -> float:
        return -mean * math.log(1 - self._random.random())

    def poisson(self, mean: float) -> int:
        """How many waits end before the time `mean`."""
        count, time = 0, self.exponential(1)
        while time < mean:
            count += 1
            time += self.exponential(1)
        return count

    def pick[T](self, options: Sequence[T]) -> T:
        return options[self._below(len(options))]


@dataclass(frozen=True)
class Box:
    """One number that is asked for."""

    name: str  # its keyword in `check`
    label: str  # beside its box, or its line on paper
    value: float


def beta_boxes(beta: Beta, which: str = "posterior") -> list[Box]:
    return [Box("alpha", f"{which} α", beta.alpha), Box("beta", f"{which} β", beta.beta)]


def gamma_boxes(gamma: Gamma, which: str = "posterior") -> list[Box]:
    shape = Box("shape", f"{which} shape", gamma.shape)
    return [shape, Box("rate", f"{which} rate parameter", gamma.rate)]


@dataclass(frozen=True)
class Part:
    """One task. Its judge takes the boxes' numbers in order, and ends in one call of `compare`."""

    task: str
    boxes: list[Box]
    judge: Callable[..., Verdict]
    hint: str
    steps: list[str]  # the worked solution, in the problem's own numbers
    marks: int = 2


@dataclass(frozen=True)
class Draft:
    story: str
    parts: list[Part]


@dataclass(frozen=True)
class Kind:
    name: str
    topic: str
    chapter: str  # the notebook that teaches it
    draft: Callable[[Dice], Draft]


KINDS: dict[str, Kind] = {}


def kind(topic: str, *, chapter: str) -> Callable[[Callable[[Dice], Draft]], Kind]:
    """Register a kind of problem, under its function's name."""

    def register(draft: Callable[[Dice], Draft]) -> Kind:
        name = draft.__name__
        if name in KINDS:
            raise ValueError(f"There is a kind of problem called {name!r} already.")
        KINDS[name] = Kind(name, topic, chapter, draft)
        return KINDS[name]

    return register


def num(value: float, digits: int = 4) -> str:
    """A number for a text: rounded, with no exponent and no zeros at the end."""
    rounded = float(f"{value:.{digits}g}") if abs(value) < 10**digits else round(value)
    return f"{rounded:z.12f}".rstrip("0").rstrip(".").replace("-", "−")


def listed(values: Iterable[float]) -> str:
    """Such as "3, 0 and 2"."""
    *others, last = map(num, values)
    return f"{', '.join(others)} and {last}" if others else last


def added(values: Collection[float]) -> str:
    """Such as "3 + 0 + 2 = 5"."""
    return f"{' + '.join(map(num, values))} = {num(sum(values))}"
