"""Every file that was ever handed in. A download adds to them, so a late file joins its class."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from prteach.files import as_json, digest, read_json, write
from prteach.grading.content import Content, read_content
from prteach.grading.results import Result
from prteach.homework.assignment import Assignment
from prteach.lms.uploads import Sender, Upload, sender, wrapping_folders
from prteach.running.limits import Limits

_SAME_TIME = 2  # seconds, as a zip file keeps no finer times


@dataclass
class Submission:
    """A file from the download `source`, with its result or with the `problem` that keeps it from being run.

    `content` names its stored copy, and `version` stands for its answers. A folder of format 1 kept no copies, so
    there the result is all that remains of a file.
    """

    file: str
    sender: Sender
    is_notebook: bool
    version: str
    content: str = ""
    problem: str = ""
    source: str = ""
    modified: float = 0
    is_replaced: bool = False
    result: Result | None = None

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Undo `to_json`."""
        result = data["result"] and Result.from_json(data["result"])
        fields: dict[str, Any] = {"sender": Sender(**data["sender"]), "result": result}
        return cls(**data | fields)

    def to_json(self) -> dict[str, Any]:
        """A result is left out if it can be worked out again."""
        return asdict(replace(self, result=None) if self.content else self)

    def is_same_as(self, other: "Submission") -> bool:
        """Whether the two hold the same work."""
        return self.content == other.content if self.content and other.content else self.version == other.version


class Inbox:
    """The folder `received`."""

    def __init__(self, assignment: Assignment, before: Callable[[], list[Submission]]) -> None:
        self.assignment, self._folder = assignment, assignment.folder / "received"
        self._index = self._folder / "index.json"
        self.all = list(map(Submission.from_json, read_json(self._index))) if self._index.exists() else before()
        self.remarks: list[str] = []

    @property
    def current(self) -> list[Submission]:
        """Those that no newer file has replaced."""
        return [submission for submission in self.all if not submission.is_replaced]

    def content(self, submission: Submission) -> Content:
        """The stored copy."""
        stored = read_json(self._folder / f"{submission.content}.json")
        return Content([(kind, source) for kind, source in stored["cells"]], stored["told"])

    def save(self) -> None:
        """Write the list of files."""
        write(self._index, as_json([submission.to_json() for submission in self.all]))

    def read(self, uploads: list[Upload], download: Path, limits: Limits) -> list[Submission]:
        """Store a copy of each notebook's cells."""
        wrapping, source = wrapping_folders(uploads, download), digest(str(download.resolve()), length=12)
        versions = {submission.content: submission.version for submission in self.all}
        new = []
        for upload in uploads:
            who, version = sender(upload.path, wrapping), digest(upload.path, upload.size)
            submission = Submission(
                upload.path, who, upload.is_notebook, version, source=source, modified=upload.modified
            )
            try:
                if not upload.is_notebook:
                    raise ValueError("it is not a notebook (.ipynb)")
                content = read_content(upload.read(limits))
                name = submission.content = digest(content.cells, content.told)
                submission.version = versions.get(name) or content.version(self.assignment.written)
                if not (path := self._folder / f"{name}.json").exists():
                    write(path, as_json(vars(content)))
            except (ValueError, RecursionError) as problem:
                submission.content, submission.problem = "", str(problem)
            new.append(submission)
        return new

    def add(self, new: list[Submission], whose: Callable[[Submission], Hashable], replacing: bool) -> None:
        """Each student's new files replace their earlier ones where it is clear which came later."""
        earlier, arrived = defaultdict(list), defaultdict(list)
        for submission in self.all:
            earlier[whose(submission)].append(submission)
        for submission in new:
            arrived[whose(submission)].append(submission)

        files, versions = {submission.file for submission in new}, {submission.version for submission in new}
        for student in earlier.keys() - arrived.keys():
            for old in earlier[student]:
                was_renamed = old.source in ("", new[0].source) and old.file not in files and old.version in versions
                old.is_replaced |= was_renamed or old.file in files and old.version in versions
        for student, theirs in arrived.items():
            earlier[student] = self._merged(earlier[student], theirs, replacing)
        self.all = [submission for theirs in earlier.values() for submission in theirs]

    def _merged(self, earlier: list[Submission], new: list[Submission], replacing: bool) -> list[Submission]:
        replaced = [old for old in earlier if old.is_replaced]
        others = _not_among(earlier, new)
        has_returned = not _not_among(new, earlier) and len(_not_among(new, replaced)) < len(new)
        rivals = [old for old in earlier if not old.is_replaced and old.source != new[0].source]
        newest = max(submission.modified for submission in new)
        if not replacing and has_returned and rivals and newest <= max(old.modified for old in replaced) + _SAME_TIME:
            self.remarks.append(f"Passed over, as a newer file has replaced it: {new[0].file}")
            return earlier
        for old in others:
            is_later = not has_returned and newest >= old.modified - _SAME_TIME
            old.is_replaced |= replacing or old.source == new[0].source or is_later and _takes_the_place(new, old)
        return [*others, *new]


def _not_among(submissions: list[Submission], others: list[Submission]) -> list[Submission]:
    by_file = defaultdict(list)
    for other in others:
        by_file[other.file].append(other)
    return [submission for submission in submissions if not any(map(submission.is_same_as, by_file[submission.file]))]


def _takes_the_place(new: list[Submission], old: Submission) -> bool:
    """Moodle's download is all of a student's present files. Canvas's numbers settle the order by themselves."""
    is_moodle = old.sender.is_moodle and new[0].sender.is_moodle
    return is_moodle or any(old.file.rpartition("/")[2] == submission.file.rpartition("/")[2] for submission in new)
