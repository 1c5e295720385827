"""What a new run of `grade` has changed."""

from dataclasses import astuple, dataclass

from prteach.files import write_keeping_old
from prteach.grading.exported import Exported
from prteach.grading.records import Record
from prteach.homework.assignment import Assignment
from prteach.spreadsheet import as_text, number, to_csv


@dataclass(frozen=True)
class Change:
    """One question's points, or a student's status, before and now."""

    student: str
    what: str
    before: str
    now: str
    cause: str

    def __str__(self) -> str:
        return f"  {self.student}: {self.what} {self.before or 'none'} -> {self.now or 'none'} ({self.cause})"


def changes(earlier: list[Record], records: list[Record], assignment: Assignment, exported: Exported) -> list[Change]:
    """Every difference, for the students who had handed in before. One that is held back is listed each time."""
    by_student, by_file = {old.student: old for old in earlier}, {old.file: old for old in earlier}
    found = []
    for record in records:
        old = by_student.get(record.student) or by_file.get(record.file)
        if not (old and old.file):
            continue
        cause = "regraded" if old.version == record.version else "a new file"
        if old.version != record.version and old.version in exported.scores:
            cause += ", after their feedback was exported: have they seen its solutions?"
        if old.status != record.status:
            found.append(Change(record.student, "status", old.status, record.status, cause))
        before, now = old.scores(assignment), record.result.scores(assignment)
        for id in assignment.automatic:
            points = [number(assignment.points[id] * scores[id]) if id in scores else "" for scores in (before, now)]
            if points[0] != points[1]:
                held = f"{cause}, but the exported points stay" if id in record.kept else cause
                found.append(Change(record.student, id, points[0], points[1], held))
    return found


def write_changes(found: list[Change], assignment: Assignment) -> None:
    """Write `changes.csv`. The lists of earlier runs go into `history`."""
    path = assignment.folder / "changes.csv"
    if found or path.exists():
        rows = [list(map(as_text, astuple(change))) for change in found]
        write_keeping_old(path, to_csv([["student", "what", "before", "now", "cause"], *rows], encoding="utf-8-sig"))
