"""The notebook that students get, and the same notebook with the course's solutions filled in."""

import nbformat
from nbformat import NotebookNode, v4

from prlib.practice import Sheet
from prteach.homework.assignment import Assignment
from prteach.homework.content import Content, read_content
from prteach.sheets import first_cell, question_cells

TRIAL_ID = "trial@example.edu"

_INSTRUCTIONS = """# Homework

1. In the next cell, type your login or e-mail address, as your course has it, into `STUDENT`. Leave the rest as it is.
2. Choose *Run > Run All Cells*. The questions appear, with numbers of your own.
3. For each question, replace `...` with your answer, then run that cell and the check below it. Keep the answers' \
names. You may add cells, and `sheet["the_question"].hint()` gives hints.
4. At the end, choose *Kernel > Restart Kernel and Run All Cells*, read the summary, save, and hand in this file.

Your notebook is graded by running it from the top, with no network and none of your other files. On Binder, \
download it before every break."""


def homework_notebook(assignment: Assignment, student: str = "", solved: bool = False) -> NotebookNode:
    """It has no outputs, so that nobody starts on numbers that are not theirs."""
    start = first_cell(assignment.sheet, student, assignment.name, assignment.points)
    cells = [v4.new_markdown_cell(_INSTRUCTIONS), v4.new_code_cell(start)]
    for number, question in enumerate(Sheet(assignment.sheet, student, assignment.name, assignment.points), 1):
        cells += question_cells(
            number, question, question.variant.answer_cell() if solved else question.variant.template()
        )
    cells += [v4.new_markdown_cell("## Ready to hand in?"), v4.new_code_cell("sheet.summary()")]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def trial(assignment: Assignment, solved: bool) -> Content:
    """A made-up student's notebook, who answered everything rightly or nothing at all."""
    return read_content(nbformat.writes(homework_notebook(assignment, TRIAL_ID, solved)).encode(), assignment)
