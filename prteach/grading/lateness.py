"""Who was late, what it costs, and whose extension is still running. The LMS's files say who was late."""

import math
from dataclasses import dataclass
from datetime import datetime

from prlib.practice.draws import plain_id
from prlib.practice.wording import counted
from prteach.grading.records import Record
from prteach.grading.settings import Penalty, Settings
from prteach.lms import moodle
from prteach.lms.roster import Roster


@dataclass(frozen=True)
class Lateness:
    """`days` is None where the LMS does not say how late. `open_point` is what keeps the penalty from being known."""

    is_late: bool = False
    days: int | None = None
    extension: datetime | None = None
    penalty: float = 0
    open_point: str = ""

    @property
    def is_extension_running(self) -> bool:
        """Whether the student may still hand in."""
        return self.extension is not None and self.extension >= datetime.now()

    def __str__(self) -> str:
        late = f"{counted(self.days, 'day')} late" if self.days else "late"
        parts = [late] * self.is_late + [f"extension until {spelled(self.extension)}"] * bool(self.extension)
        return ", ".join(parts)


def spelled(moment: datetime | None) -> str:
    """The end of an extension."""
    if moment is None or moment == datetime.max:
        return "a date in Moodle"
    day = f"{moment.day} {moment:%B %Y}"
    return day if (moment.hour, moment.minute) == (23, 59) else f"{day}, {moment:%H:%M}"


def moodle_status(record: Record, roster: Roster | None) -> moodle.Status:
    """What the worksheet says, if the roster is one."""
    student = record.on(roster) if roster and roster.kind == "moodle" else None
    return moodle.status(roster, student) if roster and student else moodle.Status()


def note_times(records: list[Record], earlier: list[Record], roster: Roster | None) -> None:
    """Remember when Moodle got each version, so that a worksheet from before a resubmission is known as such."""
    by_student = {old.student: old for old in earlier}
    for record in (record for record in records if record.file):
        old, moment = by_student.get(record.student, Record("")), moodle_status(record, roster).submitted
        record.submitted_before = old.submitted_before if old.version == record.version else old.submitted
        is_known = old.version == record.version and old.submitted > old.submitted_before
        record.submitted = (
            old.submitted if is_known else max(record.submitted_before, moment.isoformat() if moment else "")
        )


def lateness(
    record: Record, roster: Roster | None, settings: Settings, typed_days: int | None, most: float
) -> Lateness:
    """The days that the lecturer typed come first, then our extension, then the LMS."""
    status, student = moodle_status(record, roster), record.on(roster) if roster else None
    ids = [plain_id(record.student), *(student.ids if student else [record.result.typed_id])]
    granted = max(
        (datetime.fromisoformat(settings.extensions[id]) for id in ids if id in settings.extensions), default=None
    )
    is_late, days = record.sender.is_late or bool(status.late), status.days_late
    if typed_days is not None:
        is_late, days = typed_days > 0, typed_days or None
    elif granted and is_late:  # Canvas does not say when, so there an extension is taken to have been kept
        over = (status.submitted - granted).total_seconds() if status.submitted else 0
        is_late, days = over > 0, math.ceil(over / 86400) if over > 0 else None

    extension, rule = granted or status.extension, Penalty.parse(settings.late_penalty)
    if not record.file:
        return Lateness(extension=extension)
    is_stale = status.has_nothing or bool(status.submitted and status.submitted.isoformat() <= record.submitted_before)
    is_unknown = record.sender.is_moodle and (not roster or roster.kind != "moodle" or is_stale)
    if rule and is_unknown and typed_days is None and not granted:
        why = "the worksheet does not show this submission: give a newer one with --roster, or type days_late"
        return Lateness(extension=extension, open_point=why)
    if not (rule and is_late):
        return Lateness(is_late, days, extension)
    if rule.is_daily and days is None:
        return Lateness(
            True, None, extension, open_point="it was late, but the LMS does not say by how much: type days_late"
        )
    return Lateness(True, days, extension, rule.points(days or 1, most))
