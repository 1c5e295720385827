"""One run of the runner, watched from outside and ended at the first limit that it breaks."""

import json
import os
import select
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import psutil

from prteach.homework import sandbox
from prteach.homework.limits import Limits

_START_SECONDS = 60
_POLL_SECONDS = 0.2


@dataclass
class Attempt:
    """Each finished step's report. If the run was cut short, `failure` says why, and `step` where."""

    reports: dict[int, dict[str, Any]] = field(default_factory=dict)
    step: int | None = None
    failure: str | None = None


def attempt(steps: list[tuple[int, str]], limits: Limits, sandboxed: bool, deadline: float) -> Attempt:
    """Run numbered pieces of code in a new kernel. No process of theirs outlives the call."""
    # The kernel's own limit on processes counts threads too, and outside a sandbox all of the user's.
    job = {"steps": steps, "memory": int(limits.memory_mb * 1e6), "threads": sandboxed and 16 * int(limits.processes)}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        command = [*sandbox.bubblewrap(limits), *sandbox.RUNNER] if sandboxed else sandbox.RUNNER
        env = sandbox.environment("/tmp", "/run/prlib") if sandboxed else sandbox.environment(scratch, scratch)
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        result, family = Attempt(), set[psutil.Process]()
        with psutil.Popen(command, env=env, cwd=scratch, bufsize=0, **pipes) as process:
            try:
                with suppress(BrokenPipeError), open(process.stdin.fileno(), "wb", closefd=False) as stdin:
                    stdin.write(json.dumps(job).encode() + b"\n")
                result.failure = _watch(process, family, result, limits, deadline)
            finally:
                for member in [process, *family, *_children(process)]:
                    with suppress(psutil.Error):
                        member.kill()
        return result


def _watch(process: Any, family: set[psutil.Process], result: Attempt, limits: Limits, deadline: float) -> str | None:
    pending, received = bytearray(), 0
    step_deadline, next_look = time.monotonic() + _START_SECONDS, 0.0
    while True:
        if select.select([process.stdout], [], [], _POLL_SECONDS)[0]:
            if not (chunk := os.read(process.stdout.fileno(), 1 << 16)):
                return "ended the kernel"
            if (received := received + len(chunk)) > limits.output_mb * 1e6:
                return f"gave more than {limits.output_mb:g} MB of answers"
            *lines, pending = (pending + chunk).split(b"\n")
            for line in lines:
                match _parsed(line):
                    case {"started": int(step)}:
                        result.step, step_deadline = step, time.monotonic() + limits.cell_seconds
                    case {"error": "MemoryError"}:  # what it hoarded would starve the cells after it
                        return f"needed more than {limits.memory_mb:g} MB of memory"
                    case {"step": int(step)} as report:
                        result.reports[step] = report
                    case {"finished": True}:
                        return None
        now = time.monotonic()
        if now > deadline:
            return f"was running when the {limits.total_seconds:g} s for the whole notebook ran out"
        if now > step_deadline:
            return f"ran for more than {limits.cell_seconds:g} s"
        if now > next_look:
            next_look = now + _POLL_SECONDS
            family.update(children := _children(process))
            if len(children) > limits.processes + 2:  # bubblewrap's and the runner's are not the student's
                return f"started more than {limits.processes:g} processes"
            if sum(map(_resident, children)) > limits.memory_mb * 1e6:
                return f"needed more than {limits.memory_mb:g} MB of memory"


def _parsed(line: bytearray) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _children(process: psutil.Process) -> list[psutil.Process]:
    try:
        return list(process.children(recursive=True))
    except psutil.Error:
        return []


def _resident(process: psutil.Process) -> int:
    try:
        return int(process.memory_info().rss)
    except psutil.Error:
        return 0
