from collections import Counter

from prlib.course import ROOT
from prlib.practice import Sheet
from tests.support import run


def test_it_weighs_the_six_chapters_alike_and_needs_no_computer():
    points = Counter()
    for question in Sheet("mock_exam"):
        assert question.kind in ("number", "table", "choice")
        points[question.chapter] += question.points
    assert points == dict.fromkeys(range(1, 7), 5) and len(Sheet("mock_exam")) == 18


def test_a_new_id_gives_new_numbers_for_the_same_questions():
    first, second = Sheet("mock_exam", "monday"), Sheet("mock_exam", "tuesday")
    assert [question.id for question in first] == [question.id for question in second]
    assert all(question.given != second[question.id].given for question in first if question.kind != "choice")


def test_the_summary_gives_points_by_chapter_and_what_to_reread(capsys):
    exam = Sheet("mock_exam")
    exam["binary_metrics"].check([0.833, 0.909, 0.909, 0.871])
    exam["auc_by_hand"].check(0.825)
    exam["rbf_from_width"].check(123)
    exam.summary()
    shown = capsys.readouterr().out
    assert "| Points | 3.5 / 5 | 0 / 5 | 0 / 5 | 0 / 5 | 0 / 5 | 0 / 5 |" in shown and "**3.5 / 30**" in shown
    first, second = [line for line in shown.splitlines() if line.startswith("- **Question")]
    assert "(arithmetic) mean" in first and first.endswith('Reread "One number" in chapter 1.')
    assert second.endswith("in chapter 5.")


def test_the_exams_notebook_has_other_numbers_than_the_sheets_for_one_id():
    exam = run(ROOT / "exercises/08_mock_exam.ipynb", STUDENT="ada").sheet
    sheet = run(ROOT / "exercises/01_metrics.ipynb", STUDENT="ada").sheet
    assert all(exam[id].given != sheet[id].given for id in ("binary_metrics", "ppv_from_prevalence", "auc_by_hand"))
