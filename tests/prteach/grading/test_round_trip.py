"""From a sheet to uploaded marks, and what happens to typed marks along the way."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.prteach.support import (
    LOGINS,
    QUESTIONS,
    by_student,
    canvas_gradebook,
    fails,
    notebook,
    prlib,
    rows,
    save,
    type_marks,
    uploaded,
    zipped,
)

pytestmark = pytest.mark.slow

WRONG = {"macro_f1": "macro_f1 = 0.999"}


def start_anew(hw):
    """The same assignment, as if nobody had handed in yet."""
    shutil.rmtree(hw / "received")
    for name in ("roster.csv", "marking.csv", "results.json"):
        (hw / name).unlink()


def test_a_plain_folder_without_a_roster(hw):
    start_anew(hw)
    for path, typed in {"ada/hw1 (1).ipynb": "ada", "=bob.ipynb": "clo", "cleo.ipynb": "clo"}.items():
        (target := Path("plain/download", path)).parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(notebook(hw, typed))
    Path("plain/download/link.ipynb").symlink_to(Path("plain/download/cleo.ipynb").resolve())
    prlib("grade", hw, "plain")
    statuses = {student: row["status"] for student, row in by_student(hw / "grades.csv").items()}
    assert statuses == {"'=bob": "review", "ada": "graded", "cleo": "review", "link": "unreadable"}
    type_marks(hw, {"ada": {"choose_metrics": "3"}, "'=bob": {"override": "0"}})
    prlib("export", hw)
    assert rows(hw / "upload.csv") == [["student", "hw1"], ["'=bob", "0"], ["ada", "10"], ["cleo", ""], ["link", ""]]


def test_a_plain_roster_gets_a_new_column(hw):
    start_anew(hw)
    save(Path("list.csv"), [["Class of 2027"], [], ["NAME", "login"], ["Ada Test", "ada"], ["Dev Test", "dev"]])
    files = {
        "Test, Ada.ipynb": Path("class/testada_101_501_hw1.ipynb"),
        "x.ipynb": Path("class/testdev_104_504_hw1.ipynb"),
    }
    zipped(Path("plain.zip"), {name: path.read_bytes() for name, path in files.items()})
    assert "review     dev: only the typed id" in prlib("grade", hw, "plain.zip", "--roster", "list.csv")
    type_marks(hw, {"ada": {"choose_metrics": "3"}})
    prlib("export", hw)
    assert rows(hw / "upload.csv") == [["NAME", "login", "hw1"], ["Ada Test", "ada", "10"], ["Dev Test", "dev"]]


@pytest.mark.parametrize("mark", [{"choose_metrics": "3.5"}, {"choose_metrics": "-1"}, {"override": "ten"}])
def test_a_mark_out_of_range_names_its_row(hw, mark):
    type_marks(hw, {"ada": mark})
    fails(r"Row 3 of hw1.marking.csv \(ada\): .* must be a number from 0 to", "export", hw)
    assert not (hw / "upload.csv").exists()
    assert "review     ada: Row 3" in prlib("grade", hw, "class.zip")
    assert mark.items() <= by_student(hw / "marking.csv")["ada"].items()


def test_another_maximum_is_never_passed_over(hw):
    save(Path("new.csv"), canvas_gradebook(LOGINS, possible="100.00"))
    fails("out of 100. Add --scale", "export", hw, "--roster", "new.csv")
    for option, mark in {"--scale": "70", "--no-scale": "7"}.items():
        prlib("export", hw, "--roster", "new.csv", option)
        assert uploaded(hw)["dev"] == mark


def test_the_canvas_column_is_never_guessed(hw):
    gradebook = canvas_gradebook(LOGINS)
    gradebook[0][6] = "Homework 1 (8)"
    save(Path("new.csv"), gradebook)
    fails(r"Pick one with --column: \['Quiz \(7\)', 'Homework 1 \(8\)'\]", "export", hw, "--roster", "new.csv")
    prlib("export", hw, "--roster", "new.csv", "--column", "homework 1")
    prlib("export", hw)  # the newer roster and the column are remembered
    assert uploaded(hw)["dev"] == "7" and rows(hw / "upload.csv")[0][-1] == "Homework 1 (8)"


def test_marks_survive_a_spreadsheet_and_a_second_run(hw):
    marks = {"007": {"student": "7", "choose_metrics": "1,5", "my notes": "übel"}, "cleo": {"override": "9"}}
    type_marks(hw, marks, separator=";", encoding="cp1252")
    header, *lines = rows(hw / "marking.csv", ";", "cp1252")
    save(hw / "marking.csv", [["Marks"], [name.upper() for name in header], [], *lines[::-1]], ";", "cp1252")
    assert "0 run, 5 unchanged" in prlib("grade", hw, "class")
    kept = by_student(hw / "marking.csv", separator=";")
    assert (kept["007"]["choose_metrics"], kept["007"]["MY NOTES"], kept["cleo"]["override"]) == ("1,5", "übel", "9")
    assert by_student(hw / "grades.csv")["007"]["score"] == "7.5"


def test_a_new_submission_is_regraded_and_keeps_only_the_marks_that_still_apply(hw):
    type_marks(hw, {"ada": {"choose_metrics": "3"}, "007": {"choose_metrics": "2"}, "cleo": {"override": "9"}})
    Path("class/testada_101_501_hw1.ipynb").write_bytes(notebook(hw, "ada", choose_metrics="choose_metrics = 'New.'"))
    Path("class/van_test_LATE_102_502_my_2_hw.ipynb").write_bytes(notebook(hw, "007"))
    Path("class/testcleo_103_503_hw1.ipynb").write_bytes(notebook(hw, "clo", **WRONG))
    assert "3 run, 2 unchanged" in prlib("grade", hw, "class")
    prlib("export", hw)
    assert uploaded(hw) == {"007": "9", "dev": "7"}
    kept = by_student(hw / "marking.csv")
    assert (kept["ada"]["earlier_marks"], kept["cleo"]["earlier_marks"]) == ("choose_metrics was 3", "override was 9")


def test_an_override_is_not_dropped_when_its_submission_changes(hw):
    type_marks(hw, {"dev": {"override": "1", "Note": "5,0"}})
    Path("class/testdev_104_504_hw1.ipynb").write_bytes(notebook(hw, "dev", choose_metrics="", last=["# again"]))
    assert "review     dev: the submission changed after your override" in prlib("grade", hw, "class")
    assert by_student(hw / "marking.csv")["dev"]["Note"] == "5,0"
    type_marks(hw, {"dev": {"earlier_marks": ""}})
    prlib("export", hw)
    assert uploaded(hw)["dev"] == "7"


def test_marks_outlast_a_partial_download_and_a_lost_roster(hw):
    type_marks(hw, {"ada": {"choose_metrics": "3"}, "007": {"choose_metrics": "2"}})
    zipped(Path("late.zip"), {"testada_101_501_hw1.ipynb": Path("class/testada_101_501_hw1.ipynb").read_bytes()})
    prlib("grade", hw, "late.zip")
    (hw / "roster.csv").unlink()
    prlib("grade", hw, "late.zip")
    prlib("grade", hw, "class.zip", "--roster", "gradebook.csv")
    prlib("export", hw)
    assert uploaded(hw) == {"ada": "10", "007": "8", "dev": "7"}


def test_a_marking_sheet_that_cannot_be_read_is_left_alone(hw):
    (hw / "marking.csv").write_text("student,choose_metrics\nada,3\n")
    fails("has lost its column 'key'", "grade", hw, "class.zip")
    assert (hw / "marking.csv").read_text() == "student,choose_metrics\nada,3\n"


def test_releasing_again_keeps_the_marks(hw):
    type_marks(hw, {"ada": {"choose_metrics": "3"}})
    (hw / "metrics.ipynb").write_text("edited by the instructor")
    fails("has been graded", "release", "metrics", "--out", hw, "--name", "hw2", "--questions", *QUESTIONS)
    prlib("release", "metrics", "--out", hw, "--questions", *QUESTIONS[1:], "--points", "macro_f1=4")
    prlib("grade", hw, "class.zip")
    assert by_student(hw / "grades.csv")["ada"]["score"] == "10"
    assert "edited by the instructor" in [path.read_text() for path in hw.glob("history/metrics-*")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"format": 3}, "has format 3"), ({"draw_versions": {"macro_f1": 9}}, "released with draw version 9")],
)
def test_other_versions_are_never_scored(hw, change, cause):
    (hw / "manifest.json").write_text(json.dumps(json.loads((hw / "manifest.json").read_text()) | change))
    fails(cause, "grade", hw, "class.zip")


def test_without_a_sandbox_nothing_runs_unless_asked(hw, monkeypatch):
    mark = Path("ran").resolve()
    zipped(Path("one.zip"), {"testada_101_501_hw1.ipynb": notebook(hw, "ada", first=[f"open({str(mark)!r}, 'w')"])})
    monkeypatch.setenv("PATH", "")
    fails("bubblewrap .* was not found. Nothing was run.*WSL2", "grade", hw, "one.zip")
    assert not mark.exists()
    prlib("grade", hw, "one.zip", "--no-sandbox")
    assert mark.exists() and by_student(hw / "grades.csv")["ada"]["score"] == "7"


def test_limits_that_fail_the_solution_grade_nobody(hw):
    before = (hw / "grades.csv").read_bytes()
    fails("own solution does not earn every point", "grade", hw, "class.zip", "--memory-mb", 30)
    assert (hw / "grades.csv").read_bytes() == before


def test_a_notebook_that_runs_out_of_time_gets_no_score(hw):
    start_anew(hw)
    zipped(Path("one.zip"), {"ada.ipynb": notebook(hw, "ada", last=["import time; time.sleep(99)"])})
    prlib("grade", hw, "one.zip", "--total-seconds", 4)
    row = by_student(hw / "grades.csv")["ada"]
    assert (row["status"], row["score"], row["provisional_score"]) == ("review", "", "7")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["class.zip", "--archive-entries", 4], "more than 4 files"),
        (["class", "--archive-mb", 0.001], "unpacks to more than"),
        (["gradebook.csv"], "neither a folder nor a complete zip"),
        (["."], "holds the assignment's own folder"),
        (["class.zip", "--cell-seconds", 0], "positive number"),
        (["class.zip", "--late-penalty", 10], "write it like 10%"),
        (["--replace"], "Name the submissions"),
    ],
)
def test_a_bad_download_is_refused(hw, arguments, cause):
    fails(cause, "grade", hw, *arguments)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_it_resumes_after_being_stopped(hw, how):
    shutil.rmtree(hw / ".runs")
    command = [shutil.which("prlib", path=os.path.dirname(sys.executable)), "grade", hw, "class.zip", "--jobs", "1"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a background job ignores Ctrl-C)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=restore) as process:
        while len(list(hw.glob(".runs/[!.]*.json"))) < 3:  # the solution's and two students'
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(how)
        assert "Traceback" not in process.stderr.read()
    done = len(list(hw.glob(".runs/[!.]*.json"))) - 1
    assert done < 5 and f"{5 - done} run, {done} unchanged" in prlib("grade", hw, "class.zip")
