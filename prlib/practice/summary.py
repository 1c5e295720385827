"""The last cell of a sheet: whose numbers, the points, the mistakes made, and whether it is ready to hand in."""

from collections.abc import Sequence

from prlib.practice.question import Question
from prlib.practice.wording import listed, paragraphs, quoted, table

LAST_STEP = "As a last step, choose *Kernel > Restart Kernel and Run All Cells*, read this again, and save."
_STATUS = {"partial": "partly right", "wrong": "not right yet", "manual": "answered; marked later"}


def summary(questions: Sequence[Question], student: str, assignment: str) -> str:
    """Markdown on what each question's last check said."""
    rows = [[f"{number}. {q.title}", _status(q), _points([q])] for number, q in enumerate(questions, 1)]
    return paragraphs(
        _whose_numbers(student, assignment),
        table(["Question", "Last check", "Points"], rows),
        _by_chapter(questions),
        f"So far: **{_points(questions)}** of the points that the checks can give.",
        _to_reread(questions),
        _readiness(questions, student),
    )


def _status(question: Question) -> str:
    last = question.last_feedback
    return _STATUS.get(last.status, last.status) if last else "not checked"


def _points(questions: Sequence[Question]) -> str:
    scored = [question for question in questions if not question.marked_later]
    if not scored:
        return f"- / {sum(question.points for question in questions):g}"
    earned = sum(question.last_feedback.score * question.points for question in scored if question.last_feedback)
    return f"{round(earned, 2):g} / {sum(question.points for question in scored):g}"


def _whose_numbers(student: str, assignment: str) -> str:
    if not student:
        return "These are the **classic numbers**. For homework, first type your id into `STUDENT` at the top."
    which = f" for the assignment {quoted(assignment)}" if assignment else ""
    return f"These are the numbers of {quoted(student)}{which}. Make sure that this is you."


def _by_chapter(questions: Sequence[Question]) -> str:
    chapters = sorted({question.chapter for question in questions})
    points = [_points([question for question in questions if question.chapter == chapter]) for chapter in chapters]
    return table(["Chapter", *chapters], [["Points", *points]]) if len(chapters) > 1 else ""


def _to_reread(questions: Sequence[Question]) -> str:
    lines = []
    for number, question in enumerate(questions, 1):
        if (last := question.last_feedback) and last.reread:
            slips = "".join(f"{question.declaration.mistake(name).sentence} " for name in last.mistakes)
            lines.append(f"- **Question {number}.** {slips}Reread {question.reading(last.mistakes)}.")
    return paragraphs("**Your mistakes, and what to reread**", "\n".join(lines)) if lines else ""


def _is_answered(question: Question) -> bool:
    status = question.last_feedback.status if question.last_feedback else "unanswered"
    return status == "manual" if question.marked_later else status != "unanswered"


def _readiness(questions: Sequence[Question], student: str) -> str:
    if left := [number for number, question in enumerate(questions, 1) if not _is_answered(question)]:
        which = "every question" if len(left) == len(questions) else f"question{'s' * (len(left) > 1)} {listed(left)}"
        state = f"**Not ready to hand in.** Still unanswered or unchecked: {which}."
    elif not student:
        state = "**Every question is answered**, but homework needs your own numbers."
    else:
        state = "**Ready to hand in:** every question is answered."
    return f"{state} {LAST_STEP}"
