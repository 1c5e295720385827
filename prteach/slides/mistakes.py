"""The class report's commonest mistakes, as slides. Nothing that a student wrote or was given is on them."""

from collections import Counter

from markupsafe import Markup, escape

from prlib.practice import Choice
from prlib.practice.declaration import render
from prlib.practice.wording import counted
from prteach.grading.feedback import reading
from prteach.grading.gradebook import Gradebook
from prteach.homework.assignment import Assignment
from prteach.markup import with_code
from prteach.slides.deck import Slide
from prteach.slides.prose import without_html

_COMMONEST, _FOR_EACH = 5, 3  # as in the class report
_MOST_WORDS = 250  # a longer question goes into the speaker's notes


def mistake_slide(assignment: Assignment, id: str, name: str, count: int, graded: int) -> Slide:
    """The question is shown with its classic numbers."""
    question, position = assignment.questions[id], list(assignment.points).index(id) + 1
    numbers, mistake = question.numbers(None), next(one for one in question.known_mistakes if one.name == name)
    slide = Slide(escape(f"Question {position}: {question.title}"), escape(f"Mistakes in {assignment.name}"), "mistake")
    prompt = question.variant(numbers, None).text()
    (slide.steps if len(prompt.split()) <= _MOST_WORDS else slide.notes).append(without_html(prompt))

    what = f"chose: {render(mistake.wrong, numbers)}" if isinstance(question, Choice) else "made this mistake:"
    said = without_html(f"**{count} of {counted(graded, 'student')}** {what}")
    revisit = without_html(f"Revisit {reading(assignment, id, [name], '')}.")
    slide.steps.append(
        Markup("{}<blockquote>{}</blockquote>{}").format(said, without_html(with_code(mistake.sentence)), revisit)
    )
    return slide


def mistake_slides(book: Gradebook) -> list[Slide]:
    """A slide for each mistake, the commonest first."""
    graded = [standing.record.result.outcomes for standing in book.class_ if standing.status == "graded"]
    counts = Counter[tuple[str, str]]()
    for id, question in book.assignment.questions.items():
        known = {mistake.name for mistake in question.known_mistakes}
        made = [name for outcomes in graded if id in outcomes for name in outcomes[id].mistakes if name in known]
        counts.update({(id, name): count for name, count in Counter(made).most_common(_FOR_EACH)})
    return [mistake_slide(book.assignment, *key, count, len(graded)) for key, count in counts.most_common(_COMMONEST)]
