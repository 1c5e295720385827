"""What one submission, and one download, may use. Each limit is an option of `prlib grade`."""

from dataclasses import dataclass, field
from typing import Any


def _limit(default: float, meaning: str) -> Any:
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True)
class Limits:
    """The defaults are far above what an honest submission needs."""

    cell_seconds: float = _limit(20, "time that one cell may compute or sleep")
    total_seconds: float = _limit(120, "the same for one submission")
    memory_mb: float = _limit(2_000, "memory for one submission, its files included")
    notebook_mb: float = _limit(50, "size of one notebook")
    disk_mb: float = _limit(100, "files that one submission may write")
    output_mb: float = _limit(10, "size of one submission's answers")
    processes: float = _limit(16, "processes of one submission")
    archive_entries: float = _limit(20_000, "files in the download")
    archive_mb: float = _limit(10_000, "unpacked size of the download")

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not 0 < value < 1e9:
                raise ValueError(f"--{name.replace('_', '-')} must be a positive number below 1e9, not {value}.")
            object.__setattr__(self, name, float(value))
