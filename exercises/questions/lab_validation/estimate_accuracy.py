"""A task: an honest estimate for a model that selects features, on people who were measured several times."""

from collections.abc import Callable
from typing import Any

import numpy as np
from prlib.practice.lab_shared.classes import two_gaussians
from prlib.practice.lab_shared.folds import TEST_ROWS_RESCALED, fault_in_scaling, is_of_one_fold, with_two_exceptions
from prlib.practice.lab_shared.people import measured_people
from sklearn.feature_selection import SelectKBest, f_classif
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, scale

from prlib.practice import Case, Mistake
from prlib.practice.labs import Task, Trial, Verdict, fault, run_for_proportion
from prlib.practice.labs.watching import watching_class

SMALL_SETS = 8  # one small set gives a noisy estimate, so the judge takes the mean of several
FEW = 26  # people in a small set


def estimate_accuracy(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> float:
    model = make_pipeline(SelectKBest(f_classif, k=10), StandardScaler(), KNeighborsClassifier(1))
    return cross_val_score(model, X, y, groups=groups, cv=GroupKFold(5)).mean()


def trials(rng: np.random.Generator) -> list[Trial]:
    repeated = measured_people(rng, people=100, repeats=4, features=12)
    clear = measured_people(rng, people=100, repeats=1, features=1500)
    clear["X"][:, :10] = two_gaussians(rng, clear["y"], features=10, distance=7)
    clear["X"][:, 9] = 1000 * two_gaussians(rng, clear["y"], features=1, distance=1.3)[:, 0]
    clear["X"] = rng.permutation(clear["X"], axis=1)
    wide = [measured_people(rng, people=FEW, repeats=1, features=4000) for _ in range(SMALL_SETS)]
    exceptions = (with_two_exceptions(rng, FEW, features=12) for _ in range(SMALL_SETS))
    easy = [{"X": X, "y": y, "groups": np.arange(FEW)} for X, y in exceptions]
    return [Trial(data) for data in (repeated, clear, *wide, *easy)]


def run(function: Callable[..., Any], case: Case) -> dict[str, Any]:
    with watching_class(KNeighborsClassifier, []) as usage:
        estimate = run_for_proportion(function, case)
    return {"estimate": estimate, **vars(usage)}


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    repeated, clear, *small = (result["estimate"] for result in results)
    wide, easy = float(np.mean(small[:SMALL_SETS])), small[SMALL_SETS:]
    if min(repeated, clear, *small) > 0.999 and not results[0]["validated"]:
        return fault("Your estimate is 1 even where the labels are random, and the truth is 0.5.", "training_accuracy")
    if min(easy) > 0.999:
        return fault(f"Where the model is wrong about 2 of {FEW} people, your estimate is always 1.", "best_fold")
    if all(is_of_one_fold(result, FEW) for result in results[2:]):
        return fault(f"With {FEW} people, your estimate is always the accuracy on one small test set.", "one_fold")
    if clear < 0.86:
        seen = f"On data where the described model is nearly always right, your estimate is only {clear:.2f}."
        return fault(seen, "error_for_accuracy" if clear < 0.14 else "other_model")
    seen, mistakes = "The check gave your function random labels, so the true accuracy is 0.5.", []
    if wide > 0.77:
        seen += f" With few people and thousands of features, your estimate is {wide:.2f} on average."
        mistakes.append("selection_before_split")
    if repeated > 0.8:
        seen += f" With four rows for each person, your estimate is {repeated:.2f}."
        mistakes.append("groups_ignored")
    if mistakes or min(wide, repeated) < 0.2:
        return fault(seen if mistakes else f"{seen} Your estimate is far below that.", *mistakes)
    if problem := fault_in_scaling(results[0], "1-NN"):
        return problem
    return """Your estimate is near 0.5 on random labels, even with thousands of features or with several rows for
        each person. It is high where the model really is accurate."""


def described_model() -> Pipeline:
    return make_pipeline(SelectKBest(k=10), StandardScaler(), KNeighborsClassifier(1))


def selected_first(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> float:
    return estimate_accuracy(SelectKBest(k=10).fit_transform(X, y), y, groups)


def without_selection(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> float:
    return cross_val_score(KNeighborsClassifier(1), X, y, groups=groups, cv=GroupKFold(3)).mean()


def fold_scores(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> np.ndarray:
    return cross_val_score(described_model(), X, y, groups=groups, cv=GroupKFold(3))


def standardised_first(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> float:
    model = make_pipeline(SelectKBest(k=10), KNeighborsClassifier(1))
    return cross_val_score(model, scale(X), y, groups=groups, cv=GroupKFold(3)).mean()


def each_part_standardised(X: np.ndarray, y: np.ndarray, groups: np.ndarray) -> float:
    model = make_pipeline(SelectKBest(k=10), FunctionTransformer(scale), KNeighborsClassifier(1))
    return cross_val_score(model, X, y, groups=groups, cv=GroupKFold(3)).mean()


QUESTION = Task(
    title="Give the honest estimate",
    section="Leakage",
    points=3,
    text="""
        Write `estimate_accuracy(X, y, groups)`. The model is the same: it keeps the 10 features with the highest
        `f_classif`, standardises them and uses 1-NN. **How accurate will it be on new people?** Estimate that by
        cross-validation, and return the mean over the folds: one number from 0 to 1. All three steps must learn from
        the training rows of a fold alone.

        Here a group is a person: `groups[i]` says whom row `i` was measured on. The check has data sets with 26 to 100
        people, and with up to 4,000 features. In some, the labels are random, so that any estimate far above 0.5
        reveals a fault. Five folds are enough.
        """,
    solve=estimate_accuracy,
    trials=trials,
    run=run,
    judge=judge,
    mistakes=[
        Mistake(
            "selection_before_split",
            """The features were selected before the split, so the labels of the test rows helped to choose them. That
            is leakage. Select them again in each fold, from its training rows alone.""",
            wrong=selected_first,
        ),
        Mistake(
            "groups_ignored",
            """The groups were ignored, so the model recognises people whom it has already seen. Keep all the rows of
            one person in one fold. Passing `groups` is not enough: the splitter must be one that uses them.""",
            wrong=lambda X, y, groups: cross_val_score(described_model(), X, y, groups=groups, cv=3).mean(),
            section="Folds that respect the data",
        ),
        Mistake(
            "training_accuracy",
            "That is the training accuracy. Each training row is its own nearest neighbour, so test on other rows.",
            wrong=lambda X, y, groups: described_model().fit(X, y).score(X, y),
            section="Training error is optimistic",
        ),
        Mistake(
            "best_fold",
            """That is the score of the best fold, or of a fold that happens to hold no error. It is optimistically
            biased. Return the mean of all the folds.""",
            wrong=lambda X, y, groups: fold_scores(X, y, groups).max(),
            section="k-fold cross-validation",
        ),
        Mistake(
            "one_fold",
            "One split is too noisy. Test on several folds, keep the score of each, and return their mean.",
            wrong=lambda X, y, groups: fold_scores(X, y, groups)[-1],
            section="k-fold cross-validation",
        ),
        Mistake(
            "standardised_before_split",
            """So they were standardised before the split, and the test rows helped to set the scale. That is leakage,
            although its effect is often small. Fit the scaler in each fold, to the training rows alone.""",
            wrong=standardised_first,
        ),
        Mistake(
            "test_rows_rescaled",
            TEST_ROWS_RESCALED,
            wrong=each_part_standardised,
            section="Standardising",
        ),
        Mistake(
            "other_model",
            """It seems to be an estimate for another model. Are all three steps there, and do you return their
            accuracy?""",
            wrong=without_selection,
        ),
        Mistake(
            "error_for_accuracy",
            "That looks like the error. The accuracy is 1 minus the error.",
            wrong=lambda X, y, groups: 1 - estimate_accuracy(X, y, groups),
            section="k-fold cross-validation",
        ),
    ],
    hints=[
        "Two things must stay away from the training of each fold: the test labels, and the test people.",
        "Give `cross_val_score` an unfitted pipeline of all three steps, with `groups=groups` and `cv=GroupKFold(5)`.",
    ],
    explanation="""
        `cross_val_score` fits a new copy of the whole pipeline in each fold, so the test rows have no part in selecting
        or standardising. `GroupKFold` keeps each person on one side.
        """,
)
