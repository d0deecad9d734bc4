"""Read any continuous distribution of one number, or a plain function, as a curve for the grid."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
import math
from typing import Protocol, cast

import numpy as np
from scipy import special

from ..maths import validate
from ..maths.families import Beta, Family, Gamma, Normal, Range, parameter_text
from ..maths.grid import Kernel, normalise
from ..maths.grid_family import Gridded
from ..maths.grid_functions import UserFunction
from ..maths.pareto import Pareto
from ..maths.validate import Array, shown
from . import foreign
from .unreadable import Unreadable

LANDMARKS = np.array([0.001, 0.15, 0.5, 0.85, 0.999])
OURS: dict[str, Callable[..., Family]] = {
    "Beta": Beta.checked,
    "Gamma": Gamma.checked,
    "Normal": Normal.checked,
}

# PreliZ compiles for seconds on each new kind of call, so SciPy stands in for it. Each entry has
# SciPy's name, PreliZ's parameters, and how those become SciPy's shapes, loc and scale.
type Translation = Callable[..., Sequence[float]]
IN_SCIPY: dict[str, tuple[str, str, Translation]] = {
    "BetaPrime": ("betaprime", "alpha beta", lambda a, b: (a, b)),
    "BetaScaled": ("beta", "alpha beta lower upper", lambda a, b, lo, up: (a, b, lo, up - lo)),
    "Cauchy": ("cauchy", "alpha beta", lambda centre, scale: (centre, scale)),
    "Gumbel": ("gumbel_r", "mu beta", lambda mu, scale: (mu, scale)),
    "HalfCauchy": ("halfcauchy", "beta", lambda scale: (0, scale)),
    "HalfNormal": ("halfnorm", "sigma", lambda sigma: (0, sigma)),
    "InverseGamma": ("invgamma", "alpha beta", lambda shape, scale: (shape, 0, scale)),
    "Laplace": ("laplace", "mu b", lambda mu, scale: (mu, scale)),
    "LogLogistic": ("fisk", "alpha beta", lambda scale, shape: (shape, 0, scale)),
    "LogNormal": ("lognorm", "mu sigma", lambda mu, sigma: (sigma, 0, np.exp(mu))),
    "Logistic": ("logistic", "mu s", lambda mu, scale: (mu, scale)),
    "LogitNormal": ("johnsonsb", "mu sigma", lambda mu, sigma: (-mu / sigma, 1 / sigma)),
    "SkewNormal": ("skewnorm", "mu sigma alpha", lambda mu, sigma, skew: (skew, mu, sigma)),
    "StudentT": ("t", "nu mu sigma", lambda nu, mu, sigma: (nu, mu, sigma)),
    "Triangular": (
        "triang",
        "lower c upper",
        lambda lower, peak, upper: ((peak - lower) / (upper - lower), lower, upper - lower),
    ),
    "TruncatedNormal": (
        "truncnorm",
        "mu sigma lower upper",
        lambda mu, sigma, lower, upper: ((lower - mu) / sigma, (upper - mu) / sigma, mu, sigma),
    ),
    "Uniform": ("uniform", "lower upper", lambda lower, upper: (lower, upper - lower)),
    "Wald": ("invgauss", "mu lam", lambda mu, lam: (mu / lam, 0, lam)),
    "Weibull": ("weibull_min", "alpha beta", lambda shape, scale: (shape, 0, scale)),
}
# What the course calls the parameters that SciPy calls a and b.
OUR_NAMES = {
    "beta": {"a": "α", "b": "β"},
    "gamma": {"a": "shape"},
    "invgamma": {"a": "shape"},
    "pareto": {"b": "shape"},
}


@dataclass(frozen=True)
class Curve:
    name: str
    kernel: Kernel
    # The cdf at x for any parameters of this family. A plain function has none.
    family_cdf: Callable[[Array, Sequence[float]], Array] | None = None
    parameters: tuple[float, ...] = ()
    parameter_names: tuple[str, ...] = ()
    ours: Family | None = None

    def distribution(self) -> Family:
        """With all of its summaries. Raises GridError if it is improper."""
        return self.ours or normalise(self.name, self.kernel).distribution


class Generator(Protocol):
    """`scipy.stats.gamma` and its like: each method takes the shapes, loc and scale."""

    logpdf: Callable[..., Array]
    cdf: Callable[..., Array]
    ppf: Callable[..., Array]
    support: Callable[..., Range]


class Methods(Protocol):
    """What we call on a distribution that we know nothing more about."""

    logpdf: Callable[[Array], Array]
    cdf: Callable[[Array], Array]


def read(role: str, given: object, support: Range | None = None) -> Curve:
    """`role` names the argument in an error. `support` is the range of a plain function."""
    try:
        with np.errstate(all="ignore"):
            return _read(role, given, support)
    except Unreadable as problem:
        raise ValueError(f"The {role} {problem.cause}") from None


def _read(role: str, given: object, support: Range | None) -> Curve:
    given = getattr(given, "distribution", given)  # a summary's .prior or .posterior
    if isinstance(given, Family):
        return _from_ours(given)
    if type(given).__module__.startswith("preliz."):
        return _from_preliz(given)
    if hasattr(given, "dist") and hasattr(given, "kwds"):
        return _from_frozen(cast(foreign.Frozen, given))
    if hasattr(given, "icdf") and not isinstance(given, type):
        return _from_random_variable(given)
    if callable(given) and not hasattr(given, "pdf"):
        if support is None:
            raise ValueError(
                f"A {role} that is a function needs the parameter's range: add support=(0, 1), "
                "support=(0, np.inf) or support=(-np.inf, np.inf)."
            )
        return Curve("your function", Kernel(UserFunction(role, given), support))
    if hasattr(given, "posterior"):
        raise TypeError(f"The {role} is a whole summary. Take its .prior or its .posterior.")
    wanted = "a distribution with its parameters, such as pz.Gamma(2, 1), or a function"
    raise TypeError(f"The {role} must be {wanted}, but got {shown(given)}.")


def _from_ours(family: Family) -> Curve:
    landmarks = _finite(np.concatenate([part.ppf(LANDMARKS) for _, part in family.parts]))
    log_density = _without_far_tails(family) if isinstance(family, Gridded) else family.logpdf
    kernel = Kernel(log_density, family.support, landmarks)
    if not isinstance(family, Beta | Gamma | Normal | Pareto):
        return Curve(str(family), kernel, lambda x, _: family.cdf(x), ours=family)

    def cdf(x: Array, parameters: Sequence[float]) -> Array:
        member = type(family)(*parameters)
        return member.cdf(np.clip(x, *member.support))

    return Curve(str(family), kernel, cdf, family.parameters, family.parameter_names, family)


def _without_far_tails(earlier: Gridded) -> Callable[[Array], Array]:
    """A grid is coarse where it found no mass, so new data must not lead there unnoticed."""

    def log_density(x: Array) -> Array:
        return np.where(earlier.is_known_well(x), earlier.logpdf(x), math.nan)

    return log_density


def _without_underflow(logpdf: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """Some of SciPy's log densities are the logarithm of a density that has underflowed to 0."""

    def log_density(x: Array) -> Array:
        logs = logpdf(x)
        return np.where(logs == -math.inf, math.nan, logs)

    return log_density


def _known_family(distribution: object) -> Curve | None:
    named = foreign.recognise(distribution)
    if named and named.family in OURS:
        return _from_ours(OURS[named.family](*named.parameters))
    return None


def _from_preliz(distribution: object) -> Curve:
    name, fields = type(distribution).__name__, vars(distribution)
    if fields.get("kind") == "discrete":
        raise _discrete()
    if known := _known_family(distribution):
        return known
    if name == "Pareto":
        return _from_ours(Pareto.checked(fields["alpha"], fields["m"]))
    if name == "Truncated":
        return _truncated(_from_preliz(fields["dist"]), fields["lower"], fields["upper"])
    if name == "Mixture":
        return _mixed([_from_preliz(part) for part in fields["dist"]], fields["weights"])
    if name in IN_SCIPY:
        from scipy import stats

        scipy_name, names, translate = IN_SCIPY[name]
        values = {key: fields[key] for key in names.split()}
        return _from_generator(name, getattr(stats, scipy_name), values, translate)
    if name in ("Censored", "Hurdle") or not hasattr(distribution, "ppf"):
        raise Unreadable("wrong type", "must be a continuous distribution of one number.")
    return _from_methods(name, distribution, fields["support"], quantiles="ppf")


def _from_frozen(frozen: foreign.Frozen) -> Curve:
    if hasattr(frozen.dist, "pmf"):
        raise _discrete()
    shapes, values = foreign.shape_names(frozen), foreign.arguments(frozen)

    def in_order(*parameters: float) -> list[float]:
        by_name = {"loc": 0, "scale": 1} | dict(zip(values, parameters, strict=True))
        return [by_name[key] for key in (*shapes, "loc", "scale")]

    curve = _from_generator(frozen.dist.name, cast(Generator, frozen.dist), values, in_order)
    our_names = OUR_NAMES.get(frozen.dist.name, {})
    return replace(curve, parameter_names=tuple(our_names.get(key, key) for key in values))


def _from_generator(
    name: str, generator: Generator, values: dict[str, float], translate: Translation
) -> Curve:
    if any(np.ndim(value) for value in values.values()):
        raise Unreadable("wrong type", "must be one distribution, but has a list as a parameter.")
    parameters = tuple(np.float64(value) for value in values.values())
    arguments = translate(*parameters)
    start, end = map(float, generator.support(*arguments))
    listed = ", ".join(f"{key}={parameter_text(value)}" for key, value in values.items())
    if not start < end:
        raise Unreadable("invalid parameter", f"has impossible parameters: {name}({listed}).")

    log_density = _without_underflow(lambda x: generator.logpdf(x, *arguments))
    landmarks = _finite(generator.ppf(LANDMARKS, *arguments))
    kernel = Kernel(log_density, (start, end), landmarks)

    def cdf(x: Array, parameters: Sequence[float]) -> Array:
        return generator.cdf(x, *translate(*parameters))

    return Curve(f"{name}({listed})", kernel, cdf, parameters, tuple(values))


def _from_random_variable(variable: object) -> Curve:
    if any(kind.__name__ == "DiscreteDistribution" for kind in type(variable).__mro__):
        raise _discrete()
    support = cast(foreign.RandomVariable, variable).support()
    known = _known_family(variable)
    return known or _from_methods(" ".join(str(variable).split()), variable, support, "icdf")


def _from_methods(name: str, distribution: object, support: Range, quantiles: str) -> Curve:
    methods = cast(Methods, distribution)
    start, end = map(float, support)
    if not start < end:
        raise Unreadable("invalid parameter", f"has impossible parameters: {name}.")
    landmarks = _finite(getattr(distribution, quantiles)(LANDMARKS))
    kernel = Kernel(_without_underflow(methods.logpdf), (start, end), landmarks)
    return Curve(name, kernel, lambda x, _: methods.cdf(x))


def _cdf_of(curve: Curve) -> Callable[[Array, Sequence[float]], Array]:
    assert curve.family_cdf, "only a plain function has no cdf"
    return curve.family_cdf


def _truncated(whole: Curve, lower: float, upper: float) -> Curve:
    support = max(whole.kernel.support[0], lower), min(whole.kernel.support[1], upper)
    whole_cdf = _cdf_of(whole)
    before, after = whole_cdf(np.array(support), whole.parameters)
    if not after - before > 1e-9:
        raise Unreadable("invalid parameter", "is cut to a range that holds almost no mass.")

    def log_density(x: Array) -> Array:
        return whole.kernel.log_density(x) - math.log(after - before)

    def cdf(x: Array, parameters: Sequence[float]) -> Array:
        first, last = whole_cdf(np.array(support), parameters)
        return (whole_cdf(np.clip(x, *support), parameters) - first) / (last - first)

    name = f"{whole.name} from {support[0]:g} to {support[1]:g}"
    kernel = Kernel(log_density, support, whole.kernel.landmarks)
    return Curve(name, kernel, cdf, whole.parameters, whole.parameter_names)


def _mixed(parts: Sequence[Curve], given_weights: object) -> Curve:
    """Its parameters are the weights without the last, and then those of each part."""
    weights = validate.column("weights", given_weights)
    weights = weights / weights.sum()
    borders = np.cumsum([len(parts) - 1, *(len(part.parameters) for part in parts[:-1])])

    def log_density(x: Array) -> Array:
        logs = np.array([log_density_at(part, x) for part in parts])
        logs[np.isnan(logs) & np.isfinite(logs).any(axis=0)] = -math.inf  # another part's far tail
        return special.logsumexp(logs + np.log(weights)[:, None], axis=0)

    def cdf(x: Array, parameters: Sequence[float]) -> Array:
        shares, *own = np.split(np.array(parameters), borders)
        cdfs = [_cdf_of(part)(x, list(values)) for part, values in zip(parts, own, strict=True)]
        return np.average(cdfs, axis=0, weights=[*shares, 1 - shares.sum()])

    starts, ends = zip(*(part.kernel.support for part in parts), strict=True)
    landmarks = np.concatenate([part.kernel.landmarks for part in parts])
    name = " + ".join(f"{w:.3g} {part.name}" for w, part in zip(weights, parts, strict=True))
    kernel = Kernel(log_density, (min(starts), max(ends)), landmarks)
    values = {f"weight of part {i}": weight for i, weight in enumerate(weights[:-1], 1)}
    for i, part in enumerate(parts, 1):
        for key, value in zip(part.parameter_names, part.parameters, strict=True):
            values[f"{key} of part {i}"] = value
    return Curve(name, kernel, cdf, tuple(values.values()), tuple(values))


def log_density_at(curve: Curve, x: Array) -> Array:
    """Also outside the support."""
    start, end = curve.kernel.support
    logs = curve.kernel.log_density(np.clip(x, start, end))
    return np.where((start <= x) & (x <= end), logs, -math.inf)


def _finite(values: Array) -> Array:
    values = np.asarray(values, dtype=float)
    return values[np.isfinite(values)]


def _discrete() -> Unreadable:
    cause = "is discrete, but the grid is for a continuous parameter. Use a table of hypotheses."
    return Unreadable("discrete", cause)


def read_model(
    prior: object, likelihood: object, log_likelihood: object, support: object
) -> tuple[Curve, UserFunction]:
    """The arguments that `update_on_grid` and `check_update` share."""
    span = validate.span("support", support, (-math.inf, math.inf))
    curve = read("prior", prior, span)
    if span and curve.kernel.support != span:
        raise ValueError(f"support is for a prior that is a function. {curve.name} has its own.")
    if (likelihood is None) == (log_likelihood is None):
        raise TypeError("Give either likelihood or log_likelihood: a function of the parameter.")
    if likelihood is None:
        return curve, UserFunction("log likelihood", log_likelihood, is_log=True)
    return curve, UserFunction("likelihood", likelihood)
