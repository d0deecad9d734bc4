import numpy as np

from ...maths.families import Beta, Gamma
from ...maths.mixture import FLAT, BetaMixture
from ...maths.pairs import BETA_BINOMIAL, BETA_MIXTURE, GAMMA_POISSON
from ...maths.validate import Array
from .. import kernels, mixtures
from ..answers import beta, function_at, gamma, number, numbers_of
from ..comparing import Slip, compare, compare_probability
from ..evidence import marginal
from ..registry import choice, question
from ..stories import Facts
from ..verdict import Verdict

JEFFREYS = Beta(0.5, 0.5)
PROPORTIONS = np.array([0.07, 0.2, 0.45, 0.6, 0.9])  # where a formula is tried
RATES = np.array([0.3, 0.8, 1.7, 4, 12])


class Coin(Facts):
    flips: int
    fair_parameter: float
    fair_weight: float
    small_chance: float
    jams: list[int]
    all_flips: int
    all_heads: int

    @property
    def fair(self) -> Beta:
        return Beta(self.fair_parameter, self.fair_parameter)

    @property
    def mixture(self) -> BetaMixture:
        return BetaMixture((self.fair_weight, 1 - self.fair_weight), (self.fair, FLAT))


@question("15a-before", probability=number)
def prior_check(story: Coin, probability: float) -> Verdict:
    reread = "Before the first flip, n and k are both 0. The flips to be predicted go to trials=."
    return mixtures.predictive_probability(story.fair, probability, story.flips, 0, reread=reread)


@question("15a-again", probability=number)
def posterior_check(story: Coin, probability: float) -> Verdict:
    n = story.flips
    posterior = BETA_BINOMIAL.update(story.fair, 0, n)
    not_updated = Slip(
        "not updated",
        marginal(story.fair, n, 0),
        "That is the prior's prediction again. Update with the first flips before you predict.",
    )
    all_heads = Slip(
        "successes and failures swapped",
        marginal(BETA_BINOMIAL.update(story.fair, n, n), n, 0),
        "That follows if the first flips were all heads. k counts the heads, not the tails.",
    )
    slips = [not_updated, all_heads]
    reread = "The first flips are the data, n and k. The further flips go to trials=."
    return mixtures.predictive_probability(posterior, probability, n, 0, slips, reread=reread)


@question("15b-evidence", probability=number)
def flat_evidence(story: Coin, probability: float) -> Verdict:
    off_by_one = Slip(
        "power not raised",
        1 / story.flips,
        "Integrating a power raises its exponent by 1. Divide by that new exponent.",
    )
    weighted = Slip(
        "weight included",
        (1 - story.fair_weight) / (story.flips + 1),
        "That includes the component's weight. The evidence belongs to the component alone.",
    )
    slips = [off_by_one, weighted]
    reread = "Write the probability of all these tails at a known π, and integrate it from 0 to 1."
    return mixtures.predictive_probability(FLAT, probability, story.flips, 0, slips, reread=reread)


@question("15b-weights", weights=numbers_of(2))
def posterior_weights(story: Coin, weights: Array) -> Verdict:
    evidences = [story.fair.mean**story.flips, marginal(FLAT, story.flips, 0)]
    products = np.multiply(story.mixture.weights, evidences)
    exactly_fair = Slip(
        "mean plugged in",
        products / products.sum(),
        "That takes π as exactly one half for the fair coin. Use its evidence from part (a).",
    )
    return mixtures.mixture_weights(story.mixture, weights, story.flips, 0, [exactly_fair])


@question("15b-mean", mean=number)
def posterior_mean(story: Coin, mean: float) -> Verdict:
    return mixtures.mixture_mean(story.mixture, mean, story.flips, 0)


@question("15c-square", probability=number)
def small_square(story: Coin, probability: float) -> Verdict:
    limit = story.small_chance
    slips = [
        Slip(
            "flat on both scales",
            limit,
            "That would be right if ψ were flat. It is π that is flat: which values of π make "
            "ψ this small?",
        ),
        Slip("wrong direction", limit**2, "To go from ψ back to π, undo the square."),
    ]
    reason = "A flat prior for π gives much more weight to small ψ than a flat prior for ψ would."
    reread = "Turn the statement about ψ into one about π."
    return compare_probability(probability, limit**0.5, slips, reason=reason, reread=reread)


@question("15c-density", density=function_at(x=PROPORTIONS))
def density_of_square(density: Array) -> Verdict:
    x = PROPORTIONS
    slips = [
        Slip(
            "flat on both scales",
            np.ones(len(x)),
            "A density changes with the scale. Write down the cdf of ψ, and differentiate it.",
        ),
        Slip("cdf for density", np.sqrt(x), "That is the cdf. The density is its derivative."),
        Slip(
            "derivative upside down",
            2 * np.sqrt(x),
            "That is dψ/dπ. You need the derivative of π with respect to ψ.",
        ),
        Slip(
            "constant left out",
            1 / np.sqrt(x),
            "That is the right kernel, but its area is not 1. Keep the constant factor.",
        ),
    ]
    reason = "This density rises without bound near 0, so it is far from flat."
    reread = "Write P(ψ ≤ x) for any x, and differentiate it."
    right = 1 / (2 * np.sqrt(x))
    return compare(density, right, slips, reason=reason, reread=reread, exact=True)


def _information(answer: Array, right: Array, extra: list[Slip]) -> Verdict:
    why = "That is the variance of one observation. Differentiate the log likelihood twice."
    slips = [Slip("variance for information", 1 / right, why), *extra]
    reason = "Here the parameter is the observation's mean, and I is one over its variance."
    return kernels.information(answer, right, slips, reason=reason, exact=True)


@question("15d-information", information=function_at(pi=PROPORTIONS))
def information_of_a_flip(story: Coin, information: Array) -> Verdict:
    pi = PROPORTIONS
    right = 1 / (pi * (1 - pi))
    slips = [
        Slip("all the flips", story.flips * right, "That is for all the flips. Give it for one."),
        Slip(
            "fair coin assumed",
            0.5 / pi**2 + 0.5 / (1 - pi) ** 2,
            "That takes E[y] as one half. Take the mean of y for a coin with the given π.",
        ),
        Slip(
            "inner derivative",
            1 / pi - 1 / (1 - pi),
            "Check the signs: each derivative of 1 − π brings a factor of −1.",
        ),
    ]
    return _information(information, right, slips)


@question("15d-prior", prior=beta)
def jeffreys_for_a_coin(prior: Beta) -> Verdict:
    slips = [
        Slip("flat for Jeffreys", FLAT, "That is the flat prior. Take the root of your I(π)."),
        Slip(
            "sign of the exponent",
            Beta(1.5, 1.5),
            "π and 1 − π are in the denominator of I(π), so their exponents are negative.",
        ),
    ]
    reason = "Each parameter is one more than its exponent. This prior is worth one flip."
    reread = "Write the root of I(π) as a power of π times a power of 1 − π."
    return compare(prior, JEFFREYS, slips, reason=reason, reread=reread)


@question("15e-information", information=function_at(rate=RATES))
def information_of_a_count(story: Coin, information: Array) -> Verdict:
    mean_left_out = Slip(
        "mean left out", 1 / RATES**2, "Replace y by its mean, which for a Poisson is the rate."
    )
    why = "That is for all the days. Give it for one."
    all_days = Slip("all the days", len(story.jams) / RATES, why)
    return _information(information, 1 / RATES, [mean_left_out, all_days])


@question("15e-posterior", posterior=gamma)
def jeffreys_for_a_rate(story: Coin, posterior: Gamma) -> Verdict:
    def after(shape: float, rate: float) -> Gamma:
        return GAMMA_POISSON.update(Gamma(shape, rate), sum(story.jams), len(story.jams))

    slips = [
        Slip(
            "exponents as parameters",
            after(-0.5, 0),
            "That is the exponent of λ. A Gamma's shape is one more than its exponent.",
        ),
        Slip("flat for Jeffreys", after(1, 0), "That follows from a flat prior for λ."),
        Slip("root left out", after(0, 0), "That follows from I(λ) itself. Take its root first."),
        Slip("sign of the exponent", after(1.5, 0), "The prior's exponent is negative."),
    ]
    why = "The prior has no factor exp(−rλ), so it adds nothing to the rate parameter."
    slips += [Slip("rate for the prior", after(0.5, rate), why) for rate in (0.5, 1)]
    reason = "The prior is improper, but this posterior is a proper Gamma."
    reread = "Multiply the prior's kernel by the likelihood's, and read off a Gamma."
    return compare(posterior, after(0.5, 0), slips, reason=reason, reread=reread, counts=True)


choice(
    "15e-haldane",
    a=(None, "With no heads, the kernel keeps its factor 1/π, whose area near 0 is infinite."),
    b=(
        "parameter of zero",
        "A Beta needs two positive parameters. Try to integrate this kernel near π = 0.",
    ),
    c=("improper as flat", "The flat prior is Beta(1, 1). This prior is another one."),
    d=(
        "improper is never allowed",
        "An improper prior often has a proper posterior, as it had for the counts. "
        "Look at this posterior's own kernel.",
    ),
)

choice(
    "15e-factor",
    a=(
        "constant cancels",
        "The constant cancels in the posterior, where it is in the numerator and the denominator. "
        "In a Bayes factor it appears only once.",
    ),
    b=(None, "The evidence is proportional to c, and no value of c is more right than another."),
    c=("vague as neutral", "Write down the evidence, with c in it. What happens if you double c?"),
    d=(
        "data remove the constant",
        "However many the data, doubling c doubles the evidence of this model.",
    ),
)


def _four_means(story: Coin, k: int, n: int) -> list[float]:
    singles = [BETA_BINOMIAL.update(prior, k, n) for prior in (FLAT, JEFFREYS, story.fair)]
    return [belief.mean for belief in (*singles, BETA_MIXTURE.update(story.mixture, k, n))]


def _sensitivity(story: Coin, means: Array, k: int, n: int, extra: list[Slip]) -> Verdict:
    right = _four_means(story, k, n)
    flat, _, fair, _ = right
    kept_weights = story.fair_weight * fair + (1 - story.fair_weight) * flat
    slips = [
        *extra,
        Slip(
            "weights not updated",
            [*right[:3], kept_weights],
            "Your mixture has kept its prior weights. These data move them too.",
        ),
        Slip(
            "successes and failures swapped",
            _four_means(story, n - k, n),
            "π is the probability of heads.",
        ),
    ]
    names = [f"mean from the {name} prior" for name in ("flat", "Jeffreys", "fair-coin", "mixture")]
    reason = "Now compare: which of the priors agree?"
    reread = "Update each prior with these flips, and take the mean."
    slack = [0, 0, 0, mixtures.slack_of_mean(story.mixture, n, k)]
    return compare(means, right, slips, reason=reason, reread=reread, names=names, slack=slack)


@question("15f-early", means=numbers_of(4))
def early_sensitivity(story: Coin, means: Array) -> Verdict:
    *singles, _ = _four_means(story, 0, story.flips)
    weights = BETA_MIXTURE.update(story.mixture, 0, story.flips).weights
    twice = BETA_MIXTURE.update(BetaMixture(weights, story.mixture.components), 0, story.flips)
    why = "Your mixture started from its posterior weights, so the flips have gone in twice."
    slips = [Slip("weights updated twice", [*singles, twice.mean], why)]
    return _sensitivity(story, means, 0, story.flips, slips)


@question("15f-table", means=numbers_of(4))
def late_sensitivity(story: Coin, means: Array) -> Verdict:
    k, n = story.all_heads, story.all_flips
    slips = [
        Slip(
            "first flips counted twice",
            _four_means(story, k, n + story.flips),
            "The first flips are among these already. Start from the priors.",
        ),
        Slip(
            "first flips only",
            _four_means(story, 0, story.flips),
            "Use all the flips, not only the first.",
        ),
    ]
    return _sensitivity(story, means, k, n, slips)
