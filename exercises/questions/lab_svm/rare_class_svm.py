"""The open task: an SVM that finds a rare class."""

from typing import Any

import numpy as np
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from prlib.practice import Mistake
from prlib.practice.labs import Task, Trial, Verdict, fault, run_for_predictions

TARGET, ROWS, RARE = 0.8, 700, 0.06


def rare_class_svm(X: np.ndarray, y: np.ndarray) -> GridSearchCV:
    model = make_pipeline(StandardScaler(), SVC(class_weight="balanced"))
    grid = {"svc__C": [0.1, 1, 10], "svc__gamma": [0.03, 0.3]}
    return GridSearchCV(model, grid, scoring="balanced_accuracy", cv=3).fit(X, y)


def trials(rng: np.random.Generator) -> list[Trial]:
    """The rare class is a small cloud inside the other. Even at its centre, most rows are of the common class."""
    y = np.append(rng.permutation(np.arange(ROWS) < RARE * ROWS), rng.random(3000) < 0.5).astype(int)
    centre = 0.1 * rng.choice([-1, 1], 3)
    X = np.where(y[:, None], centre + 0.33 * rng.normal(size=(len(y), 3)), rng.normal(size=(len(y), 3)))
    X = np.round(X * rng.permutation([0.01, 1, 100]), 6)
    return [Trial({"X": X[:ROWS], "y": y[:ROWS]}, truth=y[ROWS:], unseen=X[ROWS:])]


def judge(tried: list[Trial], results: list[Any]) -> Verdict:
    predicted, y, X = np.array(results[0]), tried[0].truth, tried[0].unseen
    recall, specificity = predicted[y == 1].mean(), 1 - predicted[y == 0].mean()
    seen = f"""On new rows, your model has recall {recall:.2f} and specificity {specificity:.2f}. So its balanced
        accuracy is {(recall + specificity) / 2:.3f}, and the target is {TARGET}."""
    if (recall + specificity) / 2 >= TARGET:
        return seen
    if recall < 0.6 and specificity > 0.9:
        return fault(seen, "rare_class_ignored")
    # A model that ignores a feature predicts the rare class over all of that feature's range.
    narrowing = X[predicted == 1].std(axis=0) / X[y == 0].std(axis=0) if predicted.any() else np.ones(3)
    by_unit = narrowing[np.argsort(X.std(axis=0))]
    return fault(seen, *["not_scaled"] * bool(by_unit[0] > by_unit[-1] + 0.15))


QUESTION = Task(
    title="Open task: find a rare class",
    section="The soft margin",
    points=3,
    text=f"""
        An SVM pays the same penalty `C` for a mistake on any instance. If one class is rare, it may be cheapest to
        give that class up.

        Write `rare_class_svm(X, y)`, which returns a fitted model. The check has {ROWS} rows, of which {RARE:.0%} have
        the label 1 and the rest have 0. The three features have very different units, and no straight line separates
        the classes.

        **The target is a balanced accuracy of {TARGET}** on new rows. That is the mean of the recall and the
        specificity, so a model that always predicts 0 gets 0.5. The method is your choice. The documentation of `SVC`
        is a good place to start: type `SVC?` into a cell. So is the optional section "Remedies for class imbalance" in
        chapter 1.
        """,
    solve=rare_class_svm,
    trials=trials,
    run=run_for_predictions,
    judge=judge,
    mistakes=[
        Mistake(
            "rare_class_ignored",
            """Your model misses much of the rare class. Make a mistake on that class cost more. If you tune, compare
            the candidates by balanced accuracy, since plain accuracy rewards ignoring it.""",
            wrong=lambda X, y: make_pipeline(StandardScaler(), SVC()).fit(X, y),
        ),
        Mistake(
            "not_scaled",
            "Your model makes little use of the feature with the smallest unit. Are the features scaled?",
            wrong=lambda X, y: SVC(class_weight="balanced").fit(X, y),
            section="Scaling and tuning",
        ),
    ],
    hints=[
        "`SVC` can give each class a penalty of its own. Look at `class_weight`.",
        'Use `class_weight="balanced"` in a pipeline with a scaler. In a search, add `scoring="balanced_accuracy"`.',
    ],
    explanation="""
        With `class_weight="balanced"`, each class's penalty is inversely proportional to its size, so both classes
        count equally. The search uses the same metric as the target.
        """,
)
