"""The by-hand questions against routes and slips that were written from the prompts alone."""

from collections import Counter

import pytest

from tests.fairness import registry
from tests.fairness.measure import measure

registry.load()


@pytest.mark.parametrize("ids", [2, pytest.param(50, marks=pytest.mark.slow)])
def test_right_methods_pass_and_slips_are_named(ids):
    total = Counter()
    for id in registry.ROUTES:
        for count in measure(id, [f"u{number}@example.edu" for number in range(ids)]).values():
            total.update(count)
    assert total["honest"] > 400 * ids and total["slips"] > 1000 * ids
    assert total["refused"] <= 0.01 * total["honest"] and total["blamed"] == 0
    assert total["accepted"] <= 0.01 * total["slips"] and total["named"] >= 0.95 * total["slips"]
