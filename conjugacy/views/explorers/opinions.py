"""Two people with different priors see the same data."""

from dataclasses import dataclass

from ...maths import validate
from ...maths.families import Beta
from ...maths.pairs import BETA_BINOMIAL, data_weight
from .. import densities
from ..framing import Density
from ..live import Explorer, Frame, Values
from ..scene import BLUE, VERMILION, Steady, Style
from ..words import counted, estimate, percent
from .parts import K, N, code, parameter, trials

PRESETS = {
    "no data": {"n": 0, "k": 0},
    "3 out of 10": {"n": 10, "k": 3},
    "90 out of 300": {"n": 300, "k": 90},
}
FIRST_STYLES = Style(BLUE, (4, 2), 1.5), Style(BLUE, width=2.8)
SECOND_STYLES = Style(VERMILION, (1, 1.5), 1.8), Style(VERMILION, (6, 1, 1, 1), 2.8)


@dataclass(frozen=True)
class Person:
    name: str
    alpha: str  # the names of this person's controls
    beta: str
    styles: tuple[Style, Style]  # before the data, and after


def explorer(
    first: Beta, second: Beta, n: object, k: object, names: object, show: str, presets: object
) -> Explorer:
    first_name, second_name = validate.two_names(names)
    people = [
        Person(first_name, "alpha", "beta", FIRST_STYLES),
        Person(second_name, "other_alpha", "other_beta", SECOND_STYLES),
    ]
    controls, start = [], trials(n, k)
    for person, prior in zip(people, [first, second], strict=True):
        controls.append(parameter(person.alpha, f"{person.name}: α"))
        controls.append(parameter(person.beta, f"{person.name}: β"))
        start |= {person.alpha: prior.alpha, person.beta: prior.beta}
    return Explorer(
        lambda values, steady: _frame(people, values, steady),
        [*controls, N, K],
        start,
        show=show,
        presets=PRESETS if presets is None else presets,
    )


def _frame(people: list[Person], values: Values, steady: Steady) -> Frame:
    k, n = values["k"], values["n"]
    updated = values["revealed"] == 3
    curves, words, newest = [], [], []
    for person in people:
        prior = Beta(values[person.alpha], values[person.beta])
        posterior = BETA_BINOMIAL.update(prior, k, n)
        before, after = person.styles
        curves += [
            Density(f"{person.name} before", prior, before, main=not updated, filled=False),
            Density(f"{person.name} after", posterior, after, main=updated, hidden=not updated),
        ]
        worth = BETA_BINOMIAL.worth(prior)
        said = f"{person.name}: prior mean {prior.mean:.3g}, worth {counted(worth, 'observation')}"
        if updated:
            weight = percent(data_weight(worth, n))
            said += f"; data weight {weight}; posterior {estimate(posterior)}"
        words.append(f"{said}.")
        newest.append(posterior if updated else prior)
    mark = ("k/n", k / n) if n and values["revealed"] > 1 else None
    scene = densities.scene(curves, steady=steady, mark=mark)
    return Frame(scene, words, ", ".join(map(code, newest)))
