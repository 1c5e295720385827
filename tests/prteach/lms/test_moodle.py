"""Marks and feedback for Moodle. The files are laid out like those of Moodle 4.4 in English and 5.0 in German."""

import zipfile
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prteach.lms.dates import read_date
from prteach.lms.moodle import Status, status
from prteach.lms.roster import Roster
from tests.prteach.support import by_student, need_sandbox, notebook, page, prlib, rows, save, type_marks, zipped

ENGLISH = {
    "header": "Identifier|Full name|Email address|Status|Grade|Maximum grade|Grade can be changed|"
    "Last modified (submission)|Last modified (grade)|Feedback comments",
    "id": "Participant {}",
    "status": [
        "Submitted for grading",
        "Submitted for grading - 1 day 2 hours late",
        "Draft (not submitted)",
        "No submission - Assignment is overdue by: 1 day",
    ],
    "cells": ["3.00", "Yes", "No", "Thursday, 2 January 2020, 3:25 PM", "2.4"],
}
GERMAN = {
    "header": "ID|Vollständiger Name|E-Mail-Adresse|Status|Bewertung|Bestwertung|Bewertung kann geändert werden|"
    "Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar",
    "id": "Teilnehmer/in{}",
    "status": [
        "Zur Bewertung abgegeben - Bewertet -  - ",
        "Zur Bewertung abgegeben - 1 Tag 2 Stunden zu spät -  - ",
        "Entwurf (nicht abgegeben) - Bewertet -  - ",
        "Keine Abgabe - Abgabeende überschritten seit: 1 Tag -  - ",
    ],
    "cells": ["3,00", "Ja", "Nein", "Donnerstag, 2. Januar 2020, 15:25", "2,4"],
}
# number: name, which status, and what they typed. Lou's grade is locked.
PEOPLE = {
    1: ("Ann Prompt", 0, "ap101"),
    2: ("Björn Spät", 1, "bs102"),
    3: ("Cy Draft", 2, "cd103"),
    4: ("Dee Zero", 0, "dee.zero@example.org"),
    5: ("Lou Locked", 0, "ll105"),
    6: ("Nat Nothing", 3, None),
    7: ("Pat Posing", 0, "ann.prompt"),
    8: ("Tim Twin", 0, "twin"),
    9: ("Tom Twin", 0, "twin"),
}
FLAVOURS = {
    "English, in folders": (ENGLISH, "{}_{}_assignsubmission_file/", {"encoding": "utf-8-sig"}),
    "English, without folders": (ENGLISH, "{}_{}_assignsubmission_file_", {"encoding": "utf-8-sig"}),
    "German, saved by Excel": (GERMAN, "{}_{}_assignsubmission_file/", {"separator": ";", "encoding": "cp1252"}),
}


def address(number):
    return f"{PEOPLE[number][0].lower().replace(' ', '.').replace('ö', 'oe').replace('ä', 'ae')}@example.org"


def worksheet(language, statuses=(), **dialect):
    maximum, yes, no, when, _ = language["cells"]
    lines = [language["header"].split("|")]
    for number, (name, which, _) in PEOPLE.items():
        said = dict(statuses).get(number, language["status"][which])
        lines.append([language["id"].format(number), name, address(number), said, "", maximum])
        lines[-1] += [no if number == 5 else yes, when, "-", "A comment from Moodle"]
    return save(Path("worksheet.csv"), lines, **dialect)


def graded(language, prefix, dialect, *options):
    need_sandbox()
    prlib("release", "metrics", "--out", "hw1", "--questions", "rare_class", "class_precision")
    files = {
        f"{prefix.format(name, number)}metrics.ipynb": notebook("hw1", typed, solved=number != 4)
        for number, (name, _, typed) in PEOPLE.items()
        if typed
    }
    return prlib(
        "grade", "hw1", zipped(Path("all.zip"), files, 3), "--roster", worksheet(language, **dialect), *options
    )


@pytest.mark.slow
@pytest.mark.parametrize("flavour", FLAVOURS)
def test_the_round_trip(here, flavour):
    language, prefix, dialect = FLAVOURS[flavour]
    assert "Late, with no penalty: bjoern.spaet@example.org (2 days late)" in graded(language, prefix, dialect)
    grades = by_student(Path("hw1/grades.csv"))
    statuses = [grades[address(number)]["status"] for number in PEOPLE]
    assert statuses == ["graded", "graded", "review", "graded", "graded", "missing", "review", "review", "review"]
    assert "it is a draft" in grades[address(3)]["note"] and grades[address(2)]["score"] == "3"

    said = prlib("export", "hw1", "--late-penalty", "10%/day")
    assert 'tick "Allow updating records' in said and "lou.locked@example.org is locked" in said
    assert "mark of 0. Check it for dee.zero@example.org." in said
    header = language["header"].split("|")
    marks = {1: "3", 2: language["cells"][-1], 4: "0"}
    expected = [
        [header[0], header[4], header[8]],
        *([language["id"].format(k), mark, "-"] for k, mark in marks.items()),
    ]
    assert rows(Path("hw1/upload.csv"), encoding="utf-8") == expected  # Moodle's defaults: commas and UTF-8
    names = [f"{prefix.format(PEOPLE[number][0], number)}feedback.html" for number in marks]
    assert zipfile.ZipFile("hw1/feedback.zip").namelist() == names
    assert "2 days late. The late penalty is 10% of the assignment" in page("hw1", address(2))


@pytest.mark.slow
def test_extensions_late_files_and_resubmissions(here):
    language, prefix, dialect = FLAVOURS["English, in folders"]
    graded(language, prefix, dialect, "--late-penalty", "1pt/day")

    def score(number):
        return by_student(Path("hw1/grades.csv"))[address(number)]["score"]

    for until, expected in {"1 January 2020": "2", "2020-01-02": "3", "none": "1"}.items():
        prlib("extend", "hw1", "--student", address(2), "--until", until), prlib("export", "hw1")
        assert score(2) == expected

    running = {6: "No submission - Extension granted until: Friday, 1 January 2100, 12:00 AM"}
    assert "holds only marks" in prlib("export", "hw1", "--roster", worksheet(language, running))
    assert "The solution" not in page("hw1", address(1))

    late = Path(prefix.format("Nat Nothing", 6), "metrics.ipynb")
    late.parent.mkdir(), late.write_bytes(notebook("hw1", "nn106"))
    assert "worksheet does not show this submission" in prlib("grade", "hw1", late, "--roster", worksheet(language))
    prlib("export", "hw1", "--roster", worksheet(language, {6: "Submitted for grading - 5 mins 3 secs late"}))
    assert (score(6), score(1)) == ("2", "3")

    again = {f"{prefix.format('Dee Zero', 4)}better.ipynb": notebook("hw1", address(4))}
    assert "dee.zero@example.org: the worksheet does not show" in prlib(
        "grade", "hw1", zipped(Path("again.zip"), again, 5)
    )
    newer = worksheet(language).read_bytes().replace(b"Thursday, 2 January", b"Sunday, 5 January")
    Path("newer.csv").write_bytes(newer), prlib("export", "hw1", "--roster", "newer.csv")
    assert "Passed over, as a newer file has replaced it" in prlib("grade", "hw1", "all.zip") and score(4) == "3"
    type_marks(Path("hw1"), {address(3): {"accept": "yes"}}), prlib("export", "hw1")
    assert score(3) == "3"


@pytest.mark.parametrize(
    ("late", "days"), [("23 hours late", 1), ("1 day late", 1), ("3 days 1 hour late", 4), ("8 Sekunden zu spät", 1)]
)
def test_each_day_that_has_begun_counts(late, days):
    assert Status(late=late).days_late == days


@given(st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)))
def test_a_date_is_read_in_any_spelling_that_has_one_meaning(moment):
    moment = moment.replace(second=0, microsecond=0)
    for spelling in ("%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M", "%A, %d %B %Y, %I:%M %p", "%B %d, %Y %H:%M"):
        assert read_date(moment.strftime(spelling)) == moment
    assert read_date(f"{moment:%Y/%m/%d}") == moment.replace(hour=23, minute=59, second=59)


@pytest.mark.parametrize("text", ["01/02/2027", "15 January", "Friday", "soon", "", "2027-02-30"])
def test_any_other_is_refused(text):
    with pytest.raises(ValueError, match="year-month-day"):
        read_date(text)


@pytest.mark.slow
def test_a_file_that_the_student_has_removed_stays_removed(hw):
    kept = {"Eve Test_7_assignsubmission_file/a.ipynb": notebook(hw, "eve")}
    removed = {"Eve Test_7_assignsubmission_file/b.ipynb": notebook(hw, "eve", solved=False)}
    first, second = zipped(Path("1.zip"), kept | removed, 1), zipped(Path("2.zip"), kept, 2)
    said = [prlib("grade", hw, download) for download in (first, second, first)]
    assert ["2 different notebooks" in one for one in said] == [True, False, False]


def test_an_umlaut_as_a_mac_may_save_it(here):
    roster = Roster(worksheet(GERMAN, {2: "Zur Bewertung abgegeben - 3 Tage zu spa\u0308t"}))
    assert status(roster, roster.students[1]).days_late == 3
