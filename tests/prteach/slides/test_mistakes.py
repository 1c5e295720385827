"""Any question of the bank can open a lecture, so the slide of each must be legible."""

from types import SimpleNamespace

import pytest
from markupsafe import Markup

from prlib.practice.bank import all_names, contents, find
from prteach.slides.deck import Deck
from prteach.slides.mistakes import mistake_slide
from prteach.slides.pages import for_screen
from tests.prteach.slides.support import SCREENS, opened, screens


def slides_of_the_longest_mistakes():
    for id in sorted({id for name in all_names() for id in contents(name).questions}):
        question, chapter = find(id)
        entries = {id: SimpleNamespace(chapter=chapter)}
        homework = SimpleNamespace(name=id, site="", questions={id: question}, points={id: 1}, entry=entries.get)
        if question.known_mistakes:
            longest = max(question.known_mistakes, key=lambda mistake: len(mistake.sentence))
            yield mistake_slide(homework, id, longest.name, count=12, graded=30)


@pytest.mark.slow
def test_the_slide_of_every_question_fits_every_screen(browser, tmp_path):
    slides = list(slides_of_the_longest_mistakes())
    in_notes = [slide.section.split()[-1] for slide in slides if slide.notes]
    assert len(slides) > 100 and in_notes == ["forest_path_lengths", "forest_score_by_hand"]
    (deck := tmp_path / "mistakes.html").write_bytes(for_screen(Deck("mistakes", Markup("Mistakes"), slides)))
    with opened(browser, deck) as page:
        for size in SCREENS:
            found = screens(page, size)
            assert [screen for screen in found if screen["faults"]] == []
        assert [screen for screen in found if screen["smallest"] < 23.99] == []
