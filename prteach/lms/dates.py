"""Reading a date as a lecturer types it, or as Moodle writes it in English or German."""

import re
import unicodedata
from datetime import datetime

from dateutil.parser import parse, parserinfo

_GERMAN_MONTHS = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
_GERMAN_DAYS = "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag"


class _BothLanguages(parserinfo):
    MONTHS = [(*names, german) for names, german in zip(parserinfo.MONTHS, _GERMAN_MONTHS.split(), strict=True)]
    WEEKDAYS = [(*names, german) for names, german in zip(parserinfo.WEEKDAYS, _GERMAN_DAYS.split(), strict=True)]


def read_date(text: str) -> datetime:
    """A moment in local time. A day without a time lasts to its end.

    >>> str(read_date("Donnerstag, 31. Dezember 2026, 15:36")), str(read_date("1.2.2027"))
    ('2026-12-31 15:36:00', '2027-02-01 23:59:59')
    """
    text = re.sub(r"(?<=\d)\. ", " ", unicodedata.normalize("NFKC", text).strip())
    orders = [False] if re.match(r"\d{4}", text) else [True] if re.match(r"\d+\.\d+\.", text) else [False, True]
    has_time = bool(re.search(r"\d:\d|\d ?[ap]m", text, re.IGNORECASE))
    end = {} if has_time else {"hour": 23, "minute": 59, "second": 59}
    try:
        # What the text leaves open shows as a difference between readings.
        defaults = [datetime(2000, 1, 1).replace(**end), datetime(2004, 3, 2).replace(**end)]  # type: ignore[arg-type]
        readings = {parse(text, _BothLanguages(), dayfirst=first, default=d) for first in orders for d in defaults}
    except (ValueError, OverflowError):
        readings = set()
    if len(readings) != 1:
        why = "can be read in more than one way" if readings else "is not a date"
        raise ValueError(f"{text!r} {why}. Write it as year-month-day, as in 2027-01-15.")
    moment: datetime = readings.pop()
    return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
