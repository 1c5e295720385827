"""`prlib grade`: from a download to grades, feedback, a marking sheet and a class report."""

import os
from dataclasses import dataclass
from pathlib import Path

from prlib.practice.wording import counted, printable
from prteach.files import write
from prteach.grading.batch import Batch
from prteach.grading.changes import changes, write_changes
from prteach.grading.copying import flags
from prteach.grading.exported import Exported, load_exported
from prteach.grading.gradebook import Gradebook, find_roster, remember_roster
from prteach.grading.grades import refuse_typed_grades
from prteach.grading.inbox import Inbox
from prteach.grading.lateness import note_times
from prteach.grading.marking import MarkingSheet
from prteach.grading.records import Record, as_submissions, load_records, make_records, save_records, whose
from prteach.grading.settings import Settings
from prteach.homework.assignment import Assignment
from prteach.lms.roster import Roster
from prteach.lms.uploads import open_download
from prteach.running.limits import Limits
from prteach.running.sandbox import Sandbox
from prteach.shell import command
from prteach.spreadsheet import as_text, to_csv

MAX_DEFAULT_JOBS = 8


@dataclass(frozen=True)
class Request:
    """The command's words. Without a `download`, what was received before is graded again."""

    folder: Path
    download: Path | None = None
    roster: Path | None = None
    limits: Limits = Limits()
    sandboxed: bool = True
    jobs: int | None = None
    separator: str | None = None
    late_penalty: str | None = None
    replace: bool = False
    allow_lower: bool = False


def grade(request: Request) -> None:
    """Add the download to the class, grade everyone, and say who needs attention."""
    folder = request.folder
    assignment = Assignment.load(folder)
    roster, settings = find_roster(folder, request.roster), Settings.load(folder, request.late_penalty)
    # Whatever cannot be read should stop us now, and not after the batch.
    MarkingSheet(assignment, [])
    refuse_typed_grades(assignment)
    assignment.require_released_numbers()
    sandbox = Sandbox(request.limits, request.sandboxed, with_bank=not assignment.is_sealed)
    if sandbox.on:
        sandbox.require(
            [folder, *map(Path, assignment.origins.values()), *filter(None, [request.download, request.roster])]
        )

    earlier = load_records(assignment)
    exported = load_exported(assignment, earlier)
    exported.save(assignment)
    inbox = Inbox(assignment, before=lambda: as_submissions(earlier))
    _receive(request, inbox, roster)
    batch, notebooks = Batch(inbox, sandbox), [submission for submission in inbox.current if submission.content]
    batch.grade(notebooks, request.jobs or _cores())
    records = make_records(inbox.current, roster, assignment)
    note_times(records, earlier, roster)
    exported.keep_scores(records, assignment, request.allow_lower)

    book = Gradebook(assignment, records, roster, settings)  # it reads the sheet again, for what was typed meanwhile
    book.save_sheet(request.separator)
    inbox.save()
    save_records(assignment, records)
    exported.save(assignment)
    settings.save(folder)
    remember_roster(folder, request.roster)
    book.write_pages()
    lines = [f"Notebooks: {batch.ran} run, {len(notebooks) - batch.ran} unchanged.", *inbox.remarks, *book.attention()]
    print(
        printable("\n".join([*lines, *_changes(earlier, records, assignment, exported), *_copies(records, assignment)]))
    )
    print(f"See {folder / 'grades.csv'} and {folder / 'report.html'}. Type your marks into {book.sheet.path}.")
    print(f"Then: {command('export', folder)}")


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_DEFAULT_JOBS)


def _receive(request: Request, inbox: Inbox, roster: Roster | None) -> None:
    if not (download := request.download):
        if not inbox.all or request.replace:
            raise ValueError(
                "Name the submissions: a download from Canvas or Moodle, or any zip file, folder or notebook."
            )
        return
    if request.folder.resolve().is_relative_to(download.resolve()):
        raise ValueError(
            f"{download} holds the assignment's own folder. Put the submissions into a folder of their own."
        )
    with open_download(download, request.limits) as uploads:
        uploads = [upload for upload in uploads if not (request.roster and upload.path == request.roster.name)]
        new = inbox.read(uploads, download, request.limits)
    inbox.add(new, lambda submission: whose(submission, roster), request.replace)


def _changes(earlier: list[Record], records: list[Record], assignment: Assignment, exported: Exported) -> list[str]:
    found = changes(earlier, records, assignment, exported)
    write_changes(found, assignment)
    lines = (
        [f"{counted(len(found), 'change')} since the last run, also in changes.csv:", *map(str, found)] if found else []
    )
    if any(record.kept for record in records):
        lines.append(
            f"No exported mark has fallen. To let them: {command('grade', assignment.folder, '--allow-lower')}"
        )
    return lines


def _copies(records: list[Record], assignment: Assignment) -> list[str]:
    found, path = flags(records, assignment), assignment.folder / "copies.csv"
    rows = [[" and ".join(flag.students), flag.questions, flag.sign] for flag in found]
    write(
        path,
        to_csv([["students", "questions", "sign"], *(list(map(as_text, row)) for row in rows)], encoding="utf-8-sig"),
    )
    lines = [f"  {students[:150]}, in {questions}: {sign}" for students, questions, sign in rows]
    return ["Signs of copying, also in copies.csv. They change no mark:", *lines] if found else []
