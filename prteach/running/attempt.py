"""One run of the runner, watched from outside and ended at the first limit that it breaks."""

import json
import os
import select
import time
from contextlib import suppress
from dataclasses import dataclass, field
from subprocess import Popen
from threading import Event
from typing import Any

from prteach.running.sandbox import WRITABLE, Sandbox
from prteach.running.usage import POLL_SECONDS, Usage

DIED = "ended the kernel"
_START_SECONDS = 60
_OURS = 3  # the processes of bubblewrap and the runner


@dataclass
class Attempt:
    """Each finished step's report, and the `seconds` used. If the run was cut short, `failure` says why.

    `step` was running then, and within it the function that answers `question`, if any. `stalled` means that the
    machine gave it no time, and `was_waiting` that it spent its time asleep, perhaps for something that was slow.
    """

    reports: dict[int, dict[str, Any]] = field(default_factory=dict)
    seconds: float = 0
    failure: str | None = None
    step: int | None = None
    question: str | None = None
    stalled: bool = False
    out_of_time: bool = False
    was_waiting: bool = False


def attempt(job: dict[str, Any], sandbox: Sandbox, seconds_left: float, stop: Event) -> Attempt:
    """Run a job in a new sandbox. No process of its outlives the call."""
    limits = sandbox.limits
    # The kernel's own limit on processes counts threads too, and outside a sandbox all of the user's.
    job = job | {"memory": int(limits.memory_mb * 1e6), "threads": sandbox.on and 16 * int(limits.processes)}
    with sandbox.runner() as process:
        watch = _Watch(process, sandbox, job, seconds_left)
        try:
            while not (watch.is_finished or watch.result.failure):
                watch.result.failure = "was stopped" if stop.is_set() else watch.listen() or watch.broken_limit()
        finally:
            watch.usage.end()
    watch.result.seconds = watch.usage.seconds
    watch.result.was_waiting = watch.usage.seconds - watch.usage.computed > limits.cell_seconds / 2
    return watch.result


class _Watch:
    def __init__(self, process: Popen[bytes], sandbox: Sandbox, job: dict[str, Any], seconds_left: float) -> None:
        assert process.stdin and process.stdout
        self._to, self._from = process.stdin.fileno(), process.stdout.fileno()
        self._sandbox, self._limits, self._job, self._seconds_left = sandbox, sandbox.limits, job, seconds_left
        self._pending, self._received, self._next_look = bytearray(), 0, 0.0
        self._step_ends: float = _START_SECONDS
        self._is_started = self.is_finished = False
        self.usage, self.result = Usage(process.pid), Attempt()

    def listen(self) -> str | None:
        if not select.select([self._from], [], [], POLL_SECONDS)[0]:
            return None
        if not (chunk := os.read(self._from, 1 << 16)):
            return DIED
        self._received += len(chunk)
        if self._received > self._limits.output_mb * 1e6:
            return f"gave more than {self._limits.output_mb:g} MB of answers"
        *lines, self._pending = (self._pending + chunk).split(b"\n")
        for line in lines:
            match _parsed(line):
                case {"ready": True} if not self._is_started:
                    self._start()
                case {"started": int(step)}:
                    self.result.step, self.result.question = step, None
                    self._step_ends = self.usage.seconds + self._limits.cell_seconds
                case {"trying": str() | None as question}:
                    self.result.question = question
                case {"error": "MemoryError"}:  # what it hoarded would starve the cells after it
                    return f"needed more than {self._limits.memory_mb:g} MB of memory"
                case {"step": int(step)} as report:
                    self.result.reports[step] = report
                case {"finished": True}:
                    self.is_finished = True
        return None

    def _start(self) -> None:
        self._is_started = True
        if self._sandbox.on:
            self.usage.watch_folders(WRITABLE)
        with suppress(BrokenPipeError), open(self._to, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(self._job).encode() + b"\n")

    def broken_limit(self) -> str | None:
        if self.is_finished or time.monotonic() < self._next_look:
            return None
        self._next_look = time.monotonic() + POLL_SECONDS
        usage, limits = self.usage, self._limits
        usage.look()
        if usage.stalled > limits.total_seconds:
            self.result.stalled = True
            return f"got no time from this machine for {limits.total_seconds:g} s"
        if usage.seconds > self._seconds_left:
            self.result.out_of_time = True
            return f"was running when the {limits.total_seconds:g} s for the whole notebook ran out"
        if usage.seconds > self._step_ends:
            return f"ran for more than {limits.cell_seconds:g} s"
        if usage.processes > limits.processes + _OURS:
            return f"started more than {limits.processes:g} processes"
        if usage.resident + usage.files > limits.memory_mb * 1e6:
            return f"needed more than {limits.memory_mb:g} MB of memory"
        if usage.files > (limits.disk_mb + 2) * 1e6:  # where bubblewrap sets a size, writing fails before this
            return f"wrote more than {limits.disk_mb:g} MB"
        return None


def _parsed(line: bytearray) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
