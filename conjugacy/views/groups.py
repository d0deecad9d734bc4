"""Many groups under one prior: the fit as a table, and its shrinkage as a scene."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..maths import validate
from ..maths.empirical import GroupFit
from ..maths.families import Beta, Gamma
from ..maths.numerics import Numbers
from .scene import GREEN, GREY, LIKELIHOOD, POSTERIOR, PRIOR, Layer, Scene, Style, widened
from .words import counted, left_out, to_sd
from .tables import Table


@dataclass(repr=False)
class Fit(Table):
    """A prior fitted across groups, and each group's estimate under it."""

    fitted: GroupFit
    names: Any = None

    def __post_init__(self) -> None:
        groups = len(self.fitted.data.events)
        if self.names is not None:
            if isinstance(self.names, str) or not np.iterable(self.names):
                raise TypeError(f"names must be a list with one name a group, but got {validate.shown(self.names)}.")
            self.names = list(self.names)
            if len(self.names) != groups:
                raise ValueError(f"names must have one name for each of {groups} groups, but has {len(self.names)}.")

    @property
    def parameters(self) -> tuple[float, float] | None:
        """The fitted prior's pair, or None when the groups show no spread."""
        return self.fitted.prior.parameters if self.fitted.prior else None

    @cached_property
    def estimates(self) -> validate.Array:
        """One posterior mean a group, in the order given. A group with no data gets the prior's mean."""
        return self.fitted.estimates()

    @cached_property
    def ranked(self) -> tuple[Numbers, Numbers]:
        """The groups with data, by rising raw value, and those values."""
        data = self.fitted.data
        seen = np.flatnonzero(data.sizes)
        raw = data.events[seen] / data.sizes[seen]
        order = np.lexsort((data.sizes[seen], raw)) if len(raw) < 1000 else raw.argsort()
        return seen[order], raw[order]

    def sample(self, most: int) -> tuple[Numbers, Numbers, list[str]]:
        """At most so many groups, evenly spaced in rank: their places, raw values, and what to say of the rest."""
        places, raw = self.ranked
        notes = left_out(self.fitted.data.missing)
        if empty := len(self.fitted.data.sizes) - len(places) - self.fitted.data.missing:
            notes.append(f"{counted(empty, 'group')} with no trials left out.")
        if len(places) <= most:
            return places, raw, notes
        picked = np.linspace(0, len(places) - 1, most).round().astype(int)
        return (places[picked], raw[picked], [f"{most} of {len(places):,} groups, evenly spaced by rank.", *notes])

    def name(self, place: int) -> str:
        return f"group {place + 1}" if self.names is None else " ".join(str(self.names[place]).split())

    def finding(self) -> str:
        prior = self.fitted.prior
        if prior is None:
            extreme = self.fitted.pooled == 0 or (self.fitted.kind is Beta and self.fitted.pooled == 1)
            caveat = " The truth may be less extreme: to see how much, update a prior of your own with the totals."
            return (
                "The groups show no more spread than chance, so they are pooled: "
                f"each gets the estimate {self.fitted.pooled:.4g}.{caveat * extreme}"
            )
        if self.fitted.all_or_nothing:
            return "Every group has only successes or only failures, so each keeps its own proportion."
        return f"Fitted prior {prior}: mean {prior.mean:.4g}, worth {worth_text(prior)}."

    def content(self) -> tuple[list[list[str]], list[str]]:
        data, prior = self.fitted.data, self.fitted.prior
        places, raw, notes = self.sample(20)
        head = ["group", *(("k", "n") if self.fitted.kind is Beta else ("count", "exposure")), "raw", "estimate"]
        spread = prior is not None and not self.fitted.all_or_nothing
        rows = [head + ["95% equal-tailed interval"] * spread]
        for place, value in zip(places[::-1], raw[::-1], strict=True):
            events, size = data.events[place], data.sizes[place]
            numbers = [f"{value:.4g}", f"{self.estimates[place]:.4g}"]
            if prior and spread:
                posterior = self.fitted.pair.update(prior, events, size)
                lower, upper, *numbers = (
                    to_sd(x, posterior.sd) for x in (*posterior.interval(), value, posterior.mean)
                )
                numbers.append(f"{lower} to {upper}")
            rows.append([self.name(place), f"{events:.12g}", f"{size:.12g}", *numbers])
        return rows, [self.finding(), *notes]


def worth_text(prior: Beta | Gamma) -> str:
    if isinstance(prior, Beta):
        return counted(prior.concentration, "trial")
    return counted(prior.rate, "unit of exposure", "units of exposure")


def checked(fit: Any) -> Fit:
    if not isinstance(fit, Fit):
        raise TypeError(f"fit must come from fit_beta_binomial or fit_gamma_poisson, but got {validate.shown(fit)}.")
    return fit


def scene(fit: Fit, most: int, prior: Beta | Gamma | None = None, x_label: str | None = None) -> Scene:
    """Each group's raw value and where the fitted prior moves it; or `prior`, on axes that do not depend on it."""
    places, raw, notes = fit.sample(most)
    kind, data = fit.fitted.kind, fit.fitted.data
    events, sizes, rows = data.events[places], data.sizes[places], np.arange(len(places))
    live, prior = prior is not None, prior or fit.fitted.prior
    if not live and (prior is None or fit.fitted.all_or_nothing):
        notes.insert(0, fit.finding())

    def segments(start: Numbers, end: Numbers, style: Style, label: str = "") -> Layer:
        x = np.column_stack([start, end, np.full(len(rows), np.nan)]).ravel()
        return Layer("line", x, np.repeat(rows, 3), style, label)

    centre = prior.mean if prior else fit.fitted.pooled
    y_range = (-0.6, len(rows) - 0.4)
    layers = [
        Layer(
            "line",
            np.full(2, centre),
            np.array(y_range),
            Style(PRIOR.colour, PRIOR.dashes, 1.5),
            "prior mean" if prior else "pooled",
        )
    ]
    shrunk = reach = np.full(len(rows), centre)
    if prior:
        posterior = fit.fitted.pair.update(prior, events, sizes)
        shrunk, reach = posterior.mean, np.array(posterior.interval())
        layers.append(segments(reach[0], reach[1], Style(GREEN + "50", width=7), "95% equal-tailed interval"))
    if live or not prior:
        reach = np.array(fit.fitted.pair.update(kind(1, 1 if kind is Beta else 0), events, sizes).interval())
    layers += [
        segments(raw, shrunk, Style(GREY, width=1.3)),
        Layer("rings", raw, rows, LIKELIHOOD, "raw"),
        Layer("dots", shrunk, rows, POSTERIOR, "shrunk"),
    ]
    x_range = widened((min(raw[0], reach.min()), max(raw[-1], reach.max())), 0.03, (-np.inf, np.inf))
    names = tuple(name if len(name) <= 22 else name[:21] + "…" for name in map(fit.name, places))
    x_label = x_label or kind.variable
    alt = (
        f"Shrinkage of {x_label} in {len(rows)} groups. Raw values run from {raw[0]:.3g} to {raw[-1]:.3g}, "
        f"shrunk ones from {shrunk.min():.3g} to {shrunk.max():.3g}, around {centre:.3g}."
    )
    return Scene(x_label, "group", x_range, y_range, layers, " ".join([alt, *notes]), notes, rows=names)
