"""One record a student: which file is theirs, and whether its score can be trusted."""

import re
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field, replace
from pathlib import PurePosixPath

from prlib.practice.wording import listed
from prteach.files import as_json, read_json, write
from prteach.grading.inbox import Submission
from prteach.grading.outcomes import with_solution
from prteach.grading.results import Result
from prteach.homework.assignment import Assignment
from prteach.lms.roster import Roster, Student
from prteach.lms.uploads import Sender, sender

_UNLISTED = " (unlisted)"


@dataclass
class Record:
    """`status` is graded, review, unreadable or missing, and `reasons` say why it is not graded.

    `kept` has the scores that were exported, where the checker now gives less. `older` are files that do not count.
    `submitted` is Moodle's time for this version, and `submitted_before` for the one that it replaced.
    """

    student: str
    name: str = ""
    status: str = "missing"
    reasons: list[str] = field(default_factory=list)
    file: str = ""
    prefix: str = ""
    lms_id: str = ""
    version: str = ""
    result: Result = field(default_factory=Result)
    kept: dict[str, float] = field(default_factory=dict)
    older: list[str] = field(default_factory=list)
    submitted: str = ""
    submitted_before: str = ""

    @property
    def sender(self) -> Sender:
        """Who the file's name points to."""
        if self.prefix:
            return sender(self.file, wrapping=self.file.count("/"))
        return Sender(self.student.removesuffix(_UNLISTED))

    def scores(self, assignment: Assignment) -> dict[str, float]:
        """The automatic scores that count."""
        return {id: self.kept.get(id, score) for id, score in self.result.scores(assignment).items()}

    def points(self, assignment: Assignment) -> float | None:
        """The automatic points that count, if the notebook gave any result."""
        points = (assignment.points[id] * score for id, score in self.scores(assignment).items())
        return sum(points) if self.result.outcomes else None

    def on(self, roster: Roster) -> Student | None:
        """This student on a roster, which may be a newer one than they were graded with."""
        return roster.by_lms_id(self.lms_id) if self.lms_id and roster.kind != "plain" else roster.by_key(self.student)


def whose(submission: Submission, roster: Roster | None) -> Student | str:
    """The student whom a file's name points to, or else that name."""
    who, student = submission.sender, None
    if roster and who.lms_id and roster.kind != "plain":
        student = roster.by_lms_id(who.lms_id)
    elif roster:
        student = roster.by_file_name(who.name) or roster.by_file_name(PurePosixPath(submission.file).stem)
    return student or (f"{who.name}_{who.lms_id}" if who.lms_id else who.name)


def make_records(submissions: list[Submission], roster: Roster | None, assignment: Assignment) -> list[Record]:
    """Give each file to a student, and hold for review whatever does not add up."""
    known: dict[Student, list[Submission]] = {student: [] for student in roster.students} if roster else {}
    strangers: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        owner = whose(submission, roster)
        if isinstance(owner, Student):
            known[owner].append(submission)
        elif not (roster and roster.test_student and submission.sender.lms_id == roster.test_student):
            strangers[owner].append(submission)

    records = {student: _record(student.key, files, assignment) for student, files in known.items()}
    unlisted, taken = [], {student.key for student in known}
    for name, files in strangers.items():
        record = _record(name + _UNLISTED * (name in taken), files, assignment)
        claimed = roster.by_typed_id(record.result.typed_id) if roster else None
        if claimed and records[claimed].status == "missing" and not record.lms_id:
            record.student, records[claimed] = claimed.key, record
            _doubt(record, "only the typed id says that this is their file; its name does not")
            continue
        if claimed and not record.lms_id and record.version != records[claimed].version:
            _doubt(records[claimed], f"{record.file} has their id too, and may be a resubmission")
        if roster:
            _doubt(record, "the file's name matches nobody on the roster")
        unlisted.append(record)
    for student, record in records.items():
        record.name, record.lms_id = student.name, student.lms_id

    everyone: list[tuple[Student | None, Record]] = [*records.items(), *((None, record) for record in unlisted)]
    uses = Counter(record.result.typed_id for _, record in everyone)
    for student_or_none, record in everyone:
        if record.result.outcomes and (reason := _wrong_id(record, student_or_none, roster, uses)):
            _doubt(record, reason)
    return sorted((record for _, record in everyone), key=lambda record: record.student.casefold())


def _wrong_id(record: Record, student: Student | None, roster: Roster | None, uses: Counter[str]) -> str:
    if not (typed := record.result.typed_id):
        return "STUDENT is empty, so these are not the student's own numbers"
    owner = roster.by_typed_id(typed) if roster else None
    if owner and owner is not student:
        return f"STUDENT is {typed!r}, which is the id of {owner.name or owner.key}"
    # Moodle's worksheet has no logins as a rule, but the number in the file's name says whose it is.
    is_vouched_for = roster and roster.kind == "moodle" and not roster.has_logins and record.prefix
    if not owner and student and student.ids and not is_vouched_for:
        return f"STUDENT is {typed!r}, which is not their id on the roster"
    return f"STUDENT is {typed!r} in {uses[typed]} submissions" if not owner and uses[typed] > 1 else ""


def _doubt(record: Record, reason: str) -> None:
    if reason not in record.reasons:
        record.reasons.append(reason)
    if record.status == "graded":
        record.status = "review"


def _record(student: str, files: list[Submission], assignment: Assignment) -> Record:
    if not files:
        return Record(student, reasons=["no file"])
    files = sorted(files, key=lambda file: (file.sender.attachment, file.modified))
    notebooks = [file for file in files if file.is_notebook] or files
    last = next((file for file in reversed(notebooks) if file.result and file.result.outcomes), notebooks[-1])
    rivals = [file for file in notebooks if not (0 < file.sender.attachment < last.sender.attachment)]
    # A file that is no notebook may go with one, but if it comes later and alone, it is meant to replace it.
    later = files[files.index(last) + 1 :]
    rivals += [file for file in later if file not in rivals and last.source not in ("", file.source)]

    versions = sorted({file.version for file in rivals})
    record = Record(student, last.sender.name, "graded", [], last.file, last.sender.prefix, last.sender.lms_id)
    record.version, record.older = " ".join(versions), [file.file for file in notebooks if file not in rivals]
    if last.result is None:
        record.status, record.reasons = "unreadable", [last.problem]
        return record
    record.result = last.result
    for reason in last.result.doubts:
        _doubt(record, reason)
    if len(versions) > 1 or len({file.result.own_text for file in rivals if file.result}) > 1:
        each = [
            f"{file.file} ({f'{file.result.points(assignment):g} automatic points' if file.result else file.problem})"
            for file in rivals
        ]
        _doubt(record, f"{len(rivals)} different notebooks: {listed(each)}. Grade the one that counts with --replace")
    return record


def save_records(assignment: Assignment, records: list[Record]) -> None:
    """Store the records for `prlib export`."""
    write(assignment.folder / "results.json", as_json(list(map(asdict, records))))


def load_records(assignment: Assignment) -> list[Record]:
    """The records of the last `prlib grade`, if there was one."""
    path = assignment.folder / "results.json"
    stored = read_json(path) if path.exists() else []
    records = [Record(**data | {"result": Result.from_json(data["result"])}) for data in stored]
    for result in (record.result for record in records):
        for id, outcome in result.outcomes.items():
            if not outcome.prompt and id in assignment.points:  # format 1 did not store the solutions
                result.outcomes[id] = with_solution(outcome, assignment.question(id, result.typed_id))
    return records


def as_submissions(records: list[Record]) -> list[Submission]:
    """What a folder of format 1 knows of its files."""
    submissions = []
    for record in (record for record in records if record.file):
        is_notebook = bool(re.search(r"\.ipynb", record.file, re.IGNORECASE))
        submission = Submission(record.file, record.sender, is_notebook, record.version)
        if record.status == "unreadable":
            submission.problem = record.reasons[0]
        else:
            submission.result = replace(record.result, doubts=list(record.reasons))
        submissions.append(submission)
    return submissions
