"""Questions that are answered by giving each of several items one word from a list."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from prlib.practice.declaration import Declaration, Mistake, Variant
from prlib.practice.draws import Draws
from prlib.practice.encoding import decode
from prlib.practice.feedback import CORRECT, UNANSWERED, Feedback, wrong_form
from prlib.practice.forms import Form
from prlib.practice.reading import Path, WrongForm, any_of, is_blank, read_table, read_word
from prlib.practice.steps import Steps
from prlib.practice.verdict import BLANK, verdict
from prlib.practice.wording import as_source, paragraphs, table


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Matching(Declaration):
    """`work(numbers, step)` returns a dict with one of `words` for each item. Each right item earns its share.

    It gives its reasons with `step.say`, and its mistakes with `step.slip`. `synonyms` maps other words to ours.
    """

    kind = "table"

    work: Callable[[Any, Steps], Mapping[str, str]]
    words: Sequence[str]
    synonyms: Mapping[str, str] = field(default_factory=dict)

    def variant(self, numbers: Any, draws: Draws | None) -> "MatchingVariant":
        return MatchingVariant(self, numbers)


class MatchingVariant(Variant):
    """A `Matching` on one set of items."""

    declaration: Matching

    def answer_with(self, mistake: str | None) -> dict[str, str]:
        """The answer of a student who makes this mistake, or none."""
        return dict(self.declaration.work(self.numbers, Steps(mistake)))

    def right_answer(self) -> dict[str, str]:
        return self.answer_with(None)

    def template(self) -> str:
        return f"{self.id} = {as_source(dict.fromkeys(self.right_answer(), '...'))}"

    def form(self) -> str:
        return f"Fill in `{self.id}` below. Each entry is {any_of(self.declaration.words)}."

    def answer_form(self) -> Form:
        spellings = {word: word for word in self.declaration.words} | dict(self.declaration.synonyms)
        return Form("word", dict.fromkeys(self.right_answer()), spellings)

    def answer_cell(self) -> str:
        return f"{self.id} = {as_source({item: json.dumps(word) for item, word in self.right_answer().items()})}"

    def worked(self) -> str:
        answer = self.declaration.work(self.numbers, steps := Steps())
        return paragraphs(steps.markdown(places=0), table(answer.keys(), [answer.values()]))

    def assess(self, captured: Any) -> Feedback:
        expected, spellings = self.right_answer(), self.answer_form().words
        try:
            typed = read_table(decode(captured), expected)
            words = {item: read_word(entry, spellings) for (item,), entry in typed.items() if not is_blank(entry)}
        except WrongForm as problem:
            return wrong_form(str(problem))
        if words == expected or not words:
            return CORRECT if words else UNANSWERED
        wrong = [item for item in words if words[item] != expected[item]]
        diagnoses: dict[tuple[Path, ...], list[Mistake]] = {}
        for mistake in self.declaration.mistakes:
            slipped = self.answer_with(mistake.name)
            if paths := tuple((item,) for item in wrong if words[item] == slipped[item]):
                diagnoses.setdefault(paths, []).append(mistake)
        named = {path for paths in diagnoses for path in paths}
        notes: dict[Path, str] = {(item,): "That is not the right word." for item in wrong if (item,) not in named}
        notes |= {(item,): BLANK for item in expected if item not in words}
        right = [(item,) for item in words if item not in wrong]
        return verdict(list(typed), right, [], diagnoses, notes, reread=bool(wrong))
