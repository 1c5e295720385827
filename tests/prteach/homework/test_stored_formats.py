"""Folders that instructors have stored open whole in every later release. Never edit the pinned files."""

import json
import shutil

import pytest

from tests.prteach.homework.support import by_student, need_sandbox, prlib, rows, zipped
from tests.support import PINNED

pytestmark = pytest.mark.slow

FORMAT_1 = PINNED / "assignment_format_1"


def test_format_1_is_exported_with_its_marks(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "hw1")
    prlib("export", folder)
    assert [row[6] for row in rows(folder / "upload.csv")[3:]] == ["9.5", "6", "9", "7", "", "EX"]


def test_format_1_is_regraded_with_its_marks(tmp_path):
    need_sandbox()
    folder = shutil.copytree(FORMAT_1, tmp_path / "hw1")
    files = {"van_test_LATE_102_502_my_2_hw.ipynb": (FORMAT_1 / "submission.json").read_bytes()}
    prlib("grade", folder, zipped(tmp_path / "class.zip", files))
    row = by_student(folder / "grades.csv")["007"]
    assert (row["score"], row["choose_metrics"], row["note"]) == ("6", "0", "")


@pytest.fixture(params=["svm", "outliers"])
def graded(request, tmp_path):
    """A graded, marked and exported folder and its submissions. Each has a question that has since left its sheet."""
    shutil.copytree(PINNED / "graded_homework", tmp_path, dirs_exist_ok=True)
    return tmp_path / f"{request.param}_homework", tmp_path / f"{request.param}_submissions"


def test_a_marked_folder_exports_the_same_marks(graded):
    folder, _ = graded
    before = rows(folder / "upload.csv"), rows(folder / "grades.csv")
    prlib("export", folder)
    assert (rows(folder / "upload.csv"), rows(folder / "grades.csv")) == before


def test_a_marked_folder_is_regraded_with_the_same_marks_and_diagnoses(graded):
    need_sandbox()
    folder, submissions = graded

    def state():
        outcomes = [record["result"]["outcomes"] for record in json.loads((folder / "results.json").read_bytes())]
        mistakes = [{id: outcome["mistakes"][:1] for id, outcome in student.items()} for student in outcomes]
        return rows(folder / "grades.csv"), rows(folder / "marking.csv"), mistakes

    before = state()
    assert "4 run" in prlib("grade", folder, submissions)
    assert state() == before


def test_releasing_again_keeps_a_retired_question(graded):
    folder, _ = graded
    before = json.loads((folder / "manifest.json").read_bytes())
    prlib("release", before["sheet"], "--out", folder, "--questions", *before["points"])
    (folder / "marking.csv").unlink()  # before grading, the rest of the sheet may be added
    prlib("release", before["sheet"], "--out", folder)
    after = json.loads((folder / "manifest.json").read_bytes())["points"]
    assert set(before["points"]) <= set(after) and not {"clipped_smo_step", "masked_outlier"} & set(after)
