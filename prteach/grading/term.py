"""`prlib term`: one table over several assignments, and the mistakes that persist."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from prlib.practice.draws import plain_id
from prlib.practice.traps import TRAPS
from prlib.practice.wording import counted, printable
from prteach.files import write_keeping_old
from prteach.grading.exported import load_exported
from prteach.grading.gradebook import Gradebook
from prteach.grading.standings import Standing
from prteach.spreadsheet import as_text, decimal_mark, number, parse_points, to_csv

_SHOWN = 10
Kind = tuple[int, str]  # a mistake's chapter and name: another question of that chapter can have it too


@dataclass
class _Student:
    """`standings` and the places where each kind of mistake was `made` go by the assignment's position."""

    key: str
    name: str
    standings: dict[int, Standing] = field(default_factory=dict)
    made: dict[Kind, set[int]] = field(default_factory=lambda: defaultdict(set))

    @property
    def persistent(self) -> list[Kind]:
        return [kind for kind, assignments in self.made.items() if len(assignments) > 1]


def term(folders: list[Path], out: Path, separator: str = ",") -> None:
    """A total is blank unless every mark is final."""
    if out.suffix.lower() != ".csv" or any(out.resolve().parent == folder.resolve() for folder in folders):
        raise ValueError("--out names a .csv file outside the assignments' folders, such as term.csv.")
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise ValueError("An assignment is named twice.")
    books = list(map(Gradebook.open, folders))
    students, sentences = _students(books)
    names = [book.assignment.name for book in books]
    names = [str(folder) if names.count(name) > 1 else name for folder, name in zip(folders, names, strict=True)]
    decimal = decimal_mark(separator)

    rows = [
        ["student", "name", *map(as_text, names), "total", "points_so_far", "max_score", "note", "persistent_mistakes"]
    ]
    complete = 0
    in_lms = list(map(_in_lms, books))
    for student in students:
        cells, notes, so_far, most = [], [], 0.0, 0.0
        for k, (name, book) in enumerate(zip(names, books, strict=True)):
            standing = student.standings.get(k)
            said = in_lms[k].get(standing.record.student, "") if standing else ""
            mark = standing.total if standing and standing.is_final and not said else None
            cells.append("EX" if said == "EX" else number(mark, decimal))
            if said != "EX":
                so_far, most = so_far + (mark or 0), most + book.assignment.max_score
                notes += [f"{name}: {said or _why_blank(standing)}"] if mark is None else []
        complete += not notes
        cells += [number(figure, decimal) for figure in (None if notes else so_far, so_far, most)]
        mistakes = " ".join(f"{name}: {sentences[chapter, name]}" for chapter, name in student.persistent)
        rows.append([as_text(student.key), as_text(student.name), *cells, as_text("; ".join(notes)), as_text(mistakes)])
    write_keeping_old(out, to_csv(rows, separator, "utf-8-sig"))

    print(f"Wrote {out}: {counted(len(students), 'student')}, {complete} of them with every mark.")
    counts = Counter(kind for student in students for kind in student.persistent)
    print("Mistakes that a student made in more than one assignment:" if counts else "No student made a mistake twice.")
    for kind, count in counts.most_common(_SHOWN):
        print(printable(f"  {counted(count, 'student')}, {kind[1]}: {sentences[kind]}"))


def _in_lms(book: Gradebook) -> dict[str, str]:
    """By student, "EX" for one who is excused, or else how the last roster has a mark that did not come from us."""
    if not (roster := book.roster):
        return {}
    try:
        column, _ = book.lms_column(roster)
    except ValueError:  # it was never exported
        return {}
    exported, said = load_exported(book.assignment, []), {}
    for record in book.sheet.records:
        cell = student.row[column] if (student := record.on(roster)) else ""
        if cell.upper() == "EX":
            said[record.student] = "EX"
        elif exported.is_changed_in_lms(record.student, parse_points(cell)):
            said[record.student] = f"changed to {cell} in the LMS, so type that into marking.csv and export"
    return said


def _why_blank(standing: Standing | None) -> str:
    if standing is None:
        return "not listed"
    return "not fully marked" if standing.status == "graded" else standing.status


def _students(books: list[Gradebook]) -> tuple[list[_Student], dict[Kind, str]]:
    """The same person has one id on every roster. Without a roster, Moodle's number changes, but the typed id stays."""
    by_id: dict[str, _Student] = {}
    students, sentences, traps = [], {}, {trap.name for trap in TRAPS}
    for position, book in enumerate(books):
        for standing in book.class_:
            record = standing.record
            listed = record.on(book.roster) if book.roster else None
            ids = [plain_id(record.student), *(sorted(listed.ids, key=len, reverse=True) if listed else [])]
            ids += [record.result.typed_id] * bool(record.result.typed_id and standing.status == "graded")
            known = (by_id[id] for id in ids if id in by_id and position not in by_id[id].standings)
            if (student := next(known, None)) is None:
                students.append(student := _Student(record.student, record.name))
            for id in ids:
                by_id.setdefault(id, student)
            student.standings[position] = standing
            for id, question in book.assignment.questions.items():
                made = (
                    record.result.outcomes[id].mistakes
                    if id in record.result.outcomes and standing.status == "graded"
                    else []
                )
                for mistake in (mistake for mistake in question.known_mistakes if mistake.name in made):
                    kind = (0 if mistake.name in traps else book.assignment.entry(id).chapter, mistake.name)
                    student.made[kind].add(position)
                    sentences[kind] = mistake.sentence
    return sorted(students, key=lambda student: student.key.casefold()), sentences
