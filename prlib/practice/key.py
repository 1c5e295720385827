"""The marking key of a by-hand question on one student's numbers: what is right, and what each mistake gives.

A student who rounds on the way lands near the exact value, and a mistake can lie just as near. So the key holds the
places where rounding really lands, which always count, and around the value a band for routes that it does not know,
which counts unless a known mistake lies there. A mistake that is near is named only if the digits prove it.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from prlib.practice.reading import Path
from prlib.practice.target import Target, decimals_in
from prlib.practice.working import Run, Spot, Working

NEAR = 0.02  # further from the answer than this share, a mistake is likelier than an unknown route
FAR = 0.05  # where rounding can move an answer by more than this share, the prompt says how many digits to keep


class Key:
    """`ways` are the working, and then any others that lead to the same answer. All is computed when first needed.

    The prompt itself says that the value of each mistake in `ruled_out` is wrong, so it gets no benefit of the doubt.
    """

    def __init__(self, ways: Sequence[Working], mistakes: Sequence[str], ruled_out: Sequence[str] = ()) -> None:
        self.ways, self.working, self.decimals = ways, ways[0], ways[0].decimals
        self.mistakes, self.ruled_out = mistakes, ruled_out
        if unknown := {*self.working.steps.mistakes_offered, *ruled_out} - set(mistakes):
            raise ValueError(f"The working uses the mistake {min(unknown)!r}, which is not among its `mistakes`.")

    @property
    def entries(self) -> list[Path]:
        """The entries of the answer. A lone number has the empty path."""
        return list(self.working.step_of)

    def target(self, spot: Spot) -> Target:
        """The exact value of an entry or a step."""
        return Target(self.working.exact.values[spot], self.decimals)

    def _ways_to(self, spot: Spot) -> Sequence[Working]:
        """A step of another way is another step, whatever its name."""
        return self.ways[:1] if isinstance(spot, str) else self.ways

    def _calculator_runs(self, spot: Spot) -> list[Run]:
        if self.target(spot).whole:
            return [self.working.exact]
        return [run for way in self._ways_to(spot) for run in way.calculator_runs if spot in run.values]

    def _hits(self, number: float, spot: Spot, runs: Iterable[Run]) -> bool:
        values = (run.values.get(spot, math.nan) for run in runs)
        targets = (Target(value, self.decimals) for value in values if math.isfinite(value))
        return any(target.accepts(number) or target.rounds_to(number) for target in targets)

    # What a right method gives

    def landings(self, spot: Spot) -> list[float]:
        """The values that a right method arrives at, with its steps rounded or not."""
        landings = []
        for run in self._calculator_runs(spot):
            if math.isfinite(value := run.values[spot]) and not (run.rough and self.is_far(spot, value)):
                landings.append(value)
                if isinstance(spot, str) and run.kept.get(spot):
                    landings.append(run.kept[spot])  # a step may be given as it was written down
        return landings

    def is_right(self, spot: Spot, number: float) -> bool:
        """Whether a right method leads to this number. If a mistake does too, the student gets the benefit."""
        exact = self.target(spot)
        if exact.accepts(number) and (exact.whole or exact.rounds_to(number)):
            return True
        landings = [Target(value, self.decimals) for value in self.landings(spot)]
        if not any(landing.accepts(number) for landing in landings) or self._is_ruled_out(spot, number):
            return False
        if decimals_in(number) <= exact.places or any(landing.rounds_to(number) for landing in landings):
            return True
        # It has more digits than were asked for, and those can give a mistake away.
        return not any(self.is_exactly(name, spot, number) for name in self.mistakes)

    def is_near(self, spot: Spot, number: float) -> bool:
        """Whether a number is as near to the exact value as rounding usually leaves it."""
        exact = self.target(spot)
        usual = max(NEAR * abs(exact.value), 2 * 10.0**-exact.places)
        return exact.accepts(number) or abs(number - exact.value) <= usual + exact.tolerance

    def is_far(self, spot: Spot, number: float) -> bool:
        """Whether a number is further from the exact value than ordinary rounding should take it."""
        exact = self.target(spot)
        return abs(number - exact.value) > max(FAR * abs(exact.value), exact.tolerance)

    def _reach(self, spot: Spot) -> float:
        return 0 if self.target(spot).whole else max(way.reach(spot) for way in self._ways_to(spot))

    def is_in_reach(self, spot: Spot, number: float) -> bool:
        """Whether rounding could explain this number, by a route that the key does not know."""
        exact, reach = self.target(spot), self._reach(spot)
        if reach:
            reach = max([reach, *(abs(value - exact.value) for value in self.landings(spot))])
        return abs(number - exact.value) <= min(reach, FAR * abs(exact.value)) + exact.tolerance

    def margins(self, spot: Spot) -> tuple[float, float]:
        """For a marker who takes one range around the value: the margin that holds the known landings, and the wider
        one that allows for other routes too. Neither takes in a landing that is far off."""
        exact = self.target(spot)
        moves = [abs(value - exact.value) for value in self.landings(spot) if not self.is_far(spot, value)]
        known = max(moves, default=0)
        return known + exact.tolerance, max(known, min(self._reach(spot), FAR * abs(exact.value))) + exact.tolerance

    def is_too_rough(self, spot: Spot, number: float) -> bool:
        """Whether a right method leads here only if it throws away too many digits."""
        runs = (run for run in self._calculator_runs(spot) if run.rough and self.is_far(spot, run.values[spot]))
        return self._hits(number, spot, runs)

    def needs_advice(self) -> bool:
        """Whether rounding can move an entry so far that the prompt should warn of it."""
        for path in self.entries:
            exact = self.target(path)
            if not exact.whole and self.is_far(path, exact.value + self.working.reach(path)):
                return True
        runs = [run for way in self.ways for run in way.runs_from({})]
        return any(self.is_far(path, run.values.get(path, math.inf)) for run in runs for path in self.entries)

    def followed_from(self, path: Path, entries: Mapping[Path, float], loosely: bool = False) -> list[list[Path]]:
        """The sets of the student's own earlier entries from which this entry is worked rightly, one for each way.

        `loosely` allows that they went on with more digits than they wrote down.
        """
        found, number = [], entries[path]
        for way in self.ways:
            own = {other: entries[other] for other in way.earlier(path) if math.isfinite(entries.get(other, math.nan))}
            if own and self._hits(number, path, way.runs_from(own)):
                found.append(list(own))
            elif own and loosely and not self.target(path).whole:
                value, reach = way.value_from(path, own)
                if abs(number - value) <= min(reach, FAR * abs(value)) + Target(value, self.decimals).tolerance:
                    found.append(list(own))
        return found

    # What a mistake gives

    @cached_property
    def mistaken(self) -> dict[str, dict[Spot, float]]:
        """The exact values that each mistake gives."""
        return {name: self.working.run(name).values for name in self.mistakes}

    def changes(self, mistake: str, spot: Spot) -> bool:
        """Whether a mistake makes any difference to a value."""
        right, wrong = self.target(spot).value, self.mistaken[mistake].get(spot)
        return wrong is not None and not (math.isclose(wrong, right) or math.isnan(wrong) and math.isnan(right))

    def is_exactly(self, mistake: str, spot: Spot, number: float) -> bool:
        """Whether the number is what a mistake gives with all digits kept."""
        return self.changes(mistake, spot) and Target(self.mistaken[mistake][spot], self.decimals).rounds_to(number)

    def could_be(self, mistake: str, spot: Spot, number: float) -> bool:
        """Whether the number is what a mistake gives, with its steps rounded or not."""
        if not self.changes(mistake, spot):
            return False
        wrong, exact = Target(self.mistaken[mistake][spot], self.decimals), abs(self.target(spot).value)
        if wrong.rounds_to(number) or wrong.accepts(number):
            return True
        # The runs take time, so first ask, generously, how far rounding moves the right value.
        drift = min(FAR + 2 * self.working.reach(spot) / exact, 0.3) if exact > 0 else FAR
        if not abs(number - wrong.value) <= drift * abs(wrong.value) + 10 * wrong.tolerance:
            return False
        return self._hits(number, spot, (run for way in self._ways_to(spot) for run in way.mistaken_runs(mistake)))

    def _is_ruled_out(self, spot: Spot, number: float) -> bool:
        return any(self.is_exactly(name, spot, number) for name in self.ruled_out)

    def is_proof(self, mistakes: Iterable[str], spot: Spot, number: float) -> bool:
        """Whether a number that fits these mistakes is too far off for rounding, or has the digits to prove one."""
        exact = self.target(spot)
        if self._is_ruled_out(spot, number):
            return not self._hits(number, spot, (run for run in self._calculator_runs(spot) if not run.rough))
        if not self.is_near(spot, number) or not abs(number - exact.value) <= self._reach(spot) + exact.tolerance:
            return True
        return decimals_in(number) > exact.places and any(self.is_exactly(name, spot, number) for name in mistakes)
