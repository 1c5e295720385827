"""The routes and slips that readers wrote from the prompts alone.

Each is a function of a question's `given` and of `r`, which rounds a number that the student writes down.
"""

import importlib
import pkgutil
from collections import defaultdict

ROUTES, SLIPS = defaultdict(list), defaultdict(list)


def _registering(table):
    def for_question(id):
        def register(function):
            table[id].append(function)
            return function

        return register

    return for_question


route, slip = _registering(ROUTES), _registering(SLIPS)


def load():
    """Import every reader's files."""
    package = importlib.import_module("tests.fairness")
    for module in pkgutil.walk_packages(package.__path__, "tests.fairness."):
        if "_reader." in module.name:
            importlib.import_module(module.name)
