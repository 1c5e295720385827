"""Automatic and typed marks together: each student's standing, `grades.csv`, and who needs attention."""

from collections import Counter
from dataclasses import dataclass

from prlib.practice.wording import listed, printable
from prteach.homework.assignment import Assignment, write
from prteach.homework.marking import MarkingSheet
from prteach.homework.records import Record
from prteach.homework.spreadsheet import as_text, number, to_csv


@dataclass(frozen=True)
class Standing:
    """`points` has None for a question that is not marked. `errors` name typed marks that cannot be used."""

    record: Record
    points: dict[str, float | None]
    override: float | None
    comment: str
    errors: list[str]
    unmarked: list[str]
    superseded: bool

    @property
    def status(self) -> str:
        """An override settles any status, and a mark that cannot be used reopens it."""
        if self.errors or self.override is not None:
            return "review" if self.errors else "graded"
        return "review" if self.superseded and self.record.status == "graded" else self.record.status

    @property
    def total(self) -> float | None:
        """The points so far, if there are any to speak of."""
        if self.override is not None or not self.record.result.outcomes:
            return self.override
        return sum(points or 0 for points in self.points.values())

    @property
    def is_final(self) -> bool:
        """Whether the total can go to the student."""
        return not self.to_do

    @property
    def to_do(self) -> list[str]:
        """What keeps the total from being final."""
        if self.errors or self.override is not None:
            return self.errors
        left = self.record.reasons + [f"{id} is not marked yet" for id in self.unmarked]
        changed = "the submission changed after your override: type it again, or clear earlier_marks"
        return [*left, changed] if self.superseded else left


def standings(sheet: MarkingSheet) -> list[Standing]:
    """Merge the marking sheet into its records."""
    assignment, merged = sheet.assignment, []
    for record in sheet.records:
        typed, errors = dict[str, float | None](), []
        for column in ["override", *assignment.written]:
            try:
                typed[column] = sheet.points(record, column)
            except ValueError as error:
                errors.append(str(error))
        points, unmarked = dict[str, float | None](), []
        for id, worth in assignment.points.items():
            outcome, points[id] = record.result.outcomes.get(id), typed.get(id)
            if outcome and points[id] is None:
                if outcome.status == "manual":
                    unmarked.append(id)
                else:
                    points[id] = outcome.score * worth
        cells = sheet.marks[record.student].cells
        comment, superseded = cells.get("comment", ""), "override was" in cells.get("earlier_marks", "")
        merged.append(Standing(record, points, typed.get("override"), comment, errors, unmarked, superseded))
    return merged


def write_grades(assignment: Assignment, class_: list[Standing]) -> None:
    """Write `grades.csv`. A score that cannot be trusted is blank."""
    rows = [["student", "file", "status", "score", "provisional_score", "max_score", "note", *assignment.points]]
    for standing in class_:
        record, graded = standing.record, standing.status == "graded"
        overridden = ["the score is the instructor's override"] * (standing.override is not None)
        note = "; ".join(standing.to_do + overridden + record.result.notes)
        scores = [standing.total if graded else None, None if graded else standing.total, assignment.max_score]
        each = [number(points if graded else None) for points in standing.points.values()]
        rows.append(
            [as_text(record.student), as_text(record.file), standing.status, *map(number, scores), as_text(note), *each]
        )
    write(assignment.folder / "grades.csv", to_csv(rows))


def attention(sheet: MarkingSheet, class_: list[Standing]) -> str:
    """A summary for the terminal."""
    counts = Counter(standing.status for standing in class_)
    lines = [f"{len(class_)} students: {listed(f'{count} {status}' for status, count in counts.most_common())}."]
    lines += [f"  {s.status:10} {s.record.student}: {'; '.join(s.to_do)}" for s in class_ if s.status != "graded"]
    if waiting := [s.record.student for s in class_ if s.status == "graded" and not s.is_final]:
        lines.append(f"Written answers to mark: {', '.join(waiting)}")
    troubled = [s for s in class_ if s.status == "graded" and s.record.result.notes]
    if troubled:
        lines.append("Graded, though not every cell ran:")
        lines += [f"  {s.record.student}: {'; '.join(s.record.result.notes)}" for s in troubled]
    if sheet.unmatched:
        rows = listed(marks.row for marks in sheet.unmatched)
        lines.append(f"Kept, but matching no student in this download: the marks in row {rows} of {sheet.path}")
    return printable("\n".join(lines))
