"""Judges for the conjugate updates and their summaries, with the mistakes that each invites.

What follows a right update says only what was added: a summary of the posterior is often the
next question.
"""

from collections.abc import Sequence

import numpy as np

from ..maths import validate
from ..maths.families import Beta, Family, Gamma, Normal
from ..maths.pairs import BETA_BINOMIAL, GAMMA_EXPONENTIAL, GAMMA_POISSON, NormalNormal, RatioPair
from ..maths.validate import Array
from .comparing import Slip, compare, compare_probability
from .precision import Step, flat, rounding_slack
from .verdict import Verdict


def misuses[F: Family](pair: RatioPair[F], prior: F, events: float, size: float) -> list[Slip]:
    """What goes wrong in the same way wherever data are added to a prior's parameters."""
    posterior = pair.update(prior, events, size)
    added = np.round(flat(posterior) - flat(prior), 9)
    return [
        Slip("not updated", prior, "This is still your prior. Add the data to its parameters."),
        Slip(
            "updated twice",
            pair.update(posterior, events, size),
            "The data have gone in twice. Start from the prior.",
            tip="Does a cell add to the same variable on each run?",
        ),
        Slip(
            "prior left out",
            added,
            "Your prior is missing: this is the data alone. "
            "Add them to the prior's two parameters.",
        ),
        Slip(
            "prior left out",
            pair.likelihood(events, size),
            "This is the scaled likelihood. Start from your own prior's parameters.",
        ),
    ]


def beta_update(
    prior: Beta, posterior: Beta, n: int, k: int, extra: Sequence[Slip] = ()
) -> Verdict:
    """The posterior after k successes in n trials."""
    right = BETA_BINOMIAL.update(prior, k, n)
    slips = [
        *extra,
        Slip(
            "n for failures",
            Beta(right.alpha, prior.beta + n),
            "β has grown by all the trials. It counts the failures only: take the successes out.",
        ),
        Slip(
            "successes and failures swapped",
            BETA_BINOMIAL.update(prior, n - k, n),
            "The successes went to β and the failures to α. "
            "α counts the outcome whose probability you are estimating.",
        ),
        Slip(
            "failures not added",
            Beta(right.alpha, prior.beta),
            "β has not moved. Failures are evidence too, and β is where they go.",
        ),
        Slip(
            "exponents as parameters",
            Beta(right.alpha - 1, right.beta - 1),
            "These are the exponents in the posterior's density. "
            "A Beta's parameters are each one more than its exponents.",
        ),
        Slip(
            "swapped",
            Beta(right.beta, right.alpha),
            "The two parameters are in the wrong order. α, which counts successes, comes first.",
        ),
        *misuses(BETA_BINOMIAL, prior, k, n),
    ]
    reason = (
        f"Starting from {prior}, the successes add {k:.0f} to α, "
        f"and the failures add {n - k:.0f} to β."
    )
    reread = "α collects the successes and β the failures: count both again."
    return compare(posterior, right, slips, reason=reason, reread=reread, counts=True)


def beta_mean(prior: Beta, mean: float, n: int, k: int, extra: Sequence[Slip] = ()) -> Verdict:
    """The posterior mean after k successes in n trials."""
    posterior = BETA_BINOMIAL.update(prior, k, n)
    slips = [
        Slip(
            "k/n for the mean",
            k / n,
            "That is k/n, which ignores the prior. Take the mean of the posterior.",
        ),
        Slip(
            "mode for the mean",
            posterior.mode,
            "That is the mode, where the posterior peaks. "
            "The mean is its balance point, α/(α + β).",
        ),
        Slip("not updated", prior.mean, "That is the prior's mean. Update first."),
        Slip(
            "mean as ratio",
            posterior.alpha / posterior.beta,
            "That is α/β, the odds. The mean divides α by α + β.",
        ),
        Slip(
            "median for the mean", posterior.ppf(0.5), "That is the median. The mean is α/(α + β)."
        ),
        *extra,
    ]
    reason = (
        f"The mean of {posterior} lies between the prior's {prior.mean:.3g} "
        f"and the data's k/n = {k / n:.3g}."
    )
    if min(prior.parameters) == 0:  # an improper prior has no mean
        reason = f"That is the mean of {posterior}."
    reread = "Update, then take α/(α + β)."

    def by_hand(step: Step) -> float:
        return Beta(step(posterior.alpha), step(posterior.beta)).mean

    slack = rounding_slack(by_hand)
    return compare_probability(
        mean, posterior.mean, slips, reason=reason, reread=reread, slack=slack
    )


def gamma_misreadings(right: Gamma) -> list[Slip]:
    """How the right Gamma, wherever it comes from, is written down wrongly."""
    return [
        Slip(
            "scale for rate",
            Gamma(right.shape, 1 / right.rate),
            "Rate and scale are mixed up. The scale is 1/rate.",
            tip="PreliZ takes the rate; SciPy and NumPy take the scale.",
        ),
        Slip(
            "shape and rate swapped",
            Gamma(right.rate, right.shape),
            "The two parameters are in the wrong order. The shape comes first.",
        ),
    ]


def gamma_update(
    prior: Gamma, posterior: Gamma, counts: Sequence[float | None], extra: Sequence[Slip] = ()
) -> Verdict:
    """The posterior after these counts, of which None is one that could not be observed."""
    data = validate.counts(counts)
    total, n = data.totals()
    zeros = int(np.count_nonzero((data.events == 0) & (data.sizes > 0)))

    def after(events: float, observations: float) -> Gamma:
        return GAMMA_POISSON.update(prior, events, observations)

    slips = list(extra)
    if data.missing:
        why = (
            "The NA was counted as an observation. "
            "Where nothing could be observed, there is no count, not even 0."
        )
        slips.append(Slip("NA counted", after(total, n + data.missing), why))
    if zeros:
        why = (
            "The zeros were left out. A count of 0 is an observation: "
            "it adds nothing to the sum, but 1 to n."
        )
        slips.append(Slip("zeros dropped", after(total, n - zeros), why))
    slips += [
        Slip(
            "sum and n swapped",
            after(n, total),
            "The sum and n have changed places. "
            "Events go to the shape, and observations to the rate parameter.",
        ),
        Slip(
            "mean for sum",
            after(total / n, n),
            "The shape has grown by the mean count. Every event is evidence: add the sum.",
        ),
        Slip(
            "rate raised by 1",
            after(total, 1),
            "The rate parameter has grown by 1, as for a single observation. "
            "It grows by 1 for each of them.",
        ),
    ]
    return gamma_totals(prior, posterior, total, n, "observations", slips)


def gamma_totals(
    prior: Gamma,
    posterior: Gamma,
    events: float,
    size: float,
    units: str,
    extra: Sequence[Slip] = (),
) -> Verdict:
    """The posterior after so many events in an exposure, or a time waited, of `size` `units`."""
    right = GAMMA_POISSON.update(prior, events, size)
    unmoved = f"The rate parameter has not moved. It counts the {units}."
    slips = [
        *extra,
        Slip("rate not updated", Gamma(right.shape, prior.rate), unmoved),
        *gamma_misreadings(right),
        *misuses(GAMMA_POISSON, prior, events, size),
    ]
    reason = (
        f"Starting from {prior}, the events add {events:.0f} to the shape, "
        f"and the {units} add {size:g} to the rate parameter."
    )
    reread = f"The shape collects the events, and the rate parameter the {units}: count both again."
    return compare(posterior, right, slips, reason=reason, reread=reread, counts=True)


def wait_slips(prior: Gamma, times: Sequence[float], censored: float) -> list[Slip]:
    """What goes wrong with one wait that has not ended, beside these that have."""
    ended, time = len(times), sum(times)
    return [
        Slip(
            "censored wait as ended",
            GAMMA_EXPONENTIAL.update(prior, ended + 1, time + censored),
            "That treats the last wait as if it had ended when the watching stopped. "
            "Use the probability of a longer wait, not the density.",
        ),
        Slip(
            "censored wait left out",
            GAMMA_EXPONENTIAL.update(prior, ended, time),
            "That ignores the wait that has not ended. Time without an event is evidence too.",
        ),
    ]


def normal_update(
    prior: Normal, posterior: Normal, sigma: float, n: int, y_bar: float, extra: Sequence[Slip] = ()
) -> Verdict:
    """The posterior after n readings with mean y_bar, each with the known error sigma."""
    pair = NormalNormal(sigma)
    right = pair.update(prior, y_bar, n)
    with_sds = NormalNormal(sigma**0.5).update(Normal(prior.mean, prior.sd**0.5), y_bar, n)
    slips = [
        Slip(
            "variance for sd",
            Normal(right.mean, right.var),
            "Your sd is the variance. Take its square root.",
            tip="pz.Normal takes the sd.",
        ),
        Slip(
            "precision for sd",
            Normal(right.mean, 1 / right.var),
            "Your sd is the precision. The sd is one over its square root.",
        ),
        Slip(
            "n left out",
            pair.update(prior, y_bar, 1),
            "You treated the mean as one reading. Each reading brings its own precision.",
        ),
        Slip(
            "weights swapped",
            Normal(prior.mean + y_bar - right.mean, right.sd),
            "The weights are swapped. The more precise of the two should pull harder.",
        ),
        Slip(
            "sd for variance",
            with_sds,
            "A precision is one over the variance, not one over the sd.",
        ),
        Slip(
            "prior left out",
            pair.likelihood(y_bar, n),
            "This is the data alone. Add the prior's precision, and weigh in its mean.",
        ),
        Slip("not updated", prior, "This is still your prior."),
        *extra,
    ]

    def by_weights(step: Step) -> Normal:
        prior_precision = step(1 / prior.var)
        precision = step(prior_precision + step(n / sigma**2))
        weight = step(prior_precision / precision)
        mean = step(weight * prior.mean) + step((1 - weight) * step(y_bar))
        return Normal(mean, step(1 / precision) ** 0.5)

    def by_precisions(step: Step) -> Normal:
        prior_precision, data_precision = step(1 / prior.var), step(n / sigma**2)
        var = step(1 / step(prior_precision + data_precision))
        total = step(prior_precision * prior.mean) + step(data_precision * step(y_bar))
        return Normal(var * step(total), var**0.5)

    slack = np.maximum(rounding_slack(by_weights), rounding_slack(by_precisions))
    slack = np.minimum(slack, right.sd / 5)  # a mean that is many sds large needs more digits
    reason = (
        "The mean lies between the guess and the readings, "
        "and the sd is smaller than that of either alone."
    )
    reread = "Add the precisions, then weigh the two means by them."
    return compare(posterior, right, slips, reason=reason, reread=reread, slack=slack)


def standard_deviation(distribution: Family, sd: float, extra: Sequence[Slip] = ()) -> Verdict:
    why = "Your sd is the variance. Take its square root."
    slips = [Slip("variance for sd", distribution.var, why), *extra]
    reason = "Your sd is the square root of the variance."
    reread = "The sd is the square root of the variance."
    slack = rounding_slack(lambda step: step(distribution.var) ** 0.5)
    return compare(
        sd, distribution.sd, slips, reason=reason, reread=reread, names=["sd"], slack=slack
    )


def count_tail(rate: Gamma, probability: float, count: int, extra: Sequence[Slip] = ()) -> Verdict:
    """P(next count ≥ count), when the rate has this distribution."""
    at_least = GAMMA_POISSON.at_least(rate, count)
    more_than = GAMMA_POISSON.at_least(rate, count + 1)
    plugged = Gamma(count, 1).cdf(rate.mean)  # a Poisson's tail is a Gamma's cdf
    slips = [
        Slip(
            "rate's tail for the count's",
            rate.sf(count),
            f"That is the probability that the rate is {count} or more. A count scatters around "
            "its rate, and can be high when the rate is not. Use the predictive distribution.",
        ),
        Slip(
            "mean plugged in",
            plugged,
            "That is a Poisson at the mean rate, as if the rate were known. "
            "The predictive distribution averages over every rate that you find plausible.",
        ),
        Slip(
            "more than for at least",
            more_than,
            f"That leaves out a count of exactly {count}.",
            tip="SciPy's sf(x) is the probability of more than x.",
        ),
        Slip(
            "exactly for at least",
            at_least - more_than,
            f"That is exactly {count}. Larger counts belong too.",
        ),
        *extra,
    ]
    reason = (
        f"Under {rate}, a Poisson at the mean rate would say {plugged:.2%}; "
        "yours also allows for doubt about the rate."
    )
    reread = "Build the predictive distribution of the count, then take its upper tail."
    return compare_probability(probability, at_least, slips, reason=reason, reread=reread)


def shrunk[F: Family](
    pair: RatioPair[F],
    prior: F,
    events: Array,
    sizes: Array,
    estimates: Array,
    reason: str,
    extra: Sequence[Slip] = (),
) -> Verdict:
    """One posterior mean for each group, from that group's data alone."""

    def means(sizes: Array) -> Array:
        return pair.update_each(prior, events, sizes).mean

    pooled = pair.update(prior, events.sum(), sizes.sum()).mean
    slips = [
        Slip(
            "not shrunk",
            events / sizes,
            "Nothing has been shrunk. Update the prior with a group's own data, and take the mean.",
        ),
        Slip(
            "pooled",
            np.full(len(events), pooled),
            "Every group got all the data. Each has its own posterior, from its own data alone.",
        ),
        Slip(
            "exposure ignored",
            means(np.ones(len(events))),
            "Each group was treated as one observation. Add its own exposure or trials.",
        ),
        Slip(
            "n for failures" if pair is BETA_BINOMIAL else "events added twice",
            means(sizes + events),
            "The events have gone into the denominator on top of the group's size.",
        ),
        *extra,
    ]
    reread = "Each estimate is the mean of the prior updated with that group's data."
    return compare(estimates, means(sizes), slips, reason=reason, reread=reread)
