import numpy as np

from ...maths.families import Beta
from ...maths.validate import Array
from .. import shares
from ..answers import beta, number, numbers_of
from ..comparing import Slip
from ..registry import choice, question
from ..simulations import simulated_share
from ..stories import Facts
from ..verdict import Verdict

PARK, HOUSING, MARKET, CAR_PARK = range(4)
dirichlet = shares.dirichlet_of(3)


class Poll(Facts):
    alphas: Array
    counts: Array
    draws: int
    car_park_alpha: float


@question("14a-update", posterior=dirichlet)
def update(story: Poll, posterior: Array) -> Verdict:
    return shares.dirichlet_update(np.array(story.alphas), posterior, np.array(story.counts))


@question("14a-means", means=numbers_of(3))
def share_means(story: Poll, means: Array) -> Verdict:
    return shares.share_means(np.array(story.alphas), means, np.array(story.counts))


choice(
    "14b-edge",
    a=(
        "corner for edge",
        "That is the market's own corner. An edge lies as far from one corner as is possible.",
    ),
    b=(
        "edge as a tie",
        "The park and housing are equal only in the middle of that edge. Move along it: "
        "which share stays the same?",
    ),
    c=(None, "A share is 1 in its own corner, and falls to 0 on the opposite edge."),
    d=(
        "edge as impossible",
        "The three shares add up to 1 at every point of the triangle, and so on its edges too.",
    ),
)


@question("14c-marginal", given={"posterior": dirichlet}, marginal=beta)
def park_alone(posterior: Array, marginal: Beta) -> Verdict:
    return shares.marginal(posterior, marginal, [PARK])


@question("14c-merged", given={"posterior": dirichlet}, merged=beta)
def public_use(posterior: Array, merged: Beta) -> Verdict:
    return shares.marginal(posterior, merged, [PARK, MARKET])


choice(
    "14c-flat",
    a=(
        "flat stays flat",
        "Each of the three categories brings its own parameter. Merge two of them, and add.",
    ),
    b=(
        "shares for parameters",
        "Those are the two prior means. Parameters are added, and are not scaled afterwards.",
    ),
    c=("total for the rest", "β holds only the category that is left outside."),
    d=(
        None,
        "The merged category has two of the three parameters. So a prior that is flat for three "
        "categories is not flat for two.",
    ),
)


@question("14d-spread", given={"posterior": dirichlet}, sd=number)
def spread_of_lead(posterior: Array, sd: float) -> Verdict:
    return shares.difference_sd(posterior, sd, PARK, HOUSING)


@question("14d-lead", probability=number)
def park_leads(story: Poll, probability: float) -> Verdict:
    right, slips = shares.lead(np.add(story.alphas, story.counts), PARK, HOUSING)
    return simulated_share(
        probability,
        right,
        slips,
        runs=story.draws,
        reason="You compared the shares within each draw, and so kept their dependence.",
        reread="Compare the columns shares[:, 0] and shares[:, 1], and take the result's mean.",
    )


@question("14e-both", given={"posterior": dirichlet}, probability=number)
def both_for_the_market(posterior: Array, probability: float) -> Verdict:
    return shares.two_in_a_row(posterior, probability, MARKET)


@question("14f-unseen", probability=number)
def never_seen(story: Poll, probability: float) -> Verdict:
    prior = np.append(story.alphas, story.car_park_alpha)
    counts = np.append(story.counts, 0)
    total_of_three = np.sum(story.alphas) + counts.sum()
    slips = [
        Slip(
            "own parameter left out of the total",
            story.car_park_alpha / total_of_three,
            "The denominator must include the fourth parameter too. If yours does, give three "
            "significant digits.",
        ),
    ]
    return shares.next_in_category(prior, probability, counts, CAR_PARK, slips)
