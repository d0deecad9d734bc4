"""Judge a prior against a story, by centre, spread and shape. Every reasonable reading passes."""

from dataclasses import dataclass, replace

import numpy as np

from ..maths.families import Beta, Family
from ..views import densities
from ..views.scene import Range
from ..views.words import percent
from .comparing import Slip, agrees, explained, named
from .moments import MIRRORED, beta_slips
from .verdict import Verdict, correct, not_yet

RATIO = "You made α/β equal to the mean. But the mean is α/(α + β)."
UNITS = (
    "α and β are not {}. They act as counts of imagined successes and failures, "
    "and their sum sets the spread."
)
TOO_SURE = (
    "That is too sure: it almost excludes values that the story allows. "
    "Make α and β smaller, in the same ratio."
)
TOO_VAGUE = (
    "That is too vague: the story says more than this. Make α and β larger, in the same ratio."
)
LONG_TAIL = (
    "Its peak fits, but it is too vague: a long tail drags the mean away. Raise α + β, "
    "and keep the peak, (α − 1)/(α + β − 2), where it is."
)

# The most by which a prior may miss a stated mean, and the share by which it may miss a variance.
MEAN_SLACK, VARIANCE_SLACK = 0.015, 0.12


def within(value: float | None, span: Range) -> bool:
    return value is not None and span[0] - 1e-9 <= value <= span[1] + 1e-9


def read_back(verdict: Verdict, prior: Family, stated: Range, words: str) -> Verdict:
    """Put the prior in the story's words, and a picture of it, around a verdict."""
    mass = percent(prior.mass(*stated))
    said = f"{prior} has mean {prior.mean:.3g}, and you give {mass} to {words}."
    picture = densities.single(prior, between=stated)
    return replace(verdict, message=f"{said} {verdict.message}", picture=picture)


def _fault(name: str, why: str) -> Slip:
    """A mistake that shows in a prior's shape, and not in one particular value."""
    return Slip(name, None, why)


def _copied(prior: Beta, *pairs: Range) -> list[Slip]:
    """Faults that take the story's numbers for parameters."""
    faults = []
    for unit, scale in (("percentages", 100), ("probabilities", 1)):
        if any(agrees(prior, np.multiply(pair, scale), exact=True).all() for pair in pairs):
            faults.append(_fault(f"{unit} as parameters", UNITS.format(unit)))
    return faults


@dataclass(frozen=True)
class Story:
    """A belief about a proportion, given as a best guess and a range."""

    guess: float
    centres: Range  # the mean or an inner mode lies here
    stated: Range
    words: str  # names the range, after "you give 64% to"
    fair: Range  # the mass in the range that passes
    snug: Range  # and that passes without a remark
    least_sd: float = 0.0  # for a range that reaches an end, where mass cannot tell "too sure"

    def centred(self, prior: Beta) -> bool:
        if within(prior.mean, self.centres):
            return True
        # A mode counts only while the mean is near: a broad hump peaks anywhere.
        low, high = self.centres
        width = high - low
        mean_is_near = within(prior.mean, (low - width, high + width))
        return mean_is_near and within(prior.mode, self.centres)

    def judge(self, prior: Beta) -> Verdict:
        return read_back(self._judge(prior), prior, self.stated, self.words)

    def _judge(self, prior: Beta) -> Verdict:
        copied = _copied(prior, (self.guess, 1 - self.guess), self.stated)
        if self.centred(prior):
            faults = self._faults_of_spread(prior)
            if not faults:
                return correct(self._praise(prior))
        else:
            faults = self._faults_of_centre(prior)
            if not faults and not copied:
                faults = [self._off_centre(prior)]

        # Parameters that add up to so little were surely copied, so that fault comes first.
        if prior.alpha + prior.beta < 2:
            return explained(copied + faults)
        return explained(faults + copied)

    def _faults_of_centre(self, prior: Beta) -> list[Slip]:
        """The known ways to miss the centre."""
        if self.centred(Beta(prior.beta, prior.alpha)):
            return [_fault("swapped", MIRRORED)]
        odds_fit = abs(prior.alpha / prior.beta / self.guess - 1) < 0.02
        mean_fits = abs(prior.mean - self.guess) <= 0.02
        if odds_fit and not mean_fits:
            return [_fault("mean as ratio", RATIO)]
        return []

    def _off_centre(self, prior: Beta) -> Slip:
        side = "high" if prior.mean > self.guess else "low"
        why = f"Its centre is too {side} for the story. Set α/(α + β) first, then the spread."
        return _fault("off centre", why)

    def _faults_of_spread(self, prior: Beta) -> list[Slip]:
        mass = prior.mass(*self.stated)
        least, most = self.fair
        if mass > most or prior.sd < self.least_sd:
            return [_fault("too sure", TOO_SURE)]
        if mass < least and not within(prior.mean, self.centres):
            return [_fault("too vague", LONG_TAIL)]
        is_u_shaped = len(prior.poles) == 2
        if mass < least or is_u_shaped:
            return [_fault("too vague", TOO_VAGUE)]
        return []

    def _praise(self, prior: Beta) -> str:
        if prior.poles:
            return (
                "That is acceptable, but its density rises towards infinity at one end, which few "
                "people mean. Keep the ratio, and raise α + β until both parameters exceed 1."
            )
        mass = prior.mass(*self.stated)
        least, most = self.snug
        if mass < least:
            return (
                f"That is acceptable, but a loose fit: it leaves {percent(1 - mass)} outside. "
                "A larger α + β would tighten it."
            )
        if mass > most:
            return "That is acceptable, but rather sure."
        return "Centre and spread both fit the story."


def from_moments(prior: Beta, mean: float, var: float, reason: str) -> Verdict:
    """Judge a Beta that should have this mean and variance."""
    verdict = _against_moments(prior, mean, var, reason)
    said = f"{prior} has mean {prior.mean:.3g} and variance {prior.var:.3g}."
    return replace(verdict, message=f"{said} {verdict.message}", picture=densities.single(prior))


def _against_moments(prior: Beta, mean: float, var: float, reason: str) -> Verdict:
    right = Beta.from_moments(mean, var)
    slip = named(prior, right, beta_slips(mean, var))
    if slip:
        return slip
    if agrees(prior, right).all():
        return correct(reason)

    # A near fit must be nearer than the nearest named mistake, which makes α + β too large by 1.
    # Otherwise a worse answer would pass where that one fails.
    size = right.alpha + right.beta
    variance_slack = min(VARIANCE_SLACK, 0.9 / (size + 2))
    variance_fits = abs(prior.var / var - 1) <= variance_slack
    mean_fits = abs(prior.mean - mean) <= MEAN_SLACK
    parameters_fit = np.allclose(prior.parameters, right.parameters, rtol=1 / size)
    if mean_fits and variance_fits and parameters_fit:
        loose = "That is acceptable, but a loose fit: the formulas can also be solved exactly."
        return correct(f"{loose} {reason}")

    copied = _copied(prior, (mean, 1 - mean), (mean, var))
    if copied:
        return explained(copied)
    if not mean_fits and abs(prior.mean - (1 - mean)) <= MEAN_SLACK:
        return not_yet("swapped", MIRRORED)
    if not mean_fits and abs(prior.alpha / prior.beta - mean) <= MEAN_SLACK:
        return not_yet("mean as ratio", RATIO)
    mean_is_exact = agrees(prior.mean, mean).all()
    if not mean_fits or (variance_fits and not mean_is_exact):
        side = "high" if prior.mean > mean else "low"
        advice = "Set α/(α + β) first. If you rounded α and β, keep three digits of each."
        return not_yet("off centre", f"The mean is too {side}. {advice}")

    fault, remedy = ("too vague", "larger") if prior.var > var else ("too sure", "smaller")
    advice = f"Solve the variance formula for α + β: it must be {remedy}."
    return not_yet(fault, f"The mean fits, but the prior is {fault}. {advice}")
