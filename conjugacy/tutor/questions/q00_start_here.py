from ..answers import number
from ..comparing import Slip, compare
from ..registry import question
from ..stories import Facts
from ..verdict import Verdict


class Coin(Facts):
    tosses: int
    heads: int

    @property
    def share(self) -> float:
        return self.heads / self.tosses


@question("0a", share=number)
def first_try(story: Coin, share: float) -> Verdict:
    tails = "That is the share of tails. Put the heads on top."
    percentage = "That is in per cent. Give the share as a number from 0 to 1."
    slips = [
        Slip("tails for heads", 1 - story.share, tails),
        Slip("percentage", 100 * story.share, percentage),
    ]
    reason = "Every check works like this one. You are ready for the first chapter."
    reread = "Divide the heads by the tosses."
    return compare(share, story.share, slips, reason=reason, reread=reread)
