"""Code is judged by what it does."""

import json
import math
import re
import sys
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from prlib.metrics import ConfusionMatrix
from prlib.practice import Question, Sheet
from prlib.practice.bank import load
from prlib.practice.coding import Fault
from prlib.practice.declaration import Mistake

QUESTION = Sheet("metrics", student="ada")["class_precision"]


def test_the_three_steps_pass_only_json():
    declared = QUESTION.declaration
    cases = json.loads(json.dumps(declared.cases(seed=7)))
    seen = json.loads(json.dumps([declared.observe(lambda m, k: m[k, k] / m[:, k].sum(), case) for case in cases]))
    assert seen[0] == {"delegated": None, "result": 0.6}
    assert [declared.judge(case, observation) for case, observation in zip(cases, seen, strict=True)] == [None] * 11


def test_a_failure_shows_the_smallest_failing_input():
    message = QUESTION.check(lambda m, k: m[0, 0] / m[:, 0].sum()).message
    assert "`matrix = [[3, 1], [2, 4]]` and `k = 1`, your function returned `0.6`, not `0.8`" in message


def test_code_that_fails_one_case_earns_nothing():
    feedback = QUESTION.check(lambda m, k: int(m[k, k]) / int(m[:, k].sum()))
    assert feedback.score == 0 and "ZeroDivisionError" in feedback.message and "[[4, 0], [2, 0]]" in feedback.message


def test_a_chance_match_is_not_taken_for_a_mistake():
    assert QUESTION.check(lambda m, k: 0.75).mistake is None  # the recall in the first case


def test_the_main_slip_is_named_when_there_are_two():
    feedback = QUESTION.check(lambda m, k: m[k, k] / m[k].sum() if m[k].sum() else 0)
    assert feedback.mistake == "rows_columns_swapped"


@pytest.mark.parametrize(
    ("id", "function", "named"),
    [
        ("class_precision", lambda m, k: ConfusionMatrix.from_counts(m, rows="true")[k].precision, "prlib.metrics"),
        ("class_precision", QUESTION.declaration.solve, "prlib.practice"),
        ("pair_auc", lambda positive, scores: roc_auc_score(positive, scores), "sklearn"),
        ("pair_auc", roc_auc_score, "sklearn"),
    ],
)
def test_handing_the_work_over_is_noticed(id, function, named):
    feedback = Sheet("metrics")[id].check(function)
    assert feedback.score == 0 and f"hands the work to `{named}" in feedback.message


def test_a_function_that_prints_warns_and_spoils_its_input_still_passes(capsys):
    def noisy(matrix, k):
        print("debugging")
        result = matrix[k, k] / matrix[:, k].sum()
        matrix[:] = 0
        return result

    assert QUESTION.check(noisy).status == "correct"
    assert capsys.readouterr() == ("", "") and sys.getprofile() is None


def documented_stub(matrix, k):
    """To do."""


def forgetful(matrix, k):
    print(matrix[k, k])


def endless_recursion(matrix, k):
    return endless_recursion(matrix, k)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (documented_stub, "Unanswered"),
        (forgetful, "`return` missing"),
        (lambda matrix: 1, "TypeError"),
        (lambda m, k: sys.exit(), "SystemExit"),
        (endless_recursion, "RecursionError"),
        (lambda m, k: iter(int, 1), "more than 200,000 values"),
        (lambda m, k: "0.6", "returned `'0.6'`"),
        (0.6, "the function itself"),
    ],
)
def test_broken_code_is_told_why(answer, told):
    feedback = QUESTION.check(answer)
    assert feedback.score == 0 and told in feedback.message


def test_the_stop_button_ends_a_check():
    def interrupted(matrix, k):
        raise KeyboardInterrupt(k)

    with pytest.raises(KeyboardInterrupt):
        QUESTION.check(interrupted)


def test_where_many_results_are_valid_any_of_them_passes():
    def verify(case, result):
        return None if sorted(result) == list(range(case["n"])) else Fault("it is no shuffle.", ("zeros",))

    zeros = Mistake("zeros", "It repeats an index.", lambda n: [0] * n)
    declared = replace(QUESTION.declaration, inputs=lambda _: [{"n": 3}, {"n": 9}], verify=verify, mistakes=(zeros,))
    question = Question(declared, 1, "", "")
    assert question.check(lambda n: np.random.default_rng().permutation(n)).status == "correct"
    assert question.check(lambda n: (n - 1 - i for i in range(n))).status == "correct"
    assert question.check(lambda n: [0] * n).mistake == "zeros"
    assert "not the form asked for" in question.check(lambda n: n).message


@pytest.mark.parametrize(
    ("id", "function", "mistake"),
    [
        ("rbf_gram", lambda X, Z, gamma: np.exp(-gamma * np.sum((X[:, None] - Z) ^ 2, axis=2)), "caret_for_power"),
        ("polynomial_gram", lambda X, Z, gamma, c, degree: (gamma * X @ Z.T + c) ^ degree, "caret_for_power"),
        ("hinge_loss", lambda y, scores: np.mean(np.maximum(0, (y ^ 2) - y * scores)), "caret_for_power"),
        ("hinge_loss", lambda y, scores: np.mean(np.max(0, 1 - y * scores)), "max_for_maximum"),
        ("hinge_loss", lambda y, scores: np.mean(max(0, 1 - y * scores)), "max_for_maximum"),
        ("hinge_loss", lambda y, scores: np.mean(np.max([0 * y, 1 - y * scores])), "largest_loss"),
        ("hinge_loss", lambda y, scores: np.mean(1 - y * scores if y * scores < 1 else 0), "array_as_condition"),
        ("rbf_gram", lambda X, Z, gamma: math.exp(-gamma * ((X[:, None] - Z) ** 2).sum(axis=2)), "math_on_array"),
    ],
)
def test_pythons_own_traps_are_named(id, function, mistake):
    question = Sheet("svm")[id]
    assert question.check(function).mistakes == (mistake,) and mistake in question.mistakes


def test_a_caret_that_is_meant_is_not_blamed():
    def pair_auc(positive, scores):
        return np.mean(scores[positive][:, None] > scores[positive ^ True]) + 7

    assert Sheet("metrics")["pair_auc"].check(pair_auc).mistakes == ()


def test_a_printed_solution_brings_its_imports_constants_and_helpers(tmp_path):
    path = tmp_path / "doubled.py"
    path.write_text(
        "from math import e, pi\nfrom prlib.practice import Code\nTWO = 2\nUNUSED = e\n"
        "def twice(x): return TWO * x\ndef solve(x): return twice(x) + 0 * pi\n"
        "QUESTION = Code(title='', section='', text='', hints=[], solve=solve, inputs=lambda draws: [{'x': 4}])"
    )
    question = Question(load(path), 1, "", "")
    assert question.right_answer()(4) == 8 and question.check(question.right_answer()).status == "correct"
    assert not {"UNUSED", "prlib", "solve"} & set(re.findall(r"\w+", question.variant.answer_cell()))
