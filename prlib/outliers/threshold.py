"""The default threshold of an isolation forest, which follows the scores of its training rows."""

from collections.abc import Callable

import numpy as np

ROWS = 2_048  # enough to find the quartiles of the scores


def fence(scores: np.ndarray, n_features: int, psi: int) -> float:
    """Q3 + 1.5 (1 + 1/d) IQR of the scores, but at most 0.6 + 1/psi.

    No fixed threshold will do, since all scores draw together as the number d of features grows. With few features,
    the scores of clean data have a long upper tail, hence the 1/d. The ceiling is for outliers so many that they
    stretch the quartiles, and for ties that leave no IQR. Small trees give high scores by luck, hence the 1/psi.

    >>> round(fence(np.array([0.40, 0.41, 0.42, 0.43, 0.55]), n_features=3, psi=256), 3)
    0.47
    """
    q1, q3 = np.quantile(scores, [0.25, 0.75])
    ceiling = 0.6 + 1 / psi
    if q3 == q1:
        return ceiling
    return float(min(q3 + 1.5 * (1 + 1 / n_features) * (q3 - q1), ceiling))


class PendingFence:
    """The fence of a sample of the training rows. Scoring them takes as long as the fit, so it waits until needed."""

    def __init__(self, X: np.ndarray, psi: int, rng: np.random.Generator) -> None:
        self.psi = psi
        self.rows_or_fence: np.ndarray | float = X[rng.choice(len(X), min(len(X), ROWS), replace=False, shuffle=False)]

    def value(self, score: Callable[[np.ndarray], np.ndarray]) -> float:
        """Return the fence. The first call works it out, and lets go of the rows."""
        rows = self.rows_or_fence
        if isinstance(rows, float):
            return rows
        n_varying = np.count_nonzero(rows.min(axis=0) < rows.max(axis=0))
        self.rows_or_fence = value = fence(score(rows), int(n_varying), self.psi)
        return value
