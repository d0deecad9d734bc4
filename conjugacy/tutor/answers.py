"""Read an answer as a student typed it. Each reader gives a plain value, or raises Unreadable with the cause."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
import math
import numbers
from typing import Any

import numpy as np

from ..maths import validate
from ..maths.families import Beta, Gamma, Normal
from ..maths.validate import shown

SCIPY_NAMES = {"beta": "Beta", "gamma": "Gamma", "norm": "Normal", "truncnorm": "TruncatedNormal"}
PRELIZ_PARAMETERS = {"Normal": ("mu", "sigma"), "TruncatedNormal": ("mu", "sigma", "lower", "upper")}


class Unreadable(Exception):
    """Why an answer cannot be judged, as the end of a sentence that begins with the answer's name."""

    def __init__(self, mistake: str, cause: str) -> None:
        self.mistake, self.cause = mistake, cause


class Blank(Exception):
    """The answer is still the placeholder."""


def is_blank(answer: Any) -> bool:
    if isinstance(answer, tuple | list):
        return any(item is ... for item in answer)
    return answer is None or answer is ...


def _refuse_misfits(answer: Any, wanted: str) -> None:
    if isinstance(answer, str):
        raise Unreadable("text", f"is the text {shown(answer)}. It should be {wanted}, without quotation marks.")
    if callable(answer):
        name = getattr(answer, "__name__", None) or getattr(answer, "name", "it")
        raise Unreadable(
            "not called", f"should be {wanted}, but {name} has not been called. Add its brackets: {name}(…)."
        )


def number(answer: Any) -> float:
    _refuse_misfits(answer, "a number")
    if getattr(answer, "shape", None) in ((), (1,)):
        answer = answer.item()
    elif isinstance(answer, tuple | list) and len(answer) == 1:
        answer = answer[0]
    if isinstance(answer, bool) or not isinstance(answer, numbers.Number) or isinstance(answer, complex):
        comma = " Python's decimal mark is a point, not a comma." if isinstance(answer, tuple) else ""
        raise Unreadable(
            "wrong type", f"should be one number, but is the {type(answer).__name__} {shown(answer)}.{comma}"
        )
    if not math.isfinite(value := float(answer)):  # type: ignore[arg-type]
        raise Unreadable(
            "not a number", f"contains {value}. Look for a missing value (NaN) or a division by zero in your sums."
        )
    return value


def _plain(answer: Any, dimensions: int) -> validate.Array | None:
    """The answer as floats, if NumPy can read it whole and it has nothing to remark on."""
    with suppress(ValueError):  # ragged
        values = np.asarray(answer)
        if values.ndim == dimensions and values.dtype.kind in "biuf" and np.isfinite(values).all():
            return values.astype(float)
    return None


def table(answer: Any) -> validate.Array:
    _refuse_misfits(answer, "a table of numbers")
    if (values := _plain(answer, 2)) is None:
        raise Unreadable("wrong type", "should be rows of numbers, all equally long: a 2-d array, or a list of lists.")
    return values


def array(answer: Any) -> validate.Array:
    _refuse_misfits(answer, "a list of numbers")
    if not np.iterable(answer) or isinstance(answer, dict | set):
        raise Unreadable("wrong type", f"should be a list or array of numbers, but is {shown(answer)}.")
    if (plain := _plain(answer, 1)) is not None:
        return plain
    answer = list(answer)
    if any(np.iterable(item) and len(_values(item)) > 1 for item in answer):
        raise Unreadable("wrong type", "should be one flat list of numbers, but has lists inside it.")
    return np.array([float(item) if isinstance(item, bool | np.bool_) else number(item) for item in answer])


def arrays(answer: Any) -> list[validate.Array]:
    _refuse_misfits(answer, "a list of arrays")
    if not np.iterable(answer) or not all(map(np.iterable, items := _values(answer))):
        raise Unreadable("wrong type", f"should be a list of arrays, but is {shown(answer)}.")
    return list(map(array, items))


def _values(answer: Any) -> list[Any]:
    return list(answer.values() if isinstance(answer, dict) else answer)


def numbers_of(length: int) -> Callable[[Any], validate.Array]:
    def read(answer: Any) -> validate.Array:
        if np.iterable(answer) and not isinstance(answer, str | set):
            items = _values(answer)
            answer = items[0] if len(items) == 1 and np.iterable(items[0]) else items  # `.hdi` is a pair in a tuple
        if len(values := array(answer)) != length:
            raise Unreadable("wrong length", f"should hold {length} numbers, but holds {len(values)}.")
        return values

    return read


def _named(answer: Any) -> tuple[str, list[Any]] | None:
    """The family and parameters of a PreliZ or frozen SciPy distribution, told without importing either."""
    if type(answer).__module__.startswith("preliz."):
        name = type(answer).__name__
        if not getattr(answer, "is_frozen", True):
            raise Unreadable(
                "no parameters", f"lacks a parameter. Give each of them; for a pair, write pz.{name}(*pair)."
            )
        return name, [getattr(answer, key, None) for key in PRELIZ_PARAMETERS.get(name, ("alpha", "beta"))]
    if not (hasattr(answer, "dist") and hasattr(answer, "kwds")):
        return None
    name = SCIPY_NAMES.get(answer.dist.name, answer.dist.name)
    keys = [*(answer.dist.shapes or "").replace(",", " ").split(), "loc", "scale"]
    given = {"loc": 0, "scale": 1} | dict(zip(keys, answer.args, strict=False)) | answer.kwds
    *shapes, loc, scale = (number(given[key]) for key in keys)
    if name in ("Normal", "TruncatedNormal"):
        return name, [loc, scale, *(loc + scale * end for end in shapes)]
    if name == "Gamma" and loc:
        raise Unreadable(
            "loc for rate",
            "is shifted sideways: the second argument of SciPy's gamma is loc, not the rate. "
            "Write stats.gamma(shape, scale=1 / rate), or pz.Gamma(shape, rate).",
        )
    if name == "Beta" and (loc, scale) != (0, 1):
        raise Unreadable(
            "shifted", "is shifted or stretched by loc or scale. A proportion lies from 0 to 1: leave both out."
        )
    return name, [*shapes, 1 / scale if scale else 0] if name == "Gamma" else shapes


def _distribution[F: (Beta, Gamma, Normal)](kind: type[F], names: tuple[str, str], about: str, answer: Any) -> F:
    wanted = f"a distribution such as pz.{kind.__name__}({', '.join(names)})"
    _refuse_misfits(answer, wanted)
    if isinstance(answer, tuple) and answer and _named(answer[0]):
        answer = answer[0]  # pz.maxent gives (distribution, axes) when it plots
    if isinstance(getattr(answer, "parameters", None), tuple):  # from summarize_ or fit_
        family = getattr(answer, "name", "")
        named = (
            (family.partition("(")[0] if isinstance(family, str) else "") or kind.__name__,
            list(answer.parameters),
        )
    elif not (named := _named(answer)):  # type: ignore[assignment]
        if "Axes" in type(answer).__name__:
            raise Unreadable(
                "wrong type", "is a plot. Store the distribution first, and call .plot_pdf() on the next line."
            )
        if not np.iterable(answer) or isinstance(answer, dict | set) or len(answer := list(answer)) != 2:
            raise Unreadable("wrong type", f"should be {wanted} or a pair of numbers, but is {shown(answer)}.")
        named = kind.__name__, list(answer)
    if named[0] != kind.__name__:
        raise Unreadable("wrong family", f"is of the {named[0]} family, but {about} calls for a {kind.__name__}.")
    first, second = map(number, named[1])
    for name, value in ((names[0], first), (names[1], second))[kind is Normal :]:
        if not validate.SMALLEST <= value <= validate.LARGEST:
            raise Unreadable(
                "invalid parameter", f"has {name} = {value:g}, but {name} must be positive (from 1e-12 to 1e12)."
            )
    return kind(first, second)


def beta(answer: Any) -> Beta:
    return _distribution(Beta, ("alpha", "beta"), "an unknown proportion", answer)


def gamma(answer: Any) -> Gamma:
    return _distribution(Gamma, ("shape", "rate"), "an unknown rate of events", answer)


def normal(answer: Any) -> Normal:
    return _distribution(Normal, ("mean", "sd"), "an unknown mean of normal measurements", answer)


@dataclass(frozen=True)
class Truncated:
    """A normal distribution, cut off at lower and upper."""

    mu: float
    sigma: float
    lower: float
    upper: float


def beta_or_truncated(answer: Any) -> Beta | Truncated:
    if not callable(answer) and (named := _named(answer)) and named[0] == "TruncatedNormal":
        return Truncated(*map(float, named[1]))
    return beta(answer)


def function_at(**points: Any) -> Callable[[Any], validate.Array]:
    """A reader that gives a function's values at the points, which are its arguments in order."""
    signature = f"a function of ({', '.join(points)})"

    def read(answer: Any) -> validate.Array:
        if not callable(answer):
            raise Unreadable(
                "not a function", f"should be {signature}, but is {shown(answer)}. Pass its name, with no brackets."
            )
        values = []
        for arguments in zip(*(column.tolist() for column in points.values()), strict=True):
            at = ", ".join(f"{name}={value:g}" for name, value in zip(points, arguments, strict=True))
            try:
                result = answer(*arguments)
            except (Exception, SystemExit) as error:
                tip = " In Python, a power is written **." if "for ^" in str(error) else ""
                cause = f"raised {type(error).__name__} at {at}: {str(error)[:200]}.{tip}"
                raise Unreadable("function raises", cause) from error
            if result is ...:
                raise Blank
            if result is None:
                raise Unreadable("returns None", "returns None. Does its last line begin with return?")
            try:
                values.append(number(result))
            except Unreadable as problem:
                raise Unreadable(problem.mistake, f"has a result at {at} that {problem.cause}") from problem
        return np.array(values)

    return read
