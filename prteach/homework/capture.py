"""Runs in the student's kernel: finds an answer by its name, and leaves it as JSON for the runner."""

import json
import os
import sys
from pathlib import Path

from IPython.core.getipython import get_ipython

from prlib.practice import Sheet

_ANSWER = Path(os.environ.get("XDG_RUNTIME_DIR", ""), "answer.json")


def prepare(sheet: str) -> None:
    """Load the sheet before the student's code runs, and keep `print` and `exit` from harming the kernel."""
    list(Sheet(sheet))
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115 (open until the kernel ends)
    get_ipython().ask_exit = lambda: None  # type: ignore[union-attr]


def report(sheet: str, question: str) -> None:
    """Capture one answer, together with whose numbers the notebook has drawn at this point."""
    variables = vars(sys.modules["__main__"])
    theirs = variables.get("sheet")
    built = isinstance(theirs, Sheet)
    if not isinstance(theirs, Sheet):  # the first cell failed, or the name has been used for something else
        theirs = Sheet(sheet, str(variables.get("STUDENT", "")), str(variables.get("ASSIGNMENT", "")))
    captured = Sheet(sheet, theirs.student, theirs.assignment)[question].capture(variables.get(question, ...))
    found = {"sheet": theirs.name, "student": theirs.student, "assignment": theirs.assignment, "built": built}
    _ANSWER.write_text(json.dumps(found | {"defined": question in variables, "captured": captured}))
