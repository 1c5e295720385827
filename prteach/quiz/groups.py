"""Choosing the variants that an LMS can mark fairly. It takes just one range for a number."""

from collections.abc import Callable
from dataclasses import dataclass

from prlib.practice import bank
from prteach.items import NO_CODE, Item
from prteach.variants import MOST_IN_VAIN, decimals_to_add, different_items


@dataclass(frozen=True)
class Group:
    """The variants of one question, or of one entry of a table, from which a student gets one."""

    name: str
    points: float
    items: list[Item]


@dataclass(frozen=True)
class Chooser:
    """It picks up to `count` variants a group. The LMS asks an item in `parts`, and says why it `cannot_hold` one."""

    secret: str
    count: int
    parts: Callable[[Item], list[Item]]
    cannot_hold: Callable[[Item], str]

    def _objection(self, part: Item) -> str:
        return part.unfairness or self.cannot_hold(part)

    def groups(self, id: str, text: str, points: float) -> list[Group] | str:
        """A question's groups, or why it has none. A private one comes as `text`, which can go to another process."""
        question = bank.load_text(text, id) if text else bank.find(id)[0]
        if question.kind == "code":
            return NO_CODE
        more = decimals_to_add(question, self.secret, lambda item: not any(map(self._objection, self.parts(item))))
        found: dict[str, list[Item]] = {}
        reason, in_vain = "it has no variant with a single right answer", 0
        for _, item in different_items(question, self.secret, more):
            parts = self.parts(item)
            names = [f"{id}: {part.blanks[0].label}" for part in parts] if len(parts) > 1 else [id]
            found, in_vain = found or {name: [] for name in names}, in_vain + 1
            # Entries go by their place, as their labels may be drawn too.
            for items, part in zip(found.values(), parts, strict=False) if len(parts) == len(found) else ():
                if objection := self._objection(part):
                    reason = f"on every variant {objection}"
                elif len(items) < self.count:
                    items.append(part)
                    in_vain = 0
            if in_vain > MOST_IN_VAIN or all(len(items) == self.count for items in found.values()):
                break
        if not (found and all(found.values())):
            return reason
        return [Group(name, points / len(found), items) for name, items in found.items()]
