"""The part of a chapter that is generated: its flashcards."""

from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode

from prlib.practice.flashcards import folded, load_cards


def topic(path: Path) -> str:
    """The name that a chapter shares with its sheet and its cards: 01_metrics.ipynb gives "metrics"."""
    return path.stem.partition("_")[2]


def tags(cell: NotebookNode) -> list[str]:
    """A cell's tags."""
    return list(cell.metadata.get("tags", []))


def with_flashcards(chapter: NotebookNode, name: str) -> NotebookNode:
    """Fill the cell tagged "flashcards" from the chapter's cards."""
    chapter = deepcopy(chapter)
    for cell in chapter.cells:
        if "flashcards" in tags(cell):
            cell.source = folded(load_cards(name))
    return chapter
