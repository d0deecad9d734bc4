"""Empirical Bayes: the prior under which many groups' data are most probable."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import evidence, marginal
from .families import Beta, Gamma
from .pairs import GroupPair
from .validate import Array, Observations

LEVEL = 0.05  # of tables with one true value, the share that may be said to differ


@dataclass(frozen=True)
class GroupFit[F: Beta | Gamma]:
    pair: GroupPair[F]
    data: Observations
    prior: F | None  # None when the groups show no more spread than chance gives on average

    @property
    def pooled(self) -> float:
        return float(self.data.events.sum() / self.data.sizes.sum())

    @property
    def all_or_nothing(self) -> bool:
        """Every group is at an end of its range, so the best worth is as small as can be."""
        events, sizes = self.data.seen()
        return bool(np.all((events == 0) | (events == self.pair.most_events(sizes))))

    @cached_property
    def p_value(self) -> float:
        """How often chance alone gives so much spread."""
        return evidence.p_value(self.pair, *self.data.seen())

    @property
    def differ(self) -> bool:
        return self.prior is not None and self.p_value <= LEVEL

    def estimates(self) -> Array:
        if self.prior is None:
            return np.full(len(self.data.events), self.pooled)
        return self.pair.update_each(self.prior, self.data.events, self.data.sizes).mean


def fit[F: Beta | Gamma](pair: GroupPair[F], data: Observations) -> GroupFit[F]:
    events, sizes = data.seen()
    most_events = pair.most_events(sizes)
    if len(sizes) < 2:
        raise ValueError(
            f"A fit across groups needs at least two groups with data, but got {len(sizes)}."
        )
    if most_events.max() < 2:
        raise ValueError(
            "No group has two trials or more, so the data cannot show whether groups differ. If "
            "each row is one observation, pass its group's label as by=, to add up the rows."
        )
    if not events.any() or np.all(events == most_events):
        return GroupFit(pair, data, prior=None)

    # Beyond these worths, every estimate is its group's own or the pooled one, to several digits.
    least = 1e-4 / (len(sizes) * np.max(events / sizes))
    most = 1e5 * sizes.max()
    peak = marginal.highest_peak(pair.profile(events, sizes), least, most)
    return GroupFit(pair, data, prior=pair.prior_worth(*peak) if peak else None)
