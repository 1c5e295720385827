"""The one reader for users' CSV files, as spreadsheets and learning platforms save them.

`read_table` gives rows of text. `read_data` gives a DataFrame, and pandas is loaded only when it is asked for.
"""

from typing import Any

from prlib.tables.reader import Row, Table, read_table

__all__ = ["Row", "Table", "read_data", "read_table"]


def __getattr__(name: str) -> Any:
    if name == "read_data":
        from prlib.tables.data import read_data

        return read_data
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
