"""Many groups under one prior: the fit, as a table. `shrinkage.py` draws it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ..maths import validate
from ..maths.empirical import GroupFit
from ..maths.families import Beta, Gamma
from ..maths.validate import Array
from .tables import Table
from .words import counted, left_out, to_sd

if TYPE_CHECKING:
    import pandas as pd

type Places = NDArray[np.intp]
MOST_ROWS = 20


@dataclass(repr=False)
class Fit(Table):
    """A prior fitted across groups, and each group's estimate under it."""

    fitted: GroupFit

    @property
    def parameters(self) -> tuple[float, float] | None:
        """The fitted prior's pair, or None when the groups show no spread."""
        return self.fitted.prior.parameters if self.fitted.prior else None

    @property
    def differ(self) -> bool:
        """Do the groups differ by more than chance would make them, at the 5% level?"""
        return self.fitted.differ

    @property
    def names(self) -> list[object] | None:
        return self.fitted.data.names

    @cached_property
    def estimates(self) -> Array:
        """One posterior mean a group, in the order given. With no data, it is the prior's mean."""
        return self.fitted.estimates()

    @cached_property
    def raw(self) -> Array:
        """Each group's events divided by its size; NaN for a group with no data."""
        data = self.fitted.data
        return data.events / np.where(data.sizes > 0, data.sizes, np.nan)

    @property
    def shared_prior(self) -> Beta | Gamma | None:
        """The fitted prior, if it lies between the extremes and so gives intervals."""
        return None if self.fitted.all_or_nothing else self.fitted.prior

    def to_frame(self) -> pd.DataFrame:
        """Every group in the order given, with its 95% equal-tailed interval, as in the table."""
        import pandas as pd

        pair, data, prior = self.fitted.pair, self.fitted.data, self.shared_prior
        lower = upper = np.full(len(data.sizes), np.nan)
        if prior:
            lower, upper = pair.update_each(prior, data.events, data.sizes).interval()
        event_name, size_name = pair.data_names
        columns = {
            event_name: data.events,
            size_name: data.sizes,
            "raw": self.raw,
            "estimate": self.estimates,
            "lower": lower,
            "upper": upper,
        }
        names = self.names or [self.name(place) for place in range(len(data.sizes))]
        return pd.DataFrame(columns, index=pd.Index(names, name="group", tupleize_cols=False))

    def name(self, place: int) -> str:
        if self.names is None:
            return f"group {place + 1}"
        return " ".join(str(self.names[place]).split())

    @cached_property
    def ranked(self) -> Places:
        """The groups with data, by rising raw value."""
        sizes = self.fitted.data.sizes
        seen = np.flatnonzero(sizes)
        if len(seen) >= 1000:  # few of them are shown, so ties need no order
            return seen[self.raw[seen].argsort()]
        return seen[np.lexsort((sizes[seen], self.raw[seen]))]

    def sample(self, most: int) -> tuple[Places, list[str]]:
        """At most so many groups, evenly spaced in rank, and what to say of the rest."""
        data, places = self.fitted.data, self.ranked
        notes = left_out(data.missing)
        if data.empty:
            notes.append(f"{counted(data.empty, 'group')} with no trials left out.")
        if len(places) <= most:
            return places, notes
        picked = np.linspace(0, len(places) - 1, most).round().astype(int)
        some = f"{most} of {len(places):,} groups, evenly spaced by rank; .to_frame() has them all."
        return places[picked], [some, *notes]

    def finding(self) -> str:
        prior, pooled = self.fitted.prior, self.fitted.pooled
        if self.shared_prior and prior:
            worth = self.worth_text(prior)
            return f"Fitted prior {prior}: mean {prior.mean:.4g}, worth {worth}."
        if prior:
            return (
                "Every group has only successes or only failures, so each keeps its own proportion."
            )
        finding = (
            "The groups show no more spread than chance, so they are pooled: "
            f"each gets the estimate {pooled:.4g}."
        )
        if self.fitted.all_or_nothing:
            finding += (
                " The truth may be less extreme: to see how much, update a prior of your own "
                "with the totals."
            )
        return finding

    def evidence(self) -> list[str]:
        """How strongly the data speak for the spread that was fitted, if one was."""
        if self.fitted.prior is None:
            return []
        p_value = self.fitted.p_value
        often = "fewer than 0.1%" if p_value < 0.001 else f"about {100 * p_value:.2g}%"
        if p_value > 0.99:
            often = "nearly all"
        chance = f"chance alone gives this much spread in {often} of such tables"
        if not self.differ:
            return [f"The evidence that the groups differ is weak: {chance}. They may be alike."]
        strength = "strong" if p_value <= 0.01 else "moderate"
        return [f"The evidence that the groups differ is {strength}: {chance}."]

    def worth_text(self, prior: Beta | Gamma) -> str:
        pair = self.fitted.pair
        return counted(pair.worth(prior), *pair.group_unit)

    def content(self) -> tuple[list[list[str]], list[str]]:
        places, notes = self.sample(MOST_ROWS)
        headings = ["group", *self.fitted.pair.data_names, "raw", "estimate"]
        if self.shared_prior:
            headings.append("95% equal-tailed interval")
        rows = [self._row(place) for place in reversed(places)]
        return [headings, *rows], [self.finding(), *self.evidence(), *notes]

    def _row(self, place: int) -> list[str]:
        data, prior = self.fitted.data, self.shared_prior
        events, size, raw = data.events[place], data.sizes[place], self.raw[place]
        given = [self.name(place), f"{events:.12g}", f"{size:.12g}"]
        if prior is None:
            return [*given, f"{raw:.4g}", f"{self.estimates[place]:.4g}"]
        posterior = self.fitted.pair.update(prior, events, size)
        lower, upper = (to_sd(end, posterior.sd) for end in posterior.interval())
        values = [to_sd(value, posterior.sd) for value in (raw, posterior.mean)]
        return [*given, *values, f"{lower} to {upper}"]


def checked(fit: object) -> Fit:
    if not isinstance(fit, Fit):
        wanted = "fit_beta_binomial or fit_gamma_poisson"
        raise TypeError(f"fit must come from {wanted}, but got {validate.shown(fit)}.")
    return fit
