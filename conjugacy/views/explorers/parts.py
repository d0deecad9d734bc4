"""Controls, presets and words that several explorers share."""

from dataclasses import dataclass

from ...maths import validate
from ...maths.families import Beta, Family, Gamma
from ..controls import Control
from ..live import Values


def parameter(name: str, label: str) -> Control:
    return Control(name, label, "log", 0.1, 1e4)


@dataclass(frozen=True)
class PriorDials:
    """How an explorer offers the priors of one family."""

    controls: list[Control]
    usual: dict[str, tuple[float, ...]]  # presets, as parameters

    def prior[F: Family](self, family: type[F], values: Values) -> F:
        return family(*(values[control.name] for control in self.controls))

    def values(self, parameters: tuple[float, ...]) -> Values:
        names = [control.name for control in self.controls]
        return dict(zip(names, parameters, strict=True))

    def presets(self, own: object) -> object:
        usual = {label: self.values(parameters) for label, parameters in self.usual.items()}
        return usual if own is None else own


PRIOR_DIALS: dict[type[Family], PriorDials] = {
    Beta: PriorDials(
        [parameter("alpha", "prior α"), parameter("beta", "prior β")],
        {
            "flat": (1, 1),
            "weak hump": (2, 2),
            "leaning low": (2, 8),
            "U shape": (0.5, 0.5),
            "very sure of ½": (1000, 1000),
        },
    ),
    Gamma: PriorDials(
        [parameter("shape", "prior shape s"), parameter("rate", "prior rate r")],
        {"vague": (1, 0.1), "near 3, weak": (3, 1), "near 3, very sure": (3000, 1000)},
    ),
}
N = Control("n", "trials n", "whole", 0, 300)
K = Control("k", "successes k", "whole", 0, 300, at_most="n")


def trials(n: object, k: object) -> Values:
    """The starting n and k. Left out, k is three quarters of n."""
    if k is None:
        k = 3 * validate.whole("n", n) // 4
    n, k = validate.trials(n, k)
    return {"n": n, "k": k}


def code(distribution: Family) -> str:
    """The distribution as a line to paste into a notebook."""
    parameters = ", ".join(f"{value:.12g}" for value in distribution.parameters)
    return f"pz.{type(distribution).__name__}({parameters})"
