"""Looking inside an estimator, at its steps, members, splitters and grids of candidates."""

from collections.abc import Iterator
from typing import Any

from sklearn.base import clone
from sklearn.frozen import FrozenEstimator


def parts(value: Any) -> Iterator[Any]:
    """Yield a value and all that its parameters hold, at any depth. A frozen estimator is never fitted, so not that."""
    if isinstance(value, dict):
        inner = list(value.values())
    elif isinstance(value, list | tuple):
        inner = list(value)
    elif isinstance(value, type | FrozenEstimator):
        return
    else:
        yield value
        inner = list(value.get_params(deep=False).values()) if hasattr(value, "get_params") else []
    for part in inner:
        if not isinstance(part, str | int | float | None):
            yield from parts(part)


def unseeded_parts(estimator: Any) -> list[Any]:
    """The parts that leave their `random_state` at None."""
    return [part for part in parts(estimator) if getattr(part, "__dict__", {}).get("random_state", 0) is None]


def seeded_clone(estimator: Any, seed: int) -> Any:
    """Return an unfitted copy, in which each unseeded part has a seed of its own."""
    model = clone(estimator)
    for number, part in enumerate(unseeded_parts(model)):
        part.random_state = (seed + number) % 2**32
    return model


def refuse_inner_validation(estimator: Any, n: int) -> None:
    """Raise an error if a part would split a resample of n cases to validate on it."""
    for part in parts(estimator):
        if setting := _validating_setting(getattr(part, "__dict__", {}), n):
            raise ValueError(
                f"{type(part).__name__} validates inside its fit (see its `{setting}`). A resample holds copies of "
                "a case, which would land on both sides of that split and reward memorising. Bootstrap a model with "
                "fixed settings, or judge this one by cross-validation."
            )


def _validating_setting(settings: dict[str, Any], n: int) -> str | None:
    if "cv" in settings and not (isinstance(settings["cv"], str) and settings["cv"] == "prefit"):
        return "cv"
    if "early_stopping" in settings:
        stops = n > 10_000 if settings["early_stopping"] == "auto" else settings["early_stopping"]  # as scikit-learn
        return "early_stopping" if stops and settings.get("validation_fraction") is not None else None
    if "validation_fraction" in settings and settings.get("n_iter_no_change") is not None:  # gradient boosting
        return "n_iter_no_change"
    return None
