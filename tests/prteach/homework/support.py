"""Made-up students, their notebooks, and the files that Canvas and Moodle would give for them."""

import csv
import io
import json
import zipfile
from contextlib import redirect_stdout
from functools import cache

from nbformat.v4 import new_code_cell

from prlib.cli import main
from prteach.homework.assignment import Assignment
from prteach.homework.limits import Limits
from prteach.homework.notebook import homework_notebook
from prteach.homework.sandbox import require_sandbox
from tests.support import need

# 3 + 1 + 1 + 2 automatic points, and 3 for the written answer
QUESTIONS = ["fruit_counts", "rare_class", "macro_f1", "class_precision", "choose_metrics"]


@cache
def _sandbox_problem():
    try:
        require_sandbox(Limits(), private=[])
    except ValueError as problem:
        return problem


def need_sandbox():
    need(not _sandbox_problem(), f"a working bubblewrap: {_sandbox_problem()}")


class Refused(Exception):
    """The command ended with this message."""


def prlib(*arguments):
    """Run the command, and return what it printed."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            main(list(map(str, arguments)))
        except SystemExit as stop:
            raise Refused(stop.code) from None
    return printed.getvalue()


def notebook(folder, student, solved=True, first=(), last=(), edit=None, **answers):
    """A submission: the solution, with some answer cells replaced and scratch cells before or after the answers."""
    book = homework_notebook(Assignment.load(folder), student, solved)
    for k, cell in enumerate(book.cells):
        for id, source in answers.items():
            if cell.source == f'sheet["{id}"].show()':
                book.cells[k + 1].source = source
    book.cells[2:2] = map(new_code_cell, first)
    book.cells += map(new_code_cell, last)
    if edit:
        edit(book)
    return json.dumps(book).encode()


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def rows(path, separator=",", encoding="utf-8-sig"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, delimiter=separator))


def by_student(path, **dialect):
    header, *lines = rows(path, **dialect)
    return {line[header.index("student")]: dict(zip(header, line, strict=True)) for line in lines}


def save(path, lines, separator=",", encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(lines)
    return path


def type_marks(folder, marks, read=",", **dialect):
    """Fill in the marking sheet as an instructor would, and save it in any dialect."""
    table = by_student(folder / "marking.csv", separator=read)
    for student, cells in marks.items():
        table[student] |= cells
    header = list(dict.fromkeys(name for row in table.values() for name in row))
    save(
        folder / "marking.csv", [header, *([row.get(name, "") for name in header] for row in table.values())], **dialect
    )


def canvas_gradebook(logins, possible="10.00"):
    """Canvas's user ids are 101, 102, ..."""
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)", "hw1 (8)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "", "5.00", possible, "(read only)"],
        *([f"Tëst, {login}", str(k), f"00{k}", login, "A", "4.50", "", "90.00"] for k, login in enumerate(logins, 101)),
    ]
