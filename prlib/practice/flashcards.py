"""Each chapter's flashcards, read from `exercises/cards/<chapter>.toml`."""

import tomllib
from dataclasses import dataclass

from prlib.course import CARDS


@dataclass(frozen=True)
class Card:
    """A question and its answer, in Markdown. The id never changes, so that an edited card stays the same card."""

    id: str
    front: str
    back: str


def has_cards(chapter: str) -> bool:
    """Whether a notebook of this name has any."""
    return (CARDS / f"{chapter}.toml").is_file()


def load_cards(chapter: str) -> list[Card]:
    """Return the cards of a chapter, which is named like its sheet."""
    source = (CARDS / f"{chapter}.toml").read_text(encoding="utf-8")
    return [Card(f"{chapter}/{name}", **sides) for name, sides in tomllib.loads(source).items()]


def folded(cards: list[Card]) -> str:
    """Return Markdown in which each answer opens on a click, with no kernel or script."""
    return "\n\n".join(
        f"**{number}.** {card.front}\n\n<details><summary>Answer</summary>\n\n{card.back}\n\n</details>"
        for number, card in enumerate(cards, 1)
    )
