"""A mixture of Betas, and how the data move its weights."""

from ...maths import validate
from ...maths.families import Beta
from ...maths.mixture import BetaMixture
from ...maths.pairs import BETA_MIXTURE
from .. import densities
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import Steady
from ..words import percent
from .parts import K, N, parameter, trials

MOST_COMPONENTS = 4
PRESETS = {
    "no data": {"n": 0, "k": 0},
    "11 out of 20": {"n": 20, "k": 11},
    "18 out of 20": {"n": 20, "k": 18},
    "180 out of 200": {"n": 200, "k": 180},
}


def explorer(prior: BetaMixture, n: object, k: object, show: str, presets: object) -> Explorer:
    """The last component has no slider for its weight: it takes what the others leave."""
    components = len(prior.components)
    validate.whole("The number of priors in an explorer", components, 1, MOST_COMPONENTS)
    controls, weight_controls, start = [], [], trials(n, k)
    for i, component in enumerate(prior.components, 1):
        controls += [
            parameter(f"alpha_{i}", f"α of Beta {i}"),
            parameter(f"beta_{i}", f"β of Beta {i}"),
        ]
        start |= {f"alpha_{i}": component.alpha, f"beta_{i}": component.beta}
    for i, weight in enumerate(prior.weights[:-1], 1):
        weight_controls.append(
            Control(f"weight_{i}", f"weight of {i}", "linear", 0, 1, 0.01, (0, 1))
        )
        start[f"weight_{i}"] = weight
    weight_names = [control.name for control in weight_controls]

    def frame(values: Values, steady: Steady) -> Frame:
        weights = [values[name] for name in weight_names]
        weights.append(max(1 - sum(weights), 0))
        numbers = range(1, components + 1)
        betas = [Beta(values[f"alpha_{i}"], values[f"beta_{i}"]) for i in numbers]
        return _frame(BetaMixture(tuple(weights), tuple(betas)), values, steady)

    def mend(values: Values, changed: str) -> None:
        """A weight that grows beyond what is left takes from the others."""
        if changed in weight_names and sum(values[name] for name in weight_names) > 1 + 1e-12:
            others = [name for name in weight_names if name != changed]
            factor = (1 - values[changed]) / sum(values[name] for name in others)
            for name in others:
                values[name] *= factor

    presets = PRESETS if presets is None else presets
    controls += [N, K, *weight_controls]
    return Explorer(frame, controls, start, show=show, presets=presets, mend=mend)


def _frame(prior: BetaMixture, values: Values, steady: Steady) -> Frame:
    k, n, revealed = values["k"], values["n"], int(values["revealed"])
    step = BETA_MIXTURE.step(prior, k, n)
    words = [f"The prior has {_described(prior)}."]
    if revealed >= 2:
        words.append(f"The data are {k:,} out of {n:,}.")
    if revealed == 3:
        words.append(f"Posterior: {_described(step.posterior)}.")
    return Frame(densities.update(step, revealed=revealed, steady=steady), words)


def _described(mixture: BetaMixture) -> str:
    weighted = zip(mixture.weights, mixture.components, strict=True)
    terms = [f"{percent(weight)} on {component}" for weight, component in weighted]
    return f"mean {mixture.mean:.4g}, with {' and '.join(terms)}"
