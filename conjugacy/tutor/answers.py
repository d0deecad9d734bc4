"""Read an answer as a student typed it.

Each reader gives a plain value, or raises Unreadable with the cause.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
import math
import numbers
from typing import SupportsFloat, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike

from ..maths import validate
from ..maths.families import Beta, Family, Gamma, Normal
from ..maths.validate import Array, shown
from . import foreign, formulas, symbolic
from .foreign import Named
from .unreadable import Blank as Blank
from .unreadable import Unreadable as Unreadable


def is_blank(answer: object) -> bool:
    if isinstance(answer, tuple | list):
        return any(item is ... for item in answer)
    return answer is None or answer is ...


def _refuse_text_and_functions(answer: object, wanted: str) -> None:
    if isinstance(answer, str):
        cause = f"is the text {shown(answer)}. It should be {wanted}, without quotation marks."
        raise Unreadable("text", cause)
    if callable(answer) and not symbolic.is_expression(answer):
        name = getattr(answer, "__name__", None) or getattr(answer, "name", "it")
        cause = f"should be {wanted}, but {name} has not been called. Add its brackets: {name}(…)."
        raise Unreadable("not called", cause)


def _is_iterable(answer: object) -> TypeGuard[Iterable[object]]:
    return bool(np.iterable(answer))


def _is_ordered(answer: object) -> TypeGuard[Iterable[object]]:
    return _is_iterable(answer) and not isinstance(answer, dict | set)


def _items(answer: Iterable[object]) -> list[object]:
    """The entries of a list, or the values of a dict."""
    return list(answer.values() if isinstance(answer, dict) else answer)


# Numbers


def number(answer: object) -> float:
    _refuse_text_and_functions(answer, "a number")
    answer = _unwrapped(answer)
    if symbolic.is_expression(answer):
        value = symbolic.value_of(answer)
    elif isinstance(answer, numbers.Real | Decimal) and not isinstance(answer, bool):
        value = float(answer)
    else:
        raise Unreadable("wrong type", f"should be one number, but {_instead_of_number(answer)}")

    if not math.isfinite(value):
        advice = "Look for a missing value (NaN) or a division by zero in your sums."
        raise Unreadable("not a number", f"contains {value}. {advice}")
    return value


def _instead_of_number(answer: object) -> str:
    if isinstance(answer, np.ndarray):
        return f"is an array of {answer.size} numbers."
    if hasattr(answer, "posterior"):
        return "is a whole summary. Take one number from it, such as .posterior.mean."
    if hasattr(answer, "cdf"):
        return "is a whole distribution. Ask it for the number that you need."
    found = f"is the {type(answer).__name__} {shown(answer)}."
    if isinstance(answer, tuple):
        return f"{found} Python's decimal mark is a point, not a comma."
    return found


def _unwrapped(answer: object) -> object:
    """The only entry of an array or a list that has just one."""
    if getattr(answer, "shape", None) in ((), (1,)):
        return np.asarray(answer).item()
    if isinstance(answer, tuple | list) and len(answer) == 1:
        return answer[0]
    return answer


def _plain_floats(answer: object, dimensions: int) -> Array | None:
    """The answer as floats, if NumPy can read it whole and it has nothing to remark on."""
    try:
        values = np.asarray(answer)
    except ValueError:  # rows of different lengths
        return None
    is_numeric = values.dtype.kind in "biuf"
    if values.ndim == dimensions and is_numeric and np.isfinite(values).all():
        return values.astype(float)
    return None


def table(answer: object) -> Array:
    _refuse_text_and_functions(answer, "a table of numbers")
    values = _plain_floats(answer, dimensions=2)
    if values is None:
        cause = "should be rows of numbers, all equally long: a 2-d array, or a list of lists."
        raise Unreadable("wrong type", cause)
    return values


def array(answer: object) -> Array:
    _refuse_text_and_functions(answer, "a list of numbers")
    if not _is_ordered(answer):
        cause = f"should be a list or array of numbers, but is {shown(answer)}."
        raise Unreadable("wrong type", cause)
    values = _plain_floats(answer, dimensions=1)
    if values is not None:
        return values
    return np.array([_entry(item) for item in answer])


def _entry(item: object) -> float:
    if _is_iterable(item) and len(_items(item)) > 1:
        cause = "should be one flat list of numbers, but has lists inside it."
        raise Unreadable("wrong type", cause)
    if isinstance(item, bool | np.bool_):
        return float(item)
    return number(item)


def arrays(answer: object) -> list[Array]:
    _refuse_text_and_functions(answer, "a list of arrays")
    if _is_iterable(answer):
        rows = _items(answer)
        if all(map(_is_iterable, rows)):
            return [array(row) for row in rows]
    raise Unreadable("wrong type", f"should be a list of arrays, but is {shown(answer)}.")


def numbers_of(length: int) -> Callable[[object], Array]:
    """A reader of exactly so many numbers."""

    def read(answer: object) -> Array:
        if _is_iterable(answer) and not isinstance(answer, str | set):
            items = _items(answer)
            is_nested = len(items) == 1 and _is_iterable(items[0])  # `.hdi` is a pair in a tuple
            answer = items[0] if is_nested else items
        values = array(answer)
        if len(values) != length:
            cause = f"should hold {length} numbers, but holds {len(values)}."
            raise Unreadable("wrong length", cause)
        return values

    return read


# Distributions


def beta(answer: object) -> Beta:
    first, second = _parameters(answer, "Beta", "alpha, beta", "an unknown proportion")
    return Beta(_positive("alpha", first), _positive("beta", second))


def gamma(answer: object) -> Gamma:
    return _gamma(answer, "an unknown rate of events")


def gamma_of_precision(answer: object) -> Gamma:
    return _gamma(answer, "an unknown precision")


def _gamma(answer: object, unknown: str) -> Gamma:
    shape, rate = _parameters(answer, "Gamma", "shape, rate", unknown)
    return Gamma(_positive("shape", shape), _positive("rate", rate))


def normal(answer: object) -> Normal:
    mean, sd = _parameters(answer, "Normal", "mean, sd", "an unknown mean of normal measurements")
    return Normal(mean, _positive("sd", sd))


def _positive(name: str, value: float) -> float:
    if not validate.SMALLEST <= value <= validate.LARGEST:
        cause = f"has {name} = {value:g}, but {name} must be positive (from 1e-12 to 1e12)."
        raise Unreadable("invalid parameter", cause)
    return value


def _parameters(answer: object, family: str, arguments: str, unknown: str) -> list[float]:
    """The parameters of an answer that should be of this family."""
    wanted = f"a distribution such as pz.{family}({arguments})"
    _refuse_text_and_functions(answer, wanted)
    found = _distribution(answer, family) or Named(family, _pair(answer, wanted))
    if found.family != family:
        cause = f"is of the {found.family} family, but {unknown} calls for a {family}."
        raise Unreadable("wrong family", cause)
    try:
        return [number(value) for value in found.parameters]
    except Unreadable as problem:
        raise Unreadable(problem.mistake, f"has a parameter that {problem.cause}") from problem


def _distribution(answer: object, expected: str) -> Named | None:
    """What distribution the answer is, whichever library made it."""
    if isinstance(answer, Family):
        return Named(type(answer).__name__, tuple(answer.parameters))
    if isinstance(answer, tuple) and answer:
        return foreign.recognise(answer[0])  # pz.maxent gives (distribution, axes) when it plots

    parameters = getattr(answer, "parameters", None)
    if isinstance(parameters, tuple):  # from summarize_, which names the family, or from fit_
        name = getattr(answer, "name", None)
        family = name.partition("(")[0] if isinstance(name, str) else ""
        return Named(family or expected, parameters)
    return foreign.recognise(answer)


def _pair(answer: object, wanted: str) -> tuple[object, ...]:
    if "Axes" in type(answer).__name__:
        cause = "is a plot. Store the distribution first, and call .plot_pdf() on the next line."
        raise Unreadable("wrong type", cause)
    if hasattr(answer, "posterior"):
        cause = "is a whole summary. Add .posterior or .prior, to take one distribution from it."
        raise Unreadable("wrong type", cause)
    pair = tuple(answer) if _is_ordered(answer) else ()
    if len(pair) != 2:
        cause = f"should be {wanted} or a pair of numbers, but is {shown(answer)}."
        raise Unreadable("wrong type", cause)
    return pair


@dataclass(frozen=True)
class Truncated:
    """A normal distribution, cut off at lower and upper."""

    mu: float
    sigma: float
    lower: float
    upper: float


def beta_or_truncated(answer: object) -> Beta | Truncated:
    found = foreign.recognise(answer)
    if found and found.family == "TruncatedNormal":
        values = [float(cast(SupportsFloat, value)) for value in found.parameters]  # may be ±inf
        return Truncated(*values)
    return beta(answer)


# Formulas


def function_at(**points: ArrayLike) -> Callable[[object], Array]:
    """A reader that gives a function's values at the points, which are its arguments in order."""
    columns = [np.asarray(column).tolist() for column in points.values()]
    cases = [dict(zip(points, row, strict=True)) for row in zip(*columns, strict=True)]

    def read(answer: object) -> Array:
        if symbolic.is_expression(answer):
            answer = symbolic.as_function(answer, list(points))
        if not callable(answer):
            cause = (
                f"should be a function of ({', '.join(points)}), but is {shown(answer)}. "
                "Pass its name, with no brackets."
            )
            raise Unreadable("not a function", cause)
        return np.array([_result(answer, case) for case in cases])

    return read


def _result(function: Callable[..., object], arguments: Mapping[str, float]) -> float:
    """What a student's function gives at one test point."""
    place = ", ".join(f"{name}={value:g}" for name, value in arguments.items())
    try:
        result = function(*arguments.values())
    except (Exception, SystemExit) as error:
        cause = f"raised {type(error).__name__} at {place}: {str(error)[:200]}."
        advice = formulas.advice_on(error, arguments)
        raise Unreadable("function raises", f"{cause} {advice}".strip()) from error

    if result is ...:
        raise Blank
    if result is None:
        raise Unreadable("returns None", "returns None. Does its last line begin with return?")
    try:
        return number(result)
    except Unreadable as problem:
        cause = f"has a result at {place} that {problem.cause}"
        raise Unreadable(problem.mistake, cause) from problem
