"""Right is right in any ordinary form, and a wrong form is told what to change."""

import json
import math
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prlib.metrics import ConfusionMatrix
from prlib.practice import Number, Question, Sheet
from prlib.practice.encoding import decode, encode

COUNTS = pd.DataFrame(
    [[7, 17, 4, 8], [2, 4, 10, 20], [1, 5, 12, 18]], ["Apple", "Orange", "Mango"], ["tp", "fp", "fn", "tn"]
)
SHEET = Sheet("metrics")


def asking_for(value, decimals=2):
    texts = {"title": "", "section": "Here", "text": "", "hints": (), "explanation": ""}
    return Question(Number(id="x", work=lambda _, step: step("x", value), decimals=decimals, **texts), 1, "", "")


@pytest.mark.parametrize(
    "answer",
    [0.29, 0.2917, 7 / 24, Fraction(7, 24), Decimal("0.29"), np.float32(0.29), np.longdouble(0.29), np.array(0.29)]
    + [np.array([0.29]), pd.Series([0.29]), "7/24", " 7 / 24 ", "29%", "29,17 %", "0,29", ".29", "2.9e-1"]
    + [
        "0.29\u202c",
        "\ufeff0.2\u200b9",
        "0.291 666 667",
        "0,291\u202f666\u202f7",
        "７／２４",
        "7⁄24",
        "7 ÷ 24",
        "+ 0.29",
    ]
    + ["2.92*10^-1", "2,92 × 10^(−1)", "2.92 x 10**-1", "2.92·10⁻¹", "2.92E–1", "29.2\u00a0%"],
    ids=repr,
)
def test_ordinary_forms_of_a_number(answer):
    assert asking_for(7 / 24).check(answer).status == "correct"


@pytest.mark.parametrize(
    ("right", "answer", "told"),
    [
        (7 / 24, (0, 29), "decimal point"),
        (7 / 24, 29, "per cent"),
        (7 / 24, "29.2", "per cent"),
        (7 / 24, 0.3, "not right to 2 decimals"),
        (7 / 11, 0.63, "too few digits"),
        (0.9, 0.89, "close"),
        (7 / 24, 0.5, "not the right value"),
        (7 / 24, "7/0", "not the right value"),
        (7 / 24, math.nan, "not the right value"),
        (7 / 24, "1e999999999", "not the right value"),
        (7 / 24, "7 / (7 + 17)", "not a number"),
        (22.0, "2²", "not a number"),
        (5.5, "1½", "not a number"),
        (12.0, "1 2", "not a number"),
        (0.5025, "0.5 025", "not a number"),
        (1.0, True, "not a number"),
        (0.000301, 0, "two significant digits"),
        (0.000301, 0.000135, "not the right value"),
        (7, 7.3, "not the right value"),
    ],
)
def test_a_miss_is_told_why(right, answer, told):
    feedback = asking_for(right).check(answer)
    assert (feedback.status, feedback.score, feedback.mistake) == ("wrong", 0, None)
    assert told in feedback.message


@pytest.mark.parametrize(
    ("right", "answer"),
    [
        (0.125, 0.12),
        (0.125, 0.13),
        (0.2449, 0.25),
        (0.000301, 0.0003),
        (3.14e-200, 3.1e-200),
        (-0.5, "\N{MINUS SIGN}0,5"),
    ]
    + [(1820, "1,820"), (1820, "1.820"), (1820, 1820.0), (1.82, "1,820"), (math.nan, "undefined"), (0.0, 0)]
    + [(-1.0, f"{minus}1.0") for minus in "\u2212\u2013\ufe63\uff0d\u2010\u2014"]
    + [(1820, "1 820"), (1820, "1'820"), (1234.5, "1,234.5"), (1234.5, "1.234,5"), (1234.5, "1 234,5"), (0.5, "½")],
)
def test_edges_of_right(right, answer):
    assert asking_for(right).check(answer).status == "correct"


def test_text_is_never_evaluated(tmp_path):
    asking_for(1.0).check(f"open({str(tmp_path / 'x')!r}, 'w') and 1")
    assert not list(tmp_path.iterdir())


def test_a_students_text_stays_text():
    page = asking_for(1.0).check("`<script>alert(1)</script>` $x$")._repr_html_()
    assert "<script>" not in page and "&lt;script&gt;alert(1)&lt;/script&gt;' $x$'</code>" in page


FRUIT = ConfusionMatrix.from_counts([[7, 8, 9], [1, 2, 3], [3, 2, 1]], list(COUNTS.index), rows="predicted")
TABLES = {
    "DataFrame": COUNTS,
    "transposed DataFrame": COUNTS.T,
    "reordered DataFrame": COUNTS.iloc[::-1, ::-1],
    "capitals": COUNTS.rename(index=str.lower, columns=str.upper),
    "labels in a column": COUNTS.iloc[::-1].reset_index(),
    "no labels": pd.DataFrame(COUNTS.to_numpy()),
    "array": COUNTS.to_numpy(),
    "floats": COUNTS.astype(float),
    "strings": COUNTS.astype(str),
    "lists": COUNTS.to_numpy().tolist(),
    "lists led by labels": COUNTS.iloc[::-1].reset_index().to_numpy().tolist(),
    "dict of dicts": COUNTS.to_dict("index"),
    "dict of rows": COUNTS.T.to_dict("list"),
    "dict of columns": COUNTS.to_dict("list"),
    "records": COUNTS.to_dict("records"),
    "named tuples": [namedtuple("Row", "tn fn fp tp")(*row[::-1]) for row in COUNTS.to_numpy()],
    "BinaryCounts": {label: FRUIT[label] for label in FRUIT.labels},
    "report with more columns": FRUIT.report(),
}


@pytest.mark.parametrize("form", TABLES)
def test_ordinary_forms_of_a_table(form):
    assert SHEET["fruit_counts"].check(TABLES[form]).status == "correct"


def test_other_names_for_a_metric():
    answer = {"PPV": "5/6", "Sensitivity": "90.9%", " Accuracy": 0.909, "F1-score": 0.87}
    assert SHEET["binary_metrics"].check(answer).status == "correct"
    assert SHEET["binary_metrics"].check(pd.DataFrame([answer])).status == "correct"


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ([0, 833, 0, 909, 0, 909, 0, 870], "decimal point"),
        ({"precision": (0, 833)}, "decimal point"),
        ([0.833, 0.909], "4 values are needed"),
        ({"presicion": 0.833}, "`presicion` is not one of"),
        ({"f1": 0.87, "F1": 0.5}, "two different values for f1"),
        (0.833, "A value is needed for each of"),
        ({0.833, 0.909, 0.87, 0.9091}, "type set"),
    ],
)
def test_a_table_of_the_wrong_form_is_told_why(answer, told):
    feedback = SHEET["binary_metrics"].check(answer)
    assert feedback.score == 0 and told in feedback.message and "chapter" not in feedback.message


def test_a_table_earns_its_share_and_names_what_is_left():
    feedback = SHEET["binary_metrics"].check({"precision": 0.833, "recall": 0.91, "accuracy": 0.2, "f1": ...})
    assert (feedback.status, feedback.score) == ("partial", 0.25)
    assert feedback.message.startswith("Partly right: precision is correct. For recall, that is close")
    assert "For accuracy, that is not" in feedback.message and "For f1, the answer is still blank" in feedback.message


@pytest.mark.parametrize(
    "answer", ["c", "C", " (c) ", "c)", "c.", "c\u200b", "\u202a(c)\u202c", "ｃ", ["c"], np.str_("c")], ids=repr
)
def test_ordinary_forms_of_a_choice(answer):
    assert "bottom left" in SHEET["misprinted_table"].given["options"]["c"]
    assert SHEET["misprinted_table"].check(answer).status == "correct"


@pytest.mark.parametrize("answer", ["z", "abcd", ["a", "c"], 3])
def test_what_is_no_option_earns_nothing(answer):
    feedback = SHEET["misprinted_table"].check(answer)
    assert feedback.score == 0 and "one letter" in feedback.message


class Hostile:
    def __getattr__(self, name):
        raise RuntimeError(name)

    def __repr__(self):
        raise RuntimeError


def awkward_answers():
    loop, deep = [], []
    loop.append(loop)
    for _ in range(5_000):
        deep = [deep]
    frames = [COUNTS.iloc[[0, 0, 1]], COUNTS.stack(), pd.DataFrame(), pd.NA, pd.NaT, np.zeros((1000, 1000))]
    numbers = [10**400, Fraction(10**400, 3), 1j, Decimal("sNaN"), np.ma.masked, range(10**12), iter(int, 1)]
    return [Hostile(), loop, deep, "x" * 10**6, "\ud800", b"1", print, int, pd, {range(2): 1}, *frames, *numbers]


@pytest.mark.parametrize("question", list(SHEET), ids=lambda question: question.id)
def test_check_never_raises(question):
    for answer in awkward_answers():
        json.dumps(question.capture(answer), allow_nan=False)
        feedback = question.check(answer)
        assert feedback.score == 0 and len(feedback._repr_html_().encode()) < 3_000


KEYS = st.sampled_from(["tp", "FP", "Apple", "mango", "f1", "precision", "low", 0]) | st.text(max_size=3)
VALUES = st.recursive(
    st.none() | st.just(...) | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | KEYS
    | st.fractions(-1000, 1000, max_denominator=1000),
    lambda inner: st.lists(inner, max_size=4) | st.lists(inner, max_size=4).map(tuple) | st.dictionaries(KEYS, inner),
    max_leaves=14,
)  # fmt: skip


@given(VALUES)
def test_encoding_keeps_every_value_through_json(value):
    assert repr(decode(json.loads(json.dumps(encode(value), allow_nan=False)))) == repr(value)


@given(VALUES)
def test_any_value_gets_feedback_on_any_question(value):
    for question in SHEET:
        feedback = question.check(value)
        assert 0 <= feedback.score <= 1 and feedback.mistake in (None, *question.mistakes)
        assert (feedback.status == "correct") == (feedback.score == 1)


@given(st.floats(0.01, 1000), st.integers(2, 5))
def test_rounding_passes_and_two_units_off_does_not(value, decimals):
    question = asking_for(value, decimals)
    assert question.check(f"{value:.{decimals}f}").status == "correct"
    assert question.check(value + 2 * 10**-decimals).status == "wrong"
