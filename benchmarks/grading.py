"""`prlib grade` with its sandbox, against `nbgrader autograde` on the same answers; then a class ten times the size.

uv run --group peers python -m benchmarks.grading
"""

import csv
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import nbformat
import psutil
from nbformat import NotebookNode

from benchmarks.timing import HEADER, row
from prlib.practice.bank import sheet_names
from prteach.files import write
from prteach.homework.assignment import Assignment
from prteach.homework.notebook import HomeworkNotebook


def run(folder: Path, program: str, *arguments: str) -> tuple[float, float]:
    """Return a command's wall time, and the peak memory in MB of all its processes together."""
    start, peak = time.perf_counter(), 0
    command = [program, *arguments]
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    process = psutil.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(member.memory_info().rss for member in [process, *process.children(recursive=True)]))
        with suppress(psutil.TimeoutExpired):
            process.wait(0.25)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start, peak / 1e6


def for_nbgrader(book: HomeworkNotebook, student: str) -> NotebookNode:
    """The solved open homework, with each check as a graded test. The peer, too, is spared the `show` cells."""
    notebook = nbformat.reads(book.file(student, solved=True).decode(), as_version=4)
    flags = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    cells = notebook.cells
    for k, (id, question) in enumerate(book.assignment.questions.items()):
        answer, check = cells[4 * k + 4], cells[4 * k + 5]
        answer.metadata.nbgrader = flags | {"grade_id": id, "solution": True}
        check.metadata.nbgrader = flags | {"grade_id": f"{id}_test", "grade": True, "points": question.points}
        check.source = f'assert {check.source}.status == "correct"' if question.kind != "text" else "assert False"
    cells[1].source = cells[1].source.replace(", homework=POINTS", "")
    notebook.cells = [cell for cell in cells if not cell.source.endswith((".show()", ".summary()"))]
    return notebook


def ours(home: Path, name: str, size: int, *options: str) -> tuple[float, float, float]:
    """Time, memory and the class's total points."""
    run(home, "prlib", "release", "metrics", "--out", name, "--name", "hw1", *options)
    book = HomeworkNotebook(Assignment.load(home / name))
    for k in range(size):
        write(home / f"{name}-class" / f"s{k}.ipynb", book.file(f"s{k}", solved=True))
    seconds, memory = run(home, "prlib", "grade", name, f"{name}-class")
    with (home / name / "grades.csv").open(encoding="utf-8") as grades:
        return seconds, memory, sum(float(line["score"]) for line in csv.DictReader(grades))


def peer(home: Path, size: int) -> tuple[float, float]:
    """Time and the class's total points."""
    book = HomeworkNotebook(Assignment.load(home / "open"))
    for student, folder in [("", "source"), *((f"s{k}", f"submitted/s{k}") for k in range(size))]:
        write(home / folder / "hw1" / "metrics.ipynb", nbformat.writes(for_nbgrader(book, student)).encode())
    run(home, "nbgrader", "generate_assignment", "hw1")
    seconds, _ = run(home, "nbgrader", "autograde", "hw1")
    with closing(sqlite3.connect(home / "gradebook.db")) as gradebook:
        return seconds, gradebook.execute("SELECT sum(auto_score) FROM grade").fetchone()[0]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        seconds, memory, points = ours(home, "sealed", 30)
        open_seconds, _, open_points = ours(home, "open", 30, "--open")
        their_seconds, their_points = peer(home, 30)
        if not points == open_points == their_points:
            raise RuntimeError(f"The graders disagree: {points} and {open_points} points against {their_points}.")
        print(HEADER)
        row("30 submissions, sealed", seconds, their_seconds)
        row("30 submissions, open", open_seconds, their_seconds)
        more_seconds, more_memory, _ = ours(home, "large", 300)
        print("\n| Submissions | Time | Peak memory |\n|--:|--:|--:|")
        print(f"| 30 | {seconds:.0f} s | {memory:.0f} MB |")
        slower, larger = more_seconds / seconds, more_memory / memory
        print(f"| 300 | {more_seconds:.0f} s ({slower:.1f}x) | {more_memory:.0f} MB ({larger:.2f}x) |")

        print("\n| Sheet | Sealed release | Notebook |\n|:--|--:|--:|")
        for sheet in sheet_names():
            seconds, _ = run(home, "prlib", "release", sheet, "--out", sheet)
            print(f"| {sheet} | {seconds:.1f} s | {(home / sheet / f'{sheet}.ipynb').stat().st_size / 1000:.0f} kB |")


if __name__ == "__main__":
    main()
