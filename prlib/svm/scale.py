"""What ``gamma="scale"`` means for each kernel."""

import numpy as np

from prlib.kernels import chi_squared_distance

# The most that the features' means may differ, and lie from 0, in units of the features' own standard deviation
MAX_DIFFERENCE, MAX_OFFSET = 4, 300


def default_gamma(kernel: str, X: np.ndarray) -> float:
    """One over the spread of the data, in the kernel's own terms.

    For RBF that is the sum of the features' variances, so that a shift changes nothing. For chi-squared it is the mean
    distance to the mean case. The polynomial and sigmoid kernels depend on the origin. They take the features times
    the variance of all entries, as in scikit-learn, and refuse data whose place would drown their shape.

    >>> default_gamma("rbf", np.array([[0.0, 2000.0], [2.0, 2002.0]]))
    0.5
    """
    if np.all(X[1:] == X[:-1]):  # equal rows have a spread only by rounding
        return 1.0
    if kernel == "chi_squared":
        spread = chi_squared_distance(X.mean(axis=0, keepdims=True), X).mean()
    elif kernel == "rbf":
        spread = X.var(axis=0).sum()
    else:
        _refuse_far_origin(kernel, X)
        spread = X.shape[1] * X.var()
    return 1 / float(spread) if spread else 1.0


def _refuse_far_origin(kernel: str, X: np.ndarray) -> None:
    means, deviation = X.mean(axis=0), np.sqrt(X.var(axis=0).mean())
    if means.std() > MAX_DIFFERENCE * deviation or np.abs(means).mean() > MAX_OFFSET * deviation:
        far = np.abs(means).argmax()
        raise ValueError(
            f"The {kernel} kernel depends on the origin, and feature {far} lies far from it: its mean is "
            f"{means[far]:g}, while the features vary by about {deviation:.3g}. So gamma='scale' would hide the "
            "classes. Standardise the features, use the RBF kernel, or give gamma as a number."
        )
