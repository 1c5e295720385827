"""Noticing, in a notebook, that the answer being checked is not the one that the student means.

That happens when an answer's cell fails and leaves the old value in place, and when the numbers change under an
answer. Outside IPython, nothing is watched.
"""

import ast
import re
import sys
from functools import cache
from typing import Any

from prlib.practice.feedback import Feedback

# The first word of an unindented line that is no call, and a second one as in `def name`.
_OPENING_WORDS = re.compile(r"^(\w+)\b(?! *[(.])(?: +(\w+))?", re.MULTILINE)


class Watcher:
    """Follows the cells that one shell runs."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._before: dict[str, Any] = {}
        self._set_by: dict[str, set[str]] = {}
        self._failed: dict[str, tuple[Any, str]] = {}
        self._last_check: dict[str, tuple[Any, Any]] = {}
        shell.events.register("pre_run_cell", self._starting)
        shell.events.register("post_run_cell", self._finished)

    def _starting(self, info: Any) -> None:
        try:
            names = names_set(ast.parse(self._shell.transform_cell(info.raw_cell)))
        except (SyntaxError, ValueError, RecursionError):
            names = {name for found in _OPENING_WORDS.findall(info.raw_cell) for name in found}
            names |= self._set_by.get(info.cell_id, set())
        if info.cell_id:
            self._set_by[info.cell_id] = names
        self._before = {name: self._shell.user_ns.get(name) for name in names}
        for name in names:
            self._failed.pop(name, None)

    def _finished(self, result: Any) -> None:
        if error := result and (result.error_before_exec or result.error_in_exec):
            for name, old in self._before.items():
                if self._shell.user_ns.get(name) is old:
                    self._failed[name] = (old, type(error).__name__)
        self._before = {}

    def failure(self, name: str, answer: Any) -> str | None:
        """The kind of error that kept a cell from replacing this answer, if there was one."""
        old, error = self._failed.get(name, (None, None))
        return error if answer is old else None

    def was_for_other_numbers(self, question: str, given: Any, captured: Any, remember: bool) -> bool:
        """Whether this same answer was first checked on other numbers. Without `remember`, that is said only once."""
        earlier_given, earlier_answer = self._last_check.get(question, (given, None))
        stale = earlier_answer == captured and earlier_given != given
        if not (stale and remember):
            self._last_check[question] = (given, captured)
        return stale


def names_set(tree: ast.Module) -> set[str]:
    """The names that a cell's top level assigns to, fills in, or defines."""
    names = set()
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            names.add(statement.name)
            continue
        for node in ast.walk(statement):
            if isinstance(getattr(node, "ctx", None), ast.Store):
                while isinstance(node, ast.Subscript):
                    node = node.value
                if isinstance(node, ast.Name):
                    names.add(node.id)
    return names


_watcher_of = cache(Watcher)


def watcher() -> Watcher | None:
    """The watcher of this notebook, which starts at the first call."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return _watcher_of(shell) if shell else None


def failed_cell(name: str, answer: Any) -> Feedback | None:
    """What a check says if this answer is only what a cell that failed has left in place."""
    if (watching := watcher()) and (error := watching.failure(name, answer)):
        detail = f"It stopped with the error `{error}`, so `{name}` still has its old value."
        return Feedback("unanswered", 0.0, "Your answer's cell failed.", f"{detail} Correct it, and run both cells.")
    return None
