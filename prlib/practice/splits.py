"""For code questions on validation: reading the splits that a function returns, and watching what it fits."""

from typing import Any

from prlib.practice.coding import Fault

Splits = list[tuple[list[int], list[int]]]


def read_splits(result: Any, n: int) -> Splits | Fault:
    """Return pairs of lists of positions, or what is wrong with their form."""
    splits = [(list(train), list(test)) for train, test in result]
    for position in (position for split in splits for part in split for position in part):
        if type(position) is not int:
            return Fault("your splits must hold positions as whole numbers, not floats or masks of True and False.")
        if not 0 <= position < n:
            return Fault(f"your splits hold the position {position}, but the cases are numbered 0 to {n - 1}.")
    return splits


def spied_pipeline() -> tuple[list[tuple[str, list[int]]], Any, Any, Any]:
    """Return a log, and a scaler, a selector and a classifier that add their name and their rows to it at each fit.

    Column 0 of X must hold each row's number, and the classes must be 0 and 1.
    """
    from prlib.practice import spies  # it loads scikit-learn

    log = spies.Log()
    return log.fits, spies.Scaler(log), spies.Selector(log), spies.Classifier(log)
