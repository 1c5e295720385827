"""`prlib solve`: one student's homework, with its answers and worked steps."""

import json
from pathlib import Path

from prlib.practice.draws import plain_id
from prlib.practice.wording import printable
from prteach import cells
from prteach.cells import Cell
from prteach.files import digest, read_json, write
from prteach.homework.assignment import Assignment
from prteach.homework.notebook import HomeworkNotebook

WORKED = "worked"  # the tag of a cell that is ours, and no student's answer


def solve(folder: Path, student: str, out: Path) -> None:
    """Write the notebook. It can be read as it is, and earns every automatic point when it is graded."""
    assignment = Assignment.load(folder)
    assignment.require_released_numbers()
    if not plain_id(student):
        raise ValueError("--student needs a login, as the student types it into STUDENT.")
    if out.suffix != ".ipynb":
        raise ValueError(f"--out names a notebook, such as {out.with_name(f'{out.stem}.ipynb')}.")
    if out.resolve().parent == folder.resolve():
        raise ValueError(
            f"The only notebook at the top of {folder} is the one to post, so that nobody posts a key by accident. "
            f"Write this one elsewhere, such as {folder / 'solved' / out.name}."
        )
    if out.exists() and not _is_untouched(out):
        raise ValueError(f"{out} exists, and is not a notebook as this command wrote it. Name another file.")
    if (typed := _typed_id(assignment, student)) != plain_id(student):
        print(printable(f"In the notebook of {student}, STUDENT is {typed!r}, so these are the numbers of that id."))

    book = cells.notebook(_worked_cells(assignment, typed))
    book["metadata"]["prlib"] = {"solved": digest(book["cells"])}
    write(out, json.dumps(book, indent=1).encode() + b"\n")
    print(f"Wrote {out}. It holds the key for these numbers, so do not post it.")


def _is_untouched(path: Path) -> bool:
    try:
        book = json.loads(path.read_bytes())
        return bool(book["metadata"]["prlib"]["solved"] == digest(book["cells"]))
    except (ValueError, LookupError, TypeError):
        return False


def _typed_id(assignment: Assignment, student: str) -> str:
    """A student who has handed in may have typed another of their ids than the roster's first."""
    path = assignment.folder / "results.json"
    records = read_json(path) if path.exists() else []
    typed = {plain_id(record["student"]): record["result"]["typed_id"] for record in records}
    return str(typed.get(plain_id(student)) or plain_id(student))


def _worked_cells(assignment: Assignment, student: str) -> list[Cell]:
    questions = [assignment.question(id, student) for id in assignment.points]
    shown = {f'sheet["{question.id}"].show()': question for question in questions}
    checked = {f'sheet["{question.id}"].check({question.id})': question for question in questions}
    worked = []
    for cell in HomeworkNotebook(assignment).cells(student, solved=True):
        if question := shown.get(cell["source"]):
            data = {"text/markdown": question.prompt, "text/plain": question.prompt}
            cell = cell | {"outputs": [{"output_type": "display_data", "data": data, "metadata": {}}]}
        worked.append(cell)
        if question := checked.get(cell["source"]):
            worked.append(cells.markdown(f"**Worked solution.**\n\n{question.variant.explained()}", tags=[WORKED]))
    return worked
