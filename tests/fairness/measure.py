"""How fairly the by-hand questions are marked.

    uv run python -m tests.fairness.measure [--ids N] [--reader NAME] [QUESTION ...]

It prints each route and slip that fares badly, and then the totals.
"""

import argparse
import math
from collections import Counter, defaultdict
from decimal import ROUND_HALF_UP, Decimal

from prlib.practice import Question, bank
from tests.fairness import registry


def to_places(value, places):
    if not math.isfinite(value) or abs(value) > 1e15:
        return value
    return float(Decimal(f"{value:.13g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP))


def to_significant(value, digits):
    if not math.isfinite(value) or abs(value - round(value)) < 1e-9:
        return value
    return to_places(value, digits - 1 - math.floor(math.log10(abs(value))))


def habits(decimals):
    """How students round their steps: not at all, to the decimals asked for, to one more, and to as many digits."""
    return {
        "exact": lambda value: value,
        "decimals": lambda value: value if isinstance(value, int) else to_places(value, decimals),
        "one more": lambda value: value if isinstance(value, int) else to_places(value, decimals + 1),
        "significant": lambda value: to_significant(value, decimals),
    }


def as_typed(answer, decimals):
    """Round the answer as the prompt asks. A tiny value keeps two significant digits."""
    if isinstance(answer, dict):
        return {key: as_typed(part, decimals) for key, part in answer.items()}
    if isinstance(answer, int):
        return answer
    return to_significant(answer, 2) if 1e-9 < abs(answer) < 10**-decimals else to_places(answer, decimals)


def measure(id, students, reader=""):
    """Count the outcomes of each route and slip of one question."""
    declaration, chapter = bank.find(id)
    decimals, counts = declaration.decimals, defaultdict(Counter)
    routes, slips = ([f for f in table[id] if reader in f.__module__] for table in (registry.ROUTES, registry.SLIPS))
    for student in students:
        question = Question(declaration, chapter, student, "hw1")
        given = question.given
        key = as_typed(registry.ROUTES[id][0](given, lambda value: value), decimals)
        checked = {}
        for function in routes + slips:
            for name, habit in habits(decimals).items():
                try:
                    answer = as_typed(function(given, habit), decimals + (name == "one more"))
                except (ZeroDivisionError, ValueError, OverflowError):
                    continue  # the calculator shows an error, and the student hands in nothing
                if repr(answer) not in checked:
                    checked[repr(answer)] = question.check(answer)
                feedback, count = checked[repr(answer)], counts[function]
                if function in routes:
                    count.update(honest=1, refused=feedback.status != "correct", blamed=bool(feedback.mistakes))
                elif key in (answer, as_typed(function(given, lambda value: value), decimals)):
                    count.update(harmless=1)  # on these numbers, the slip gives the right answer
                else:
                    count.update(slips=1, accepted=feedback.status == "correct", named=bool(feedback.mistakes))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", nargs="*", metavar="QUESTION")
    parser.add_argument("--ids", type=int, default=200)
    parser.add_argument("--reader", default="", help="only this folder's routes and slips")
    arguments = parser.parse_args()
    registry.load()
    students, total = [f"u{number}@example.edu" for number in range(arguments.ids)], Counter()
    for id in arguments.questions or registry.ROUTES:
        for function, count in measure(id, students, arguments.reader).items():
            total.update(count)
            tried = count["honest"] + count["slips"]
            faults = {name: count[name] for name in ("refused", "blamed", "accepted")}
            faults["unnamed"] = count["slips"] - count["named"] - count["accepted"]
            if count["blamed"] or max(faults.values()) > 0.02 * tried:
                print(f"{id} {function.__name__}:", *(f"{name} {n / tried:.1%}" for name, n in faults.items() if n))
    honest, slips = total["honest"], total["slips"]
    print(f"{honest:,} honest answers: {total['refused'] / honest:.2%} refused, {total['blamed']} blamed on a mistake")
    print(f"{slips:,} slips: {total['accepted'] / slips:.2%} accepted, {total['named'] / slips:.2%} named")
    print(f"{total['harmless']:,} more slips gave the right answer on their numbers")


if __name__ == "__main__":
    main()
