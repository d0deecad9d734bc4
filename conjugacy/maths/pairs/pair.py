"""What every conjugate pair can tell. Tables, plots, explorers, fits and judges ask it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Protocol, cast

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike, NDArray

from ..families import Beta, Family, Gamma, Many, many
from ..marginal import Profile
from ..validate import Array


@dataclass(frozen=True)
class Update[Belief]:
    """One use of Bayes' rule."""

    prior: Belief
    likelihood: Family | None  # scaled to area 1; None if it cannot be
    posterior: Belief
    worth: float | None  # of the prior, in the units of `size`; None if no one number says it
    size: float  # of the data
    missing: int = 0  # values that were left out

    @property
    def data_weight(self) -> float | None:
        return None if self.worth is None else data_weight(self.worth, self.size)


def data_weight(worth: float, size: float) -> float:
    """The data's share in the posterior mean. The prior mean has the rest."""
    return size / (size + worth)


class Prediction(Protocol):
    """What we use of a frozen SciPy distribution."""

    def mean(self) -> float: ...

    def std(self) -> float: ...

    def support(self) -> tuple[float, float]: ...

    def cdf(self, x: ArrayLike) -> Array: ...

    def sf(self, x: ArrayLike) -> Array: ...

    def ppf(self, p: ArrayLike) -> Array: ...

    def rvs(self, size: int, random_state: object) -> Array: ...


class Pair[Belief, *Data](ABC):
    """A family of priors, and a kind of data whose update stays in that family.

    `Belief` is the type of prior and posterior: a `Family` for one unknown, and a class with
    marginals for several. `Data` are the sufficient statistics. Most pairs also have `predict`,
    and `learn`, which checks a user's numbers; their arguments are the pair's own.
    """

    family: type[Belief]
    unit: ClassVar[tuple[str, str]]  # of the data's size and the prior's worth: one, and several

    @abstractmethod
    def update(self, prior: Belief, /, *data: *Data) -> Belief:
        """The posterior."""

    @abstractmethod
    def likelihood(self, *data: *Data) -> Family | None:
        """The likelihood scaled to area 1, or None if it cannot be."""

    @abstractmethod
    def worth(self, prior: Belief, /) -> float | None:
        """The size of the data that would weigh as much as the prior."""

    @abstractmethod
    def size(self, *data: *Data) -> float:
        """How much data this is, in `unit`."""

    def step(self, prior: Belief, *data: *Data, missing: int = 0) -> Update[Belief]:
        return Update(
            prior=prior,
            likelihood=self.likelihood(*data),
            posterior=self.update(prior, *data),
            worth=self.worth(prior),
            size=self.size(*data),
            missing=missing,
        )


class RatioPair[F: Family](Pair[F, float, float]):
    """A pair whose data are some events in some size, and whose unknown is about their ratio."""

    data_names: ClassVar[tuple[str, str]]  # of the events, and of the size

    @abstractmethod
    def worth(self, prior: F, /) -> float: ...

    def size(self, events: float, size: float) -> float:
        return size

    def update_each(self, prior: F, events: Array, sizes: Array) -> Many:
        """One posterior for each group, from that group's data alone."""
        return many(self.update, prior, events, sizes)


type Tables = NDArray[np.int64]  # one table in each row, and one group in each column


class GroupPair[F: Beta | Gamma](RatioPair[F]):
    """A pair whose prior can be fitted across groups."""

    group_unit: ClassVar[tuple[str, str]]  # of a group's size: one, and several
    noise: ClassVar[Polynomial]  # the variance of the events in one unit, given the unknown
    profile: ClassVar[type[Profile]]  # the marginal likelihood

    @abstractmethod
    def deal(self, total: int, sizes: Array, tables: int, rng: np.random.Generator) -> Tables:
        """Ways in which `total` events fall among groups that are all alike."""

    def most_events(self, sizes: Array) -> Array:
        return sizes * self.family.support[1]

    def prior_worth(self, mean: float, worth: float) -> F:
        """The prior with this mean that is worth so much."""
        return cast(F, self.family.from_mean(mean, worth))
