from ..answers import number
from ..comparing import Slip, compare
from ..registry import question
from ..verdict import Verdict

TOSSES, HEADS = 12, 3


@question("0a", share=number)
def first_try(share: float) -> Verdict:
    slips = [
        Slip("tails for heads", 1 - HEADS / TOSSES, "That is the share of tails. Put the heads on top."),
        Slip("percentage", 100 * HEADS / TOSSES, "That is in per cent. Give the share as a number from 0 to 1."),
    ]
    reason = "Every check works like this one. You are ready for the first lecture."
    return compare(share, HEADS / TOSSES, slips, reason=reason, reread="Divide the heads by the tosses.")
