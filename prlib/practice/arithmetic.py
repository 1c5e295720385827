"""Numbers that remember how they were computed, so that a worked solution shows the very arithmetic that was done.

They are ints and floats, and work wherever those do. Like a calculator, they never raise: 1 / 0 is NaN. A function
that does not know them, such as `math.sqrt`, gives the right value and forgets the arithmetic.
"""

import math
import operator
from collections.abc import Callable, Iterable
from typing import Any


class Traced:
    """`origin` is the sign of the operation that gave this number, and its operands. `step` names a step's result."""

    __slots__ = ()
    origin: tuple[Any, ...]
    step: str

    def __add__(self, other: Any) -> Any:
        return _combine("+", self, other)

    def __radd__(self, other: Any) -> Any:
        return self if type(other) is int and other == 0 else _combine("+", other, self)  # `sum` starts from 0

    def __sub__(self, other: Any) -> Any:
        return _combine("−", self, other)

    def __rsub__(self, other: Any) -> Any:
        return _combine("−", other, self)

    def __mul__(self, other: Any) -> Any:
        return _combine("×", self, other)

    def __rmul__(self, other: Any) -> Any:
        return self if type(other) is int and other == 1 else _combine("×", other, self)  # `math.prod` starts from 1

    def __truediv__(self, other: Any) -> Any:
        return _combine("/", self, other)

    def __rtruediv__(self, other: Any) -> Any:
        return _combine("/", other, self)

    def __pow__(self, other: Any, modulus: Any = None) -> Any:
        return _combine("^", self, other)

    def __rpow__(self, other: Any, modulus: Any = None) -> Any:
        return _combine("^", other, self)

    def __neg__(self) -> Any:
        return _apply("minus", self)

    def __abs__(self) -> Any:
        return _apply("abs", self)


class _Whole(Traced, int):
    pass


class _Real(Traced, float):
    __slots__ = ("origin", "step")


_KINDS: dict[type, Any] = {int: _Whole, float: _Real}


def traced(value: float) -> Any:
    """Return the number without a past."""
    return _Whole(value) if hasattr(value, "__index__") else _Real(value)


def _add(a: float, b: float) -> float:
    """Where the two cancel, the result is 0 and not what is left of the floats' own rounding."""
    total = a + b
    return 0.0 if total and abs(total) < 1e-12 * abs(a) and isinstance(total, float) else total


def _power(base: float, exponent: float) -> float:
    result = math.pow(base, exponent)  # this overflows at once, where ints would take for ever
    return base**exponent if isinstance(base, int) and isinstance(exponent, int) else result


OPERATIONS: dict[str, Callable[..., float]] = {
    "+": _add,
    "−": lambda a, b: _add(a, -b),
    "×": operator.mul,
    "/": operator.truediv,
    "^": _power,
    "minus": operator.neg,
    "abs": abs,
    "√": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
    "max": lambda *values: _like(max(values), values),
    "min": lambda *values: _like(min(values), values),
}


def _like(chosen: float, values: tuple[float, ...]) -> float:
    """max(0, -0.5) is 0.0. As an int, it would pass for a count."""
    return float(chosen) if any(isinstance(value, float) for value in values) else chosen


def _combine(sign: str, a: Any, b: Any) -> Any:
    """`_apply` for two operands. A check spends most of its time here."""
    try:
        value = OPERATIONS[sign](a.real, b.real)  # `real` is the plain int or float
    except (ArithmeticError, ValueError):
        value = math.nan
    if not (kind := _KINDS.get(type(value))):
        return value  # NumPy's, because the other operand was
    result = kind(value)
    result.origin = (sign, a, b)
    return result


def _apply(sign: str, *operands: Any) -> Any:
    try:
        result = traced(OPERATIONS[sign](*[operand.real for operand in operands]))
    except (ArithmeticError, ValueError):
        result = traced(math.nan)
    result.origin = (sign, *operands)
    return result


def origin(number: Any) -> tuple[Any, ...]:
    """The sign and the operands that gave a number. The sign is "" if it was given, or is a step's result."""
    return getattr(number, "origin", ("",))


def with_terms_rounded(number: Any, rounding: Callable[[float], float]) -> Any:
    """Compute a number again as someone would who writes down each term, numerator and denominator."""
    sign, *operands = origin(number)
    terms = []
    for operand in operands:
        term = with_terms_rounded(operand, rounding)
        terms.append(term if origin(operand)[0] in ("", sign) else rounding(term.real))
    return _apply(sign, *terms) if sign else number


def sqrt(x: float) -> float:
    """The square root."""
    return _apply("√", x)


def exp(x: float) -> float:
    """e to the power of x."""
    return _apply("exp", x)


def log(x: float) -> float:
    """The natural logarithm."""
    return _apply("ln", x)


def maximum(*values: float) -> float:
    """The largest of the values. Unlike `max`, it shows in the worked solution."""
    return _apply("max", *values)


def minimum(*values: float) -> float:
    """The smallest of the values. Unlike `min`, it shows in the worked solution."""
    return _apply("min", *values)


def mean(values: Iterable[float]) -> float:
    """The sum of the values, divided by their number."""
    terms = [value if isinstance(value, Traced) else traced(value) for value in values]
    return _apply("/", sum(terms), len(terms))
