"""Drawing the variants of an exam or a quiz from its secret."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from prlib.practice import Table
from prlib.practice.declaration import Declaration, Variant
from prlib.practice.draws import Draws
from prlib.practice.numeric import WorkedVariant
from prlib.practice.verbal import ChoiceVariant
from prteach.drawing import draw
from prteach.items import Item, describe

MOST_IN_VAIN = 200  # draws in a row that bring nothing new, before a question is taken to have no more variants
_MORE_DECIMALS, _SAMPLE, _ENOUGH = 2, 20, 3


def variant_at(question: Declaration, secret: str, index: int, more_decimals: int = 0) -> Variant:
    """One variant. Asking for more decimals leaves its numbers as they are."""
    variant = draw(question, Draws(secret, question.id, index))
    if isinstance(question, Table) and more_decimals:
        return WorkedVariant(replace(question, decimals=question.decimals + more_decimals), variant.numbers)
    return variant


def different_items(
    question: Declaration, secret: str, more_decimals: int = 0, with_orders: bool = False
) -> Iterator[tuple[int, Item]]:
    """Variants with prompts that differ, each with its index. `with_orders`, the order of the options counts too."""
    can_differ = question.draw or with_orders and question.kind == "choice"
    seen, in_vain, index = set(), 0, 0
    while in_vain < (MOST_IN_VAIN if can_differ else 1):
        variant = variant_at(question, secret, index, more_decimals)
        options = list(variant.options().values()) if isinstance(variant, ChoiceVariant) else []
        look = (variant.text(), *(options if with_orders else sorted(options)))
        in_vain += 1
        if look not in seen and variant.is_defined():
            seen.add(look)
            in_vain = 0
            yield index, describe(variant)
        index += 1


def decimals_to_add(question: Declaration, secret: str, is_fair: Callable[[Item], bool]) -> int:
    """Where rounding to the usual decimals hides a mistake on nearly every variant, more of them bring it out."""
    for more in range(_MORE_DECIMALS + 1) if isinstance(question, Table) else ():
        tried = fair = 0
        for _, item in islice(different_items(question, secret, more), _SAMPLE):
            tried, fair = tried + 1, fair + is_fair(item)
            if fair == _ENOUGH:
                return more
        if fair and tried < _SAMPLE:
            return more
    return 0
