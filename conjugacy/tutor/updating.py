"""Judges for the conjugate updates and their summaries, with the mistakes that each invites."""

from collections.abc import Sequence

from ..maths import validate
from ..maths.families import Beta, Family, Gamma
from ..maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, RatioPair, Update
from ..views.words import percent
from .comparing import Slip, compare, compare_probability
from .verdict import Verdict


def _moved(step: Update) -> str:
    return (
        f"From the prior {step.prior}, the mean moves from {step.prior.mean:.3g} to {step.posterior.mean:.3g}; "
        f"the data carry {percent(step.data_weight)} of the weight."
    )


def _misuses[F: (Beta, Gamma)](pair: RatioPair[F], prior: F, events: float, size: float) -> list[Slip]:
    """What goes wrong in the same way in either family."""
    left_out = "Your prior is missing: this is the data alone. Add them to the prior's two parameters."
    return [
        Slip("not updated", prior, "This is still your prior. Add the data to its parameters."),
        Slip(
            "updated twice",
            pair.update(prior, 2 * events, 2 * size),
            "The data have gone in twice. Start from the prior; does a cell add to the same variable on each run?",
        ),
        Slip("prior left out", pair.update(pair.family(0, 0), events, size), left_out),
        Slip(
            "prior left out",
            pair.likelihood(events, size),
            "This is the scaled likelihood. Start from your own prior's parameters.",
        ),
    ]


def beta_update(prior: Beta, posterior: Beta, n: int, k: int, extra: Sequence[Slip] = ()) -> Verdict:
    step, b = BETA_BINOMIAL.step(prior, k, n), prior.beta
    right = step.posterior
    slips = [
        Slip(
            "n for failures",
            (right.alpha, b + n),
            "β has grown by all the trials. It counts the failures only: take the successes out.",
        ),
        Slip(
            "successes and failures swapped",
            BETA_BINOMIAL.update(prior, n - k, n),
            "The successes went to β and the failures to α. α counts the outcome whose probability you are estimating.",
        ),
        Slip(
            "failures not added",
            (right.alpha, b),
            "β has not moved. Failures are evidence too, and β is where they go.",
        ),
        Slip(
            "exponents as parameters",
            (right.alpha - 1, right.beta - 1),
            "These are the exponents in the posterior's density. "
            "A Beta's parameters are each one more than its exponents.",
        ),
        Slip(
            "swapped",
            right.parameters[::-1],
            "The two parameters are in the wrong order. α, which counts successes, comes first.",
        ),
    ]
    reread = "α collects the successes and β the failures: count both again."
    return compare(posterior, right, [*extra, *slips, *_misuses(BETA_BINOMIAL, prior, k, n)], reason=_moved(step), reread=reread)


def beta_mean(prior: Beta, mean: float, n: int, k: int, extra: Sequence[Slip] = ()) -> Verdict:
    posterior = BETA_BINOMIAL.update(prior, k, n)
    slips = [
        Slip("k/n for the mean", k / n, "That is k/n, which ignores the prior. Take the mean of the posterior."),
        Slip(
            "mode for the mean",
            posterior.mode,
            "That is the mode, where the posterior peaks. The mean is its balance point, α/(α + β).",
        ),
        Slip("not updated", prior.mean, "That is the prior's mean. Update first."),
        Slip("mean as ratio", posterior.alpha / posterior.beta, "That is α/β, the odds. The mean divides α by α + β."),
        Slip("median for the mean", posterior.ppf(0.5), "That is the median. The mean is α/(α + β)."),
        *extra,
    ]
    reason = f"The mean of {posterior} lies between the prior's {prior.mean:.3g} and the data's k/n = {k / n:.3g}."
    return compare_probability(mean, posterior.mean, slips, reason=reason, reread="Update, then take α/(α + β).")


def gamma_update(prior: Gamma, posterior: Gamma, counts: Sequence[float | None]) -> Verdict:
    data = validate.counts(counts)
    (total, n), zeros = data.totals(), list(counts).count(0)
    step = GAMMA_POISSON.step(prior, total, n)
    right = step.posterior
    slips = [
        Slip(
            "NA counted",
            GAMMA_POISSON.update(prior, total, n + data.missing),
            "The NA was counted as an observation. Where nothing could be observed, there is no count, not even 0.",
        ),
        Slip(
            "zeros dropped",
            GAMMA_POISSON.update(prior, total, n - zeros),
            "The zeros were left out. A count of 0 is an observation: it adds nothing to the sum, but 1 to n.",
        ),
        Slip(
            "scale for rate",
            (right.shape, 1 / right.rate),
            "Rate and scale are mixed up. PreliZ takes the rate; SciPy and NumPy take the scale, 1/rate.",
        ),
        Slip(
            "sum and n swapped",
            GAMMA_POISSON.update(prior, n, total),
            "The sum and n have changed places. Events go to the shape, and observations to the rate.",
        ),
        Slip(
            "mean for sum",
            GAMMA_POISSON.update(prior, total / n, n),
            "The shape has grown by the mean count. Every event is evidence: add the sum.",
        ),
        Slip(
            "rate raised by 1",
            GAMMA_POISSON.update(prior, total, 1),
            "The rate has grown by 1, as for a single observation. It grows by 1 for each of them.",
        ),
        Slip("rate not updated", GAMMA_POISSON.update(prior, total, 0), "The rate has not moved. It counts the observations."),
        Slip(
            "shape and rate swapped",
            right.parameters[::-1],
            "The two parameters are in the wrong order. The shape comes first.",
        ),
    ]
    reread = "The shape collects the events, and the rate the observations: count both in the table again."
    return compare(posterior, right, [*slips, *_misuses(GAMMA_POISSON, prior, total, n)], reason=_moved(step), reread=reread)


def standard_deviation(distribution: Family, sd: float) -> Verdict:
    slips = [Slip("variance for sd", distribution.var, "Your sd is the variance. Take its square root.")]
    return compare(
        sd, distribution.sd, slips, reason="", reread="The sd is the square root of the variance.", names=["sd"]
    )


def count_tail(rate: Gamma, probability: float, count: int, extra: Sequence[Slip] = ()) -> Verdict:
    """P(next count ≥ count), when the rate has this distribution."""
    plugged = Gamma(count, 1).cdf(rate.mean)  # a Poisson's tail is a Gamma's cdf
    slips = [
        Slip(
            "rate's tail for the count's",
            1 - rate.cdf(count),
            f"That is the probability that the rate is {count} or more. A count scatters around its rate, and can be "
            "high when the rate is not. Use the predictive distribution.",
        ),
        Slip(
            "mean plugged in",
            plugged,
            "That is a Poisson at the mean rate, as if the rate were known. "
            "The predictive distribution averages over every rate that you find plausible.",
        ),
        Slip(
            "more than for at least",
            GAMMA_POISSON.at_least(rate, count + 1),
            f"That leaves out a count of exactly {count}. SciPy's sf(x) is the probability of more than x.",
        ),
    ]
    exactly = GAMMA_POISSON.at_least(rate, count) - GAMMA_POISSON.at_least(rate, count + 1)
    slips += [Slip("exactly for at least", exactly, f"That is exactly {count}. Larger counts belong too."), *extra]
    reason = (
        f"Under {rate}, a Poisson at the mean rate would say {plugged:.2%}; yours also allows for doubt about the rate."
    )
    reread = "Build the predictive distribution of the count, then take its upper tail."
    return compare_probability(probability, GAMMA_POISSON.at_least(rate, count), slips, reason=reason, reread=reread)


def shrunk[F: (Beta, Gamma)](
    pair: RatioPair[F],
    prior: F,
    events: validate.Array,
    sizes: validate.Array,
    estimates: validate.Array,
    reason: str,
    extra: Sequence[Slip] = (),
) -> Verdict:
    """One posterior mean a group, each from that group's data alone."""
    slips = [
        Slip(
            "not shrunk",
            events / sizes,
            "Nothing has been shrunk. Update the prior with a group's own data, and take the mean.",
        ),
        Slip(
            "pooled",
            0 * events + pair.update(prior, events.sum(), sizes.sum()).mean,
            "Every group got all the data. Each has its own posterior, from its own data alone.",
        ),
        Slip(
            "exposure ignored",
            pair.update(prior, events, 1).mean,
            "Each group was treated as one observation. Add its own exposure or trials.",
        ),
        Slip(
            "n for failures" if isinstance(prior, Beta) else "events added twice",
            pair.update(prior, events, sizes + events).mean,
            "The events have gone into the denominator on top of the group's size.",
        ),
        *extra,
    ]
    reread = "Each estimate is the mean of the prior updated with that group's data."
    return compare(estimates, pair.update(prior, events, sizes).mean, slips, reason=reason, reread=reread)
