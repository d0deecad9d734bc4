"""A prior alone."""

from ...maths.families import Family
from ...maths.pairs import RatioPair
from .. import densities
from ..live import Explorer, Frame, Values
from ..scene import Range, Steady
from ..words import counted, estimate
from .parts import PRIOR_DIALS, code


def explorer[F: Family](
    pair: RatioPair[F], start: F, between: Range | None, presets: object
) -> Explorer:
    dials = PRIOR_DIALS[pair.family]

    def frame(values: Values, steady: Steady) -> Frame:
        prior = dials.prior(pair.family, values)
        worth = counted(pair.worth(prior), "observation")
        words = [f"Worth {worth}; {estimate(prior)}; sd {prior.sd:.3g}."]
        return Frame(densities.single(prior, between=between, steady=steady), words, code(prior))

    values = dials.values(start.parameters)
    return Explorer(frame, dials.controls, values, presets=dials.presets(presets))
