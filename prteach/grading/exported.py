"""The marks that have gone out to the LMS. A mended checker lowers none of them unless the lecturer says so."""

from dataclasses import asdict, dataclass, field

from prteach.files import as_json, read_json, write
from prteach.grading.records import Record
from prteach.homework.assignment import Assignment


@dataclass
class Exported:
    """`scores` are the automatic ones, by the version of the submission.

    `marks` has for each student the marks that we replaced and those that we sent, the latest last.
    """

    scores: dict[str, dict[str, float]] = field(default_factory=dict)
    marks: dict[str, list[float | None]] = field(default_factory=dict)

    def note_scores(self, record: Record, assignment: Assignment) -> None:
        """Remember the scores that go out for this submission."""
        if record.result.outcomes:
            self.scores[record.version] = record.scores(assignment)

    def keep_scores(self, records: list[Record], assignment: Assignment, allow_lower: bool) -> None:
        """Let each record keep what was exported for the same submission, or else give that up for good."""
        for record in records:
            sent, now = self.scores.get(record.version, {}), record.result.scores(assignment)
            higher = {id: score for id, score in sent.items() if score > now.get(id, 1) + 1e-9}
            record.kept = {} if allow_lower else higher
            if allow_lower and higher:
                self.scores[record.version] = sent | {id: now[id] for id in higher}

    def is_changed_in_lms(self, student: str, in_lms: float | None) -> bool:
        """Whether someone has put another mark there since we first exported one."""
        known = self.marks.get(student, [])
        return bool(known) and in_lms is not None and in_lms not in known

    def note_mark(self, student: str, in_lms: float | None, ours: float) -> None:
        """Remember a mark that goes out, and the one that it replaces."""
        known = self.marks.get(student, [])
        self.marks[student] = [*(mark for mark in dict.fromkeys([in_lms, *known]) if mark != ours), ours]

    def save(self, assignment: Assignment) -> None:
        """Write it, once anything has gone out."""
        if self.scores or self.marks:
            write(assignment.folder / "exported.json", as_json(asdict(self)))


def load_exported(assignment: Assignment, records: list[Record]) -> Exported:
    """A folder of format 1 has only its upload to show that the `records` of its last run went out."""
    if (path := assignment.folder / "exported.json").exists():
        return Exported(**read_json(path))
    exported = Exported()
    has_gone_out = (assignment.folder / "upload.csv").exists() and not (assignment.folder / "received").exists()
    for record in records if has_gone_out else ():
        if record.status == "graded":
            exported.note_scores(record, assignment)
    return exported
