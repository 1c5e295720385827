"""Runs inside the sandbox: takes steps as JSON, runs them with nbclient, and reports on each in a line of JSON.

It sets no time limits and trusts nothing to them. The process outside watches the lines, and ends this one.
"""

import asyncio
import json
import os
import resource
import sys
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict

RUNTIME = Path(os.environ.get("XDG_RUNTIME_DIR", ""))


class _ThisPython(KernelSpecManager):
    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        return KernelSpec(argv=[sys.executable, "-m", "ipykernel", "-f", "{connection_file}"], language="python")


class _Client(NotebookClient):
    def output(self, *_: Any, **__: Any) -> None:
        """Drop all output: answers are found by name."""

    def handle_comm_msg(self, *_: Any, **__: Any) -> None:
        """Drop the state of widgets too."""


def _say(**event: Any) -> None:
    print(json.dumps(event), flush=True)


async def _run(steps: list[tuple[int, str]]) -> None:
    manager = AsyncKernelManager(
        kernel_spec_manager=_ThisPython(),
        transport="ipc",
        ip=str(RUNTIME / "kernel"),
        connection_file=str(RUNTIME / "kernel.json"),
    )
    client = _Client(from_dict({"cells": [None], "metadata": {}}), manager, allow_errors=True, record_timing=False)
    await client.async_start_new_kernel(stdout=DEVNULL, stderr=DEVNULL)
    await client.async_start_new_kernel_client()
    replies = []
    client.on_cell_executed = lambda execute_reply, **_: replies.append(execute_reply["content"])
    answer = RUNTIME / "answer.json"
    for step, source in steps:
        _say(started=step)
        answer.unlink(missing_ok=True)
        cell = NotebookNode(cell_type="code", source=source, metadata=NotebookNode(), outputs=[])
        await client.async_execute_cell(cell, 0, store_history=False)
        _say(step=step, error=replies.pop().get("ename"), answer=answer.read_text() if answer.exists() else None)
    _say(finished=True)


def main() -> None:
    job = json.loads(sys.stdin.readline())
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (job["memory"], job["memory"]))
    if job["threads"]:
        resource.setrlimit(resource.RLIMIT_NPROC, (job["threads"], job["threads"]))
    asyncio.run(_run(job["steps"]))
