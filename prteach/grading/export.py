"""`prlib export`: the marks in a file that the LMS takes, and a zip of feedback. Only final marks go into either."""

import io
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from prlib.practice.wording import listed, printable
from prteach.files import write
from prteach.grading.exported import Exported, load_exported
from prteach.grading.feedback import Letter, page_name
from prteach.grading.gradebook import Gradebook, remember_roster
from prteach.grading.standings import Standing
from prteach.lms import canvas, moodle
from prteach.lms.roster import Roster, Student
from prteach.shell import command
from prteach.spreadsheet import as_text, decimal_mark, number, parse_points, to_csv


@dataclass(frozen=True)
class Request:
    """The command's words."""

    folder: Path
    roster: Path | None = None
    column: str | None = None
    scale: bool | None = None
    late_penalty: str | None = None
    overwrite: bool = False


@dataclass
class _Upload:
    """The file, whose marks are in it, and what the lecturer should know."""

    file: bytes = b""
    entered: list[Standing] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def export(request: Request) -> None:
    """Write `upload.csv` and `feedback.zip`."""
    folder, book = request.folder, Gradebook.open(request.folder, request.roster, request.late_penalty)
    assignment, settings, class_ = book.assignment, book.settings, book.class_
    if errors := [error for standing in class_ for error in standing.errors]:
        raise ValueError(printable("\n".join([*errors, "Nothing was exported."])))
    settings.column = request.column or settings.column
    settings.scale = settings.scale if request.scale is None else request.scale
    exported = load_exported(assignment, book.sheet.records)
    upload = _for_roster(book, book.roster, exported, request.overwrite) if book.roster else _without_roster(book)
    archive = _feedback(book, upload)

    for standing in upload.entered:
        exported.note_scores(standing.record, assignment)
    exported.save(assignment)
    write(folder / "upload.csv", upload.file)
    write(folder / "feedback.zip", archive)
    settings.save(folder)
    remember_roster(folder, request.roster)
    book.write_pages()
    lines = [
        *upload.remarks,
        *(f"Left blank: {s.record.student}: {'; '.join(s.to_do)}" for s in class_ if not s.is_final),
    ]
    print(printable("\n".join([*lines, *book.remarks()])))
    if not book.running_extensions and any(standing.status == "missing" for standing in class_):
        first = command("extend", folder, "--student", "LOGIN", "--until", "DATE")
        print(f"The feedback shows the solutions. If someone may still hand in, first run: {first}")
    print(f"{len(upload.entered)} of {len(class_)} marks are in {folder / 'upload.csv'}. See also feedback.zip.")
    if book.roster and book.roster.kind != "plain":
        print((moodle if book.roster.kind == "moodle" else canvas).HOW_TO_UPLOAD)


def _without_roster(book: Gradebook) -> _Upload:
    rows = [[as_text(s.record.student), number(s.total if s.is_final else None)] for s in book.class_]
    book.settings.lms_maximum = None
    return _Upload(to_csv([["student", as_text(book.assignment.name)], *rows]), [s for s in book.class_ if s.is_final])


def _for_roster(book: Gradebook, roster: Roster, exported: Exported, overwrite: bool) -> _Upload:
    (column, maximum), table = book.lms_column(roster), roster.table
    heading = book.settings.column or book.assignment.name if column is None else table.header[column]
    factor = _factor(book, heading, possible := parse_points(maximum))

    upload, marks = _Upload(remarks=[f"Filling in the column {heading!r}."]), dict[Student, float]()
    for standing in (standing for standing in book.class_ if standing.is_final):
        who, student = standing.record.student, standing.record.on(roster)
        if student is None:
            upload.remarks.append(f"Left out: {who} is not on the roster")
            continue
        mark, before = round(factor * (standing.total or 0), 2), student.row[column]
        if column is not None and canvas.is_excused(student, column):
            upload.remarks.append(f"Left as it is: {who} is excused")
        elif roster.kind == "moodle" and moodle.is_locked(roster, student):
            upload.remarks.append(f"Left as it is: the grade of {who} is locked in Moodle")
        elif not overwrite and parse_points(before) != mark and exported.is_changed_in_lms(who, parse_points(before)):
            given = f"{who} was given {before} in the LMS since the last export"
            upload.remarks.append(f"Left as it is: {given}. To send our {number(mark)}, add --overwrite")
        elif roster.kind == "moodle" and possible is not None and mark > possible + 0.005:
            raise ValueError(f"Row {student.row.number} of {table.name}: Moodle takes no {mark:g} out of {possible:g}.")
        else:
            had = before or number(exported.marks.get(who, [None])[-1])
            if had and parse_points(had) != mark:
                upload.remarks.append(f"Changed: {who} had {had}, and now has {number(mark)}")
            exported.note_mark(who, parse_points(before), mark)
            marks[student] = mark
            upload.entered.append(standing)

    if roster.kind == "moodle":
        upload.file = moodle.upload(roster, marks)
        if zeros := [student.key for student, mark in marks.items() if mark == 0]:
            upload.remarks.append(f"A Moodle newer than 5.0 may skip a mark of 0. Check it for {listed(zeros)}.")
    elif roster.kind == "canvas" and column is not None:
        upload.file = canvas.upload(roster, column, marks)
    else:
        upload.file = _with_column(roster, column, heading, marks)
    return upload


def _factor(book: Gradebook, heading: str, possible: float | None) -> float:
    """What converts our points to the LMS's."""
    assignment, settings = book.assignment, book.settings
    settings.lms_maximum = None
    if possible is None or abs(possible - assignment.max_score) <= 0.005:
        return 1
    if settings.scale is None:
        raise ValueError(
            f"{assignment.name} has {assignment.max_score:g} points, but {heading!r} is out of {possible:g}. "
            "Add --scale to convert the marks, or --no-scale to enter them as they are."
        )
    settings.lms_maximum = possible if settings.scale else None
    return possible / assignment.max_score if settings.scale else 1


def _with_column(roster: Roster, column: int | None, heading: str, marks: dict[Student, float]) -> bytes:
    """The lecturer's own list, with our column added or filled in."""
    table = roster.table
    header = [*table.header, as_text(heading)] if column is None else table.header
    rows = []
    for student in roster.students:
        texts = (student.row[k] for k in range(len(table.header)))
        cells = [as_text(text) if parse_points(text) is None else text for text in texts]
        if student in marks:
            place = len(cells) if column is None else column
            cells[place : place + 1] = [number(marks[student], decimal_mark(table.separator))]
        rows.append(cells)
    return to_csv([header, *rows], table.separator, "utf-8-sig")


def _feedback(book: Gradebook, upload: _Upload) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for letter in book.letters([standing for standing in upload.entered if standing.record.file]):
            if found := _feedback_file(letter, book.roster):
                files.writestr(*found)
            else:
                record = letter.standing.record
                upload.remarks.append(
                    f"Canvas has no notebook of {record.student} to return. Send feedback/{page_name(record)} yourself."
                )
    return archive.getvalue()


def _feedback_file(letter: Letter, roster: Roster | None) -> tuple[str, bytes] | None:
    """A prefix lies within one part of the submission's path, so it cannot lead out of the archive."""
    record = letter.standing.record
    student, who = record.on(roster) if roster else None, record.sender
    if who.is_moodle or roster and roster.kind == "moodle" and student:
        name = (
            moodle.feedback_name(student, record.prefix * who.is_moodle) if student else f"{record.prefix}feedback.html"
        )
        return name, letter.as_page()
    if who.attachment and ".ipynb" in record.file.lower():
        return canvas.feedback_name(record.prefix), letter.as_notebook()
    return None if roster and roster.kind == "canvas" else (page_name(record), letter.as_page())
