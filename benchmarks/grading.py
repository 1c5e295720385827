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
from prteach.homework.assignment import Assignment
from prteach.homework.notebook import homework_notebook


def run(folder: Path, program: str, *arguments: str) -> tuple[float, float]:
    """Return a command's wall time, and the peak memory in MB of all its processes together."""
    start, peak = time.perf_counter(), 0
    command = [program, *arguments]
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    process = psutil.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(member.memory_info().rss for member in [process, *process.children(recursive=True)]))
        time.sleep(0.25)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start, peak / 1e6


def for_nbgrader(notebook: NotebookNode, assignment: Assignment) -> NotebookNode:
    """Mark the answers as such, and turn each check into a graded test. The peer, too, is spared the `show` cells."""
    flags = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    cells = notebook.cells
    for k, question in enumerate(assignment.questions):
        answer, check = cells[4 * k + 4], cells[4 * k + 5]
        answer.metadata.nbgrader = flags | {"grade_id": question.id, "solution": True}
        check.metadata.nbgrader = flags | {"grade_id": f"{question.id}_test", "grade": True, "points": question.points}
        check.source = f'assert {check.source}.status == "correct"' if question.kind != "text" else "assert False"
    cells[1].source = cells[1].source.replace(", homework=POINTS", "")
    notebook.cells = [cell for cell in cells if not cell.source.endswith((".show()", ".summary()"))]
    return notebook


def store(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def ours(home: Path, size: int) -> tuple[float, float, float]:
    """Time, memory and the class's total points."""
    run(home, "prlib", "release", "metrics", "--out", f"hw{size}", "--name", "hw1")
    assignment = Assignment.load(home / f"hw{size}")
    for k in range(size):
        store(homework_notebook(assignment, f"s{k}", solved=True), home / f"class{size}" / f"s{k}.ipynb")
    seconds, memory = run(home, "prlib", "grade", f"hw{size}", f"class{size}")
    with (assignment.folder / "grades.csv").open(encoding="utf-8") as grades:
        return seconds, memory, sum(float(line["score"]) for line in csv.DictReader(grades))


def peer(home: Path, size: int) -> tuple[float, float]:
    """Time and the class's total points."""
    assignment = Assignment.load(home / f"hw{size}")
    for student, folder in [("", "source"), *((f"s{k}", f"submitted/s{k}") for k in range(size))]:
        notebook = for_nbgrader(homework_notebook(assignment, student, solved=True), assignment)
        store(notebook, home / folder / "hw1" / "metrics.ipynb")
    run(home, "nbgrader", "generate_assignment", "hw1")
    seconds, _ = run(home, "nbgrader", "autograde", "hw1")
    with closing(sqlite3.connect(home / "gradebook.db")) as gradebook:
        return seconds, gradebook.execute("SELECT sum(auto_score) FROM grade").fetchone()[0]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        seconds, memory, points = ours(Path(scratch), 30)
        their_seconds, their_points = peer(Path(scratch), 30)
        if points != their_points:
            raise RuntimeError(f"The graders disagree: {points} points against {their_points}.")
        print(HEADER)
        row("30 submissions", seconds, their_seconds)
        more_seconds, more_memory, _ = ours(Path(scratch), 300)
    print("\n| Submissions | Time | Peak memory |\n|--:|--:|--:|")
    print(f"| 30 | {seconds:.0f} s | {memory:.0f} MB |")
    slower, larger = more_seconds / seconds, more_memory / memory
    print(f"| 300 | {more_seconds:.0f} s ({slower:.1f}x) | {more_memory:.0f} MB ({larger:.2f}x) |")


if __name__ == "__main__":
    main()
