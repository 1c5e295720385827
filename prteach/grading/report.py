"""The class report: what went wrong, for the next lecture. It counts the students who have a score in `grades.csv`."""

from collections import Counter
from dataclasses import dataclass

from prteach.chapters import OWN_JUPYTER
from prteach.grading.feedback import reading
from prteach.grading.standings import Standing
from prteach.homework.assignment import Assignment
from prteach.markup import page, with_code

_COMMONEST, _FOR_EACH = 5, 3


@dataclass(frozen=True)
class CommonMistake:
    """`sentence` and `reading` are Markdown."""

    count: int
    question: str
    sentence: str
    reading: str


@dataclass(frozen=True)
class QuestionSummary:
    """`counts` are of the students who earned all, some or none of its points, or gave no answer."""

    title: str
    worth: float
    counts: Counter[str]
    mean: float | None
    mistakes: list[CommonMistake]


def report(assignment: Assignment, class_: list[Standing]) -> bytes:
    """The page. It names nobody."""
    graded = [standing for standing in class_ if standing.status == "graded"]
    questions = [_summary(assignment, id, position, graded) for position, id in enumerate(assignment.points, 1)]
    mistakes = sorted((mistake for q in questions for mistake in q.mistakes), key=lambda mistake: -mistake.count)
    totals = [standing.total for standing in graded if standing.total is not None]
    return page(
        "report.html",
        assignment=assignment,
        graded=len(graded),
        others=Counter(standing.status for standing in class_ if standing.status != "graded"),
        unmarked=sum(not standing.is_final for standing in graded),
        mean=sum(totals) / len(totals) if totals else None,
        questions=questions,
        mistakes=mistakes[:_COMMONEST],
    )


def _summary(assignment: Assignment, id: str, position: int, graded: list[Standing]) -> QuestionSummary:
    question, worth = assignment.questions[id], assignment.points[id]
    title, sentences = f"{position}. {question.title}", {m.name: m.sentence for m in question.known_mistakes}
    marked, counts, named = [], Counter[str](), Counter[str]()
    for standing in graded:
        outcome = standing.record.result.outcomes.get(id)
        named.update(name for name in (outcome.mistakes if outcome else ()) if name in sentences)
        if (points := standing.points[id]) is not None:
            marked.append(points)
            without = "unanswered" if outcome and outcome.status == "unanswered" else "wrong"
            counts["correct" if points >= worth - 1e-9 else "partial" if points else without] += 1
    mistakes = [
        CommonMistake(count, title, with_code(sentences[name]), reading(assignment, id, [name], OWN_JUPYTER))
        for name, count in named.most_common(_FOR_EACH)
    ]
    return QuestionSummary(title, worth, counts, sum(marked) / len(marked) if marked else None, mistakes)
