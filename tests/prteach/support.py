"""Made-up students, their notebooks, and the files that Canvas and Moodle would give for them."""

import csv
import hashlib
import io
import json
import zipfile
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from unittest.mock import patch

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from prlib.cli import main
from prteach.homework.assignment import Assignment
from prteach.homework.notebook import HomeworkNotebook
from prteach.running.limits import Limits
from prteach.running.sandbox import Sandbox
from tests.support import need

LOGINS = ["ada", "007", "cleo", "dev", "eve", "finn"]
# 3 + 1 + 1 + 2 automatic points, and 3 for the written answer
QUESTIONS = ["fruit_counts", "rare_class", "macro_f1", "class_precision", "choose_metrics"]


@cache
def _sandbox_problem():
    try:
        Sandbox(Limits()).require(private=[])
    except ValueError as problem:
        return problem


def need_sandbox():
    need(not _sandbox_problem(), f"a working bubblewrap: {_sandbox_problem()}")


class Refused(Exception):
    """The command ended with this message."""


def prlib(*arguments, secret=None):
    """Run the command, and return what it printed. A new secret follows from its words, so each run has the same."""
    words = [str(word) for word in arguments if not Path(str(word)).is_absolute()]
    secret = secret or hashlib.sha256(repr(words).encode()).hexdigest()
    with redirect_stdout(io.StringIO()) as printed, patch("secrets.token_hex", return_value=secret):
        try:
            main(list(map(str, arguments)))
        except SystemExit as stop:
            raise Refused(stop.code) from None
    return printed.getvalue()


def fails(cause, *arguments):
    with pytest.raises(Refused, match=cause):
        prlib(*arguments)


_RELEASED = {}


def released(folder):
    """A folder's notebook. Its copies share it, since drawing the pools takes a while."""
    if (manifest := Path(folder, "manifest.json").read_bytes()) not in _RELEASED:
        _RELEASED[manifest] = HomeworkNotebook(Assignment.load(Path(folder).resolve()))
    return _RELEASED[manifest]


def key(folder, id, student):
    """A student's question, as only the lecturer can open it."""
    return released(folder).assignment.question(id, student)


def notebook(folder, student, solved=True, first=(), last=(), edit=None, **answers):
    """A submission: the solution, with some answer cells replaced and scratch cells before or after the answers."""
    book = nbformat.v4.reads(released(folder).file(student, solved))
    for id, source in answers.items():
        book.cells[position(book, id) + 1].source = source
    start = next(k for k, cell in enumerate(book.cells) if cell.source.startswith("## 1."))
    book.cells[start:start] = map(new_code_cell, first)
    book.cells += map(new_code_cell, last)
    if edit:
        edit(book)
    return json.dumps(book).encode()


def position(book, id):
    """Where a question is shown. Its answer and its check follow."""
    return next(k for k, cell in enumerate(book.cells) if cell.source == f'sheet["{id}"].show()')


def with_text(text, at):
    return lambda book: book.cells.insert(at, new_markdown_cell(text))


def opened(file):
    """The variables of a notebook whose answer cells have been run."""
    variables = {"__name__": "__main__"}
    for cell in json.loads(file)["cells"]:
        if cell["cell_type"] == "code" and not (source := "".join(cell["source"])).startswith(("sheet[", "sheet.")):
            exec(source, variables)
    return variables


def page(folder, student):
    return next(Path(folder).glob(f"feedback/{student}-*.html")).read_text(encoding="utf-8")


def zipped(path, files, day=None):
    """`day` dates the files, in January 2020."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, (2020, 1, day, 12, 0, 0)) if day else name, content)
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


def uploaded(folder):
    """The marks in a Canvas upload, by login."""
    return {row[3]: row[-1] for row in rows(folder / "upload.csv")[1:]}


def type_marks(folder, marks, read=",", to="marking.csv", **dialect):
    """Fill in the marking sheet as an instructor would, and save it in any dialect."""
    table = by_student(folder / "marking.csv", separator=read)
    for student, cells in marks.items():
        table[student] |= cells
    header = list(dict.fromkeys(name for row in table.values() for name in row))
    save(folder / to, [header, *([row.get(name, "") for name in header] for row in table.values())], **dialect)


def canvas_gradebook(logins, possible="10.00"):
    """Canvas's user ids are 101, 102, ..."""
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (7)", "hw1 (8)", "Current Score"],
        ["", "", "", "", "", "Manual Posting", "", ""],
        ["    Points Possible", "", "", "", "", "5.00", possible, "(read only)"],
        *([f"Tëst, {login}", str(k), f"00{k}", login, "A", "4.50", "", "90.00"] for k, login in enumerate(logins, 101)),
    ]
