"""Scoring a run, outside the sandbox and from its JSON alone. A score that may not be fair is held for review."""

import json
import re
from dataclasses import dataclass, replace
from typing import Any

from prlib.practice import Question
from prlib.practice.draws import plain_id
from prlib.practice.encoding import MAX_CHARACTERS
from prlib.practice.mixed import NAME as MIXED
from prlib.practice.wording import listed, printable
from prteach.grading.content import Content, is_ours
from prteach.grading.outcomes import judge, with_solution
from prteach.grading.plan import as_code, plan
from prteach.grading.results import Outcome, Result
from prteach.homework.assignment import Assignment
from prteach.running.execution import Run

_MAX_NOTES = 8
_NEEDS = {
    "input": "waits for typed input",
    "module": "imports a module that is not installed here",
    "file": "needs a file or the network, which the sandbox does not have",
}
_ERRORS_OF_THE_SANDBOX = {
    "input": {"StdinNotImplementedError", "EOFError"},
    "module": {"ModuleNotFoundError", "ImportError"},
    "file": {"FileNotFoundError", "PermissionError", "OSError", "URLError"},
}


@dataclass(frozen=True)
class _Answer:
    """`sheet` is None if the notebook's first cell failed. `asked` says whether that notebook has the question."""

    sheet: str | None
    student: str
    assignment: str
    asked: bool
    edition: str
    defined: bool
    source: str
    captured: Any

    def __post_init__(self) -> None:
        if not all(isinstance(text, str) for text in (self.sheet or "", self.student, self.assignment, self.source)):
            raise TypeError("forged")


def score(run: Run, content: Content, assignment: Assignment, released: set[str]) -> Result:
    """Judge each answer on the numbers that the notebook drew. `released` are the lines of text that it came with."""
    return _Scorer(run, content, assignment, released).result()


class _Scorer:
    def __init__(self, run: Run, content: Content, assignment: Assignment, released: set[str]) -> None:
        self.run, self.content, self.assignment, self.released = run, content, assignment, released
        self.answers: list[_Answer] = []
        self.outcomes: dict[str, Outcome] = {}
        self.doubts = [run.broken] if run.broken else []
        self.gain_on_classic = 0.0
        self._stopped: list[str] = []
        self.own_text = printable(content.own_text(released)) if assignment.written else ""

    def result(self) -> Result:
        notes, lost = list(map(printable, self.run.notes[:_MAX_NOTES])), []
        for id in self.assignment.points:
            try:
                self._score(id)
            except Exception:  # the JSON is the student's to forge, and no forgery may stop the batch
                lost.append(id)
        for id in self._stopped:
            outcome = Outcome("wrong", 0, f"Your function {self.run.stopped[id]}.")
            question = self.assignment.question(id, self.answers[-1].student if self.answers else "")
            self.outcomes[id] = with_solution(outcome, question)
            if self.content.told.get(id, {}).get("correct") or question.kind != "code":
                self.doubts.append(f"taking the answer to {id} {self.run.stopped[id]}")
        if foreign := self._foreign():
            return Result(notes=notes * bool(self.run.broken), doubts=[self.run.broken or foreign])
        if lost and not self.run.broken:
            self.doubts.append(f"the answer to {listed(lost)} could not be read")
        doubts = list(dict.fromkeys(map(printable, [*self.doubts, *self._doubts_about_numbers()])))
        typed_id = self.answers[-1].student[:200] if self.answers else ""
        return Result(typed_id, self.outcomes, notes, doubts, self.own_text)

    def _question(self, id: str, answer: _Answer) -> Question:
        edition = answer.edition if id in self.assignment.editions else ""
        return self.assignment.question(id, answer.student, edition, answer.assignment)

    def _score(self, id: str) -> None:
        texts = self.run.answers.get(id, {})
        found = [_Answer(**json.loads(texts[moment])) for moment in ("checked", "end") if moment in texts]
        self.answers += found
        if id in self.run.stopped and not found:
            self._stopped.append(id)
            return

        question = self._question(id, found[0])
        outcome = judge(question, found[0].captured, found[0].source)
        if found[-1].captured != found[0].captured:
            at_end = judge(question, found[-1].captured, found[-1].source)
            if question.kind == "text" and at_end.status != "unanswered":
                outcome = at_end
            elif at_end.score > outcome.score:
                self.doubts.append(f"{id} holds a better answer than the one that its last check was given")
        if outcome.status == "unanswered":
            outcome = self._unanswered(question, found[0])
        self.outcomes[id] = with_solution(outcome, question)

        if question.kind != "text" and outcome.score < 1:
            self._doubt_what_was_told(id, outcome, found[0])
            self._doubt_the_sandbox(id, outcome)
            if question.kind in ("number", "table") and not self.assignment.is_sealed:
                classic = self._question(id, replace(found[0], student=""))
                self.gain_on_classic += classic.assess(found[0].captured).score - outcome.score

    def _unanswered(self, question: Question, answer: _Answer) -> Outcome:
        id = question.id
        if not answer.asked:
            self.doubts.append(f"their notebook does not ask {id}: it may be from an earlier release")
        if question.kind == "text":
            saved = self.content.told.get(id, {}).get("answer")  # its cell may have been deleted since the check
            near = printable(
                self.content.under_heading(id) or (saved[:MAX_CHARACTERS] if isinstance(saved, str) else "")
            )
            if near or self.own_text:
                return Outcome("manual", 0, "", answer=near)
        elif self.content.own_text(self.released, id) or re.search(rf"\b{id}\b", self.content.own_text(self.released)):
            self.doubts.append(f"{id} is unanswered, but a Markdown or raw cell may hold the answer")
        why = "" if answer.defined else f" No variable `{id}` exists when the notebook is run from the top."
        return Outcome("unanswered", 0, f"Unanswered.{why}")

    def _doubt_what_was_told(self, id: str, outcome: Outcome, answer: _Answer) -> None:
        """The student may have run cells out of order, or deleted one that the answer needs."""
        if not (told := self.content.told.get(id)):
            return
        if "correct" in told:
            was_better = told["correct"] and not self.assignment.is_sealed or outcome.status == "unanswered"
        elif self.assignment.questions[id].kind == "code":
            was_better = outcome.status == "unanswered" or "NameError" in outcome.errors
        else:
            as_told = self._question(id, replace(answer, student=str(told["student"])))
            was_better = as_told.assess(told["answer"]).score > outcome.score
        if was_better:
            self.doubts.append(f"the saved check of {id} shows a better answer than the notebook gives from the top")

    def _doubt_the_sandbox(self, id: str, outcome: Outcome) -> None:
        """Points may have been lost to something that worked for the student."""
        name = re.compile(rf"\b{id}\b")
        own = [source for source in self.content.code if name.search(source) and not is_ours(source)]
        template = self.assignment.question(id, "").variant.template() if outcome.status == "unanswered" else ""
        has_failed = bool(template) and any(source.strip() not in (template, f"{id} = ...") for source in own)
        has_failed = has_failed or "NameError" in outcome.errors
        steps = plan(self.content, self.assignment) if self.run.needs else []
        for k, need in self.run.needs:
            if has_failed or name.search(steps[k].work.get("source", "")):
                self.doubts.append(f"{steps[k].name} {_NEEDS[need]}, which may have cost points")
        for need, errors in _ERRORS_OF_THE_SANDBOX.items():
            if errors.intersection(outcome.errors):
                self.doubts.append(f"{id} {_NEEDS[need]}")
        for kind, text in self.content.cells if has_failed else ():
            if kind != "code" and (names := as_code(text)[1] - set(self.assignment.points)):
                self.doubts.append(f"a {kind} cell sets {min(names)} and was not run, which may have cost points")

    def _foreign(self) -> str:
        """Say why this is not a notebook of this assignment, if it is not."""
        assignment, sheets = self.assignment, {answer.sheet for answer in self.answers}
        if assignment.is_sealed and sheets and assignment.seal not in sheets:
            if sheets != {None}:
                return "it is the notebook of another assignment, or of another folder"
            if not any("SealedSheet" in source for source in self.content.code):
                return "it is not the notebook that was released"
        if not assignment.is_sealed and (others := sheets - {assignment.sheet, None, MIXED}):
            return f"it is the sheet {str(others.pop())[:40]!r}, not {assignment.sheet!r}"
        has_answers = any(answer.defined for answer in self.answers) or self.run.stopped or self.own_text
        return "" if has_answers and self.outcomes else "it holds none of this assignment's answers"

    def _doubts_about_numbers(self) -> list[str]:
        doubts, name = [], self.assignment.name
        if self.answers and all(answer.sheet is None for answer in self.answers):
            doubts.append("its first cells failed or are missing, so no numbers were drawn")
        if len({answer.student for answer in self.answers}) > 1:
            doubts.append("the id changes within the notebook")
        other = {plain_id(answer.assignment) for answer in self.answers} - {plain_id(name)}
        if other and not self.assignment.is_sealed:
            doubts.append(f"ASSIGNMENT is {other.pop()[:40]!r}, not {name!r}")
        if self.gain_on_classic >= 1:
            doubts.append("the answers fit the classic numbers better than the student's own: was the id typed last?")
        return doubts
