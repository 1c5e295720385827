"""`prlib grade`: from a download to grades, feedback, a marking sheet and a class report."""

from pathlib import Path

from joblib import cpu_count

from prteach.homework.assignment import Assignment, write_keeping_old
from prteach.homework.batch import Batch
from prteach.homework.gradebook import attention, standings, write_grades
from prteach.homework.limits import Limits
from prteach.homework.marking import MarkingSheet
from prteach.homework.pages import write_pages
from prteach.homework.records import make_records, save_records
from prteach.homework.roster import Roster
from prteach.homework.sandbox import require_sandbox
from prteach.homework.uploads import open_download

MAX_DEFAULT_JOBS = 8


def find_roster(assignment: Assignment, given: Path | None) -> Roster | None:
    """The roster that was given, or else the one from the last run."""
    path = given or assignment.folder / "roster.csv"
    return Roster(path) if given or path.exists() else None


def grade(
    folder: Path,
    download: Path,
    roster_file: Path | None,
    limits: Limits,
    sandboxed: bool = True,
    jobs: int | None = None,
    separator: str | None = None,
) -> None:
    """Grade every submission in the download, and say who needs attention."""
    assignment = Assignment.load(folder)
    roster = find_roster(assignment, roster_file)
    MarkingSheet(assignment, [])  # one that cannot be read should stop us now, and not after the batch
    if folder.resolve().is_relative_to(download.resolve()):
        raise ValueError(
            f"{download} holds the assignment's own folder. Put the submissions into a folder of their own."
        )
    if sandboxed:
        require_sandbox(limits, private=[folder, download, *filter(None, [roster_file])])
    batch = Batch(assignment, limits, sandboxed)
    with open_download(download, limits) as uploads:
        uploads = [upload for upload in uploads if not (roster_file and upload.path == roster_file.name)]
        submissions = batch.grade(uploads, jobs or min(cpu_count(), MAX_DEFAULT_JOBS))

    records = make_records(submissions, roster, assignment)
    sheet = MarkingSheet(assignment, records)  # read again, for what was typed in the meantime
    german = roster and roster.table.separator == ";"
    sheet.save(separator or sheet.separator or (";" if german else ","))
    if roster_file:
        write_keeping_old(folder / "roster.csv", roster_file.read_bytes())
    save_records(assignment, records)
    class_ = standings(sheet)
    write_grades(assignment, class_)
    write_pages(assignment, class_)
    unchanged = sum(submission.result is not None for submission in submissions) - batch.ran
    print(f"Notebooks: {batch.ran} run, {unchanged} unchanged.")
    print(attention(sheet, class_))
    print(f"See {folder / 'grades.csv'} and {folder / 'report.html'}.")
    print(f"Type marks and overrides into {sheet.path}. Then: prlib export {folder}")
