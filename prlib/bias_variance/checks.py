"""The checks at the edge of this package: arrays of the right shape, holding the right kind of value."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from prlib.labels import encode_labels
from prlib.pairing import refuse_reordered_columns


def as_array(values: Any, name: str) -> np.ndarray:
    """Return a rectangular array that is not empty. A list keeps its values' types, so 1 does not become "1"."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has missing values (masked entries). Drop those points first.")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Each needs one entry for each point.") from None
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or a list, not of type {type(values).__name__}.")
    if array.size == 0:
        raise ValueError(f"{name} is empty: its shape is {array.shape}.")
    return np.array(values, dtype=object) if array.dtype.kind == "U" and array is not values else array


def as_numbers(array: np.ndarray, name: str, advice: str = "") -> np.ndarray:
    """Return finite float64 values. `advice` follows the error for values that are not numbers."""
    if array.dtype.kind not in "biuf":
        for value in array.ravel().tolist():
            if not isinstance(value, Real | np.bool_):
                raise TypeError(f"{name} holds {value!r}, which is not a real number. {advice}".strip())
    numbers = array.astype(np.float64, copy=False)
    if not np.isfinite(numbers).all():
        first = np.argwhere(~np.isfinite(numbers))[0].tolist()
        raise ValueError(f"{name} has missing or infinite values, the first at index {first}.")
    return numbers


def as_codes(predictions: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, int]:
    """Return both tables of labels as positions among all their classes, and the number of those."""
    predicted, (said,) = encode_labels(predictions=predictions.ravel())
    observed, (seen,) = encode_labels(y=y.ravel())
    classes, (position,) = encode_labels(labels=predicted + observed)
    return position[said].reshape(predictions.shape), position[len(predicted) + seen].reshape(y.shape), len(classes)


def as_tables(predictions: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """Return predictions as (n_models, n_points), and y as (n_draws, n_points). Nothing is left to broadcasting."""
    _refuse_reordered_points(predictions, y)
    predictions, y = as_array(predictions, "predictions"), as_array(y, "y")
    if predictions.ndim != 2:
        raise ValueError(
            f"predictions has shape {predictions.shape}, but must be (n_models, n_points): "
            "a row for each fitted model, with one prediction for each test point."
        )
    n_points = predictions.shape[1]
    if y.shape in [(n_points,), (n_points, 1)]:
        return predictions, y.reshape(1, n_points)
    if y.ndim == 2 and y.shape[1] == n_points:
        return predictions, y
    advice = ""
    if len(y) == n_points and y.ndim == 2:
        advice = " If the draws of y are in columns, pass y.T."
    elif len(y) == len(predictions):
        advice = " If the models are in columns, pass predictions.T."
    raise ValueError(
        f"The shapes do not match: predictions is {predictions.shape}, read as (n_models, n_points), "
        f"so y must be ({n_points},) or (n_draws, {n_points}), but it is {y.shape}.{advice}"
    )


def refuse_possible_labels(predictions: np.ndarray, y: np.ndarray) -> None:
    """Raise an error if all values are whole, since they may then be amounts or the names of classes."""
    if all(np.array_equal(values, values.round()) for values in (y, predictions)):
        raise ValueError(
            "predictions and y hold only whole numbers, so say which loss you mean: "
            'loss="zero_one" if they are class labels, or loss="squared" if they are amounts.'
        )


def _refuse_reordered_points(predictions: Any, y: Any) -> None:
    """A point is a column of a table, or an entry of a Series. A list may hold a Series for each model or draw."""
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    named: list[tuple[str, Any]] = []
    for name, table in [("predictions", predictions), ("y", y)]:
        parts = (
            {f"{name}[{k}]": row for k, row in enumerate(table)} if isinstance(table, list | tuple) else {name: table}
        )
        named += [(label, part) for label, part in parts.items() if isinstance(part, pd.Series | pd.DataFrame)]
    for other in named[1:]:
        refuse_reordered_columns(**dict([named[0], other]))
