"""A scaler, a selector and a classifier that note which rows they are fitted to.

Column 0 of X is each row's number, which they pass on untouched. They work by hand, after `clone` or `deepcopy`, and
in scikit-learn's pipelines.
"""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin


class Log:
    """The step and the rows of every fit. A copy of a spy writes to the same log."""

    def __init__(self) -> None:
        self.fits: list[tuple[str, list[int]]] = []

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class _Spy(BaseEstimator):
    def __init__(self, log: Log) -> None:
        self.log = log

    def _note(self, X: Any) -> np.ndarray:
        X = np.asarray(X, dtype=float)
        self.log.fits.append((type(self).__name__.lower(), sorted(X[:, 0].astype(int).tolist())))
        return X[:, 1:]


def _class_means(features: np.ndarray, y: Any) -> np.ndarray:
    return np.array([features[np.asarray(y) == label].mean(axis=0) for label in (0, 1)])


class Scaler(TransformerMixin, _Spy):
    """Gives each feature mean 0 and standard deviation 1."""

    def fit(self, X: Any, y: Any = None) -> Self:
        features = self._note(X)
        self.mean_, self.scale_ = np.append(0, features.mean(axis=0)), np.append(1, features.std(axis=0) + 1e-12)
        return self

    def transform(self, X: Any) -> np.ndarray:
        return (np.asarray(X) - self.mean_) / self.scale_


class Selector(TransformerMixin, _Spy):
    """Keeps the two features whose class means are furthest apart."""

    def fit(self, X: Any, y: Any) -> Self:
        negative, positive = _class_means(self._note(X), y)
        self.columns_ = np.append(0, 1 + np.argsort(-abs(positive - negative), kind="stable")[:2])
        self.n_features_in_ = np.shape(X)[1]
        return self

    def transform(self, X: Any) -> np.ndarray:
        return np.asarray(X)[:, self.columns_]

    def get_support(self, indices: bool = False) -> np.ndarray:
        return np.sort(self.columns_) if indices else np.isin(np.arange(self.n_features_in_), self.columns_)


class Classifier(ClassifierMixin, _Spy):
    """The nearest mean rule."""

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_, self.means_ = np.arange(2), _class_means(self._note(X), y)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return ((np.asarray(X)[:, None, 1:] - self.means_) ** 2).sum(axis=2).argmin(axis=1)
