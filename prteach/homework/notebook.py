"""The notebook that students get, and the same notebook with the course's solutions filled in."""

import re

import nbformat
from nbformat import NotebookNode, v4

from prlib.course import ROOT
from prteach.homework.assignment import Assignment
from prteach.homework.content import Content, read_content

TRIAL_ID = "trial@example.edu"

_INSTRUCTIONS = """# Homework

1. In the next cell, type your login or e-mail address, as your course has it, into `STUDENT`. Leave the rest as it is.
2. Choose *Run > Run All Cells*. The questions appear, with numbers of your own.
3. For each question, replace `...` with your answer, then run that cell and the check below it. Keep the answers' \
names. You may add cells, and `sheet["the_question"].hint()` gives hints.
4. At the end, choose *Kernel > Restart Kernel and Run All Cells*, read the summary, save, and hand in this file.

Your notebook is graded by running it from the top, with no network and none of your other files. On Binder, \
download it before every break."""


def _solution(assignment: Assignment) -> tuple[str, dict[str, str]]:
    """The worked sheet's first code cell, and its answer to each question."""
    (path,) = ROOT.glob(f"exercises/solutions/[0-9][0-9]_{assignment.sheet}.ipynb")
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    ids = re.findall(r'sheet\["(\w+)"\]\.show\(\)', "\n".join(cell.source for cell in cells))
    answers = [cell.source for cell in cells if "answer" in cell.metadata.get("tags", [])]
    return cells[0].source, dict(zip(ids, answers, strict=True))


def homework_notebook(assignment: Assignment, student: str = "", solved: bool = False) -> NotebookNode:
    """It has no outputs, so that nobody starts on numbers that are not theirs."""
    first, answers = _solution(assignment)
    points = "".join(f'    "{id}": {points:g},\n' for id, points in assignment.points.items())
    start = (
        f"{first.partition('STUDENT =')[0]}STUDENT = {_literal(student)}\nASSIGNMENT = {_literal(assignment.name)}\n"
        f'POINTS = {{\n{points}}}\nsheet = Sheet("{assignment.sheet}", student=STUDENT, assignment=ASSIGNMENT, '
        "homework=POINTS)"
    )
    cells = [v4.new_markdown_cell(_INSTRUCTIONS), v4.new_code_cell(start)]
    for number, question in enumerate(assignment.questions, 1):
        answer = answers[question.id] if solved else question.declaration.template()
        sources = [f'sheet["{question.id}"].show()', answer, f'sheet["{question.id}"].check({question.id})']
        cells += [v4.new_markdown_cell(f"## {number}. {question.title}"), *map(v4.new_code_cell, sources)]
    cells += [v4.new_markdown_cell("## Ready to hand in?"), v4.new_code_cell("sheet.summary()")]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    return v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})


def trial(assignment: Assignment, solved: bool) -> Content:
    """A made-up student's notebook, who answered everything rightly or nothing at all."""
    return read_content(nbformat.writes(homework_notebook(assignment, TRIAL_ID, solved)).encode(), assignment)


def _literal(text: str) -> str:
    return '"' + text.encode("unicode_escape").decode().replace('"', '\\"') + '"'
