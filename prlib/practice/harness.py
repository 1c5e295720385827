"""Trying a student's function where the question's file is not at hand: in sealed homework, and in its sandbox."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from prlib.practice.coding import Fault, call_with_arrays, no_result, other_result, same
from prlib.practice.encoding import decode
from prlib.practice.observing import capture_function

RUN = "run_case"


@dataclass(frozen=True)
class Harness:
    """All its fields are JSON. `source` defines `run_case`, or is empty for the usual call with arrays.

    `expected` has the right result of each of the encoded `cases`, if they are examples that have only one.
    """

    source: str
    forbidden: list[str]
    cases: list[Any]
    expected: list[Any] | None = None

    @cached_property
    def _run(self) -> Callable[..., Any]:
        variables: dict[str, Any] = {"__name__": __name__, RUN: call_with_arrays}
        exec(self.source, variables)
        return variables[RUN]

    def capture(self, answer: Any) -> Any:
        """What the function does on each case, as JSON."""
        return capture_function(answer, self._run, decode(self.cases), tuple(self.forbidden))

    def first_fault(self, captured: Any) -> Fault | None:
        """What is wrong on the first case that fails."""
        for k, (case, observation) in enumerate(zip(decode(self.cases), captured["observations"], strict=True)):
            if fault := no_result(case, observation):
                return fault
            result = decode(observation["result"])
            if self.expected and not same(result, expected := decode(self.expected[k])):
                return Fault(other_result(case, result, expected))
        return None
