"""Lists and paragraphs as plain text, so that a reader's names are never taken for markup."""

import textwrap
from collections.abc import Callable, Iterable


def listed(names: Iterable[object], most: int = 8) -> str:
    """Quote some names.

    >>> listed("abc", most=2)
    "'a', 'b' and 1 more"
    """
    quoted = [repr(str(name) if len(str(name)) <= 60 else f"{str(name)[:59]}…") for name in names]
    return ", ".join(quoted[:most]) + (f" and {len(quoted) - most:,} more" if len(quoted) > most else "")


def counted(count: int, thing: str) -> str:
    """A number and its noun.

    >>> counted(1, "row"), counted(2000, "row")
    ('1 row', '2,000 rows')
    """
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def decimals_for(claims: Callable[..., object], *figures: float, least: int = 2) -> int:
    """The fewest decimals with which the printed figures bear out the same claims as the exact ones.

    >>> decimals_for(lambda low, baseline: low > baseline, 0.5004, 0.5)
    4
    """
    for decimals in range(least, 12):
        if claims(*(float(f"{figure:.{decimals}f}") for figure in figures)) == claims(*figures):
            break
    return decimals


def paragraphs(*texts: str) -> str:
    """Each text starts a line, and is wrapped to fit a slide."""
    return "\n".join(textwrap.fill(text, 105, subsequent_indent="  ") for text in texts if text)
