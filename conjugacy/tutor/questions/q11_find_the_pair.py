from dataclasses import astuple
import math

import numpy as np
from scipy import special

from ...maths import grid
from ...maths.families import Beta, Gamma, Normal
from ...maths.grid_functions import UserFunction
from ...maths.pairs import BETA_GEOMETRIC, GAMMA_EXPONENTIAL, PARETO_UNIFORM
from ...maths.pareto import Pareto
from ...maths.validate import Array
from .. import curves, kernels, predicting, updating
from ..answers import Unreadable, beta, function_at, gamma, number, numbers_of
from ..comparing import Slip, compare
from ..registry import choice, question
from ..stories import Facts
from ..verdict import Verdict

# Where the formulas are tried.
RATES = np.array([0.1, 0.04, 0.07, 0.15, 0.3])
Y, S, R = np.array([[0.5, 3, 12, 7], [2, 4.5, 9, 1.5], [3, 10, 25, 1.2]])


class Station(Facts):
    prior_shape: float
    prior_rate: float
    waits: list[float]
    still_waiting: float
    visit: float
    trap_alpha: float
    trap_beta: float
    nights: list[int]
    collar_shape: float
    collar_minimum: float
    delays: list[float]
    log_mean: float
    log_sd: float

    @property
    def prior(self) -> Gamma:
        return Gamma(self.prior_shape, self.prior_rate)

    @property
    def time_in_all(self) -> float:
        return sum(self.waits) + self.still_waiting

    @property
    def before_last_camera(self) -> Gamma:
        return GAMMA_EXPONENTIAL.update(self.prior, len(self.waits), sum(self.waits))

    @property
    def posterior(self) -> Gamma:
        return GAMMA_EXPONENTIAL.update(self.prior, len(self.waits), self.time_in_all)


def pareto(answer: object) -> Pareto:
    """Read pz.Pareto(a, b), SciPy's Pareto, or the pair (a, b)."""
    if isinstance(answer, tuple | list):
        shape, minimum = numbers_of(2)(answer)
        if min(shape, minimum) <= 0:
            raise Unreadable("invalid parameter", "must have two positive parameters.")
        return Pareto(shape, minimum)
    try:
        curve = curves.read("answer", answer)
    except (TypeError, ValueError):
        raise Unreadable("wrong type", "should be pz.Pareto(a, b), with a, b > 0.") from None
    if isinstance(curve.ours, Pareto):
        return curve.ours
    if curve.name.startswith("pareto("):
        values = dict(zip(curve.parameter_names, curve.parameters, strict=True))
        if values.get("loc"):
            cause = "is shifted sideways by SciPy's loc. Write stats.pareto(a, scale=b)."
            raise Unreadable("shifted", cause)
        return Pareto(values["shape"], values.get("scale", 1))
    raise Unreadable("wrong family", "is not a Pareto. Which family has the kernel that you found?")


@question("11a-kernel", power=number, coefficient=number)
def kernel(story: Station, power: float, coefficient: float) -> Verdict:
    n, total = len(story.waits), sum(story.waits)
    slips = [
        Slip(
            "Poisson's rule",
            (total, n),
            "That is the kernel for Poisson counts. Here each wait is in the exponent of e.",
        ),
        Slip(
            "mean for sum",
            (n, total / n),
            "The exponents add up when you multiply, so you need the sum and not the mean.",
        ),
        Slip(
            "factors of λ lost",
            (1, total),
            "Every wait brings its own factor of λ, and none of them is a constant.",
        ),
        Slip("sign", (n, -total), "The minus sign is already in the formula."),
        Slip(
            "prior included",
            (story.prior_shape + n - 1, story.prior_rate + total),
            "That includes the prior. This step asks for the likelihood alone.",
        ),
    ]
    return compare(
        (power, coefficient),
        (n, total),
        slips,
        names=["power", "coefficient"],
        reason="The data enter only through their number and their sum.",
        reread="Write one factor for each wait, and collect the powers of λ and of e.",
        counts=True,
    )


@question("11a-update", posterior=gamma)
def update(story: Station, posterior: Gamma) -> Verdict:
    n, total, right = len(story.waits), sum(story.waits), story.before_last_camera
    slips = [
        Slip(
            "Poisson's rule",
            GAMMA_EXPONENTIAL.update(story.prior, total, n),
            "That is the rule for Poisson counts. Look at which number is the power of λ here.",
        ),
        Slip(
            "exponent as shape",
            Gamma(right.shape - 1, right.rate),
            "Your shape is the power of λ. A Gamma's shape is one more than that power.",
        ),
        Slip(
            "scale for rate",
            Gamma(right.shape, 1 / right.rate),
            "Your second parameter is the scale, 1/rate. pz.Gamma takes the rate.",
        ),
        *updating.misuses(GAMMA_EXPONENTIAL, story.prior, n, total),
    ]
    reason = "The number of waits goes to the shape, and their sum goes to the rate parameter."
    reread = "Multiply the prior's kernel by the likelihood, and compare with a Gamma's kernel."
    return compare(posterior, right, slips, reason=reason, reread=reread, counts=True)


@question("11b-censored", posterior=gamma)
def censored(story: Station, posterior: Gamma) -> Verdict:
    unended = story.still_waiting
    slips = [
        *updating.wait_slips(story.prior, story.waits, unended),
        Slip(
            "ended waits left out",
            GAMMA_EXPONENTIAL.update(story.prior, 0, unended),
            "That uses the last camera alone. Start from your posterior of part (a).",
        ),
    ]
    reason = "A wait that has not ended adds its time to the rate parameter, and no event."
    reread = "Multiply your last posterior's kernel by P(wait > c). Which exponent changes?"
    return compare(posterior, story.posterior, slips, reason=reason, reread=reread, counts=True)


@question("11c-formula", density=function_at(y=Y, s=S, r=R))
def predictive_density(density: Array) -> Verdict:
    right = S * R**S / (R + Y) ** (S + 1)
    slips = [
        Slip(
            "mean plugged in",
            S / R * np.exp(-S / R * Y),
            "That is the exponential density at the mean of λ. Average over all values of λ.",
        ),
        Slip(
            "factor of λ lost",
            (R / (R + Y)) ** S,
            "The density of a wait has a factor λ before the exponential. It raises the shape.",
        ),
        Slip("ratio upside down", 1 / right, "The new area belongs in the numerator."),
        Slip(
            "prior's constant lost",
            special.gamma(S + 1) / (R + Y) ** (S + 1),
            "That is the new area alone. Divide it by the area under the old kernel.",
        ),
        Slip("Γ ratio lost", right / S, "Γ(s + 1)/Γ(s) is not 1. Use Γ(z + 1) = z Γ(z)."),
    ]
    reason = "It is a ratio of two areas, so it needed no new integral."
    reread = "Find the shape and rate parameter of the kernel inside the integral, and its area."
    return compare(density, right, slips, reason=reason, reread=reread, exact=True)


@question("11c-longer", probability=number)
def longer(story: Station, probability: float) -> Verdict:
    posterior, visit = story.posterior, story.visit
    right = predicting.chance_of_nothing(posterior, visit)
    slips = [
        Slip(
            "density for probability",
            right * posterior.shape / (posterior.rate + visit),
            "That is the density at this wait. You need the probability of any longer wait.",
        ),
        Slip(
            "censored wait left out",
            predicting.chance_of_nothing(story.before_last_camera, visit),
            "That uses the posterior of (a). The one of (b) includes the last camera.",
        ),
    ]
    return predicting.nothing_in(story.prior, posterior, visit, probability, slips)


@question("11d-geometric", posterior=beta)
def geometric(story: Station, posterior: Beta) -> Verdict:
    prior = Beta(story.trap_alpha, story.trap_beta)
    runs, trials = len(story.nights), sum(story.nights)
    right = BETA_GEOMETRIC.update(prior, runs, trials)
    slips = [
        Slip(
            "successes among the failures",
            Beta(right.alpha, prior.beta + trials),
            "β has grown by all the nights. The last night of each run was no failure.",
        ),
        Slip(
            "successes and failures swapped",
            BETA_GEOMETRIC.update(prior, trials - runs, trials),
            "The failures went to α. Which exponent belongs to π, and which to 1 − π?",
        ),
        Slip(
            "one run",
            BETA_GEOMETRIC.update(prior, 1, trials),
            "That counts a single success. Every run ends with one.",
        ),
        Slip(
            "exponents as parameters",
            Beta(right.alpha - 1, right.beta - 1),
            "These are the exponents. A Beta's parameters are each one more.",
        ),
        *updating.misuses(BETA_GEOMETRIC, prior, runs, trials),
    ]
    reason = "Each run adds one success to α, and its other nights to β."
    reread = "Multiply one factor for each run, and collect the powers of π and of 1 − π."
    return compare(posterior, right, slips, reason=reason, reread=reread, counts=True)


choice(
    "11d-stopping",
    a=(
        "the plan changes the width",
        "The width comes from the exponents of π and 1 − π. Compare them under the two plans.",
    ),
    b=(
        None,
        "The two likelihoods differ only by a constant, so the rule for stopping does not "
        "matter. This is called the likelihood principle.",
    ),
    c=(
        "the order of the nights matters",
        "Write down the probability of one order of the nights. Does it depend on that order?",
    ),
    d=(
        "constant kept",
        "Every posterior has the area 1. What becomes of a factor that does not contain π?",
    ),
)


choice(
    "11e-likelihood",
    a=("support ignored", "Try a θ that is shorter than one of her delays. Could that happen?"),
    b=("smallest for largest", "Every delay must lie below θ, and not only the shortest one."),
    c=(None, "One delay above θ makes its factor 0, and so the whole product."),
    d=("support reversed", "A delay cannot be longer than θ, so small values of θ are ruled out."),
)


@question("11e-pareto", posterior=pareto)
def limit(story: Station, posterior: Pareto) -> Verdict:
    prior = Pareto(story.collar_shape, story.collar_minimum)
    right = PARETO_UNIFORM.update(prior, len(story.delays), max(story.delays))
    slips = [
        *(Slip(*wrong) for wrong in kernels.wrong_limits(prior, story.delays)),
        Slip("swapped", astuple(right)[::-1], "pz.Pareto takes the shape a first, and then b."),
    ]
    return compare(
        posterior,
        right,
        slips,
        names=["shape a", "minimum b"],
        reason="The shape grows by the number of delays, and b is raised to the longest if needed.",
        reread="Collect the powers of θ, and then find where the product is not 0.",
        counts=True,
    )


def up_to_a_constant(answer: object) -> Array:
    """A likelihood's values at RATES, each divided by the first."""
    values = function_at(lam=RATES)(answer)
    if np.any(values < 0):
        raise Unreadable("negative", "is negative. Did you take its logarithm?")
    if not values[0]:
        raise Unreadable("zero", f"is 0 at λ = {RATES[0]}, which is a possible rate.")
    return values / values[0]


@question("11f-likelihood", likelihood=up_to_a_constant)
def likelihood_function(story: Station, likelihood: Array) -> Verdict:
    def relative(ended: float, time: float) -> Array:
        return up_to_a_constant(lambda lam: lam**ended * math.exp(-time * lam))

    n, time = len(story.waits), story.time_in_all
    slips = [
        Slip(
            "censored wait left out",
            relative(n, sum(story.waits)),
            "That leaves out the camera that is still waiting.",
        ),
        Slip(
            "censored wait as ended",
            relative(n + 1, time),
            "The camera that is still waiting brings no factor of λ.",
        ),
        Slip(
            "prior included",
            relative(story.posterior.shape - 1, story.posterior.rate),
            "That includes Mara's prior. The likelihood describes the data alone.",
        ),
    ]
    reason = "That is the likelihood, up to a constant. It is the same for every prior."
    reread = "Take the kernel of (a), and multiply it by the last camera's factor from (b)."
    return compare(likelihood, relative(n, time), slips, reason=reason, reread=reread, exact=True)


@question("11f-grid", mean=number)
def grid_mean(story: Station, mean: float) -> Verdict:
    n, time = len(story.waits), story.time_in_all
    of_log = Normal(story.log_mean, story.log_sd)
    prior = grid.Kernel(lambda lam: of_log.logpdf(np.log(lam)) - np.log(lam), Gamma.support)
    likelihood = UserFunction("likelihood", lambda lam: lam**n * np.exp(-time * lam))
    posterior = grid.normalise("posterior", prior, likelihood).distribution
    slips = [
        Slip(
            "not updated",
            math.exp(of_log.mean + of_log.var / 2),
            "That is the mean of Jon's prior. Read the posterior's column.",
        ),
        Slip("other prior", story.posterior.mean, "That is Mara's mean. Start from Jon's prior."),
        Slip("median for the mean", posterior.ppf(0.5), "That is the median. Take the mean."),
        Slip("mode for the mean", posterior.mode, "That is the mode. Take the mean."),
    ]
    reason = "The grid needs only the prior and the likelihood, and no name for their product."
    reread = "Pass Jon's prior and your function to update_on_grid, and take .posterior.mean."
    return compare(mean, posterior.mean, slips, reason=reason, reread=reread)


choice(
    "11f-meaning",
    a=("conjugate means right", "A prior should say what one believes. Any family may do that."),
    b=("no posterior", "You have just drawn it. A proper prior gives a posterior for such data."),
    c=("likelihood changes", "The likelihood describes the data, and is the same for everyone."),
    d=(None, "Conjugacy saves work. It does not make a prior more correct."),
)
