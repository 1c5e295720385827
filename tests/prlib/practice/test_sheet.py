"""Whose numbers a sheet has, and what it shows."""

import hashlib
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prlib.practice import Sheet
from prlib.practice.draws import Draws


def matrix(student, assignment="hw1"):
    return Sheet("metrics", student=student, assignment=assignment)["fruit_counts"].given["matrix"]


def test_a_draw_is_a_sha256_digest():
    assert Draws("ada", 1).integer(10, 99) == 10 + int(hashlib.sha256(b'["ada", 1]1').hexdigest(), 16) % 90


@given(st.text(), st.lists(st.integers(), max_size=20))
def test_a_shuffle_loses_nothing(seed, items):
    assert sorted(Draws(seed).shuffled(items)) == sorted(items)


def test_case_spaces_and_the_spelling_of_accents_do_not_matter():
    assert matrix(" Zo\u00cb@Example.edu\u00a0", "HW1 ") == matrix("zoe\u0308@example.edu")


def test_student_and_assignment_both_matter():
    assert len({matrix("ada"), matrix("bob"), matrix("ada", "hw2"), matrix("adah", "w1"), matrix("")}) == 5


def test_without_an_id_the_numbers_are_the_classic_ones():
    assert matrix("  ") == matrix("", "") == ((7, 8, 9), (1, 2, 3), (3, 2, 1))


def test_another_process_draws_the_same_numbers():
    code = "from prlib.practice import Sheet; print(Sheet('metrics', 'ada', 'hw1')['fruit_counts'].given['matrix'])"
    other = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert other.strip() == str(matrix("ada"))


def test_given_is_read_only():
    question = Sheet("metrics")["fruit_counts"]
    with pytest.raises(TypeError):
        question.given["matrix"] = []
    with pytest.raises(TypeError):
        question.given["matrix"][0][0] = 1
    with pytest.raises(AttributeError):
        question.given = {}


def test_unknown_names_list_the_known_ones():
    with pytest.raises(ValueError, match="sheets are .*metrics"):
        Sheet("metric")
    with pytest.raises(KeyError, match="fruit_counts"):
        Sheet("metrics")["fruit"]
    with pytest.raises(TypeError, match='in quotes, such as "1234"'):
        Sheet("metrics", student=1234)


def test_show_gives_the_numbers_and_the_layout(capsys):
    Sheet("metrics", "ada", "hw1")["fruit_counts"].show()
    shown = capsys.readouterr().out
    assert "each row is a prediction" in shown and " | ".join(map(str, matrix("ada")[1])) in shown


def test_hints_come_one_at_a_time(capsys):
    question, counts = Sheet("metrics")["fruit_counts"], []
    for _ in range(4):
        question.hint()
        counts.append(capsys.readouterr().out.count("**Hint"))
    assert counts == [1, 2, 3, 3]


def test_the_summary_says_whose_numbers_and_what_is_left(capsys):
    sheet = Sheet("metrics", "Ada`<b>", "hw1")
    for question in list(sheet)[2:]:
        question.check("a")
    sheet["count_outcomes"].check(...)
    sheet.summary()
    shown = capsys.readouterr().out
    assert "`ada'<b>` for the assignment `hw1`" in shown and "Restart Kernel and Run All" in shown
    assert "**Not ready to hand in.** Still unanswered or unchecked: questions 1 and 2." in shown
    for question in list(sheet)[:2]:
        question.check("a")
    sheet.summary()
    assert "**Ready to hand in" in capsys.readouterr().out
