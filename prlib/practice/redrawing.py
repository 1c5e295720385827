"""The rule by which a student's numbers are drawn again, until they tell the answer and the mistakes apart.

It looks like the checker's tolerance, but must not follow it: any change here gives students other numbers in
homework that is under way.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any


def all_apart(answers: Iterable[Mapping[Any, float]], decimals: int) -> bool:
    """Whether each two of these answers differ clearly in at least one entry."""
    seen: list[Mapping[Any, float]] = []
    for answer in answers:
        for other in seen:
            if not any(_apart(answer[path], other[path], decimals) for path in answer):
                return False
        seen.append(answer)
    return True


def _apart(one: float, other: float, decimals: int) -> bool:
    if math.isnan(one) or math.isnan(other):
        return math.isnan(one) != math.isnan(other)
    return one != other and abs(one - other) > 2 * max(_margin(one, decimals), _margin(other, decimals))


def _margin(value: float, decimals: int) -> float:
    if isinstance(value, int):
        return 1e-9
    if 0 < abs(value) < 10**-decimals:
        decimals = 1 - math.floor(math.log10(abs(value)))
    return 0.55 * 10.0**-decimals
