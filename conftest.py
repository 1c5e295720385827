import os

import pytest

# On a busy machine a progress bar would appear in a notebook's output, and nbval would take it for a change.
os.environ["TQDM_DISABLE"] = "1"


def pytest_itemcollected(item: pytest.Item) -> None:
    if item.path.suffix == ".ipynb":
        item.add_marker("slow")
