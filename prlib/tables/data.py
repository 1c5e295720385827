"""A reader's own data as a DataFrame: numbers in English or German spelling, text, and gaps."""

from collections.abc import Collection
from os import PathLike

import pandas as pd

from prlib.tables.layout import read_cells
from prlib.tables.values import read_values


def read_data(
    path: str | PathLike[str], expected: Collection[str] = (), decimal: str | None = None, header: bool | None = None
) -> pd.DataFrame:
    """Read a CSV file with one case a row. Columns of numbers become floats, others stay text, and gaps are NaN.

    `expected` names columns that help to find the header. `decimal`, "." or ",", is needed only where the file
    does not show whether 1,234 is about one or about a thousand, and `header` only where the first row looks like
    a case.
    """
    cells = read_cells(path, expected, header)
    data, doubts = read_values(cells, decimal)
    refuse(cells.name, doubts.values())
    return pd.DataFrame(data.to_dict("list"))  # text gets the type that this version of pandas prefers


def refuse(name: str, doubts: Collection[str]) -> None:
    """Ask about all that is doubtful in a file at once, so that one round of changes settles it."""
    if doubts:
        raise ValueError("\n- ".join([f"{name} leaves something open that only you can settle:", *doubts]))
