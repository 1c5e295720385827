"""Scoring a run, outside the sandbox and from its JSON alone."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Self

from prlib.practice import Sheet
from prlib.practice.encoding import decode
from prlib.practice.reading import visible
from prlib.practice.wording import listed, printable
from prteach.homework.assignment import Assignment
from prteach.homework.execution import Run

_MAX_NOTES = 8
_sheet = lru_cache(maxsize=4)(Sheet)


@dataclass(frozen=True)
class Outcome:
    """How one question went. `score` runs from 0 to 1, and `answer` is for people to read."""

    status: str
    score: float
    message: str
    mistakes: list[str] = field(default_factory=list)
    answer: str = ""


@dataclass
class Result:
    """How one notebook went. `notes` are for the student too. Any `doubts` send it to the instructor for review."""

    typed_id: str = ""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Undo `dataclasses.asdict`."""
        outcomes = {id: Outcome(**outcome) for id, outcome in data["outcomes"].items()}
        return cls(data["typed_id"], outcomes, data["notes"], data["doubts"])

    def points(self, assignment: Assignment) -> float:
        """The automatic points."""
        return sum(points * self.outcomes[id].score for id, points in assignment.points.items() if id in self.outcomes)


@dataclass(frozen=True)
class _Answer:
    sheet: str
    student: str
    assignment: str
    built: bool
    defined: bool
    captured: Any


def score(run: Run, assignment: Assignment) -> Result:
    """Judge each answer on the numbers that the notebook drew, and say what keeps the score from being trusted."""
    result = Result(notes=list(map(printable, run.notes[:_MAX_NOTES])), doubts=[run.broken] if run.broken else [])
    answers: list[_Answer] = []
    lost, on_classic = [], 0.0
    for question in assignment.questions:
        try:
            found = [_Answer(**json.loads(text)) for text in run.answers.get(question.id, [])]
            outcomes = [_outcome(assignment.sheet, question.id, answer) for answer in found]
            if found and question.kind in ("number", "table"):
                on_classic += question.assess(found[0].captured).score - outcomes[0].score
        except Exception:  # the JSON is the student's to forge, and no forgery may stop the batch
            found, outcomes = [], []
        answers += found
        if question.kind == "code" and question.id in run.stopped and not outcomes:
            outcomes = [Outcome("wrong", 0, f"Your function {run.stopped[question.id]}.")]
        if not outcomes:
            lost.append(question.id)
            continue
        checked, last = outcomes[0], outcomes[-1]
        result.outcomes[question.id] = last if checked.status == "unanswered" or question.kind == "text" else checked
        if result.outcomes[question.id].status == "unanswered" and (text := run.strays.get(question.id)):
            result.outcomes[question.id] = Outcome("manual", 0, "", answer=printable(text))
        if last.score > result.outcomes[question.id].score:
            result.doubts.append(f"{question.id} was changed for the better after its last check")

    if others := {answer.sheet for answer in answers} - {assignment.sheet}:
        return Result(doubts=[f"it is the sheet {str(others.pop())[:40]!r}, not {assignment.sheet!r}"])
    if not any(answer.defined for answer in answers) and not run.stopped:
        return Result(notes=result.notes, doubts=result.doubts or ["it holds none of this assignment's answers"])
    if lost and not run.broken:
        result.doubts.append(f"the answer to {listed(lost)} could not be read")
    result.typed_id = answers[-1].student[:200] if answers else ""
    result.doubts += _doubts_about_numbers(answers, assignment, on_classic)
    said = " ".join([*run.notes, *(outcome.message for outcome in result.outcomes.values())])
    if "ModuleNotFoundError" in said and any(o.score < 1 and o.status != "manual" for o in result.outcomes.values()):
        result.doubts.append("it imports a module that is not installed here, which may have cost points")
    return result


def _outcome(sheet: str, id: str, answer: _Answer) -> Outcome:
    question = _sheet(sheet, answer.student, answer.assignment)[id]
    feedback = question.assess(answer.captured)
    if feedback.status == "unanswered":
        why = "" if answer.defined else f" No variable `{id}` exists when the notebook is run from the top."
        return Outcome("unanswered", 0, f"Unanswered.{why}")
    shown = ""
    if question.kind != "code":
        value = decode(answer.captured)
        shown = value.strip() if question.kind == "text" and isinstance(value, str) else repr(value)[:400]
        if question.kind == "choice" and isinstance(value, str):
            shown += f" {question.given['options'].get(visible(value).lower(), '')}"
    message = feedback.message.replace("Not yet.", "Not right.", 1)
    status = "manual" if question.kind == "text" else feedback.status
    return Outcome(status, feedback.score, printable(message), list(feedback.mistakes), printable(shown))


def _doubts_about_numbers(answers: list[_Answer], assignment: Assignment, gain_on_classic: float) -> list[str]:
    doubts = []
    if answers and not any(answer.built for answer in answers):
        doubts.append("its first cell failed or is missing, so no numbers were drawn")
    if len({answer.student for answer in answers}) > 1:
        doubts.append("the id changes within the notebook")
    if other := {answer.assignment for answer in answers} - {_sheet(assignment.sheet, "", assignment.name).assignment}:
        doubts.append(f"ASSIGNMENT is {other.pop()[:40]!r}, not {assignment.name!r}")
    if gain_on_classic >= 1:
        doubts.append("the answers fit the classic numbers better than the student's own: was the id typed last?")
    return doubts
