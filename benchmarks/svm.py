"""`KernelSVM` against scikit-learn's `SVC`, each with its default tolerance: 1e-10 for ours, and 1e-3 for `SVC`."""

import io
import multiprocessing
import time
import tracemalloc
from functools import partial
from itertools import cycle
from statistics import median
from typing import Any

import numpy as np
from sklearn.datasets import make_classification, make_moons
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.svm import SVC

from benchmarks.timing import HEADER, compare, row, seconds, take_turns
from prlib import datasets
from prlib.plots import svm as plots
from prlib.plots.look import panels
from prlib.svm import MAX_ROWS, KernelSVM

TIME_LIMIT = 10  # seconds, for fits of SVC that may not end


def moons(n: int) -> tuple[np.ndarray, np.ndarray]:
    return make_moons(n, noise=0.3, random_state=0)


def compare_fit(case: str, X: np.ndarray, y: np.ndarray, repeats: int = 21, **settings: Any) -> None:
    compare(f"Fit, {case}", partial(KernelSVM(**settings).fit, X, y), partial(SVC(**settings).fit, X, y), repeats)


def compare_seeds(case: str, **settings: Any) -> None:
    """Ten sets of 200 half-moons, since the peer's time varies fivefold. Print the median set and the worst."""
    times = []
    for seed in range(10):
        X, y = make_moons(200, noise=0.3, random_state=seed)
        times.append(take_turns(partial(KernelSVM(**settings).fit, X, y), partial(SVC(**settings).fit, X, y), 5))
    times.sort(key=lambda pair: pair[1] / pair[0])
    row(f"Fit, {case}, median of ten seeds", *times[4])
    row(f"Fit, {case}, worst of ten seeds", *times[0])


def _fit_peer(started: Any, X: np.ndarray, y: np.ndarray, settings: dict[str, Any]) -> None:
    started.set()
    SVC(**settings).fit(X, y)


def compare_hard_fit(case: str, X: np.ndarray, y: np.ndarray, **settings: Any) -> None:
    """libsvm cannot be interrupted, so it runs in a process of its own, which is ended at the time limit."""
    ours = median(seconds(partial(KernelSVM(**settings).fit, X, y)) for _ in range(5))
    started = multiprocessing.Event()
    peer = multiprocessing.Process(target=_fit_peer, args=(started, X, y, settings), daemon=True)
    peer.start()
    started.wait(60)
    waited = seconds(partial(peer.join, TIME_LIMIT), time.perf_counter)
    over = "over " if peer.is_alive() else ""
    peer.kill()
    peer.join()
    print(f"| Fit, {case} | {ours * 1000:.3g} ms | {over}{waited:.1f} s | {over}{waited / ours:,.0f}x |", flush=True)


def compare_grid(n: int) -> None:
    X, y = moons(n)
    grid = np.stack(np.meshgrid(*np.linspace(X.min(axis=0), X.max(axis=0), 200).T), axis=-1).reshape(-1, 2)
    ours, peer = (partial(model.fit(X, y).predict, grid) for model in (KernelSVM(), SVC()))
    compare(f"Predict a 200 x 200 grid, RBF, n = {n:,}", ours, peer)


def compare_slider_step() -> None:
    """Against the usual recipe: fit `SVC`, and draw a new figure with scikit-learn's display at its default grid."""
    X, y = moons(200)
    slider = plots.kernel_explorer(X, y).controls["gamma"]
    ours, theirs = cycle([3, 1]), cycle([3, 1])

    def peer() -> None:
        model = SVC(C=10, gamma=next(theirs)).fit(X, y)
        figure, axes = panels("RBF", height=3.9)
        show = partial(DecisionBoundaryDisplay.from_estimator, model, X, ax=axes)
        show(response_method="predict", alpha=0.2)
        show(response_method="decision_function", plot_method="contour", levels=[-1, 0, 1])
        axes.scatter(*X.T, c=y)
        axes.scatter(*model.support_vectors_.T, s=150, facecolor="none", edgecolor="black")
        figure.savefig(io.BytesIO(), format="png")

    compare("Slider step: fit, grid and PNG, n = 200", lambda: setattr(slider, "value", next(ours)), peer, repeats=15)


def main() -> None:
    print(HEADER)
    for n in (200, 2_000, MAX_ROWS):
        compare_fit(f"RBF, C = 1, n = {n:,}", *moons(n), repeats=21 if n < MAX_ROWS else 3)
    compare_fit("RBF, C = 1, 20 features, n = 2,000", *make_classification(2_000, random_state=0))
    images, digit = datasets.digits()
    compare_fit("RBF, C = 1, odd against even digits, n = 1,797", images, digit % 2)
    X, y = moons(200)
    compare_fit("linear, C = 1, n = 200", X, y, kernel="linear")
    compare_seeds("linear, C = 1e4, n = 200", kernel="linear", C=1e4)
    compare_hard_fit("linear, C = 1e6, n = 200", X, y, kernel="linear", C=1e6)
    compare_hard_fit("linear, one feature x 1,000, n = 200", X * [1000, 1], y, kernel="linear")
    compare_grid(200)
    compare_grid(2_000)
    compare_slider_step()

    tracemalloc.start()
    KernelSVM().fit(*moons(MAX_ROWS))
    print(f"\nPeak memory of a fit at n = {MAX_ROWS:,}: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
