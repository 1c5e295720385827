"""Running a class's notebooks in parallel. Each result is stored at once, so a second run does only what is new."""

import json
import warnings
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from joblib import Parallel, delayed
from tqdm import tqdm

from prteach.homework.assignment import Assignment, digest, write
from prteach.homework.content import read_content
from prteach.homework.execution import Run, execute
from prteach.homework.limits import Limits
from prteach.homework.notebook import trial
from prteach.homework.records import Submission
from prteach.homework.release import require_full_marks
from prteach.homework.sandbox import COURSE_CODE
from prteach.homework.scoring import Result, score
from prteach.homework.uploads import Upload, sender, wrapping_folders


@dataclass
class Batch:
    """`ran` counts the students' notebooks that had no stored result."""

    assignment: Assignment
    limits: Limits
    sandboxed: bool
    ran: int = 0

    @cached_property
    def _conditions(self) -> str:
        """All that a result depends on, besides the notebook: a mended checker must regrade too."""
        code = [path.read_text(encoding="utf-8") for folder in COURSE_CODE for path in sorted(folder.rglob("*.py"))]
        released = [self.assignment.name, self.assignment.sheet, self.assignment.draw_versions]
        return digest(code, released, asdict(self.limits), self.sandboxed)

    def _stored(self, version: str) -> Path:
        return self.assignment.folder / ".runs" / f"{digest(self._conditions, version)}.json"

    def _run(self, upload: Upload | None) -> tuple[str, Run | Result | str]:
        """Return the code's version, and a new run, a stored result, or why there is neither. None is the solution."""
        try:
            if upload and not upload.is_notebook:
                raise ValueError("it is not a notebook (.ipynb)")
            content = (
                read_content(upload.read(self.limits), self.assignment) if upload else trial(self.assignment, True)
            )
        except ValueError as problem:
            if upload is None:
                raise
            return digest(upload.path, upload.size), str(problem)
        version = digest(asdict(content))
        try:
            return version, Result.from_json(json.loads(self._stored(version).read_bytes()))
        except (FileNotFoundError, ValueError):
            return version, execute(content, self.assignment, self.limits, self.sandboxed)

    def _store(self, version: str, result: Result) -> None:
        if result.outcomes:  # a kernel that did not start deserves another try
            write(self._stored(version), json.dumps(asdict(result)).encode())

    def grade(self, uploads: list[Upload], jobs: int) -> list[Submission]:
        """Run and score each upload. The course's solution goes along, to prove that the limits are fair here."""
        # Threads suffice, as each only waits for its sandbox. Scoring stays in this one: it swaps sys.stdout.
        parallel = Parallel(jobs, backend="threading", return_as="generator", batch_size=1)
        with warnings.catch_warnings(), closing(parallel(map(delayed(self._run), [None, *uploads]))) as runs:
            warnings.filterwarnings("ignore", module="joblib")  # its advice on stopping early is not for instructors
            version, solution = next(runs)
            if isinstance(solution, Run):
                require_full_marks(proof := score(solution, self.assignment), self.assignment)
                self._store(version, proof)
            wrapping, progress = wrapping_folders(uploads), tqdm(runs, "Grading", len(uploads), unit="file")
            return [self._scored(upload, wrapping, *run) for upload, run in zip(uploads, progress, strict=True)]

    def _scored(self, upload: Upload, wrapping: int, version: str, run: Run | Result | str) -> Submission:
        if isinstance(run, Run):
            self.ran += 1
            self._store(version, run := score(run, self.assignment))
        result, problem = (None, run) if isinstance(run, str) else (run, "")
        return Submission(upload.path, sender(upload.path, wrapping), upload.is_notebook, version, result, problem)
