"""From a posterior and costs to an action or an estimate."""

from dataclasses import dataclass

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...tutor import losses
from .. import steps
from ..drafts import Box, Dice, Draft, Part, kind, num
from ..stories import PROPORTIONS


@dataclass(frozen=True)
class Purchase:
    buyer: str
    item: str  # its plural ends in s
    succeeds: str  # completes "A pump either …, or it fails."
    price: int  # a usual one, in euros


PURCHASES = [
    Purchase("A farmer", "pump", "lasts the season", 120),
    Purchase("A park keeper", "young tree", "takes root", 30),
    Purchase("A weather station", "sensor", "survives the winter", 60),
    Purchase("A foundry", "mould", "withstands the heat", 80),
    Purchase("A laboratory", "cable", "passes the safety test", 20),
]


def _cost(supplier: str, prior: Beta, k: int, n: int, price: int, damage: int) -> Part:
    posterior = BETA_BINOMIAL.update(prior, k, n)
    failure = f"{posterior.beta}/{posterior.concentration}"
    cost = price + damage * (1 - posterior.mean)
    action = f"with {supplier}"
    reason = "The price is certain, and the damage counts as much as it is probable."
    return Part(
        task=f"Find the expected total cost of one purchase from {supplier}, in euros.",
        boxes=[Box(f"cost_{supplier.lower()}", f"expected cost {action}", cost)],
        judge=lambda cost: losses.expected_cost(
            posterior, cost, fixed=price, of_failure=damage, action=action, reason=reason
        ),
        hint="How probable is a failure of the next one, given the prior and the record?",
        steps=[
            f"The posterior for {supplier} is {steps.beta_posterior(prior, k, n)}.",
            f"So the next one fails with the probability β/(α + β) = {failure}.",
            f"The price is paid in every case: {price} + {damage} × {failure} = {num(cost)} euros.",
        ],
    )


@kind("decide", chapter="06_conclusions")
def decide_between_suppliers(dice: Dice) -> Draft:
    story = dice.pick(PURCHASES)
    prior = Beta(dice.whole(3, 8), dice.whole(1, 2))
    n_a, n_b = dice.whole(15, 30), dice.whole(12, 24)
    k_a, k_b = n_a - dice.whole(1, 2), n_b - dice.whole(5, 7)
    price_a, price_b = round(story.price * dice.number(1.3, 2, 0.1)), story.price
    damage = story.price * dice.whole(3, 6)
    a, b = BETA_BINOMIAL.update(prior, k_a, n_a), BETA_BINOMIAL.update(prior, k_b, n_b)
    risk_a, cost_b = damage * (1 - a.mean), price_b + damage * (1 - b.mean)
    price = cost_b - risk_a
    choice = "below this, so A" if price_a < price else "above this, so B"
    break_even = Part(
        task="At which price for A would the two suppliers be equally good choices?",
        boxes=[Box("price", "price for A", price)],
        judge=lambda price: losses.break_even_price(price, risk=risk_a, rival=cost_b),
        hint="A new price changes only one of the two terms in the expected cost with A.",
        steps=[
            f"The expected costs must be equal: price + {num(risk_a)} = {num(cost_b)}.",
            f"So the price is {num(price)} euros. A's real price is {choice} is the better choice.",
        ],
        marks=1,
    )
    text = (
        f"{story.buyer} buys {story.item}s from two suppliers, A and B. Each {story.item} either "
        f"{story.succeeds}, or it fails. For each supplier, the prior for the probability of "
        f"success is {prior}. So far, {k_a} of {n_a} from A have succeeded, and {k_b} of {n_b} "
        f"from B. One {story.item} costs {price_a} euros from A, and {price_b} euros from B. "
        f"A failure causes {damage} euros of damage, and the {story.item} is not replaced."
    )
    cost_with_a = _cost("A", prior, k_a, n_a, price_a, damage)
    cost_with_b = _cost("B", prior, k_b, n_b, price_b, damage)
    return Draft(text, [cost_with_a, cost_with_b, break_even])


@kind("decide", chapter="06_conclusions")
def estimate_under_loss(dice: Dice) -> Draft:
    story = dice.pick([story for story in PROPORTIONS if story.high >= 0.7])
    prior, n = Beta(dice.whole(1, 3), 1), dice.whole(3, 8)
    posterior = BETA_BINOMIAL.update(prior, n, n)
    alpha, median = posterior.alpha, posterior.ppf(0.5)
    costs = dice.whole(1, 3), dice.whole(4, 9)
    too_low, too_high = dice.pick([costs, costs[::-1]])
    level = losses.best_level(too_low, too_high)
    quantile = posterior.ppf(level)
    squared = Part(
        task="Find the Bayes estimate t of π under the squared loss (π − t)².",
        boxes=[Box("squared", "estimate for squared loss", posterior.mean)],
        judge=lambda estimate: losses.squared_loss(posterior, estimate),
        hint="Differentiate the expected loss with respect to t. Which summary comes out?",
        steps=[
            f"The posterior is {steps.beta_posterior(prior, n, n)}.",
            f"The expected squared loss is least at the posterior mean. {steps.mean(posterior)}",
        ],
        marks=1,
    )
    absolute = Part(
        task="Find the Bayes estimate under the absolute loss |π − t|.",
        boxes=[Box("absolute", "estimate for absolute loss", median)],
        judge=lambda estimate: losses.absolute_loss(posterior, estimate),
        hint="You need a quantile. You can integrate this posterior's density by hand.",
        steps=[
            f"The posterior density is {alpha}π^{alpha - 1}, so the cdf is F(t) = t^{alpha}.",
            "The expected absolute loss is least at the median, where F(t) = 0.5.",
            f"So t = 0.5^(1/{alpha}) = {num(median)}.",
        ],
    )
    lopsided = Part(
        task=f"Now the loss is {too_low} × (π − t) if t is too low, and {too_high} × (t − π) if "
        "t is too high. Find the Bayes estimate.",
        boxes=[Box("lopsided", "estimate for lopsided loss", quantile)],
        judge=lambda estimate: losses.lopsided_loss(posterior, estimate, too_low, too_high),
        hint="Raise t a little. With which probability do you gain, and with which do you lose?",
        steps=[
            f"The expected loss has the derivative {too_high} × F(t) − {too_low} × (1 − F(t)), "
            "because t is too high with the probability F(t).",
            f"This is 0 where F(t) = {too_low}/({too_low} + {too_high}) = {num(level)}.",
            f"So t = {num(level)}^(1/{alpha}) = {num(quantile)}. The estimate has moved away from "
            "the more expensive error.",
        ],
    )
    text = f"{story.opening} Your prior is {prior}. {story.result(n, n)}"
    return Draft(text, [squared, absolute, lopsided])
