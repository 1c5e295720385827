"""Python's own traps, which any code question can name."""

import dis
import traceback
from collections.abc import Iterator
from itertools import pairwise
from types import CodeType, FunctionType
from typing import Any

from prlib.practice.declaration import Mistake

TRAPS = (
    Mistake("caret_for_power", "In Python, `^` is not a power but a bitwise operation. Write `x**2` for a square."),
    Mistake(
        "max_for_maximum",
        """`max` and `np.max` find the one largest entry, and the second argument of `np.max` is an axis. To compare
        entry by entry, use `np.maximum`. The same goes for `min`.""",
    ),
    Mistake(
        "array_as_condition",
        """A whole array was used as one condition, in an `if`, an `and` or an `or`. For each entry by itself, use
        `np.where`, `&` and `|`, or a loop.""",
    ),
    Mistake("math_on_array", "The functions of `math` take one number. For an array, use NumPy's, such as `np.exp`."),
)


def known_traps(*names: Any) -> tuple[str, ...]:
    """Those of the names that are a trap's. They may come from a student's kernel, and so be anything."""
    return tuple(trap.name for trap in TRAPS if trap.name in names)


def trap_that_raised(error: BaseException, builtin: Any) -> str | None:
    """The trap behind an error, if any. `builtin` is the last built-in function that failed."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last and any(s.offset == last.tb_lasti and _is_caret(s) for s in dis.get_instructions(last.tb_frame.f_code)):
        return "caret_for_power"
    in_numpy = {frame.f_code.co_name for frame in frames if frame.f_globals.get("__name__", "").startswith("numpy")}
    if in_numpy & {"max", "min", "amax", "amin"} and isinstance(error, TypeError | IndexError):
        return "max_for_maximum"
    if isinstance(error, ValueError) and "truth value of an array" in str(error):  # NumPy has no class for it
        return "max_for_maximum" if builtin is max or builtin is min else "array_as_condition"
    if isinstance(error, TypeError) and getattr(builtin, "__module__", None) == "math" and "array" in str(error):
        return "math_on_array"
    return None


def trap_in_source(function: Any) -> str | None:
    """On whole numbers, `x ^ 2` raises nothing and is merely wrong. Nobody means that operation with such a number."""
    for code in _with_inner(function.__code__ if isinstance(function, FunctionType) else None):
        for operand, operation in pairwise(dis.get_instructions(code)):
            is_constant = operand.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and type(operand.argval) is int
            if _is_caret(operation) and is_constant and operand.argval >= 2:
                return "caret_for_power"
    return None


def _is_caret(step: dis.Instruction) -> bool:
    return step.opname == "BINARY_OP" and step.argrepr in ("^", "^=")


def _with_inner(code: Any) -> Iterator[CodeType]:
    if isinstance(code, CodeType):
        yield code
        for constant in code.co_consts:
            yield from _with_inner(constant)
