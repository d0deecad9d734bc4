"""Models that a student meets only by their formulas."""

from collections.abc import Callable
from dataclasses import dataclass
import math

from .drafts import Dice, listed


@dataclass(frozen=True)
class Model:
    """One observation has the kernel θ^power · exp(−θ · statistic(y))."""

    what: str  # completes "Let y be …"
    formula: str  # completes "f(y | θ) = …"
    power: float
    statistic_name: str
    statistic: Callable[[float], float]
    span: tuple[float, float, float]  # of an observation: least, most, and the step
    rewritten: str = ""  # the first step, where the formula hides its exponential

    @property
    def opening(self) -> str:
        return f"Let y be {self.what}. Given θ > 0, its density is f(y | θ) = {self.formula}."

    def values(self, dice: Dice) -> list[float]:
        return [dice.number(*self.span) for _ in range(dice.whole(3, 5))]

    def results(self, values: list[float]) -> str:
        return f"Independent observations of y are {listed(values)}."

    @property
    def typical_rate(self) -> float:
        """The statistic of an ordinary observation, for each unit of power."""
        least, most, _ = self.span
        return self.statistic((least + 3 * most) / 4) / self.power


MODELS = [
    Model(
        "the height of a wave, in metres",
        "2θy exp(−θy²) for y > 0",
        power=1,
        statistic_name="y²",
        statistic=lambda y: y**2,
        span=(0.5, 3, 0.5),
    ),
    Model(
        "the time that a repair takes, in hours",
        "θ²y exp(−θy) for y > 0",
        power=2,
        statistic_name="y",
        statistic=lambda y: y,
        span=(1, 9, 0.5),
    ),
    Model(
        "the rainfall of a wet week, in cm",
        "(θ³y²/2) exp(−θy) for y > 0",
        power=3,
        statistic_name="y",
        statistic=lambda y: y,
        span=(1.5, 8, 0.5),
    ),
    Model(
        "a large insurance claim, in millions of euros",
        "θ/y^(θ + 1) for y > 1",
        power=1,
        statistic_name="ln y",
        statistic=math.log,
        span=(1.1, 4, 0.1),
        rewritten="1/y^(θ + 1) = exp(−θ ln y)/y",
    ),
    Model(
        "the share of a tank that is full at the end of a day",
        "θy^(θ − 1) for 0 < y < 1",
        power=1,
        statistic_name="ln(1/y)",
        statistic=lambda y: -math.log(y),
        span=(0.2, 0.8, 0.05),
        rewritten="y^(θ − 1) = exp(−θ ln(1/y))/y",
    ),
    Model(
        "the error of a forecast of the temperature, in °C",
        "(θ/2) exp(−θ|y|) for every y",
        power=1,
        statistic_name="|y|",
        statistic=abs,
        span=(-3.5, 3.5, 0.2),
    ),
    Model(
        "the error of a pair of scales, in grams",
        "c√θ exp(−θy²/2) for every y, where c is a constant",
        power=0.5,
        statistic_name="y²/2",
        statistic=lambda y: y**2 / 2,
        span=(-5, 5, 2),
    ),
    Model(
        "the lifetime of a ball bearing, in years",
        "3θy² exp(−θy³) for y > 0",
        power=1,
        statistic_name="y³",
        statistic=lambda y: y**3,
        span=(1, 3, 0.5),
    ),
    Model(
        "the speed of a particle, in km/s",
        "cθ^(3/2) y² exp(−θy²) for y > 0, where c is a constant",
        power=1.5,
        statistic_name="y²",
        statistic=lambda y: y**2,
        span=(0.4, 2, 0.2),
    ),
]


@dataclass(frozen=True)
class Rule:
    """How y is counted, when tries go on until enough of them have succeeded."""

    successes: int
    counts_successes: bool
    counted: str  # completes "Let y be the number of …"
    formula: str  # completes "f(y | π) = …"
    mean: str  # of y

    def values(self, failures: list[int]) -> list[int]:
        if self.counts_successes:
            return [count + self.successes for count in failures]
        return failures


RULES = [
    Rule(1, True, "tries up to and including the first success", "π(1 − π)^(y − 1)", "1/π"),
    Rule(1, False, "failures before the first success", "π(1 − π)^y", "(1 − π)/π"),
    Rule(
        2, True, "tries up to and including the second success", "(y − 1)π²(1 − π)^(y − 2)", "2/π"
    ),
    Rule(2, False, "failures before the second success", "(y + 1)π²(1 − π)^y", "2(1 − π)/π"),
]
RUNS = [  # what is tried again and again, and what a success is
    ("An angler casts her line", "a catch"),
    ("A salesman rings at one door after another", "a sale"),
    ("A firm drills for water at one site after another", "a well"),
    ("A graduate sends one application after another", "an interview"),
]
LIMITS = [  # what is uniform from 0 to θ, its unit, and a usual θ
    ("The wait for a ferry that leaves every θ minutes", "minutes", 40),
    ("The delay of a sensor that reports every θ seconds", "seconds", 60),
    ("The position of a fault along a buried cable of θ metres", "metres", 90),
    ("The age of a loaf in a shop that clears its shelf every θ hours", "hours", 30),
]
