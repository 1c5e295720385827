"""The cases on which a code question is tried away from its file: a few visible examples, and the grader's."""

from prlib.practice import Code
from prlib.practice.coding import call_with_arrays
from prlib.practice.encoding import encode
from prlib.practice.harness import RUN, Harness
from prlib.practice.listing import listing

EXAMPLES = 2


def harness(question: Code, seed: int) -> Harness:
    """All the cases of one seed, without their results."""
    source = "" if question.run is call_with_arrays else listing(question.run, RUN)
    return Harness(source, list(question.forbidden), encode(question.cases(seed)))


def examples(question: Code) -> Harness:
    """The first cases of the practice sheet, with their results where only one is right."""
    classic = harness(question, seed=0)
    shown = Harness(classic.source, [], classic.cases[: max(1, min(EXAMPLES, len(classic.cases) - 1))])
    results = [seen.get("result") for seen in shown.capture(question.solve)["observations"]]
    return Harness(shown.source, classic.forbidden, shown.cases, None if question.verify else results)
