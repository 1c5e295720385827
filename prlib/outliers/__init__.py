"""Finding outliers: the isolation forest, and the features that let it see context and runs.

Start with `tree`, which is one plain isolation tree. `batched` is its fast form, and `forest` the estimator.
"""

from prlib.outliers.batched import average_path_length
from prlib.outliers.features import remove_context, robust_z, windows
from prlib.outliers.forest import IsolationForest

__all__ = ["IsolationForest", "average_path_length", "remove_context", "robust_z", "windows"]
