"""One description of a variant for every outlet without a checker: a paper, its key, and an LMS's quiz."""

import math
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal

from prlib.practice import Mistake
from prlib.practice.advice import KEEP_DIGITS
from prlib.practice.declaration import Declaration, Variant, either, render
from prlib.practice.key import Key
from prlib.practice.matching import MatchingVariant
from prlib.practice.numeric import WorkedVariant
from prlib.practice.reading import Path
from prlib.practice.target import Target
from prlib.practice.verbal import ChoiceVariant, WrittenVariant
from prlib.practice.wording import one_line, paragraphs

NO_CODE = "code needs a notebook"


@dataclass(frozen=True)
class Span:
    """The numbers within a margin of a value, both ends included. They are decimals, so that they print exactly."""

    value: Decimal
    margin: Decimal

    @classmethod
    def around(cls, target: Target, margin: float) -> "Span":
        """A count has no margin. Any other value gets three more decimals than are asked for."""
        if target.whole:
            return cls(Decimal(int(target.value)), Decimal(0))
        places = target.places + 3
        return cls(*(Decimal(f"{number:.{places}f}") + 0 for number in (target.value, margin)))

    @property
    def low(self) -> Decimal:
        """The least number in it."""
        return self.value - self.margin

    @property
    def high(self) -> Decimal:
        """The greatest."""
        return self.value + self.margin

    def overlaps(self, other: "Span") -> bool:
        """Whether any number is in both."""
        return abs(self.value - other.value) <= self.margin + other.margin


def written(number: Decimal) -> str:
    """A number in full, with no exponent and no zeros at its end.

    >>> written(Decimal("0.00000120")), written(Decimal("1200.0"))
    ('0.0000012', '1200')
    """
    return f"{number.normalize():f}"


@dataclass(frozen=True)
class Slip:
    """What a known mistake puts into one blank. `span` is None for a word, and for a value that is undefined."""

    mistake: Mistake
    shown: str
    span: Span | None = None


@dataclass(frozen=True)
class Blank:
    """One number or word to fill in. `path` has its row and its column in a table, and is empty for a lone number.

    `span` is the accepted range. `slips` are the mistakes that give something else here.
    """

    path: Path
    shown: str
    slips: list[Slip]
    span: Span | None = None
    is_whole: bool = False
    places: int = 0

    @property
    def label(self) -> str:
        """Its name in a sentence."""
        return ", ".join(self.path).replace("_", " ")

    @property
    def too_near(self) -> list[Slip]:
        """The mistakes whose value would be accepted."""
        return [slip for slip in self.slips if self.span and slip.span and self.span.overlaps(slip.span)]

    def feedback(self) -> dict[Span | str, str]:
        """What each wrong value is told, by its range or its word. Mistakes that give the same one share it."""
        alike: dict[Span | str, list[Mistake]] = {}
        for slip in self.slips:
            if slip not in self.too_near and (slip.span or not self.span):
                alike.setdefault(slip.span or slip.shown, []).append(slip.mistake)
        return {value: either(mistakes) for value, mistakes in alike.items()}


@dataclass(frozen=True)
class Option:
    """An option of a choice. The right one has no mistake."""

    letter: str
    text: str
    mistake: Mistake | None


@dataclass(frozen=True)
class Item:
    """`text`, `solution` and the hints are Markdown. Numbers and words have `blanks`, and a choice has `options`.

    `words` may go into a blank. An essay has its `criteria`, and its model answer as the `solution`.
    `steps` counts those of the working.
    """

    kind: Literal["numbers", "words", "choice", "essay"]
    title: str
    text: str
    solution: str
    hints: list[str]
    blanks: list[Blank] = field(default_factory=list)
    options: list[Option] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    criteria: list[str] = field(default_factory=list)
    decimals: int = 0
    steps: int = 0

    def only(self, position: int) -> "Item":
        """The same question, asking for one of its blanks."""
        return replace(self, blanks=[self.blanks[position]])

    @property
    def is_whole(self) -> bool:
        """Whether every blank takes a count."""
        return all(blank.is_whole for blank in self.blanks)

    @property
    def unfairness(self) -> str:
        """Why a marker who goes by ranges alone could not mark it fairly, or nothing."""
        if self.kind == "numbers" and not all(blank.span for blank in self.blanks):
            return "its answer is undefined, which cannot be typed there"
        near, caught = set[str](), set[str]()
        for blank in self.blanks:
            too_near = blank.too_near
            for slip in blank.slips:
                (near if slip in too_near else caught).add(slip.mistake.name)
        return f"the mistake {min(near - caught)} gives a value in the accepted range" if near - caught else ""

    @property
    def digits(self) -> str:
        """What a student is told about digits."""
        if self.is_whole:
            return "Give a whole number." if len(self.blanks) == 1 else "Give whole numbers."
        is_tiny = any(blank.places > self.decimals for blank in self.blanks)
        asked = f"Give at least {self.decimals} decimal{'s' * (self.decimals != 1)}"
        asked += ", and at least two significant digits" * is_tiny
        return f"{asked}. {KEEP_DIGITS.format(digits=self.decimals + 2)}"

    def grid(self) -> tuple[list[str], dict[str, list[Blank]]]:
        """The blanks as a table: the columns' names, and each row by its name. A list has one column."""
        if all(len(blank.path) < 2 for blank in self.blanks):
            return [], {blank.label: [blank] for blank in self.blanks}
        rows: dict[str, list[Blank]] = {}
        for blank in self.blanks:
            rows.setdefault(blank.path[0].replace("_", " "), []).append(blank)
        return list(dict.fromkeys(blank.path[-1].replace("_", " ") for blank in self.blanks)), rows


def describe(variant: Variant) -> Item:
    """All that an outlet needs of a variant."""
    declared = variant.declaration
    explanation = render(declared.explanation, variant.numbers)
    item = Item("numbers", declared.title, variant.text(), variant.explained(), list(map(one_line, declared.hints)))
    if isinstance(variant, WorkedVariant):
        blanks = [_number(variant.key, path, declared) for path in variant.key.entries]
        return replace(item, blanks=blanks, decimals=variant.key.decimals, steps=len(variant.steps))
    if isinstance(variant, MatchingVariant):
        return replace(item, kind="words", blanks=_words(variant), words=list(variant.declaration.words))
    if isinstance(variant, ChoiceVariant):
        texts = variant.options()
        options = [
            Option(at, texts[at], _plain(declared.mistake(name)) if name else None)
            for name, at in variant.letters.items()
        ]
        solution = paragraphs(f"The right option is: {texts[variant.right_answer()]}", explanation)
        return replace(item, kind="choice", options=options, solution=solution)
    if isinstance(variant, WrittenVariant):
        criteria = list(map(one_line, variant.declaration.criteria))
        return replace(item, kind="essay", criteria=criteria, solution=paragraphs(variant.right_answer(), explanation))
    raise ValueError(NO_CODE)


def _plain(mistake: Mistake) -> Mistake:
    """Without its function, an item can go from one process to another."""
    return Mistake(mistake.name, mistake.sentence)


def _number(key: Key, path: Path, declared: Declaration) -> Blank:
    """The range is the checker's wider one, or if a mistake lies in that, the one that honest rounding needs."""
    target, slips = key.target(path), []
    for mistake in declared.mistakes:
        if key.changes(mistake.name, path):
            wrong = Target(key.mistaken[mistake.name][path], key.decimals)
            span = Span.around(wrong, max(wrong.tolerance, target.tolerance)) if math.isfinite(wrong.value) else None
            slips.append(Slip(_plain(mistake), str(wrong) if span else "undefined", span))
    blank = Blank(path, str(target), slips, None, target.whole, target.places)
    if not math.isfinite(target.value):
        return blank
    narrow, wide = (replace(blank, span=Span.around(target, margin)) for margin in key.margins(path))
    return narrow if wide.too_near else wide


def _words(variant: MatchingVariant) -> list[Blank]:
    slipped = [(_plain(mistake), variant.answer_with(mistake.name)) for mistake in variant.declaration.mistakes]
    blanks = []
    for name, word in variant.right_answer().items():
        blanks.append(Blank((name,), word, [Slip(m, answer[name]) for m, answer in slipped if answer[name] != word]))
    return blanks
