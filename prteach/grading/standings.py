"""Automatic and typed marks together: where each student stands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from prteach.grading.lateness import Lateness, lateness, moodle_status
from prteach.grading.marking import MarkingSheet, criteria
from prteach.grading.records import Record
from prteach.grading.settings import Settings
from prteach.lms.roster import Roster

T = TypeVar("T")


@dataclass
class Standing:
    """`points` has None for a question that is not marked. `typed` are the questions whose points the lecturer gave.

    `holds` keep the notebook under review, and `errors` name cells of the marking sheet that cannot be used.
    """

    record: Record
    points: dict[str, float | None] = field(default_factory=dict)
    typed: set[str] = field(default_factory=set)
    met: dict[str, list[str] | None] = field(default_factory=dict)
    override: float | None = None
    comment: str = ""
    lateness: Lateness = Lateness()
    holds: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def status(self) -> str:
        """An override settles any status, and a mark that cannot be used reopens it."""
        if self.errors or self.override is not None:
            return "review" if self.errors else "graded"
        if not self.holds:
            return "graded"
        return "review" if self.record.status == "graded" else self.record.status

    @property
    def earned(self) -> float | None:
        """The sum of the questions' points, if any has some."""
        marked = [points for points in self.points.values() if points is not None]
        return sum(marked) if marked or self.record.result.outcomes else None

    @property
    def penalty(self) -> float:
        """What lateness takes off. It never takes a total below 0, and nothing off an override."""
        return min(self.lateness.penalty, self.earned or 0) if self.override is None else 0

    @property
    def total(self) -> float | None:
        """The points so far, if there are any to speak of."""
        return self.override if self.override is not None or self.earned is None else self.earned - self.penalty

    @property
    def is_final(self) -> bool:
        """Whether the total can go to the student."""
        return not self.to_do

    @property
    def to_do(self) -> list[str]:
        """What keeps the total from being final."""
        if self.errors or self.override is not None:
            return self.errors
        unmarked = [id for id, points in self.points.items() if points is None]
        if self.holds:
            unmarked = [id for id in unmarked if id in self.record.result.outcomes]
        return self.holds + [f"{id} is not marked yet" for id in unmarked]


def standing(record: Record, sheet: MarkingSheet, roster: Roster | None, settings: Settings) -> Standing:
    """Merge a student's row of the marking sheet, and what the LMS says of them, into their record."""
    assignment, merged = sheet.assignment, Standing(record, comment=sheet.text(record, "comment"))

    def typed(read: Callable[..., T], *arguments: Any) -> T | None:
        try:
            return read(record, *arguments)
        except ValueError as error:
            merged.errors.append(str(error))
            return None

    scores = record.scores(assignment)
    for id, worth in assignment.points.items():
        points = typed(sheet.points, id)
        if id in assignment.written:
            met = merged.met[id] = typed(sheet.met, id)
            if points is None and met is not None:
                points = worth * len(met) / len(criteria(assignment, id))
        if points is not None:
            merged.typed.add(id)
        elif id in scores:
            points = worth * scores[id]
        elif id in record.result.outcomes and record.result.outcomes[id].status == "unanswered":
            points = 0
        merged.points[id] = points

    merged.override = typed(sheet.points, "override")
    merged.lateness = lateness(record, roster, settings, typed(sheet.days_late), assignment.max_score)
    if not typed(sheet.is_accepted):
        merged.holds += record.reasons
        if record.file and moodle_status(record, roster).is_draft:
            merged.holds.append("in Moodle it is a draft, which the student has not submitted")
    merged.holds += filter(None, [merged.lateness.open_point])
    for name in sheet.marks[record.student].set_aside:
        if name in ("override", *assignment.automatic):
            what = "override" if name == "override" else f"points for {name}"
            merged.holds.append(f"the submission changed after your {what}: type it again, or clear earlier_marks")
    return merged
