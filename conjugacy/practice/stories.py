"""Invented settings that many kinds of problem share, each with its plausible range."""

from dataclasses import dataclass

from ..maths.families import Beta
from ..views.words import counted
from .drafts import Dice


@dataclass(frozen=True)
class Proportion:
    share: str  # completes "π is the share of …"
    item: str
    items: str
    singular: str  # completes "1 …"
    plural: str  # completes "5 …"
    low: float
    high: float

    @property
    def opening(self) -> str:
        return f"Let π be the share of {self.share}."

    def result(self, k: int, n: int) -> str:
        """Such as "Of 20 seeds, 1 sprouts." """
        verb = self.singular if k == 1 else self.plural
        return f"Of {counted(n, self.item, self.items)}, {k or 'none'} {verb}."

    def prior(self, dice: Dice) -> Beta:
        """Whole parameters of at least 2, with a mean that suits the story."""
        worth = dice.whole(8, 30)
        alpha = round(worth * dice.number(self.low, self.high, 0.01))
        return Beta(max(2, alpha), max(2, worth - alpha))

    def data(self, dice: Dice) -> tuple[int, int]:
        """k and n."""
        n = dice.whole(10, 60)
        return round(n * dice.number(self.low, self.high, 0.01)), n


PROPORTIONS = [
    Proportion("old seeds that sprout", "seed", "seeds", "sprouts", "sprout", 0.4, 0.85),
    Proportion("trains that are late", "train", "trains", "is late", "are late", 0.08, 0.35),
    Proportion("guests who order tea", "guest", "guests", "orders tea", "order tea", 0.2, 0.6),
]
