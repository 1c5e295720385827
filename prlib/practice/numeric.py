"""Questions that are worked by hand, and answered with a number or a table of numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from prlib.practice.advice import KEEP_DIGITS, Bounds, about_digits, about_value
from prlib.practice.declaration import Declaration, Variant
from prlib.practice.draws import Draws
from prlib.practice.encoding import decode
from prlib.practice.feedback import CORRECT, UNANSWERED, Feedback, wrong_form
from prlib.practice.fields import traced_numbers
from prlib.practice.forms import Form
from prlib.practice.key import Key
from prlib.practice.marking import mark
from prlib.practice.reading import Path, WrongForm, each_entry, is_blank, read_number, read_table
from prlib.practice.redrawing import all_apart
from prlib.practice.step_check import check_steps
from prlib.practice.verdict import BLANK, verdict
from prlib.practice.wording import as_source, paragraphs, table
from prlib.practice.working import Spot, Work, Working


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Table(Declaration):
    """`work(numbers, step)` returns a dict of its steps' results, or a dict of such rows. Each entry earns its share.

    An int is a count, and must be exact. Any other number is asked for to `decimals` places.
    `other_ways` are further workings that students use, which are run only to see where their rounding lands.
    `between` gives the least and the greatest value that make sense: for all entries, or by an entry's name.
    `ruled_out` names mistakes whose value the prompt gives as wrong. It is refused even if rounding lands there.
    """

    kind = "table"

    work: Work
    decimals: int = 2
    other_ways: Sequence[Work] = ()
    between: Bounds | Mapping[str, Bounds] | None = None
    ruled_out: Sequence[str] = ()

    def tells_apart(self, numbers: Any) -> bool:
        working = Working(self.work, traced_numbers(numbers), self.decimals)
        runs = chain([working.exact], map(working.run, self.drawn_against))
        return all_apart(({path: run.values[path] for path in working.step_of} for run in runs), self.decimals)

    def variant(self, numbers: Any, draws: Draws | None) -> "WorkedVariant":
        return WorkedVariant(self, numbers)


class Number(Table):
    """Like a `Table`, but `work(numbers, step)` returns the result of one step."""

    kind = "number"


class WorkedVariant(Variant):
    """A `Number` or a `Table` on one set of numbers."""

    declaration: Table

    @cached_property
    def key(self) -> Key:
        """The right values, where rounding can take them, and the values of each mistake."""
        declared, numbers = self.declaration, traced_numbers(self.numbers)
        ways = [Working(declared.work, numbers, declared.decimals)]
        ways += [Working(work, numbers, declared.decimals, is_shown=False) for work in declared.other_ways]
        return Key(ways, [mistake.name for mistake in declared.mistakes], declared.ruled_out)

    @property
    def _shape(self) -> Any:
        return self.key.working.answer

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(self.key.working.steps.taken)

    def right_answer(self) -> Any:
        return each_entry(self._shape, lambda entry: entry.real)

    def is_defined(self) -> bool:
        return any(math.isfinite(self.key.target(path).value) for path in self.key.entries)

    def template(self) -> str:
        return f"{self.id} = {as_source(each_entry(self._shape, lambda _: '...'))}"

    def form(self) -> str:
        decimals = self.declaration.decimals
        if all(self.key.target(path).whole for path in self.key.entries):
            return (
                f"Fill in `{self.id}` below, with {'a whole number' if self.key.entries == [()] else 'whole numbers'}."
            )
        form = f"Fill in `{self.id}` below, with at least {decimals} decimals, or an expression such as `1 / 3`."
        return f"{form} {KEEP_DIGITS.format(digits=decimals + 2)}" if self.key.needs_advice() else form

    def answer_form(self) -> Form:
        return Form("number", each_entry(self._shape, lambda _: None))

    def answer_cell(self) -> str:
        def literal(entry: Any) -> str:
            return str(self.key.target(entry.step)).replace("undefined", 'float("nan")')

        return f"{self.id} = {as_source(each_entry(self._shape, literal))}"

    def worked(self) -> str:
        steps = self.key.working.steps.markdown(places=max(4, self.declaration.decimals + 1))
        if self.key.entries == [()]:
            return paragraphs(steps, f"The answer is **{self.key.target(())}**.")
        columns = list(dict.fromkeys(path[-1] for path in self.key.entries))
        rows = dict.fromkeys(path[:-1] for path in self.key.entries)
        cells = [[*row, *(self.key.target((*row, column)) for column in columns)] for row in rows]
        return paragraphs(steps, table([""] * (len(cells[0]) - len(columns)) + columns, cells))

    def assess(self, captured: Any) -> Feedback:
        key = self.key
        try:
            typed = read_table(decode(captured), self._shape)
        except WrongForm as problem:
            return wrong_form(str(problem))
        if all(map(is_blank, typed.values())):
            return UNANSWERED
        entries, notes = {}, {}
        for path, entry in typed.items():
            try:
                entries[path] = read_number(entry, key.target(path).whole)
            except WrongForm as problem:
                notes[path] = BLANK if is_blank(entry) else str(problem)

        marks = mark(key, entries)
        if len(marks.right) == len(key.entries):
            if any(key.is_far(path, number) for path, number in entries.items()):
                digits = KEEP_DIGITS.format(digits=key.decimals + 2)
                return Feedback("correct", 1.0, "Correct.", f"Rounding has moved it by more than 5%, though. {digits}")
            return CORRECT
        settled = {*marks.right, *marks.followed, *(path for paths in marks.diagnoses for path in paths)}
        remarks = {path: about_digits(key, path, entries[path]) for path in entries if path not in settled}
        unexplained = [path for path in remarks if not remarks[path]]
        remarks |= {path: about_value(key, path, entries[path], self.bounds(path)) for path in unexplained}
        diagnoses = {paths: list(map(self.declaration.mistake, names)) for paths, names in marks.diagnoses.items()}
        reread = bool(diagnoses or unexplained)
        feedback = verdict(key.entries, marks.right, marks.followed, diagnoses, remarks | notes, reread)
        right: list[Spot] = [*marks.right, *(key.working.step_of[path] for path in marks.right)]
        suspects = [name for path in unexplained for name in key.working.unchecked_sources(path, right)]
        return replace(feedback, step=suspects[0]) if suspects else feedback

    def assess_steps(self, captured: Any) -> Feedback:
        return check_steps(self.key, decode(captured), self.declaration.mistake)

    def bounds(self, path: Path) -> Bounds | None:
        """The least and the greatest value that make sense for an entry, if the question says."""
        between = self.declaration.between
        return between.get(path[-1]) if isinstance(between, Mapping) else between
