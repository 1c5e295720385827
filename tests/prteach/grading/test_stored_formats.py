"""Folders that instructors have stored open whole in every later release. Never edit the pinned files."""

import json
import shutil

import pytest

from tests.prteach.support import by_student, need_sandbox, page, prlib, rows, uploaded, zipped
from tests.support import PINNED

pytestmark = pytest.mark.slow

FORMAT_1 = PINNED / "assignment_format_1"


def test_format_1_is_exported_with_its_marks(tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "hw1")
    prlib("export", folder)
    assert uploaded(folder) == {"ada": "9.5", "007": "6", "cleo": "9", "dev": "7"}


def test_format_1_is_regraded_with_its_marks(tmp_path):
    need_sandbox()
    folder = shutil.copytree(FORMAT_1, tmp_path / "hw1")
    files = {"van_test_LATE_102_502_my_2_hw.ipynb": (FORMAT_1 / "submission.json").read_bytes()}
    prlib("grade", folder, zipped(tmp_path / "class.zip", files))
    row = by_student(folder / "grades.csv")["007"]
    assert (row["score"], row["choose_metrics"], row["note"]) == ("6", "0", "late")
    prlib("export", folder)  # the others' files are not in this download, and their marks stay
    assert uploaded(folder) == {"ada": "9.5", "007": "6", "cleo": "9", "dev": "7"}
    assert "The solution" in page(folder, "ada") and "&lt;b&gt;Good" in page(folder, "ada")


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

    columns = [name for name in rows(folder / "marking.csv")[0] if name not in ("key", "status", "note")]

    def state():
        outcomes = [record["result"]["outcomes"] for record in json.loads((folder / "results.json").read_bytes())]
        mistakes = [{id: outcome["mistakes"][:1] for id, outcome in student.items()} for student in outcomes]
        marking = [[row[name] for name in columns] for row in by_student(folder / "marking.csv").values()]
        return rows(folder / "grades.csv"), marking, mistakes

    before = state()
    assert "4 run" in prlib("grade", folder, submissions)
    assert state() == before


def test_releasing_again_keeps_a_retired_question(graded):
    folder, _ = graded
    before = json.loads((folder / "manifest.json").read_bytes())
    notebook = json.loads((folder / f"{before['sheet']}.ipynb").read_bytes())
    assert "It is open." in prlib("release", before["sheet"], "--out", folder)
    after = json.loads((folder / "manifest.json").read_bytes())
    assert (after["points"], after["sealed"], after["format"]) == (before["points"], False, 2)
    again = json.loads((folder / f"{before['sheet']}.ipynb").read_bytes())
    assert [cell["source"] for cell in again["cells"][1:]] == [cell["source"] for cell in notebook["cells"][1:]]


def test_a_mark_that_an_earlier_release_exported_does_not_fall(graded):
    need_sandbox()
    folder, submissions = graded
    records = json.loads((folder / "results.json").read_bytes())
    id = next(id for id, outcome in records[2]["result"]["outcomes"].items() if outcome["status"] == "wrong")
    records[2]["result"]["outcomes"][id]["score"] = 1.0  # as if the checker of that day had been kinder
    (folder / "results.json").write_text(json.dumps(records))
    assert "the exported points stay" in prlib("grade", folder, submissions)
    worth = json.loads((folder / "manifest.json").read_bytes())["points"][id]
    assert float(by_student(folder / "grades.csv")["cyd"][id]) == worth
