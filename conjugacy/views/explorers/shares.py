"""A Dirichlet prior, and a count for each category."""

from ...maths import validate
from ...maths.dirichlet import Dirichlet
from ...maths.pairs import DIRICHLET_MULTINOMIAL
from .. import shares
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import Steady
from ..words import counted, percent
from .parts import parameter

MOST_CATEGORIES = 8
EVEN_PRIORS = {"flat": 1, "towards the corners": 0.3, "near equal shares": 5, "very sure": 1000}


def explorer(
    prior: Dirichlet, counts: tuple[float, ...], names: tuple[str, ...], show: str, presets: object
) -> Explorer:
    validate.whole("The number of categories in an explorer", len(names), 2, MOST_CATEGORIES)
    alpha_names = [f"alpha_{i + 1}" for i in range(len(names))]
    count_names = [f"count_{i + 1}" for i in range(len(names))]
    controls: list[Control] = []
    start: Values = {}
    for i, name in enumerate(names):
        controls.append(parameter(alpha_names[i], f"α: {name}"))
        controls.append(Control.counting(count_names[i], name, max(counts), at_least=100))
        start |= {alpha_names[i]: prior.alphas[i], count_names[i]: int(counts[i])}
    if presets is None:
        presets = {label: dict.fromkeys(alpha_names, a) for label, a in EVEN_PRIORS.items()}

    def frame(values: Values, steady: Steady) -> Frame:
        alphas = tuple(values[name] for name in alpha_names)
        seen = tuple(values[name] for name in count_names)
        return _frame(Dirichlet(alphas), seen, names, int(values["revealed"]), steady)

    return Explorer(frame, controls, start, show=show, presets=presets)


def _frame(
    prior: Dirichlet,
    counts: tuple[float, ...],
    names: tuple[str, ...],
    revealed: int,
    steady: Steady,
) -> Frame:
    step, unit = DIRICHLET_MULTINOMIAL.step(prior, counts), DIRICHLET_MULTINOMIAL.unit
    assert step.worth is not None and step.data_weight is not None
    words = [f"The prior is worth {counted(step.worth, *unit)}."]
    newest, stage = prior, "Prior"
    if revealed >= 2:
        data = counted(step.size, *unit)
        words.append(f"The data, {data}, get {percent(step.data_weight)} of the weight.")
    if revealed == 3:
        newest, stage = step.posterior, "Posterior"
    means = [f"{name} {percent(mean)}" for name, mean in zip(names, newest.mean, strict=True)]
    words.append(f"{stage} means: {', '.join(means)}.")
    alphas = ", ".join(f"{alpha:.12g}" for alpha in newest.alphas)
    scene = shares.scene(prior, counts, names, revealed=revealed, steady=steady)
    return Frame(scene, words, f"pz.Dirichlet([{alphas}])")
