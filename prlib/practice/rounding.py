"""The ways in which people round a number that they write down."""

import math
from collections.abc import Callable

Rounding = Callable[[float], float]


def to_decimals(value: float, places: int, half_up: bool = True) -> float:
    """Round as people do, or with Python's own rule for a half. A count stays as it is.

    >>> to_decimals(0.125, 2), to_decimals(0.125, 2, half_up=False)
    (0.13, 0.12)
    """
    return value if isinstance(value, int) else round(value * (1 + 1e-12 * half_up), places)


def to_digits(value: float, places: int, half_up: bool = True) -> float:
    """Round to so many significant digits. A whole number stays as it is.

    >>> to_digits(0.005291, 3), to_digits(19.5, 2), to_digits(144.0, 2)
    (0.00529, 20.0, 144.0)
    """
    if not math.isfinite(value) or math.isclose(value, round(value), rel_tol=1e-12):
        return value
    return to_decimals(value, places - 1 - math.floor(math.log10(abs(value))), half_up)
