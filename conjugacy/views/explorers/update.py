"""Prior, likelihood and posterior, for any pair. Each pair declares only its data's controls."""

from collections.abc import Callable
from dataclasses import dataclass

from ...maths.families import Beta, Family, Gamma
from ...maths.pairs import BETA_BINOMIAL, GAMMA_EXPONENTIAL, GAMMA_POISSON, RatioPair, Update
from ...maths.validate import Observations
from .. import densities
from ..controls import Control
from ..live import Explorer, Frame, Values
from ..scene import Steady
from ..words import counted, estimate, percent
from .parts import PRIOR_DIALS, K, N, code, trials


def update_frame[F: Family](
    step: Update[F],
    data: str,
    unit: tuple[str, str],
    revealed: float,
    steady: Steady,
    code: Callable[[F], str] = code,
) -> Frame:
    """The picture and words of one update. `data` is the data in words."""
    assert step.worth is not None and step.data_weight is not None
    words = [f"The prior has mean {step.prior.mean:.4g} and is worth {counted(step.worth, *unit)}."]
    newest = step.prior
    if revealed >= 2:
        words.append(f"The data, {data}, get {percent(step.data_weight)} of the weight.")
    if revealed == 3:
        words.append(f"Posterior: {estimate(step.posterior)}.")
        newest = step.posterior
    scene = densities.update(step, revealed=int(revealed), steady=steady)
    return Frame(scene, words, code(newest))


@dataclass(frozen=True)
class DataDials:
    """How an explorer offers data that are some events in some size."""

    events: Control
    size: Control
    start: Values
    words: Callable[[float, float], str]  # given the events and the size
    unit: tuple[str, str]
    missing: int = 0  # among the starting data


def ratio_explorer[F: Family](
    pair: RatioPair[F], start: F, data: DataDials, show: str, presets: object
) -> Explorer:
    dials = PRIOR_DIALS[pair.family]

    def frame(values: Values, steady: Steady) -> Frame:
        prior = dials.prior(pair.family, values)
        events, size = values[data.events.name], values[data.size.name]
        data_untouched = data.start.items() <= values.items()
        step = pair.step(prior, events, size, missing=data.missing if data_untouched else 0)
        return update_frame(step, data.words(events, size), data.unit, values["revealed"], steady)

    def mend(values: Values, changed: str) -> None:
        """Events need some size to happen in."""
        if values[data.events.name] and not values[data.size.name]:
            if changed == data.size.name:
                values[data.events.name] = 0
            else:
                values[data.size.name] = data.size.step

    return Explorer(
        frame,
        [*dials.controls, data.size, data.events],
        dials.values(start.parameters) | data.start,
        show=show,
        presets=dials.presets(presets),
        mend=mend,
    )


def beta_binomial(prior: Beta, n: object, k: object, show: str, presets: object) -> Explorer:
    data = DataDials(K, N, trials(n, k), lambda k, n: f"{k:,} out of {n:,}", BETA_BINOMIAL.unit)
    return ratio_explorer(BETA_BINOMIAL, prior, data, show, presets)


def gamma_poisson(
    prior: Gamma, counts: Observations, has_exposure: bool, show: str, presets: object
) -> Explorer:
    total, exposure = counts.totals()
    if has_exposure and exposure:
        unit = GAMMA_POISSON.unit
        size = Control.around("n", "exposure", exposure)
    else:
        unit = ("observation", "observations")
        size = Control("n", "sample size n", "whole", 0, 100)
        exposure = int(exposure)

    def words(total: float, exposure: float) -> str:
        return f"{counted(total, 'event')} in {counted(exposure, *unit)}"

    events = Control.counting("total", "total count", total, at_least=300)
    start = {"total": int(total), "n": exposure}
    data = DataDials(events, size, start, words, unit, counts.missing)
    return ratio_explorer(GAMMA_POISSON, prior, data, show, presets)


def gamma_exponential(prior: Gamma, waits: Observations, show: str, presets: object) -> Explorer:
    ended, time = waits.totals()
    unit = GAMMA_EXPONENTIAL.unit

    def words(ended: float, time: float) -> str:
        return f"{counted(ended, 'wait')} ended in {counted(time, *unit)}"

    events = Control.counting("ended", "waits ended", ended, at_least=50)
    size = Control.from_zero("time", "time waited", 5 * (time or prior.rate))
    start = {"ended": int(ended), "time": float(f"{time:.12g}")}
    data = DataDials(events, size, start, words, unit, waits.missing)
    return ratio_explorer(GAMMA_EXPONENTIAL, prior, data, show, presets)
