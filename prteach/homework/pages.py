"""The HTML pages: each student's feedback, and the class report."""

import base64
import re
from collections import Counter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from prlib.practice import Question
from prlib.practice.wording import as_html
from prteach.homework.assignment import Assignment, digest, write
from prteach.homework.chart import success_rates
from prteach.homework.gradebook import Standing
from prteach.homework.records import Record
from prteach.homework.spreadsheet import number

_TEMPLATES = Environment(loader=PackageLoader("prteach.homework"), autoescape=True, undefined=StrictUndefined)
_TEMPLATES.filters["points"] = number
_TEMPLATES.filters["with_code"] = lambda text: Markup(as_html(text))


def page_name(record: Record) -> str:
    """A file name that is safe on any system, and differs between any two students."""
    safe = re.sub(r"[^\w@.-]", "_", record.student)[:50].lstrip(".-")
    return f"{safe}-{digest(record.student, length=6)}.html"


def feedback_page(assignment: Assignment, standing: Standing) -> bytes:
    """What the student is told. The reasons for a review, which may name a classmate, are not on it."""
    return _TEMPLATES.get_template("feedback.html").render(assignment=assignment, standing=standing).encode()


def write_pages(assignment: Assignment, class_: list[Standing]) -> None:
    """Write `feedback/` and `report.html`."""
    folder = assignment.folder / "feedback"
    pages = {page_name(s.record): s for s in class_ if s.record.file or s.is_final}
    for name, standing in pages.items():
        write(folder / name, feedback_page(assignment, standing))
    for path in folder.glob("*.html"):
        if path.name not in pages and re.search(r"-[0-9a-f]{6}\.html$", path.name):
            path.unlink()  # ours, from a run with other students

    ran = [standing for standing in class_ if standing.record.result.outcomes]
    questions = [_statistics(position, question, ran) for position, question in enumerate(assignment.questions, 1)]
    mistakes = sorted((mistake for q in questions for mistake in q["mistakes"]), key=lambda mistake: -mistake["count"])
    shares = {q["title"]: q["counts"] for q in questions if q["automatic"]}
    picture = success_rates(shares) if ran and shares else None
    page = _TEMPLATES.get_template("report.html").render(
        assignment=assignment,
        students=len(class_),
        ran=len(ran),
        questions=questions,
        mistakes=mistakes[:5],
        picture=picture and {"png": base64.b64encode(picture.png()).decode(), "alt": picture.description},
    )
    write(assignment.folder / "report.html", page.encode())


def _statistics(position: int, question: Question, ran: list[Standing]) -> dict[str, Any]:
    outcomes = [s.record.result.outcomes[question.id] for s in ran if question.id in s.record.result.outcomes]
    marked = [points for s in ran if (points := s.points[question.id]) is not None]
    named = Counter(name for outcome in outcomes for name in outcome.mistakes if name in question.mistakes)
    title = f"{position}. {question.title}"
    counts = Counter(outcome.status for outcome in outcomes)
    return {
        "title": title,
        "automatic": question.kind != "text",
        "counts": counts,
        "success": counts["correct"] / len(outcomes) if outcomes else None,
        "mean": sum(marked) / len(marked) if 0 < len(marked) >= len(outcomes) else None,
        "points": question.points,
        "mistakes": [
            {
                "count": count,
                "question": title,
                "sentence": question.declaration.mistake(name).sentence,
                "reading": question.reading((name,)),
            }
            for name, count in named.most_common(3)
        ],
    }
