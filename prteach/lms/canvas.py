"""Canvas's gradebook: our column in it, and the file that takes marks back."""

from prlib.tables.reader import plain_name
from prteach.lms.roster import Roster, Student, canvas_titles, points_possible
from prteach.spreadsheet import as_text, number, to_csv

HOW_TO_UPLOAD = 'In Canvas, choose "Grades > Import" for the marks, and "Re-Upload Submissions" for the feedback.'
# Canvas knows these by their order and their spelling.
_ABOUT_STUDENTS = ("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID")
_WITH_BOTH_SIS_IDS = ("Integration ID", "Root Account")


def is_excused(student: Student, column: int) -> bool:
    """Whether the student has no mark to get."""
    return student.row[column].upper() == "EX"


def target(roster: Roster, name: str, is_asked_for: bool) -> tuple[int, str]:
    """The column for the marks, and its maximum as the file spells it.

    Canvas makes a new assignment for a heading that it does not know, so we only ever fill in one of its own.
    """
    table = roster.table
    titles = canvas_titles(table)
    columns = [k for k, title in titles.items() if plain_name(name) in (plain_name(title), plain_name(table.header[k]))]
    if not columns and not is_asked_for and len(titles) == 1:  # the only assignment, if it has no marks to lose
        columns = [k for k in titles if all(s.row[k].upper() in ("", "EX") for s in roster.students)]
    if len(columns) != 1:
        raise ValueError(
            f"{table.name} has {len(columns)} assignments named {name!r}. "
            f"Pick one with --column: {[table.header[k] for k in titles]}. If it is not there, create it in Canvas, "
            "export the gradebook again, and pass that with --roster."
        )
    possible = points_possible(table)
    return columns[0], possible[columns[0]] if possible else ""


def upload(roster: Roster, column: int, marks: dict[Student, float]) -> bytes:
    """Only these students, and only our column: Canvas takes every cell that differs as a change, a blank one too."""
    table = roster.table
    names = [name for name in _ABOUT_STUDENTS if table.column(name) is not None]
    if "SIS User ID" in names and "SIS Login ID" in names:
        names += [name for name in _WITH_BOTH_SIS_IDS if table.column(name) is not None]
    elif "SIS User ID" in names:
        names.remove("SIS User ID")
    columns = {name: table.column(name) for name in [*names, "Section"]}
    rows = []
    for student, mark in marks.items():
        cells = {name: as_text(student.row[k]) for name, k in columns.items()} | {"ID": student.lms_id}
        rows.append([*cells.values(), number(mark)])
    return to_csv([[*columns, as_text(table.header[column])], *rows])


def feedback_name(prefix: str) -> str:
    """Canvas gives the file the name of the student's own, so it has to be a notebook too."""
    return f"{prefix}feedback.ipynb"
