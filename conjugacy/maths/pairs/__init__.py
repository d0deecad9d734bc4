"""One page for each conjugate pair. docs/authoring.md shows how to add one."""

from .beta_binomial import BETA_BINOMIAL
from .beta_geometric import BETA_GEOMETRIC
from .beta_mixture import BETA_MIXTURE
from .dirichlet_multinomial import DIRICHLET_MULTINOMIAL
from .gamma_exponential import GAMMA_EXPONENTIAL
from .gamma_poisson import GAMMA_POISSON
from .normal_inverse_gamma import NORMAL_UNKNOWN_VARIANCE, Sample
from .normal_normal import NormalNormal
from .pair import GroupPair, Pair, Prediction, RatioPair, Update, data_weight
from .pareto_uniform import PARETO_UNIFORM

__all__ = [
    "BETA_BINOMIAL",
    "BETA_GEOMETRIC",
    "PARETO_UNIFORM",
    "BETA_MIXTURE",
    "DIRICHLET_MULTINOMIAL",
    "GAMMA_EXPONENTIAL",
    "GAMMA_POISSON",
    "NORMAL_UNKNOWN_VARIANCE",
    "GroupPair",
    "NormalNormal",
    "Pair",
    "Prediction",
    "RatioPair",
    "Sample",
    "Update",
    "data_weight",
]
