"""The table and the scenes of an update of both μ and σ."""

import math

import numpy as np

from ..maths import validate
from ..maths.families import Family
from ..maths.mean_and_spread import NormalInverseGamma
from ..maths.pairs import NORMAL_UNKNOWN_VARIANCE as PAIR
from ..maths.pairs import Sample
from ..maths.validate import Array
from . import densities
from .framing import Density, window_for
from .scene import LIKELIHOOD, POSTERIOR, PRIOR, PURPLE, Layer, Range, Scene, Steady, Style, width
from .summaries import Description, draws_shape, side_by_side
from .tables import Table
from .words import percent, to_sd

VIEWS = {"joint": "μ and σ", "mu": "μ", "sigma": "σ"}  # and their buttons
PLUGGED_IN = Style(PURPLE, (5, 1.5, 1, 1.5), width=1.8)


class JointDescription(Table):
    """A belief about both unknowns. `.mu` and `.sigma` describe each alone."""

    def __init__(self, distribution: NormalInverseGamma, mass: object) -> None:
        self.distribution = distribution
        self.name, self.parameters = str(distribution), distribution.parameters
        self.mu = Description(distribution.mu, mass)
        self.sigma = Description(distribution.sigma, mass)

    def rvs(
        self, size: int | tuple[int, ...], rng: int | np.random.Generator | None = None
    ) -> Array:
        """Joint draws, one row (μ, σ) each: `mu, sigma = posterior.rvs(1000).T`."""
        return self.distribution.draw(draws_shape(size), validate.generator(rng))

    def notes(self, role: str) -> list[str]:
        mean, kappa, var, nu = self.parameters
        centre = to_sd(mean, self.mu.distribution.spread)
        parameters = f"{centre}, {kappa:.13g}, {var:.4g}, {nu:.13g}"
        notes = [f"The {role} has (mean, kappa, var, nu) = ({parameters})."]
        if nu <= 1:
            notes.append("With nu of 1 or less, its tails are too heavy for a finite mean or sd.")
        elif nu <= 2:
            notes.append("With nu of 2 or less, its tails are too heavy for a finite sd.")
        if math.isinf(self.sigma.interval[1]):
            notes.append("Its quantiles beyond 1e150 are shown as unbounded.")
        return notes

    def content(self) -> tuple[list[list[str]], list[str]]:
        return side_by_side({"μ": self.mu, "σ": self.sigma}), self.notes("distribution")


class JointSummary(Table):
    """Prior and posterior side by side, for μ and for σ."""

    def __init__(self, prior: NormalInverseGamma, data: Sample, mass: object) -> None:
        step = PAIR.step(prior, data)
        self.prior = JointDescription(step.prior, mass)
        self.posterior = JointDescription(step.posterior, mass)
        self.mass, self.data_weight = self.posterior.mu.mass, step.data_weight

    def content(self) -> tuple[list[list[str]], list[str]]:
        columns = {
            "prior of μ": self.prior.mu,
            "posterior of μ": self.posterior.mu,
            "prior of σ": self.prior.sigma,
            "posterior of σ": self.posterior.sigma,
        }
        notes = self.prior.notes("prior") + self.posterior.notes("posterior")
        if self.data_weight is not None:
            notes.append(f"The data carry {percent(self.data_weight)} of the weight in μ's centre.")
        return side_by_side(columns), notes


def checked_view(view: object) -> str:
    if not (isinstance(view, str) and view in VIEWS):
        raise ValueError(f'view must be "joint", "mu" or "sigma", but got {validate.shown(view)}.')
    return view


def scene(
    prior: NormalInverseGamma,
    data: Sample,
    view: str,
    revealed: int = 3,
    steady: Steady | None = None,
) -> Scene:
    """Prior, data and posterior, or the first `revealed` of them."""
    posterior = PAIR.update(prior, data)
    of_mu = _curves(prior.mu, PAIR.likelihood(data), posterior.mu, revealed)
    of_sigma = _curves(prior.sigma, PAIR.likelihood_of_sigma(data), posterior.sigma, revealed)
    if view == "joint":
        across, zoomed_across = _window(of_mu, [data.y_bar] if data.n else [], "x", steady)
        up, zoomed_up = _window(of_sigma, [data.s] if data.n >= 2 else [], "σ", steady)
        notes = ["Zoomed in."] if zoomed_across or zoomed_up else []
        return _joint(prior, data, revealed, across, up, notes)

    notes = [] if data.shows_spread else ["The data alone show no spread, so they have no curve."]
    if view == "sigma":
        return densities.scene(of_sigma, steady=steady, notes=notes)
    plugged_in = PAIR.plugged_in(posterior, data)
    if plugged_in:
        hidden = revealed < 3
        of_mu.append(Density("s plugged in", plugged_in, PLUGGED_IN, False, hidden, filled=False))
    return densities.scene(of_mu, steady=steady, notes=notes)


def _curves(prior: Family, alone: Family | None, posterior: Family, revealed: int) -> list[Density]:
    curves = [Density("prior", prior, PRIOR, main=revealed < 3)]
    if alone:
        curves.append(Density("data alone", alone, LIKELIHOOD, revealed == 2, revealed < 2))
    curves.append(Density("posterior", posterior, POSTERIOR, revealed == 3, revealed < 3))
    return curves


def _window(
    curves: list[Density], data: list[float], axis: str, steady: Steady | None
) -> tuple[Range, bool]:
    """The range of one axis of the joint picture, where the data are only a dot."""
    prior, posterior = curves[0], curves[-1]
    window, zoomed = window_for([prior, posterior], data, None)
    if steady:
        window = steady(axis, window, prior.distribution.support)
    return window, zoomed


def _joint(
    prior: NormalInverseGamma,
    data: Sample,
    revealed: int,
    across: Range,
    up: Range,
    notes: list[str],
) -> Scene:
    def region(role: str, belief: NormalInverseGamma, mass: float, style: Style) -> Layer:
        mu, sigma = belief.outline(mass, highest_sigma=up[1] + 0.2 * width(up))
        return Layer("line", mu, sigma, style, f"{role}, {mass:.0%}")

    def both_regions(role: str, belief: NormalInverseGamma, style: Style) -> list[Layer]:
        thin = Style(style.colour, style.dashes, width=1.2)
        inner, outer = region(role, belief, 0.5, style), region(role, belief, 0.95, thin)
        return [Layer("region", inner.x, inner.y, style), inner, outer]

    described = [_described("prior", prior)]
    if revealed < 3:
        layers = both_regions("prior", prior, PRIOR)
    else:
        posterior = PAIR.update(prior, data)
        layers = [region("prior", prior, 0.5, PRIOR)]
        layers += both_regions("posterior", posterior, POSTERIOR)
        described.append(_described("posterior", posterior))
    if revealed >= 2:
        layers += _data_marks(data, across, up)
    alt = f"Highest-density regions of mean μ and sd σ. {'; '.join(described)}."
    return Scene("mean μ", "sd σ", across, up, layers, " ".join([alt, *notes]), notes)


def _data_marks(data: Sample, across: Range, up: Range) -> list[Layer]:
    if data.n == 0 or not across[0] <= data.y_bar <= across[1]:
        return []
    if data.n >= 2 and up[0] <= data.s <= up[1]:
        return [Layer("dots", np.array([data.y_bar]), np.array([data.s]), LIKELIHOOD, "ȳ and s")]
    return [Layer("line", np.full(2, data.y_bar), np.array(up), LIKELIHOOD, "ȳ")]


def _described(role: str, belief: NormalInverseGamma) -> str:
    mu, sigma = (to_sd(part.mode, 10 * part.spread) for part in (belief.mu, belief.sigma))
    return f"{role}: μ near {mu}, σ near {sigma}"
