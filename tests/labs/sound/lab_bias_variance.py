"""Sound solutions of the bias and variance lab, each written in another way than the printed one."""

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    ShuffleSplit,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def two_errors(model, X, y):
    held_out = cross_val_predict(model, X, y, cv=KFold(3, shuffle=True))
    return np.mean(model.fit(X, y).predict(X) != y), np.mean(held_out != y)


def depths_in_a_loop(X, y, depths):
    return np.array([two_errors(DecisionTreeClassifier(max_depth=depth), X, y) for depth in depths]).T


def depths_from_a_search(X, y, depths):
    splits = ShuffleSplit(3, test_size=0.3)
    search = GridSearchCV(DecisionTreeClassifier(), {"max_depth": depths}, cv=splits, return_train_score=True)
    table = pd.DataFrame(search.fit(X, y).cv_results_)
    return 1 - table.mean_train_score, 1 - table.mean_test_score


def three_random_splits(model, X, y, sizes):
    errors = np.zeros((2, len(sizes)))
    for k, size in enumerate(sizes):
        for _ in range(3):
            X_fit, X_rest, y_fit, y_rest = train_test_split(X, y, train_size=size)
            model.fit(X_fit, y_fit)
            errors[:, k] += [(1 - model.score(X_fit, y_fit)) / 3, (1 - model.score(X_rest, y_rest)) / 3]
    return errors.tolist()


def a_splitter_for_each_size(model, X, y, sizes):
    model = make_pipeline(StandardScaler(), model)
    runs = [
        cross_validate(model, X, y, cv=ShuffleSplit(4, train_size=n, test_size=300), return_train_score=True)
        for n in sizes
    ]
    return [[1 - run[name].mean() for run in runs] for name in ("train_score", "test_score")]


def all_rows_predicted_at_once(model, X, y, sizes):
    errors = []
    for size in np.repeat(sizes, 3):
        chosen, others = np.split(np.random.permutation(len(y)), [size])  # noqa: NPY002
        wrong = model.fit(X[chosen], y[chosen]).predict(X) != y
        errors.append([wrong[chosen].mean(), wrong[others].mean()])
    return np.reshape(errors, (-1, 3, 2)).mean(axis=1).T.round(2)


def from_two_errors(model, X, y, goal):
    training, validation = two_errors(model, X, y)
    return np.where(validation <= goal, "fine", np.where(training <= goal, "variance", "bias")).item()


def from_accuracies(model, X, y, goal):
    if cross_val_score(model, pd.DataFrame(X), y, cv=ShuffleSplit(4, test_size=0.25)).mean() >= 1 - goal:
        return "Fine"
    return "Variance" if clone(model).fit(X, y).score(X, y) >= 1 - goal else "Bias"


def fold_by_fold(before, after, X, y):
    gains = []
    for fit, rest in KFold(4, shuffle=True).split(X):
        old, new = (model.fit(X[fit], y[fit]).score(X[rest], y[rest]) for model in (before, after))
        gains.append(new - old)
    return sum(gains) / len(gains)


def pooled_errors(before, after, X, y):
    old, new = (np.mean(cross_val_predict(model, pd.DataFrame(X), y, cv=3) != y) for model in (before, after))
    return old - new


def rounded_means(before, after, X, y):
    old, new = (cross_val_score(model, X, y, cv=6).mean() for model in (before, after))
    return round(new - old, 2)


def bagged_trees(X, y):
    return BaggingClassifier(DecisionTreeClassifier(), n_estimators=30, n_jobs=-1).fit(X, y)


def tuned_neighbours(X, y):
    return GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 7, 25]}, cv=3).fit(pd.DataFrame(X), y)


SOUND = {
    "depth_curve": [depths_in_a_loop, depths_from_a_search],
    "size_curve": [three_random_splits, a_splitter_for_each_size, all_rows_predicted_at_once],
    "diagnose_model": [from_two_errors, from_accuracies],
    "error_reduction": [fold_by_fold, pooled_errors, rounded_means],
    "remedied_model": [bagged_trees, tuned_neighbours],
}
