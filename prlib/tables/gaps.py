"""The ways in which people and programs write that a value is missing."""

import re
from collections.abc import Iterable

GAPS = {"", "na", "n/a", "#n/a", "#nv", "nan", "null", "?", "-", "\N{EN DASH}", "\N{EM DASH}"}
# These could be categories, so they are gaps only among many numbers. The last form is a spreadsheet's #DIV/0!.
GAP_AMONG_NUMBERS = re.compile(r"none|missing|unknown|unbekannt|n\.? ?a\.?|k\.? ?a\.?|<na>|\.+|-+|#[^\W\d]+(/0)?[!?]")


def filled(cells: Iterable[str]) -> list[str]:
    """The different cells that are no gap. Beside a plus, a minus is a value.

    >>> filled(["1", "NA", "-", "1"]), filled(["+", "-"])
    (['1'], ['+', '-'])
    """
    distinct = dict.fromkeys(cells)
    return [cell for cell in distinct if cell.casefold() not in GAPS or cell == "-" and "+" in distinct]
