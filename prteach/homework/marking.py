"""The marking sheet, in which the instructor types marks, overrides and comments. What they type is never dropped."""

from dataclasses import dataclass, field

from prlib.tables import read_table
from prlib.tables.reader import plain_name
from prteach.homework.assignment import Assignment, digest, write_keeping_old
from prteach.homework.records import Record
from prteach.homework.spreadsheet import as_text, number, parse_points, to_csv

_INFORMATION = ("student", "name", "status", "note", "automatic_points", "max_score")
_TYPED = ("override", "comment", "earlier_marks")


@dataclass
class Marks:
    """One student's cells as they were typed, and the row that they stood in."""

    cells: dict[str, str] = field(default_factory=dict)
    row: int = 0


def _stamps(record: Record, assignment: Assignment) -> dict[str, str]:
    """Short fingerprints for the column `key`: of whose row it is, and of what each mark was given for.

    A spreadsheet turns the id 007 into 7, but leaves these alone.
    """
    subjects = {"student": record.student.casefold(), "file": record.file, "override": record.version}
    subjects |= {id: _answer(record, id) for id in assignment.written}
    return {name: digest(subject, length=10) for name, subject in subjects.items()}


def _answer(record: Record, id: str) -> str:
    return record.result.outcomes[id].answer if id in record.result.outcomes else ""


class MarkingSheet:
    """The sheet as it is on disk, matched to the records."""

    def __init__(self, assignment: Assignment, records: list[Record]) -> None:
        self.assignment, self.records = assignment, records
        self.path = assignment.folder / "marking.csv"
        self.separator: str | None = None
        self.marks = {record.student: Marks() for record in records}
        self.unmatched: list[Marks] = []
        written = [name for id in assignment.written for name in (f"{id}_answer", id)]
        self.columns = [*_INFORMATION, *written, *_TYPED, "key"]
        self._ours = {*_INFORMATION, *written[::2], "key"}
        if self.path.exists():
            self._match(self._read())

    def _read(self) -> list[Marks]:
        table = read_table(self.path, expected=self.columns)
        self.separator = table.separator
        for name in ["key", "override", *self.assignment.written]:
            if table.column(name) is None:
                raise ValueError(
                    f"{self.path} has lost its column {name!r}. Put it back; `history` has earlier versions."
                )
        # A heading may have changed its case. But beside our "note", a "Note" is the instructor's own.
        ours = {plain_name(name): name for name in self.columns if name not in table.header}
        names = dict[int, str]()
        for k, heading in enumerate(table.header):
            name = ours.get(plain_name(heading), heading) or f"column {k + 1}"
            if name in names.values():
                raise ValueError(f"{self.path} has two columns named {name!r}. Rename yours.")
            if heading or any(row[k] for row in table.rows):
                names[k] = name
        self.columns += [name for name in names.values() if name not in self.columns]  # the instructor's own
        return [Marks({name: row[k] for k, name in names.items()}, row.number) for row in table.rows]

    def _match(self, rows: list[Marks]) -> None:
        stamps = {record.student: _stamps(record, self.assignment) for record in self.records}
        by_student = {stamp["student"]: student for student, stamp in stamps.items()}
        by_file = {stamps[record.student]["file"]: record.student for record in self.records if record.file}
        absent, no_file = {record.student for record in self.records if not record.file}, digest("", length=10)
        for marks in rows:
            if not any(text for name, text in marks.cells.items() if name not in self._ours):
                continue
            key = dict(part.partition(":")[::2] for part in marks.cells["key"].lower().split())
            key = key or {
                "student": digest(marks.cells.get("student", "").casefold(), length=10)
            }  # a row added by hand
            # With a new roster a student may go by another name, but their file is the same.
            student = by_student.get(key.get("student", "")) or by_file.get(key.get("file", ""))
            # Marks for a file that this download lacks are set aside, since the next one may have it again.
            if student is None or student in absent and key.get("file", no_file) != no_file:
                self.unmatched.append(marks)
                continue
            if self.marks[student].row:
                both = f"Rows {self.marks[student].row} and {marks.row}"
                raise ValueError(f"{both} of {self.path} both hold marks for {student}. Keep one.")
            self.marks[student] = marks
            for name in ["override", *self.assignment.written]:
                if marks.cells[name] and key.get(name, stamps[student][name]) != stamps[student][name]:
                    earlier = [marks.cells.get("earlier_marks", ""), f"{name} was {marks.cells[name]}"]
                    marks.cells |= {name: "", "earlier_marks": " / ".join(filter(None, earlier))}

    def points(self, record: Record, column: str) -> float | None:
        """A written answer's mark, or the override. A ValueError names the row of one that is out of range."""
        marks = self.marks[record.student]
        if not (text := marks.cells.get(column, "")):
            return None
        most, points = self.assignment.points.get(column, self.assignment.max_score), parse_points(text)
        if points is None or not 0 <= points <= most + 1e-9:
            where = f"Row {marks.row} of {self.path} ({record.student})"
            raise ValueError(f"{where}: {column} is {text!r}, but must be a number from 0 to {most:g}.")
        return points

    def save(self, separator: str) -> None:
        """Write a row for each record, and after them any row with marks whose student is no longer there."""
        decimal, rows = "," if separator == ";" else ".", []
        for record in self.records:
            texts = {"student": record.student, "name": record.name, "status": record.status}
            texts |= {"note": "; ".join(record.reasons)} | {
                f"{q}_answer": _answer(record, q) for q in self.assignment.written
            }
            automatic = record.result.points(self.assignment) if record.result.outcomes else None
            ours = {name: as_text(text) for name, text in texts.items()} | {
                "automatic_points": number(automatic, decimal),
                "max_score": number(self.assignment.max_score, decimal),
                "key": " ".join(f"{name}:{stamp}" for name, stamp in _stamps(record, self.assignment).items()),
            }
            rows.append(self.marks[record.student].cells | ours)
        for marks in self.unmatched:
            ours = {name: as_text(text) for name, text in marks.cells.items() if name in self._ours}
            rows.append(marks.cells | ours | {"status": "not in this download"})
        for row, marks in enumerate([*self.marks.values(), *self.unmatched], 2):
            marks.row = row
        lines = [self.columns, *([cells.get(name, "") for name in self.columns] for cells in rows)]
        write_keeping_old(self.path, to_csv(lines, separator, "utf-8-sig"))  # without a BOM, Excel garbles accents
