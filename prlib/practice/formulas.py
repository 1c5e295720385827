"""Writing out a traced number's arithmetic, as plain text that any page, paper or quiz can hold."""

import math
from typing import Any

from prlib.practice.arithmetic import origin

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_BINDING = {"+": _SUM, "−": _SUM, "minus": _SUM, "×": _PRODUCT, "/": _PRODUCT, "^": _POWER}
_RAISED = {2: "²", 3: "³"}


def written(number: float, places: int) -> str:
    """A number to so many decimals, or to as many significant digits if it is small.

    >>> written(7 / 24, 4), written(-0.5, 4), written(0.00123456, 4), written(math.nan, 4)
    ('0.2917', '−0.5', '0.001235', 'undefined')
    """
    if not math.isfinite(number):
        return "undefined"
    text = f"{number:.{places}g}" if 0 < abs(number) < 1 else f"{number + 0:.{places}f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def is_exact(number: float, places: int) -> bool:
    """Whether `written` loses no digit of it."""
    return not math.isfinite(number) or math.isclose(float(written(number, places).replace("−", "-")), number)


def formula(number: Any, places: int) -> str:
    """The arithmetic that led to a number, back to the given numbers and the earlier steps.

    >>> from prlib.practice.arithmetic import sqrt, traced
    >>> formula((1 - traced(0.04)) * sqrt(traced(-3) ** 2 + 1), places=4)
    '(1 − 0.04) × √((−3)² + 1)'
    """

    def part(operand: Any, at_least: int) -> str:
        text = formula(operand, places)
        return text if _binding(operand) >= at_least else f"({text})"

    def after_sign(operand: Any, at_least: int) -> str:
        text = part(operand, at_least)
        return f"({text})" if text.startswith("−") else text

    def factor(operand: Any) -> str:
        return part(operand, _POWER if _sign(operand) == "/" else _PRODUCT)

    match _sign(number), origin(number)[1:]:
        case "", _:
            return written(number.real, places)
        case "+", (left, right):
            return f"{part(left, _SUM)} + {after_sign(right, _SUM)}"
        case "−", (left, right):
            return f"{part(left, _SUM)} − {after_sign(right, _PRODUCT)}"
        case "×", (left, right):
            return f"{factor(left)} × {factor(right)}"
        case "/", (left, right):
            return f"{factor(left)} / {part(right, _POWER)}"
        case "^", (base, exponent):
            raised = None if _sign(exponent) else _RAISED.get(exponent)
            return part(base, _ATOM) + (raised or f"^{part(exponent, _ATOM)}")
        case "minus", (only,):
            return f"−{after_sign(only, _PRODUCT)}"
        case "abs", (only,):
            return f"|{formula(only, places)}|"
        case "√", (only,):
            return f"√{part(only, _ATOM)}"
        case name, arguments:
            return f"{name}({', '.join(formula(argument, places) for argument in arguments)})"


def _sign(number: Any) -> str:
    return origin(number)[0]


def _binding(number: Any) -> int:
    if _sign(number) == "√":
        return _POWER
    if _sign(number):
        return _BINDING.get(_sign(number), _ATOM)
    return _SUM if number < 0 else _ATOM
