"""What the lecturer has decided about an assignment after its release."""

import re
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Self

from prlib.practice.wording import counted
from prteach.files import as_json, damaged, read_json, write_keeping_old

_PENALTY = re.compile(r"(\d+(?:[.,]\d+)?) ?(%|pt|points?) ?(/ ?day|(?:per|a) day)?", re.IGNORECASE)


@dataclass(frozen=True)
class Penalty:
    """An `amount` in per cent of the assignment's points or in points, taken once or for each day begun."""

    amount: float
    is_percent: bool
    is_daily: bool

    @classmethod
    def parse(cls, text: str) -> Self | None:
        """Read `--late-penalty`."""
        if text.strip().lower() in ("", "0", "none"):
            return None
        if not (found := _PENALTY.fullmatch(text.strip())):
            raise ValueError(f"--late-penalty {text}: write it like 10%, 10%/day, 2pt or 2pt/day, or 0 for none.")
        penalty = cls(float(found[1].replace(",", ".")), found[2] == "%", bool(found[3]))
        if penalty.is_percent and penalty.amount > 100:
            raise ValueError(f"--late-penalty {text}: a penalty cannot be more than 100%.")
        return penalty

    def points(self, days: int, max_score: float) -> float:
        """What so many days cost."""
        return self.amount * (max_score / 100 if self.is_percent else 1) * (days if self.is_daily else 1)

    def __str__(self) -> str:
        size = f"{self.amount:g}% of the assignment's points" if self.is_percent else counted(self.amount, "point")
        return size + " for each day" * self.is_daily


@dataclass
class Settings:
    """`extensions` end at an ISO time, by student. `column` and `scale` are the last export's options.

    `lms_maximum` is what the marks are out of in the LMS, if they were converted.
    """

    late_penalty: str = ""
    extensions: dict[str, str] = field(default_factory=dict)
    column: str | None = None
    scale: bool | None = None
    lms_maximum: float | None = None

    @classmethod
    def load(cls, folder: Path, late_penalty: str | None = None) -> Self:
        """Those of a folder, perhaps with a new penalty."""
        path = folder / "settings.json"
        try:
            settings = cls(**read_json(path)) if path.exists() else cls()
        except TypeError as error:
            raise damaged(path, error) from None
        settings.late_penalty = settings.late_penalty if late_penalty is None else late_penalty
        Penalty.parse(settings.late_penalty)
        return settings

    def running_extensions(self) -> dict[str, datetime]:
        """Those that are not over."""
        ends = {student: datetime.fromisoformat(end) for student, end in self.extensions.items()}
        return {student: end for student, end in ends.items() if end >= datetime.now()}

    def save(self, folder: Path) -> None:
        """Write them, once there are any."""
        if self != Settings() or (folder / "settings.json").exists():
            write_keeping_old(folder / "settings.json", as_json(asdict(self)))
