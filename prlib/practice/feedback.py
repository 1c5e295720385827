"""What a check says."""

import html
from dataclasses import dataclass
from typing import Literal

from prlib.practice.wording import as_html

Status = Literal["correct", "partial", "wrong", "unanswered", "manual"]

_COLORS = {"correct": "#009E73", "partial": "#E69F00", "wrong": "#D55E00", "unanswered": "#999", "manual": "#0072B2"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """The result of a check. It shows itself as the last line of a cell.

    `score` runs from 0 to 1. `mistakes` names each known mistake that fits, the best fit first.
    `reread` is set when the fault lies in the idea, and not merely in how the answer was written.
    `step` is the first step of the working that may be off, where no mistake fits.
    """

    status: Status
    score: float
    headline: str
    detail: str = ""
    mistakes: tuple[str, ...] = ()
    reread: bool = False
    step: str | None = None

    @property
    def mistake(self) -> str | None:
        """The known mistake that fits best, if there is one."""
        return self.mistakes[0] if self.mistakes else None

    @property
    def message(self) -> str:
        """All of the feedback, as plain text."""
        return f"{self.headline} {self.detail}".strip()

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        detail = as_html(self.detail)
        style = f"border-left:5px solid {_COLORS[self.status]};padding:0.4em 0.8em;max-width:55em"
        return f'<div role="status" style="{style}"><strong>{html.escape(self.headline)}</strong> {detail}</div>'


CORRECT = Feedback("correct", 1.0, "Correct.")
UNANSWERED = Feedback("unanswered", 0.0, "Unanswered.", "Replace `...` with your answer, and run both cells.")


def wrong(detail: str, mistakes: tuple[str, ...] = ()) -> Feedback:
    """Feedback for an answer that was understood, and earns nothing."""
    return Feedback("wrong", 0.0, "Not yet.", detail, mistakes, reread=True)


def wrong_form(detail: str) -> Feedback:
    """Feedback for an answer that cannot be read as one."""
    return Feedback("wrong", 0.0, "Check the form.", detail)
