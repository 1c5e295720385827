"""Growing and scoring 100 trees of 256 rows, against scikit-learn's `IsolationForest`."""

import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn import ensemble

from benchmarks.timing import HEADER, compare, seconds
from prlib import datasets
from prlib.outliers import IsolationForest


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that one call holds at a time, its result included."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    X = np.random.default_rng(0).normal(size=(10**6, 10))
    ours, peer = IsolationForest(random_state=0), ensemble.IsolationForest(max_samples=256, random_state=0)
    print(HEADER)
    tables = {"Wisconsin, full of ties": datasets.wisconsin()[0], "1,000 rows": X[:1000], "100,000 rows": X[:100_000]}
    for name, table in tables.items():
        compare(f"Fit, {name}", partial(ours.fit, table), partial(peer.fit, table))
    compare("Fit and predict, 1,000 rows", partial(ours.fit_predict, X[:1000]), partial(peer.fit_predict, X[:1000]))
    ours.fit(X[:100_000]), peer.fit(X[:100_000])
    for n, repeats in [(1000, 31), (100_000, 5)]:
        compare(f"Score {n:,} rows", partial(ours.score_samples, X[:n]), partial(peer.score_samples, X[:n]), repeats)

    print("\n| Rows scored | Our time a row | Our peak memory | Peer's peak memory |\n|--:|--:|--:|--:|")
    for n in (10**4, 10**5, 10**6):
        mine, theirs = (partial(forest.score_samples, X[:n]) for forest in (ours, peer))
        memory = " | ".join(f"{peak_megabytes(work):.1f} MB" for work in (mine, theirs))
        print(f"| {n:,} | {seconds(mine) / n * 1e6:.1f} µs | {memory} |", flush=True)


if __name__ == "__main__":
    main()
