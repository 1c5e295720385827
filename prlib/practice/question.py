"""A question as one student meets it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

from prlib.practice import cells, page
from prlib.practice.declaration import Declaration, Variant
from prlib.practice.draws import Draws
from prlib.practice.encoding import encode
from prlib.practice.feedback import Feedback
from prlib.practice.fields import with_typed
from prlib.practice.wording import counted, listed, paragraphs

_NO_SOLUTIONS = "Homework shows no solutions. Try `.hint()`."


class Question:
    """A declared question with one student's numbers. Get one from a `Sheet`. In homework, it is given its `points`.

    `chapter` is 0 if none of the course's teaches it.
    """

    def __init__(
        self, declaration: Declaration, chapter: int, student: str, assignment: str, points: float | None = None
    ) -> None:
        self.declaration, self.chapter = declaration, chapter
        self.student, self.assignment = student, assignment
        self.id, self.kind, self.title = declaration.id, declaration.kind, declaration.title
        self.homework = points is not None
        self.points = declaration.points if points is None else points
        self.mistakes = tuple(mistake.name for mistake in declaration.known_mistakes)
        self.last_feedback: Feedback | None = None
        self._seed = (student, assignment, declaration.id, declaration.draw_version) if student else None
        self._hints_shown = 0
        self._typed = False

    @cached_property
    def variant(self) -> Variant:
        """The question on this student's numbers, with its key."""
        draws = Draws(*self._seed) if self._seed else None
        return self.declaration.variant(self.declaration.numbers(draws), draws)

    @property
    def given(self) -> Mapping[str, Any]:
        """This student's numbers. They cannot be changed."""
        return _read_only(self.variant.given())

    @property
    def prompt(self) -> str:
        """The Markdown that `show` renders."""
        return paragraphs(self.variant.text(), f"{self.variant.form()} *{counted(self.points, 'point')}*")

    @property
    def steps(self) -> tuple[str, ...]:
        """The names of the steps of the working, in order."""
        return self.variant.steps

    def using(self, **numbers: Any) -> "Question":
        """The same question on numbers of your own, named as in `given`. Those that you leave out stay as they are."""
        if self.homework:
            raise ValueError("Homework keeps its numbers. Take this question from a sheet for practice.")
        named = listed([f"`{name}`" for name in numbers] or ["numbers"])
        if self.variant.numbers is None:
            raise ValueError(f"{self.id} has no numbers to replace, so it cannot use {named}.")
        own = with_typed(self.variant.numbers, numbers)
        if self.declaration.validate:
            self.declaration.validate(own)
        question = copy(self)
        question.variant = self.declaration.variant(own, None)
        question.last_feedback, question._hints_shown, question._typed = None, 0, True
        try:
            defined = question.variant.is_defined() and question.prompt
        except (ArithmeticError, LookupError, TypeError, ValueError):
            defined = False
        if not defined:
            raise ValueError(f"With your {named}, {self.id} has no single right answer.")
        return question

    def reading(self, mistakes: tuple[str, ...] = ()) -> str:
        """Where the course cures these mistakes, or else teaches this question."""
        own = self.declaration.section
        sections = dict.fromkeys(self.declaration.mistake(name).section or own for name in mistakes) or [own]
        return listed(f'"{section}"' for section in sections) + f" in chapter {self.chapter}" * bool(self.chapter)

    def show(self) -> None:
        """Show the question, with this student's numbers."""
        warning = "**These are not your numbers yet.** Type your id into `STUDENT` at the top, and run all cells."
        page.show(paragraphs(warning if self.homework and not self._seed else "", self.prompt))

    def hint(self) -> None:
        """Show one more hint than last time. Each gives more away than the one before."""
        self._hints_shown += 1
        page.show_hints(self.declaration.hints, self._hints_shown)

    def solution(self) -> None:
        """Show the steps and the answer for this student's numbers."""
        page.show(_NO_SOLUTIONS if self.homework else self.variant.solution())

    def right_answer(self) -> Any:
        """The answer for this student's numbers, with all its digits."""
        if self.homework:
            raise ValueError(_NO_SOLUTIONS)
        return self.variant.right_answer()

    def capture(self, answer: Any) -> Any:
        """The first half of `check`: turn the answer into JSON, running it if it is code."""
        return self.variant.capture(answer)

    def assess(self, captured: Any) -> Feedback:
        """The second half of `check`: judge the JSON. No code of the student's runs here."""
        return self._with_reading(self.variant.assess(captured))

    def _with_reading(self, feedback: Feedback) -> Feedback:
        if feedback.reread:
            return replace(feedback, detail=f"{feedback.detail} See {self.reading(feedback.mistakes)}.")
        return feedback

    def check(self, answer: Any = ...) -> Feedback:
        """Judge an answer. Whatever it is, the result is feedback and never an exception."""
        self.last_feedback = self._check(answer)
        return self.last_feedback

    def _check(self, answer: Any) -> Feedback:
        if failure := cells.failed_cell(self.id, answer):
            return failure
        captured = self.capture(answer)
        feedback = self.assess(captured)
        if self.homework and self.kind == "choice" and (feedback.status == "correct" or feedback.mistake):
            feedback = Feedback("manual", 0.0, "Noted.", "That is an option. A choice is marked after you hand in.")

        by_hand, watcher = self.kind in ("number", "table"), cells.watcher()
        if watcher and not self._typed and (by_hand or self.kind == "choice"):
            stale = watcher.was_for_other_numbers(self.id, self.given, captured, remember=by_hand)
            if stale and feedback.status not in ("correct", "unanswered"):
                return _for_other_numbers(feedback, by_hand)
        if feedback.step and not self.homework:
            how = f'To find the step that is off, start with `.check_step("{feedback.step}", your_value)`.'
            return replace(feedback, detail=f"{feedback.detail} {how}")
        return feedback

    def check_step(self, name: str | int, value: Any = ...) -> Feedback:
        """Judge your value for one of the `steps`, given by its name or its number. It changes no score."""
        return self._check_steps({"dict": [[encode(name), encode(value)]]})

    def check_steps(self, values: Mapping[str, Any] | None = None) -> Feedback:
        """Find the first step that is off, from a dict of your values for any of the `steps`. It changes no score."""
        return self._check_steps(encode({} if values is None else values))

    def _check_steps(self, captured: Any) -> Feedback:
        if self.homework:
            return Feedback("manual", 0.0, "Homework checks no single steps.", "Try that on the practice sheet.")
        return self._with_reading(self.variant.assess_steps(captured))

    @property
    def marked_later(self) -> bool:
        """Whether a check keeps the score back. In homework, trying each option in turn would find the right one."""
        return self.kind == "text" or self.homework and self.kind == "choice"

    def __repr__(self) -> str:
        return f"<Question {self.id}: use .show(), .check(answer), .hint() or .solution()>"


def _for_other_numbers(feedback: Feedback, by_hand: bool) -> Feedback:
    """An answer to other numbers shows no misconception."""
    again = "Read the question, and work it again." if by_hand else "Read the options again, and check once more."
    detail = f"You gave this answer for another `STUDENT` or `ASSIGNMENT`. {again}"
    return replace(feedback, headline="The numbers have changed.", detail=detail, mistakes=(), reread=False)


def _read_only(value: Any) -> Any:
    if isinstance(value, Mapping):
        return MappingProxyType({key: _read_only(item) for key, item in value.items()})
    return tuple(map(_read_only, value)) if isinstance(value, list | tuple) else value
