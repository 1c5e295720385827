"""`prlib export`: the instructor's own LMS file with the marks filled in, and a zip of feedback."""

import io
import zipfile
from pathlib import Path

from prlib.practice.draws import plain_id
from prlib.practice.wording import printable
from prlib.tables.reader import plain_name
from prteach.homework.assignment import Assignment, write, write_keeping_old
from prteach.homework.grade import find_roster
from prteach.homework.gradebook import Standing, standings, write_grades
from prteach.homework.marking import MarkingSheet
from prteach.homework.pages import feedback_page, page_name, write_pages
from prteach.homework.records import load_records
from prteach.homework.roster import GRADE, Roster, canvas_titles, points_possible
from prteach.homework.spreadsheet import as_text, number, parse_points, to_csv


def export(folder: Path, roster_file: Path | None = None, column: str | None = None, scale: bool | None = None) -> None:
    """Write `upload.csv` and `feedback.zip`. Only final scores go into either."""
    assignment = Assignment.load(folder)
    sheet = MarkingSheet(assignment, load_records(assignment))
    class_ = standings(sheet)
    if errors := [error for standing in class_ for error in standing.errors]:
        raise ValueError("\n".join([*errors, "Nothing was exported."]))
    final = [standing for standing in class_ if standing.is_final]
    remarks = [f"Left blank: {s.record.student}: {'; '.join(s.to_do)}" for s in class_ if not s.is_final]
    remarks += [f"Not used: row {marks.row} of {sheet.path} matches no student" for marks in sheet.unmatched]
    if roster := find_roster(assignment, roster_file):
        final, said = _fill_in(roster, assignment, final, column, scale)
        upload, remarks = roster.table.to_bytes(), said + remarks
    else:
        rows = [[as_text(s.record.student), number(s.total if s.is_final else None)] for s in class_]
        upload = to_csv([["student", as_text(assignment.name)], *rows])

    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as feedback:
        for standing in final:
            if standing.record.file:
                feedback.writestr(_feedback_name(standing), feedback_page(assignment, standing))
    write(folder / "upload.csv", upload)
    write(folder / "feedback.zip", archive.getvalue())
    if roster_file:
        write_keeping_old(folder / "roster.csv", roster_file.read_bytes())
    write_grades(assignment, class_)
    write_pages(assignment, class_)
    for remark in remarks:
        print(printable(remark))
    print(f"{len(final)} of {len(class_)} marks are in {folder / 'upload.csv'}, with their feedback in feedback.zip.")


def _feedback_name(standing: Standing) -> str:
    """The prefix lies within one part of the submission's path, so it cannot lead out of the archive."""
    prefix = standing.record.prefix
    return f"{prefix}feedback.html" if prefix else page_name(standing.record)


def _fill_in(
    roster: Roster, assignment: Assignment, final: list[Standing], name: str | None, scale: bool | None
) -> tuple[list[Standing], list[str]]:
    """Change one cell a student. Return whose marks went in, and what the instructor should know."""
    table = roster.table
    column, maximum = _target(roster, assignment, name)
    factor, possible = 1.0, parse_points(maximum)
    if possible is not None and abs(possible - assignment.max_score) > 0.005:
        if scale is None:
            raise ValueError(
                f"{assignment.name} has {assignment.max_score:g} points, but {table.header[column]!r} is out of "
                f"{possible:g}. Add --scale to convert the marks, or --no-scale to enter them as they are."
            )
        factor = possible / assignment.max_score if scale else 1.0
    decimal = "," if "," in maximum or not maximum and table.separator == ";" else "."
    by_key = {plain_id(student.key): student for student in roster.students}
    entered, remarks = [], [f"Filling in the column {table.header[column]!r}."]
    for standing in final:
        record, points = standing.record, factor * (standing.total or 0)
        by_lms = record.lms_id and roster.kind != "plain"
        student = roster.by_lms_id(record.lms_id) if by_lms else by_key.get(plain_id(record.student))
        if student is None:
            remarks.append(f"Left out: {record.student} is not on the roster")
        elif (before := student.row[column]).upper() == "EX":
            remarks.append(f"Left as it is: {record.student} is excused")
        elif possible is not None and points > possible + 0.005 and roster.kind == "moodle":
            raise ValueError(
                f"Row {student.row.number} of {table.name}: Moodle takes no {points:g} out of {possible:g}."
            )
        else:
            if before and parse_points(before) != round(points, 2):
                remarks.append(f"Changed: {record.student} had {before}, and now has {number(points)}")
            student.row[column] = number(points, decimal)
            entered.append(standing)
    return entered, remarks


def _target(roster: Roster, assignment: Assignment, name: str | None) -> tuple[int, str]:
    """The column for the marks, and the LMS's maximum for it as the file spells it."""
    table = roster.table
    if roster.kind == "moodle":
        column = table.column(*GRADE)
        if column is None or table.column("Scale", "Skala") is not None:
            raise ValueError(f"{table.name} has no column for points. In Moodle, set the grade type to Point.")
        return column, roster.students[0].row[table.column("Maximum grade", "Bestwertung")]
    if roster.kind == "plain":
        if (column := table.column(name or assignment.name)) is None:
            column = len(table.header)
            table.header.append(as_text(name or assignment.name))
            table.header_row[column] = table.header[column]
        return column, ""

    # Canvas makes a new assignment for a heading that it does not know, so we only ever fill in one of its own.
    titles = canvas_titles(table)
    wanted = plain_name(name or assignment.name)
    columns = [k for k, title in titles.items() if wanted in (plain_name(title), plain_name(table.header[k]))]
    if not columns and not name and len(titles) == 1:  # the only assignment, if it has no marks to lose
        columns = [k for k in titles if all(s.row[k].upper() in ("", "EX") for s in roster.students)]
    if len(columns) != 1:
        raise ValueError(
            f"{table.name} has {len(columns)} assignments named {name or assignment.name!r}. "
            f"Pick one with --column: {[table.header[k] for k in titles]}. If it is not there, create it in Canvas, "
            "export the gradebook again, and pass that with --roster."
        )
    possible = points_possible(table)
    return columns[0], possible[columns[0]] if possible else ""
