"""The fields of a question's numbers. Their types say which values make sense, and which are counts."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from prlib.practice.arithmetic import traced
from prlib.practice.encoding import Unreadable, decode, encode
from prlib.practice.reading import WrongForm, read_number
from prlib.practice.wording import listed

MAX_TYPED_VALUES = 500
MAX_SIZE = 1e9
_NAME = re.compile(r"[^\W_](?:[\w .,'+%/()-]{0,38}[^\s_])?")


@dataclass(frozen=True)
class Between:
    """The values that a field may take, as in ``Annotated[int, Between(2, 10)]``. With `strictly`, not the ends."""

    low: float
    high: float = math.inf
    strictly: bool = False

    def __contains__(self, value: float) -> bool:
        return self.low < value < self.high if self.strictly else self.low <= value <= self.high

    def __str__(self) -> str:
        if self.high == math.inf:
            return f"{'above' if self.strictly else 'at least'} {self.low:g}"
        return f"{'strictly ' * self.strictly}between {self.low:g} and {self.high:g}"


Count = Annotated[int, Between(0)]
PositiveCount = Annotated[int, Between(1)]
Probability = Annotated[float, Between(0, 1)]
Positive = Annotated[float, Between(0, strictly=True)]


def require(holds: object, field: str, rule: str) -> None:
    """Refuse typed numbers unless a condition holds, as in ``require(g.k <= g.n, "k", "cannot exceed n")``."""
    if not holds:
        raise ValueError(f"`{field}` {rule}.")


@cache
def _types(numbers_class: type) -> dict[str, Any]:
    return get_type_hints(numbers_class, include_extras=True)


def traced_numbers(numbers: Any) -> Any:
    """A copy whose numbers remember their arithmetic. In a field of floats, 2 becomes 2.0, which is no count."""
    if numbers is None:
        return None
    types = _types(numbers.__class__)
    return replace(numbers, **{name: _traced(value, types[name]) for name, value in vars(numbers).items()})


def _traced(value: Any, kind: Any) -> Any:
    kind = kind.__origin__ if get_origin(kind) is Annotated else kind
    if isinstance(value, list | tuple | dict):
        inner = get_args(kind)[-1] if get_origin(kind) in (list, dict) else Any
        if isinstance(value, dict):
            return {key: _traced(item, inner) for key, item in value.items()}
        return [_traced(item, inner) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return traced(float(value) if kind is float else value)
    return value


def with_typed(numbers: Any, typed: Mapping[str, Any]) -> Any:
    """A copy with some fields replaced. A value that its field's type rules out is a ValueError that names it."""
    types, changes = _types(numbers.__class__), {}
    for name, value in typed.items():
        require(name in types, name, f"is not one of this question's numbers, which are {listed(types)}")
        plain = decode(encode(value))
        require(not isinstance(plain, Unreadable), name, f"cannot be read: {plain!r}")
        require(_size(plain) <= MAX_TYPED_VALUES, name, f"has more than {MAX_TYPED_VALUES} values")
        changes[name] = _read(plain, types[name], name)
    return replace(numbers, **changes)


def _size(value: Any) -> int:
    if isinstance(value, list | tuple | dict):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return 1


def _read(value: Any, kind: Any, where: str) -> Any:
    origin, arguments, but = get_origin(kind), get_args(kind), f"but it is {repr(value)[:60]}"
    if origin is Annotated:
        number = _read(value, arguments[0], where)
        require(number in arguments[1], where, f"must be {arguments[1]}, {but}")
        return number
    if origin is Literal:
        require(value in arguments, where, f"must be {listed(map(repr, arguments), 'or')}, {but}")
        return arguments[arguments.index(value)]
    if origin is list:
        require(isinstance(value, list | tuple) and value, where, f"must be a list that is not empty, {but}")
        return [_read(item, arguments[0], f"{where}[{k}]") for k, item in enumerate(value)]
    if origin is dict:
        require(isinstance(value, dict) and value, where, f"must be a dict that is not empty, {but}")
        key_kind, item_kind = arguments
        return {_read(key, key_kind, where): _read(item, item_kind, f"{where}[{key!r}]") for key, item in value.items()}
    if kind is bool:
        require(value in (True, False), where, f"must be True or False, {but}")
        return bool(value)
    if kind is str:  # it goes into Markdown, so it may hold no markup
        is_name = isinstance(value, str) and _NAME.fullmatch(value)
        require(is_name, where, f"must be a name of at most 40 letters, digits and spaces, {but}")
    return _read_number(value, kind is int, where, but) if kind in (int, float) else value


def _read_number(value: Any, whole: bool, where: str, but: str) -> float:
    try:
        number = math.nan if isinstance(value, list | tuple) else read_number(value, whole)
    except WrongForm:
        number = math.nan
    require(not math.isnan(number), where, f"must be a number, {but}")
    require(abs(number) <= MAX_SIZE, where, f"must be no larger than {MAX_SIZE:,.0f} in size, {but}")
    require(not whole or number.is_integer(), where, f"must be a whole number, {but}")
    return int(number) if number.is_integer() else number
