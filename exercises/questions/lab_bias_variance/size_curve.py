"""A task: a learning curve, on rows that are sorted by class."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.curves import chessboard, curve_mistakes, judge_curves
from sklearn.model_selection import ShuffleSplit, learning_curve
from sklearn.neighbors import KNeighborsClassifier

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_numbers, as_parts, fault
from prlib.practice.labs.watching import Call, Log, Watched, read_calls


def size_curve(model: Any, X: np.ndarray, y: np.ndarray, sizes: list[int]) -> tuple[np.ndarray, np.ndarray]:
    _, training, validation = learning_curve(model, X, y, train_sizes=sizes, cv=5, shuffle=True, random_state=0)
    return 1 - training.mean(axis=1), 1 - validation.mean(axis=1)


def trials(rng: np.random.Generator) -> list[Trial]:
    """1-NN is wrong on the edges of the squares. That error falls with the square root of the number of rows."""
    made = []
    for squares, sizes in [(5, [50, 500]), (2, [300, 400])]:
        X, y = chessboard(rng, 1500, squares)
        by_class, errors = np.argsort(y, kind="stable"), []
        for size in sizes:
            models = [KNeighborsClassifier(1).fit(*chessboard(rng, size, squares)) for _ in range(5)]
            errors.append(1 - np.mean([model.score(X, y) for model in models]))
        made.append(Trial({"X": X[by_class], "y": y[by_class], "sizes": sizes}, truth=np.array([[0, 0], errors])))
    return made


def errors_on_mixed_rows(calls: list[Call], X: np.ndarray, y: np.ndarray) -> list[float]:
    """Of the calls that mix training rows with others: the mean error on all their rows, and on the others alone."""
    errors = []
    for call in calls:
        if call.held_out and call.has_training_rows and not call.has_changed_rows:
            fitted, held_out = list(call.fitted), list(call.held_out)
            wrong = np.sum(KNeighborsClassifier(1).fit(X[fitted], y[fitted]).predict(X[held_out]) != y[held_out])
            errors.append([wrong / len(call.asked), wrong / len(held_out)])
    return np.mean(errors, axis=0).tolist() if errors else []


def run(function: Callable[..., Any], case: Case) -> dict[str, Any]:
    X, y, sizes = (value.copy() for value in case["arguments"].values())
    log = Log(X)
    result = function(Watched(KNeighborsClassifier(1), log), *case["arguments"].values())
    curves, calls = as_parts(result, "training_errors", "validation_errors"), read_calls(log.calls)
    return {
        "curves": [as_numbers(curve, 2, "one error for each of the 2 sizes") for curve in curves],
        "training_sets": len({frozenset(call.fitted) for call in calls}),
        "mixed": errors_on_mixed_rows([call for call in calls if len(call.fitted) > sizes[0]], X, y),
    }


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    curves, training_sets, mixed = [one["curves"] for one in results], results[0]["training_sets"], results[0]["mixed"]
    (training, validation), (_, on_easy_data) = curves
    if not training_sets:
        return fault("The check needs you to fit the given `model`, and to measure its errors.")
    if 0.1 < training[0] < 0.6 and abs(training[0] - validation[0]) < 0.05:
        seen = f"The check's model makes no error on its training rows, but your training error is {training[0]:.2f}."
        return fault(seen, "training_error_on_other_rows")
    if max(training) < 0.05 and min(on_easy_data) > 0.3:
        seen = f"On easy data, where the error should be below 0.1, your validation error is {on_easy_data[-1]:.2f}."
        return fault(seen, "rows_not_shuffled")
    if max(training) < 0.05 and min(validation) > 0.02 and validation[0] - validation[1] < 0.07:
        return fault(
            "With ten times as many rows, the validation error should fall. Yours hardly does.", "sizes_ignored"
        )
    verdict = judge_curves(tried, curves, tolerance=0.15)
    if not isinstance(verdict, str):
        return verdict
    if mixed and abs(validation[1] - mixed[0]) < min(0.006, abs(validation[1] - mixed[1])):
        seen = f"At the larger size, your validation error is {validation[1]:.2f}. On new rows it is {mixed[1]:.2f}."
        return fault(seen, "validation_on_all_rows")
    if training_sets < 3 * len(validation):
        return fault(f"For 2 sizes, the model was fitted to only {training_sets} different sets of rows.", "one_choice")
    return verdict


def with_splits(count: int, all_rows_for: str = "") -> Callable[..., Any]:
    """A learning curve from so many random splits. One of its two errors may be measured on all the rows."""

    def curve(model: Any, X: np.ndarray, y: np.ndarray, sizes: list[int]) -> np.ndarray:
        errors = np.zeros((2, len(sizes)))
        for column, size in enumerate(sizes):
            for train, test in ShuffleSplit(count, train_size=size, random_state=0).split(X):
                model.fit(X[train], y[train])
                parts = {"training": train, "validation": test}
                for row, name in enumerate(parts):
                    rows = slice(None) if name == all_rows_for else parts[name]
                    errors[row, column] += (1 - model.score(X[rows], y[rows])) / count
        return errors

    return curve


def in_the_given_order(model: Any, X: np.ndarray, y: np.ndarray, sizes: list[int]) -> list[np.ndarray]:
    return [1 - scores.mean(axis=1) for scores in learning_curve(model, X, y, train_sizes=sizes, cv=3)[1:]]


QUESTION = Task(
    title="The error against the amount of data",
    section="Reading curves",
    text="""
        A **learning curve** shows whether more data would help.

        Write `size_curve(model, X, y, sizes)`. `model` is an unfitted classifier. For each number in the list `sizes`,
        fit the model to that many **randomly chosen** rows. Measure its training error on those same rows, and its
        validation error on other rows. One random choice gives a noisy result, so take the mean of at least three.

        End it with `return training_errors, validation_errors`, each with one number for each size.

        Take care: the rows of `X` may be sorted by class, as they often are in real files.
        """,
    solve=size_curve,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "rows_not_shuffled",
            """The rows are sorted by class, so the first rows all have the same label. Shuffle before you take some of
            them. `learning_curve` does that only if you pass `shuffle=True`.""",
            wrong=in_the_given_order,
        ),
        Mistake(
            "sizes_ignored",
            "The model seems to be fitted to the same number of rows each time. Fit it to `size` rows.",
            wrong=lambda model, X, y, sizes: [np.repeat(curve, 2) for curve in size_curve(model, X, y, [900])],
        ),
        Mistake(
            "training_error_on_other_rows",
            "Measure the training error only on the rows that you chose for that fit.",
            wrong=with_splits(3, all_rows_for="training"),
        ),
        Mistake(
            "validation_on_all_rows",
            "You measured it on rows that include the training rows, so it is too low. Leave those rows out.",
            wrong=with_splits(3, all_rows_for="validation"),
        ),
        Mistake(
            "one_choice",
            """Take the mean of at least three random choices for each size. The same `random_state` gives the same
            choice each time.""",
            wrong=with_splits(1),
        ),
        *curve_mistakes(size_curve),
    ],
    hints=[
        "`train_test_split(X, y, train_size=size)` chooses random rows, and leaves the others for validation.",
        "Or use `learning_curve` with `train_sizes=sizes` and `shuffle=True`. It returns the sizes and two accuracies.",
    ],
    explanation="""
        If the two curves have already met, more rows will not help. If there is a wide gap and the validation error is
        still falling, they probably will.
        """,
)
