"""Small pieces of text that questions and feedback are put together from."""

import html
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from prlib.practice.target import decimals_in


def listed(items: Iterable[Any], last: str = "and") -> str:
    """Join items as a sentence would.

    >>> listed(["Apple", "Orange", "Mango"])
    'Apple, Orange and Mango'
    """
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: float, noun: str) -> str:
    """Write a number with its noun.

    >>> counted(1, "point"), counted(2.5, "point")
    ('1 point', '2.5 points')
    """
    return f"{number:g} {noun}{'s' * (number != 1)}"


def quoted(text: str, limit: int = 200) -> str:
    """Return a student's text as one short code span, in which no markup has any effect."""
    line = one_line(text[: limit + 1].replace("`", "'")).encode(errors="replace").decode()
    return f"`{line[:limit] or ' '}{' ...' if len(text) > limit else ''}`"


def as_html(message: str) -> str:
    """Escape a message, and set what stands between backticks as code."""
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", html.escape(message, quote=False))


def printable(text: str) -> str:
    """Blank out what could upset a terminal or a file. Line breaks stay."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in text)


def one_line(text: str) -> str:
    """Join the lines of a text that was wrapped to fit its file."""
    return " ".join(text.split())


def paragraphs(*parts: str) -> str:
    """Join blocks of Markdown. Each may be indented like a docstring, and may have a `table` set into it."""
    return "\n\n".join(_dedented(part) for part in parts if part)


def _dedented(text: str) -> str:
    """Take the first line's indent off each line that has it. Lines that were set into the text have none."""
    text = text.lstrip("\n")
    indent = text[: len(text) - len(text.lstrip(" "))]
    return "\n".join(line.removeprefix(indent) for line in text.splitlines()).rstrip()


def digits(number: float, decimals: int = 0) -> str:
    """Write a given number in full, with at least so many decimals.

    >>> digits(0.5, 2), digits(0.125, 2), digits(3.0), digits(0.1 + 0.2)
    ('0.50', '0.125', '3', '0.3')
    """
    return f"{number + 0:.{max(decimals, decimals_in(number))}f}"


def percent(proportion: float) -> str:
    """Write a proportion in full, in per cent.

    >>> percent(0.07), percent(0.005)
    ('7%', '0.5%')
    """
    return f"{digits(100 * proportion)}%"


def vector(values: Iterable[float]) -> str:
    """Write a vector, for use inside a formula.

    >>> vector([1.0, -2.5])
    '(1, -2.5)'
    """
    return f"({', '.join(map(digits, values))})"


def as_source(entries: Any) -> str:
    """Write nested dicts as Python, with a line for each row. The entries are source text already."""
    if not isinstance(entries, Mapping):
        return entries
    parts = [f"{json.dumps(key, ensure_ascii=False)}: {as_source(part)}" for key, part in entries.items()]
    nested = any(isinstance(part, Mapping) for part in entries.values())
    return "{\n" + "".join(f"    {part},\n" for part in parts) + "}" if nested else "{" + ", ".join(parts) + "}"


def table(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    """Return a Markdown table."""
    header = list(header)
    lines = [header, [":--"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
