"""Several groups under one prior: each estimate moves towards the prior's mean."""

import numpy as np

from ...maths.families import Beta, Gamma
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, RatioPair
from ...tutor import updating
from ...tutor.verdict import Verdict
from ..drafts import Box, Dice, Draft, Part, kind, num
from ..stories import PROPORTIONS, RATES, described

NAMES = ("A", "B")


@kind("shrink", chapter="04_empirical_bayes")
def shrink_shares(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior, group = story.prior(dice), story.group
    data = [story.data(dice, 3, 8, prior=prior), story.data(dice, 40, 90, prior=prior)]
    opening = (
        f"Each {group} has its own share of {story.share}. "
        f"Across many {group}s, these shares follow {described(prior)}."
    )
    results = [story.result(k, n) for k, n in data]
    rule = "(α + k)/(α + β + n)"
    part = _estimates(BETA_BINOMIAL, prior, data, group, "share", rule)
    return Draft(f"{opening}\n{_by_group(group, results)}", [part])


@kind("shrink", chapter="04_empirical_bayes")
def shrink_rates(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior, group = story.prior(dice), story.group
    data = [story.data(dice, 1, 2, prior=prior), story.data(dice, 10, 24, prior=prior)]
    opening = (
        f"Each {group} has its own rate of {story.events} per {story.unit}, and the counts are "
        f"Poisson. Across many {group}s, these rates follow {described(prior)}."
    )
    results = [story.result(total, exposure) for total, exposure in data]
    rule = "(s + count)/(r + exposure)"
    part = _estimates(GAMMA_POISSON, prior, data, group, "rate", rule)
    return Draft(f"{opening}\n{_by_group(group, results)}", [part])


def _by_group(group: str, results: list[str]) -> str:
    cases = zip(NAMES, results, strict=True)
    return "\n".join(f"{group.capitalize()} {name}: {result}" for name, result in cases)


def _estimates[F: (Beta, Gamma)](
    pair: RatioPair[F], prior: F, data: list[tuple[int, int]], group: str, unknown: str, rule: str
) -> Part:
    """`data` are the events and the size of each group, with the small group first."""
    worth, imagined = pair.worth(prior), prior.parameters[0]
    boxes = []
    worked = [f"Each {group} updates the shared prior with its own data, so its mean is {rule}."]
    for name, (events, size) in zip(NAMES, data, strict=True):
        mean = pair.update(prior, events, size).mean
        boxes.append(Box(name.lower(), f"estimate for {group} {name}", mean))
        worked.append(
            f"For {name}, that is ({imagined} + {events})/({worth} + {size}) = {num(mean)}. "
            f"Its data alone say {num(events / size)}."
        )
    reason = "The group with less data moves a larger part of the way to the prior's mean."
    worked.append(f"The prior's mean is {num(prior.mean)}. {reason}")

    def judge(*estimates: float) -> Verdict:
        events, sizes = np.array(data, dtype=float).T
        return updating.shrunk(pair, prior, events, sizes, np.array(estimates), reason)

    return Part(
        task=f"Estimate the {unknown} of each {group} by its posterior mean.",
        boxes=boxes,
        judge=judge,
        hint=f"The distribution across {group}s is the prior for each one of them.",
        steps=worked,
        marks=3,
    )
