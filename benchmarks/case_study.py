"""The case study's time and peak memory on files at its limits, beside the vehicles. One core, Linux only.

uv run python -m benchmarks.case_study
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
import pandas as pd

from benchmarks.notebooks import measure
from prlib.course import ROOT

# Rows, columns of numbers, columns of yes or no, and classes
SHAPES = [(30_000, 50, 0, 2), (30_000, 50, 0, 30), (7_500, 200, 0, 30), (20_000, 0, 100, 2), (500_000, 3, 0, 2)]


def tables() -> Iterator[tuple[str, pd.DataFrame]]:
    """Pure noise with gaps, which is the slowest for an SVM: nearly every case is a support vector."""
    rng = np.random.default_rng(0)
    for rows, numbers, texts, classes in SHAPES:
        values = np.where(rng.random((rows, numbers)) < 0.02, np.nan, rng.normal(size=(rows, numbers)).round(3))
        parts = [
            pd.DataFrame(values).add_prefix("x"),
            pd.DataFrame(rng.choice(["yes", "no"], (rows, texts))).add_prefix("q"),
        ]
        table = pd.concat(parts, axis=1).assign(**{"class": rng.integers(classes, size=rows)})
        yield f"{rows:,} × {numbers + texts} {'numbers' if numbers else 'words'}, {classes} classes", table
    who = np.repeat(range(3_000), 10)
    scans = pd.DataFrame(rng.normal(size=(len(who), 40)).round(3)).add_prefix("x")
    yield "30,000 × 40 numbers, 2 classes, 3,000 groups", scans.assign(**{"patient": who, "class": who % 2})


def study(path: Path | None, group: str | None = None) -> tuple[float, float]:
    """Seconds and peak MB for the whole notebook."""
    cells = nbformat.read(ROOT / "notebooks/07_case_study.ipynb", as_version=4).cells
    for cell in cells:
        cell.source = cell.source.replace("CSV_FILE = None", f"CSV_FILE = {path and str(path)!r}")
        cell.source = cell.source.replace("GROUP = None", f"GROUP = {group!r}")
    return measure(cells)


def main() -> None:
    if sys.platform != "linux":
        sys.exit("Pinning a core and reading peak memory need Linux.")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    floor, memory = study(None)
    print("| File | Size | Time | Against the vehicles | Peak memory |\n|:--|--:|--:|--:|--:|")
    print(f"| the vehicles | | {floor:.1f} s | | {memory:.0f} MB |")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "noise.csv"
        for name, table in tables():
            table.to_csv(path, index=False)
            time, memory = study(path, "patient" if "patient" in table else None)
            figures = f"{path.stat().st_size / 1e6:.0f} MB | {time:.1f} s | {time / floor:.1f}x | {memory:.0f} MB"
            print(f"| {name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
