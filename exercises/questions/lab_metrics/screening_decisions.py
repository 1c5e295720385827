"""The open task: decisions with a low cost, when the positive class is rare."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import two_gaussians
from prlib.practice.lab_shared.screening import mean_cost
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_labels, fault

TARGET, ROWS, NEW_ROWS = 0.58, 3000, 5000


def screening_decisions(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y == "malignant")
    probability = model.predict_proba(X_new)[:, 1]
    return np.where(probability >= 1 / (1 + 10), "malignant", "benign")


def trials(rng: np.random.Generator) -> list[Trial]:
    is_malignant = np.concatenate([rng.permutation(np.arange(size) < size / 10) for size in (ROWS, NEW_ROWS)])
    X = two_gaussians(rng, is_malignant, features=4, distance=1.6).round(2)
    y = np.where(is_malignant[:ROWS], "malignant", "benign")
    return [Trial({"X": X[:ROWS], "y": y, "X_new": X[ROWS:]}, truth=is_malignant[ROWS:])]


def run(function: Callable[..., Any], case: Case) -> np.ndarray:
    count = len(case["arguments"]["X_new"])
    return as_labels(function(*case["arguments"].values()), count, ["benign", "malignant"])


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    is_malignant, flagged = tried[0].truth, np.array(results[0]) == "malignant"
    cost = mean_cost(is_malignant, flagged, miss_cost=10)
    recall, specificity = flagged[is_malignant].mean(), 1 - flagged[~is_malignant].mean()
    seen = f"""Your decisions cost {cost:.3f} per tumour, and the target is {TARGET}. The recall is {recall:.2f}, and
        the specificity is {specificity:.2f}."""
    if cost <= TARGET:
        return seen
    if recall + specificity < 0.98:
        return fault(seen, "wrong_positive_class")
    if recall < 0.6 and specificity > 0.85:
        return fault(seen, "too_many_missed")
    if specificity < 0.6:
        return fault(seen, "too_many_examined")
    return fault(f"{seen} Try a smoother model, or choose the threshold on more held-out rows.")


def at_one_half(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    return LogisticRegression().fit(X, y).predict(X_new)


def from_the_other_column(X: np.ndarray, y: np.ndarray, X_new: np.ndarray) -> np.ndarray:
    return np.where(LogisticRegression().fit(X, y).predict_proba(X_new)[:, 0] > 0.5, "malignant", "benign")


QUESTION = Task(
    title="Open task: screen at a low cost",
    section="Costs",
    points=3,
    text=f"""
        Now put it all together, with any model that you like. Write `screening_decisions(X, y, X_new)`. It learns from
        `X` and `y`, and returns `"malignant"` or `"benign"` for each row of `X_new`.

        The check has {ROWS:,} simulated tumours with four features, and one in ten is malignant. A false negative costs
        10, and a false positive costs 1. So examining every tumour costs 0.9 per tumour, and examining none costs 1.

        **The target is a cost of at most {TARGET} per tumour**, on the new rows.
        """,
    solve=screening_decisions,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "too_many_missed",
            """Too many malignant tumours are missed. The threshold is too high for these costs. That happens with the
            default of 0.5, and with a threshold that was chosen on the model's own training rows.""",
            wrong=at_one_half,
        ),
        Mistake(
            "wrong_positive_class",
            "That is worse than guessing. Did you take the scores of the benign class?",
            wrong=from_the_other_column,
            section="Four outcomes",
        ),
        Mistake(
            "too_many_examined",
            """Too many benign tumours are examined. Try a higher threshold. If you chose it on held-out rows, more such
            rows or a smoother model will make that choice less noisy.""",
            wrong=lambda X, y, X_new: np.full(len(X_new), "malignant"),
        ),
    ],
    hints=[
        "`predict` uses the threshold 0.5, which suits equal costs. Take the scores, and apply your own threshold.",
        "Logistic regression with your `held_out_threshold` is enough. So is the chapter's formula for the threshold.",
    ],
    explanation="""
        On these data logistic regression gives good probabilities, so the formula for the threshold applies. With a
        model whose scores are not probabilities, choose the threshold on held-out rows.
        """,
)
