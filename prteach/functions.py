"""Telling whether two functions are the same code."""

import ast
import re
import warnings
from typing import NamedTuple


class Function(NamedTuple):
    """`exact` is the code less its name, comments and annotations, and `uniform` the same with its variables renamed.

    `size` counts the nodes of its syntax tree.
    """

    exact: str
    uniform: str
    size: int


def functions_in(source: str) -> list[Function]:
    """Those at the top level of some code. Code that cannot be read has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            definitions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
        return list(map(_forms, definitions))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _forms(function: ast.FunctionDef) -> Function:
    function.name, function.returns = "f", None
    function.body = function.body[ast.get_docstring(function) is not None :]
    own: dict[str, str] = {}
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
            own.setdefault(node.arg, f"name{len(own)}")
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.setdefault(node.id, f"name{len(own)}")
    exact = ast.dump(function)
    uniform = re.sub(r"\b(id|arg)='(\w+)'", lambda found: f"{found[1]}={own.get(found[2], found[2])}", exact)
    return Function(exact, uniform, sum(not isinstance(node, ast.expr_context) for node in ast.walk(function)))
