"""`prlib release`: from a sheet to a notebook to post, and a manifest."""

from pathlib import Path

import nbformat

from prlib.practice import Sheet
from prlib.practice.wording import counted, listed
from prteach.homework.assignment import Assignment, write_keeping_old
from prteach.homework.execution import execute
from prteach.homework.limits import Limits
from prteach.homework.notebook import homework_notebook, trial
from prteach.homework.scoring import Result, score


def release(sheet: str, folder: Path, name: str | None, questions: list[str], points: list[str]) -> None:
    """Write the assignment, once the solution has earned every automatic point and the blank notebook none.

    `questions` are ids, and none means all. Each of `points` reads "id=number".
    """
    before = Assignment.load(folder) if (folder / "manifest.json").exists() else None
    name = (name or (before.name if before else folder.resolve().name)).strip()
    source = Sheet(sheet)
    # Homework that is under way keeps a question that has since been replaced.
    kept = {new: old for old, new in source.contents.retired.items() if before and old in before.points}
    worth = _worth(source, questions or [kept.get(id, id) for id in source.contents.questions], points)
    assignment = Assignment(folder, name, sheet, worth, {id: source[id].declaration.draw_version for id in worth})
    graded = (folder / "marking.csv").exists()
    if before and graded and ((before.sheet, before.name) != (sheet, name) or worth.keys() - before.points.keys()):
        raise ValueError(
            f"{folder} has been graded, so questions can be dropped or given other points, but the sheet and the name "
            "must stay, and no question can be added. For another assignment, use another folder."
        )

    # These two notebooks are the course's own, and need no sandbox.
    solved, blank = (execute(trial(assignment, solved), assignment, Limits(), False) for solved in (True, False))
    require_full_marks(score(solved, assignment), assignment)
    empty = score(blank, assignment)
    if empty.doubts or {outcome.status for outcome in empty.outcomes.values()} != {"unanswered"}:
        raise ValueError("The blank notebook does not read as unanswered, so nothing was released.")

    notebook = folder / f"{sheet}.ipynb"
    write_keeping_old(notebook, nbformat.writes(homework_notebook(assignment)).encode() + b"\n")
    assignment.save()
    written = sum(worth[id] for id in assignment.written)
    size = f"{counted(len(worth), 'question')}, {counted(assignment.max_score, 'point')}"
    print(f"Released {name}: {size}, {written:g} of them marked by you.")
    print(f"The solution earns all {assignment.max_score - written:g} automatic points, and the blank notebook none.")
    if before and graded and before.points != worth:
        print("The points have changed. Your marks and overrides are kept as typed: check them, and grade again.")
    print(f"Post {notebook}. Then: prlib grade {folder} SUBMISSIONS --roster ROSTER.csv")


def require_full_marks(result: Result, assignment: Assignment) -> None:
    """Raise an error unless this result of the solution is flawless."""
    passed = [id for id, outcome in result.outcomes.items() if outcome.status in ("correct", "manual")]
    if failed := [id for id in assignment.points if id not in passed] or result.doubts:
        why = "; ".join([*result.doubts, *result.notes]) or f"it fails {listed(failed)}"
        raise ValueError(f"The course's own solution does not earn every point here ({why}), so nothing was written.")


def _worth(sheet: Sheet, questions: list[str], points: list[str]) -> dict[str, float]:
    if unknown := [id for id in questions if id not in sheet.contents.known]:
        raise ValueError(sheet.contents.why_missing(unknown[0]))
    worth = {id: sheet[id].points for id in questions}
    for setting in points:
        id, _, number = setting.partition("=")
        if id not in worth:
            raise ValueError(f"--points {setting}: {id!r} is not among the released questions, {listed(worth)}.")
        try:
            worth[id] = round(float(number.replace(",", ".")), 2)
        except ValueError:
            raise ValueError(f"--points {setting}: give a number, as in {id}=2.5.") from None
        if not 0 < worth[id] <= 1000:
            raise ValueError(f"--points {setting}: a question is worth more than 0 and at most 1000 points.")
    return worth
