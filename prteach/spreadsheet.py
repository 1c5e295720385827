"""Writing CSV files that are safe to open in a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

# A spreadsheet that expects the other separator starts a new cell within ours, so those places count too.
_FORMULA = re.compile(r"(^\s*|[;,\t\r\n]\"*)(?=[=+\-@])")
_MAX_CELL = 30_000  # Excel's cells end a little above this


def as_text(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet would see a formula begin.

    >>> as_text("=1+1"), as_text("so F1 = 0.8;@x")
    ("'=1+1", "so F1 = 0.8;'@x")
    """
    return _FORMULA.sub(r"\1'", text[:_MAX_CELL])


def number(value: float | None, decimal: str = ".") -> str:
    """Points to two decimals. None is an empty cell."""
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".").replace(".", decimal)


def decimal_mark(separator: str) -> str:
    """The one that a spreadsheet expects in a file with this separator."""
    return "," if separator == ";" else "."


def parse_points(text: str) -> float | None:
    """Read points with either decimal mark. Anything else gives None."""
    text = unicodedata.normalize("NFKC", text)
    is_number = re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?", text)
    return float(text.replace(",", ".")) if is_number else None


def to_csv(rows: Iterable[Iterable[str]], separator: str = ",", encoding: str = "utf-8") -> bytes:
    """The rows as a file."""
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)
