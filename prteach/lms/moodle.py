"""Moodle's grading worksheet: what it says of a submission, and the file that takes marks back."""

import math
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from prlib.tables.reader import plain_name
from prteach.lms.dates import read_date
from prteach.lms.roster import GRADE, MODIFIED, Roster, Student
from prteach.spreadsheet import as_text, number, to_csv

HOW_TO_UPLOAD = (
    'In Moodle, choose "Upload grading worksheet", in the language of the worksheet, and tick "Allow updating records '
    'that have been modified more recently". Without that tick, Moodle skips marks and does not say so.'
)
_SECONDS = {"year|jahr": 365 * 86400, "day|tag": 86400, "hour|stunde": 3600, "min": 60, "sec|sek": 1}


@dataclass(frozen=True)
class Status:
    """`late` is in Moodle's own words. An extension whose end cannot be read never ends."""

    is_draft: bool = False
    has_nothing: bool = False
    late: str = ""
    submitted: datetime | None = None
    extension: datetime | None = None

    @property
    def days_late(self) -> int | None:
        """Each day that has begun counts.

        >>> Status(late="1 Tag 2 Stunden zu spät").days_late
        2
        """
        seconds = 0
        for unit, length in _SECONDS.items():
            seconds += length * sum(map(int, re.findall(rf"(\d+) ?(?:{unit})", self.late, re.IGNORECASE)))
        return math.ceil(seconds / 86400) or None


def status(roster: Roster, student: Student) -> Status:
    """Read a student's row."""
    said = unicodedata.normalize("NFKC", student.row[roster.table.column("Status")])
    parts = [part.strip() for part in said.split(" - ")]

    def saying(pattern: str) -> str:
        return next((part for part in parts if re.search(pattern, part, re.IGNORECASE)), "")

    submitted, extension = None, None
    with suppress(ValueError):
        submitted = read_date(
            student.row[roster.table.column("Last modified (submission)", "Zuletzt geändert (Abgabe)")]
        )
    if granted := saying(r"\b(until|bis):"):
        extension = datetime.max
        with suppress(ValueError):
            extension = read_date(granted.partition(":")[2].strip(" -"))
    is_draft, has_nothing = bool(saying(r"^(draft|entwurf)")), bool(saying(r"^(no submission|keine abgabe)"))
    return Status(is_draft, has_nothing, saying(r"\b(late|zu spät|später)( -)?$").strip(" -"), submitted, extension)


def is_locked(roster: Roster, student: Student) -> bool:
    """Whether Moodle would refuse a mark."""
    column = roster.table.column("Grade can be changed", "Bewertung kann geändert werden")
    return student.row[column].casefold() in ("no", "nein")


def target(roster: Roster) -> tuple[int, str]:
    """The column of the marks, and their maximum as the file spells it."""
    table = roster.table
    column = table.column(*GRADE)
    if column is None or table.column("Scale", "Skala") is not None:
        raise ValueError(f"{table.name} has no column for points. In Moodle, set the grade type to Point.")
    return column, roster.students[0].row[table.column("Maximum grade", "Bestwertung")]


def upload(roster: Roster, marks: dict[Student, float]) -> bytes:
    """Only these students, and only the three columns that Moodle needs: it would take any other cell as a change."""
    table = roster.table
    id, modified = table.column("Identifier", "ID"), table.column(*MODIFIED)
    is_german = plain_name(table.header_row[modified]) == plain_name(MODIFIED[1])
    header = ["ID" if is_german else "Identifier", GRADE[is_german], MODIFIED[is_german]]
    rows = []
    for student, mark in marks.items():
        when = student.row[modified]
        participant = f"Teilnehmer/in{student.lms_id}" if is_german else f"Participant {student.lms_id}"
        as_it_was = re.fullmatch(r"\w[\w/:*]* ?\d+", student.row[id]) and not student.row[id].isdigit()
        identifier = student.row[id] if as_it_was else participant
        rows.append([identifier, number(mark, "," if is_german else "."), when if when == "-" else as_text(when)])
    return to_csv([header, *rows])


def feedback_name(student: Student, prefix: str) -> str:
    """Moodle finds the student by the number in a name like those of its own download."""
    name = re.sub(r"[^\w .'-]|_", " ", student.name).strip(" .") or "Participant"
    return f"{prefix or f'{name}_{student.lms_id}_assignsubmission_file_'}feedback.html"
