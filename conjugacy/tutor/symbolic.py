"""Read SymPy's numbers and formulas, without importing SymPy."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import Protocol, TypeGuard

from .unreadable import Unreadable

SPELT_OUT = {"α": "alpha", "β": "beta", "σ": "sigma", "μ": "mu", "λ": "lambda", "π": "pi"}


class Expression(Protocol):
    free_symbols: Set[object]

    def subs(self, values: Mapping[object, float], /) -> "Expression": ...

    def doit(self) -> "Expression": ...

    def __complex__(self) -> complex: ...


def is_expression(answer: object) -> TypeGuard[Expression]:
    """Whether this is one SymPy number or formula, and not a matrix or a function."""
    ancestors = {(kind.__module__, kind.__name__) for kind in type(answer).__mro__}
    is_function = type(answer).__name__ == "Lambda"
    is_matrix = getattr(answer, "is_Matrix", False)
    return ("sympy.core.expr", "Expr") in ancestors and not is_function and not is_matrix


def value_of(expression: Expression) -> float:
    if expression.free_symbols:
        symbols = ", ".join(sorted(map(str, expression.free_symbols)))
        cause = f"should be a number, but still contains {symbols}. Put in values with .subs(…)."
        raise Unreadable("symbols left", cause)
    value = complex(expression.doit())
    if value.imag:
        raise Unreadable("not a number", f"should be a real number, but is {expression}.")
    return value.real


def as_function(formula: Expression, arguments: Sequence[str]) -> Callable[..., Expression]:
    """A formula as a function of these arguments. Its symbols must bear their names."""
    names = {symbol: SPELT_OUT.get(str(symbol), str(symbol)) for symbol in formula.free_symbols}
    strangers = sorted(set(names.values()) - set(arguments))
    if strangers:
        cause = f"contains {', '.join(strangers)}. Name your symbols {', '.join(arguments)}."
        raise Unreadable("unknown symbol", cause)

    def function(*values: float) -> Expression:
        by_name = dict(zip(arguments, values, strict=True))
        return formula.subs({symbol: by_name[name] for symbol, name in names.items()})

    return function
