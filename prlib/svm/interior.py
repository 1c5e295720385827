"""A leap to the optimum of a linear SVM, by an interior-point method with Mehrotra's predictor and corrector.

Each case has two pairs: alpha and its clearance z beyond the edge, and the room C - alpha and the slack xi. At the
optimum, one member of each pair is 0. The method keeps all four positive, and shrinks their products together by
Newton's steps. Those need only a matrix of features by features, and about fifteen of them suffice whatever C is.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from prlib.svm.dual import Dual

MAX_ROUNDS = 40


def work(X: np.ndarray) -> float:
    """About what a leap costs, in the solver's units."""
    n, d = X.shape
    return 800 + n * (1.5 + d * (d + 20) / 1_500) + d**3 / 2_000


def leap(dual: Dual, X: np.ndarray) -> None:
    """Move all multipliers to the method's result, if that is feasible and gains. Other steps then polish it."""
    alpha = _multipliers(X, dual.y, dual.C)
    beta, free = alpha * dual.y, (alpha > 0) & (alpha < dual.C)
    if free.any():  # setting the others to their bounds has left the sum a little off 0
        beta[free] -= beta.sum() / free.sum()
    feasible = np.all((dual.low <= beta) & (beta <= dual.high)) and abs(beta.sum()) <= 1e-14 * alpha.sum()
    w = beta @ X
    if feasible and beta @ dual.y - w @ w / 2 > dual.objective():
        moved = np.flatnonzero(beta != dual.beta)
        dual.move(moved.tolist(), beta[moved].tolist())


def _multipliers(X: np.ndarray, y: np.ndarray, C: float) -> np.ndarray:
    n, d = X.shape
    A = y[:, None] * np.column_stack([X, np.ones(n)])  # A @ (w, b) is y f(x)
    penalised = np.diag([1.0] * d + [0.0])  # w, and not b
    weights = np.zeros(d + 1)
    prices, gaps = np.full((2, n), C / 2), np.ones((2, n))  # the rows are alpha and C - alpha, and z and xi
    for _ in range(MAX_ROUNDS):
        products = prices * gaps
        if (total := products.sum()) < 1e-9 * prices[0].sum():
            break
        stiffness = gaps / prices
        give = 1 / (stiffness[0] + stiffness[1])
        factor, failed = dpotrf(penalised + (A.T * give) @ A)
        if failed:
            break
        off_edge, off_balance = A @ weights - 1 - gaps[0] + gaps[1], penalised @ weights - prices[0] @ A
        wanted = -products  # the predictor aims at products of 0
        for corrected in (False, True):
            pull = wanted / prices
            push = give * (pull[0] - pull[1] - off_edge)
            d_weights = dpotrs(factor, push @ A - off_balance)[0]
            d_alpha = push - give * (A @ d_weights)
            d_prices = np.array([d_alpha, -d_alpha])
            d_gaps = pull - stiffness * d_prices
            t = 0.99 / max(0.99, -(d_prices / prices).min(), -(d_gaps / gaps).min())  # stop short of every bound
            if not corrected:  # the less the predictor achieves, the more the corrector only evens the products out
                reached = np.vdot(prices + t * d_prices, gaps + t * d_gaps)
                wanted = (reached / total) ** 3 * total / (2 * n) - products - d_prices * d_gaps
        weights, prices, gaps = weights + t * d_weights, prices + t * d_prices, gaps + t * d_gaps
    at_zero, at_cap = prices / prices[0].max() < gaps
    return np.where(at_zero, 0, np.where(at_cap, C, prices[0]))
