"""Finding the separator and the header of a CSV file. Every cell stays the text that it was."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from statistics import median_high

from bs4 import UnicodeDammit

MAX_BYTES = 100_000_000
_SEPARATORS = "\t;,|"  # a file with none of them may be separated by spaces
_SAMPLE, _SAMPLE_CHARACTERS = 200, 30_000
_TWO_NUMBERS = re.compile(r"\d  +-?\d|\d\.\d+ -?\d+\.\d")  # unlike "45 000", these cannot be one number


def plain_name(name: str) -> str:
    """A name without its letter case, spaces and punctuation.

    >>> plain_name(" E-Mail Address") == plain_name("email_address")
    True
    """
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


@dataclass(slots=True)
class Row:
    """A row's cells, and its number as a spreadsheet shows it."""

    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        """A cell without surrounding spaces. A column that the row or the table lacks is blank."""
        return self.cells[column].strip() if column is not None and column < len(self.cells) else ""


@dataclass
class Table:
    """`rows` are those below the header that are not empty."""

    name: str
    header: list[str]
    header_row: Row
    rows: list[Row]
    separator: str

    def column(self, *names: str) -> int | None:
        """The position of the first of these names that the header has."""
        for name in names:
            found = [k for k, heading in enumerate(self.header) if plain_name(heading) == plain_name(name)]
            if len(found) > 1:
                raise ValueError(f"{self.name} has {len(found)} columns named {name!r}. Keep one.")
            if found:
                return found[0]
        return None


def read_table(path: str | PathLike[str], expected: Collection[str] = ()) -> Table:
    """Read a CSV file. If some `expected` column names are given, the header is the row that has most of them."""
    path = Path(path)
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    raw = path.read_bytes()
    if not raw.strip():
        raise ValueError(f"{path.name} is empty.")
    text = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text or raw.startswith((b"PK\x03\x04", b"%PDF")):
        raise ValueError(f"{path.name} is not a CSV file. In a spreadsheet program, save it as CSV.")

    names = {plain_name(name) for name in expected}
    separator = _separator(text, names, path.name)
    if separator == "\t" and _is_aligned_by_eye(text, path.name):
        text, separator = text.replace("\t", " "), " "
    lines = _parse(text, separator, path.name)
    filled = [row for row in lines if any(map(str.strip, row.cells))]
    if not filled:
        raise ValueError(f"{path.name} is empty.")
    start = _header_position([row.cells for row in filled[:_SAMPLE]], names)
    header, rows = [cell.strip() for cell in filled[start].cells], filled[start + 1 :]
    too_long = [row for row in rows if any(map(str.strip, row.cells[len(header) :]))]
    is_one_short = all(len(row.cells) == len(header) + 1 for row in rows)
    if too_long and is_one_short and all(row[0] == str(k) for k, row in enumerate(rows, 1)):
        header = ["", *header]  # R's write.table numbers the rows, and leaves no place for that in the header
    elif too_long:
        row_names = " If each row starts with its name, as R saves it, give that column a heading." * is_one_short
        raise ValueError(
            f"Row {too_long[0].number} of {path.name} has more cells than its header. "
            f"Does a value hold {separator!r} without being in quotes?{row_names}"
        )
    return Table(path.name, header, filled[start], rows, separator)


def _is_aligned_by_eye(text: str, name: str) -> bool:
    """Whether this is a full table of mostly numbers, in which any run of tabs and spaces is one separator."""
    below_header = [line for line in text[:_SAMPLE_CHARACTERS].splitlines()[1:-1] if line.strip()]
    if len({line.count("\t") for line in below_header}) < 2 and not any(map(_TWO_NUMBERS.search, below_header)):
        return False
    cells = " ".join(below_header).split()
    if sum(bool(re.fullmatch(r"[-+]?[\d.]+", cell)) for cell in cells) <= len(cells) / 2:
        return False
    widths = {sum(map(bool, row.cells)) for row in _parse(text.replace("\t", " "), " ", name)}
    return len(widths - {0}) == 1


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    padded = separator == " " or f'{separator} "' in text
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=padded, strict=strict)


def _parse(text: str, separator: str, name: str) -> list[Row]:
    lines: list[Row] = []
    try:
        for cells in _rows(text, separator, strict=True):
            lines.append(Row(len(lines) + 1, cells))
    except csv.Error as error:
        raise ValueError(f"Row {len(lines) + 1} of {name} cannot be read ({error}). Is a quote left open?") from None
    return lines


def _known(cells: list[str], names: Collection[str]) -> int:
    return len({plain_name(cell) for cell in cells if len(cell) < 100}.intersection(names)) if names else 0


def _separator(text: str, names: Collection[str], name: str) -> str:
    """CleverCSV chooses among the separators that bring out the most expected names."""
    sample = text[:_SAMPLE_CHARACTERS]
    if len(sample) < len(text):
        sample = sample.rpartition("\n")[0] or sample
    known = {}
    for separator in [separator for separator in _SEPARATORS if separator in sample] or ", ":
        rows = islice(_rows(sample, separator), _SAMPLE)
        known[separator] = max((_known(cells, names) for cells in rows), default=0)
    candidates = [separator for separator in known if known[separator] == max(known.values())]
    if len(candidates) == 1:
        return candidates[0]

    from clevercsv import Detector  # slow to import

    dialect = Detector().detect(sample, delimiters=candidates)
    if dialect is None:
        raise ValueError(
            f"It is not clear which of {candidates} separates the columns of {name}. Save it with every text in quotes."
        )
    return dialect.delimiter or candidates[0]  # a single column has no separator


def _header_position(rows: list[list[str]], names: Collection[str]) -> int:
    """Titles above the header fill only a cell or two. The header may leave its first cell blank, over an index."""
    if any(known := [_known(cells, names) for cells in rows]):
        first = known.index(max(known))
        # A lone name that comes again and again is a value, such as a class, and not a heading.
        if max(known) > 1 or sum(known) == 1:
            return first
    counts = [sum(bool(cell.strip()) for cell in cells) for cells in rows]
    width = median_high(counts)
    for position, (cells, count) in enumerate(zip(rows, counts, strict=True)):
        if count > max(2, width / 2) or count + (not cells[0].strip()) >= width:
            return position
    return 0
