"""What the course's classifiers have in common."""

from typing import Any

from sklearn.base import BaseEstimator, ClassifierMixin

from prlib.pairing import refuse_reordered_cases


class Classifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier whose `score` does not overlook a pandas index."""

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on these cases."""
        refuse_reordered_cases(X, y)
        return float(super().score(X, y, sample_weight))
