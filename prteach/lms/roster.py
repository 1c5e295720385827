"""The class list: a Canvas gradebook, a Moodle grading worksheet, or a plain table of logins."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from prlib.practice.draws import plain_id
from prlib.tables import Row, Table, read_table
from prlib.tables.reader import plain_name

_EMAIL = ("Email address", "Email", "E-Mail-Adresse", "Mail")
_LOGIN = ("SIS Login ID", "Login", "Login ID", "Username", "Anmeldename", "Benutzername", "Kennung")
_NUMBER = ("SIS User ID", "ID number", "ID-Nummer", "Student ID", "Student number", "Matrikelnummer")
_NAME = ("Full name", "Vollständiger Name", "Name", "Student")
MODIFIED = ("Last modified (grade)", "Zuletzt geändert (Bewertung)")
GRADE = ("Grade", "Bewertung")


@dataclass(frozen=True, eq=False)
class Student:
    """`key` is what the grades call them. `ids` are what they may type into STUDENT."""

    key: str
    name: str
    lms_id: str
    ids: frozenset[str]
    row: Row


class Roster:
    """`kind` is "canvas", "moodle" or "plain". `test_student` is the id of Canvas's own, who is left out."""

    def __init__(self, path: Path) -> None:
        names = [*_EMAIL, *_LOGIN, *_NUMBER, *_NAME, *MODIFIED, *GRADE, "ID", "Identifier", "Section"]
        self.table = table = read_table(path, expected=names)
        id = table.column("Identifier", "ID")
        if id is not None and table.column(*MODIFIED) is not None:
            self.kind = "moodle"
        elif id is not None and _is_canvas(table):
            self.kind = "canvas"
        else:
            self.kind = "plain"
        typed = [table.column(*names) for names in (_LOGIN, _EMAIL, _NUMBER)]
        if self.kind == "plain":
            typed.append(table.column("ID", "Student"))
            if all(column is None for column in typed):
                raise ValueError(
                    f"{path.name} is no Canvas gradebook, no Moodle grading worksheet in English or German, and has no "
                    f"column named login, email or id. Its columns are {table.header[:12]}."
                )
        name_columns = [table.column(*_NAME)] if table.column(*_NAME) is not None else [
            table.column("First name", "Vorname"), table.column("Last name", "Nachname")
        ]  # fmt: skip

        self.has_logins = any(row[typed[0]] for row in table.rows)
        self.students: list[Student] = []
        self.test_student = ""
        for row in table.rows:
            ids = [row[column] for column in typed if row[column]]
            number = re.search(r"(\d+)(?:[.,]0+)?$", row[id]) if self.kind != "plain" else None
            name = " ".join(row[column] for column in name_columns).strip()
            if self.kind == "canvas" and not row[id]:  # "Points Possible" and "Manual Posting"
                continue
            if not (ids if self.kind == "plain" else number):
                raise ValueError(f"Row {row.number} of {path.name} has no id. Fill it in, or delete the row.")
            lms_id = number[1] if number else ""
            if self.kind == "canvas" and _is_test_student(name, row[typed[0]], is_last=row is table.rows[-1]):
                self.test_student = lms_id
                continue
            self.students.append(Student(ids[0] if ids else row[id], name, lms_id, _spellings(ids), row))
        if not self.students:
            raise ValueError(f"{path.name} lists no students.")
        self._index()

    def _index(self) -> None:
        seen: dict[tuple[str, str], Student] = {}
        self._by_id, self._by_name = defaultdict(list), defaultdict(list)
        for student in self.students:
            for mark in [("key", plain_id(student.key)), ("lms", student.lms_id)]:
                if mark[1] and (first := seen.setdefault(mark, student)) is not student:
                    rows = f"Rows {first.row.number} and {student.row.number}"
                    raise ValueError(f"{rows} of {self.table.name} have the same id, {mark[1]!r}. Keep one.")
            for id in student.ids:
                self._by_id[id].append(student)
            self._by_name[_words(student.name)].append(student)
        self._by_key = {plain_id(student.key): student for student in self.students}
        self._by_lms_id = {student.lms_id: student for student in self.students if student.lms_id}

    def by_lms_id(self, lms_id: str) -> Student | None:
        """The student with this Canvas user id or Moodle participant id."""
        return self._by_lms_id.get(lms_id)

    def by_key(self, key: str) -> Student | None:
        """The student whom the grades call this."""
        return self._by_key.get(plain_id(key))

    def by_typed_id(self, typed: str) -> Student | None:
        """The one student whom this id stands for. Where the roster has only a login, an address with it will do."""
        typed = plain_id(typed)
        owners = self._by_id.get(typed) or [
            student for student in self._by_id.get(typed.partition("@")[0], []) if "@" not in "".join(student.ids)
        ]
        return owners[0] if len(owners) == 1 else None

    def by_file_name(self, name: str) -> Student | None:
        """The one student whose id or full name this is, or whose id it holds, as in "hw1_ada (1)"."""
        if owner := self.by_typed_id(name):
            return owner
        owners = set(self._by_name.get(_words(name), [])) if _words(name) else set()
        for cuts in (r"[ _()]+", r"[ _()-]+"):
            owners = owners or {
                owner for word in re.split(cuts, name) if len(word) > 1 and (owner := self.by_typed_id(word))
            }
        return owners.pop() if len(owners) == 1 else None


def canvas_titles(table: Table) -> dict[int, str]:
    """The title of each column that is an assignment, which Canvas heads "Title (id)"."""
    matches = (re.fullmatch(r"(.*) \(\d+\)", heading) for heading in table.header)
    return {column: found[1] for column, found in enumerate(matches) if found}


def points_possible(table: Table) -> Row | None:
    """The row in which Canvas gives each assignment's maximum."""
    return next((row for row in table.rows if plain_name(row[0]) == "pointspossible"), None)


def _is_canvas(table: Table) -> bool:
    """A plain list may have Canvas's first columns too, so something else of Canvas's must show."""
    if table.column("Student", "LastName") is None or table.column("Section") is None:
        return False
    sis = any(re.fullmatch(r"SIS .*", heading, re.IGNORECASE) for heading in table.header)
    return sis or bool(canvas_titles(table)) or points_possible(table) is not None


def _is_test_student(name: str, login: str, is_last: bool) -> bool:
    """Canvas lists it last, with a hash for a login. Its name may be in any language."""
    is_named_so = _words(name) == {"test", "student"}
    if re.fullmatch(r"[0-9a-f]{32,}", login, re.IGNORECASE):
        return is_named_so or is_last and len(login) == 40
    return is_named_so and is_last and not login


def _spellings(ids: list[str]) -> frozenset[str]:
    return frozenset(form for id in map(plain_id, ids) for form in (id, id.partition("@")[0]) if form)


def _words(name: str) -> frozenset[str]:
    return frozenset(filter(None, map(plain_name, re.split(r"[\s,_.-]+", name))))
