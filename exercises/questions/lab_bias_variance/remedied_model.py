"""The open task: one method with little bias and little variance."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import accuracy, balanced_labels, two_gaussians
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, fault, predictions

TARGET, ROWS = 0.15, 400


def remedied_model(X: np.ndarray, y: np.ndarray) -> RandomForestClassifier:
    return RandomForestClassifier(n_estimators=60, random_state=0).fit(X, y)


def trials(rng: np.random.Generator) -> list[Trial]:
    points = np.round(rng.uniform(-1, 1, (ROWS + 2000, 2)), 3)
    inside = (np.hypot(*(points - rng.uniform(-0.1, 0.1, 2)).T) < 0.8).astype(int) ^ rng.integers(2)
    labels = balanced_labels(rng, ROWS + 2000)
    wide = two_gaussians(rng, labels, features=40, distance=5.5).round(2)
    data = [(points, inside), (wide, labels)]
    return [Trial({"X": X[:ROWS], "y": y[:ROWS]}, truth=y[ROWS:], unseen=X[ROWS:]) for X, y in data]


def run(function: Callable[..., Any], case: Case) -> list[np.ndarray]:
    X, y = case["arguments"].values()
    model = function(X.copy(), y.copy())
    return [predictions(model, X, y), predictions(model, case["unseen"], y)]


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    errors = []
    for trial, (on_training, on_new), name in zip(tried, results, ("first", "second"), strict=True):
        training, new = 1 - accuracy(on_training, trial.arguments["y"]), 1 - accuracy(on_new, trial.truth)
        if new > TARGET:
            seen = f"""On the {name} data set, your model has the error {training:.3f} on its training rows and
                {new:.3f} on new rows. The target is {TARGET}."""
            return fault(seen, "high_bias" if training > TARGET else "high_variance")
        errors.append(new)
    return f"On new rows your errors are {errors[0]:.2f} and {errors[1]:.2f}, and the target is {TARGET}."


QUESTION = Task(
    title="Open task: cure both problems",
    section="Remedies",
    points=3,
    text=f"""
        Write `remedied_model(X, y)`, which returns a fitted model of your choice. The check calls it on two data sets,
        each with {ROWS} rows and two classes. The features of a data set all have the same scale.

        - The first has 2 features and a curved decision boundary. A linear model fails on it.
        - The second has 40 features, and each says a little about the label. A single decision tree fails on it.

        **The target is an error of at most {TARGET} on new rows, on both.** If you miss it, the check tells you your
        training error and your error on new rows, so that you can choose the next remedy.
        """,
    solve=remedied_model,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "high_bias",
            "Even the training error misses the target, so the bias is high. The model must become more flexible.",
            wrong=lambda X, y: LogisticRegression().fit(X, y),
        ),
        Mistake(
            "high_variance",
            """The model fits its training rows but not new ones, so the variance is high. Try averaging many such
            models.""",
            wrong=lambda X, y: DecisionTreeClassifier(random_state=0).fit(X, y),
        ),
    ],
    hints=[
        "Start from a model with low bias, and then reduce its variance.",
        "Try `BaggingClassifier` with 50 deep trees, a random forest, or k-NN with a tuned number of neighbours.",
    ],
    explanation="""
        A random forest is bagging of deep trees, in which each split may use only a random few of the features. Deep
        trees have low bias, and their vote has much less variance than one tree.
        """,
)
