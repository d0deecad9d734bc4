"""From a posterior back to the data, or to the prior."""

from ...maths.families import Gamma
from ...maths.pairs import BETA_BINOMIAL, GAMMA_POISSON, NormalNormal
from ...tutor import updating
from ...tutor.comparing import Slip, compare
from ...tutor.precision import Step, rounding_slack
from ...tutor.verdict import Verdict
from .. import steps
from ..drafts import Box, Dice, Draft, Part, added, gamma_boxes, kind, num
from ..stories import MEASUREMENTS, PROPORTIONS, RATES, described, with_prior

CONFIRMED = "An update of the prior with these data gives the posterior."
TRY_IT = "Update the prior with the data, and see whether you reach the posterior."


@kind("backwards", chapter="02_beta_binomial")
def backwards_trials(dice: Dice) -> Draft:
    story = dice.pick(PROPORTIONS)
    prior = story.prior(dice)
    k, n = story.data(dice, prior=prior)
    posterior = BETA_BINOMIAL.update(prior, k, n)
    failures = "Your n is the number of failures. The trials include the successes."
    swapped = "Your k is the number of failures. The successes went to α."
    included = "These include the prior's imagined trials. Subtract the prior's parameters."
    slips = [
        Slip("failures for n", (n - k, k), failures),
        Slip("successes and failures swapped", (n, n - k), swapped),
        Slip("prior not subtracted", (posterior.concentration, posterior.alpha), included),
    ]

    def judge(*answers: float) -> Verdict:
        return compare(
            answers, (n, k), slips, reason=CONFIRMED, reread=TRY_IT, names=["n", "k"], exact=True
        )

    part = Part(
        task=f"Find the number n of {story.items} in the sample, and the number k of them that "
        f"{story.plural}.",
        boxes=[Box("n", "n", n), Box("k", "k", k)],
        judge=judge,
        hint="What does an update add to each parameter?",
        steps=[
            f"α has grown by the successes, so k = {posterior.alpha} − {prior.alpha} = {k}.",
            f"β has grown by the failures, which are {posterior.beta} − {prior.beta} = {n - k}.",
            f"The sample holds both, so n = {added([k, n - k])}.",
        ],
    )
    after = f"After a sample, your posterior is {described(posterior)}."
    return Draft(f"{with_prior(story, prior)} {after}", [part])


@kind("backwards", chapter="03_gamma_poisson")
def backwards_prior(dice: Dice) -> Draft:
    story = dice.pick(RATES)
    prior = story.prior(dice)
    counts = story.counts(dice, prior)
    total, n = sum(counts), len(counts)
    posterior = GAMMA_POISSON.update(prior, total, n)
    again = "You added the data. They are in the posterior already, so take them out."
    unmoved = "The rate parameter is still the posterior's. Take the exposure out of it."
    slips = [
        Slip("data added", GAMMA_POISSON.update(posterior, total, n), again),
        Slip("exposure not subtracted", Gamma(prior.shape, posterior.rate), unmoved),
        *updating.gamma_misreadings(prior),
    ]

    def judge(shape: float, rate: float) -> Verdict:
        answer = Gamma(shape, rate)
        return compare(answer, prior, slips, reason=CONFIRMED, reread=TRY_IT, counts=True)

    part = Part(
        task="Find the shape s and the rate parameter r of your Gamma prior.",
        boxes=gamma_boxes(prior, "prior"),
        judge=judge,
        hint="What did the update add to each parameter?",
        steps=[
            f"The update added the sum of the counts to the shape: {added(counts)}.",
            f"So the prior's shape is s = {posterior.shape} − {total} = {prior.shape}.",
            f"It added the exposure, {story.size(n)}, to the rate parameter. "
            f"So r = {posterior.rate} − {n} = {prior.rate}.",
        ],
    )
    after = f"Your posterior for λ is then {described(posterior)}."
    return Draft(f"{story.opening} {story.results(counts)} {after}", [part])


@kind("backwards", chapter="07_normal")
def backwards_readings(dice: Dice) -> Draft:
    story = dice.pick(MEASUREMENTS)
    prior, sigma = story.prior(dice), story.sigma(dice)
    mean, _ = story.data(dice, prior)
    n = dice.whole(2, 6)
    worth = NormalNormal(sigma).worth(prior)
    weight = worth / (worth + n)

    def y_bar_for(weight: float) -> float:
        return (mean - weight * prior.mean) / (1 - weight)

    def by_hand(step: Step) -> float:
        w = step(weight)
        return step(mean - step(w * prior.mean)) / (1 - w)

    same = "That is the posterior mean. The prior holds it back, so ȳ lies further out."
    swapped = "The weights are swapped. The weight of ȳ is the data's share of the precision."
    as_one = "That treats ȳ as one reading. Each of the n adds its own precision."
    slips = [
        Slip("prior left out", mean, same),
        Slip("weights swapped", y_bar_for(1 - weight), swapped),
        Slip("n left out", y_bar_for(worth / (worth + 1)), as_one),
    ]
    y_bar, w = y_bar_for(weight), num(weight)
    part = Part(
        task=f"Find the mean ȳ of your {story.reading}s.",
        boxes=[Box("y_bar", "mean of the data", y_bar)],
        judge=lambda answer: compare(
            answer, y_bar, slips, reason=CONFIRMED, reread=TRY_IT, slack=rounding_slack(by_hand)
        ),
        hint="Write the posterior mean as a weighted average, and solve for ȳ.",
        steps=[
            *steps.normal_precision(prior, sigma, n),
            f"The prior's weight is its share of that precision: w = {w}.",
            "The posterior mean is w × m + (1 − w) × ȳ, where m is the prior mean. So ȳ = "
            f"({num(mean)} − {w} × {num(prior.mean)})/{num(1 - weight)} = {num(y_bar)}.",
        ],
        marks=3,
    )
    after = f"After {story.size(n)}, your posterior mean is {story.amount(mean)}."
    return Draft(f"{with_prior(story, prior)} {story.noise(sigma)} {after}", [part])
