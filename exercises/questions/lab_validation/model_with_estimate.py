"""The open task: a better model for new people, with an estimate that holds."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import accuracy
from prlib.practice.lab_shared.people import measured_people
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_number, as_parts, fault, predictions

TARGET, PEOPLE, NEW_PEOPLE = 0.85, 240, 1000


def model_with_estimate(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> tuple[Pipeline, float]:
    model = make_pipeline(StandardScaler(), LogisticRegression(C=0.01))
    estimate = cross_val_score(model, X, y, groups=groups, cv=GroupKFold(5)).mean()
    return model.fit(X, y), estimate


def trials(rng: np.random.Generator) -> list[Trial]:
    made = []
    for distance in (4, 0):
        X, y, groups = measured_people(rng, PEOPLE + NEW_PEOPLE, repeats=3, features=120, distance=distance).values()
        known, first_rows = groups < PEOPLE, np.unique(groups, return_index=True)[1]
        new = first_rows[PEOPLE:]
        arguments = {"X": X[known].astype(np.float32), "y": y[known], "groups": groups[known]}
        made.append(Trial(arguments, truth=y[new], unseen=X[new].astype(np.float32)))
    return made


def run(function: Callable[..., Any], case: Case) -> dict[str, Any]:
    model, estimate = as_parts(function(*case["arguments"].values()), "model", "estimate")
    return {
        "predicted": predictions(model, case["unseen"], [0, 1]),
        "estimate": as_number(estimate, "an estimate from 0 to 1", between=(0, 1)),
    }


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    reached, promised = accuracy(results[0]["predicted"], tried[0].truth), results[0]["estimate"]
    if (on_noise := results[1]["estimate"]) > 0.68:
        return fault(f"On random labels the true accuracy is 0.5, but your estimate is {on_noise:.2f}.", "optimistic")
    seen = f"On new people your model has the accuracy {reached:.3f}, and the target is {TARGET}."
    if reached < TARGET:
        return fault(seen, "target_missed")
    if abs(promised - reached) > 0.15 or on_noise < 0.3:
        return fault(f"{seen} But your estimate of it is {promised:.2f}, and on random labels it is {on_noise:.2f}.")
    return f"{seen} Your estimate, {promised:.2f}, is honest."


def rows_for_people(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> tuple[Pipeline, float]:
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(1))
    return model.fit(X, y), cross_val_score(model, X, y, cv=3).mean()


def colleagues_model(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> tuple[Pipeline, float]:
    model = make_pipeline(SelectKBest(k=10), StandardScaler(), KNeighborsClassifier(1))
    return model.fit(X, y), cross_val_score(model, X, y, groups=groups, cv=GroupKFold(3)).mean()


QUESTION = Task(
    title="Open task: a better model, honestly reported",
    section="Tuning and nested cross-validation",
    points=3,
    text=f"""
        Now choose the model yourself. Write `model_with_estimate(X, y, groups)`, and end it with
        `return model, estimate`. The model is fitted. The estimate is its accuracy on new people, by cross-validation.

        The check has {PEOPLE} people, with 3 rows each and 120 features. Every feature carries a little information
        about the label. Your colleague's model reaches about 0.6 on new people.

        - **The target is an accuracy of {TARGET}** on new people.
        - Your estimate must be within 0.15 of the accuracy that your model really has.
        - On a second data set the labels are random. There your estimate must be near 0.5.
        """,
    solve=model_with_estimate,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "optimistic",
            """Your estimate is optimistically biased. Keep each person in one fold, fit every step inside the folds,
            and score only held-out rows.""",
            wrong=rows_for_people,
            section="Leakage",
        ),
        Mistake(
            "target_missed",
            """Many weak features add up to a strong signal. Keep them all, and use a model that averages the noise
            away.""",
            wrong=colleagues_model,
        ),
    ],
    hints=[
        "Keeping 10 of 120 equally useful features throws most of the information away, and one neighbour is noisy.",
        "Try logistic regression on all the features, or k-NN with many more neighbours.",
    ],
    explanation="""
        Logistic regression adds up the evidence of all the features. A small `C` keeps its weights small, which helps
        when there are many features and few people. If you tune `C`, the estimate needs nested cross-validation.
        """,
)
