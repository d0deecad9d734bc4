"""One page for each conjugate pair. docs/authoring.md shows how to add one."""

from .beta_binomial import BETA_BINOMIAL
from .gamma_exponential import GAMMA_EXPONENTIAL
from .gamma_poisson import GAMMA_POISSON
from .normal_normal import NormalNormal
from .pair import Pair, Prediction, RatioPair, Update, data_weight

__all__ = [
    "BETA_BINOMIAL",
    "GAMMA_EXPONENTIAL",
    "GAMMA_POISSON",
    "NormalNormal",
    "Pair",
    "Prediction",
    "RatioPair",
    "Update",
    "data_weight",
]
