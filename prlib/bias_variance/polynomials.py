"""Least-squares polynomials for many training sets at once."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.polynomial.legendre import legvander

from prlib.bias_variance.checks import as_array, as_numbers
from prlib.pairing import refuse_reordered_columns, refuse_reordered_rows

MAX_DEGREE = 200
MAX_CONDITION = 1e12  # beyond this, fewer than four of float64's digits can be trusted


def polynomial_predictions(x: Any, y: Any, x_test: Any, degree: int, penalty: float = 0.0) -> np.ndarray:
    """Fit a polynomial to each row of `y`, and return its values at `x_test`, as (n_models, n_points).

    `x` has the shape of `y`, or is the one row of inputs that all training sets share. For a flat `y`, the
    result is flat too. Each fit minimises ``sum((y - fit) ** 2) + penalty * sum(w[1:] ** 2)``.

    The w weigh Legendre polynomials on the range of the set's own inputs. They span the same curves as 1, x, x^2,
    and so on, but are far from parallel. No direction is ever dropped: a fit that the inputs do not determine is
    refused.

    >>> polynomial_predictions([0, 1, 2], [[0, 1, 4], [1, 2, 3]], [3, 4], degree=2).round(9)
    array([[ 9., 16.],
           [ 4.,  5.]])
    """
    x, y, x_test = _checked(x, y, x_test, degree, penalty)
    low, high = x.min(axis=-1, keepdims=True), x.max(axis=-1, keepdims=True)
    centre, reach = (high + low) / 2, np.where(high > low, (high - low) / 2, 1)
    basis = legvander((x - centre) / reach, degree)
    if penalty:  # each extra row asks one weight to be 0
        extra = np.sqrt(penalty) * np.eye(degree + 1)[1:]
        basis = np.concatenate([basis, np.broadcast_to(extra, (*x.shape[:-1], *extra.shape))], axis=-2)

    q, r = np.linalg.qr(basis)  # one factorisation for each row of x
    if np.any(np.linalg.cond(r / np.linalg.norm(r, axis=-2, keepdims=True), 1) > MAX_CONDITION):
        raise ValueError(
            f"The inputs lie too close together to determine a polynomial of degree {degree} in float64. "
            "Lower the degree, or give a larger penalty."
        )
    weights = np.linalg.solve(r, q[..., : x.shape[-1], :].mT @ y[..., None])
    return np.asarray(legvander((x_test - centre) / reach, degree) @ weights)[..., 0]


def _checked(x: Any, y: Any, x_test: Any, degree: int, penalty: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    refuse_reordered_rows(x=x, y=y)
    refuse_reordered_columns(x=x, y=y)
    x, y, x_test = (as_numbers(as_array(a, name), name) for a, name in [(x, "x"), (y, "y"), (x_test, "x_test")])
    x, y, x_test = (a[:, 0] if a.shape[1:] == (1,) else a for a in (x, y, x_test))  # a column is one set
    if y.ndim > 2 or x.shape not in (y.shape, y.shape[-1:]) or x_test.ndim != 1:
        raise ValueError(
            f"The shapes do not match: x is {x.shape}, y is {y.shape} and x_test is {x_test.shape}. "
            "y must be (n,) or (n_models, n), x the same or (n,), and x_test (n_points,)."
        )
    if not isinstance(penalty, Real) or not 0 <= float(penalty) < np.inf:
        raise ValueError(f"penalty must be a finite number of at least 0, not {penalty!r}.")
    if not isinstance(degree, Integral) or not 0 <= degree <= MAX_DEGREE:
        raise ValueError(f"degree must be a whole number from 0 to {MAX_DEGREE}, not {degree!r}.")
    distinct = 1 + np.count_nonzero(np.diff(np.sort(x)), axis=-1).min()
    if degree >= distinct and not penalty:
        raise ValueError(
            f"A polynomial of degree {degree} needs {degree + 1} distinct inputs, but a training set has only "
            f"{distinct}. Lower the degree, or give a penalty."
        )
    return x, y, x_test
