"""Invented settings that many kinds of problem share, each with its plausible range.

A setting's own words hold no digits, so the numbers in a text are just those that were drawn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..maths.families import Beta, Family, Gamma, Normal
from ..views.words import counted
from .drafts import Dice, listed, num
from .wording import wording


def described(belief: Family) -> str:
    """Completes "Your prior is …"."""
    return wording(belief).described()


@dataclass(frozen=True)
class Proportion:
    share: str  # completes "π is the share of …"
    item: str
    items: str
    singular: str  # completes "1 …"
    plural: str  # completes "5 …"
    low: float
    high: float
    group: str  # there could be several, each with its own share; its plural ends in s

    unknown = "π"

    @property
    def opening(self) -> str:
        return f"Let π be the share of {self.share}."

    def size(self, n: float) -> str:
        return counted(n, self.item, self.items)

    def result(self, k: int, n: int) -> str:
        """Such as "Of 20 seeds, 1 sprouts." """
        verb = self.singular if k <= 1 else self.plural
        return f"Of {self.size(n)}, {k or 'none'} {verb}."

    def typical(self, dice: Dice, step: float = 0.01) -> float:
        return dice.multiple(self.low, self.high, step)

    def prior(self, dice: Dice) -> Beta:
        """Whole parameters of at least 2, with a mean that suits the story."""
        worth = dice.whole(8, 30)
        alpha = round(worth * self.typical(dice))
        return Beta(max(2, alpha), max(2, worth - alpha))

    def data(
        self, dice: Dice, least: int = 10, most: int = 60, *, prior: Beta | None = None
    ) -> tuple[int, int]:
        """k and n, which suit the prior if there is one."""
        n = dice.whole(least, most)
        share = dice.plausible(prior) if prior else self.typical(dice)
        return dice.binomial(n, share), n


@dataclass(frozen=True)
class Rate:
    what: str  # completes "the mean number of …"
    event: str
    events: str
    unit: str  # of exposure; its plural ends in s
    low: float
    high: float
    group: str

    unknown = "λ"

    @property
    def opening(self) -> str:
        return f"Let λ be the mean number of {self.what}, per {self.unit}. The counts are Poisson."

    def size(self, exposure: float) -> str:
        return counted(exposure, self.unit)

    def count(self, total: int) -> str:
        return counted(total, self.event, self.events) if total else f"no {self.events}"

    def result(self, total: int, exposure: float) -> str:
        """Such as "In 4 hours, you count 1 call." """
        return f"In {self.size(exposure)}, you count {self.count(total)}."

    def results(self, counts: Sequence[int]) -> str:
        return f"You count the {self.events} in {self.size(len(counts))}, and get {listed(counts)}."

    def typical(self, dice: Dice, step: float = 0.1) -> float:
        return dice.multiple(self.low, self.high, step)

    def prior(self, dice: Dice) -> Gamma:
        """Whole parameters of at least 2, with a mean that suits the story."""
        rate = dice.whole(2, 6)
        return Gamma(max(2, round(rate * self.typical(dice))), rate)

    def data(
        self, dice: Dice, least: int = 3, most: int = 12, *, prior: Gamma | None = None
    ) -> tuple[int, int]:
        """The total count and the exposure, which suit the prior if there is one."""
        exposure = dice.whole(least, most)
        rate = dice.plausible(prior) if prior else self.typical(dice)
        return dice.poisson(exposure * rate), exposure

    def counts(self, dice: Dice, prior: Gamma | None = None) -> list[int]:
        """One for each of a few units."""
        rate = dice.plausible(prior) if prior else self.typical(dice)
        return [dice.poisson(rate) for _ in range(dice.whole(4, 8))]


@dataclass(frozen=True)
class Wait:
    what: str  # completes "The …"
    item: str  # its plural ends in s
    going: str  # completes "One more pump … after 5 years."
    unit: str  # its plural ends in s
    low: int  # of the mean wait
    high: int

    unknown = "λ"

    @property
    def opening(self) -> str:
        return f"The {self.what} is exponential, with an unknown rate λ per {self.unit}."

    def size(self, time: float) -> str:
        return counted(time, self.unit)

    def results(self, times: Sequence[int]) -> str:
        items = counted(len(times), self.item)
        return f"For {items}, the times in {self.unit}s are {listed(times)}."

    def censored(self, time: int) -> str:
        return f"One more {self.item} {self.going} after {self.size(time)}, when you stop watching."

    def typical(self, dice: Dice) -> int:
        """A mean wait."""
        return dice.whole(self.low, self.high)

    def prior(self, dice: Dice) -> Gamma:
        shape = dice.whole(2, 6)
        return Gamma(shape, shape * self.typical(dice))

    def times(self, dice: Dice) -> list[int]:
        """A few waits in whole units, none of them absurdly long."""
        mean = self.typical(dice)
        count = dice.whole(3, 6)
        waits: list[int] = []
        while len(waits) < count:
            wait = round(dice.exponential(mean))
            if 1 <= wait <= 3 * mean:
                waits.append(wait)
        return waits


@dataclass(frozen=True)
class Measurement:
    quantity: str  # completes "Let μ be …"
    reading: str  # its plural ends in s
    unit: str  # a symbol, which has no plural
    low: float
    high: float
    sds: tuple[float, ...]  # that suit a reading, and a prior too
    step: float  # to which a reading is rounded

    unknown = "μ"

    @property
    def opening(self) -> str:
        return f"Let μ be {self.quantity}, in {self.unit}."

    def amount(self, value: float) -> str:
        return f"{num(value)} {self.unit}"

    def size(self, n: float) -> str:
        return counted(n, self.reading)

    def noise(self, sigma: float) -> str:
        return (
            f"The {self.reading}s are independent and normal around μ, "
            f"with a known standard deviation of {self.amount(sigma)}."
        )

    def result(self, y_bar: float, n: int) -> str:
        if n == 1:
            return f"You have {self.size(n)}, of {self.amount(y_bar)}."
        return f"You have {self.size(n)}, with a mean of {self.amount(y_bar)}."

    def typical(self, dice: Dice) -> float:
        """A round value."""
        return dice.multiple(self.low, self.high, 5 * self.step)

    def sigma(self, dice: Dice) -> float:
        return dice.pick(self.sds)

    def prior(self, dice: Dice) -> Normal:
        return Normal(self.typical(dice), dice.pick(self.sds))

    def data(self, dice: Dice, prior: Normal) -> tuple[float, int]:
        """ȳ and n. The mean differs visibly from the prior's, and does not contradict it."""
        gap = dice.pick([-1, 1]) * dice.multiple(0.6 * prior.sd, 2 * prior.sd, self.step)
        return round(prior.mean + gap, 10), dice.whole(2, 12)


def with_prior(story: Proportion | Rate | Wait | Measurement, prior: Family) -> str:
    """How most problems begin."""
    return f"{story.opening} Your prior for {story.unknown} is {described(prior)}."


def by_moments(belief: Family) -> str:
    return f"a mean of {num(belief.mean)} and a standard deviation of {num(belief.sd)}"


PROPORTIONS = [
    Proportion("old seeds that sprout", "seed", "seeds", "sprouts", "sprout", 0.4, 0.85, "packet"),
    Proportion("trains that are late", "train", "trains", "is late", "are late", 0.1, 0.35, "line"),
    Proportion(
        "guests who order tea", "guest", "guests", "orders tea", "order tea", 0.2, 0.6, "restaurant"
    ),
    Proportion(
        "tiles that crack in the kiln", "tile", "tiles", "cracks", "crack", 0.05, 0.2, "workshop"
    ),
    Proportion("turtle eggs that hatch", "egg", "eggs", "hatches", "hatch", 0.55, 0.9, "island"),
    Proportion(
        "patients who recover within a week",
        "patient",
        "patients",
        "recovers within a week",
        "recover within a week",
        0.45,
        0.8,
        "clinic",
    ),
    Proportion(
        "learners who pass the driving test",
        "learner",
        "learners",
        "passes",
        "pass",
        0.35,
        0.7,
        "school",
    ),
    Proportion(
        "parcels that arrive damaged",
        "parcel",
        "parcels",
        "is damaged",
        "are damaged",
        0.05,
        0.15,
        "depot",
    ),
    Proportion(
        "households that answer a survey",
        "household",
        "households",
        "answers",
        "answer",
        0.15,
        0.45,
        "town",
    ),
]

RATES = [
    Rate("calls to a help desk", "call", "calls", "hour", 2, 7, "help desk"),
    Rate("misprints in a manuscript", "misprint", "misprints", "page", 0.4, 2, "manuscript"),
    Rate("potholes in a country road", "pothole", "potholes", "kilometre", 1, 5, "road"),
    Rate("accidents at a junction", "accident", "accidents", "month", 0.4, 2.5, "junction"),
    Rate("foxes that pass a camera", "fox", "foxes", "night", 0.5, 3, "camera"),
    Rate("machine breakdowns at a site", "breakdown", "breakdowns", "week", 0.5, 3.5, "site"),
    Rate("orchids in a meadow", "orchid", "orchids", "square metre", 1, 4, "meadow"),
    Rate("bicycles that a shop sells", "sale", "sales", "day", 1.5, 6, "shop"),
]

WAITS = [
    Wait("lifetime of a water pump", "pump", "is still working", "year", 4, 12),
    Wait(
        "time that a passenger waits for a taxi", "passenger", "is still waiting", "minute", 4, 15
    ),
    Wait("time until a flat is let", "flat", "is still empty", "week", 3, 9),
    Wait("length of a call to a help desk", "call", "is still going on", "minute", 3, 10),
    Wait("time until a complaint is settled", "complaint", "is still open", "day", 5, 20),
    Wait("time until a bicycle tyre has a puncture", "tyre", "is still intact", "month", 6, 18),
]

MEASUREMENTS = [
    Measurement("the depth of snow on a slope", "reading", "cm", 30, 70, (2, 3, 4, 5), 0.2),
    Measurement("the temperature of a cellar", "reading", "°C", 6, 14, (0.5, 0.8, 1, 1.5), 0.1),
    Measurement("the nitrate level of a well", "test result", "mg/l", 20, 45, (2, 3, 4, 5), 0.2),
    Measurement("the mass of a restless hedgehog", "reading", "g", 600, 900, (20, 25, 40, 50), 2),
    Measurement("the mean yield of barley", "plot yield", "t/ha", 5, 9, (0.4, 0.5, 0.8, 1), 0.1),
    Measurement("the mean duration of a bus journey", "timing", "min", 25, 50, (2, 3, 4, 6), 0.2),
    Measurement("the noise level beside a road", "reading", "dB", 55, 75, (2, 2.5, 3, 4), 0.2),
]
