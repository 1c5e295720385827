"""From a sheet to uploaded marks, and what happens to typed marks along the way."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from tests.prteach.homework.support import (
    QUESTIONS,
    Refused,
    by_student,
    canvas_gradebook,
    need_sandbox,
    notebook,
    prlib,
    rows,
    save,
    type_marks,
    zipped,
)

pytestmark = pytest.mark.slow

WRONG = {"macro_f1": "macro_f1 = 0.999"}
LOGINS = ["ada", "007", "cleo", "dev", "eve", "finn"]


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    """A graded Canvas class: ada, 007, dev and finn are graded, cleo is under review, and eve is missing."""
    need_sandbox()
    home = tmp_path_factory.mktemp("canvas")
    folder = home / "hw1"
    prlib("release", "metrics", "--out", folder, "--questions", ",".join(QUESTIONS))
    files = {
        "testada_101_501_hw1.ipynb": notebook(folder, "ada"),
        "van_test_LATE_102_502_my_2_hw.ipynb": notebook(folder, "007", **WRONG),
        "testcleo_103_503_hw1.ipynb": notebook(folder, "clo"),
        "testdev_104_504_hw1.ipynb": notebook(folder, "dev", choose_metrics="choose_metrics = ..."),
        "testfinn_106_506_hw1.ipynb": notebook(folder, "finn", solved=False),
    }
    (home / "class").mkdir()
    for name, content in files.items():
        (home / "class" / name).write_bytes(content)
    gradebook = canvas_gradebook(LOGINS)
    gradebook[-1][6] = "EX"
    prlib("grade", folder, zipped(home / "class.zip", files), "--roster", save(home / "gradebook.csv", gradebook))
    return home


@pytest.fixture
def hw(template, tmp_path, monkeypatch):
    shutil.copytree(template, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return Path("hw1")


def uploaded(hw):
    return [row[6] for row in rows(hw / "upload.csv")[3:]]


def fails(cause, *arguments):
    with pytest.raises(Refused, match=cause):
        prlib(*arguments)


def test_canvas(hw):
    said = prlib("export", hw)
    assert uploaded(hw) == ["", "", "", "7", "", "EX"]
    assert all(f"Left blank: {login}: " in said for login in ["ada", "007", "cleo", "eve"])

    marks = {"ada": {"choose_metrics": "2.5", "comment": "<b>Good</b>"}, "007": {"choose_metrics": "0"}}
    type_marks(hw, marks | {"cleo": {"override": "9"}})
    prlib("export", hw)
    expected = rows(Path("gradebook.csv"))
    for row, mark in zip(expected[3:], ["9.5", "6", "9", "7", "", "EX"], strict=True):
        row[6] = mark
    assert (hw / "upload.csv").read_bytes() == save(Path("expected.csv"), expected).read_bytes()
    with zipfile.ZipFile(hw / "feedback.zip") as feedback:
        # Canvas takes the first two numbers between underscores as the user and the attachment.
        ids = [[part for part in name.split("_") if part.isdigit()] for name in sorted(feedback.namelist())]
        assert ids == [["101", "501"], ["103", "503"], ["104", "504"], ["102", "502"]]
        page = feedback.read("testada_101_501_feedback.html").decode()
    assert "9.5 of 10 points" in page and "&lt;b&gt;Good" in page and "provisional" not in page
    assert by_student(hw / "grades.csv")["cleo"]["score"] == "9"


MOODLE = {
    "English": (
        "Identifier|Full name|Email address|Status|Grade|Maximum Grade|Last modified (grade)|Feedback comments",
        "Participant ",
        {"separator": ",", "encoding": "utf-8-sig"},
        "{name}_{id}_assignsubmission_file/",
        ("10.00", "8.5"),
    ),
    "German, saved by Excel": (
        "ID|Vollständiger Name|E-Mail-Adresse|Status|Bewertung|Bestwertung|Zuletzt geändert (Bewertung)|Feedback",
        "Teilnehmer/in",
        {"separator": ";", "encoding": "cp1252"},
        "{name}_{id}_assignsubmission_file_/",
        ("10,00", "8,5"),
    ),
    "without folders": (
        "Identifier|Full name|Email address|Status|Grade|Maximum grade|Last modified (grade)|Feedback comments",
        "Participant ",
        {"separator": ",", "encoding": "utf-8"},
        "{name}_{id}_assignsubmission_file_",
        ("10.00", "8.5"),
    ),
}


@pytest.mark.parametrize("flavour", MOODLE)
def test_moodle(hw, flavour):
    header, participant, dialect, prefix, (maximum, mark) = MOODLE[flavour]
    (hw / "marking.csv").unlink()
    people = {71: (". Jürgen", "jt@example.edu"), 72: ("Mia Test", "mia@example.edu")}
    lines = [[f"{participant}{id}", *person, "-", "", maximum, "-", ""] for id, person in people.items()]
    save(Path("worksheet.csv"), [header.split("|"), *lines], **dialect)
    prefix = prefix.format(name=". Jürgen", id=71)
    zipped(Path("moodle.zip"), {f"{prefix}hw1.ipynb": notebook(hw, "jt@example.edu", **WRONG)})
    prlib("grade", hw, "moodle.zip", "--roster", "worksheet.csv")
    type_marks(hw, {"jt@example.edu": {"choose_metrics": "2,5"}}, read=dialect["separator"], **dialect)
    prlib("export", hw)
    lines[0][4] = mark
    expected = save(Path("expected.csv"), [header.split("|"), *lines], **dialect)
    assert (hw / "upload.csv").read_bytes() == expected.read_bytes()
    assert zipfile.ZipFile(hw / "feedback.zip").namelist() == [f"{prefix}feedback.html"]


def test_a_plain_folder_without_a_roster(hw):
    (hw / "roster.csv").unlink()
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
    save(Path("list.csv"), [["Class of 2027"], [], ["NAME", "login"], ["Ada Test", "ada"], ["Dev Test", "dev"]])
    files = {
        "Test, Ada.ipynb": Path("class/testada_101_501_hw1.ipynb"),
        "x.ipynb": Path("class/testdev_104_504_hw1.ipynb"),
    }
    zipped(Path("plain.zip"), {name: path.read_bytes() for name, path in files.items()})
    assert "review     dev: only the typed id" in prlib("grade", hw, "plain.zip", "--roster", "list.csv")
    type_marks(hw, {"ada": {"choose_metrics": "3"}})
    prlib("export", hw)
    assert rows(hw / "upload.csv")[2:] == [["NAME", "login", "hw1"], ["Ada Test", "ada", "10"], ["Dev Test", "dev"]]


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
        assert uploaded(hw)[3] == mark


def test_the_canvas_column_is_never_guessed(hw):
    gradebook = canvas_gradebook(LOGINS)
    gradebook[0][6] = "Homework 1 (8)"
    save(Path("new.csv"), gradebook)
    fails(r"Pick one with --column: \['Quiz \(7\)', 'Homework 1 \(8\)'\]", "export", hw, "--roster", "new.csv")
    prlib("export", hw, "--roster", "new.csv", "--column", "homework 1")
    assert uploaded(hw)[3] == "7"
    fails("Pick one", "export", hw)  # the newer roster is remembered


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
    assert uploaded(hw)[:3] == ["", "9", ""]
    kept = by_student(hw / "marking.csv")
    assert (kept["ada"]["earlier_marks"], kept["cleo"]["earlier_marks"]) == ("choose_metrics was 3", "override was 9")


def test_an_override_is_not_dropped_when_its_submission_changes(hw):
    type_marks(hw, {"dev": {"override": "1", "Note": "5,0"}})
    Path("class/testdev_104_504_hw1.ipynb").write_bytes(notebook(hw, "dev", choose_metrics="", last=["# again"]))
    assert "review     dev: the submission changed after your override" in prlib("grade", hw, "class")
    assert by_student(hw / "marking.csv")["dev"]["Note"] == "5,0"
    type_marks(hw, {"dev": {"earlier_marks": ""}})
    prlib("export", hw)
    assert uploaded(hw)[3] == "7"


def test_marks_outlast_a_partial_download_and_a_lost_roster(hw):
    type_marks(hw, {"ada": {"choose_metrics": "3"}, "007": {"choose_metrics": "2"}})
    zipped(Path("late.zip"), {"testada_101_501_hw1.ipynb": Path("class/testada_101_501_hw1.ipynb").read_bytes()})
    prlib("grade", hw, "late.zip")
    (hw / "roster.csv").unlink()
    assert "Kept, but matching no student" in prlib("grade", hw, "late.zip")
    prlib("grade", hw, "class.zip", "--roster", "gradebook.csv")
    prlib("export", hw)
    assert uploaded(hw)[:2] == ["10", "8"]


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
    [({"format": 2}, "has format 2"), ({"draw_versions": {"macro_f1": 9}}, "released with draw version 9")],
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
    fails("own solution does not earn every point", "grade", hw, "class.zip", "--memory-mb", 50)
    assert (hw / "grades.csv").read_bytes() == before


def test_a_notebook_that_runs_out_of_time_gets_no_score(hw):
    zipped(Path("one.zip"), {"testada_101_501_hw1.ipynb": notebook(hw, "ada", last=["import time; time.sleep(99)"])})
    prlib("grade", hw, "one.zip", "--total-seconds", 12)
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
