"""Do groups differ by more than chance? A test that keeps its level with any sizes of group.

If all groups share one true value, their events are dealt among them like cards, whatever that
value is. So we deal them again many times, and count the tables with as much spread as ours.
The usual χ² tables would be far off with few groups or small counts.
"""

import math

import numpy as np
from scipy import special

from .families import Beta, Gamma
from .pairs import GroupPair
from .validate import Array

DEALS = 3999
MOST_DEALT = 100  # groups; with more, a formula is close enough, and dealing would take long


def p_value[F: Beta | Gamma](pair: GroupPair[F], events: Array, sizes: Array) -> float:
    if len(sizes) > MOST_DEALT:
        return _by_formula(pair, events, sizes)

    order = np.lexsort((events, sizes))  # so that the same groups always get the same answer
    events, sizes = events[order], sizes[order]
    dealt = pair.deal(int(events.sum()), sizes, DEALS, np.random.default_rng(0))
    tables = np.vstack([events, dealt])
    excess = _excess(pair, tables, sizes)

    # A wide spread shows in all groups, and a narrow one only in the largest. Look for both.
    wide = _standardised(excess @ _weights(sizes, _just_visible(sizes)))
    narrow = _standardised(excess @ _weights(sizes, sizes.max()))
    spreads = np.maximum(wide, narrow)
    return float(np.mean(spreads >= spreads[0] - 1e-9))  # a tie counts as "as much"


def _standardised(values: Array) -> Array:
    return (values - values.mean()) / (values.std() or 1)


def _excess[F: Beta | Gamma](pair: GroupPair[F], events: Array, sizes: Array) -> Array:
    """Each group's squared distance from the pooled value, less what noise explains."""
    pooled = events.sum(axis=-1, keepdims=True) / sizes.sum()
    gaps = events - sizes * pooled
    noise = sizes * pair.noise(pooled) + gaps * pair.noise.deriv()(pooled)
    return gaps**2 - noise


def _weights(sizes: Array, worth: float) -> Array:
    """The weights that best reveal the spread of a prior with this worth."""
    return (worth / (sizes + worth)) ** 2


def _just_visible(sizes: Array) -> float:
    """The worth of a prior whose spread these sizes can only just show.

    The squares of the data's weights in the groups' estimates then add up to about 3.
    """
    target = min(3, len(sizes) / 4)
    worth = math.sqrt(sizes @ sizes / target)  # too much, but nearly right for many groups
    while np.sum((sizes / (sizes + worth)) ** 2) < target / 1.2:
        worth /= 1.5
    return worth


def _by_formula[F: Beta | Gamma](pair: GroupPair[F], events: Array, sizes: Array) -> float:
    """The tail of a shifted Gamma that has the spread's mean (0), variance and third moment."""
    weights = _weights(sizes, _just_visible(sizes))
    spread = _excess(pair, events, sizes) @ weights
    spread -= weights.max()  # half a step, since rare events make the spread move in steps

    pooled = events.sum() / sizes.sum()
    noise, slope = pair.noise(pooled), pair.noise.deriv()(pooled)
    bend = pair.noise.deriv(2)(pooled) / 2
    variances = 2 * sizes * (sizes + bend) * (weights * noise) ** 2
    var = variances.sum()
    third = variances @ (weights * (4 * (sizes + 2 * bend) * noise + 2 * slope**2))

    scale = max(third / (2 * var), 1e-3 * math.sqrt(var))  # with no skew, it is all but normal
    shape = var / scale**2
    return float(special.gammaincc(shape, max(shape + spread / scale, 0)))
