"""Timing two things fairly, and printing the result as a Markdown table."""

import os
import time
from collections.abc import Callable
from statistics import median

HEADER = "| Case | Ours | Peer | Speed-up |\n|:--|--:|--:|--:|"
# On a busy machine, CPU time is steadier. It suits work that stays in this process and on one thread.
CLOCK = time.process_time if os.environ.get("BENCHMARK_CPU_TIME") else time.perf_counter


def seconds(work: Callable[[], object], clock: Callable[[], float] = CLOCK) -> float:
    """The time of one call."""
    start = clock()
    work()
    return clock() - start


def take_turns(ours: Callable[[], object], peer: Callable[[], object], repeats: int) -> tuple[float, float]:
    """Both median times. The two take turns, so that a busy machine slows both."""
    ours(), peer()
    turns = [(seconds(ours), seconds(peer)) for _ in range(repeats)]
    return median(mine for mine, _ in turns), median(theirs for _, theirs in turns)


def compare(case: str, ours: Callable[[], object], peer: Callable[[], object], repeats: int = 7) -> None:
    """Print both median times and their ratio."""
    row(case, *take_turns(ours, peer, repeats))


def row(case: str, ours: float, peer: float) -> None:
    """Print one row of the table, from times in seconds."""
    print(f"| {case} | {_duration(ours)} | {_duration(peer)} | {peer / ours:,.1f}x |", flush=True)


def _duration(time: float) -> str:
    return f"{time:,.1f} s" if time >= 1 else f"{time * 1000:.3g} ms"
