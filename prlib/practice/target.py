"""When a typed number counts as a given value, with nothing but its own last digit rounded."""

import math
from dataclasses import dataclass
from decimal import Decimal


def decimals_in(number: float) -> int:
    """The decimals that a number shows. It may have been typed with more: 0.270 arrives as 0.27.

    >>> decimals_in(0.270), decimals_in(0.45 - 0.1), decimals_in(1e-7), decimals_in(300)
    (2, 2, 7, 0)
    """
    return max(0, -int(Decimal(f"{number:.12g}").as_tuple().exponent)) if math.isfinite(number) else 0


@dataclass(frozen=True)
class Target:
    """A value to hit. An int must be hit exactly, a float to `decimals` places, and a tiny one to two digits.

    >>> Target(7 / 24, decimals=2).accepts(0.29), Target(0.0003, decimals=2).accepts(0.0)
    (True, False)
    """

    value: float
    decimals: int

    @property
    def whole(self) -> bool:
        """Whether it is a count."""
        return isinstance(self.value, int)

    @property
    def places(self) -> int:
        """The number of decimals that an answer needs."""
        if 0 < abs(self.value) < 10**-self.decimals:
            return 1 - math.floor(math.log10(abs(self.value)))
        return self.decimals

    @property
    def tolerance(self) -> float:
        """Half a unit in the last place, and a little more: 0.24249 may be read as 0.2425, and rounded to 0.243."""
        return 1e-9 if self.whole else 0.55 * 10.0**-self.places

    def accepts(self, number: float) -> bool:
        """Whether the number is within the tolerance. NaN is hit by NaN alone."""
        if math.isnan(self.value):
            return math.isnan(number)
        return number == self.value or abs(number - self.value) <= self.tolerance

    def rounds_to(self, number: float) -> bool:
        """Whether the number is this value in every digit that it shows, and in all that were asked for."""
        places = max(decimals_in(number), self.decimals)
        slack = max(0.55 * 10.0**-places, 1e-10 * abs(self.value))
        return abs(number - self.value) <= slack or self.accepts(number) and not math.isfinite(self.value)

    def __str__(self) -> str:
        if math.isnan(self.value):
            return "undefined"
        if self.places > 8:
            return f"{self.value:.2e}"
        places = min(decimals_in(self.value), max(self.places + 1, 4))
        return str(self.value) if self.whole else f"{self.value + 0:.{places}f}"
