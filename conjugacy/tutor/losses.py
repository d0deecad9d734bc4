"""Judges for estimates and actions that have the least expected loss."""

from ..maths.families import Family
from .comparing import Slip, compare
from .precision import rounding_slack
from .verdict import Verdict


def _other_centres(posterior: Family, wanted: str, loss: str) -> list[Slip]:
    """The usual estimates, each of which is best under some other loss."""
    centres = {
        "mean": (posterior.mean, "the error is squared"),
        "median": (posterior.ppf(0.5), "a unit of error always costs the same"),
        "mode": (posterior.mode, "only an exact hit counts"),
    }
    return [
        Slip(
            f"{name} for the {wanted}",
            value,
            f"Your estimate for {loss} loss is the {name}. But that is best when {condition}.",
        )
        for name, (value, condition) in centres.items()
        if name != wanted
    ]


def squared_loss(posterior: Family, estimate: float) -> Verdict:
    return compare(
        estimate,
        posterior.mean,
        _other_centres(posterior, "mean", "squared"),
        reason="Under squared loss, the posterior mean is best.",
        reread="Differentiate the expected squared error, and set the derivative to 0.",
        names=["estimate for squared loss"],
    )


def absolute_loss(posterior: Family, estimate: float) -> Verdict:
    return compare(
        estimate,
        posterior.ppf(0.5),
        _other_centres(posterior, "median", "absolute"),
        reason="Under absolute loss, the posterior median is best.",
        reread="At the best estimate, the truth is as likely to lie above it as below it.",
        names=["estimate for absolute loss"],
    )


def best_level(too_low: float, too_high: float) -> float:
    """The probability below the best estimate, from the cost of a unit of error on each side."""
    return too_low / (too_low + too_high)


def lopsided_loss(posterior: Family, estimate: float, too_low: float, too_high: float) -> Verdict:
    """The estimate costs `too_low` for each unit below the truth, and `too_high` for each above."""
    level = best_level(too_low, too_high)
    slips = [
        Slip(
            "costs swapped",
            posterior.ppf(1 - level),
            "You have moved towards the more expensive error. Swap the two costs.",
        ),
        Slip(
            "level for the quantile",
            level,
            "That is the probability that belongs below the estimate. Find the quantile there.",
        ),
        *_other_centres(posterior, "quantile", "lopsided"),
    ]
    if too_low < too_high:
        why = "You have divided one cost by the other. Divide by the sum of the two."
        slips.append(Slip("ratio for the level", posterior.ppf(too_low / too_high), why))
    return compare(
        estimate,
        posterior.ppf(level),
        slips,
        reason="At this quantile, a small move up or down gains as much as it loses.",
        reread="The best estimate is a quantile, on the side of the cheaper error.",
        names=["estimate for lopsided loss"],
        slack=rounding_slack(lambda step: posterior.ppf(step(level))),
    )


def expected_cost(
    success: Family, cost: float, *, fixed: float, of_failure: float, action: str, reason: str = ""
) -> Verdict:
    """An action costs `fixed`, and `of_failure` more unless it succeeds.

    `success` is the posterior of the probability that it succeeds.
    """
    risk = of_failure * (1 - success.mean)
    slips = [
        Slip(
            "fixed cost left out",
            risk,
            f"The cost {action} lacks the part that is paid in every case.",
        ),
        Slip(
            "successes and failures swapped",
            fixed + of_failure * success.mean,
            f"The cost {action} charges for a success. It is a failure that costs extra.",
        ),
    ]
    return compare(
        cost,
        fixed + risk,
        slips,
        reason=reason,
        reread="Multiply each cost by the posterior probability that it must be paid, and add.",
        names=[f"cost {action}"],
        slack=rounding_slack(lambda step: fixed + step(of_failure * (1 - step(success.mean)))),
    )


def break_even_price(price: float, *, risk: float, rival: float) -> Verdict:
    """The price at which an action with the expected damage `risk` costs as much as its rival."""
    slips = [
        Slip(
            "risk left out",
            rival,
            "That is the whole expected cost of the other choice. This choice can fail too.",
        ),
        Slip("sign", rival + risk, "The expected damage leaves less room for the price, not more."),
    ]
    return compare(
        price,
        rival - risk,
        slips,
        reason="At this price, the two choices have the same expected cost.",
        reread="Set the two expected costs equal, with the price as the unknown.",
        slack=rounding_slack(lambda step: step(rival) - step(risk)) + 0.005 * rival,
    )
