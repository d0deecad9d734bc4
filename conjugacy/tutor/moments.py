"""Judges for the way between a distribution's parameters and its mean, mode and variance."""

from collections.abc import Sequence

from ..maths.families import Beta, Gamma
from .comparing import Slip, compare
from .precision import Step, rounding_slack
from .updating import gamma_misreadings
from .verdict import Verdict

MIRRORED = (
    "α and β look swapped: this is the mirror image of the story. "
    "α pulls towards 1, and β towards 0."
)


def _spread_slips(family: type[Beta] | type[Gamma], mean: float, var: float) -> list[Slip]:
    return [
        Slip(
            "variance for sd",
            family.from_moments(mean, var**2),
            "The variance was used as an sd, and so it was squared once too often.",
            tip="PreliZ's sigma is the square root of the variance.",
        ),
        Slip(
            "sd for variance",
            family.from_moments(mean, var**0.5),
            "The sd went into a formula that wants the variance.",
        ),
    ]


def beta_slips(mean: float, var: float) -> list[Slip]:
    right = Beta.from_moments(mean, var)
    return [
        Slip(
            "−1 dropped",
            Beta.from_mean(mean, right.concentration + 1),
            "α + β is a little too large. The variance has α + β + 1 in its denominator: "
            "solve for α + β again.",
        ),
        *_spread_slips(Beta, mean, var),
        Slip(
            "+1 for −1",
            Beta.from_mean(mean, right.concentration + 2),
            "Check a sign: what happens to the 1 in α + β + 1 when it changes sides?",
        ),
        Slip("swapped", Beta(right.beta, right.alpha), MIRRORED),
    ]


def gamma_slips(mean: float, var: float) -> list[Slip]:
    return [*_spread_slips(Gamma, mean, var), *gamma_misreadings(Gamma.from_moments(mean, var))]


def beta_from_moments(mean: float, var: float, prior: Beta) -> Verdict:
    """For a sum on paper. `priors.from_moments` also takes a fit by eye."""
    right = Beta.from_moments(mean, var)
    return compare(
        prior,
        right,
        beta_slips(mean, var),
        reason="The variance fixes α + β, and the mean splits that sum.",
        reread="Solve the variance formula for α + β first.",
        slack=rounding_slack(lambda step: Beta.from_mean(mean, step(right.concentration))),
    )


def gamma_from_moments(mean: float, var: float, prior: Gamma) -> Verdict:
    right = Gamma.from_moments(mean, var)
    return compare(
        prior,
        right,
        gamma_slips(mean, var),
        reason="The mean over the variance is the rate parameter, and the shape follows.",
        reread="Divide the mean s/r by the variance s/r² to find r first.",
        slack=rounding_slack(lambda step: Gamma.from_mean(mean, step(right.rate))),
    )


def beta_from_mode(mode: float, worth: float, prior: Beta) -> Verdict:
    right = Beta.from_mode(mode, worth - 2)
    as_mean = "That puts the mean at the best guess. The mode is (α − 1)/(α + β − 2)."
    too_much = "The mode is right, but α + β is 2 more than the worth."
    slips = [
        Slip("mean for mode", Beta.from_mean(mode, worth), as_mean),
        Slip("−2 dropped", Beta.from_mode(mode, worth), too_much),
        Slip("swapped", Beta(right.beta, right.alpha), MIRRORED),
    ]
    reason = "The worth is α + β, and the mode splits what is left when 1 is taken from each."
    reread = "Put the worth for α + β in the formula for the mode, and solve for α."
    return compare(prior, right, slips, reason=reason, reread=reread)


def sd_from_range(margin: float, z: float, sd: float) -> Verdict:
    """The sd of a normal whose central range reaches `margin`, or z sds, to each side."""
    several = "That is half of the range. The range reaches more than one sd to each side."
    whole = "You divided the whole range. Only half of it lies on each side of the mean."
    slips = [
        Slip("half-width for sd", margin, several),
        Slip("whole range for half", 2 * margin / z, whole),
        Slip("variance for sd", (margin / z) ** 2, "That is the variance. Take its square root."),
    ]
    reason = f"The range reaches {z:g} sds to each side of the mean."
    reread = "How many sds lie between the mean and one end of the range?"
    return compare(sd, margin / z, slips, reason=reason, reread=reread, names=["sd"])


def gamma_mean(gamma: Gamma, mean: float, extra: Sequence[Slip] = ()) -> Verdict:
    formula = "The mean is s/r."
    as_scale = "Your mean treats the rate as a scale. Divide by it."
    slips = [
        Slip("scale for rate", gamma.shape * gamma.rate, as_scale),
        Slip("mode for the mean", gamma.mode, f"Your mean is the mode. {formula}"),
        Slip("median for the mean", gamma.ppf(0.5), f"Your mean is the median. {formula}"),
        *extra,
    ]

    def by_hand(step: Step) -> float:
        return step(gamma.shape) / step(gamma.rate)

    reason = "The mean is the shape over the rate parameter."
    slack = rounding_slack(by_hand)
    return compare(
        mean, gamma.mean, slips, reason=reason, reread=formula, names=["mean"], slack=slack
    )
