"""A task: choose the threshold on rows that the model was not fitted to."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import two_gaussians
from prlib.practice.lab_shared.screening import CLASS_NAMES, mean_cost
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_number, fault
from prlib.practice.labs.watching import Log, Watched, read_calls

ROWS = 2400


def held_out_threshold(model: Any, X: np.ndarray, y: np.ndarray, positive: str, miss_cost: float) -> float:
    X_fit, X_held, y_fit, y_held = train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)
    model.fit(X_fit, y_fit)
    scores = model.predict_proba(X_held)[:, list(model.classes_).index(positive)]

    def cost(threshold: float) -> float:
        missed = (y_held == positive) & (scores < threshold)
        return miss_cost * np.sum(missed) + np.sum((y_held != positive) & (scores >= threshold))

    return min(np.arange(101) / 100, key=cost)


def memorising_model() -> KNeighborsClassifier:
    """A training row is at distance 0 from itself, so its score is exactly 0 or 1."""
    return KNeighborsClassifier(40, weights="distance")


def trials(rng: np.random.Generator) -> list[Trial]:
    """With a low `miss_cost`, the other class's scores lead to a threshold near 1, which cannot be right by luck."""
    made = []
    for (positive, negative), miss_cost in [(CLASS_NAMES[0], 10), (CLASS_NAMES[0], 0.5), (CLASS_NAMES[1], 0.5)]:
        is_positive = rng.random(2 * ROWS) < 0.2
        X = two_gaussians(rng, is_positive, features=3, distance=2)
        y = np.where(is_positive, positive, negative)[:ROWS]
        new_scores = memorising_model().fit(X[:ROWS], is_positive[:ROWS]).predict_proba(X[ROWS:])[:, 1]
        arguments = {"X": X[:ROWS], "y": y, "positive": positive, "miss_cost": miss_cost}
        made.append(Trial(arguments, truth=(is_positive[ROWS:], new_scores)))
    return made


def run(function: Callable[..., Any], case: Case) -> dict[str, Any]:
    log = Log(case["arguments"]["X"])
    threshold = function(Watched(memorising_model(), log), *case["arguments"].values())
    return {"threshold": as_number(threshold, "the threshold, as one number"), "calls": log.calls}


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    for trial, result in zip(tried, results, strict=True):
        (is_positive, scores), miss_cost = trial.truth, trial.arguments["miss_cost"]
        calls, threshold = read_calls(result["calls"]), result["threshold"]
        if not calls:
            return fault("The check needs you to fit the given `model`, and to choose the threshold from its scores.")
        if not any(call.held_out for call in calls):
            return fault("The model only ever scored rows that it had been fitted to.", "chosen_on_training_rows")
        if any(call.held_out and call.has_training_rows for call in calls):
            return fault("The model scored its training rows together with the held-out rows.", "all_rows_scored")
        cost = mean_cost(is_positive, scores >= threshold, miss_cost)
        lowest = min(mean_cost(is_positive, scores >= other / 100, miss_cost) for other in range(100))
        if cost > 1.6 * lowest or threshold > 0.95:
            seen = f"""With `positive` = `"{trial.arguments["positive"]}"` and `miss_cost` = {miss_cost}, your threshold
                is {threshold:.2f}. On new rows it costs {cost:.2f} per row, and the best costs {lowest:.2f}."""
            slips = {
                "chosen_on_training_rows": any(call.has_training_rows for call in calls),
                "wrong_column": not 0.02 <= threshold <= 0.95,
                "miss_cost_fixed": miss_cost < 1 and threshold < 0.35,
            }
            return fault(seen, *[name for name, fits in slips.items() if fits][:1])
    return "You choose the threshold on held-out rows, and its cost on new rows is near the lowest."


def cheapest(is_positive: np.ndarray, scores: np.ndarray, miss_cost: float) -> float:
    return min(np.arange(101) / 100, key=lambda threshold: mean_cost(is_positive, scores >= threshold, miss_cost))


def on_training_rows(model: Any, X: np.ndarray, y: np.ndarray, positive: str, miss_cost: float) -> float:
    return cheapest(y == positive, model.fit(X, y == positive).predict_proba(X)[:, 1], miss_cost)


def on_all_rows(model: Any, X: np.ndarray, y: np.ndarray, positive: str, miss_cost: float) -> float:
    return cheapest(y == positive, model.fit(X[::2], y[::2] == positive).predict_proba(X)[:, 1], miss_cost)


def always_column_one(model: Any, X: np.ndarray, y: np.ndarray, positive: str, miss_cost: float) -> float:
    return cheapest(y[::2] == positive, model.fit(X[1::2], y[1::2]).predict_proba(X[::2])[:, 1], miss_cost)


QUESTION = Task(
    title="Choose it on rows that the model has not seen",
    section="Thresholds",
    points=3,
    text=f"""
        A model is often too sure about its own training rows. A threshold that suits those scores may be a poor one for
        new rows. So we fit the model to one part of the data, and choose the threshold on another part, which is
        **held out**.

        Write `held_out_threshold(model, X, y, positive, miss_cost)`. `model` is an unfitted classifier with `fit` and
        `predict_proba`. The score of a row is its predicted probability of the class `positive`. After fitting,
        `model.classes_` says which column of `predict_proba` that is.

        Return the threshold with the lowest cost on held-out rows. The costs are those of the last task, and you may
        call your function from there.

        The check has {ROWS:,} rows. Hold out between a quarter and a half of them, or use cross-validation if you know
        it. The check records which rows the model sees, so **pass only held-out rows to `predict_proba`**. It then
        tries your threshold on new rows.
        """,
    solve=held_out_threshold,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "chosen_on_training_rows",
            """The threshold was chosen on the training rows. This model gives those rows perfect scores, so they say
            nothing about new rows. Fit it to one part, and take the scores of the other part.""",
            wrong=on_training_rows,
        ),
        Mistake(
            "wrong_column",
            """You seem to have taken the wrong scores. Use `predict_proba`, and not `predict`. Its columns are in the
            order of `model.classes_`, so the positive class is not always column 1.""",
            wrong=always_column_one,
        ),
        Mistake(
            "all_rows_scored",
            "The scores of the training rows must have no part in the choice. Score only the held-out rows.",
            wrong=on_all_rows,
        ),
        Mistake(
            "miss_cost_fixed",
            "Such a low threshold suits a costly false negative. Use the argument `miss_cost`, and not a fixed number.",
            wrong=lambda model, X, y, positive, miss_cost: held_out_threshold(model, X, y, positive, 10),
            section="Costs",
        ),
    ],
    hints=[
        "`train_test_split(X, y, test_size=0.5, stratify=y)` gives the two parts. Fit to one, and score the other.",
        "`list(model.classes_).index(positive)` is the column of `predict_proba` that you need.",
    ],
    explanation="""
        The threshold is learnt from data, just as the model is. So the test set must not choose it either: it is kept
        for the final report.
        """,
)
