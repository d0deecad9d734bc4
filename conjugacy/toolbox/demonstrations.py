"""Explorers and a simulation that each make one point of a lecture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths import simulate, validate
from ..maths.families import Beta, Gamma

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import ArrayLike

    from ..views.live import Explorer


def explore_opinions(
    alpha: float = 4,
    beta: float = 16,
    n: int = 12,
    k: int | None = None,
    *,
    other_alpha: float = 12,
    other_beta: float = 6,
    names: tuple[str, str] = ("Ada", "Ben"),
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """Two people with different Beta priors see the same k successes in n trials."""
    from ..views.explorers import opinions

    first = Beta.checked(alpha, beta)
    second = Beta(
        validate.positive("other_alpha", other_alpha),
        validate.positive("other_beta", other_beta),
    )
    return opinions.explorer(first, second, n, k, names, show, presets)


def explore_coin(pi: float = 0.7, n: int = 0, *, seed: int = 1) -> Explorer:
    """Toss a coin whose chance of heads is pi, and watch four priors race towards the truth."""
    from ..views.explorers import coin

    return coin.explorer(pi, n, seed)


def simulate_posterior(
    shape: float,
    rate: float,
    counts: ArrayLike,
    *,
    draws: int = 10_000,
    match: str = "sorted",
    rng: int | Generator | None = None,
) -> validate.Array:
    """Draw rates from the prior, and return those whose simulated counts equal the real ones.

    There may be none. `match` is "ordered" (count by count), "sorted" (in any order) or "sum".
    `rng` is a seed or a generator.
    """
    return simulate.kept_rates(Gamma.checked(shape, rate), counts, draws, match, rng)
