"""A number as a person types it: 0.25, 0,25, 1/4, 25% or 2.5e-1. Nothing is ever evaluated."""

import math
import re

from .validate import shown

LONGEST = 60  # characters
NUMERAL = re.compile(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]+)?", re.IGNORECASE)
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


class Mistyped(ValueError):
    """Its message says what is wrong, and goes on from the name of what was typed."""


def read(typed: str) -> float:
    text = typed.replace("−", "-").strip()
    parts = [part.strip() for part in text.removesuffix("%").split("/")]
    if len(text) > LONGEST or len(parts) > 2 or not all(map(NUMERAL.fullmatch, parts)):
        forms = "0.25, 0,25, 1/4 or 25%"
        raise Mistyped(f"is {shown(text) if text else 'empty'}. Type one number, such as {forms}.")

    numerator, denominator = _value(parts[0]), _value(parts[1]) if parts[1:] else 1
    if denominator == 0 or not math.isfinite(numerator / denominator):
        raise Mistyped(f"is {shown(text)}, which is not a finite number.")
    value = numerator / denominator
    return value / 100 if text.endswith("%") else value


def _value(numeral: str) -> float:
    decimal = numeral.replace(",", ".")
    if MAYBE_THOUSANDS.fullmatch(numeral):
        either = f"{decimal} or {numeral.replace(',', '')}"
        raise Mistyped(f"could mean {either}. Type the one that you mean.")
    return float(decimal)
