"""Running one working on one student's numbers: exactly, with a mistake, and as a calculator would round it."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

from prlib.practice.arithmetic import traced, with_terms_rounded
from prlib.practice.reading import Path, flatten
from prlib.practice.rounding import Rounding, to_decimals, to_digits
from prlib.practice.steps import Steps

Work = Callable[[Any, Steps], Any]
Spot = Path | str  # an entry of the answer, or the name of a step


class Run(NamedTuple):
    """One pass through a working. `values` has each step and each entry, and `kept` each step as it was passed on.

    It is `rough` if it rounded a step to 0, or rounded more than the named steps. In a working that is not shown,
    which may be a shortcut that needs all its digits, so is rounding to fewer decimals than are asked for.
    """

    values: dict[Spot, float]
    kept: dict[str, float]
    rough: bool = False


class Working:
    """A question's `work`, on traced numbers. `decimals` are those asked of the answer.

    `steps` and `answer` are what it gives with no mistake and all digits kept, and `exact` holds their values.
    """

    def __init__(self, work: Work, numbers: Any, decimals: int, is_shown: bool = True) -> None:
        self.work, self.numbers, self.decimals, self.is_shown = work, numbers, decimals, is_shown
        self._mistaken_runs: dict[str, list[Run]] = {}
        self.steps = Steps()
        self.answer = work(numbers, self.steps)
        entries = flatten(self.answer)
        if not all(hasattr(entry, "step") for entry in entries.values()):
            raise ValueError(
                "A working must return its answer, and each number in it must be the result of a step(...)."
            )
        self.step_of: dict[Path, str] = {path: entry.step for path, entry in entries.items()}
        self.exact = self._record(self.steps, self.answer)

    def run(self, mistake: str | None = None, keep: Callable[[str, Any], float] | None = None) -> Run:
        """Go through the working with a mistake, or with changed steps. If that breaks it, the run has no values."""
        steps = Steps(mistake, keep)
        try:
            return self._record(steps, self.work(self.numbers, steps))
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return Run({}, {})

    def _record(self, steps: Steps, answer: Any) -> Run:
        values: dict[Spot, float] = {}
        kept, rough, half_unit = {}, False, 0.51 * 10.0**-self.decimals
        for name, step in steps.taken.items():
            values[name], kept[name] = before, after = step.value.real, step.kept.real
            rough = rough or after == 0 != before or not self.is_shown and abs(after - before) > half_unit
        for path, entry in flatten(answer).items():
            values[path] = values[entry.step] if hasattr(entry, "step") else traced(entry).real
        return Run(values, kept, rough)

    @cached_property
    def _effects(self) -> dict[str, dict[Spot, float]]:
        """For each step, how far later values move if it is off by half of the last decimal, or a count by 1."""
        effects, exact, last = {}, self.exact.values, list(self.exact.kept)[-1]
        for name, value in self.exact.kept.items():
            nudge = 1 if isinstance(value, int) else 0.5 * 10.0**-self.decimals
            nudged = {} if name == last else self.run(keep=partial(_replaced, {name: value + nudge})).values
            moves = {spot: abs(nudged[spot] - exact[spot]) for spot in nudged if spot in exact}
            effects[name] = {spot: move for spot, move in moves.items() if move > 1e-9 * abs(exact[spot])}
        return effects

    def sources(self, spot: Spot) -> list[str]:
        """The steps that a value is worked from, directly or not."""
        return [name for name, moves in self._effects.items() if spot in moves]

    def unchecked_sources(self, spot: Spot, right: Collection[Spot]) -> list[str]:
        """The sources of a value that are not known to be right, as those are that lead to a right value."""
        settled = {*right, *(source for good in right for source in self.sources(good))}
        return [name for name in self.sources(spot) if name not in settled]

    def earlier(self, path: Path) -> list[Path]:
        """The entries of the answer that this one is worked from."""
        return [other for other, name in self.step_of.items() if path in self._effects[name]]

    def reach(self, spot: Spot) -> float:
        """How far rounding each step to the decimals asked for can move a value, if all the errors add up."""
        return sum(self._effects[name][spot] for name in self.sources(spot) if name in self._inexact)

    @cached_property
    def _inexact(self) -> set[Spot]:
        """The steps that lose digits when they are written down, and all that is worked from them."""
        inexact: set[Spot] = set()
        for name, value in self.exact.kept.items():
            if not math.isclose(value, to_decimals(value, self.decimals)):
                inexact |= {name, *self._effects[name]}
        return inexact

    @cached_property
    def _stages(self) -> list[set[str]]:
        """The steps that are no counts, in stages: each stage is worked from the ones before it."""
        depths: dict[str, int] = {}
        for name, value in self.exact.kept.items():
            if not isinstance(value, int) and self._effects[name]:
                depths[name] = 1 + max((depths.get(source, 0) for source in self.sources(name)), default=0)
        return [{name for name in depths if depths[name] == depth} for depth in sorted(set(depths.values()))]

    @cached_property
    def _habits(self) -> list[Rounding]:
        """To the decimals asked for, and to as many significant digits."""
        return [partial(rounding, places=self.decimals) for rounding in (to_decimals, to_digits)]

    @cached_property
    def calculator_runs(self) -> list[Run]:
        """What honest students get. Each starts to round at some stage, and keeps all digits from some later one."""
        runs = [self.exact, self._rounded(partial(to_decimals, places=self.decimals + 1))]
        for rounding in (to_decimals, to_digits):
            runs.append(self._rounded(partial(rounding, places=self.decimals, half_up=False)))
        for habit in self._habits:
            runs.append(self._with_terms_rounded(habit))
            for start, stage in enumerate(self._stages):
                if all(habit(self.exact.kept[name]) == self.exact.kept[name] for name in stage):
                    continue  # the same as starting one stage later
                for stop in range(start + 1, len(self._stages) + 1):
                    runs.append(self._rounded(habit, only=set().union(*self._stages[start:stop])))
        return runs

    def mistaken_runs(self, mistake: str) -> list[Run]:
        """What students get who make one mistake, and round on the way."""
        if mistake in self.steps.mistakes_offered and mistake not in self._mistaken_runs:
            runs = [self._rounded(habit, mistake=mistake) for habit in self._habits]
            runs.append(self._rounded(partial(to_decimals, places=self.decimals + 1), mistake=mistake))
            runs += [self._with_terms_rounded(habit, mistake) for habit in self._habits]
            if len(self._stages) > 1:  # with only the first steps written down, or only the last
                runs.append(self._rounded(self._habits[0], self._stages[0], mistake))
                runs.append(self._rounded(self._habits[0], set().union(*self._stages[-2:]), mistake))
            self._mistaken_runs[mistake] = runs
        return self._mistaken_runs.get(mistake, [])

    def runs_from(self, entries: Mapping[Path, float]) -> Iterator[Run]:
        """What students get who go on from entries of their own."""
        own = {self.step_of[path]: number for path, number in entries.items()}
        yield self.run(keep=partial(_replaced, own))
        for habit in self._habits:
            yield self._rounded(habit, own=own)

    def value_from(self, path: Path, entries: Mapping[Path, float]) -> tuple[float, float]:
        """An entry as it follows from others, and how far it moves if those are off by half of the last decimal."""

        def following(changed: Mapping[Path, float]) -> float:
            return next(self.runs_from(changed)).values.get(path, math.nan)

        value, half_unit = following(entries), 0.5 * 10.0**-self.decimals
        return value, sum(abs(following({**entries, e: entries[e] + half_unit}) - value) for e in entries)

    def _rounded(
        self,
        habit: Rounding,
        only: Collection[str] | None = None,
        mistake: str | None = None,
        own: Mapping[str, float] | None = None,
    ) -> Run:
        def keep(name: str, value: float) -> float:
            if own and name in own:
                return own[name]
            return habit(value.real) if only is None or name in only else value

        return self.run(mistake, keep)

    def _with_terms_rounded(self, habit: Rounding, mistake: str | None = None) -> Run:
        """Some students write down more than the steps that have a name."""
        reworked: dict[Spot, float] = {}

        def keep(name: str, value: float) -> float:
            reworked[name] = with_terms_rounded(value, habit).real
            return habit(reworked[name])

        run = self.run(mistake, keep)
        for path, name in self.step_of.items():
            if name in reworked and run.values.get(path) == run.values.get(name):
                reworked[path] = reworked[name]
        return Run(run.values | reworked, run.kept, rough=True)


def _replaced(values: Mapping[str, float], name: str, value: float) -> float:
    return values.get(name, value)
