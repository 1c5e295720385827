"""A task: the validation curve of a decision tree."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import flipped
from prlib.practice.lab_shared.curves import curve_mistakes, judge_curves
from prlib.practice.lab_shared.folds import with_two_exceptions
from sklearn.model_selection import validation_curve
from sklearn.tree import DecisionTreeClassifier

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_numbers, as_parts, fault

ROWS, SMALL_SETS, FEW = 1000, 12, 40


def depth_curve(X: np.ndarray, y: np.ndarray, depths: list[int]) -> tuple[np.ndarray, np.ndarray]:
    tree = DecisionTreeClassifier(random_state=0)
    training, validation = validation_curve(tree, X, y, param_name="max_depth", param_range=depths, cv=5)
    return 1 - training.mean(axis=1), 1 - validation.mean(axis=1)


def trials(rng: np.random.Generator) -> list[Trial]:
    """Two splits describe the classes exactly. Deeper ones can only learn the wrong labels."""
    made = []
    for wrong_labels, depths in [(0.2, [1, 2, 40]), (0.03, [1, 3])]:
        X = np.round(rng.random((4 * ROWS, 2)), 4)
        y = flipped(rng, (X > 0.3).all(axis=1).astype(int), wrong_labels)
        trees = [DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X[:ROWS], y[:ROWS]) for depth in depths]
        errors = [[1 - tree.score(X[rows], y[rows]) for tree in trees] for rows in (slice(ROWS), slice(ROWS, None))]
        made.append(Trial({"X": X[:ROWS], "y": y[:ROWS], "depths": depths}, truth=np.array(errors)))
    small = (with_two_exceptions(rng, FEW, features=2) for _ in range(SMALL_SETS))
    return made + [Trial({"X": X, "y": y, "depths": [1]}) for X, y in small]


def run(function: Callable[..., Any], case: Case) -> list[np.ndarray]:
    count = len(case["arguments"]["depths"])
    curves = as_parts(function(*case["arguments"].values()), "training_errors", "validation_errors")
    return [as_numbers(curve, count, f"one error for each of the {count} depths") for curve in curves]


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    if all(abs(validation) < 1e-9 for _, (validation,) in results[2:]) and max(results[0][1]) > 0:
        return fault(f"Where the tree is wrong about 2 of {FEW} rows, your validation error is always 0.", "best_fold")
    return judge_curves(tried[:2], results[:2], tolerance=0.1)


def best_folds(X: np.ndarray, y: np.ndarray, depths: list[int]) -> tuple[np.ndarray, np.ndarray]:
    training, validation = validation_curve(
        DecisionTreeClassifier(), X, y, param_name="max_depth", param_range=depths, cv=3
    )
    return 1 - training.max(axis=1), 1 - validation.max(axis=1)


QUESTION = Task(
    title="The error against the depth",
    section="Reading curves",
    text="""
        Write `depth_curve(X, y, depths)`. For each value in the list `depths`, it measures two errors of a
        `DecisionTreeClassifier` with that `max_depth`:

        - the training error, on the rows that the tree was fitted to;
        - the validation error, by cross-validation. Five folds are enough.

        End it with `return training_errors, validation_errors`. Each is a list or an array, with one number for each
        depth. Together they are called a **validation curve**.
        """,
    solve=depth_curve,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        *curve_mistakes(depth_curve),
        Mistake(
            "best_fold",
            "That is the error of the best fold, so it is optimistically biased. Take the mean of all the folds.",
            wrong=best_folds,
        ),
    ],
    hints=[
        """Loop over the depths. `cross_validate(tree, X, y, return_train_score=True)` gives both accuracies for each
        fold.""",
        "Or let `validation_curve` do the loop. Either way, take the mean over the folds, and subtract it from 1.",
    ],
    explanation="""
        Where both errors are high, the tree underfits. Where the training error is far below the validation error, it
        overfits.
        """,
)
