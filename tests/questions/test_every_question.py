"""What every question must hold, on the classic numbers and on 200 students'. A new sheet is picked up by itself."""

import hashlib
import json
import math
from dataclasses import replace
from functools import cache

import pytest

from prlib.practice import Question, Sheet
from prlib.practice.declaration import Mistake, render
from prlib.practice.encoding import encode
from prlib.practice.sheet import sheet_names
from prlib.practice.tolerance import Target
from tests.support import CHAPTERS, PINNED, sources

STUDENTS = [f"student{number}@example.edu" for number in range(200)]
each_question = pytest.mark.parametrize(("name", "id"), [(name, q.id) for name in sheet_names() for q in Sheet(name)])


@cache
def sheet(name, student):
    return Sheet(name, student=student, assignment="hw1")


def versions(name, id):
    return [sheet(name, student)[id] for student in ["", *STUDENTS]]


def as_written(value, decimals):
    """Round as a student would, to the fewest digits that the question allows."""
    if isinstance(value, dict):
        return {key: as_written(part, decimals) for key, part in value.items()}
    return value if math.isnan(value) else round(value, Target(value, decimals).places)


def feedbacks(question, mistake=None):
    """Check the right answer, or the one that a mistake leads to."""
    declared, given = question.declaration, question.given
    if question.kind == "choice":
        return [question.check(declared.key(mistake.wrong if mistake else declared.right, given))]
    solve = mistake.wrong if mistake else declared.solve
    if question.kind == "code":  # the reference lives in prlib, which a student may not call
        return [question.assess(replace(declared, forbidden=()).capture(solve, given))]
    return [question.check(solve(given)), question.check(as_written(solve(given), declared.decimals))]


@each_question
def test_the_right_answer_passes_and_a_blank_does_not(name, id):
    for question in versions(name, id):
        if question.kind == "text":
            assert question.check("Because the class is rare.").status == "manual"
        else:
            assert {(f.status, f.score, f.mistake) for f in feedbacks(question)} == {("correct", 1, None)}
        variables = {}
        exec(question.declaration.template(), variables)
        for blank in (variables[id], ..., None, ""):
            feedback = question.check(blank)
            assert (feedback.status, feedback.score) == ("unanswered", 0)


@each_question
def test_each_mistake_gets_its_own_diagnosis(name, id):
    classic, *drawn = versions(name, id)
    assert classic.mistakes or classic.kind == "text"
    for mistake in classic.declaration.mistakes:
        for question in drawn:
            for feedback in feedbacks(question, mistake):
                assert feedback.mistakes == (mistake.name,), (dict(question.given), feedback)
                assert feedback.score < 1 and mistake.sentence[1:] in feedback.message
        for feedback in feedbacks(classic, mistake):  # classic numbers may tie mistakes
            assert mistake.name in feedback.mistakes and mistake.sentence[1:] in feedback.message


@each_question
def test_students_get_numbers_of_their_own(name, id):
    questions = versions(name, id)
    if questions[0].kind == "choice":
        keys = {question.declaration.key(question.declaration.right, question.given) for question in questions}
        assert len(keys) == len(questions[0].declaration.drawn_against) + 1 >= 3
    elif questions[0].kind in ("number", "table"):
        answers = [json.dumps(encode(question.declaration.solve(question.given))) for question in questions]
        assert max(map(answers.count, answers)) <= len(answers) / 5


def fingerprint(question):
    """A student's numbers. Of a choice only the order counts, so that its wording can be mended."""
    declared, given = question.declaration, dict(question.given)
    if question.kind == "choice":
        options = [declared.right, *(declared.mistake(name).wrong for name in declared.drawn_against)]
        given["options"] = [declared.key(option, question.given) for option in options]
    return encode(given)


@each_question
def test_numbers_never_change(name, id):
    """Homework that is under way depends on this. Never edit a pin; add one for a new question or draw version."""
    questions = versions(name, id)
    digest = hashlib.sha256(json.dumps([fingerprint(question) for question in questions]).encode()).hexdigest()[:16]
    pins = json.loads((PINNED / f"{name}.json").read_text())
    key = f"{id}@{questions[0].declaration.draw_version}"
    assert pins.get(key) == digest, f'"{key}": "{digest}"'


@each_question
def test_adding_a_mistake_redraws_nothing(name, id):
    for student in STUDENTS[:10]:
        before = sheet(name, student)[id]
        twin = Mistake("added", "It collides with the answer.", getattr(before.declaration, "solve", "A new option."))
        extended = replace(before.declaration, mistakes=(twin, *before.declaration.mistakes))
        assert fingerprint(Question(extended, before.chapter, student, "hw1")) == fingerprint(before)


@each_question
def test_it_has_hints_a_solution_and_a_section_to_reread(name, id):
    classic = sheet(name, "")[id]
    declared = classic.declaration
    assert len(declared.hints) >= 2 and len(set(classic.mistakes)) == len(classic.mistakes)
    for question in versions(name, id)[:20]:
        assert question.prompt and declared.answer(question.given) and render(declared.explanation, question.given)
    (path,) = [path for path in CHAPTERS if path.name.startswith(f"{classic.chapter:02}_")]
    headings = {
        line.lstrip("# ") for text in sources(path, "markdown") for line in text.splitlines() if line[:1] == "#"
    }
    assert {declared.section, *(mistake.section or declared.section for mistake in declared.mistakes)} <= headings


def test_ids_are_unique_across_the_course():
    declarations = {id(q.declaration): q.id for name in sheet_names() for q in Sheet(name)}
    assert len(set(declarations.values())) == len(declarations)
