"""The `step` that a question's working calls, and the record of one run through that working."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from prlib.practice.arithmetic import Traced, traced
from prlib.practice.formulas import formula, is_exact, written
from prlib.practice.wording import paragraphs

N = TypeVar("N", int, float)
T = TypeVar("T")


@dataclass(slots=True)
class Step:
    """One line of a worked solution. `value` is as it was computed, and `kept` as it goes into later steps."""

    name: str
    rule: str
    value: float
    kept: float

    def line(self, places: int) -> str:
        """The step in Markdown: its name, its rule, the rule with the numbers in it, and the result."""
        arithmetic, result = formula(self.value, places), written(self.value, places)
        sides = [f"**{self.name}**", self.rule, arithmetic if arithmetic != result else ""]
        return f"{' = '.join(filter(None, sides))} {'=' if is_exact(self.value, places) else '≈'} {result}"


@dataclass
class Steps:
    """What a working receives as `step`.

    The checker runs a working many times: as it stands, making one `mistake`, or with each result changed by `keep`,
    as when a student rounds it.
    """

    mistake: str | None = None
    keep: Callable[[str, Any], float] | None = None
    taken: dict[str, Step] = field(default_factory=dict, init=False)
    story: list[Step | str] = field(default_factory=list, init=False)
    mistakes_offered: set[str] = field(default_factory=set, init=False)

    def __call__(self, name: str, value: N, rule: str = "", **mistakes: float) -> N:
        """Name a number that a student would write down, and return it.

        `rule` says in words or symbols what is computed. Each further keyword is the name of one of the question's
        mistakes, with the value that this step has under it.
        """
        if name in self.taken:
            raise ValueError(f"Two steps are named {name!r}. Give each its own name.")
        computed: Any = self._chosen(value, mistakes)
        if not isinstance(computed, Traced):
            computed = traced(computed)
        kept = traced(self.keep(name, computed) if self.keep else computed)
        kept.step = name
        self.taken[name] = step = Step(name, rule, computed, kept)
        self.story.append(step)
        return kept

    def slip(self, right: T, **mistakes: T) -> T:
        """Return `right`, or what a mistake puts in its place. For a slip in anything that is not a step itself."""
        return self._chosen(right, mistakes)

    def say(self, text: str) -> None:
        """Put some Markdown between the steps of the worked solution."""
        self.story.append(text)

    def _chosen(self, right: Any, mistakes: Mapping[str, Any]) -> Any:
        self.mistakes_offered.update(mistakes)
        return mistakes.get(self.mistake or "", right)

    def markdown(self, places: int) -> str:
        """The worked solution: numbered steps, with the sentences between them."""
        text, number = "", 0
        for part in self.story:
            if isinstance(part, Step):
                number += 1
                text += f"{number}. {part.line(places)}\n"
            else:
                text = f"{text.rstrip()}\n\n{paragraphs(part)}\n\n"
        return text.strip()
