"""The support vector machine. Start with `smo`, which is the plain algorithm.

`estimator` wraps its fast form, `solver`, whose steps are in `dual`, `joint` and `interior`, and which `gram` feeds.
"""

from prlib.svm.errors import NotSeparable, Unsolved
from prlib.svm.estimator import KernelSVM
from prlib.svm.inputs import MAX_ROWS

__all__ = ["MAX_ROWS", "KernelSVM", "NotSeparable", "Unsolved"]
