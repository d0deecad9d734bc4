import numpy as np
from scipy import special

from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from .. import updating
from ..answers import Unreadable, arrays, beta, number, numbers_of
from ..comparing import Slip, compare, compare_probability
from ..registry import question
from ..simulations import simulated_share
from ..verdict import Verdict, not_yet

PI, SIZES = 0.7, [10, 30, 100]
PRIORS = Beta(np.array([1, 10, 184, 80]), np.array([1, 4.5, 80, 184]))
FAR_OFF = Beta(80, 184)


def three_runs(answer: object) -> list[Array]:
    runs = arrays(answer)
    if [len(run) for run in runs] != SIZES:
        raise Unreadable(
            "wrong length",
            f"should be three arrays of 10, 30 and 100 tosses, but their lengths are {[len(run) for run in runs][:5]}.",
        )
    if not np.isin(np.concatenate(runs), (0, 1)).all():
        raise Unreadable("not tosses", "should hold only 1 for heads and 0 for tails. Each entry is one toss.")
    return runs


@question("4a", tosses=three_runs, shares=numbers_of(3))
def simulation(tosses: list[Array], shares: Array) -> Verdict:
    heads = np.array([run.sum() for run in tosses])
    k, n = heads[-1], SIZES[-1]
    # A right simulation fails this for fewer than one seed in a hundred million.
    if special.bdtr(k, n, PI) < 5e-9 or special.bdtr(n - k, n, 1 - PI) < 5e-9:
        return not_yet(
            "wrong probability",
            f"{k:.0f} heads in {n} is all but impossible with π = 0.7. Is 1 heads, and is its probability 0.7?",
        )
    # A fair coin cannot be ruled out for every seed, so it earns a remark and no miss.
    doubt = " So few heads are rare with π = 0.7, though: look at your probability." * bool(
        special.bdtr(heads.sum(), sum(SIZES), PI) < 1e-3
    )
    slips = [
        Slip("count for share", heads, "These are the numbers of heads. Divide each by its n."),
        Slip("tails for heads", 1 - heads / SIZES, "These are the shares of tails."),
        Slip("truth for estimate", [PI] * 3, "That is the true π. Work k/n out from your own tosses."),
    ]
    reason = (
        f"Your runs have {heads[0]:.0f}, {heads[1]:.0f} and {k:.0f} heads. Another seed gives "
        f"others, and is just as right.{doubt}"
    )
    return compare(
        shares, heads / SIZES, slips, reason=reason, reread="Each share is that run's heads over its length."
    )


@question("4b", means=numbers_of(4))
def four_priors(means: Array) -> Verdict:
    names = [f"{name} mean" for name in ("flat", "weak", "strong", "far-off")]
    ratio = Slip("mean as ratio", PRIORS.alpha / PRIORS.beta, "Your means are α/β. Divide α by α + β.")
    reason = "The last two priors are equally sure. Nothing in a prior's strength says whether it is right."
    return compare(means, PRIORS.mean, [ratio], reason=reason, reread="The mean is α/(α + β).", names=names)


@question("4c", given={"tosses": three_runs}, posterior=beta)
def far_off_posterior(tosses: list[Array], posterior: Beta) -> Verdict:
    heads = [int(run.sum()) for run in tosses]
    earlier = dict.fromkeys(BETA_BINOMIAL.update(FAR_OFF, heads[i], size) for i in (0, 1) for size in (SIZES[i], SIZES[2]))
    why = "That uses the heads of a shorter run. Take k and n from the run of 100."
    extra = [Slip("earlier k reused", value, why) for value in earlier]
    return updating.beta_update(FAR_OFF, posterior, SIZES[2], heads[2], extra)


@question("4c-weight", weight=number)
def far_off_weight(weight: float) -> Verdict:
    right = FAR_OFF.concentration / (FAR_OFF.concentration + SIZES[2])
    slips = [Slip("weights swapped", 1 - right, "That is the data's share. The prior has the rest.")]
    reason = "After a hundred tosses, a prior worth 264 still has most of the say."
    return compare_probability(weight, right, slips, reason=reason, reread="This is the w of exercise 3 (b).")


@question("4d", share=number)
def steady_runs(share: float) -> Verdict:
    # The exact chance, from the three binomial distributions of the error.
    errors, chances = [], []
    for n in SIZES:
        k = np.arange(n + 1)
        errors.append(np.abs(BETA_BINOMIAL.update(Beta(1, 1), k, n).mean - PI))
        chances.append(np.diff(special.bdtr(k, n, PI), prepend=0))
    larger, smaller = (chances[0] @ (errors[0][:, None] > errors[1]), (errors[1][:, None] > errors[2]) @ chances[2])
    exact, second_step = float(larger * smaller @ chances[1]), float(smaller @ chances[1])
    why = "That looks like one step alone. The error must fall from 10 to 30 and from 30 to 100."
    slips = [Slip("one step only", step, why) for step in (larger @ chances[1], second_step)]
    reason = f"The exact chance is {exact:.3f}. More data help on average, and not in every run."
    reread = "Use three separate runs, the flat prior's posterior mean, and absolute errors."
    return simulated_share(share, exact, slips, runs=10_000, reason=reason, reread=reread)
