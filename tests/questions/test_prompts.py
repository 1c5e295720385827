"""A prompt prints the numbers that were drawn, each in its own place, and no others that differ between students."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace

import pytest

from prlib.practice import Choice, Number, Question, Table
from tests.questions.support import each, for_a_class, versions

NUMBER = re.compile(r"([-−]?\d+(?:,\d{3})*(?:\.\d+)?)(%?)")


def c(n):
    return round(2 * sum(1 / k for k in range(2, n + 1)), 4)


def notes_on_f1(g):
    precision, recall = round(g["tp"] / (g["tp"] + g["fp"]), 3), round(g["tp"] / (g["tp"] + g["fn"]), 4)
    return [precision, recall, round(2 / (1 / precision + 1 / recall), 4)]


def leaves_and_cuts(tree):
    if "cut" not in tree:
        return [tree["size"]]
    return [tree["cut"], *leaves_and_cuts(tree["left"]), *leaves_and_cuts(tree["right"])]


def forest(g):
    return [c(g["rows"]), *(number for tree in g["trees"] for number in leaves_and_cuts(tree))]


# What a prompt prints besides its fields, worked out again here.
DERIVED = {
    "rare_class": lambda g: [(1000 - g["errors"]) / 1000],
    "misprinted_f1": notes_on_f1,
    "left_out_f1": lambda g: [sum(g.values())],
    "bootstrap_bias_holds": lambda g: [g["rest"] + g["variance"]],
    "past_the_peak": lambda g: [10 * g["n"]],
    "smoothed_outlook": lambda g: [sum(g["counts"])],
    "forest_path_lengths": forest,
    "forest_score_by_hand": forest,
}
# Fields that a prompt shows in another form than as numbers.
IN_OTHER_FORM = {
    "rare_class": "errors",
    "votes_of_two_classes": "truth",
    "votes_of_three_classes": "truth",
    "forest_path_lengths": "trees",
    "forest_score_by_hand": "trees",
    "multinomial_by_hand": "query",
    "bernoulli_by_hand": "query",
}


def numbers_in(value, path=()):
    if isinstance(value, Mapping | tuple | list):
        for key, part in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from numbers_in(part, (*path, key))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield path, value


def drawn(question):
    fields = {name: value for name, value in question.given.items() if name != IN_OTHER_FORM.get(question.id)}
    derived = DERIVED[question.id](question.given) if question.id in DERIVED else []
    return dict(numbers_in({**fields, "derived": derived}))


def printed(question):
    """For each number in the text, what it can stand for: 7% for 0.07 or 7."""
    readings = []
    for digits, percent in NUMBER.findall(question.variant.text()):
        number = float(digits.replace(",", "").replace("−", "-"))
        readings.append([number, number / 100] if percent else [number])
    return readings


def shows(reading, number):
    return any(math.isclose(value, number, abs_tol=1e-12) for value in reading)


def misprints(questions):
    """The drawn numbers that have no place of their own in the text, and the places that hold something else."""
    faults = []
    by_layout = {}
    for question in questions:
        by_layout.setdefault((tuple(drawn(question)), len(printed(question))), []).append(question)
    for (paths, places), alike in by_layout.items():
        values, texts = list(map(drawn, alike)), list(map(printed, alike))
        held = {
            path: {k for k in range(places) if all(shows(t[k], v[path]) for t, v in zip(texts, values, strict=True))}
            for path in paths
        }
        if alike[0].id.startswith("forest"):  # a tree's shape moves its numbers about
            faults += [p for t, v in zip(texts, values, strict=True) for p in v if not any(shows(r, v[p]) for r in t)]
            continue
        faults += [path for path in paths if not held[path]]
        for k in set(range(places)).difference(*held.values()):
            is_fixed = all(text[k] == texts[0][k] for text in texts)
            if not is_fixed and not all(
                any(shows(t[k], n) for n in v.values()) for t, v in zip(texts, values, strict=True)
            ):
                faults.append(f"number {k + 1} of the text")
    return faults


@each(Number, Table, Choice)
@for_a_class
def test_a_prompt_prints_the_numbers_that_were_drawn(id, count):
    remedy = "Print each field that is listed. If the text derives a number from the fields, add it to DERIVED."
    assert misprints(versions(id, count)) == [], remedy


@pytest.mark.parametrize(
    "text",
    [
        lambda g: f"TP = {g.tp}, FP = 10, FN = {g.fn}, TN = {g.tn}",
        lambda g: f"TP = {g.tp}, FP = {g.fp}, FN = {g.fp}, TN = {g.tn}",
        lambda g: f"TP = {g.tp}, FP = {g.fp}, FN = {g.fn}, TN = {g.tn + (g.tn > 150)}",
        lambda g: f"TP = {g.tp}, FP = {g.fp}, FN = {g.fn}, TN = {g.tn}, of {g.tp + g.tn}",
        lambda g: f"TP = {g.tp}, FP = {max(g.fp, g.fn)}, FN = {min(g.fp, g.fn)}, TN = {g.tn}",
    ],
    ids=["the classic number", "another field", "off for some", "a wrong total", "swapped for some"],
)
def test_a_misprint_is_noticed(text):
    declared = replace(versions("binary_metrics", 0)[0].declaration, text=text)
    assert misprints([Question(declared, 1, student, "hw1") for student in ["", *"abcdefghijklmnopqrst"]])


@each(Number, Table, Choice)
def test_each_field_shows_in_the_prompt(id):
    """That includes labels and words, which the test above does not read."""
    questions = versions(id, 12)
    for one, other in zip(questions, questions[1:], strict=False):
        numbers, others = one.variant.numbers, other.variant.numbers
        for name in vars(numbers) if numbers else ():
            theirs = getattr(others, name)
            if theirs != getattr(numbers, name) and len(str(theirs).split(",")) == len(
                str(getattr(numbers, name)).split(",")
            ):
                changed = one.declaration.variant(replace(numbers, **{name: theirs}), None)
                assert changed.text() != one.variant.text(), name
