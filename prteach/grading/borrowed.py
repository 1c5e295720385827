"""Answers that were worked on a classmate's numbers.

In a large class some classmate fits a wrong answer by chance, so each fit is weighed by how few variants it suits.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from prlib.practice import Table
from prlib.practice.numeric import WorkedVariant
from prlib.practice.target import Target
from prteach.drawing import probes
from prteach.grading.records import Record
from prteach.grading.results import Outcome
from prteach.homework.assignment import Assignment

FALSE_ALARMS = 0.05  # how often a whole honest class may get a flag of either kind
_REFERENCE = 100  # variants on which chance is counted
_TELLING_ENTRIES = 3  # a table's entries depend on each other, so only its rarest count


class _Answers:
    """One by-hand question's right answers: those of the class, and when first needed those of other variants."""

    def __init__(self, question: Table, records: list[Record]) -> None:
        self.question = question
        self.owners: dict[tuple[float, ...], list[str]] = defaultdict(list)
        for record in records:
            if outcome := record.result.outcomes.get(question.id):
                self.owners[tuple(outcome.targets)].append(record.student)
        self._reference: list[list[float]] = []

    def _fits(self, typed: Sequence[float | None], targets: Sequence[float]) -> list[bool]:
        if len(typed) != len(targets):
            return [False] * len(typed)
        pairs = zip(typed, targets, strict=True)
        return [
            number is not None and Target(target, self.question.decimals).accepts(number) for number, target in pairs
        ]

    def right_for(self, outcome: Outcome) -> list[str]:
        """The students for whom this answer would be right."""
        fitting = (students for targets, students in self.owners.items() if all(self._fits(outcome.typed, targets)))
        return [student for students in fitting for student in students]

    def chance(self, outcome: Outcome) -> float:
        """How likely it is that this answer fits any one classmate."""
        for draws in probes(self.question, _REFERENCE) if not self._reference else ():
            key = WorkedVariant(self.question, self.question.numbers(draws)).key
            self._reference.append([key.target(path).value for path in key.entries])
        counts = map(sum, zip(*(self._fits(outcome.typed, targets) for targets in self._reference), strict=True))
        return math.prod((count + 1) / (_REFERENCE + 1) for count in sorted(counts)[:_TELLING_ENTRIES])


def borrowed_answers(records: list[Record], assignment: Assignment) -> Iterator[tuple[str, str, list[str]]]:
    """A student, the classmate whom most of their wrong answers fit, and those questions."""
    by_hand = {id: _Answers(q, records) for id, q in assignment.questions.items() if isinstance(q, Table)}
    for record in records:
        outcomes = record.result.outcomes
        wrong = [id for id in by_hand if id in outcomes and outcomes[id].typed and outcomes[id].score < 1]
        fitting: dict[str, list[str]] = defaultdict(list)
        for id in wrong:
            for classmate in by_hand[id].right_for(outcomes[id]):
                fitting[classmate].append(id)
        most = max(map(len, fitting.values()), default=0)
        for classmate, ids in fitting.items():
            telling = [id for id in ids if not outcomes[id].mistakes]  # a known slip explains the others
            tries = len(records) * (len(records) - 1) * math.comb(len(wrong), len(telling))
            entries = sum(min(_TELLING_ENTRIES, len(outcomes[id].typed)) for id in telling)
            could_tell = len(ids) == most and tries < FALSE_ALARMS * (_REFERENCE + 1) ** entries
            if could_tell and tries * math.prod(by_hand[id].chance(outcomes[id]) for id in telling) < FALSE_ALARMS:
                yield record.student, classmate, ids


def same_papers(records: list[Record], assignment: Assignment) -> Iterator[list[str]]:
    """Students with other ids but the same numbers. Where no roster fixes the ids, one can be searched for."""
    drawn = [id for id, q in assignment.questions.items() if q.draw and q.kind in ("number", "table")]
    papers: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for record in records:
        if all(id in record.result.outcomes for id in drawn):
            paper = tuple(record.result.outcomes[id].prompt for id in drawn)
            papers[paper][record.result.typed_id] = record.student
    different = math.prod(len({paper[k] for paper in papers}) for k in range(len(drawn)))
    for group in papers.values():
        if len(group) > 1 and math.comb(len(records), 2) < FALSE_ALARMS * different:
            yield list(group.values())
