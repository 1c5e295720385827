"""An assignment's folder: its manifest, and writing to it so that nothing is lost."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from prlib.practice import Question, Sheet

FORMAT = 1


def digest(*parts: Any, length: int = 32) -> str:
    """A stable fingerprint of JSON values."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:length]


def write(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that a crash leaves the old one or the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)


def write_keeping_old(path: Path, content: bytes) -> None:
    """Replace a file that a person may have edited. The version before goes into the folder `history`."""
    if path.exists():
        if (old := path.read_bytes()) == content:
            return
        write(path.parent / "history" / f"{path.stem}-{hashlib.sha256(old).hexdigest()[:8]}{path.suffix}", old)
    write(path, content)


@dataclass(frozen=True)
class Assignment:
    """What was released. `points` and `draw_versions` go by question id, in the order of the notebook."""

    folder: Path
    name: str
    sheet: str
    points: dict[str, float]
    draw_versions: dict[str, int]

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Read a folder's manifest, and make sure that this installation draws the numbers that were released."""
        path = folder / "manifest.json"
        if not path.is_file():
            raise ValueError(f"{folder} is not an assignment: it has no manifest.json. Make one with prlib release.")
        try:
            stored = json.loads(path.read_bytes())
            version = stored.pop("format")
            assignment = cls(folder, **stored) if version == FORMAT else None
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise ValueError(f"{path} is damaged ({error}). Restore it from a backup or from `history`.") from None
        if assignment is None:
            raise ValueError(f"{path} has format {version}, and this prlib reads format {FORMAT}. Upgrade prlib.")
        sheet = Sheet(assignment.sheet)
        installed = {id: sheet[id].declaration.draw_version for id in sheet.contents.known}
        for id, released in assignment.draw_versions.items():
            if installed.get(id) != released:
                raise ValueError(
                    f"{id} was released with draw version {released}, but this prlib has {installed.get(id, 'none')}. "
                    "The students' numbers would differ. Use the prlib that released the assignment."
                )
        return assignment

    def save(self) -> None:
        """Write the manifest."""
        stored = {"format": FORMAT} | {key: value for key, value in asdict(self).items() if key != "folder"}
        write_keeping_old(self.folder / "manifest.json", json.dumps(stored, indent=2).encode() + b"\n")

    @cached_property
    def questions(self) -> list[Question]:
        """The released questions, with their points and the classic numbers."""
        return list(Sheet(self.sheet, homework=self.points))

    @property
    def written(self) -> list[str]:
        """The ids of the questions that a person marks."""
        return [question.id for question in self.questions if question.kind == "text"]

    @property
    def max_score(self) -> float:
        """All points, the written ones included."""
        return sum(self.points.values())
