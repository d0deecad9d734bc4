"""How a result reads in the prose. An {eval} expression can call NAMES without an import."""

from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from numbers import Real
import re
from typing import SupportsFloat

import numpy as np

UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
LARGE = {1_000_000: "million", 1000: "thousand", 100: "hundred"}
PLAIN, RAISED = "-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
# PreliZ's .params depend on how a distribution was made. These attributes do not.
PARAMETERS = {"Beta": ("alpha", "beta"), "Gamma": ("alpha", "beta"), "Normal": ("mu", "sigma")}


def show(value: object) -> str:
    """What an expression gives when it names no format."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if value is None:
        return "NA"
    if isinstance(value, str | bool | Fraction):
        return str(value)
    if isinstance(value, int):
        return _written(Decimal(value))
    if isinstance(value, Real):
        number = _decimal(value)
        is_whole = number == number.to_integral_value() and abs(number) < 10**12
        return _written(number.normalize()) if is_whole else digits(value)
    if isinstance(value, list | tuple | range):
        return ", ".join(map(show, value))
    return _distribution(value)


def digits(value: SupportsFloat, count: int = 4) -> str:
    """To this many significant digits, with no zeros at the end: 0.0302."""
    number = _significant(value, count)
    if number and not -4 <= number.adjusted() < 12:
        return scientific(value, count)
    return _written(number)


def decimals(value: SupportsFloat, count: int = 2) -> str:
    """With exactly this many decimals: 1.60."""
    last_place = Decimal(1).scaleb(-count)
    return _written(_decimal(value).quantize(last_place, ROUND_HALF_UP))


def percent(share: SupportsFloat, count: int = 0) -> str:
    """With this many decimals: 10.9%."""
    return f"{decimals(100 * float(share), count)}%"


def scientific(value: SupportsFloat, count: int = 4) -> str:
    """To this many significant digits: 6.865 × 10⁻⁴."""
    number = _significant(value, count)
    power = number.adjusted()
    raised = str(power).translate(str.maketrans(PLAIN, RAISED))
    return f"{number.scaleb(-power):f} × 10{raised}"


def words(value: SupportsFloat) -> str:
    """A whole number in words: twenty-one."""
    number = int(_decimal(value))
    if number != _decimal(value):
        raise ValueError(f"only a whole number can be put in words, and {value} is not one")
    if number < 0:
        return f"minus {words(-number)}"
    if number < 20:
        return UNITS.split()[number]
    if number < 100:
        tens, units = divmod(number, 10)
        start = TENS.split()[tens - 2]
        return f"{start}-{words(units)}" if units else start
    size = max(size for size in LARGE if size <= number)
    count, rest = divmod(number, size)
    start = f"{words(count)} {LARGE[size]}"
    if rest == 0:
        return start
    return f"{start} and {words(rest)}" if rest < 100 else f"{start} {words(rest)}"


def capitalised_words(value: SupportsFloat) -> str:
    """To begin a sentence: Twenty-one."""
    return words(value).capitalize()


def listed(items: Iterable[object], last: str = "and") -> str:
    """As in a sentence: 0, 1 and 2."""
    texts = [show(item) for item in items]
    if not texts:
        return "none"
    *others, final = texts
    return f"{', '.join(others)} {last} {final}" if others else final


def plural(count: float, one: str, many: str | None = None) -> str:
    """The word that fits a count: guest or guests, was or were."""
    if count == 1:
        return one
    return f"{one}s" if many is None else many


def table(rows: Iterable[Iterable[object]]) -> str:
    """A Markdown table, whose first row is its header."""
    header, *body = ([show(entry).replace("|", r"\|") for entry in row] for row in rows)
    if any(len(row) != len(header) for row in body):
        raise ValueError(f"each row of the table needs {len(header)} entries, like its header")
    rule = ["---"] * len(header)
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *body])


NAMES: dict[str, Callable[..., str]] = {
    "digits": digits,
    "decimals": decimals,
    "percent": percent,
    "scientific": scientific,
    "words": words,
    "Words": capitalised_words,
    "listed": listed,
    "plural": plural,
    "table": table,
}


def as_maths(text: str) -> str:
    """The same result, for use between dollar signs."""
    text = re.sub(f"× 10([{RAISED}]+)", r"\\times 10^{\1}", text)
    text = text.translate(str.maketrans(RAISED, PLAIN))
    text = re.sub(r"(?<!\\)%", r"\\%", text)
    text = re.sub(r"(?<=\d),(?=\d{3})", "{,}", text)
    return re.sub(r"(?<![\\\w])([A-Z][A-Za-z]+)\(", r"\\text{\1}(", text)


def _decimal(value: SupportsFloat) -> Decimal:
    """Without the noise in a float's last digits, so that 0.285 rounds up as it does by hand."""
    number = Decimal(f"{float(value):.13g}")
    if not number.is_finite():
        raise ValueError(f"the result is {value}")
    return number


def _significant(value: SupportsFloat, count: int) -> Decimal:
    return _decimal(value).normalize(Context(prec=count, rounding=ROUND_HALF_UP))


def _written(number: Decimal) -> str:
    return f"{number:z,f}" if abs(number) >= 10_000 else f"{number:zf}"


def _distribution(value: object) -> str:
    kind = type(value)
    library, name = kind.__module__.split(".")[0], kind.__name__
    if library == "conjugacy" and hasattr(value, "name"):  # a summary's prior or posterior
        return str(value.name)
    if library == "conjugacy" and hasattr(value, "pdf"):
        return str(value)
    if library in ("preliz", "scipy") and name in PARAMETERS:
        parameters = [getattr(value, attribute) for attribute in PARAMETERS[name]]
    elif library == "preliz" and hasattr(value, "params"):
        parameters = list(value.params)
    elif library == "scipy" and hasattr(value, "dist"):
        name, parameters = _frozen(value.dist, vars(value)["args"], vars(value)["kwds"])
    else:
        raise TypeError(f"a {name} cannot be shown in the prose")
    # A comma between thousands would read as one more parameter.
    return f"{name}({', '.join(show(number).replace(',', '') for number in parameters)})"


def _frozen(family: object, args: tuple, keywords: dict) -> tuple[str, list[float]]:
    """The name and parameters of a SciPy distribution, as the course writes them."""
    name, shapes = vars(family)["name"], vars(family)["shapes"]
    shape_names = shapes.split(", ") if shapes else []
    given = dict(zip([*shape_names, "loc", "scale"], args, strict=False)) | keywords
    loc, scale = given.get("loc", 0), given.get("scale", 1)
    if name == "norm":
        return "Normal", [loc, scale]
    if name == "gamma" and loc == 0:
        return "Gamma", [given["a"], 1 / scale]
    known = {
        "beta": "Beta",
        "binom": "Binomial",
        "betabinom": "BetaBinomial",
        "poisson": "Poisson",
        "nbinom": "NegativeBinomial",
    }
    if name in known and (loc, scale) == (0, 1):
        return known[name], [given[shape] for shape in shape_names]
    raise TypeError(f"this {name} of SciPy's has no name in the course, so write its parameters")
