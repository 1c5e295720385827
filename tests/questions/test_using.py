"""Every question takes numbers that are typed in, or says which field makes no sense."""

import math
import re
from collections.abc import Mapping

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prlib.practice import Choice, Matching, Number, Sheet, Table
from tests.questions.support import each, versions

SHEET = Sheet("metrics", "ada", "hw1")


def fields(question):
    return {name: value for name, value in question.given.items() if name != "options"}


@each(Number, Table, Matching, Choice)
def test_any_students_numbers_can_be_typed_in(id):
    classic, *drawn = versions(id, 6)
    for question in drawn if fields(classic) else ():
        typed = classic.using(**fields(question))
        assert typed.variant.text() == question.variant.text()
        assert typed.kind == "choice" or typed.check(question.right_answer()).status == "correct"


ODD = st.sampled_from(
    [0, 1, -1, 2, 3, 0.5, 0.123, 1e-9, 1e9, 999_999_999, 1e300, math.nan, math.inf, "x", "<b>", "", None, True, [], {}]
)


def disturbed(value, data):
    """The same value, with one entry replaced, dropped or repeated."""
    if not isinstance(value, Mapping | tuple) or data.draw(st.integers(0, 9)) == 0:
        return data.draw(ODD)
    items = dict(value) if isinstance(value, Mapping) else list(value)
    where = data.draw(st.sampled_from(list(items) if isinstance(items, dict) else range(len(items))))
    match data.draw(st.integers(0, 5)):
        case 0:
            del items[where]
        case 1 if isinstance(items, list):
            items.append(items[where])
        case _:
            items[where] = disturbed(items[where], data)
    return items


@each(Number, Table, Matching, Choice)
@pytest.mark.parametrize("examples", [8, pytest.param(150, marks=pytest.mark.slow)])
def test_odd_numbers_give_a_sound_question_or_an_error_that_names_the_field(id, examples):
    (classic,) = versions(id, 0)

    @settings(max_examples=examples)
    @given(st.data())
    def check(data):
        name = data.draw(st.sampled_from(list(fields(classic) or ["anything"])))
        try:
            question = classic.using(**{name: disturbed(classic.given.get(name), data)})
        except ValueError as error:
            assert re.search(rf"`{name}\b", str(error))
            return
        assert not re.search(r"\b(nan|inf)\b|<b>", question.prompt + question.variant.worked())
        assert question.check(question.right_answer()).status == "correct"
        assert question.check(-123.456).score == 0

    check()


def test_a_matrix_from_lecture_notes_is_checked_and_worked():
    question = SHEET["fruit_scores"].using(labels=["Cat", "Dog"], matrix=np.array([[6, 2], [4, 8]]))
    assert "| **predicted Cat** | 6 | 2 |" in question.prompt
    assert question.check({"Cat": [0.75, 0.6, 0.67], "Dog": [0.67, 0.8, 0.73]}).status == "correct"
    assert question.check({"Cat": [0.6, 0.75, 0.67], "Dog": [0.8, 0.67, 0.73]}).mistake == "rows_columns_swapped"
    assert "**Cat precision** = TP / its row = 6 / 8 = 0.75" in question.variant.solution()
    assert SHEET["fruit_scores"].given["labels"] == ("Apple", "Orange", "Mango")
    assert SHEET["fruit_scores"].last_feedback is None


def test_a_class_that_is_never_predicted_has_no_precision():
    question = SHEET["fruit_scores"].using(labels=["Cat", "Dog"], matrix=[[6, 2], [0, 0]])
    assert question.check({"Cat": [0.75, 1, 0.86], "Dog": ["undefined", 0, 0]}).status == "correct"
    assert question.check({"Cat": [0.75, 1, 0.86], "Dog": [0, 0, 0]}).score == 5 / 6


def test_fields_that_are_left_out_stay_and_text_is_read_like_an_answer():
    question = Sheet("metrics")["ppv_from_prevalence"].using(prevalence="0,5%")
    assert "0.5% are ill" in question.prompt
    assert question.right_answer() == pytest.approx(45 / (45 + 497.5))


@pytest.mark.parametrize(
    ("id", "numbers", "told"),
    [
        ("ppv_from_prevalence", {"prevalence": 4}, "`prevalence` must be between 0 and 1, but it is 4"),
        ("ppv_from_prevalence", {"prevalance": 0.1}, "`prevalance` is not one .* sensitivity, specificity and"),
        (
            "ppv_from_prevalence",
            {"prevalence": 0, "specificity": 1},
            "`prevalence` and `specificity`, .* no single right answer",
        ),
        ("binary_metrics", {"tp": 2.5}, "`tp` must be a whole number"),
        ("binary_metrics", dict.fromkeys(["tp", "fp", "fn", "tn"], 0), "`tp`, .* no single"),
        ("macro_f1", {"matrix": [[1, 2, 3], [4, 5, 6], [7, -8, 9]]}, r"`matrix\[2\]\[1\]` must be at least 0"),
        (
            "macro_f1",
            {"matrix": [[1, 2], [3, 4]]},
            "`matrix` must have 3 rows of 3 counts, one for each name in `labels`",
        ),
        ("macro_f1", {"matrix": np.ones((100, 100))}, "`matrix` has more than 500 values"),
        ("macro_f1", {"labels": ["a", "b", "<script>"]}, r"`labels\[2\]` must be a name"),
        ("recall_interval", {"found": 99}, "`found` cannot exceed `ill`"),
        ("class_precision", {"matrix": [[1]]}, "no numbers to replace"),
    ],
)
def test_numbers_that_make_no_sense_name_their_field(id, numbers, told):
    with pytest.raises(ValueError, match=told):
        SHEET[id].using(**numbers)
