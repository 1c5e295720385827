"""Seeing which rows a student's function fits a model to, and which rows it then asks that model about."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Self
from unittest.mock import patch
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.validation import check_is_fitted


@dataclass(frozen=True)
class Call:
    """One prediction: which of the `candidate` models made it, the rows that it was `fitted` to, and those `asked`.

    Its `accuracy` is known if it predicted labels, for rows of a log that has their labels.
    """

    candidate: int
    fitted: set[int]
    asked: set[int]
    accuracy: float | None

    @property
    def held_out(self) -> set[int]:
        """The rows that were new to the model."""
        return self.asked - self.fitted

    @property
    def has_training_rows(self) -> bool:
        """Whether the model was asked about its own rows. A few prove nothing: two equal rows are known as one."""
        return len(self.asked & self.fitted) > 10

    @property
    def has_changed_rows(self) -> bool:
        """Whether some rows are not the data's own, as after scaling."""
        return any(number < 0 for number in self.fitted | self.asked)


def read_calls(calls: list[Any]) -> list[Call]:
    """What a judge makes of a log's `calls`."""
    return [
        Call(number, set(map(int, fitted.split())), set(map(int, asked.split())), accuracy)
        for number, fitted, asked, accuracy in calls
    ]


class Log:
    """The `calls` of a watched model and of its clones, as JSON. Rows are known by their place in `X`."""

    def __init__(self, X: np.ndarray, y: np.ndarray | None = None) -> None:
        self.calls: list[list[Any]] = []
        self._labels = {} if y is None else dict(enumerate(y))
        self._numbers = {row.tobytes(): number for number, row in enumerate(np.asarray(X, dtype=float))}
        self._candidates: dict[str, int] = {}

    def numbers(self, X: np.ndarray) -> str:
        """Which rows these are, as one text. A row that is not in the data gets a negative number of its own."""
        return " ".join(str(self._numbers.setdefault(row.tobytes(), -len(self._numbers))) for row in X)

    def note(self, hyperparameters: str, fitted: str, asked: np.ndarray, predicted: np.ndarray | None) -> None:
        """Add a call."""
        candidate = self._candidates.setdefault(hyperparameters, len(self._candidates))
        numbers = self.numbers(asked)
        labels = [self._labels.get(int(number)) for number in numbers.split()]
        accuracy = None if predicted is None or None in labels else float(np.mean(predicted == labels))
        self.calls.append([candidate, fitted, numbers, accuracy])

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Watched(ClassifierMixin, BaseEstimator):
    """It behaves as its `model` does. In a grid, that model's hyperparameters begin with `model__`."""

    def __init__(self, model: Any, log: Log) -> None:
        self.model, self.log = model, log

    def fit(self, X: Any, y: Any) -> Self:
        X = np.asarray(X, dtype=float)
        self.fitted_, self.rows_ = clone(self.model).fit(X, y), self.log.numbers(X)
        self.classes_ = self.fitted_.classes_
        return self

    def _ask(self, method: str, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = np.asarray(X, dtype=float)
        answer: np.ndarray = getattr(self.fitted_, method)(X)
        self.log.note(str(self.fitted_.get_params(deep=False)), self.rows_, X, answer if method == "predict" else None)
        return answer

    def predict(self, X: Any) -> np.ndarray:
        return self._ask("predict", X)

    def predict_proba(self, X: Any) -> np.ndarray:
        return self._ask("predict_proba", X)


@dataclass
class Usage:
    """What was done with the models of one class. A test is a prediction for rows that are new to the model."""

    candidates: int = 0  # how many different ones were fitted
    varied: list[str] = field(default_factory=list)  # the hyperparameters in which they differ
    validated: bool = False  # whether there was any test
    test_sizes: list[int] = field(default_factory=list)  # the number of new rows in each test
    scaled_together: bool = False  # a test's rows and the training rows were standardised as one table
    scaled_apart: bool = False  # a test's rows were standardised with their own means
    unequal_units: bool = False  # in a test, one feature had a thousand times the spread of another

    def note_test(self, training: np.ndarray, asked: np.ndarray) -> None:
        """Standardising leaves a mean of exactly 0 in the rows that it learned from, and in no others."""
        known = {row.tobytes() for row in training}
        new = asked[[row.tobytes() not in known for row in asked]]
        if not len(new):
            return
        self.validated = True
        self.test_sizes.append(len(new))
        self.unequal_units |= bool(new.std(axis=0).max() > 1000 * new.std(axis=0).min())
        if _is_centred(training):
            self.scaled_apart |= _is_centred(new)
        elif len(training):
            self.scaled_together |= _is_centred(np.vstack([training, new]))


@contextmanager
def watching_class(kind: type[Any], hyperparameters: list[str]) -> Iterator[Usage]:
    """Watch every model of a class, for a function that makes its own. Candidates differ in these hyperparameters."""
    usage, tried = Usage(), set()
    fitted: WeakKeyDictionary[Any, np.ndarray] = WeakKeyDictionary()

    def noting(method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def noted(model: Any, X: Any, *args: Any, **kwargs: Any) -> Any:
            result = method(model, X, *args, **kwargs)
            rows = np.array(X.toarray() if issparse(X) else X, dtype=np.float32)
            if method.__name__ == "fit":
                tried.add(tuple(str(getattr(model, name)) for name in hyperparameters))
                usage.candidates, fitted[model] = len(tried), rows
                usage.varied = [name for k, name in enumerate(hyperparameters) if len({one[k] for one in tried}) > 1]
            else:
                usage.note_test(fitted.get(model, rows[:0]), rows)
            return result

        return noted

    with ExitStack() as patches:
        for name in ("fit", "predict", "decision_function"):
            if hasattr(kind, name):
                patches.enter_context(patch.object(kind, name, noting(getattr(kind, name))))
        yield usage


def _is_centred(rows: np.ndarray) -> bool:
    """Whether each column's mean is 0, but for rounding errors."""
    return bool(len(rows) and np.all(abs(rows.mean(axis=0, dtype=float)) <= 1e-6 * rows.std(axis=0)))
