"""Judge a prior against a story, by centre, spread and shape. Every reasonable reading passes."""

from dataclasses import dataclass, replace

from ..maths.families import Beta, Family
from ..views import densities
from ..views.scene import Range, percent
from .comparing import Slip, agrees, explained, named
from .verdict import Verdict, correct, not_yet

SWAPPED = "α and β look swapped: this is the mirror image of the story. α pulls towards 1, and β towards 0."
RATIO = "You made α/β equal to the mean. That ratio is the odds; the mean is α/(α + β)."
UNITS = "α and β are not {}. They act as counts of imagined successes and failures, and their sum sets the spread."


def within(value: float | None, span: Range) -> bool:
    return value is not None and span[0] - 1e-9 <= value <= span[1] + 1e-9


def read_back(verdict: Verdict, prior: Family, stated: Range, words: str) -> Verdict:
    """Put the prior in the story's words, and a picture of it, around a verdict."""
    said = f"{prior} has mean {prior.mean:.3g}, and you give {percent(prior.mass(*stated))} to {words}."
    return replace(verdict, message=f"{said} {verdict.message}", picture=densities.single(prior, between=stated))


def _copied(prior: Beta, *pairs: Range) -> list[Slip]:
    """Slips that take the story's numbers for parameters."""
    return [
        Slip(f"{unit} as parameters", None, UNITS.format(unit))
        for unit, scale in (("percentages", 100), ("probabilities", 1))
        if any(agrees(prior, (scale * a, scale * b), exact=True).all() for a, b in pairs)
    ]


@dataclass(frozen=True)
class Story:
    """A belief about a proportion, given as a best guess and a range."""

    guess: float
    centres: Range  # the mean or an inner mode lies here
    stated: Range
    words: str  # names the range, after "you give 64% to"
    fair: Range  # the mass in the range that passes
    snug: Range  # and that passes without a remark
    least_sd: float = 0.0  # for a range that reaches an end, where mass alone cannot tell "too sure"

    def centred(self, prior: Beta) -> bool:
        # A mode counts only while the mean is near: a broad hump peaks anywhere.
        slack = self.centres[1] - self.centres[0]
        near = within(prior.mean, (self.centres[0] - slack, self.centres[1] + slack))
        return within(prior.mean, self.centres) or (near and within(prior.mode, self.centres))

    def judge(self, prior: Beta) -> Verdict:
        return read_back(self._judge(prior), prior, self.stated, self.words)

    def _judge(self, prior: Beta) -> Verdict:
        mass, faults = prior.mass(*self.stated), []
        copied = _copied(prior, (self.guess, 1 - self.guess), self.stated)
        ratio = abs(prior.alpha / prior.beta / self.guess - 1) < 0.02 and abs(prior.mean - self.guess) > 0.02
        if not self.centred(prior):
            if self.centred(Beta(prior.beta, prior.alpha)):
                faults.append(Slip("swapped", None, SWAPPED))
            elif ratio:
                faults.append(Slip("mean as ratio", None, RATIO))
            elif not copied:
                side = "high" if prior.mean > self.guess else "low"
                faults.append(
                    Slip(
                        "off centre",
                        None,
                        f"Its centre is too {side} for the story. Set α/(α + β) first, then the spread.",
                    )
                )
        elif mass > self.fair[1] or prior.sd < self.least_sd:
            faults.append(
                Slip(
                    "too sure",
                    None,
                    "That is too sure: it all but rules out values that the story allows. "
                    "Make α and β smaller, in the same ratio.",
                )
            )
        elif mass < self.fair[0] and not within(prior.mean, self.centres):
            why = (
                "Its peak fits, but it is too vague: a long tail drags the mean away. Raise α + β, "
                "and keep the peak, (α − 1)/(α + β − 2), where it is."
            )
            faults.append(Slip("too vague", None, why))
        elif mass < self.fair[0] or len(prior.poles) == 2:
            faults.append(
                Slip(
                    "too vague",
                    None,
                    "That is too vague: the story says more than this. Make α and β larger, in the same ratio.",
                )
            )
        elif mass < self.snug[0]:
            return correct(
                f"A fair reading, if a loose fit: it leaves {percent(1 - mass)} outside. "
                "A larger α + β would tighten it."
            )
        else:
            tight = mass > self.snug[1]
            return correct("A fair reading, if on the sure side." if tight else "Centre and spread both fit the story.")
        return explained(copied + faults if prior.worth < 2 else faults + copied)


def from_moments(prior: Beta, mean: float, var: float, reason: str) -> Verdict:
    """Judge a Beta that should have this mean and variance."""
    right = Beta.from_moments(mean, var)
    slips = [
        Slip(
            "−1 dropped",
            Beta.from_mean(mean, right.worth + 1),
            "α + β is a little too large. The variance has α + β + 1 in its denominator: solve for α + β again.",
        ),
        Slip(
            "variance for sd",
            Beta.from_moments(mean, var**2),
            "The variance was used as an sd. PreliZ's sigma is the square root of the variance.",
        ),
        Slip(
            "sd for variance",
            Beta.from_moments(mean, var**0.5),
            "The sd went into a formula that wants the variance. The story gives the variance itself.",
        ),
        Slip(
            "+1 for −1",
            Beta.from_mean(mean, right.worth + 2),
            "Check a sign: what happens to the 1 in α + β + 1 when it changes sides?",
        ),
        Slip("swapped", right.parameters[::-1], SWAPPED),
    ]
    if agrees(prior, right).all():
        verdict = correct(reason)
    elif slip := named(prior, right, slips):
        verdict = slip
    elif abs(prior.mean - mean) <= 0.015 and abs(prior.var / var - 1) <= 0.12:
        verdict = correct(f"A loose fit, but a fair one; the two formulas can also be solved exactly. {reason}")
    elif copied := _copied(prior, (mean, 1 - mean), (mean, var)):
        verdict = explained(copied)
    elif abs(prior.mean - (1 - mean)) <= 0.015:
        verdict = not_yet("swapped", SWAPPED)
    elif abs(prior.alpha / prior.beta - mean) <= 0.015:
        verdict = not_yet("mean as ratio", RATIO)
    elif abs(prior.mean - mean) > 0.015:
        verdict = not_yet(
            "off centre", f"The mean is too {'high' if prior.mean > mean else 'low'}. Fix α/(α + β) first."
        )
    else:
        name, size = ("too vague", "larger") if prior.var > var else ("too sure", "smaller")
        verdict = not_yet(
            name,
            f"The mean is right, but the prior is {name}. Solve the variance formula for α + β: it must be {size}.",
        )
    said = f"{prior} has mean {prior.mean:.3g} and variance {prior.var:.3g}."
    return replace(verdict, message=f"{said} {verdict.message}", picture=densities.single(prior))
