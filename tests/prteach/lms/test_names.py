"""Rosters, file names and spreadsheet cells."""

import csv
import io
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prteach.grading.feedback import page_name
from prteach.grading.records import Record
from prteach.lms.roster import Roster
from prteach.lms.uploads import Sender, sender
from prteach.spreadsheet import as_text, to_csv
from tests.prteach.support import canvas_gradebook, save


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("testada_12_345_hw_1_2.ipynb", Sender("testada", "12", "testada_12_345_")),
        ("testada_12_text.html", Sender("testada", "12", "testada_12_")),
        ("x/Ada T_7_assignsubmission_file/a_1_2_b.ipynb", Sender("Ada T", "7", "Ada T_7_assignsubmission_file/")),
        ("Ada T_7_assignsubmission_onlinetext_/a.html", Sender("Ada T", "7", "Ada T_7_assignsubmission_onlinetext_/")),
        ("ada.test@example.edu.ipynb", Sender("ada.test@example.edu")),
        ("ada/metrics_7_8_9.ipynb", Sender("ada")),
        ("hw_2026_12_30_ada.ipynb", Sender("hw_2026_12_30_ada")),
        ("ada.ipynb.json", Sender("ada")),
        ("ada/work/hw1.ipynb", Sender("ada")),
    ],
)
def test_who_sent_a_file(path, expected):
    assert sender(path, wrapping=0) == expected


def test_a_canvas_gradebook_in_german_settings(tmp_path):
    roster = Roster(save(tmp_path / "r.csv", canvas_gradebook(["ada", "007"], "10,00"), ";", "utf-8-sig"))
    assert roster.kind == "canvas"
    assert [(s.key, s.name, s.lms_id) for s in roster.students] == [
        ("ada", "Tëst, ada", "101"),
        ("007", "Tëst, 007", "102"),
    ]
    assert roster.by_typed_id("00102").key == "007" and roster.by_typed_id("7") is None


def test_a_list_with_sections_is_not_taken_for_canvas(tmp_path):
    lines = [["Student", "ID", "Email", "Section"], ["Ada Test", "1", "ada@example.edu", "A"]]
    assert Roster(save(tmp_path / "r.csv", lines)).kind == "plain"


def test_an_id_or_a_name_that_fits_two_students_fits_nobody(tmp_path):
    lines = [["name", "email"], ["Kim Test", "kim@a.example"], ["Kim Test", "kim@b.example"], ["Lu", "lu@a.example"]]
    roster = Roster(save(tmp_path / "r.csv", lines))
    assert roster.by_typed_id("kim") is roster.by_file_name("Kim Test") is roster.by_typed_id("lu@b.example") is None
    assert roster.by_typed_id("LU") is roster.by_file_name("hw1_lu (2)") is roster.students[2]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([["login"], ["ada"], ["ADA"]], "Rows 2 and 3 of r.csv have the same id"),
        ([["name", "login"], ["Ada Test", ""]], "Row 2 of r.csv has no id"),
        ([["a", "b"], ["1", "2"]], "no column named login, email or id"),
        ([["login"]], "lists no students"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, lines, cause):
    with pytest.raises(ValueError, match=cause):
        Roster(save(tmp_path / "r.csv", lines))


@given(st.text('=+-@;,"\t\n a1'), st.sampled_from(",;"), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_opens_it(text, ours, theirs):
    file = io.StringIO(to_csv([["x", as_text(text)]], ours).decode(), newline="")
    assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(file, delimiter=theirs) for cell in row)


@given(st.text())
def test_a_pages_name_is_one_plain_file(student):
    name = page_name(Record(student))
    assert PurePosixPath(name).name == name and "\\" not in name and name[0] != "." and len(name.encode()) < 255
