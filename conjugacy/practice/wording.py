"""How a problem words each family of priors. A new family needs one class here, and its entry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from ..maths.families import Beta, Family, Gamma, Normal
from .drafts import num


class Wording(Protocol):
    def described(self) -> str:
        """Completes "Your prior is …", and leaves no doubt about what each parameter is."""

    def mean(self) -> str:
        """The formula, first in letters and then in numbers. Completes "The mean is …"."""

    def variance(self) -> str:
        """Likewise."""


@dataclass(frozen=True)
class BetaWording:
    belief: Beta

    def described(self) -> str:
        return f"Beta({num(self.belief.alpha)}, {num(self.belief.beta)})"

    def mean(self) -> str:
        return f"α/(α + β) = {num(self.belief.alpha)}/{num(self.belief.concentration)}"

    def variance(self) -> str:
        worth = self.belief.concentration
        top = f"{num(self.belief.alpha)} × {num(self.belief.beta)}"
        bottom = f"{num(worth)}² × {num(worth + 1)}"
        return f"αβ/((α + β)² (α + β + 1)) = {top}/({bottom})"


@dataclass(frozen=True)
class GammaWording:
    belief: Gamma

    def described(self) -> str:
        shape, rate = map(num, self.belief.parameters)
        return f"a Gamma distribution with shape {shape} and rate parameter {rate}"

    def mean(self) -> str:
        return f"s/r = {num(self.belief.shape)}/{num(self.belief.rate)}"

    def variance(self) -> str:
        return f"s/r² = {num(self.belief.shape)}/{num(self.belief.rate)}²"


@dataclass(frozen=True)
class NormalWording:
    belief: Normal

    def described(self) -> str:
        mean, sd = map(num, self.belief.parameters)
        return f"a normal distribution with mean {mean} and standard deviation {sd}"

    def mean(self) -> str:
        return "the first parameter"

    def variance(self) -> str:
        return f"one over the precision: 1/{num(1 / self.belief.var)}"


WORDINGS: dict[type[Family], Callable[..., Wording]] = {
    Beta: BetaWording,
    Gamma: GammaWording,
    Normal: NormalWording,
}


def wording(belief: Family) -> Wording:
    return WORDINGS[type(belief)](belief)
