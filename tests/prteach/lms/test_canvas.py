"""Marks and feedback for Canvas, read by the rules of its `gradebook_importer.rb` and `abstract_assignment.rb`."""

import zipfile
from pathlib import Path

import nbformat
import pytest

from prteach.lms.roster import Roster
from tests.prteach.support import (
    LOGINS,
    by_student,
    canvas_gradebook,
    notebook,
    prlib,
    rows,
    save,
    type_marks,
    uploaded,
    zipped,
)

TEST_STUDENT = ["Student, Test", "199", "", "9f" * 20, "A", "", "", ""]


def imported(gradebook, upload):
    """Canvas takes every cell of the upload as the new value, a blank one too, and a row's student from its second."""
    header, *lines = rows(upload, encoding="utf-8")
    start = header.index("Section") + 1
    assert header[:2] == ["Student", "ID"] and not any("Points Possible" in line[0] for line in lines)
    changes = {(line[1], name): cell for line in lines for name, cell in zip(header[start:], line[start:], strict=True)}
    return gradebook | changes


@pytest.mark.slow
def test_an_upload_changes_no_other_grade(hw):
    said = prlib("export", hw)
    assert (
        all(f"Left blank: {login}: " in said for login in ["ada", "007", "cleo", "eve"]) and "finn is excused" in said
    )
    type_marks(hw, {"ada": {"choose_metrics": "2.5"}, "007": {"choose_metrics": "0"}})
    prlib("export", hw)
    since = {("101", "Quiz (7)"): "5", ("103", "hw1 (8)"): "8", ("105", "hw1 (8)"): "6", ("106", "hw1 (8)"): "EX"}
    ours = {("101", "hw1 (8)"): "9.5", ("102", "hw1 (8)"): "6", ("104", "hw1 (8)"): "7"}
    assert imported(since, hw / "upload.csv") == since | ours


@pytest.mark.slow
def test_a_mark_that_was_changed_in_canvas_is_not_put_back(hw):
    prlib("export", hw)
    gradebook = canvas_gradebook(LOGINS)
    gradebook[6][6] = "8.00"
    assert "dev was given 8.00 in the LMS since" in prlib("export", hw, "--roster", save(Path("new.csv"), gradebook))
    type_marks(hw, {"dev": {"rare_class": "0"}}), prlib("export", hw), prlib("term", hw)
    table = by_student(Path("term.csv"))
    assert (
        "dev" not in uploaded(hw) and "changed to 8.00 in the LMS" in table["dev"]["note"] and not table["dev"]["total"]
    )
    prlib("export", hw, "--overwrite"), prlib("export", hw)
    assert uploaded(hw)["dev"] == "6"


@pytest.mark.slow
def test_feedback_is_a_notebook_under_the_name_of_the_students_own(hw):
    comment = "<b>Good</b> $5 and $6\n```\n# no heading"
    type_marks(hw, {"007": {"choose_metrics_met": "a, c", "comment": comment}})
    prlib("export", hw, "--scale", "--roster", save(Path("new.csv"), canvas_gradebook(LOGINS, possible="100.00")))
    with zipfile.ZipFile(hw / "feedback.zip") as feedback:
        files = {tuple([part for part in name.split("_") if part.isdigit()][:2]): name for name in feedback.namelist()}
        book = nbformat.reads(feedback.read(files["102", "502"]).decode(), as_version=4)
    assert set(files) == {("102", "502"), ("104", "504"), ("106", "506")}
    nbformat.validate(book)
    text = "\n".join(cell.source for cell in book.cells)
    assert {cell.cell_type for cell in book.cells} == {"markdown"} and f"````text\n{comment}\n````" in text
    assert "**8 of 10 points.** In the gradebook, that is **80 of 100**" in text and uploaded(hw)["007"] == "80"
    assert (
        "handed in late. No points came off" in text and "(<notebooks/01_metrics.ipynb#Averaging-over-classes>)" in text
    )
    assert (text.count("**Met:**"), text.count("**Not met:**")) == (2, 1)


@pytest.mark.parametrize("name", ["Student, Test", "Teststudent"])
def test_the_test_student_is_no_student(tmp_path, name):
    roster = Roster(save(tmp_path / "r.csv", [*canvas_gradebook(["ada"]), [name, *TEST_STUDENT[1:]]]))
    assert [student.key for student in roster.students] == ["ada"]
    namesake = ["Student, Test", "199", "", "ts7", "A"]
    assert len(Roster(save(tmp_path / "r.csv", [*canvas_gradebook(["ada"]), namesake])).students) == 2


@pytest.mark.slow
def test_nor_is_its_file_graded(hw):
    trial = zipped(Path("trial.zip"), {"studenttest_199_900_hw1.ipynb": notebook(hw, "ada")})
    prlib("grade", hw, trial, "--roster", save(Path("new.csv"), [*canvas_gradebook(LOGINS), TEST_STUDENT]))
    assert set(grades := by_student(hw / "grades.csv")) == set(LOGINS) and grades["ada"]["status"] == "graded"


@pytest.mark.slow
def test_the_notebook_asks_for_the_login_and_not_for_an_address(hw):
    text = nbformat.read(hw / "metrics.ipynb", as_version=4).cells[0].source
    assert "your login" in text and "mail" not in text


@pytest.mark.slow
def test_a_gradebook_that_excel_has_saved_gives_the_same_upload(hw):
    prlib("export", hw)
    clean = (hw / "upload.csv").read_bytes()
    header, *lines = canvas_gradebook(LOGINS, "10,00")
    lines[-1][6] = "EX"
    header = [name.lower() if k < 5 else name for k, name in enumerate(header)]
    prlib("export", hw, "--roster", save(Path("excel.csv"), [["Grades"], header, [], *lines], ";", "cp1252"))
    assert (hw / "upload.csv").read_bytes() == clean
