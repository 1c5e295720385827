"""Folders that instructors have stored open whole in every later release. Never edit the pinned files."""

import shutil

from tests.prteach.homework.support import by_student, need_sandbox, prlib, rows, zipped
from tests.support import PINNED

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
