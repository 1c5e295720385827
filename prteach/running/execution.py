"""Running a whole submission. A cell that breaks a limit is left out, and the rest is run again without it."""

from dataclasses import dataclass, field
from threading import Event
from typing import Any

from prteach.running.attempt import DIED, Attempt, attempt
from prteach.running.sandbox import Sandbox

FORMAT = 2  # of what a run reports. Stored runs of another are made again.


@dataclass(frozen=True)
class Step:
    """`name` is for people. `work` is what the runner does: run a `source`, or take a `variable` as an answer."""

    name: str
    work: dict[str, str]


@dataclass
class Run:
    """What came out of the sandbox, none of it trusted yet.

    `answers` has a JSON text for each question and moment. `stopped` says why a question's function gave no answer.
    `needs` lists the steps that asked for what a sandbox lacks, as [step, "input" or "module" or "file"].
    `broken` is set if the run as a whole failed, and `is_lasting` unless another try might go better.
    """

    answers: dict[str, dict[str, str]] = field(default_factory=dict)
    stopped: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    needs: list[tuple[int, str]] = field(default_factory=list)
    broken: str | None = None
    is_lasting: bool = True


def execute(plan: list[Step], homework: dict[str, Any], sandbox: Sandbox, stop: Event) -> Run:
    """Run the steps, and collect the answers."""
    steps, run, deaths = dict(enumerate(plan)), Run(), set[int | None]()
    seconds_left = sandbox.limits.total_seconds
    while True:
        questions = {id: kind for id, kind in homework["questions"].items() if id not in run.stopped}
        job = {"homework": homework | {"questions": questions}, "steps": [(k, step.work) for k, step in steps.items()]}
        result = attempt(job, sandbox, seconds_left, stop)
        seconds_left -= result.seconds
        if result.failure is None or stop.is_set():
            break
        if result.failure == DIED and result.step not in deaths:  # a machine that is short of memory kills at random
            deaths.add(result.step)
            continue
        if result.step not in steps or result.stalled:
            run.broken = f"it {result.failure}" if result.stalled else f"the kernel did not start: it {result.failure}"
            run.is_lasting = False
            break
        run.is_lasting &= not result.was_waiting
        if result.question and result.question in questions:
            run.stopped[result.question] = result.failure
            run.notes.append(f"{result.question} {result.failure}")
        else:
            run.notes.append(f"{steps.pop(result.step).name} {result.failure}")
        if result.out_of_time or seconds_left <= 0:
            run.broken = "it did not run to its end in time"
            break
    _collect(result, steps, run)
    return run


def _collect(result: Attempt, steps: dict[int, Step], run: Run) -> None:
    for k, step in steps.items():
        report = result.reports.get(k, {})
        for answer in report["answers"] if isinstance(report.get("answers"), list) else ():
            match answer:
                case [str(id), "checked" | "end" as moment, str(text)]:
                    run.answers.setdefault(id, {})[moment] = text
        if report.get("error"):
            run.notes.append(f"{step.name} raised {str(report['error'])[:40]}")
        if report.get("needs") in ("input", "module", "file"):
            run.needs.append((k, report["needs"]))
            run.is_lasting &= report["needs"] != "module"  # the lecturer may install it
