"""`grades.csv`: a row a student. It is only for reading, and a number that is typed into it is never passed over."""

from pathlib import Path

from prlib.tables.reader import plain_name, read_table
from prteach.files import write, write_keeping_old
from prteach.grading.standings import Standing
from prteach.homework.assignment import Assignment
from prteach.spreadsheet import as_text, number, parse_points, to_csv


def _as_written(folder: Path) -> Path:
    return folder / "received" / "grades-as-written.csv"


def write_grades(assignment: Assignment, class_: list[Standing]) -> None:
    """A score that cannot be trusted is blank."""
    has_penalty = any(standing.penalty for standing in class_)
    header = ["student", "file", "status", "score", "provisional_score", "max_score", "note", *assignment.points]
    rows = [header + ["late_penalty"] * has_penalty]
    for standing in class_:
        record, graded = standing.record, standing.status == "graded"
        overridden = ["the score is the instructor's override"] * (standing.override is not None)
        note = "; ".join(filter(None, [*standing.to_do, *overridden, str(standing.lateness), *record.result.notes]))
        scores = [standing.total if graded else None, None if graded else standing.total, assignment.max_score]
        each = [*standing.points.values(), *[standing.penalty] * has_penalty]
        about = [as_text(record.student), as_text(record.file), standing.status]
        rows.append([*about, *map(number, scores), as_text(note), *(number(p if graded else None) for p in each)])
    path, copy = assignment.folder / "grades.csv", _as_written(assignment.folder)
    is_untouched = path.exists() and copy.exists() and path.read_bytes() == copy.read_bytes()
    content = to_csv(rows)
    (write if is_untouched else write_keeping_old)(path, content)
    write(copy, content)


def refuse_typed_grades(assignment: Assignment) -> None:
    """A spreadsheet may sort the file and save it in its own way, but no number may differ from ours."""
    path, copy = assignment.folder / "grades.csv", _as_written(assignment.folder)
    if not (path.exists() and copy.exists()) or path.read_bytes() == copy.read_bytes():
        return
    columns = ["score", "provisional_score", *assignment.points]
    ours, theirs = (read_table(file, expected=["student", "file", *columns]) for file in (copy, path))

    def who(name: str) -> str:
        return plain_name(name).lstrip("0")

    written: dict[str, list[dict[str, float | None]]] = {}
    for row in ours.rows:
        numbers = {name: parse_points(row[ours.column(name)]) for name in columns}
        written.setdefault(who(row[0]), []).append(numbers)
    for row in theirs.rows:
        student = row[theirs.column("student")]
        for name in columns:
            typed = parse_points(text := row[theirs.column(name)])
            if text and who(student) in written and all(typed != numbers[name] for numbers in written[who(student)]):
                place = name if name in assignment.points else "override"
                raise ValueError(
                    f"Row {row.number} of {path} ({student}): {name} was changed to {text}, but marks are never "
                    f"read from this file. Type it into the column {place} of marking.csv, and delete grades.csv, "
                    "which is written anew."
                )
