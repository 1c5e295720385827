"""Running a whole submission. A cell that breaks a limit is left out, and the rest is run again without it."""

import re
import time
from dataclasses import dataclass, field

from prteach.homework.assignment import Assignment
from prteach.homework.attempt import attempt
from prteach.homework.content import Content, is_ours
from prteach.homework.limits import Limits

_CAPTURE = "__import__('prteach.homework.capture').homework.capture"


@dataclass(frozen=True)
class Step:
    """A cell of the student's, or the capture of one question's answer."""

    source: str
    name: str
    question: str | None = None


@dataclass
class Run:
    """What came out of the sandbox, none of it trusted yet.

    `answers` has one or two JSON texts for a question: at its last check, and at the end if it may have changed.
    `stopped` says why a question's function gave no answer. `broken` is set if the run as a whole failed.
    """

    answers: dict[str, list[str]] = field(default_factory=dict)
    stopped: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    broken: str | None = None
    strays: dict[str, str] = field(default_factory=dict)


def plan(cells: list[str], assignment: Assignment) -> list[Step]:
    """Capture each answer where it is last checked, because a later cell may use its name for something else."""
    after: dict[int, list[Step]] = {}
    for id in assignment.points:
        checks = [
            k for k, cell in enumerate(cells) if re.search(rf"^[^#\n]{{0,200}}\.check\({id}\)", cell, re.MULTILINE)
        ]
        places = checks[-1:]
        if not checks or any(re.search(rf"\b{id}\b", cell) for cell in cells[checks[-1] + 1 :]):
            places.append(len(cells))
        for place in places:
            after.setdefault(place, []).append(Step(f"{_CAPTURE}.report({assignment.sheet!r}, {id!r})", id, id))
    steps = [Step(f"{_CAPTURE}.prepare({assignment.sheet!r})", "the start")]
    for k, cell in enumerate([*cells, ""]):
        if not is_ours(cell):  # showing and checking change nothing
            steps.append(Step(cell, f"code cell {k + 1}"))
        steps += after.get(k, [])
    return steps


def execute(content: Content, assignment: Assignment, limits: Limits, sandboxed: bool) -> Run:
    """Run the cells, and collect the answers."""
    steps, run = dict(enumerate(plan(content.cells, assignment))), Run(strays=content.strays)
    deadline = time.monotonic() + limits.total_seconds
    while True:
        result = attempt([(k, step.source) for k, step in steps.items()], limits, sandboxed, deadline)
        if result.failure is None:
            break
        if not result.step or result.step not in steps:
            run.broken = f"the kernel did not start: it {result.failure}"
            break
        culprit = steps.pop(result.step)
        run.notes.append(f"{culprit.name} {result.failure}")
        if culprit.question:
            run.stopped[culprit.question] = result.failure
        if time.monotonic() > deadline:
            run.broken = "it did not run to its end in time"
            break
    for k, step in steps.items():
        report = result.reports.get(k, {})
        if step.question and isinstance(report.get("answer"), str):
            run.answers.setdefault(step.question, []).append(report["answer"])
        elif report.get("error"):
            run.notes.append(f"{step.name} raised {str(report['error'])[:40]}")
    return run
