"""From labels to a full report, against scikit-learn's `classification_report`."""

from functools import partial

import numpy as np
from sklearn.metrics import classification_report

from benchmarks.timing import HEADER, compare
from prlib.metrics import ConfusionMatrix


def full_report(y_true: np.ndarray, y_pred: np.ndarray) -> object:
    """All that the peer computes: each class's scores, the accuracy, and the macro and weighted averages."""
    matrix = ConfusionMatrix.from_labels(y_true, y_pred)
    means = [matrix.average(name, how) for name in ("precision", "recall", "f1") for how in ("macro", "weighted")]
    return matrix.report(), matrix.accuracy, means


def main() -> None:
    rng = np.random.default_rng(0)
    integers, strings = np.arange(10), np.array([f"class {k}" for k in range(10)])
    print(HEADER)
    for n, kind, classes in [
        (1_000, "integers", integers),
        (10**6, "integers", integers),
        (10**6, "strings", strings),
        (10**6, "short strings in five classes", np.array(["ant", "bee", "cat", "dog", "eel"])),
    ]:
        y_true = rng.choice(classes, n)
        y = y_true, np.where(rng.random(n) < 0.8, y_true, rng.choice(classes, n))
        peer = partial(classification_report, *y, output_dict=True)
        compare(f"{n:,} {kind}", partial(full_report, *y), peer, repeats=101 if n < 10**6 else 5)


if __name__ == "__main__":
    main()
