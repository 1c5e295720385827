"""One record a student: which file is theirs, and whether its score can be trusted."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, field

from prlib.practice.wording import listed
from prteach.homework.assignment import Assignment, write
from prteach.homework.roster import Roster, Student
from prteach.homework.scoring import Result
from prteach.homework.uploads import Sender


@dataclass(frozen=True)
class Submission:
    """A file with its result, or with the `problem` that kept it from being run. `version` stands for its code."""

    file: str
    sender: Sender
    is_notebook: bool
    version: str = ""
    result: Result | None = None
    problem: str = ""


@dataclass
class Record:
    """`status` is graded, review, unreadable or missing, and `reasons` say why it is not graded."""

    student: str
    name: str = ""
    status: str = "missing"
    reasons: list[str] = field(default_factory=list)
    file: str = ""
    prefix: str = ""
    lms_id: str = ""
    version: str = ""
    result: Result = field(default_factory=Result)


def make_records(submissions: list[Submission], roster: Roster | None, assignment: Assignment) -> list[Record]:
    """Give each file to a student, and hold for review whatever does not add up."""
    known: dict[Student, list[Submission]] = {student: [] for student in roster.students} if roster else {}
    strangers: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        who = submission.sender
        if roster and (student := _owner(submission, roster)):
            known[student].append(submission)
        else:
            strangers[f"{who.name}_{who.lms_id}" if who.lms_id else who.name].append(submission)

    records = {student: _record(student.key, files, assignment) for student, files in known.items()}
    unlisted, taken = [], {student.key for student in known}
    for name, files in strangers.items():
        record = _record(f"{name} (unlisted)" if name in taken else name, files, assignment)
        claimed = roster.by_typed_id(record.result.typed_id) if roster else None
        if claimed and records[claimed].status == "missing" and not record.lms_id:
            record.student, records[claimed] = claimed.key, record
            _doubt(record, "only the typed id says that this is their file; its name does not")
            continue
        if roster:
            _doubt(record, "the file's name matches nobody on the roster")
        unlisted.append(record)
    for student, record in records.items():
        record.name, record.lms_id = student.name, student.lms_id

    everyone: list[tuple[Student | None, Record]] = [*records.items(), *((None, record) for record in unlisted)]
    uses = Counter(record.result.typed_id for _, record in everyone)
    for owner, record in everyone:
        if record.result.outcomes and (reason := _wrong_id(record.result.typed_id, owner, roster, uses)):
            _doubt(record, reason)
    return sorted((record for _, record in everyone), key=lambda record: record.student.casefold())


def _owner(submission: Submission, roster: Roster) -> Student | None:
    who = submission.sender
    if who.lms_id and roster.kind != "plain":
        return roster.by_lms_id(who.lms_id)
    return roster.by_file_name(who.name)


def _wrong_id(typed: str, student: Student | None, roster: Roster | None, uses: Counter[str]) -> str:
    if not typed:
        return "STUDENT is empty, so these are the classic numbers"
    owner = roster.by_typed_id(typed) if roster else None
    if owner and owner is not student:
        return f"STUDENT is {typed!r}, which is the id of {owner.name or owner.key}"
    if not owner and student and student.ids:
        return f"STUDENT is {typed!r}, which is not their id on the roster"
    return f"STUDENT is {typed!r} in {uses[typed]} submissions" if not owner and uses[typed] > 1 else ""


def _doubt(record: Record, reason: str) -> None:
    record.reasons.append(reason)
    if record.status == "graded":
        record.status = "review"


def _record(student: str, files: list[Submission], assignment: Assignment) -> Record:
    if not files:
        return Record(student, reasons=["no file"])
    notebooks = [file for file in files if file.is_notebook] or files
    # Canvas numbers its uploads as they come, so the highest number is the latest.
    notebooks.sort(key=lambda file: [int(digits) for digits in re.findall(r"\d{1,18}", file.sender.prefix)])
    last = next((file for file in reversed(notebooks) if file.result), notebooks[-1])
    versions = sorted({file.version for file in notebooks})
    record = Record(student, last.sender.name, "graded", [], last.file, last.sender.prefix, last.sender.lms_id)
    record.version = " ".join(versions)
    if last.result is None:
        record.status, record.reasons = "unreadable", [last.problem]
        return record
    record.result = last.result
    for reason in last.result.doubts:
        _doubt(record, reason)
    if len(versions) > 1:
        each = [
            f"{file.file} ({f'{file.result.points(assignment):g} automatic points' if file.result else file.problem})"
            for file in notebooks
        ]
        _doubt(record, f"{len(notebooks)} different notebooks: {listed(each)}")
    return record


def save_records(assignment: Assignment, records: list[Record]) -> None:
    """Store the records for `prlib export`."""
    write(assignment.folder / "results.json", json.dumps(list(map(asdict, records)), indent=1).encode())


def load_records(assignment: Assignment) -> list[Record]:
    """The records of the last `prlib grade`."""
    path = assignment.folder / "results.json"
    if not path.exists():
        raise ValueError(f"{assignment.folder} has not been graded yet. Run prlib grade first.")
    return [Record(**data | {"result": Result.from_json(data["result"])}) for data in json.loads(path.read_bytes())]
