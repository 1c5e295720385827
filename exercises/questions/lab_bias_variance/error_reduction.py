"""A task: show that a remedy helped, on the same folds."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import balanced_labels, two_gaussians
from prlib.practice.lab_shared.curves import chessboard
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_number, fault
from prlib.practice.labs.watching import Call, Log, Watched, read_calls

ROWS = 600


def error_reduction(before: Any, after: Any, X: np.ndarray, y: np.ndarray) -> float:
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    error_before = 1 - cross_val_score(before, X, y, cv=folds).mean()
    error_after = 1 - cross_val_score(after, X, y, cv=folds).mean()
    return error_before - error_after


def trials(rng: np.random.Generator) -> list[Trial]:
    """The change from 1-NN to Naive Bayes helps where one feature counts among many, and harms on a chessboard."""
    y = balanced_labels(rng, 4 * ROWS)
    wide = np.hstack([two_gaussians(rng, y, features=1, distance=5), 4 * rng.normal(size=(len(y), 14))]).round(2)
    made = []
    for X, labels in [(wide, y), chessboard(rng, 4 * ROWS, squares=2)]:
        models = [model.fit(X[:ROWS], labels[:ROWS]) for model in (KNeighborsClassifier(1), GaussianNB())]
        before, after = (model.score(X[ROWS:], labels[ROWS:]) for model in models)
        made.append(Trial({"X": X[:ROWS], "y": labels[:ROWS]}, truth=after - before))
    return made


def run(function: Callable[..., Any], case: Case) -> dict[str, Any]:
    log = Log(case["arguments"]["X"], case["arguments"]["y"])
    result = function(Watched(KNeighborsClassifier(1), log), Watched(GaussianNB(), log), *case["arguments"].values())
    return {"reduction": as_number(result, "one number from -1 to 1", between=(-1, 1)), "calls": log.calls}


def fold_scores(calls: list[Call], candidate: int) -> list[float]:
    tests = [call for call in calls if call.candidate == candidate and call.held_out == call.asked]
    return [call.accuracy for call in tests if call.accuracy is not None]


def is_from_single_folds(results: list[Any]) -> bool:
    """Whether each result is the difference of two folds' scores, and some result is not that of the means."""
    are_means = []
    for result in results:
        calls = read_calls(result["calls"])
        first, second = fold_scores(calls, candidate=0), fold_scores(calls, candidate=1)
        size = abs(result["reduction"])
        if not any(abs(abs(one - other) - size) < 1e-6 for one in set(first) for other in set(second)):
            return False
        is_rounded = abs(size - round(size, 3)) < 1e-9
        are_means.append(abs(abs(np.mean(first) - np.mean(second)) - size) < (0.0101 if is_rounded else 1e-6))
    return not all(are_means)


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    for trial, result, tolerance in zip(tried, results, (0.13, 0.3), strict=True):
        calls, reduction = read_calls(result["calls"]), result["reduction"]
        folds = [{frozenset(call.held_out) for call in calls if call.candidate == k and call.held_out} for k in (0, 1)]
        if calls and not any(folds):
            return fault("The models were only ever tested on their own training rows.", "training_error")
        if not all(folds):
            return fault("The check needs you to cross-validate both of the given models.")
        if folds[0] != folds[1]:
            return fault("The two models were tested on different folds.", "different_folds")
        if len(folds[0]) == 1:
            return fault("The models were tested on only one set of held-out rows.", "one_split")
        if abs(reduction - trial.truth) > tolerance:
            helps = trial.truth > 0
            seen = f"""The remedy really {"lowers" if helps else "raises"} the error, so the result should be about
                {trial.truth:.2f}. Yours is {reduction:.2f}."""
            if abs(reduction + trial.truth) > tolerance:
                return fault(seen)
            return fault(seen, "sign_reversed" if helps else "sign_dropped")
    if is_from_single_folds(results):
        return fault("Your result is the difference between two single scores.", "one_fold")
    return "You compare the models on the same held-out rows, and see both when a change helps and when it harms."


def shuffled_twice(before: Any, after: Any, X: np.ndarray, y: np.ndarray) -> float:
    folds = StratifiedKFold(3, shuffle=True)
    return cross_val_score(after, X, y, cv=folds).mean() - cross_val_score(before, X, y, cv=folds).mean()


def on_one_split(before: Any, after: Any, X: np.ndarray, y: np.ndarray) -> float:
    old, new = (model.fit(X[::2], y[::2]).score(X[1::2], y[1::2]) for model in (before, after))
    return new - old


def best_against_best(before: Any, after: Any, X: np.ndarray, y: np.ndarray) -> float:
    return cross_val_score(after, X, y, cv=7).max() - cross_val_score(before, X, y, cv=7).max()


QUESTION = Task(
    title="Show that the remedy helped",
    section="Remedies",
    text="""
        Write `error_reduction(before, after, X, y)`. `before` and `after` are unfitted classifiers: a model, and the
        model with a remedy. Return the validation error of `before` minus the validation error of `after`. So the
        result is positive if the remedy helps, and negative if it harms.

        Use cross-validation, with **the same folds** for both models. Otherwise a part of the difference comes from the
        folds, and not from the remedy. The check records which rows each model sees.
        """,
    solve=error_reduction,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "training_error",
            "A remedy for variance often raises the training error. Only held-out rows can show that it helped.",
            wrong=lambda before, after, X, y: after.fit(X, y).score(X, y) - before.fit(X, y).score(X, y),
        ),
        Mistake(
            "different_folds",
            "A splitter with `shuffle=True` makes new folds each time that it is used, unless it has a `random_state`.",
            wrong=shuffled_twice,
        ),
        Mistake(
            "sign_reversed",
            "The sign is reversed. `cross_val_score` gives accuracies, and a higher accuracy is a lower error.",
            wrong=lambda before, after, X, y: error_reduction(after, before, X, y),
        ),
        Mistake(
            "sign_dropped",
            "Keep the sign, and do not take the absolute value. A remedy can also harm.",
            wrong=lambda before, after, X, y: abs(error_reduction(before, after, X, y)),
        ),
        Mistake(
            "one_split",
            "One split gives a noisy difference. Use cross-validation, so that every row is tested.",
            wrong=on_one_split,
        ),
        Mistake(
            "one_fold",
            "One fold, such as the best or the last, gives a noisy difference. Compare the means of all the folds.",
            wrong=best_against_best,
        ),
    ],
    hints=[
        "Make one splitter, such as `StratifiedKFold(5, shuffle=True, random_state=0)`.",
        "Pass it as `cv` to `cross_val_score`, once for each model.",
    ],
    explanation="Some folds are harder than others. With the same folds, that affects both models alike.",
)
