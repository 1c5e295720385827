"""Copies are flagged, and honest work is not."""

import random

import pytest

from prlib.practice import Sheet
from prlib.practice.encoding import encode
from prlib.practice.reading import each_entry
from prteach.grading.copying import flags
from prteach.grading.outcomes import judge, with_solution
from prteach.grading.records import Record
from prteach.grading.results import Outcome, Result
from prteach.homework.assignment import Assignment

BY_HAND = ["binary_metrics", "ppv_from_prevalence", "auc_by_hand", "cost_threshold", "misprinted_f1"]
LOOPS = """
def pair_auc(truth, scores):
    wins, pairs = 0, 0
    for i in range(len(truth)):
        for j in range(len(truth)):
            if truth[i] == 1 and truth[j] == 0:
                pairs += 1
                wins += 1 if scores[i] > scores[j] else 0.5 if scores[i] == scores[j] else 0
    return wins / pairs
"""
ESSAY = (
    "Doing nothing already beats the makers, so I want to know how many cracked wheels are caught and how many sound "
)
ESSAY += "ones are stopped for nothing, and ten cracks are too few to tell."


def assignment(*ids):
    return Assignment(None, "hw1", "metrics", dict.fromkeys(ids, 1), {}, dict.fromkeys(ids, 100), secret="for tests")


def signs(id, answers):
    records = [
        Record(who, result=Result(who, {id: Outcome("correct", 1, "", answer=text)})) for who, text in answers.items()
    ]
    return {flag.students: flag.sign for flag in flags(records, assignment(id))}


def test_the_same_unusual_code_under_other_names():
    disguised = LOOPS.replace("wins", "good").replace("    return", "    # done\n\n    return").replace("truth", "y")
    other = LOOPS.replace("0, 0", "0.0, 0").replace("== 1 and", "> 0 and")
    assert list(signs("pair_auc", {"ada": LOOPS, "bob": disguised, "cy": other, "dee": "def broken("})) == [
        ("ada", "bob")
    ]


def test_short_code_and_code_that_many_write_is_no_sign():
    assert not signs("class_precision", dict.fromkeys("ab", "def f(m, k):\n    return m[k, k] / m[k].sum()"))
    assert not signs("pair_auc", dict.fromkeys("abcdefgh", LOOPS))


@pytest.mark.parametrize("id", ["class_precision", "choose_metrics"])
def test_the_published_solution(id):
    variant = Sheet("metrics")[id].variant
    copy = f"# mine\n{variant.answer_cell()}" if id == "class_precision" else variant.right_answer().upper()
    assert "published" in signs(id, {"ada": copy, "bob": "Something of my own."})["ada",]


def test_the_same_text_with_a_few_words_changed_but_not_a_quoted_prompt():
    prompt = Sheet("metrics")["choose_metrics"].variant.text()
    answers = {
        "ada": ESSAY,
        "bob": f"Well. {ESSAY.replace('want', 'need')}",
        "cy": f"{prompt} No.",
        "dee": f"{prompt} Yes.",
    }
    assert list(signs("choose_metrics", answers)) == [("ada", "bob")]


def marked(homework, student, answer, typed=None):
    outcomes = {}
    for id in homework.points:
        question = homework.question(id, typed or student)
        outcomes[id] = with_solution(judge(question, encode(answer(id))), question)
    return Record(student, result=Result(typed or student, outcomes))


@pytest.mark.slow
@pytest.mark.parametrize("size", [2, 30, 150])
def test_answers_that_fit_a_classmates_numbers(size):
    homework, dice = assignment(*BY_HAND), random.Random(size)

    def right(student):
        return lambda id: each_entry(
            homework.question(id, student).variant.right_answer(), lambda value: round(value, 3)
        )

    def careless(student):
        return lambda id: each_entry(
            right(student)(id), lambda value: round(value * dice.choice([1, dice.uniform(0.7, 1.2)]), 3)
        )

    records = [marked(homework, f"s{k}", careless(f"s{k}")) for k in range(size - 1)]
    assert flags(records, homework) == []
    (flag,) = flags([*records, marked(homework, "copier", right("s0"))], homework)
    assert flag.students == ("copier", "s0") and "binary_metrics" in flag.questions


def test_an_id_that_was_picked_to_get_a_friends_numbers():
    homework = assignment(*BY_HAND)
    records = [marked(homework, f"s{k}", lambda id: ...) for k in range(8)]
    twin = Record("twin", result=Result("another id", records[3].result.outcomes))
    assert [flag.students for flag in flags([*records, twin], homework)] == [("s3", "twin")]
