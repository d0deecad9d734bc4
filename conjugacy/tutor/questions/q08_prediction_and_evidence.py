import numpy as np
from scipy import special

from ...maths.families import Beta, Normal
from ...maths.pairs import BETA_BINOMIAL
from ...maths.validate import Array
from .. import updating
from ..answers import beta, number, numbers_of
from ..comparing import Slip, all_of, compare, compare_probability
from ..precision import Step, rounding_slack
from ..registry import choice, question
from ..verdict import Verdict

TESTED, FAULTY, LIMIT, DELIVERY, SPARES = 30, 1, 0.1, 200, 20
ENDS = ["lower end", "upper end"]


@question("8a", given={"prior": beta}, posterior=beta)
def update(prior: Beta, posterior: Beta) -> Verdict:
    return updating.beta_update(prior, posterior, TESTED, FAULTY)


@question("8b", given={"posterior": beta}, equal_tailed=numbers_of(2), highest_density=numbers_of(2))
def intervals(posterior: Beta, equal_tailed: Array, highest_density: Array) -> Verdict:
    central, densest = posterior.interval(), posterior.hdi()[0]
    # The summary table shows four decimals, which is less than three digits of a small lower end.
    equal_tailed = np.where(np.abs(equal_tailed - central) < 6e-5, central, equal_tailed)
    highest_density = np.where(np.abs(highest_density - densest) < 6e-5, densest, highest_density)
    for_central = [
        Slip(
            "intervals swapped",
            densest,
            "Your equal-tailed interval is the highest-density one. Its ends are two quantiles.",
        ),
        Slip(
            "5% in each tail",
            posterior.interval(0.9),
            "That leaves 5% in each tail, and so holds 90%. Share the 5% between the tails.",
        ),
        Slip("default mass", posterior.interval(0.89), "That holds 89%, PreliZ's default. Ask for 95%."),
        Slip(
            "normal approximation",
            Normal(posterior.mean, posterior.sd).interval(),
            "Mean ± 1.96 sd suits a symmetric bell. Take this posterior's own quantiles.",
        ),
    ]
    for_densest = [
        Slip(
            "intervals swapped",
            central,
            "Your highest-density interval is the equal-tailed one. In a skewed density they differ.",
        ),
        Slip(
            "default mass",
            posterior.hdi(0.89)[0],
            "Your highest-density interval holds 89%, PreliZ's default. Ask for 95%.",
        ),
    ]
    reason = f"Both hold 95%; their lengths are {np.ptp(central):.3f} and {np.ptp(densest):.3f}."
    return all_of(
        compare(
            equal_tailed,
            central,
            for_central,
            reason="",
            names=ENDS,
            reread="The equal-tailed interval leaves 2.5% on each side. "
            "PreliZ's eti() rounds to two decimals, which is too few.",
        ),
        compare(
            highest_density,
            densest,
            for_densest,
            reason=reason,
            names=ENDS,
            reread="This concerns your highest-density interval. Read it from summarize_beta_binomial.",
        ),
    )


@question("8c", given={"posterior": beta}, probability=number)
def hypothesis(posterior: Beta, probability: float) -> Verdict:
    slips = [
        Slip(
            "density for probability",
            posterior.pdf(LIMIT),
            "That is the density's height. A probability is an area: use the cdf.",
        )
    ]
    reason = "That is the posterior's area to the left of the contract's limit."
    return compare_probability(
        probability, posterior.cdf(LIMIT), slips, reason=reason, reread="You need the area below 0.1."
    )


@question("8c-factor", given={"prior": beta}, factor=number)
def bayes_factor(prior: Beta, factor: float) -> Verdict:
    before, after = prior.cdf(LIMIT), BETA_BINOMIAL.update(prior, FAULTY, TESTED).cdf(LIMIT)
    prior_odds, posterior_odds = before / (1 - before), after / (1 - after)
    right = posterior_odds / prior_odds
    slips = [
        Slip(
            "posterior odds for the factor",
            posterior_odds,
            "Those are the posterior odds, which include what was believed before. Divide that out.",
        ),
        Slip(
            "probabilities for odds",
            after / before,
            "That is a ratio of probabilities. Turn each into odds, p/(1 − p), first.",
        ),
        Slip("upside down", 1 / right, "That is the factor against the hypothesis. Put the posterior odds on top."),
    ]
    reason = f"The test took the odds from {prior_odds:.3g} to {posterior_odds:.3g}."
    reread = "The Bayes factor is the posterior odds over the prior odds."

    def by_hand(step: Step) -> float:
        p, q = step(before), step(after)
        return step(q / (1 - q)) / step(p / (1 - p))

    slack = rounding_slack(by_hand)
    return compare(factor, right, slips, reason=reason, reread=reread, slack=slack)


def _more_faulty_than(count: int, share: Beta) -> float:
    k = np.arange(count + 1, DELIVERY + 1)
    ratios = special.betaln(*BETA_BINOMIAL.update(share, k, DELIVERY).parameters) - special.betaln(*share.parameters)
    return float(special.binom(DELIVERY, k) @ np.exp(ratios))


@question("8d", given={"posterior": beta}, probability=number)
def running_short(posterior: Beta, probability: float) -> Verdict:
    plugged = special.bdtrc(SPARES, DELIVERY, posterior.mean)
    slips = [
        Slip(
            "mean plugged in",
            plugged,
            "That is a binomial at the posterior mean, as if the share were known. Use the predictive distribution.",
        ),
        Slip(
            "at least for more than",
            _more_faulty_than(SPARES - 1, posterior),
            "That includes exactly 20 faulty lamps, which the spares still cover.",
        ),
        Slip(
            "share's tail for the count's",
            1 - posterior.cdf(SPARES / DELIVERY),
            "That is the probability that the share exceeds 10%. The count in one delivery scatters around the share.",
        ),
        Slip(
            "updated twice",
            _more_faulty_than(SPARES, BETA_BINOMIAL.update(posterior, FAULTY, TESTED)),
            "The test has gone in twice. Pass the prior with the data, or the posterior with none.",
        ),
    ]
    reason = f"Plugging in the mean would promise {plugged:.2%}, by forgetting how little thirty lamps have shown."
    reread = "Take the upper tail of the predictive distribution for 200 lamps."
    return compare_probability(probability, _more_faulty_than(SPARES, posterior), slips, reason=reason, reread=reread)


choice(
    "8e",
    a=("prediction becomes certain", "Even with the share known exactly, each lamp is still faulty or not by chance."),
    b=(
        None,
        "Testing removes doubt about the share. "
        "The binomial scatter of the delivery itself remains, and is all that plugging in allows for.",
    ),
    c=(
        "data do not help",
        "The predictive variance has two parts, and one of them is the posterior's own variance, scaled up.",
    ),
)
