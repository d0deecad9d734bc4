"""Explorers and a simulation that each make one point of a lecture."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..maths import simulate, validate
from ..maths.families import Beta, Gamma, Range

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


def explore_coin(
    pi: float = 0.7, n: int = 0, *, seed: int = 1, priors: dict[str, Range] | None = None
) -> Explorer:
    """Toss a coin whose chance of heads is pi, and watch priors race towards the truth.

    `priors` maps up to four names to (alpha, beta).
    """
    from ..views.explorers import coin

    return coin.explorer(pi, n, seed, coin.PRIORS if priors is None else priors)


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


def explore_bayes_rule(
    prior: float = 0.05,
    sensitivity: float = 0.8,
    false_positive: float = 0.1,
    *,
    show: str = "posterior",
    presets: object = None,
) -> Explorer:
    """What a positive test means, if the share `prior` of people have the condition.

    The test is positive for the share `sensitivity` of them, and for `false_positive` of the rest.
    """
    from ..views.explorers import bayes_rule

    return bayes_rule.explorer(prior, sensitivity, false_positive, show, presets)


def explore_hypotheses(hypotheses: int = 11, n: int = 10, k: int | None = None) -> Explorer:
    """Bayes' rule for k successes in n trials, on 3 to 101 equally likely values from 0 to 1."""
    from ..views.explorers.hypotheses import explorer

    return explorer(hypotheses, n, k)


def explore_roulette(
    chips: ArrayLike = (1, 4, 6, 5, 3, 1, 0, 0, 0, 0), *, between: Range = (0, 1)
) -> Explorer:
    """Lay chips in ten equal bins across `between`, and get a Beta with their mean and variance."""
    from ..views.explorers import roulette

    return roulette.explorer(chips, validate.span("between", between, Beta.support) or Beta.support)
