"""Faults within a cross-validation that move its result too little to show on ordinary data."""

from typing import Any

import numpy as np

from prlib.practice.labs import Verdict, fault

TEST_ROWS_RESCALED = """So the scaler was fitted again, to the test rows. They must be standardised with the means and
    the standard deviations of the training rows: use `transform` for them, and not `fit_transform`."""


def with_two_exceptions(rng: np.random.Generator, rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """`X` and `y`, on which a good model is wrong about exactly two rows, whatever the folds.

    The classes are two tight clouds. Each exception lies beyond the other class's cloud, so it is nobody's neighbour.
    Of three folds or more, one holds no exception, and so the best fold has the accuracy 1.
    """
    y = np.arange(rows) % 2
    place = np.where(y, 1.0, -1.0)
    place[:2] *= -1.8
    X = np.outer(place, rng.choice([-1, 1], features)) + 0.1 * rng.normal(size=(rows, features))
    order = rng.permutation(rows)
    return X[order].round(3), y[order]


def is_of_one_fold(result: dict[str, Any], rows: int) -> bool:
    """Whether the watched model was tested only once, or the `estimate` could be the accuracy of its last test alone.

    The mean of several tests can be such a fraction by chance, so this proves a fault only if it holds many times.
    """
    sizes = result["test_sizes"]
    if len(sizes) == 1:
        return bool(sizes[0] <= rows / 2)
    if not sizes or sizes[-1] > rows / 3 + 1:  # with two folds, two errors in all rows look like one in a half
        return False
    right = result["estimate"] * sizes[-1]
    return bool(abs(right - round(right)) < 1e-4)


def fault_in_scaling(result: dict[str, Any], model: str) -> Verdict | None:
    """What the rows that reached the watched `model` show about the scaler before it."""
    if result["scaled_together"]:
        seen = f"The features that reach {model} have the mean 0 over the training rows and the test rows together."
        return fault(seen, "standardised_before_split")
    if result["scaled_apart"]:
        return fault(f"The test rows that reach {model} have the mean 0 by themselves.", "test_rows_rescaled")
    return None
