"""Drawing a question's variants, and telling whether an edit has changed them."""

from collections.abc import Iterable

from prlib.practice.declaration import Declaration, Variant
from prlib.practice.draws import Draws
from prlib.practice.encoding import encode
from prteach.files import digest


def draw(question: Declaration, draws: Draws) -> Variant:
    """The variant that these draws give."""
    return question.variant(question.numbers(draws), draws)


def probes(question: Declaration, count: int) -> list[Draws]:
    """Draws that stand in for students whose ids are not known."""
    return [Draws("probe", question.id, question.draw_version, k) for k in range(count)]


def fingerprint(question: Declaration, seeds: Iterable[Draws], salt: str = "") -> str:
    """A short text that changes with the numbers or the order of the options, and not with the wording or the key."""
    drawn = []
    for draws in seeds:
        variant = draw(question, draws)
        drawn.append([encode(variant.numbers), list(getattr(variant, "letters", ()))])
    return digest(salt, question.kind, drawn, length=12)
