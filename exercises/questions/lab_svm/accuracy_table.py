"""A task: the cross-validated accuracy for each pair of C and gamma."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from prlib.practice.lab_shared.classes import balanced_labels, two_gaussians
from prlib.practice.lab_shared.folds import TEST_ROWS_RESCALED, fault_in_scaling, is_of_one_fold, with_two_exceptions
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, scale
from sklearn.svm import SVC

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, as_numbers, fault
from prlib.practice.labs.watching import watching_class

SMALL_SETS, FEW = 16, 40


def accuracy_table(X: np.ndarray, y: np.ndarray, Cs: list[float], gammas: list[float]) -> np.ndarray:
    table = np.zeros((len(Cs), len(gammas)))
    for i, C in enumerate(Cs):
        for j, gamma in enumerate(gammas):
            model = make_pipeline(StandardScaler(), SVC(C=C, gamma=gamma))
            table[i, j] = cross_val_score(model, X, y, cv=5).mean()
    return table


def trials(rng: np.random.Generator) -> list[Trial]:
    """A tiny C predicts the larger class, and so does a huge gamma on new rows. One cell alone has neither."""
    y = rng.permutation(np.arange(150) < 50).astype(int)
    X = two_gaussians(rng, y, features=8, distance=7) * np.geomspace(1e-4, 1e-3, 8)
    X[:, 0] = np.round(1000 * rng.normal(size=len(y)))
    made = [Trial({"X": X, "y": y, "Cs": [10.0, 0.0001], "gammas": [100.0, 0.05]}, [[2 / 3, 1], [2 / 3, 2 / 3]])]
    y = balanced_labels(rng, 100)
    X = two_gaussians(rng, y, features=4, distance=8)
    easy = [(X, y), *(with_two_exceptions(rng, FEW, features=4) for _ in range(SMALL_SETS))]
    return made + [Trial({"X": X, "y": y, "Cs": [1.0], "gammas": [0.1]}) for X, y in easy]


def run(function: Callable[..., Any], case: Case) -> dict[str, Any]:
    Cs, gammas = list(case["arguments"]["Cs"]), list(case["arguments"]["gammas"])
    with watching_class(SVC, []) as usage:
        table, shape = function(*case["arguments"].values()), (len(Cs), len(gammas))
    if isinstance(table, pd.DataFrame):  # `pivot` sorts the labels, so they count and their order does not
        for rows, columns in [(Cs, gammas), (gammas, Cs)]:
            if set(table.index) == set(rows) and set(table.columns) == set(columns):
                table = table.loc[rows, columns]
    wanted = f"a table of shape {shape}, with a row for each `C` and a column for each `gamma`"
    return {"table": as_numbers(table, shape, wanted), **vars(usage)}


def fault_in_folds(results: list[Any]) -> Verdict | None:
    """What the tables of one entry show."""
    small = [result | {"estimate": result["table"][0][0]} for result in results[2:]]
    if all(result["validated"] and 0.999 < result["estimate"] <= 1 for result in small):
        return fault(f"Where the SVM is wrong about 2 of {FEW} rows, your entry is always 1.", "one_fold")
    if all(is_of_one_fold(result, FEW) and result["estimate"] <= 1 for result in small):
        return fault(f"With {FEW} rows, your entry is always the accuracy on one small test set.", "one_fold")
    return fault_in_scaling(results[1], "the SVM")


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    if problem := fault_in_folds(results):
        return problem
    table, truth, in_equal_units = np.array(results[0]["table"]), np.array(tried[0].truth), results[1]["table"][0][0]
    if abs(table - truth).max() < 0.17 and abs(in_equal_units - 1) < 0.1:
        return "Your table shows the pair that works, the `C` that underfits, and the `gamma` that overfits."
    if abs(table.T - truth).max() < 0.17:
        return fault("The best accuracy is in the wrong cell of your table.", "table_transposed")
    if 0.95 < table[0, 0] <= 1:
        seen = f"""With a huge `gamma`, the SVM is no better than the baseline on new rows. Your table has
            {table[0, 0]:.2f}."""
        return fault(seen, "training_accuracy")
    if table.max() < 0.85 < in_equal_units:
        seen = f"""On features in very different units, one pair should be nearly always right. Your best has
            {table.max():.2f}."""
        return fault(seen, "not_scaled")
    return fault(f"Your table is {table.round(2).tolist()}, but the accuracies are about {truth.round(2).tolist()}.")


def on_training_rows(X: np.ndarray, y: np.ndarray, Cs: list[float], gammas: list[float]) -> list[list[float]]:
    scaled = StandardScaler().fit_transform(X)
    return [[SVC(C=C, gamma=gamma).fit(scaled, y).score(scaled, y) for gamma in gammas] for C in Cs]


def table_with(scaler: Any, summary: Callable[..., float] = np.mean) -> Callable[..., Any]:
    def table(X: np.ndarray, y: np.ndarray, Cs: list[float], gammas: list[float]) -> list[list[float]]:
        models = [[make_pipeline(scaler, SVC(C=C, gamma=gamma)) for gamma in gammas] for C in Cs]
        return [[summary(cross_val_score(model, X, y, cv=3)) for model in row] for row in models]

    return table


QUESTION = Task(
    title="Try every pair of C and gamma",
    section="Scaling and tuning",
    text="""
        `C` and `gamma` work together, so we must try them in pairs.

        Write `accuracy_table(X, y, Cs, gammas)`. `Cs` and `gammas` are lists of values. Return a table with one row for
        each `C` and one column for each `gamma`, in the order given. It may be an array, a list of lists or a
        DataFrame.

        Each entry is the **cross-validated** accuracy of the model from the last task: standardising, and then an SVM
        with the RBF kernel. Fit the scaler to the training rows of each fold only. Five folds are enough.
        """,
    solve=accuracy_table,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "training_accuracy",
            "That is the training accuracy. With a large `gamma`, an SVM can memorise any training set.",
            wrong=on_training_rows,
        ),
        Mistake("not_scaled", "The features are not scaled. Put a scaler before the SVM.", wrong=table_with(None)),
        Mistake(
            "one_fold",
            "That is the score of one fold, such as the best or the last. Each entry is the mean of all the folds.",
            wrong=table_with(StandardScaler(), summary=max),
        ),
        Mistake(
            "standardised_before_split",
            """So they were standardised before the split, and the test rows helped to set the scale. That is leakage,
            although its effect is often small. Cross-validate a pipeline of the scaler and the SVM.""",
            wrong=lambda X, y, Cs, gammas: table_with(None)(scale(X), y, Cs, gammas),
        ),
        Mistake(
            "test_rows_rescaled",
            TEST_ROWS_RESCALED,
            wrong=table_with(FunctionTransformer(scale)),
        ),
        Mistake(
            "table_transposed",
            """Either rows and columns have changed places, or you sorted the values. Each row is one `C`, and each
            column is one `gamma`, in the order given.""",
            wrong=lambda X, y, Cs, gammas: accuracy_table(X, y, Cs, gammas).T,
        ),
    ],
    hints=[
        "Use two loops, one over `Cs` and one over `gammas`. Make a new pipeline for each pair.",
        "`cross_val_score(model, X, y, cv=5).mean()` gives one entry.",
    ],
    explanation="The scaler is inside the pipeline, so each fold is scaled with the statistics of its training rows.",
)
