"""Arithmetic for the Gaussian model, in forms that lose few digits and make few passes."""

import numpy as np


def moments(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column's mean and its scatter, the sum of squared deviations.

    Measuring from the first row takes out a large offset, and gives a constant column a scatter of exactly 0.
    """
    deviations = X - X[0]
    shift = deviations.mean(axis=0)
    deviations -= shift
    return X[0] + shift, np.einsum("ij,ij->j", deviations, deviations)


def summed_log_densities(X: np.ndarray, means: np.ndarray, scale: np.ndarray, peak: np.ndarray) -> np.ndarray:
    """sum_j log N(x_j; mean_kj, var_kj), for each row and class."""
    with np.errstate(over="ignore"):
        z = X[..., None, :] - means
        z *= scale
        return np.einsum("...j->...", peak) - 0.5 * np.einsum("...j,...j->...", z, z)
