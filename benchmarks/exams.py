"""`prlib exam` and `prlib quiz`, each at its usual size and at ten times that.

uv run --extra teach python -m benchmarks.exams
"""

import tempfile
from pathlib import Path

from benchmarks.grading import run
from prlib.practice.bank import contents, sheet_names

SHEETS = [name for name in sheet_names() if not contents(name).exam]
CASES = {
    "Versions of the mock exam, with keys": (30, ["exam", "mock_exam", "--out", "exam", "--versions"]),
    "Variants of every question, for Moodle": (50, ["quiz", *SHEETS, "--to", "moodle", "--out", "q.xml", "--variants"]),
    "Variants of every question, for Canvas": (50, ["quiz", *SHEETS, "--to", "canvas", "--out", "q.zip", "--variants"]),
}


def main() -> None:
    print("| Case | How many | Time | Ten times as many | Peak memory then |\n|:--|--:|--:|--:|--:|")
    for case, (count, words) in CASES.items():
        figures = []
        for size in (count, 10 * count):
            with tempfile.TemporaryDirectory() as scratch:
                figures.append(run(Path(scratch), "prlib", *words, str(size)))
        (seconds, _), (longer, memory) = figures
        print(
            f"| {case} | {count} | {seconds:.0f} s | {longer:.0f} s ({longer / seconds:.1f}x) | {memory:.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    main()
