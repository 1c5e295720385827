"""Showing Markdown under a cell."""

from collections.abc import Sequence
from dataclasses import dataclass

from prlib.practice.wording import one_line, paragraphs


@dataclass(repr=False)
class _Page:
    markdown: str

    def _repr_markdown_(self) -> str:
        return self.markdown

    def __repr__(self) -> str:
        return self.markdown


def show(markdown: str) -> None:
    """Render Markdown in a notebook, or print it anywhere else."""
    from IPython.display import display  # a grader never shows anything, and is spared the import

    display(_Page(markdown))


def show_hints(hints: Sequence[str], count: int) -> None:
    """Show so many of a question's hints."""
    shown = enumerate(map(one_line, hints[:count]), 1)
    more = "*Run this again for the next hint.*" if count < len(hints) else ""
    parts = [f"**Hint {number} of {len(hints)}.** {hint}" for number, hint in shown]
    show(paragraphs(*parts, more) or "This question has no hints.")
