"""The shape of a table to write."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

Rows = list[list[Any]]


@dataclass(frozen=True)
class Output:
    """`for_excel` starts a CSV or TSV file with the byte-order mark that Excel needs.

    In a workbook, the columns named in `choices` get a drop-down of those values, and in
    the first `untyped` columns, which were read from text, plain numbers become numbers.
    """

    columns: list[str]
    types: list[pa.DataType]
    for_excel: bool
    choices: dict[str, list[str]] = field(default_factory=dict)
    untyped: int = 0
