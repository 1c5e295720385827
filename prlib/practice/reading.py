"""Reading a number or a table in whatever ordinary form it was given. Text is parsed, never evaluated."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from prlib.practice.wording import listed, one_line, quoted

Path = tuple[str, ...]

_DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?"
_NUMBER = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%?)")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[,.]\d{3})+")
_WITH_BOTH_MARKS = re.compile(r"[+-]?[1-9]\d{0,2}([,.])\d{3}(?:\1\d{3})*(?!\1)[,.]\d+")
_SPACED = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:[ '’]\d{3})+|\d+)(?:[.,](?:(?:\d{3} )+\d{1,3}|\d+))?(?!\d)")
_TIMES_TEN = re.compile(r" ?[*×x·⋅] ?10 ?(?:\^|\*\*) ?(?:([+-]?\d+)|\(([+-]?\d+)\)|\{([+-]?\d+)\})")
_RAISED = re.compile("[⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SIGNS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d", "-") | dict.fromkeys("⁄∕÷", "/")
)
_SYNONYMS = {"ppv": "precision", "sensitivity": "recall", "f1score": "f1"}
_COMMA = "Python reads 0,29 as two numbers, so write a decimal point: 0.29."


class WrongForm(Exception):
    """The answer cannot be read. The message tells the student why."""


def visible(text: str) -> str:
    r"""Return text as it looks: without invisible characters, and with plain digits, spaces and minus signs.

    >>> visible("\u2013 0.5\u202c"), visible("2·10⁻¹"), visible("1½")
    ('- 0.5', '2·10^-1', '1 1/2')
    """
    shown = []
    for char in _RAISED.sub(r"^\g<0>", text):  # or the square of 2 would become 22
        if unicodedata.category(char) != "Cf" and not "\ufe00" <= char <= "\ufe0f":
            shown.append(f" {char}" if unicodedata.decomposition(char).startswith("<fraction>") else char)
    return one_line(unicodedata.normalize("NFKC", "".join(shown)).translate(_SIGNS))


def is_blank(value: Any) -> bool:
    """Whether nothing has been filled in, also in a template that holds only `...`."""
    if isinstance(value, dict | list | tuple):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    return value is ... or value is None or isinstance(value, str) and visible(value) in ("", "...")


def read_number(value: Any, whole: bool = False) -> float:
    """Return the number that was meant. Where a whole number is asked for, "1,820" has a thousands separator.

    >>> [read_number(form) for form in (0.25, "1/4", "25%", "0,25", [0.25])]
    [0.25, 0.25, 0.25, 0.25, 0.25]
    """
    match value:
        case bool():
            pass
        case int() | float() | Fraction():
            return float(value)
        case tuple([int(), int()]):
            raise WrongForm(f"{quoted(repr(value))} is a pair. {_COMMA}")
        case [only]:
            return read_number(only, whole)
        case str() if len(value) < 100 and (number := _parsed(visible(value).lower(), whole)) is not None:
            return number
    raise WrongForm(f"{quoted(repr(value))} is not a number. Write one such as 0.25 or 1/4, without quotes.")


def _parsed(text: str, whole: bool) -> float | None:
    if text in ("nan", "undefined"):
        return math.nan
    text = re.sub(r"^([+-]) ", r"\1", text)
    text = _TIMES_TEN.sub(lambda power: f"e{power[1] or power[2] or power[3]}", text)
    text = _SPACED.sub(lambda digits: re.sub("[ '’]", "", digits[0]), text)
    if whole and _GROUPED.fullmatch(text):
        return float(re.sub("[,.]", "", text))
    if grouped := _WITH_BOTH_MARKS.fullmatch(text):
        text = text.replace(grouped[1], "")
    if not (found := _NUMBER.fullmatch(text)):
        return None
    numerator, denominator = (float(part.replace(",", ".")) for part in (found[1], found[2] or "1"))
    return numerator / denominator / (100 if found[3] else 1) if denominator else math.nan


def read_word(entry: Any, spellings: Mapping[str, str]) -> str:
    """Return the word that was meant. `spellings` maps each word, and each synonym, to the word."""
    for spelling, word in spellings.items():
        if plain_label(entry) == plain_label(spelling):
            return word
    raise WrongForm(f"{quoted(repr(entry))} is not one of the words. Write {any_of(spellings.values())}.")


def any_of(words: Iterable[str]) -> str:
    """The words that may be typed, as a sentence offers them."""
    return listed((f'`"{word}"`' for word in dict.fromkeys(words)), "or")


def read_letter(value: Any, letters: Collection[str]) -> str:
    """Return the option that was picked.

    >>> read_letter("(B).", "abc")
    'b'
    """
    if isinstance(value, list | tuple) and len(value) == 1:
        (value,) = value
    if isinstance(value, str) and (typed := visible(value).strip("(). ").lower()) in list(letters):
        return typed
    offered = listed((f'"{letter}"' for letter in letters), "or")
    raise WrongForm(f"{quoted(repr(value))} is not an option. Answer with one letter: {offered}.")


def read_text(value: Any) -> str:
    """Return a written answer."""
    if not isinstance(value, str):
        raise WrongForm(f"A written answer is text in quotes, but this is {quoted(repr(value))}.")
    return value


def flatten(table: Any, path: Path = ()) -> dict[Path, Any]:
    """List the entries of nested dicts by their keys. A lone number has the empty path."""
    if not isinstance(table, Mapping):
        return {path: table}
    return {where: entry for key, part in table.items() for where, entry in flatten(part, (*path, key)).items()}


def each_entry(table: Any, change: Callable[[Any], Any]) -> Any:
    """The same nested dicts, with each entry changed."""
    if isinstance(table, Mapping):
        return {key: each_entry(part, change) for key, part in table.items()}
    return change(table)


def read_table(value: Any, shape: Any) -> dict[Path, Any]:
    """Return what was given for each entry of `shape`, which is a number, a dict, or a dict of dicts.

    Labels count in any order, letter case and orientation. Without labels, the order is that of `shape`.
    """
    if not isinstance(shape, Mapping):
        return {(): value}
    rows = list(shape)
    if not isinstance(shape[rows[0]], Mapping):
        return {(key,): entry for key, entry in _by_key(value, rows).items()}
    columns = list(shape[rows[0]])
    value = _with_row_labels(value, rows)
    if isinstance(value, dict) and not _known(value, rows) and _known(value, columns):
        by_column = {column: _by_key(part, rows) for column, part in _by_key(value, columns).items()}
        return {(row, column): by_column[column][row] for row in rows for column in columns}
    by_row = {row: _by_key(part, columns) for row, part in _by_key(value, rows).items()}
    return {(row, column): by_row[row][column] for row in rows for column in columns}


def plain_label(key: Any) -> str:
    """A label without what does not matter: letter case, spaces, hyphens and apostrophes."""
    text = re.sub(r"[\s_'’]|(?<=\w)-", "", visible(str(key)).casefold())
    return _SYNONYMS.get(text, text)


def _known(given: Any, keys: Sequence[str]) -> list[str]:
    """The keys that the given names refer to."""
    named = {plain_label(key): key for key in keys}
    return [named[plain_label(name)] for name in given if isinstance(name, str) and plain_label(name) in named]


def _with_row_labels(value: Any, rows: Sequence[str]) -> Any:
    """Rows that carry their label as one of their values, as after `reset_index`, are read by that label."""
    if not isinstance(value, list | tuple) or not all(isinstance(row, dict | list | tuple) for row in value):
        return value
    labelled = {}
    for row in value:
        if len(names := _known(row.values() if isinstance(row, dict) else row[:1], rows)) != 1:
            return value
        labelled[names[0]] = row if isinstance(row, dict) else row[1:]
    return labelled if len(labelled) == len(value) else value


def _by_key(value: Any, keys: Sequence[str]) -> dict[str, Any]:
    if is_blank(value):
        return dict.fromkeys(keys, ...)
    if isinstance(value, list | tuple):
        if len(value) == len(keys):
            return dict(zip(keys, value, strict=True))
        if len(value) == 1:  # a table of one row
            return _by_key(value[0], keys)
        commas = f" {_COMMA}" if len(value) > len(keys) and all(isinstance(item, int) for item in value) else ""
        raise WrongForm(f"{len(keys)} values are needed, for {listed(keys)}, but there are {len(value)}.{commas}")
    if not isinstance(value, dict):
        raise WrongForm(f"A value is needed for each of {listed(keys)}, but the answer has {quoted(repr(value))}.")
    found: dict[str, Any] = {}
    for name, entry in value.items():
        for key in _known([name], keys):
            if key in found and found[key] != entry:
                raise WrongForm(f"There are two different values for {key}. Keep one.")
            found[key] = entry
    strangers = [name for name in value if not _known([name], keys)]
    if strangers and len(found) < len(keys):
        raise WrongForm(f"The label {quoted(str(strangers[0]))} is not one of {listed(keys)}.")
    return {key: found.get(key, ...) for key in keys}
