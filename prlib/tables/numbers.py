"""One cell as a number, with a decimal point or a decimal comma, and perhaps with a unit."""

import math
import re
import unicodedata

from babel import Locale
from babel.numbers import NumberFormatError, parse_decimal

MARKS = ".,"
SYMBOLS = {"%", "$", "€", "£", "¥", "₹"}
_LOCALES = {".": Locale("en"), ",": Locale("de")}
_THOUSANDS = {".": ",", ",": "."}
_QUANTITY = re.compile(
    r"""(?P<sign>[-+]?) (?P<before>[$€£¥₹]?) \s? (?P<late_sign>[-+]?)
        (?P<digits>[.,]?\d(?:[\d.,]|['’\ ](?=\d))*) (?P<exponent>[eE][-+]?\d+)?
        \s? (?P<after>[^\d\s.,+-][^\s.,+-]{0,7})?""",
    re.VERBOSE,
)


def read_number(cell: str, mark: str) -> tuple[float, str] | None:
    """The number in a cell and its unit, if `mark` is the decimal mark. None if the cell is no such number.

    >>> read_number("1.234,5 kg", ","), read_number("(2.50)", "."), read_number("5%", "."), read_number("1.5", ",")
    ((1234.5, 'kg'), (-2.5, ''), (0.05, '%'), None)
    """
    if len(cell) < 30 and cell.removeprefix("-").replace(mark, "", 1).isdecimal():  # most cells, and much quicker
        return float(cell.replace(",", ".")), ""
    found = _QUANTITY.fullmatch(_tidy(cell))
    if not found:
        return None
    sign, before, late_sign, digits, exponent, after = found.groups("")
    if not digits.replace(mark, "").isdecimal():  # Babel knows where a thousands separator may stand
        try:
            grouped = re.sub("['’ ]", _THOUSANDS[mark], digits)
            digits = str(parse_decimal(grouped, _LOCALES[mark], strict=True))
        except (NumberFormatError, ArithmeticError):
            return None
    try:
        number = float(sign + late_sign + digits.replace(",", ".") + exponent)
    except ValueError:
        return None
    unit = before + after
    return (number / 100 if unit == "%" else number, unit) if math.isfinite(number) else None


def plain_numbers(cell: str) -> list[float]:
    """What a cell could mean under either decimal mark, if it is a number with at most a symbol such as $ or %.

    >>> plain_numbers("1.234"), plain_numbers("2nd")
    ([1.234, 1234.0], [])
    """
    readings = filter(None, (read_number(cell, mark) for mark in MARKS))
    return [number for number, unit in readings if not unit or unit in SYMBOLS]


def _tidy(cell: str) -> str:
    """Plain spaces and digits, and a minus sign in front where an accountant writes (5) or 5-."""
    if cell.isascii() and not cell.endswith((")", "-")):
        return cell
    cell = re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell))
    return re.sub(r"^\((.+)\)$|^([\d.,]+)-$", r"-\1\2", cell)
