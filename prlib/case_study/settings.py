"""The notebook's settings, checked against the columns of the file."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from prlib.case_study.target import find_column
from prlib.case_study.wording import listed


def as_list(names: Collection[str] | None) -> list[str]:
    """One name may be given without its brackets."""
    return [names] if isinstance(names, str) else list(map(str, names or ()))


@dataclass(frozen=True)
class Settings:
    """Each name is spelt as in the file. `unrelated` is the reader's word that no rows belong together."""

    target: str
    group: str | None
    unrelated: bool
    leave_out: list[str]
    keep: list[str]
    categories: list[str]

    @classmethod
    def read(cls, columns: Collection[str], target: str, group: str | bool | None, *lists: Collection[str]) -> Self:
        """`lists` are LEAVE_OUT, KEEP and CATEGORIES."""
        if group and not isinstance(group, str):
            raise TypeError(f"GROUP must be one column's name in quotes, not {group!r}.")
        target = find_column(target, columns)
        column = find_column(str(group), columns) if group else None
        leave_out, keep, categories = ([find_column(name, columns) for name in as_list(names)] for names in lists)
        if column == target:
            raise ValueError(f"GROUP cannot be the target {target!r}. It names each row's source, such as a patient.")
        if both := [name for name in keep if name in [*leave_out, target, column]]:
            raise ValueError(f"KEEP cannot hold {listed(both)}: it is the target, the GROUP, or in LEAVE_OUT.")
        return cls(target, column, group is False, leave_out, keep, categories)
