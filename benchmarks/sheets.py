"""How long a student waits for a sheet to open, and for a by-hand answer to be checked.

uv run python -m benchmarks.sheets
"""

import subprocess
import sys
from functools import partial
from typing import Any

from benchmarks.timing import HEADER, compare, row, seconds
from prlib.practice import Sheet
from prlib.practice.bank import sheet_names
from prlib.practice.numeric import Table

OPEN = "import numpy; from prlib.practice import Sheet; [question.prompt for question in Sheet({!r}, 'ada')]"


def in_new_python(code: str) -> None:
    subprocess.run([sys.executable, "-c", code], check=True)


def off(answer: Any) -> Any:
    """A wrong answer that matches nothing, so that the check must try all that it knows."""
    return {key: off(part) for key, part in answer.items()} if isinstance(answer, dict) else round(1.07 * answer, 2)


def main() -> None:
    print(HEADER)
    start_numpy = partial(in_new_python, "import numpy")
    for name in sheet_names():
        compare(f"open `{name}`", partial(in_new_python, OPEN.format(name)), start_numpy, repeats=11)

    times = []
    for name in sheet_names():
        for student in map(str, range(10)):
            for solved in Sheet(name, student):
                if isinstance(solved.declaration, Table):
                    fresh = Sheet(name, student)[solved.id]
                    times.append(seconds(partial(fresh.check, off(solved.right_answer()))))
    times.sort()
    peer = min(seconds(start_numpy) for _ in range(5))
    row("first check of a wrong answer, median", times[len(times) // 2], peer)
    row(f"first check of a wrong answer, slowest of {len(times)}", times[-1], peer)


if __name__ == "__main__":
    main()
